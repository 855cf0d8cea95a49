package match

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/parlor/parlor/internal/records"
)

// After a downtime of redrawAfter, boards whose deadline is less than
// redrawWithin away are redrawn, at most redrawLimit of them.
const (
	redrawAfter  = 30 * time.Second
	redrawWithin = 15 * time.Minute
	redrawLimit  = 2000
)

// startClock reads how the match clock stands, and lets it watch the host's commits.
func (h *Host) startClock(ctx context.Context) error {
	h.time.source, h.time.store = h.opts.Clock, records.Monitored(h.opts.Store, h.opts.Log)
	h.opts.Store = h.time.store
	return h.time.start(ctx)
}

// Wall returns the time at which the match clock will show an instant, unless
// there is more downtime.
func (h *Host) Wall(t records.Instant) time.Time { return h.time.wall(t) }

// Now reads the match clock.
func (h *Host) Now() records.Instant { return h.time.now() }

// SetPlayable says whether interactions can reach this process. While they can
// reach none, the match clock stands still.
func (h *Host) SetPlayable(playable bool) {
	h.time.playable.Store(playable)
	signal(h.playable)
}

// StoreFailing says whether a commit has failed, and the store has not since
// shown that it takes moves again.
func (h *Host) StoreFailing() bool { return h.time.store.Err() != nil }

// heartbeat keeps the match clock going, and tests a failing store until it recovers.
func (h *Host) heartbeat(ctx context.Context) {
	for wasFailing := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-h.playable:
		// Uneven waits let a process sometimes read another's beat while it is
		// fresh, which is how their counts come together.
		case <-time.After(shortestBeat + rand.N(longestBeat-shortestBeat)):
		}
		shift, err := h.beat(ctx)
		switch {
		case ctx.Err() != nil:
			return
		case err != nil && !wasFailing:
			h.opts.Log.Error("the store is failing, so the clocks are stopped", "error", err)
		case err == nil && wasFailing:
			h.opts.Log.Info("the store works again")
		}
		wasFailing = err != nil
		if shift > outage {
			h.opts.Log.Info("deadlines are extended by the downtime", "downtime", shift.Round(time.Second))
		}
		if shift.Abs() > redrawAfter {
			h.redrawDueSoon(ctx)
		}
	}
}

// beat tries to end a failure of the store, and then ticks the clock.
func (h *Host) beat(ctx context.Context) (shift time.Duration, err error) {
	recovering, cancel := context.WithTimeout(ctx, sweepTimeout)
	defer cancel()
	failure := h.time.store.Recover(recovering, func(unsaved []string) error { return h.redrawDeadlines(recovering, unsaved) })

	ticking, cancel := context.WithTimeout(ctx, outage)
	defer cancel()
	shift, err = h.time.tick(ticking)
	return shift, errors.Join(failure, err)
}

// redrawDueSoon redraws the boards that would soon show a deadline as past.
func (h *Host) redrawDueSoon(ctx context.Context) {
	soon, _, err := h.wakeups(ctx, records.MatchQueue, h.time.now().Add(redrawWithin), redrawLimit)
	if err == nil {
		ids := make([]string, len(soon))
		for i, w := range soon {
			ids[i] = w.ID
		}
		err = h.redrawDeadlines(ctx, ids)
	}
	if err != nil && ctx.Err() == nil {
		h.opts.Log.Warn("some boards still show their deadline from before the downtime", "error", err)
	}
}

// redrawDeadlines saves matches with their deadlines as they now stand, and has them redrawn.
func (h *Host) redrawDeadlines(ctx context.Context, ids []string) error {
	return each(ids, func(id string) error {
		return h.unprompted(ctx, id, func(c *change) error {
			if c.Match.Phase != records.Over {
				c.touch()
			}
			return nil
		})
	})
}
