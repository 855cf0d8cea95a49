package tuning

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// headroom is about how much a small heap may grow between two collections. Go
// allows as much as is live, which is so little that it would collect ten times a
// second under load. A higher GOGC would also multiply the heap of an overload.
const headroom = 12 << 20

// percentFor is the GOGC that leaves the headroom over so many live bytes. It goes
// in steps, since each change stops the world. Go itself starts from 4 MiB.
func percentFor(live uint64) int {
	const step = 25
	return max(100, int(100*headroom/max(live, 4<<20))/step*step)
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
