package delivery

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/host"
	"github.com/parlor/parlor/internal/records"
)

const (
	// rest is the least time between a worker's paints, which keeps a board
	// inside its channel's limit of about five edits in five seconds.
	rest = 1500 * time.Millisecond
	// receiptDelay is how long a board must lie still before what it shows is
	// stored, so that brisk play costs one commit a move.
	receiptDelay = 2 * time.Second
	// A worker tries maxAttempts times running, each for attemptTimeout. After
	// that it leaves the board to the match's wake-up.
	maxAttempts    = 3
	attemptTimeout = 30 * time.Second
)

// kick has a worker look at a board. While an interaction is being answered with
// the board, that is left to the answer. The caller holds the mutex.
func (c *Courier) kick(e *easel) {
	e.wanted = true
	if e.working || e.answering > 0 || c.closed {
		return
	}
	if e.receipt != nil {
		e.receipt.Stop()
		e.receipt = nil
	}
	e.working = true
	c.workers.Go(func() { c.work(e) })
}

// promiseReceipt stores what a board shows once it lies still. The caller holds
// the mutex.
func (c *Courier) promiseReceipt(e *easel) {
	if e.receipt != nil {
		e.receipt.Reset(receiptDelay)
		return
	}
	e.receipt = time.AfterFunc(receiptDelay, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		e.receipt = nil
		c.kick(e)
	})
}

func (c *Courier) work(e *easel) {
	for failures := 0; c.next(e, failures < maxAttempts); {
		err := c.attempt(e)
		if err == nil {
			continue
		}
		if failures++; failures == maxAttempts && c.ctx.Err() == nil {
			c.log.Warn("a board is still owed, and will be tried again", "match", e.match, "channel", e.channel, "error", err)
		}
		c.mu.Lock()
		e.wanted, e.rested = true, c.clock.Now().Add(rest)
		c.mu.Unlock()
		c.pause(e)
	}
}

// next says whether a worker goes on, and otherwise retires it.
func (c *Courier) next(e *easel, willing bool) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if willing && e.wanted && e.answering == 0 && c.ctx.Err() == nil {
		e.wanted = false
		return true
	}
	if e.working = false; e.over && e.idle() && !e.wanted {
		delete(c.easels, e.place)
	}
	return false
}

// pause waits out what is left of a board's rest, and reports whether any was.
func (c *Courier) pause(e *easel) bool {
	c.mu.Lock()
	left := e.rested.Sub(c.clock.Now())
	c.mu.Unlock()
	if left <= 0 {
		return false
	}
	select {
	case <-c.clock.After(left):
	case <-c.closing:
	}
	return true
}

// attempt gives a channel what a match owes it, and stores the receipt.
func (c *Courier) attempt(e *easel) (err error) {
	ctx, cancel := context.WithTimeout(c.ctx, attemptTimeout)
	defer cancel()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	scene, err := c.repaint(ctx, e)
	if err == nil && scene.Match != nil {
		err = c.settle(ctx, e, scene.Match)
	}
	if errors.Is(err, discord.ErrChannelGone) {
		c.forget(e)
		return errors.Join(
			c.host.Evict(ctx, e.match, func(b records.Board) bool { return b.Channel == e.channel }),
			c.host.ChannelGone(ctx, e.channel))
	}
	return err
}

// forget has a board's easel dropped when its worker retires.
func (c *Courier) forget(e *easel) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e.over = true
}

// repaint paints the board if it needs that. It returns the match as it was
// painted, or none if there is nothing more to do for now.
func (c *Courier) repaint(ctx context.Context, e *easel) (host.Scene, error) {
	for rested := false; ; rested = true {
		scene, err := c.host.Scene(ctx, e.match)
		if errors.Is(err, host.ErrGone) || err == nil && scene.Match.Board(e.channel) == nil {
			c.forget(e)
			return host.Scene{}, nil
		}
		if err != nil {
			return scene, err
		}
		b := scene.Match.Board(e.channel)
		c.mu.Lock()
		if chat.Newer(b.Message, e.message) {
			e.message, e.shown, e.editor = b.Message, 0, token{}
		}
		if b.Message == e.message {
			e.shown = max(e.shown, b.Shown)
		}
		e.over = scene.Match.Phase == records.Over
		owed, busy := e.dirty || e.shown < e.owed, e.answering > 0
		e.wanted = e.wanted || busy
		c.mu.Unlock()
		switch {
		case busy:
			return host.Scene{}, nil
		case !owed:
			return scene, nil
		case rested || !c.pause(e):
			return scene, c.paint(ctx, e, scene)
		}
	}
}

// paint puts the board on its message, or on a new one if there is none.
func (c *Courier) paint(ctx context.Context, e *easel, scene host.Scene) error {
	m := scene.Match
	rev, msg := m.Board(e.channel).Rev, c.artist.Board(scene, e.channel, "")
	c.mu.Lock()
	e.dirty = false
	r := c.route(e)
	c.mu.Unlock()

	id, err := r.paint(ctx, m, msg)
	if hopeless(err) {
		c.giveUp(e, err)
		id, err = r.message, nil
	}
	// A new message may be one that an earlier attempt posted under the same
	// nonce, with an earlier revision on it.
	current := err == nil && (id == r.message || rev == 1) && c.stillAt(ctx, e.place, rev)

	c.mu.Lock()
	defer c.mu.Unlock()
	e.rested = c.clock.Now().Add(rest)
	switch {
	case err != nil:
	case chat.Newer(id, e.message):
		if e.message != r.message {
			c.remove(e, e.message, e.editor)
		}
		e.message, e.shown, e.editor = id, rev, token{}
	case id == e.message:
		e.shown = max(e.shown, rev)
	case id != r.message:
		c.remove(e, id, token{})
	}
	if !current {
		e.dirty, e.wanted = true, true
	}
	return err
}

// hopeless says whether trying again would only fail again.
func hopeless(err error) bool {
	return errors.Is(err, discord.ErrNoAccess) || errors.Is(err, discord.ErrInvalid)
}

// giveUp leaves a board to the next click, whose token can always redraw it.
func (c *Courier) giveUp(e *easel, cause error) {
	if errors.Is(cause, discord.ErrInvalid) {
		c.log.Error("Discord refused a message", "match", e.match, "error", cause)
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if now := c.clock.Now(); now.After(e.shut) {
		e.shut = now.Add(shutFor)
		c.log.Info("the bot cannot post in a channel, so its board waits for the next click", "match", e.match, "channel", e.channel, "error", cause)
	}
}

func noticesFor(m *records.Match, channel string) []records.Notice {
	return slices.DeleteFunc(slices.Clone(m.Notices), func(n records.Notice) bool { return m.Sides[n.Seat].Channel != channel })
}

// settle sends a channel's notices, and stores what it has been given.
func (c *Courier) settle(ctx context.Context, e *easel, m *records.Match) error {
	c.mu.Lock()
	r := c.route(e)
	receipt := host.Receipt{Channel: e.channel, Message: e.message}
	if !e.dirty {
		receipt.Shown = e.shown
	}
	c.mu.Unlock()

	var failure error
	for _, n := range noticesFor(m, e.channel) {
		_, err := r.post(ctx, n.ID, c.artist.Notice(m, n))
		if hopeless(err) {
			c.giveUp(e, err)
		} else if failure = err; err != nil {
			break
		}
		receipt.Notices = append(receipt.Notices, n.ID)
	}
	if b := m.Board(e.channel); receipt.Message == b.Message && receipt.Shown <= b.Shown && len(receipt.Notices) == 0 {
		return failure
	}
	surplus, err := c.host.Delivered(ctx, e.match, receipt)
	c.mu.Lock()
	defer c.mu.Unlock()
	if surplus == e.message && surplus != "" {
		// Another process has posted the board since.
		c.remove(e, surplus, e.editor)
		e.dirty, e.wanted = true, true
	} else if surplus != "" && surplus != m.Board(e.channel).Message {
		c.remove(e, surplus, token{})
	}
	return errors.Join(failure, err)
}
