package delivery

import (
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

const (
	// tokenLife is a minute short of what Discord grants.
	tokenLife = 14 * time.Minute
	// shutFor is how long the channel route is left alone after a refusal,
	// unless an interaction shows that access is back. Too many refusals get the
	// bot's address banned.
	shutFor = 10 * time.Minute
)

// place names a board.
type place struct{ match, channel string }

// token is an interaction's, which is kept in memory only.
type token struct {
	value string
	until time.Time
}

// at returns the token's value while it lives, and otherwise nothing.
func (t token) at(now time.Time) string {
	if now.Before(t.until) {
		return t.value
	}
	return ""
}

// trace leads to a message whose id is not known: by the token that can edit it,
// or else by the nonce that it was posted under.
type trace struct {
	editor token
	nonce  string
}

// easel is what this process knows of a board beyond what is stored. The
// courier's mutex guards it, and the functions of this file need that held.
type easel struct {
	place
	// message is the newest message that this process knows of, and shown the
	// revision on it. It is filed once the store has named it.
	message string
	shown   int
	filed   bool
	// removed is the latest message that needs no removing any more.
	removed string
	// unnamed has the calls that may have posted the board, though Discord did not
	// say so. Posting it another way could double it.
	unnamed []trace
	// owed is the latest revision that this process has been asked to show. A
	// later one is the business of whoever made it.
	owed int
	// told has the notices that are sent, but not yet stored as sent.
	told []string

	// editor can edit message, and poster can post in the channel. A board that
	// poster has posted can be neither edited nor removed, so poster is then spent.
	editor, poster token
	spent          bool
	// shut is until when the channel route is left alone.
	shut time.Time

	// answering counts the interactions that are being answered with the board.
	answering int
	// landed is set while a worker's paint is in flight, and closed after it.
	landed chan struct{}
	// working is set while a worker runs, and wanted while it has another look
	// to take. With dirty it paints whatever the revisions say.
	working, wanted, dirty bool
	// rested is when a worker may next paint.
	rested time.Time
	// receipt is set while what is shown has yet to be stored.
	receipt *time.Timer
	over    bool
}

func (e *easel) idle() bool { return e.answering == 0 && !e.working && e.receipt == nil }

func (c *Courier) easel(p place) *easel {
	e := c.easels[p]
	if e == nil {
		e = &easel{place: p}
		c.easels[p] = e
	}
	return e
}

func (c *Courier) tokenOf(ix *chat.Interaction) token {
	return token{ix.Token, c.clock.Now().Add(tokenLife)}
}

// note keeps what an answered interaction says about its channel.
func (c *Courier) note(e *easel, ix *chat.Interaction) {
	e.poster, e.spent, e.shut = c.tokenOf(ix), false, time.Time{}
	if !ix.Channel.App.Has(chat.ViewChannel) {
		e.shut = c.clock.Now().Add(shutFor)
	}
}

// learn takes in what is stored of a board.
func (c *Courier) learn(e *easel, m *records.Match) {
	b := m.Board(e.channel)
	if chat.Newer(b.Message, e.message) {
		// Whoever posted the newer message saw to any that the store had named.
		if !e.filed {
			c.remove(e, e.message, e.editor)
		}
		e.message, e.shown, e.editor = b.Message, 0, token{}
	}
	if b.Message == e.message {
		e.shown, e.filed = max(e.shown, b.Shown), true
	}
	e.over = m.Phase == records.Over
}

// painted takes in that a revision was put on a message, which a token may be
// able to edit.
func (c *Courier) painted(e *easel, message string, rev int, editor token) {
	switch {
	case message == e.message:
		if e.shown = max(e.shown, rev); editor.value != "" {
			e.editor = editor
		}
	case chat.Newer(message, e.message):
		c.remove(e, e.message, e.editor)
		e.message, e.shown, e.editor, e.filed = message, rev, editor, false
	default:
		// An older copy is evidently still there. The newer may have been deleted,
		// and painting it will tell.
		e.removed, e.dirty = "", true
		c.remove(e, message, editor)
	}
}
