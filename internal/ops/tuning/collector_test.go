package tuning

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/metrics"
	"strings"
	"testing"
)

func TestOnlyASmallHeapMayMoreThanDouble(t *testing.T) {
	for live, want := range map[uint64]int{0: 900, 4 << 20: 900, 10 << 20: 300, 15 << 20: 150, 20 << 20: 100, 1 << 40: 50} {
		if got := percentFor(live); got != want {
			t.Errorf("GOGC for %d live bytes is %d, want %d", live, got, want)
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
		fmt.Println("GOGC:", small, large, collect())
		return
	}
	for gogc, want := range map[string]string{"": "GOGC: 900 50 900", "80": "GOGC: 80 80 80"} {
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
