package pool

import (
	"context"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// thinker is a job that uses all of its time.
type thinker struct {
	name       string
	began, end time.Duration
}

func runThinkers(t *testing.T, workers int, jobs ...Job) (done []thinker) {
	t.Helper()
	var mu sync.Mutex
	p, start := New(workers), time.Now()
	for _, j := range jobs {
		j.Work = func(ctx context.Context) func(context.Context) {
			began := time.Since(start)
			<-ctx.Done()
			mu.Lock()
			defer mu.Unlock()
			done = append(done, thinker{j.Key, began, time.Since(start)})
			return nil
		}
		p.Submit(j)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	p.Run(ctx)
	return done
}

func TestACrowdOfBotsSharesTheTimeOfOne(t *testing.T) {
	for _, crowd := range []int{1, 20} {
		synctest.Test(t, func(t *testing.T) {
			var jobs []Job
			for range crowd {
				jobs = append(jobs, Job{})
			}
			done := runThinkers(t, 2, jobs...)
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
		for _, d := range runThinkers(t, 1, Job{Key: "demo", Rank: Show}, Job{Key: "a"}, Job{Key: "a"}, Job{Key: "b"}) {
			order = append(order, d.name)
		}
		if want := []string{"a", "b", "demo"}; !slices.Equal(order, want) {
			t.Errorf("the jobs ran as %v, want %v", order, want)
		}
	})
}

func TestOnePersonsJobsTakeOnlyTheirOwnShare(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		jobs := append(slices.Repeat([]Job{{Owner: "greedy"}}, 20), Job{Key: "other", Owner: "other"})
		other := runThinkers(t, 1, jobs...)[1]
		if other.name != "other" || other.end-other.began < thinkTime*4/10 {
			t.Errorf("the second job was %q, and ran from %s to %s", other.name, other.began, other.end)
		}
	})
}

func TestARunningJobGivesWay(t *testing.T) {
	for name, c := range map[string]struct {
		running Job
		wait    time.Duration
		hurried bool
	}{
		"a review":              {Job{Owner: "b", Rank: Question}, 0, true},
		"another person's move": {Job{Owner: "b"}, thinkTime/2 - time.Second/2, true},
		"one's own move":        {Job{Owner: "a"}, thinkTime - thinkMargin - time.Second/2, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			p, hurried, began := New(1), make(chan bool, 1), make(chan time.Time, 1)
			go p.Run(t.Context())
			c.running.Work = func(ctx context.Context) func(context.Context) {
				<-ctx.Done()
				hurried <- Hurried(ctx)
				return nil
			}
			p.Submit(c.running)
			asked := <-time.After(time.Second / 2)
			p.Submit(Job{Owner: "a", Work: func(context.Context) func(context.Context) { began <- time.Now(); return nil }})
			if wait := (<-began).Sub(asked); wait != c.wait || <-hurried != c.hurried {
				t.Errorf("behind %s, a move waited %s, want %s", name, wait, c.wait)
			}
		})
	}
}
