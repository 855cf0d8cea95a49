package bot

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestACrewKeepsNoJobWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const jobs = 50
		var started, ended atomic.Int64
		c := newCrew()
		// The waves find nobody free, everybody free, and everybody gone.
		for wave, pause := range []time.Duration{0, crewRest / 2, 2 * crewRest} {
			time.Sleep(pause)
			for range jobs * (wave + 1) {
				c.start(func() {
					started.Add(1)
					time.Sleep(time.Second)
					ended.Add(1)
				})
			}
			if synctest.Wait(); started.Load()-ended.Load() != int64(jobs*(wave+1)) {
				t.Errorf("wave %d: %d jobs have started, and %d ended", wave, started.Load(), ended.Load())
			}
			time.Sleep(time.Second)
		}
		c.start(func() {
			time.Sleep(time.Minute)
			ended.Add(1)
		})
		if c.finish(); ended.Load() != 6*jobs+1 {
			t.Errorf("the crew finished after %d jobs of %d", ended.Load(), 6*jobs+1)
		}
	})
}

func TestACrewWithNothingToDoGoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, began := newCrew(), time.Now()
		c.start(func() {})
		if c.members.Wait(); time.Since(began) != crewRest {
			t.Errorf("it stayed for %v, want %v", time.Since(began), crewRest)
		}
	})
}
