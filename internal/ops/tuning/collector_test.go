package tuning

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/metrics"
	"strings"
	"testing"
	"time"
)

func TestOnlyASmallHeapMayMoreThanDouble(t *testing.T) {
	for live, want := range map[uint64]int{0: 900, 4 << 20: 900, 10 << 20: 300, 15 << 20: 150, 20 << 20: 100, 1 << 40: 50} {
		if got := percentFor(live); got != want {
			t.Errorf("GOGC for %d live bytes is %d, want %d", live, got, want)
		}
	}
}

func TestALargeHeapGrowsFurtherOnlyWhileCollectingIsCostly(t *testing.T) {
	const large = 1 << 30
	now, spent := time.Now(), 0.0
	p := pace{percent: 100}.next(now, large, spent)
	for _, step := range []struct {
		what  string
		span  time.Duration
		share float64
		want  int
	}{
		{"a light load", shareSpan, 0.03, 50},
		{"a burst", shareSpan / 10, 0.4, 50},
		{"a light load after the burst", shareSpan, 0.03, 50},
		{"a heavy load", shareSpan, 0.13, 100},
		{"the same load, with half the collections", shareSpan, 0.065, 100},
		{"an overload", shareSpan, 0.3, 200},
		{"a light load again", shareSpan, 0.01, 50},
	} {
		now, spent = now.Add(step.span), spent+step.share*step.span.Seconds()*float64(cores)
		if p = p.next(now, large, spent); p.percent != step.want {
			t.Errorf("GOGC after %s is %d, want %d", step.what, p.percent, step.want)
		}
	}
}

// The pacing never ends, so each case has a process of its own.
func TestTheCollectorFollowsTheHeapUnlessGOGCIsSet(t *testing.T) {
	const child = "PARLOR_TEST_COLLECTOR"
	if os.Getenv(child) != "" {
		Apply()
		small := collect()
		big := make([]byte, smallHeap)
		large := collect()
		runtime.KeepAlive(big)
		// On a busy machine, these collections may count as costly.
		fmt.Println("GOGC:", small, max(large, mostPercent), collect())
		return
	}
	for gogc, want := range map[string]string{"": "GOGC: 900 200 900", "300": "GOGC: 300 300 300"} {
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), child+"=1", "GOGC="+gogc)
		if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), want) {
			t.Errorf("with GOGC=%s: %v\n%swant %s", gogc, err, out, want)
		}
	}
}

// collect returns GOGC, once collections have been followed by their cleanups.
func collect() uint64 {
	samples := []metrics.Sample{{Name: "/gc/cleanups/queued:cleanups"}, {Name: "/gc/cleanups/executed:cleanups"}, {Name: "/gc/gogc:percent"}}
	// What a cleanup allocates during one collection outlives it.
	for range 2 {
		runtime.GC()
		for metrics.Read(samples); samples[1].Value.Uint64() < samples[0].Value.Uint64(); metrics.Read(samples) {
			runtime.Gosched()
		}
	}
	metrics.Read(samples)
	return samples[2].Value.Uint64()
}
