package tuning

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// smallHeap is about the size that a heap may reach before it is collected. Go allows
// twice what is live, which is so little that it would collect ten times a second under
// load. A higher GOGC would also multiply the heap of an overload.
const smallHeap = 40 << 20

// leastPercent is how much a larger heap may grow. Most of that is what the bot knows of
// the boards in play, and at Go's 100, ten thousand of them would take over 64 MiB.
const leastPercent = 50

// percentFor is the GOGC that lets so many live bytes grow to a small heap. It goes
// in steps, since each change stops the world. Go itself starts from 4 MiB.
func percentFor(live uint64) int {
	const step = 25
	return max(leastPercent, int(100*smallHeap/max(live, 4<<20))/step*step-100)
}

// paceCollector sets GOGC, which was last set to was, now and after every collection.
func paceCollector(was int) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}, {Name: "/gc/scan/globals:bytes"}}
	metrics.Read(samples)
	var live uint64
	for _, s := range samples {
		live += s.Value.Uint64()
	}
	percent := percentFor(live)
	if percent != was {
		debug.SetGCPercent(percent)
	}
	// An object with a pointer has an allocation to itself, which the next collection frees.
	runtime.AddCleanup(new(*byte), paceCollector, percent)
}
