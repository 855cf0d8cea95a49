package tuning

import (
	"runtime"
	"syscall"
)

// nicer leaves a thread about a tenth of a core that another one wants. With
// less, the others would wait for it whenever the collector stops the world.
const nicer = 10

// lowerPriority relies on Linux keeping a niceness for each thread.
func lowerPriority() {
	runtime.LockOSThread()
	if now, err := niceness(); err == nil {
		_ = syscall.Setpriority(syscall.PRIO_PROCESS, syscall.Gettid(), now+nicer) // if refused, it runs as before
	}
}

// niceness is the calling thread's.
func niceness() (int, error) {
	inverse, err := syscall.Getpriority(syscall.PRIO_PROCESS, syscall.Gettid())
	return 20 - inverse, err
}
