package commands

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheLineClosesOnlyWhileItIsLongAndSlow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var (
			l            line
			passed, shed atomic.Int64
		)
		arrive := func(n int, wantPassed, wantShed int64) {
			t.Helper()
			for range n {
				go func() {
					if l.pass(time.Now()) {
						passed.Add(1)
					} else {
						shed.Add(1)
					}
				}()
			}
			if synctest.Wait(); passed.Load() != wantPassed || shed.Load() != wantShed {
				t.Errorf("%d have passed and %d are turned away, want %d and %d", passed.Load(), shed.Load(), wantPassed, wantShed)
			}
		}
		stall := func() (release func()) {
			for range abreast {
				l.places <- struct{}{}
			}
			return func() {
				for range abreast {
					<-l.places
				}
			}
		}
		arrive(1, 1, 0)

		// A burst after a lull is long, but not slow.
		time.Sleep(time.Hour)
		release := stall()
		arrive(2*shortLine, 1, 0)
		release()
		arrive(0, 1+2*shortLine, 0)

		// A stalled machine is slow, but its line closes only once it is long.
		passed.Store(0)
		release = stall()
		arrive(1, 0, 0)
		time.Sleep(2 * longestWait)
		arrive(shortLine-1, 0, 0)
		arrive(5, 0, 5)
		release()
		arrive(0, shortLine, 5)
		arrive(1, shortLine+1, 5)
	})
}
