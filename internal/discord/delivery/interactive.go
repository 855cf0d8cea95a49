package delivery

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
)

// rightOfWay is how long an answer waits for a worker's paint of the same board.
const rightOfWay = 500 * time.Millisecond

// Paint answers a click on a board with the board, and a draft if it has one.
func (a *Answer) Paint(ctx context.Context, scene match.Scene, draft string) error {
	return a.board(ctx, scene, chat.Update, draft)
}

// Post answers with the board as a new message, and removes the old one.
func (a *Answer) Post(ctx context.Context, scene match.Scene) error {
	return a.board(ctx, scene, chat.Reply, "")
}

func (a *Answer) board(ctx context.Context, scene match.Scene, kind chat.ResponseKind, draft string) error {
	c, ix, m := a.courier, a.ix, scene.Match
	b := m.Board(ix.Channel.ID)
	if b == nil {
		return fmt.Errorf("match %s has no board in channel %s", m.ID, ix.Channel.ID)
	}
	c.mu.Lock()
	e := c.easel(place{m.ID, b.Channel})
	e.answering++
	// A click shows where the board is, even if it then cannot be answered.
	if c.learn(e, m); kind == chat.Update && e.message == "" {
		e.message, e.filed = ix.MessageID, false
	}
	c.giveWay(e)
	// This paint makes up for whatever doubt the earlier ones have left.
	e.dirty = false
	c.mu.Unlock()

	var (
		result  sent
		current bool
		err     error
	)
	defer func() { c.answered(e, ix, m, result, current) }()
	result, err = a.send(ctx, chat.Response{Kind: kind, Message: c.draw(scene, b.Channel, draft)})
	current = result.id != "" && c.stillAt(ctx, scene, b.Channel)
	return err
}

// giveWay waits a moment for a worker's paint to land, so that it does not land
// on top of an answer. The caller holds the mutex, which is let go meanwhile.
func (c *Courier) giveWay(e *easel) {
	landed := e.landed
	if landed == nil {
		return
	}
	c.mu.Unlock()
	defer c.mu.Lock()
	select {
	case <-landed:
	case <-time.After(rightOfWay):
	}
}

// draw draws a board. Should the game panic, the board goes without it: the
// match can then still be typed or resigned, and its end is shown.
func (c *Courier) draw(scene match.Scene, channel, draft string) (msg chat.Message) {
	defer func() {
		if cause := recover(); cause != nil {
			c.log.Error("a game keeps its board from being drawn", "match", scene.Match.ID, "error", fmt.Sprint(cause), "stack", string(debug.Stack()))
			msg = c.artist.Board(match.Scene{Match: scene.Match}, channel, "")
			msg.Content += "\n" + locale.Printer(scene.Match.Board(channel).Locale).Sprintf("Sorry, this position cannot be drawn. The fault is in the log under `%s`.", scene.Match.ID)
		}
	}()
	return c.artist.Board(scene, channel, draft)
}

// stillAt says whether a revision that has just been painted is the latest. If
// it is, any later paint starts after this one has landed.
func (c *Courier) stillAt(ctx context.Context, scene match.Scene, channel string) bool {
	current, err := c.host.Current(ctx, scene, channel)
	return err == nil && current
}

// answered takes in the outcome of answering with a board.
func (c *Courier) answered(e *easel, ix *chat.Interaction, m *records.Match, result sent, current bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e.answering--
	var editor token
	if result.original {
		editor = c.tokenOf(ix)
	}
	switch {
	case result.id != "":
		c.note(e, ix)
		c.painted(e, result.id, m.Board(e.channel).Rev, editor)
		e.rested = time.Time{}
	case result.original:
		e.unnamed = append(e.unnamed, trace{editor: editor})
	}
	if e.dirty = e.dirty || !current; e.dirty || e.wanted || !e.filed {
		c.kick(e)
	} else {
		c.promiseReceipt(e)
	}
}

// Lend offers an answered interaction's token for posting the board, in case
// the bot has no other way into the channel.
func (a *Answer) Lend(m *records.Match) {
	if m.Board(a.ix.Channel.ID) == nil {
		return
	}
	c := a.courier
	c.mu.Lock()
	defer c.mu.Unlock()
	c.note(c.easel(place{m.ID, a.ix.Channel.ID}), a.ix)
}

// Rebuff answers a click on a board that was out of date with a private
// refusal, and redraws the board.
func (a *Answer) Rebuff(ctx context.Context, scene match.Scene, refusal chat.Message) error {
	c, ix, m := a.courier, a.ix, scene.Match
	private := chat.Response{Kind: chat.Reply, Message: refusal}
	c.mu.Lock()
	e := c.easel(place{m.ID, ix.Channel.ID})
	c.learn(e, m)
	reachable := ix.MessageID == e.message && (ix.Channel.App.Has(chat.ViewChannel) || e.editor.at(c.clock.Now()) != "")
	c.mu.Unlock()
	if !reachable {
		// Only this click's own token can redraw the message.
		if err := a.Paint(ctx, scene, ""); err != nil {
			return err
		}
		return a.Send(ctx, private)
	}
	// A crowd of late clicks comes to one edit this way.
	err := a.Send(ctx, private)
	c.mu.Lock()
	defer c.mu.Unlock()
	e = c.easel(e.place)
	c.note(e, ix)
	e.dirty = true
	c.kick(e)
	return err
}
