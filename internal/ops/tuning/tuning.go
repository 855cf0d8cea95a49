// Package tuning fits the Go runtime to many short interactions that share a few
// cores with thinking bots.
package tuning

import (
	"os"
	"runtime"
	"sync/atomic"
)

var (
	cores = runtime.GOMAXPROCS(0)
	// spare is set once the scheduler has places to spare for the thinkers.
	spare atomic.Bool
)

// Thinkers is how many bots may think at once. One core is left to clicks.
func Thinkers() int { return max(1, cores-1) }

// Apply tunes the whole process, but for what GOGC, GOMAXPROCS or a timer slack have set.
//
// Go's scheduler runs as many threads as there are cores. It counts one that thinks,
// so clicks would queue behind it. With a further place for each thinker, the kernel
// decides, and it knows who is to give way.
func Apply() {
	relaxTimers()
	if os.Getenv("GOGC") == "" {
		paceCollector(pace{percent: 100})
	}
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(cores + Thinkers())
		spare.Store(true)
	}
}

// GiveWay has the calling goroutine run at a low priority from now on, on a thread
// that ends with it. Goroutines that it starts are not affected. It takes Linux,
// and [Apply]: otherwise a thread that is kept waiting would hold up clicks.
func GiveWay() {
	if spare.Load() {
		lowerPriority()
	}
}
