package delivery

import (
	"context"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/chat"
)

// lastCall is how long before its token is given up that a fleeting message is
// deleted. At least one look over the entries falls within it.
const lastCall = 2 * tidyEvery

// Superseded is what [Subject.Load] returns for a private message that its reader
// no longer needs. The message is deleted, unless it is the one that they have gone
// on with, which then belongs to whoever answered that.
type Superseded struct{ By string }

func (Superseded) Error() string { return "the private message is superseded" }

// ShowPrivately answers with a subject that only the person sees: on the message
// that was clicked, if that is private. Their other private messages about the place
// are deleted. While the token lives, the message is redrawn with each revision of
// the public subject of the same place, whose revisions it must share.
func (a *Answer) ShowPrivately(ctx context.Context, snap Snapshot) error {
	c, kind, message := a.courier, chat.Reply, ""
	if a.ix.Private {
		kind, message = chat.Update, a.ix.MessageID
	}
	err := a.show(ctx, kind, snap, func() *entry {
		e := c.privateEntry(snap.Subject, a.ix.User.ID, message)
		e.asked = a.ix.ID
		return e
	})
	c.mu.Lock()
	defer c.mu.Unlock()
	// Of two answers at once, the later to finish sees both messages.
	all := c.privateMessages(snap.Subject.Place(), a.ix.User.ID)
	for _, e := range all[:max(0, len(all)-1)] {
		// A click can arrive before the id of its message is known, and makes a second entry.
		if e.message == all[len(all)-1].message {
			e.ended = true
		} else {
			c.withdraw(e)
		}
	}
	return err
}

// Private returns the subject of the person's private message about a place, or nil
// if this process cannot redraw one.
func (a *Answer) Private(at Place) Subject {
	c := a.courier
	c.mu.Lock()
	defer c.mu.Unlock()
	if all := c.privateMessages(at, a.ix.User.ID); len(all) > 0 {
		return all[len(all)-1].subject
	}
	return nil
}

// Amend puts another subject on the message of [Answer.Private], where it stands.
// It is no answer, and does not block.
func (a *Answer) Amend(subject Subject) {
	c := a.courier
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, e := range c.privateMessages(subject.Place(), a.ix.User.ID) {
		e.subject, e.dirty = subject, true
		c.wake(e)
	}
}

// stopRefreshing leaves a private message alone, since something else is about to
// be put on it.
func (c *Courier) stopRefreshing(message string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := c.private[message]; e != nil {
		e.ended = true
		c.awaitPaint(e)
	}
}

// The functions below need the mutex held.

// privateEntry returns the entry of a private message, or a new one if that
// message has none or does not exist yet.
func (c *Courier) privateEntry(subject Subject, reader, message string) *entry {
	place := subject.Place()
	if e := c.private[message]; e != nil && e.Place == place && !e.ended {
		return e
	} else if e != nil {
		e.ended = true
	}
	e := &entry{Place: place, subject: subject, reader: reader, state: state{private: true, eager: true}}
	t := c.topic(place.Topic)
	if t.private == nil {
		t.private = make(map[string][]*entry)
	}
	t.private[reader] = append(t.private[reader], e)
	return e
}

// privateMessages returns the entries of a person's messages about a place that are
// within reach and at rest, in the order in which they were last asked for.
func (c *Courier) privateMessages(at Place, reader string) (all []*entry) {
	now := c.clock.Now()
	for _, e := range c.topic(at.Topic).private[reader] {
		if e.Place == at && e.reachable(now) {
			all = append(all, e)
		}
	}
	slices.SortStableFunc(all, func(a, b *entry) int {
		if chat.Newer(b.asked, a.asked) {
			return -1
		}
		return 1
	})
	return all
}

func (e *entry) reachable(now time.Time) bool {
	return e.private && !e.ended && e.answering == 0 && e.message != "" && e.editor.at(now).value != ""
}

// withdraw deletes a private message.
func (c *Courier) withdraw(e *entry) {
	e.ended = true
	e.discard(e.message, e.editor)
	c.apply(e)
}

// supersede takes in what a load of a subject has said, unless an answer has put
// something else on the message since.
func (c *Courier) supersede(e *entry, loaded Subject, s Superseded) {
	switch {
	case e.subject != loaded || e.answering > 0 || e.ended:
	case e.message == s.By:
		e.ended = true
	default:
		c.withdraw(e)
	}
}
