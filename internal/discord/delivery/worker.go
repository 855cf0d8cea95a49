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
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/ops/tuning"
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
	// that it leaves the board to the match's wake-up, and to [Courier.Run].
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
	tuning.GrowStack()
	for failures := 0; c.next(e, failures < maxAttempts); {
		err := c.attempt(e)
		if err == nil {
			failures = 0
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
func (c *Courier) repaint(ctx context.Context, e *easel) (match.Scene, error) {
	for rested := false; ; rested = true {
		scene, err := c.host.Scene(ctx, e.match)
		if errors.Is(err, match.ErrGone) || errors.Is(err, records.ErrDamaged) || err == nil && scene.Match.Board(e.channel) == nil {
			c.forget(e)
			return match.Scene{}, nil
		}
		if err != nil {
			return scene, err
		}
		c.mu.Lock()
		c.learn(e, scene.Match)
		owed, busy := e.dirty || e.shown < e.owed || len(e.unnamed) > 0, e.answering > 0
		e.wanted = e.wanted || busy
		c.mu.Unlock()
		switch {
		case busy:
			return match.Scene{}, nil
		case !owed:
			return scene, nil
		case rested || !c.pause(e):
			return scene, c.paint(ctx, e, scene)
		}
	}
}

// paint puts the board on its message, or on a new one if there is none.
func (c *Courier) paint(ctx context.Context, e *easel, scene match.Scene) error {
	m := scene.Match
	rev, msg := m.Board(e.channel).Rev, c.draw(scene, e.channel, "")
	c.mu.Lock()
	if unnamed := slices.Clone(e.unnamed); len(unnamed) > 0 {
		// That can take long, so the match is then read afresh.
		e.dirty, e.wanted = true, true
		c.mu.Unlock()
		return c.identify(ctx, e, unnamed, msg)
	}
	if e.answering > 0 || rev < e.shown {
		// An answer has come in between, with a later board or a new message.
		if e.wanted = true; rev < e.shown {
			e.rested = c.clock.Now().Add(rest)
		}
		c.mu.Unlock()
		return nil
	}
	landed := make(chan struct{})
	defer close(landed)
	e.dirty, e.landed = false, landed
	r := c.route(e)
	c.mu.Unlock()

	id, followed, err := r.paint(ctx, m, msg)
	if hopeless(err) {
		c.giveUp(e, err)
		id, err = r.message, nil
	}
	// A message from the channel route may be one that an earlier attempt posted
	// under the same nonce, with an earlier revision on it.
	current := err == nil && (id == r.message || followed || rev == 1) && c.stillAt(ctx, scene, e.channel)

	c.mu.Lock()
	defer c.mu.Unlock()
	e.landed, e.rested = nil, c.clock.Now().Add(rest)
	e.spent = e.spent || followed && e.poster.value == r.poster
	if errors.Is(err, errUnnamed) {
		e.unnamed, e.removed = append(e.unnamed, trace{nonce: r.nonce(m)}), r.message
	}
	if err == nil && id != r.message && !followed {
		e.removed = r.message // it was found gone
	}
	if err == nil && (id != r.message || id == e.message) {
		c.painted(e, id, rev, token{})
	}
	e.dirty = e.dirty || !current
	e.wanted = e.wanted || e.dirty
	return err
}

// identify learns which messages the unnamed calls have posted.
func (c *Courier) identify(ctx context.Context, e *easel, unnamed []trace, msg chat.Message) error {
	for _, t := range unnamed {
		id, err := c.follow(ctx, e.channel, t, msg)
		none := errors.Is(err, discord.ErrTokenExpired) || errors.Is(err, discord.ErrMessageGone) || hopeless(err)
		if err != nil && !none {
			return err
		}
		c.mu.Lock()
		if e.unnamed = e.unnamed[1:]; !none {
			c.painted(e, id, 0, t.editor)
		}
		c.mu.Unlock()
	}
	return nil
}

// follow returns the message that a trace leads to. A nonce that has posted none
// does so now.
func (c *Courier) follow(ctx context.Context, channel string, t trace, msg chat.Message) (string, error) {
	if t.nonce != "" {
		return c.client.Send(ctx, channel, t.nonce, msg)
	}
	return c.client.EditReply(ctx, t.editor.value, msg)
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
	failure := c.tell(ctx, e, m)
	c.mu.Lock()
	receipt := match.Receipt{Channel: e.channel, Message: e.message, Notices: e.told}
	if !e.dirty {
		receipt.Shown = e.shown
	}
	c.mu.Unlock()
	if b := m.Board(e.channel); receipt.Message == b.Message && receipt.Shown <= b.Shown && len(receipt.Notices) == 0 {
		return failure
	}
	surplus, err := c.host.Delivered(ctx, e.match, receipt)
	if err != nil {
		return errors.Join(failure, err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	e.told, e.filed = nil, e.filed || e.message == receipt.Message
	if surplus == e.message && surplus != "" {
		// Another process has posted the board since.
		c.remove(e, surplus, e.editor)
		e.dirty, e.wanted = true, true
	} else {
		c.remove(e, surplus, token{})
	}
	return failure
}

// tell sends the notices that have yet to be sent. One that Discord refuses is
// dropped and leaves the channel route open, since a bot that may not post can
// still edit its board.
func (c *Courier) tell(ctx context.Context, e *easel, m *records.Match) error {
	c.mu.Lock()
	r := c.route(e)
	due := slices.DeleteFunc(noticesFor(m, e.channel), func(n records.Notice) bool { return slices.Contains(e.told, n.ID) })
	c.mu.Unlock()
	for _, n := range due {
		switch _, _, err := r.post(ctx, n.ID, c.artist.Notice(m, n)); {
		case errors.Is(err, discord.ErrInvalid):
			c.giveUp(e, err)
		case errors.Is(err, discord.ErrNoAccess):
			c.log.Info("the bot cannot post in a channel, so a ping is dropped", "match", e.match, "channel", e.channel, "error", err)
		case err != nil:
			return err
		}
		c.mu.Lock()
		e.told = append(e.told, n.ID)
		c.mu.Unlock()
	}
	return nil
}
