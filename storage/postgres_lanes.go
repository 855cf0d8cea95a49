package storage

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Usually one group of reads and one of commits is in flight, which keeps groups
// large. If a group has had no answer for overtakeAfter, a new request starts
// another, up to laneCount: the server may be far away, or a connection dead.
const (
	overtakeAfter = 15 * time.Millisecond
	laneCount     = 4
)

// lanes sends requests to the server in groups. A lone request goes at once, and
// those that come meanwhile go together after it. Most of what a request costs
// either side is the round trip and the transaction.
type lanes[T any] struct {
	// fits says how many of the first requests may go together, at least one.
	fits func(waiting []*request[T]) int
	// send's error is that of every request in the group.
	send func(ctx context.Context, group []*request[T]) error

	mu      sync.Mutex
	busy    int
	waiting []*request[T]
	// sent is when the latest group left.
	sent time.Time
}

// free says whether a group may leave while so many others are out.
func (l *lanes[T]) free(out int) bool {
	return out == 0 || out < laneCount && time.Since(l.sent) > overtakeAfter
}

type request[T any] struct {
	what T
	wait time.Duration
	// claimed is set by whichever comes first: the caller giving up, or the request being sent.
	claimed atomic.Bool
	err     error
	done    chan struct{}
}

// claim sets claimed, and reports whether it was unset.
func (r *request[T]) claim() bool { return !r.claimed.Swap(true) }

// do queues a request, and waits for its answer at most wait. A cancelled context
// ends the wait only while the request is unsent, so that no outcome is hidden.
func (l *lanes[T]) do(ctx context.Context, wait time.Duration, what T) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	r := &request[T]{what: what, wait: wait, done: make(chan struct{})}
	l.mu.Lock()
	if l.waiting = append(l.waiting, r); l.free(l.busy) {
		l.busy++
		go l.drain()
	}
	l.mu.Unlock()

	limit := time.NewTimer(wait)
	defer limit.Stop()
	for cancelled := ctx.Done(); ; cancelled = nil {
		select {
		case <-r.done:
			return r.err
		case <-limit.C:
			r.claim()
			return explainPostgres(noAnswer(wait))
		case <-cancelled:
			if r.claim() {
				return ctx.Err()
			}
		}
	}
}

func (l *lanes[T]) drain() {
	for group := l.next(); group != nil; group = l.next() {
		err := bounded(context.Background(), group[0].wait, func(ctx context.Context) error { return l.send(ctx, group) })
		for _, r := range group {
			if err != nil {
				r.err = err
			}
			close(r.done)
		}
	}
}

// next takes a group, or else frees the lane.
func (l *lanes[T]) next() []*request[T] {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting = slices.DeleteFunc(l.waiting, func(r *request[T]) bool { return r.claimed.Load() })
	if len(l.waiting) == 0 || !l.free(l.busy-1) {
		l.busy--
		return nil
	}
	l.sent = time.Now()
	group := slices.Clone(l.waiting[:l.fits(l.waiting)])
	l.waiting = slices.Delete(l.waiting, 0, len(group))
	return group
}
