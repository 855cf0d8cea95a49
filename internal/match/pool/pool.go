// Package pool bounds the cores and the memory that bots take, however many are to
// move, and shares them fairly between the people for whom they think.
package pool

import (
	"context"
	"errors"
	"slices"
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

// Rank orders jobs. One of a later rank waits, and gives way if it is running.
type Rank int

// The ranks.
const (
	Move     Rank = iota // a move that an opponent waits for
	Question             // a review, or a par
	Show                 // a move in a game that is only watched
	ranks
)

// Job is a piece of thinking.
type Job struct {
	// Key, if set, keeps the same job from being queued twice.
	Key string
	// Owner is whose share the job is paid from.
	Owner string
	Rank  Rank
	// Work thinks until its context ends. What it returns, if anything, runs
	// outside the pool, so that a worker never waits for a commit.
	Work func(context.Context) func(context.Context)

	asked time.Time
}

// Pool is safe for concurrent use.
type Pool struct {
	workers int
	ready   chan struct{}

	mu sync.Mutex
	// lines has, for each rank, a line of jobs for each owner. Owners take turns.
	lines [ranks][][]Job
	// open has the keys of the jobs that are queued or under way.
	open    map[string]bool
	running map[*turn]bool
}

// turn is a job that is under way.
type turn struct {
	Job
	began  time.Time
	budget time.Duration
	hurry  context.CancelCauseFunc
}

var errHurried = errors.New("other jobs are waiting")

// Hurried says whether a job ran out of time sooner than it would have alone.
func Hurried(thinking context.Context) bool { return errors.Is(context.Cause(thinking), errHurried) }

// New returns a pool. Call [Pool.Run] next.
func New(workers int) *Pool {
	return &Pool{workers: workers, ready: make(chan struct{}, 1), open: make(map[string]bool), running: make(map[*turn]bool)}
}

// Submit queues a job.
func (p *Pool) Submit(j Job) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.open[j.Key] {
		return
	}
	if j.Key != "" {
		p.open[j.Key] = true
	}
	j.asked = time.Now()
	lines := &p.lines[j.Rank]
	if i := slices.IndexFunc(*lines, func(line []Job) bool { return line[0].Owner == j.Owner }); i >= 0 {
		(*lines)[i] = append((*lines)[i], j)
	} else {
		*lines = append(*lines, []Job{j})
	}
	p.makeWay(j)
	p.wake()
}

// makeWay shortens what keeps a new job from a worker: at once if it is of a later
// rank, and to half the time if it is another owner's of the same.
func (p *Pool) makeWay(j Job) {
	if len(p.running) < p.workers {
		return
	}
	for t := range p.running {
		budget := thinkTime / 2
		if t.Rank > j.Rank {
			budget = leastThought
		}
		if budget < t.budget && (t.Rank > j.Rank || t.Rank == j.Rank && t.Owner != j.Owner) {
			t.budget = budget
			time.AfterFunc(budget-time.Since(t.began), func() { t.hurry(errHurried) })
			return
		}
	}
}

func (p *Pool) wake() {
	select {
	case p.ready <- struct{}{}:
	default:
	}
}

// take starts the next job's turn, or returns nil. Each owner who waits has an
// equal share of the time, which their jobs divide.
func (p *Pool) take(hurry context.CancelCauseFunc) (*turn, time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for rank, lines := range p.lines {
		if len(lines) == 0 {
			continue
		}
		line := lines[0]
		p.lines[rank] = lines[1:]
		if len(line) > 1 {
			p.lines[rank] = append(lines[1:], line[1:])
		}
		p.wake()
		left := thinkTime - thinkMargin - time.Since(line[0].asked)
		shares := time.Duration((len(lines)*len(line) + p.workers - 1) / p.workers)
		t := &turn{Job: line[0], began: time.Now(), budget: max(left/shares, leastThought), hurry: hurry}
		p.running[t] = true
		return t, t.budget
	}
	return nil, 0
}

// Run works until the context ends.
func (p *Pool) Run(ctx context.Context) {
	var running sync.WaitGroup
	for range p.workers {
		running.Go(func() {
			tuning.GiveWay()
			for ctx.Err() == nil {
				if p.doNext(ctx, &running) {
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

// doNext does the next job, and reports whether there was one.
func (p *Pool) doNext(ctx context.Context, running *sync.WaitGroup) bool {
	thinking, hurry := context.WithCancelCause(ctx)
	defer hurry(nil)
	t, budget := p.take(hurry)
	if t == nil {
		return false
	}
	var cause error
	if budget < thinkTime-2*thinkMargin {
		cause = errHurried
	}
	thinking, cancel := context.WithTimeoutCause(thinking, budget, cause)
	defer cancel()
	then := t.Work(thinking)
	p.mu.Lock()
	delete(p.running, t)
	p.mu.Unlock()
	running.Go(func() {
		// A thought cut short by a shutdown is dropped, and had again in full.
		if then != nil && ctx.Err() == nil {
			then(ctx)
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.open, t.Key)
	})
	return true
}
