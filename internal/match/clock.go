package match

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/records"
)

const (
	// beatEvery is how often a process notes that people can play, and outage
	// the silence after which they evidently could not.
	beatEvery = 2 * time.Second
	outage    = 3 * beatEvery
	// The time between two beats is random, from shortestBeat to longestBeat.
	shortestBeat = beatEvery * 3 / 4
	longestBeat  = beatEvery * 5 / 4
	// retryTime is the least time that a player has left after a move that could not be saved.
	retryTime = time.Minute
	// maxExtended bounds the unsaved matches that a process tells the others of,
	// so that the note fits where moves do not.
	maxExtended = 64
	// lagSlack is the change of lag that counts as rounding. Ignoring it keeps
	// the times on boards steady.
	lagSlack = 100 * time.Millisecond
)

// matchClock stands still while nobody can move: while no process runs, Discord
// is out of reach, or the store fails. So downtime extends every deadline at
// once, without a write to any match.
//
// It is a stored count of playable time. Each process advances it by its own
// monotonic clock, and the furthest count wins. The time of day does not drive
// it, so machines may disagree about it, and it may be stepped.
type matchClock struct {
	source   clock.Clock
	store    *records.Monitor
	playable atomic.Bool

	mu sync.Mutex
	// stored is the record as last read or written.
	stored records.Uptime
	// base is the match time at the moment since. since is zero until the clock is seen to run.
	base  records.Instant
	since time.Time
	// lag is how far the match clock was then behind this machine's time of day.
	lag time.Duration
}

// timeOfDay is this machine's, without the skips of a test.
func (c *matchClock) timeOfDay() records.Instant {
	return records.Unix(c.source.Now().Add(-clock.Skipped(c.source)))
}

// elapsed is the time since base. Once that amounts to an outage, none of it counts.
func (c *matchClock) elapsed(now time.Time) (d time.Duration, running bool) {
	if d = now.Sub(c.since); c.since.IsZero() || d > outage {
		return 0, false
	}
	return d, true
}

// read returns the match time, without the skips of a test, and how far it is
// behind the time of day. The caller holds mu.
func (c *matchClock) read(now time.Time) (at records.Instant, lag time.Duration) {
	elapsed, _ := c.elapsed(now)
	at = c.base.Add(elapsed)
	lag = c.timeOfDay().Sub(at)
	if (lag - c.lag).Abs() < lagSlack {
		lag = c.lag
	}
	return at, lag
}

func (c *matchClock) now() records.Instant {
	c.mu.Lock()
	defer c.mu.Unlock()
	elapsed, _ := c.elapsed(time.Now())
	return c.base.Add(elapsed + clock.Skipped(c.source))
}

// wall converts a match time to this machine's time of day.
func (c *matchClock) wall(t records.Instant) time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, lag := c.read(time.Now())
	return time.UnixMilli(int64(t)).Add(lag)
}

// follow takes in the stored record, which another process may have advanced.
func (c *matchClock) follow(u records.Uptime) {
	c.mu.Lock()
	defer c.mu.Unlock()
	advanced := u.MatchTime() != c.stored.MatchTime()
	c.stored = u
	if !advanced {
		return
	}
	now := time.Now()
	own, _ := c.read(now)
	if _, running := c.elapsed(now); !running {
		// With no count of its own, the process goes by the record's age, if that is
		// plausible. Doing so at every beat would let a fast clock drive the count.
		if age := c.timeOfDay().Sub(u.Seen); age > 0 && age <= longestBeat {
			own = u.MatchTime().Add(age)
		}
	}
	c.base, c.since = u.MatchTime(), now
	// The record is up to a beat old. One that is much further behind comes from a restored backup.
	if own.Sub(c.base) <= outage {
		c.base = max(c.base, own)
	}
	_, c.lag = c.read(now)
}

// within is now for a transaction. A process that has missed its beats may have
// been cut off alone while others kept the clock going, so it reads how that
// stands: a deadline set by a clock that is behind would be over at once.
func (c *matchClock) within(tx *records.Tx) records.Instant {
	c.mu.Lock()
	_, running := c.elapsed(time.Now())
	known := c.stored.MatchTime()
	c.mu.Unlock()
	if !running {
		if u := records.UptimeKey.Get(tx); u.MatchTime() > known {
			c.follow(u)
		}
	}
	return c.now()
}

// start reads where the clock stopped. If that record is lost, it starts no later
// than the earliest wake-up, so that the loss ends nobody's turn.
func (c *matchClock) start(ctx context.Context) error {
	return records.View(ctx, c.store, func(tx *records.Tx) error {
		u := records.UptimeKey.Get(tx)
		if u.Seen == 0 {
			u.Seen = c.timeOfDay()
			for _, first := range records.MatchQueue.Next(tx, 1) {
				u.Down = records.ToMillis(max(0, u.Seen.Sub(first.At.Add(-retryTime))))
			}
		}
		c.stored, c.base, c.lag = u, u.MatchTime(), u.Down.Duration()
		return nil
	})
}

// tick reads the stored clock and, if people can play, advances it. It returns
// how far that has moved deadlines in the time of day, which is the downtime
// unless the machine's clock was stepped.
func (c *matchClock) tick(ctx context.Context) (shift time.Duration, err error) {
	var (
		next    records.Uptime
		now     time.Time
		advance = c.playable.Load() && c.store.Err() == nil
	)
	err = records.Update(ctx, c.store, func(tx *records.Tx) error {
		if u := records.UptimeKey.Get(tx); u.Seen != 0 {
			c.follow(u)
		}
		c.mu.Lock()
		next, now = c.stored, time.Now()
		at, lag := c.read(now)
		shift = lag - c.lag
		c.mu.Unlock()
		if advance {
			next.Seen, next.Down = at.Add(lag), records.ToMillis(lag)
		}
		next.Extended = c.extensions(next.Extended)
		if advance || len(next.Extended) > 0 {
			records.UptimeKey.Put(tx, next)
		}
		return nil
	})
	if err != nil || !advance {
		return 0, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if next.MatchTime() >= c.stored.MatchTime() {
		c.stored, c.base, c.since, c.lag = next, next.MatchTime(), now, next.Down.Duration()
	}
	return shift, nil
}

// extensions returns those of the stored extensions that still hold, and new
// ones for the matches that this process could not save.
func (c *matchClock) extensions(stored map[string]records.Instant) map[string]records.Instant {
	now, all := c.now(), map[string]records.Instant{}
	for id, until := range stored {
		if until > now {
			all[id] = until
		}
	}
	for _, id := range c.store.Unsaved() {
		if _, listed := all[id]; listed || len(all) < maxExtended {
			all[id] = now.Add(retryTime)
		}
	}
	return all
}

// extend gives the players of a match time to repeat a move that could not be
// saved. Call it on each match that is read, before looking at its deadlines.
func (c *matchClock) extend(m *records.Match) {
	c.mu.Lock()
	until := c.stored.Extended[m.ID]
	c.mu.Unlock()
	if c.store.IsUnsaved(m.ID) {
		until = c.now().Add(retryTime)
	}
	for i := range m.Turns {
		if t := &m.Turns[i]; t.Deadline != 0 {
			t.Deadline = max(t.Deadline, until)
		}
	}
}
