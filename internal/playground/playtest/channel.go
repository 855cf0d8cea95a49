package playtest

import (
	"context"
	"fmt"
	"strings"

	"github.com/parlor/parlor/internal/playground"
)

// Message is a snapshot of a message.
type Message = playground.Message

// Channel is a channel whose helpers fail the test.
type Channel struct {
	*playground.Channel
	w *World
}

// Channel wraps a channel that the test added, or a DM.
func (w *World) Channel(c *playground.Channel) Channel { return Channel{c, w} }

// Has is the condition that a message's content holds all of these texts.
func Has(texts ...string) func(Message) bool {
	return func(m Message) bool { return m.Has(texts...) }
}

// Wait waits until a message meets a condition, and returns the newest that does.
func (c Channel) Wait(ok func(Message) bool) Message {
	c.w.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	m, err := c.Channel.Wait(ctx, ok)
	if err != nil {
		c.w.t.Fatalf("waiting for a message: %v. The channel holds:\n%v", err, c)
	}
	return m
}

// WaitOn waits until a later version of m, or m itself, meets a condition.
func (c Channel) WaitOn(m Message, ok func(Message) bool) Message {
	c.w.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	m, err := c.WaitMessage(ctx, m.ID, ok)
	if err != nil {
		c.w.t.Fatalf("waiting on a message: %v. It is now:\n%v", err, m)
	}
	return m
}

// WaitGone waits until the message has been deleted.
func (c Channel) WaitGone(m Message) {
	c.w.t.Helper()
	c.WaitOn(m, func(now Message) bool { return now.ID == "" })
}

// Latest returns the present version of a message.
func (c Channel) Latest(m Message) Message {
	c.w.t.Helper()
	now, ok := c.Message(m.ID)
	if !ok {
		c.w.t.Fatalf("the message is gone:\n%v", m)
	}
	return now
}

// Public returns the messages that everybody sees, oldest first.
func (c Channel) Public() []Message {
	var public []Message
	for _, m := range c.Messages() {
		if !m.Private {
			public = append(public, m)
		}
	}
	return public
}

// String draws the channel for a test's log.
func (c Channel) String() string {
	var b strings.Builder
	for _, m := range c.Messages() {
		fmt.Fprintf(&b, "--- %s, edited %d times\n%v\n", m.ID, m.Edits, m)
	}
	return b.String()
}
