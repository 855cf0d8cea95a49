package delivery

import (
	"context"
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/host"
	"github.com/parlor/parlor/internal/records"
)

// Paint answers a click on a board with the board, and a draft if it has one.
func (a *Answer) Paint(ctx context.Context, scene host.Scene, draft string) error {
	return a.board(ctx, scene, chat.Update, draft)
}

// Post answers with the board as a new message, and removes the old one.
func (a *Answer) Post(ctx context.Context, scene host.Scene) error {
	return a.board(ctx, scene, chat.Reply, "")
}

func (a *Answer) board(ctx context.Context, scene host.Scene, kind chat.ResponseKind, draft string) error {
	c, ix, m := a.courier, a.ix, scene.Match
	b := m.Board(ix.Channel.ID)
	c.mu.Lock()
	e := c.easel(place{m.ID, b.Channel})
	e.answering++
	c.mu.Unlock()

	var result sent
	current := false
	defer func() { c.answered(e, ix, m, result, current) }()
	drawn := c.artist.Board(scene, b.Channel, draft)
	msg, err := a.send(ctx, chat.Response{Kind: kind, Message: drawn})
	if err != nil {
		return err
	}
	if msg.id == "" {
		// The reply was made, but which message it is has yet to be learnt.
		if msg.id, err = c.client.EditReply(ctx, ix.Token, drawn); err != nil {
			return err
		}
	}
	result = msg
	current = c.stillAt(ctx, e.place, b.Rev)
	return nil
}

// stillAt says whether a revision that has just been painted is the latest. If
// it is, any later paint starts after this one has landed.
func (c *Courier) stillAt(ctx context.Context, p place, rev int) bool {
	latest, err := c.host.Revision(ctx, p.match, p.channel)
	return err == nil && latest <= rev
}

// answered takes in the outcome of answering with a board.
func (c *Courier) answered(e *easel, ix *chat.Interaction, m *records.Match, result sent, current bool) {
	b := m.Board(e.channel)
	c.mu.Lock()
	defer c.mu.Unlock()
	e.answering--
	e.over = m.Phase == records.Over
	if result.id != "" {
		c.note(e, ix)
	}
	before, editor := newest(b.Message, e.message), e.editor
	switch {
	case result.id == "":
		// An interaction that could not be answered still shows where the board is.
		if before == "" && ix.MessageID != "" && !ix.Private {
			e.message = ix.MessageID
		}
		e.dirty = true
	case chat.Newer(before, result.id):
		// This was an older copy of the board, which makes way for the newer.
		c.remove(e, result.id, e.poster.provided(result.original))
		e.dirty = true
	default:
		if result.id != before && before != "" {
			c.remove(e, before, editor.provided(e.message == before))
		}
		if result.id != e.message || b.Rev > e.shown {
			e.shown = b.Rev
		}
		e.message, e.editor, e.rested = result.id, e.poster.provided(result.original), time.Time{}
		e.dirty = e.dirty || !current
	}
	if e.dirty || e.wanted || e.message != b.Message {
		c.kick(e)
	} else {
		c.promiseReceipt(e)
	}
}

func newest(a, b string) string {
	if chat.Newer(b, a) {
		return b
	}
	return a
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
func (a *Answer) Rebuff(ctx context.Context, scene host.Scene, refusal chat.Message) error {
	c, ix, m := a.courier, a.ix, scene.Match
	private := chat.Response{Kind: chat.Reply, Message: refusal}
	c.mu.Lock()
	e := c.easel(place{m.ID, ix.Channel.ID})
	editable := ix.Channel.App.Has(chat.ViewChannel) || e.message == ix.MessageID && c.clock.Now().Before(e.editor.until)
	reachable := editable && ix.MessageID == newest(m.Board(ix.Channel.ID).Message, e.message)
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
