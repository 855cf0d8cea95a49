package discord

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/chat"
)

// threadMemory is how long clicks rely on what was last learnt of a thread.
const threadMemory = time.Minute

// threadAccess remembers which private threads are closed to the bot, so that a
// match in one does not cost a call for each click.
type threadAccess struct {
	mu     sync.Mutex
	closed map[string]bool
	since  time.Time
}

func (t *threadAccess) get(id string) (closed, known bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	closed, known = t.closed[id]
	return closed, known && time.Since(t.since) < threadMemory
}

func (t *threadAccess) set(id string, closed bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if time.Since(t.since) >= threadMemory {
		t.closed, t.since = map[string]bool{}, time.Now()
	}
	t.closed[id] = closed
}

// CheckThreads clears Closed on each private thread in the interaction that the
// bot has been added to, which the interaction itself does not tell. It asks
// Discord afresh for a command or a picked channel. A thread stays closed if no
// answer comes in time.
func (c *Client) CheckThreads(ctx context.Context, ix *chat.Interaction) {
	if ix.Kind == chat.KindAutocomplete {
		return
	}
	deadline := time.Now().Add(c.waits.lookup)
	if ix.Channel.Closed {
		closed, known := c.threads.get(ix.Channel.ID)
		if !known || ix.Kind == chat.KindCommand {
			closed = c.isClosed(ctx, deadline, ix.Channel.ID)
		}
		ix.Channel.Closed = closed
	}
	for id, channel := range ix.Channels {
		if channel.Closed && isID(id) {
			channel.Closed = c.isClosed(ctx, deadline, id)
			ix.Channels[id] = channel
		}
	}
}

func (c *Client) isClosed(ctx context.Context, deadline time.Time, thread string) bool {
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	_, err := c.do(ctx, &request{route: "channel", method: http.MethodGet, path: "/channels/" + thread, channel: thread})
	if err == nil || errors.Is(err, ErrNoAccess) {
		c.threads.set(thread, err != nil)
	}
	return err != nil
}
