package commands

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheLineRefusesOnlyWhileItIsLongAndSlow(t *testing.T) {
	for name, c := range map[string]struct {
		arrivals int
		stall    time.Duration
		refused  int64
	}{
		"a burst is long, but not slow":           {4 * shortLine, longestWait, 0},
		"a stalled machine is slow, but not long": {shortLine, time.Minute, 0},
		"an overload is cut down to a short line": {shortLine + 5, longestWait + time.Millisecond, 5},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var (
					l             line
					left, refused atomic.Int64
				)
				l.pass(time.Now())
				for range abreast {
					l.places <- struct{}{}
				}
				for range c.arrivals {
					go func() {
						if !l.pass(time.Now()) {
							refused.Add(1)
						}
						left.Add(1)
					}()
				}
				time.Sleep(c.stall)
				if n := left.Load(); n != 0 {
					t.Errorf("%d left the line before their turn", n)
				}
				for range abreast {
					<-l.places
				}
				if synctest.Wait(); left.Load() != int64(c.arrivals) || refused.Load() != c.refused {
					t.Errorf("%d left and %d were refused, want %d and %d", left.Load(), refused.Load(), c.arrivals, c.refused)
				}
				if !l.pass(time.Now()) {
					t.Error("the next to come was refused")
				}
			})
		})
	}
}
