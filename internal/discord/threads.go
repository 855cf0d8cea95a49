package discord

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
)

// threadListed is for how many minutes a thread stays listed after its last message.
const threadListed = 1440

// StartThread starts a public thread on a message, and returns its id, which is the
// message's. A message has one thread at most, so the call is safe to repeat. The name
// is plain text, and is cut to fit. ErrNoAccess means that no thread can be had there:
// a permission is missing, the channel takes none, or the server has too many.
func (c *Client) StartThread(ctx context.Context, channel, message, name string) (thread string, err error) {
	if err := checkIDs(channel, message); err != nil {
		return "", err
	}
	if isBlank(name) {
		return "", invalid("a thread needs a name")
	}
	body, err := jsonPayload(struct {
		Name   string `json:"name"`
		Listed int    `json:"auto_archive_duration"`
	}{markup.Clip(strings.TrimSpace(name), chat.MaxThreadName), threadListed})
	if err != nil {
		return "", err
	}
	_, err = c.do(ctx, &request{
		route: "start_thread", method: http.MethodPost, path: "/channels/" + channel + "/messages/" + message + "/threads",
		scope: channel, body: body,
	})
	if err != nil && !hasCode(err, discordgo.ErrCodeThreadAlreadyCreatedForThisMessage) {
		return "", err
	}
	return message, nil
}

// ArchiveThread archives a thread that the bot started, unless it is archived already.
// A later Send or Edit there reopens it, so archive after the last of them.
func (c *Client) ArchiveThread(ctx context.Context, thread string) error {
	if err := checkIDs(thread); err != nil {
		return err
	}
	_, err := c.do(ctx, &request{
		route: "archive_thread", method: http.MethodPatch, path: "/channels/" + thread, scope: thread,
		body: payload{"application/json", []byte(`{"archived":true}`)},
	})
	if hasCode(err, discordgo.ErrCodePerformedOperationOnArchivedThread) {
		return nil
	}
	return err
}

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
	if ix.Kind == chat.KindAutocomplete || ix.Channel.Guest {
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
