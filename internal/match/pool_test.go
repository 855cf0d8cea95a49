package match

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// ponderer is a job that uses all of its time.
type ponderer struct {
	name       string
	began, end time.Duration
}

func runPonderers(t *testing.T, workers int, jobs ...*job) (done []ponderer) {
	t.Helper()
	var mu sync.Mutex
	p, start := newPool(workers), time.Now()
	for _, j := range jobs {
		j.work = func(ctx context.Context) func(context.Context) {
			began := time.Since(start)
			<-ctx.Done()
			mu.Lock()
			defer mu.Unlock()
			done = append(done, ponderer{j.key, began, time.Since(start)})
			return nil
		}
		p.submit(j)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	p.run(ctx)
	return done
}

func TestACrowdOfBotsSharesTheTimeOfOne(t *testing.T) {
	for _, crowd := range []int{1, 20} {
		synctest.Test(t, func(t *testing.T) {
			var jobs []*job
			for range crowd {
				jobs = append(jobs, new(job))
			}
			done := runPonderers(t, 2, jobs...)
			if len(done) != crowd {
				t.Fatalf("%d of %d jobs were done", len(done), crowd)
			}
			for _, d := range done {
				fair := (thinkTime - thinkMargin) / time.Duration((crowd+1)/2)
				if d.end > thinkTime || d.end-d.began < fair*9/10 {
					t.Errorf("of %d jobs, one ran from %s to %s", crowd, d.began, d.end)
				}
			}
		})
	}
}

func TestShowsWaitAndAJobIsQueuedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var order []string
		for _, d := range runPonderers(t, 1, &job{key: "demo", patient: true}, &job{key: "a"}, &job{key: "a"}, &job{key: "b"}) {
			order = append(order, d.name)
		}
		if want := []string{"a", "b", "demo"}; !slices.Equal(order, want) {
			t.Errorf("the jobs ran as %v, want %v", order, want)
		}
	})
}

func TestAPanicInThePoolFailsOnlyItsOwnJob(t *testing.T) {
	p := newPool(1)
	go p.run(t.Context())
	if _, err := ponder(t.Context(), p, func(context.Context) (int, error) { panic("oh") }); !errors.Is(err, errFault) {
		t.Errorf("a panic gave %v", err)
	}
	if got, err := ponder(t.Context(), p, func(context.Context) (int, error) { return 7, nil }); got != 7 || err != nil {
		t.Errorf("the next job gave %d, %v", got, err)
	}
}
