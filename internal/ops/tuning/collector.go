package tuning

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// smallHeap is about the size that a heap may reach before it is collected. Go allows
// twice what is live, which is so little that it would collect ten times a second under
// load. A higher GOGC would also multiply the heap of an overload.
const smallHeap = 40 << 20

// leastPercent is how much a larger heap may grow. Most of that is what the bot knows of
// the boards in play, and at Go's 100, ten thousand of them would take over 64 MiB.
const leastPercent = 50

// In an overload, CPU is scarcer than memory. So while collecting takes more than
// mostShare of the cores, a heap may grow further, by up to mostPercent. The share is
// taken over shareSpan or longer, since a short burst is no overload.
const (
	mostShare   = 1.0 / 16
	mostPercent = 200
	shareSpan   = 3 * time.Second
)

// percentStep is the unit of GOGC, since each change of it stops the world.
const percentStep = 25

// percentFor is the GOGC that lets so many live bytes grow to a small heap. Go itself
// starts from 4 MiB.
func percentFor(live uint64) int {
	return max(leastPercent, int(100*smallHeap/max(live, 4<<20))/percentStep*percentStep-100)
}

// reliefFor is the GOGC at which collecting would take mostShare of the cores, given the
// share that it took at another.
func reliefFor(percent int, share float64) int {
	return min(mostPercent, int(float64(percent)*share/mostShare)/percentStep*percentStep)
}

// pace is what one collection passes on to the next.
type pace struct {
	// percent is GOGC, and relief the least that it may be for now.
	percent, relief int
	// spent is the seconds of CPU that collecting had taken at since.
	spent float64
	since time.Time
}

// next returns the pace after a collection.
func (p pace) next(now time.Time, live uint64, spent float64) pace {
	if span := now.Sub(p.since); span >= shareSpan {
		p.relief = reliefFor(p.percent, (spent-p.spent)/span.Seconds()/float64(cores))
		p.spent, p.since = spent, now
	}
	p.percent = max(percentFor(live), p.relief)
	return p
}

// paceCollector sets GOGC now, and after every collection.
func paceCollector(was pace) {
	samples := []metrics.Sample{
		{Name: "/cpu/classes/gc/total:cpu-seconds"}, {Name: "/cpu/classes/gc/mark/idle:cpu-seconds"},
		{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}, {Name: "/gc/scan/globals:bytes"},
	}
	metrics.Read(samples)
	var live uint64
	for _, s := range samples[2:] {
		live += s.Value.Uint64()
	}
	// What is collected on an idle core keeps no click waiting.
	p := was.next(time.Now(), live, samples[0].Value.Float64()-samples[1].Value.Float64())
	if p.percent != was.percent {
		debug.SetGCPercent(p.percent)
	}
	// An object with a pointer has an allocation to itself, which the next collection frees.
	runtime.AddCleanup(new(*byte), paceCollector, p)
}
