package match

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

const (
	// pollEvery bounds how late a wake-up is that another process has set.
	pollEvery = time.Second
	// sweepRest lets wake-ups gather, so that they share commits.
	sweepRest = 100 * time.Millisecond
	// A sweep takes up to sweepBatch wake-ups, sweepWidth at a time.
	sweepBatch   = 256
	sweepWidth   = 32
	sweepTimeout = 30 * time.Second
)

func (h *Host) sweeper(ctx context.Context) {
	failing := false
	for {
		wait, err := h.sweep(ctx, records.MatchQueue, h.wake)
		redrawWait, redrawErr := h.sweep(ctx, records.RedrawQueue, h.takeOverRedraw)
		wait, err = min(wait, redrawWait), errors.Join(err, redrawErr)
		if err != nil && !failing && ctx.Err() == nil {
			h.opts.Log.Error("wake-ups are failing, and will be tried again", "error", err)
		}
		failing = err != nil
		if failing {
			wait = pollEvery
		}
		select {
		case <-ctx.Done():
			return
		case <-h.nudge:
		case <-h.opts.Clock.After(wait):
		}
	}
}

// sweep sees to what is due in a queue, and says how long to wait.
func (h *Host) sweep(ctx context.Context, queue records.Queue, wake func(context.Context, records.Wakeup) error) (time.Duration, error) {
	ctx, cancel := context.WithTimeout(ctx, sweepTimeout)
	defer cancel()
	due, next, err := h.wakeups(ctx, queue, h.time.now(), sweepBatch)
	if err == nil {
		err = each(due, func(w records.Wakeup) error { return wake(ctx, w) })
	}
	switch {
	case len(due) == sweepBatch:
		return 0, err
	case len(due) > 0:
		return sweepRest, err
	case next == 0:
		return pollEvery, err
	}
	return min(max(next.Sub(h.time.now()), sweepRest), pollEvery), err
}

// wakeups returns up to limit wake-ups that are due by a time, and the time of
// the one after them, if it saw one.
func (h *Host) wakeups(ctx context.Context, queue records.Queue, by records.Instant, limit int) (due []records.Wakeup, next records.Instant, err error) {
	err = records.View(ctx, h.opts.Store, func(tx *records.Tx) error {
		// Most of the time nothing is due, and one key shows that.
		due = queue.Next(tx, 1)
		if len(due) > 0 && due[0].At <= by {
			due = queue.Next(tx, limit)
		}
		return nil
	})
	if i := slices.IndexFunc(due, func(w records.Wakeup) bool { return w.At > by }); i >= 0 {
		due, next = due[:i], due[i].At
	}
	return due, next, err
}

// each changes many matches, side by side so that they share commits.
func each[T any](all []T, do func(T) error) error {
	var group errgroup.Group
	group.SetLimit(sweepWidth)
	for _, one := range all {
		group.Go(func() error { return do(one) })
	}
	return group.Wait()
}

// wake does what is due in a match. Its commit also moves the wake-up, so of two
// processes the second finds nothing left to do.
func (h *Host) wake(ctx context.Context, w records.Wakeup) error {
	var (
		woken       *change
		think, owed bool
	)
	err := h.unprompted(ctx, w.ID, func(c *change) error {
		woken = c
		if c.Match.Wake != w.At {
			records.MatchQueue.Move(c.tx, w.ID, w.At, 0)
		}
		think, owed = c.wake()
		return nil
	})
	switch {
	case err != nil:
		return err
	case woken == nil:
		// The match is gone or was set aside, and its wake-up is still queued.
		return records.Update(ctx, h.opts.Store, func(tx *records.Tx) error {
			if !records.MatchKey(w.ID).Exists(tx) {
				records.MatchQueue.Move(tx, w.ID, w.At, 0)
			}
			return nil
		})
	case think:
		h.prompt(woken.Scene)
	}
	if owed {
		h.opts.Owed(woken.Scene)
	}
	return nil
}

// wake queues warnings, and claims the work that is due and is done after the
// commit: the bot's move, and the delivery of boards and notices.
func (c *change) wake() (think, owed bool) {
	m := c.Match
	m.Wake = 0
	if m.Phase == records.Over && m.Expires.Passed(c.now) {
		stats.Expire(c.tx, m)
		c.deleted = true
		return false, false
	}
	for i := range m.Turns {
		t := &m.Turns[i]
		if t.Warn.Passed(c.now) {
			t.Warn = 0
			owed = c.notify(records.Hurry, t.Seat) || owed
		}
		if t.Think.Passed(c.now) {
			t.Think, think = c.now.Add(thinkLease), true
		}
	}
	if m.Archive.Passed(c.now) {
		c.closeThreads()
	}
	if m.Deliver.Passed(c.now) {
		m.Deliver = 0
		if m.Owes() {
			m.Deliver, owed = c.now.Add(deliveryRetry), true
		}
	}
	return think, owed
}
