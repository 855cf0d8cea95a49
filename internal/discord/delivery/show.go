package delivery

import (
	"context"
	"errors"
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord"
)

// rightOfWay is how long an answer waits for a worker's paint of the same message.
const rightOfWay = 500 * time.Millisecond

// Show answers with a subject. An Update paints the message that was clicked. A
// Reply posts a new one, and has the old one deleted. It returns [discord.ErrHidden] if
// it has answered with [Snapshot.Hidden].
func (a *Answer) Show(ctx context.Context, kind chat.ResponseKind, snap Snapshot) error {
	return a.show(ctx, kind, snap, func() *entry { return a.courier.entry(snap.Subject) })
}

func (a *Answer) show(ctx context.Context, kind chat.ResponseKind, snap Snapshot, find func() *entry) (err error) {
	c, clicked := a.courier, ""
	if kind == chat.Update {
		clicked = a.ix.MessageID
	}
	c.mu.Lock()
	e := find()
	e.subject = snap.Subject
	e.beginAnswer(snap, clicked)
	c.apply(e)
	c.expedite(e.Topic)
	c.awaitPaint(e)
	// This paint makes up for whatever doubt the earlier ones have left.
	e.dirty = false
	c.mu.Unlock()

	o := outcome{rev: snap.Rev, gist: snap.Gist}
	// Drawing can panic, and the entry must not stay marked as being answered.
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		urgent := e.endAnswer(o)
		if o.id != "" {
			e.heardFrom(c.clock.Now(), a.token(""), a.ix.Channel.BotCanEdit())
		}
		if c.apply(e); urgent || e.dirty || snap.Awaited {
			c.wake(e)
		} else if !e.private && (!e.confirm(snap) || snap.Final) {
			// A final entry is kept that long for whoever reports the same revision.
			c.recordSoon(e)
		}
	}()
	o.handle, err = a.send(ctx, chat.Response{Kind: kind, Message: snap.Draw()})
	if errors.Is(err, discord.ErrHidden) && !e.private && snap.Hidden != nil {
		// The reply is no copy of the subject, so the message that others see stays.
		reply := route{editor: o.editor}
		o.handle = handle{}
		return errors.Join(err, c.edit(ctx, e.Place, reply, snap.Hidden()))
	}
	o.current = o.id != "" && isCurrent(ctx, snap)
	if errors.Is(err, discord.ErrHidden) {
		return nil
	}
	return err
}

// isCurrent says whether a revision that has just been painted is the latest. If
// it is, any later paint starts after this one has landed.
func isCurrent(ctx context.Context, snap Snapshot) bool {
	current, err := snap.Current(ctx)
	return err == nil && current
}

// awaitPaint waits a moment for a worker's paint to land, so that it does not land
// on top of an answer. The caller holds the mutex, which is released meanwhile.
func (c *Courier) awaitPaint(e *entry) {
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

// LendToken offers an answered interaction's token for posting a subject, in case
// the bot has no other way into the channel. A revision that was given up on is
// tried again.
func (a *Answer) LendToken(snap Snapshot) { a.lend(snap, false) }

func (a *Answer) lend(snap Snapshot, repaint bool) {
	c, answered := a.courier, a.answered()
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.entry(snap.Subject)
	if e.learn(snap); answered {
		e.heardFrom(c.clock.Now(), a.token(""), a.ix.Channel.BotCanEdit())
	}
	c.apply(e)
	c.expedite(e.Topic)
	if e.dirty = e.dirty || repaint; e.dirty {
		c.wake(e)
	}
}

// Refuse answers a click on a subject's message with a private refusal, and has
// that message redrawn.
func (a *Answer) Refuse(ctx context.Context, snap Snapshot, refusal chat.Message) error {
	c, ix := a.courier, a.ix
	private := chat.Response{Kind: chat.Reply, Message: refusal}
	c.mu.Lock()
	e := c.entry(snap.Subject)
	e.learn(snap)
	c.apply(e)
	subject, later := e.subject, e.workerCanEdit(c.clock.Now(), ix.MessageID, ix.Channel.BotCanEdit())
	c.mu.Unlock()
	// A worker turns a crowd of late clicks into one edit. A menu cannot wait for
	// that, since its refused pick cannot be made again until then.
	if later && ix.Message == nil {
		defer a.lend(snap, true)
		return a.Send(ctx, private)
	}
	// The subject of the last answer knows what else was on the message.
	if fresh, err := subject.Load(ctx); err == nil {
		snap = fresh
	}
	if err := a.Show(ctx, chat.Update, snap); err != nil {
		return err
	}
	return a.Send(ctx, private)
}

// Restore answers a click with its message much as it stood, which resets the
// message's menus. A private message that is kept fresh stays so.
func (a *Answer) Restore(ctx context.Context, m chat.Message) error {
	_, err := a.sendOr(ctx, chat.Response{Kind: chat.Update, Message: m}, a.ix.Private)
	if errors.Is(err, discord.ErrMessageGone) && !a.ix.Private {
		return nil // a public message that was deleted has no menu to reset
	}
	c := a.courier
	c.mu.Lock()
	defer c.mu.Unlock()
	// A worker's paint of a moment ago may be newer than what was restored.
	if e := c.private[a.ix.MessageID]; e != nil && (e.landed != nil || c.clock.Now().Before(e.nextPaint)) {
		e.dirty = true
		c.wake(e)
	}
	return err
}
