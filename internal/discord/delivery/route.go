package delivery

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/records"
)

var errUnnamed = errors.New("a message may have been posted")

// route is the ways to a board that are open at one moment.
type route struct {
	client           *discord.Client
	channel, message string
	// editor and poster are tokens, or empty.
	editor, poster string
	// open says that the channel route is worth a try, and spent that poster has
	// posted a board already.
	open, spent bool
}

// route reads an easel. The caller holds the mutex.
func (c *Courier) route(e *easel) route {
	now := c.clock.Now()
	return route{
		client: c.client, channel: e.channel, message: e.message,
		editor: e.editor.at(now), poster: e.poster.at(now), open: now.After(e.shut), spent: e.spent,
	}
}

// paint edits the board's message or else posts a new one. It returns the id,
// and whether that took a follow-up.
func (r route) paint(ctx context.Context, m *records.Match, msg chat.Message) (id string, followed bool, err error) {
	if r.spent {
		r.poster = ""
	}
	if r.message != "" {
		err := r.edit(ctx, msg)
		unseen := errors.Is(err, discord.ErrNoAccess) && r.poster != ""
		if !unseen && !errors.Is(err, discord.ErrMessageGone) {
			return r.message, false, err
		}
		msg.Ping = nil
	}
	// Whoever deleted it wanted it gone, and nobody is waiting to see it.
	if m.Phase == records.Over && m.End.Void {
		return r.message, false, nil
	}
	return r.post(ctx, r.nonce(m), msg)
}

// nonce is the same for every process that replaces the board's message.
func (r route) nonce(m *records.Match) string {
	hash := fnv.New64a()
	hash.Write([]byte(m.ID + r.channel + r.message))
	return fmt.Sprintf("b%016x", hash.Sum64())
}

// edit prefers a token, which needs no permission and spares the global limit.
func (r route) edit(ctx context.Context, msg chat.Message) error {
	if r.editor != "" {
		_, err := r.client.EditReply(ctx, r.editor, msg)
		if !errors.Is(err, discord.ErrTokenExpired) {
			return err
		}
	}
	if !r.open {
		return discord.ErrNoAccess
	}
	return r.client.Edit(ctx, r.channel, r.message, msg)
}

// post prefers the channel route, whose nonce makes a second attempt safe.
func (r route) post(ctx context.Context, nonce string, msg chat.Message) (id string, followed bool, err error) {
	if r.open {
		switch id, err = r.client.Send(ctx, r.channel, nonce, msg); {
		case errors.Is(err, discord.ErrUnsure):
			return "", false, fmt.Errorf("%w: %w", errUnnamed, err)
		case !errors.Is(err, discord.ErrNoAccess):
			return id, false, err
		}
	}
	if r.poster == "" {
		return "", false, discord.ErrNoAccess
	}
	id, err = r.client.FollowUp(ctx, r.poster, msg)
	if errors.Is(err, discord.ErrTokenExpired) || errors.Is(err, discord.ErrUnsure) {
		return "", true, fmt.Errorf("%w, and a follow-up failed: %s", discord.ErrNoAccess, err.Error())
	}
	return id, err == nil, err
}

// remove deletes a copy of a board that has been replaced, where the bot can.
// The editor is the token that can edit it, if any. The caller holds the mutex.
func (c *Courier) remove(e *easel, message string, editor token) {
	// Close waits for what a worker starts, and for nothing else that is new.
	if message == "" || message == e.removed || c.closed && !e.working {
		return
	}
	e.removed = message
	r, token := c.route(e), editor.at(c.clock.Now())
	c.workers.Go(func() {
		ctx, cancel := context.WithTimeout(c.ctx, attemptTimeout)
		defer cancel()
		err := discord.ErrTokenExpired
		if token != "" {
			err = r.client.DeleteReply(ctx, token)
		}
		if errors.Is(err, discord.ErrTokenExpired) && r.open {
			err = r.client.Delete(ctx, r.channel, message)
		}
		if err != nil && !errors.Is(err, discord.ErrMessageGone) {
			c.log.Debug("an old board stays", "match", e.match, "error", err)
		}
	})
}
