package tuning

import (
	"runtime"
	"sync"
	"testing"
)

func ownNiceness(t *testing.T) int {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	n, err := niceness()
	if err != nil {
		t.Error(err)
	}
	return n
}

func TestOnlyThinkersGiveWay(t *testing.T) {
	const nicest = 19
	usual := ownNiceness(t)
	for name, c := range map[string]struct {
		variable         string
		places, niceness int
	}{
		"tuned":             {"", cores + Thinkers(), min(usual+nicer, nicest)},
		"GOMAXPROCS is set": {"2", cores, usual},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("GOMAXPROCS", c.variable)
			t.Setenv("GOGC", "100")
			defer runtime.GOMAXPROCS(cores)
			defer spare.Store(false)
			if Apply(); runtime.GOMAXPROCS(0) != c.places {
				t.Errorf("the scheduler has %d places, want %d", runtime.GOMAXPROCS(0), c.places)
			}
			var thinker sync.WaitGroup
			thinker.Go(func() {
				if GiveWay(); ownNiceness(t) != c.niceness {
					t.Errorf("a thinker's niceness is %d, want %d", ownNiceness(t), c.niceness)
				}
				wantOthersAt(t, usual)
			})
			thinker.Wait()
			wantOthersAt(t, usual)
		})
	}
}

func wantOthersAt(t *testing.T, want int) {
	onManyThreads(func() {
		if got := ownNiceness(t); got != want {
			t.Errorf("another thread's niceness is %d, want %d", got, want)
		}
	})
}

// onManyThreads holds so many threads at once that every idle one is among them,
// and new ones are made.
func onManyThreads(check func()) {
	const threads = 40
	var held, done sync.WaitGroup
	held.Add(threads)
	for range threads {
		done.Go(func() {
			runtime.LockOSThread() // it ends with the goroutine
			check()
			held.Done()
			held.Wait()
		})
	}
	done.Wait()
}
