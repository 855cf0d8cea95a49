// Package chores runs the timed work that belongs to no match. It knows none of
// that work: whoever builds a [Runner] gives it a [Job] for each kind.
//
// Each piece is a [records.Chore]. A process claims one by moving it forward by
// the time that it may take, and removes it when it is done, so any number of
// processes may share a store, and what one leaves undone comes round again.
package chores

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// pollEvery bounds how late a chore is that another process has queued.
const pollEvery = time.Second

// lane is how a queue is worked: up to batch chores are taken up at a look, atOnce
// at a time, and looks are at least rest apart.
type lane struct {
	queue         records.Queue
	batch, atOnce int
	rest          time.Duration
}

var (
	// paced keeps midnight's posts to a third of the calls that Discord allows the bot.
	paced  = lane{records.ChoreQueue, 16, 8, pollEvery}
	prompt = lane{records.PromptQueue, 128, 32, 20 * time.Millisecond}
)

// Runner is safe for concurrent use. All of its exported fields are required.
type Runner struct {
	Store storage.Store
	Clock clock.Clock
	Log   *slog.Logger
	Jobs  Jobs

	setUp sync.Once
	nudge chan struct{}
}

// Jobs says how each kind of chore is done.
type Jobs map[records.ChoreKind]Job

// Job is how one kind of chore is done.
type Job struct {
	// Do does a chore, and returns the one that follows from it, if any. After a
	// failure or a crash it is called again.
	Do func(ctx context.Context, subject string) (*records.Chore, error)
	// Lease is how long a process keeps the chore to itself. Do gets half of it.
	Lease time.Duration
	// Prepare, if set, runs once in each process before its first chore.
	Prepare func(*records.Tx)
}

// job returns how a kind of chore is done. An unknown kind fails, and so is left
// for the newer Parlor that queued it.
func (r *Runner) job(kind records.ChoreKind) Job {
	if job, known := r.Jobs[kind]; known {
		return job
	}
	return Job{Lease: time.Hour, Do: func(context.Context, string) (*records.Chore, error) {
		return nil, fmt.Errorf("the chore %q is unknown", kind)
	}}
}

// Nudge says that a chore of the [records.PromptQueue] has been added. It does not block.
func (r *Runner) Nudge() {
	select {
	case r.nudges() <- struct{}{}:
	default:
	}
}

func (r *Runner) nudges() chan struct{} {
	r.setUp.Do(func() { r.nudge = make(chan struct{}, 1) })
	return r.nudge
}

// Run does the chores as they fall due, until the context ends.
func (r *Runner) Run(ctx context.Context) {
	var lanes sync.WaitGroup
	lanes.Go(func() { r.work(ctx, prompt, r.nudges()) })
	r.work(ctx, paced, nil)
	lanes.Wait()
}

func (r *Runner) work(ctx context.Context, l lane, nudge <-chan struct{}) {
	var (
		running errgroup.Group
		// troubled keeps chores that cannot be claimed from being tried without a pause.
		troubled atomic.Bool
	)
	running.SetLimit(l.atOnce)
	defer func() { _ = running.Wait() }() // each logs its own error
	for prepared, failing := l != paced, false; ; {
		// The waits begin before the look, so that nothing falls due between the two.
		next, rested := r.Clock.After(pollEvery), r.Clock.After(l.rest)
		var chores []records.Chore
		err := records.Update(ctx, r.Store, func(tx *records.Tx) error {
			for _, job := range r.Jobs {
				if !prepared && job.Prepare != nil {
					job.Prepare(tx)
				}
			}
			chores = r.due(tx, l)
			return nil
		})
		if err != nil && !failing && ctx.Err() == nil {
			r.Log.Warn("the chores cannot be read, and will be tried again", "error", err)
		}
		prepared, failing = prepared || err == nil, err != nil
		for _, chore := range chores {
			running.Go(func() error { troubled.Store(!r.attend(ctx, chore)); return nil })
		}
		if len(chores) < l.batch || troubled.Load() {
			select {
			case <-ctx.Done():
			case <-next:
			case <-nudge:
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-rested:
		}
	}
}

func (r *Runner) due(tx *records.Tx, l lane) []records.Chore {
	now := r.now()
	// Most of the time nothing is due, and one key shows that.
	if first := l.queue.Chores(tx, 1); len(first) == 0 || !first[0].At.Passed(now) {
		return nil
	}
	return slices.DeleteFunc(l.queue.Chores(tx, l.batch), func(c records.Chore) bool { return !c.At.Passed(now) })
}

func (r *Runner) now() records.Instant { return records.Unix(r.Clock.Now()) }

func (r *Runner) attend(ctx context.Context, chore records.Chore) (done bool) {
	defer func() {
		if cause := recover(); cause != nil {
			r.Log.Error("a chore panicked", "kind", chore.Kind, "panic", fmt.Sprint(cause), "stack", string(debug.Stack()))
		}
	}()
	err := r.do(ctx, chore)
	if err != nil && ctx.Err() == nil {
		r.Log.Warn("a chore failed, and will be tried again", "kind", chore.Kind, "error", err)
	}
	return err == nil
}

func (r *Runner) do(ctx context.Context, chore records.Chore) error {
	job := r.job(chore.Kind)
	leased, claimed := chore, false
	leased.At = r.now().Add(job.Lease)
	err := records.Update(ctx, r.Store, func(tx *records.Tx) error {
		if claimed = chore.Take(tx); claimed {
			leased.Add(tx)
		}
		return nil
	})
	if err != nil || !claimed {
		return err
	}
	working, cancel := context.WithTimeout(ctx, job.Lease/2)
	defer cancel()
	next, err := job.Do(working, chore.Subject)
	if err != nil {
		return err
	}
	return records.Update(ctx, r.Store, func(tx *records.Tx) error {
		// If the lease is gone, so is the duty to queue what follows.
		if leased.Take(tx) && next != nil {
			next.Add(tx)
		}
		return nil
	})
}
