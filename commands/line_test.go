package commands

import (
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// hold keeps everyone in line, as cores that are all taken would.
func (l *line) hold(t *testing.T) (release func()) {
	if err := l.pass(time.Now()); err != nil {
		t.Fatal(err)
	}
	for range lineWidth {
		l.places <- struct{}{}
	}
	return func() {
		for range lineWidth {
			<-l.places
		}
	}
}

func TestTheLineRefusesOnlyWhileItIsLongAndSlow(t *testing.T) {
	for name, c := range map[string]struct {
		arrivals int
		stall    time.Duration
		refused  int64
		with     error
	}{
		"a burst is long, but not slow":           {4 * shortLine, longestWait, 0, nil},
		"a stalled machine is slow, but not long": {shortLine, time.Minute, 0, nil},
		"an overload is cut down to a short line": {shortLine + 5, longestWait + time.Millisecond, 5, errBusy},
		"the last moment for an answer":           {shortLine + 5, hopelessWait, 5, errBusy},
		"past that, none is tried":                {shortLine + 5, hopelessWait + time.Millisecond, 5, errHopeless},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var (
					l             line
					left, refused atomic.Int64
				)
				release := l.hold(t)
				for range c.arrivals {
					go func() {
						if err := l.pass(time.Now()); err != nil {
							if refused.Add(1); !errors.Is(err, c.with) {
								t.Errorf("refused with %q, want %q", err, c.with)
							}
						}
						left.Add(1)
					}()
				}
				time.Sleep(c.stall)
				if n := left.Load(); n != 0 {
					t.Errorf("%d left the line before their turn", n)
				}
				release()
				if synctest.Wait(); left.Load() != int64(c.arrivals) || refused.Load() != c.refused {
					t.Errorf("%d left and %d were refused, want %d and %d", left.Load(), refused.Load(), c.arrivals, c.refused)
				}
				if l.pass(time.Now()) != nil {
					t.Error("the next to come was refused")
				}
			})
		})
	}
}
