package delivery

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/discord"
)

const (
	// recordDelay is how long a message must lie still before what it shows is
	// stored, so that brisk play costs one commit a move.
	recordDelay = 2 * time.Second
	// A worker tries maxAttempts times running, each for attemptTimeout. After
	// that it leaves the subject to its owner's wake-up, and to [Courier.Run].
	maxAttempts    = 3
	attemptTimeout = 30 * time.Second
)

// wake has a worker look at an entry. While an interaction is being answered with
// the subject, that is left to the answer. The caller holds the mutex.
func (c *Courier) wake(e *entry) {
	e.wanted = true
	if e.working || e.answering > 0 || c.closed {
		return
	}
	if e.recording != nil {
		e.recording.Stop()
		e.recording = nil
	}
	e.working = true
	c.spawn(func() { c.work(e) })
}

// confirm gives the cheap receipt for a snapshot, and says whether that will do. The
// caller holds the mutex.
func (e *entry) confirm(snap Snapshot) bool {
	// A paint that is still under way may land on top of this one.
	if e.landed != nil || e.answering > 0 || !e.confirms(snap) {
		return false
	}
	if e.confirmed != snap.Rev {
		e.confirmed = snap.Rev
		snap.Confirm()
	}
	return true
}

// recordSoon stores what a message shows once it lies still. The caller holds the
// mutex.
func (c *Courier) recordSoon(e *entry) {
	if e.recording != nil {
		e.recording.Reset(recordDelay)
		return
	}
	e.recording = time.AfterFunc(recordDelay, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if e.recording = nil; e.confirmed == e.shown && !e.dirty {
			c.retire(e)
		} else {
			c.wake(e)
		}
	})
}

// locked runs f with the mutex held, and then applies what f did to the entry.
func (c *Courier) locked(e *entry, f func(now time.Time)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f(c.clock.Now())
	c.apply(e)
}

func (c *Courier) work(e *entry) {
	for failures := 0; c.goOn(e, failures < maxAttempts); {
		turn, admitted := c.queue(e)
		if !admitted {
			failures = maxAttempts
			continue
		}
		wait, err := c.attempt(c.ctx, e)
		c.locked(e, func(now time.Time) {
			if turn {
				c.backlog.leave(e.Channel)
			}
			if err != nil {
				e.retryLater(now)
			}
		})
		if err != nil {
			failures++
		} else if !wait {
			failures = 0
			continue
		}
		if failures == maxAttempts && c.ctx.Err() == nil {
			c.log.Warn("a board is still owed, and will be tried again", "subject", e.Topic, "channel", e.Channel, "error", err)
		}
		c.pause(e)
	}
}

// goOn says whether a worker goes on, and otherwise retires it.
func (c *Courier) goOn(e *entry, willing bool) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if willing && e.wanted && !e.ended && e.answering == 0 && c.ctx.Err() == nil {
		e.wanted = false
		return true
	}
	e.working = false
	c.retire(e)
	return false
}

// retire forgets an entry of which nothing more is expected. The caller holds the mutex.
func (c *Courier) retire(e *entry) {
	// Where the channel route is blocked, the entry's tokens are still of use.
	if e.idle() && (e.ended || e.final && !e.wanted && (e.private || c.clock.Now().After(e.blocked))) {
		c.forget(e)
	}
}

// queue waits in the backlog, if the entry belongs there. It says whether the
// worker then holds a turn, and whether it may go on: not if the courier closes.
func (c *Courier) queue(e *entry) (turn, admitted bool) {
	c.mu.Lock()
	if now := c.clock.Now(); !e.usesChannel(now) || now.Before(c.topic(e.Topic).awaited) {
		c.mu.Unlock()
		return false, true
	}
	t := c.backlog.join(e.Channel, e.final)
	e.ticket = t
	c.mu.Unlock()
	select {
	case turn = <-t.turn:
		return turn, true
	case <-c.closing:
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	admitted = !t.call(false)
	return <-t.turn, admitted
}

// pause waits until the entry may be painted again, or the courier closes.
func (c *Courier) pause(e *entry) {
	var left time.Duration
	c.locked(e, func(now time.Time) { left = e.nextPaint.Sub(now) })
	select {
	case <-c.clock.After(left):
	case <-c.closing:
		c.locked(e, func(time.Time) { e.nextPaint = time.Time{} })
	}
}

// attempt gives a channel what a subject owes it, and stores the receipt. With
// wait, it is too early to paint.
func (c *Courier) attempt(ctx context.Context, e *entry) (wait bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	var subject Subject
	c.locked(e, func(time.Time) { subject = e.subject })
	snap, err := subject.Load(ctx)
	if err == nil {
		wait, err = c.act(ctx, e, snap)
	}
	if s, is := errors.AsType[Superseded](err); is {
		c.locked(e, func(time.Time) { c.supersede(e, subject, s) })
		return false, nil
	}
	switch {
	case errors.Is(err, discord.ErrChannelGone):
		err = subject.ChannelGone(ctx)
	case errors.Is(err, ErrGone):
		err = nil
	default:
		return wait, err
	}
	c.locked(e, func(time.Time) { e.ended = e.ended || err == nil })
	return false, err
}

// act takes the step that the state asks for.
func (c *Courier) act(ctx context.Context, e *entry, snap Snapshot) (wait bool, err error) {
	var (
		next    step
		r       route
		unnamed []handle
	)
	c.locked(e, func(now time.Time) {
		if e.subject != snap.Subject {
			// An answer has changed what is drawn since the load.
			next, e.wanted = stepYield, true
			return
		}
		next, r, unnamed = e.next(now, snap), e.route(now), slices.Clone(e.unnamed)
		if !e.reported(snap) {
			snap.Notices = nil
		}
		if next == stepPaint {
			e.landed = make(chan struct{})
		}
	})
	switch next {
	case stepYield, stepWait:
		return next == stepWait, nil
	case stepIdentify:
		for _, h := range unnamed {
			id, err := c.identify(ctx, e.Place, h, snap.Draw())
			if err != nil {
				return false, err
			}
			c.locked(e, func(time.Time) { e.identified(id) })
		}
	case stepPaint:
		if err := c.paint(ctx, e, r, snap); err != nil {
			return false, err
		}
	case stepSettle:
	}
	return false, errors.Join(c.sendNotices(ctx, e, snap.Notices), c.removeNotices(ctx, e, snap.Stale), c.record(ctx, e, snap))
}

func (c *Courier) paint(ctx context.Context, e *entry, r route, snap Snapshot) (err error) {
	var o outcome
	defer c.locked(e, func(now time.Time) {
		close(e.landed)
		e.landed = nil
		e.painted(now, r, o)
	})
	o, err = c.editOrPost(ctx, e.Place, r, snap)
	o.rev, o.gist, o.denied = snap.Rev, snap.Gist, errors.Is(err, discord.ErrNoAccess)
	if o.denied && r.channelOpen {
		c.log.Info("the bot cannot post in a channel, so its message waits for the next interaction there", "subject", e.Topic, "channel", e.Channel, "error", err)
	} else if errors.Is(err, discord.ErrInvalid) {
		c.log.Error("Discord refused a message", "subject", e.Topic, "error", err)
	}
	if hopeless(err) {
		o.handle, err = handle{id: r.message}, nil
	}
	// A message from the channel route may be one that an earlier attempt posted
	// under the same nonce, with an earlier revision on it.
	exact := o.id == r.message || o.editor.value != "" || snap.Rev == 1
	o.done = err == nil
	o.current = o.done && exact && isCurrent(ctx, snap)
	return err
}

// record stores what the channel has been given.
func (c *Courier) record(ctx context.Context, e *entry, snap Snapshot) error {
	var (
		receipt Receipt
		news    bool
	)
	c.locked(e, func(time.Time) {
		receipt, news = e.receipt(snap.Stored)
		news = news && !e.confirm(snap)
	})
	if !news {
		return nil
	}
	surplus, err := snap.Subject.Record(ctx, receipt)
	if err == nil {
		c.locked(e, func(time.Time) { e.acknowledged(receipt, surplus) })
	}
	return err
}
