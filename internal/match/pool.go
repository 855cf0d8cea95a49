package match

import (
	"context"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/ops/tuning"
)

// A job is done within thinkTime of being asked for. What remains of that is
// shared with the jobs behind it, but each gets leastThought.
const (
	thinkTime    = 2 * time.Second
	leastThought = 20 * time.Millisecond
	// thinkMargin is kept back for a search to notice that its time is up.
	thinkMargin = 100 * time.Millisecond
)

// pool bounds the cores and the memory that bots take, however many are to move.
type pool struct {
	workers int
	ready   chan struct{}

	mu sync.Mutex
	// queues has the jobs that someone waits for, and then the patient ones.
	queues [2][]*job
	// open has the keys of the jobs that are queued or under way.
	open map[string]bool
}

type job struct {
	// key, if set, keeps the same job from being queued twice.
	key     string
	patient bool
	// work thinks until its context ends. What it returns, if anything, runs
	// outside the pool, so that a worker never waits for a commit.
	work  func(context.Context) func(context.Context)
	asked time.Time
}

func newPool(workers int) *pool {
	return &pool{workers: workers, ready: make(chan struct{}, 1), open: make(map[string]bool)}
}

func (p *pool) submit(j *job) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.open[j.key] {
		return
	}
	if j.key != "" {
		p.open[j.key] = true
	}
	queue := &p.queues[0]
	if j.patient {
		queue = &p.queues[1]
	}
	j.asked = time.Now()
	*queue = append(*queue, j)
	signal(p.ready)
}

// take returns the next job and its time, or nil.
func (p *pool) take() (*job, time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, queue := range p.queues {
		if len(queue) == 0 {
			continue
		}
		j := queue[0]
		queue[0], p.queues[i] = nil, queue[1:]
		signal(p.ready)
		left := thinkTime - thinkMargin - time.Since(j.asked)
		shares := time.Duration((len(queue) + p.workers - 1) / p.workers)
		return j, max(left/shares, leastThought)
	}
	return nil, 0
}

func (p *pool) run(ctx context.Context) {
	var running sync.WaitGroup
	for range p.workers {
		running.Go(func() {
			tuning.GiveWay()
			for ctx.Err() == nil {
				if j, budget := p.take(); j != nil {
					p.do(ctx, j, budget, &running)
					continue
				}
				select {
				case <-ctx.Done():
				case <-p.ready:
				}
			}
		})
	}
	running.Wait()
}

func (p *pool) do(ctx context.Context, j *job, budget time.Duration, running *sync.WaitGroup) {
	thinking, cancel := context.WithTimeout(ctx, budget)
	then := j.work(thinking)
	cancel()
	running.Go(func() {
		// A thought cut short by a shutdown is dropped, and had again in full.
		if then != nil && ctx.Err() == nil {
			then(ctx)
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.open, j.key)
	})
}

// ponder runs work in the pool and waits for it. A panic becomes an error.
func ponder[T any](ctx context.Context, p *pool, work func(context.Context) (T, error)) (T, error) {
	type answer struct {
		value T
		err   error
	}
	done := make(chan answer, 1)
	p.submit(&job{work: func(thinking context.Context) func(context.Context) {
		var a answer
		defer func() { done <- a }()
		defer contain(&a.err)
		if a.err = ctx.Err(); a.err == nil {
			a.value, a.err = work(thinking)
		}
		return nil
	}})
	select {
	case a := <-done:
		return a.value, a.err
	case <-ctx.Done():
		return *new(T), ctx.Err()
	}
}
