package match

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

const (
	// beatEvery is how often a process notes that people can play, and outage
	// the silence after which they evidently could not.
	beatEvery = 2 * time.Second
	outage    = 3 * beatEvery
	// After a downtime of restampAfter, boards whose deadline is less than
	// restampWithin away are redrawn, at most restampLimit of them.
	restampAfter  = 30 * time.Second
	restampWithin = 15 * time.Minute
	restampLimit  = 2000
)

// matchClock stands still while nobody can move: while no process runs, Discord
// is out of reach, or the store takes no commits. So downtime extends every
// deadline at once, without a write to any match.
//
// Downtime is measured on the machine's clock, whatever the source.
type matchClock struct {
	source   clock.Clock
	uptime   atomic.Pointer[records.Uptime]
	playable atomic.Bool
	// running is set once this process has credited the time before its start.
	running atomic.Bool
	// failing is set while the latest beat has failed.
	failing atomic.Bool
}

// gap is the downtime that has yet to be credited.
func (c *matchClock) gap(u *records.Uptime) time.Duration {
	gap := time.Since(time.UnixMilli(int64(u.Seen)))
	if u.Seen == 0 || gap < 0 || gap <= outage && c.running.Load() {
		return 0
	}
	return gap
}

// lag is how far the match clock is behind the source.
func (c *matchClock) lag() time.Duration {
	u := c.uptime.Load()
	return u.Down.Duration() + c.gap(u)
}

func (c *matchClock) now() records.Instant {
	return records.Instant(c.source.Now().Add(-c.lag()).UnixMilli())
}

// within is now for a transaction. A process that has missed its beats may have
// been cut off alone while others kept the clock going, so it reads how that
// stands: a deadline set by a clock that is behind would be over at once.
func (c *matchClock) within(tx *records.Tx) records.Instant {
	if known := c.uptime.Load(); c.gap(known) > outage {
		if stored := records.UptimeKey.Get(tx); stored.Seen > known.Seen {
			c.uptime.CompareAndSwap(known, &stored)
		}
	}
	return c.now()
}

// beat reads the uptime and, if people can play, brings it up to date. It
// returns the downtime that it credited.
func (c *matchClock) beat(ctx context.Context, store storage.Store) (credit time.Duration, err error) {
	var u records.Uptime
	playable := c.playable.Load()
	err = records.Update(ctx, store, func(tx *records.Tx) error {
		if u = records.UptimeKey.Get(tx); playable {
			credit = c.gap(&u)
			u = records.Uptime{Seen: records.Instant(time.Now().UnixMilli()), Down: u.Down + records.ToMillis(credit)}
			records.UptimeKey.Put(tx, u)
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	c.uptime.Store(&u)
	if playable {
		c.running.Store(true)
	}
	return credit, nil
}

// Wall returns the time at which the match clock will show an instant, unless
// there is more downtime.
func (h *Host) Wall(t records.Instant) time.Time { return time.UnixMilli(int64(t)).Add(h.time.lag()) }

// Now reads the match clock.
func (h *Host) Now() records.Instant { return h.time.now() }

// SetPlayable says whether interactions can reach this process. While they can
// reach none, the match clock stands still.
func (h *Host) SetPlayable(playable bool) {
	h.time.playable.Store(playable)
	signal(h.playable)
}

// StoreFailing says whether the store refused the latest heartbeat.
func (h *Host) StoreFailing() bool { return h.time.failing.Load() }

func (h *Host) heartbeat(ctx context.Context) {
	ticker := time.NewTicker(beatEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		case <-h.playable:
		}
		beatCtx, cancel := context.WithTimeout(ctx, outage)
		credit, err := h.time.beat(beatCtx, h.opts.Store)
		cancel()
		switch failing := h.time.failing.Swap(err != nil); {
		case ctx.Err() != nil:
		case err != nil && !failing:
			h.opts.Log.Error("the store is failing, so the clocks are stopped", "error", err)
		case credit > outage:
			h.opts.Log.Info("deadlines are extended by the downtime", "downtime", credit.Round(time.Second))
		}
		if credit > restampAfter {
			h.restamp(ctx)
		}
	}
}

// restamp redraws the boards that would soon show a deadline as past.
func (h *Host) restamp(ctx context.Context) {
	soon, _, err := h.wakeups(ctx, h.time.now().Add(restampWithin), restampLimit)
	if err == nil {
		err = each(soon, func(w records.Wakeup) error {
			return h.unprompted(ctx, w.ID, func(c *change) error {
				if c.Match.Phase != records.Over {
					c.touch()
				}
				return nil
			})
		})
	}
	if err != nil && ctx.Err() == nil {
		h.opts.Log.Warn("some boards still show their deadline from before the downtime", "error", err)
	}
}
