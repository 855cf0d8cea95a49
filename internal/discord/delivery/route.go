package delivery

import (
	"context"
	"errors"
	"fmt"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord"
)

// route is the ways to a message that are open at one moment.
type route struct {
	message        string
	editor, poster token
	// channelOpen says that calls with the bot's own token are worth a try.
	channelOpen bool
}

// editOrPost puts a drawing on the subject's message, or else on a new one.
func (c *Courier) editOrPost(ctx context.Context, at Place, r route, snap Snapshot) (outcome, error) {
	msg, gone := snap.Draw(), ""
	if r.message != "" {
		switch err := c.edit(ctx, at, r, msg); {
		case errors.Is(err, discord.ErrMessageGone):
			gone = r.message
		// A message out of reach is replaced, but not by the token that just failed
		// to edit it: that would post a copy for every revision.
		case !errors.Is(err, discord.ErrNoAccess) || r.poster.value == "" || r.poster.value == r.editor.value:
			return outcome{handle: handle{id: r.message}}, err
		}
		msg.Ping, msg.PingRoles = nil, nil
	}
	if snap.Optional && gone == r.message {
		return outcome{handle: handle{id: r.message}}, nil
	}
	if unique, ok := snap.Subject.(Unique); ok {
		return c.postOnce(ctx, unique, r, msg)
	}
	// The nonce is the same in every process that replaces this message.
	o, err := c.post(ctx, at, r, at.Topic+"/"+at.Channel+"/"+r.message, msg)
	o.gone = gone
	return o, err
}

// edit prefers a token, which needs no permission and spares the global limit.
func (c *Courier) edit(ctx context.Context, at Place, r route, msg chat.Message) error {
	err := discord.ErrTokenExpired
	if t := r.editor; t.followUp != "" {
		err = c.client.EditFollowUp(ctx, t.value, t.followUp, msg)
	} else if t.value != "" {
		_, err = c.client.EditReply(ctx, t.value, msg)
	}
	switch {
	case !errors.Is(err, discord.ErrTokenExpired):
		return err
	case !r.channelOpen:
		return discord.ErrNoAccess
	}
	return c.client.Edit(ctx, at.Channel, r.message, msg)
}

// post prefers the channel route, whose nonce makes a second attempt safe.
func (c *Courier) post(ctx context.Context, at Place, r route, nonce string, msg chat.Message) (outcome, error) {
	if r.channelOpen {
		switch id, err := c.client.Send(ctx, at.Channel, nonce, msg); {
		case errors.Is(err, discord.ErrUnsure) && !hopeless(err):
			return outcome{handle: handle{nonce: nonce}}, err
		case !errors.Is(err, discord.ErrNoAccess) || r.poster.value == "":
			return outcome{handle: handle{id: id}}, err
		}
	}
	if r.poster.value == "" || !r.poster.spend() {
		return outcome{}, discord.ErrNoAccess
	}
	id, err := c.client.FollowUp(ctx, r.poster.value, msg)
	if errors.Is(err, discord.ErrHidden) {
		// The token may be anyone's, so the message is of no use to those whom it is for.
		err = errors.Join(err, c.client.DeleteFollowUp(ctx, r.poster.value, id))
	}
	if errors.Is(err, discord.ErrTokenExpired) || errors.Is(err, discord.ErrUnsure) || errors.Is(err, discord.ErrHidden) {
		return outcome{spent: r.poster.value}, fmt.Errorf("%w, and a follow-up failed: %s", discord.ErrNoAccess, err.Error())
	}
	r.poster.followUp = id
	return outcome{handle: handle{id: id, editor: r.poster}}, err
}

// postOnce posts a subject unless it may have been posted already.
func (c *Courier) postOnce(ctx context.Context, subject Unique, r route, msg chat.Message) (outcome, error) {
	at, now := subject.Place(), c.clock.Now()
	earlier, err := subject.Claim(ctx, now)
	if err != nil || !mayPost(now, earlier) {
		return outcome{handle: handle{id: r.message}}, err
	}
	o, err := c.post(ctx, at, route{channelOpen: r.channelOpen}, at.Topic, msg)
	if err != nil && earlier.IsZero() && !errors.Is(err, discord.ErrUnsure) {
		err = errors.Join(err, subject.Release(ctx))
	}
	// The claim, and not the nonce alone, decides whether to try again.
	o.nonce = ""
	return o, err
}

// identify returns the message that an unnamed call has posted, or none. A nonce
// that has posted nothing does so now.
func (c *Courier) identify(ctx context.Context, at Place, h handle, msg chat.Message) (id string, err error) {
	if h.nonce != "" {
		id, err = c.client.Send(ctx, at.Channel, h.nonce, msg)
	} else {
		id, err = c.client.EditReply(ctx, h.editor.value, msg)
	}
	if errors.Is(err, discord.ErrTokenExpired) || errors.Is(err, discord.ErrMessageGone) || hopeless(err) {
		return "", nil
	}
	return id, err
}

// remove deletes a message that has been replaced, where the bot can.
func (c *Courier) remove(at Place, r route) {
	ctx, cancel := context.WithTimeout(c.ctx, attemptTimeout)
	defer cancel()
	if err := c.delete(ctx, at, r); err != nil {
		c.log.Debug("a replaced message stays", "subject", at.Topic, "error", err)
	}
}

// delete prefers a token, as edit does.
func (c *Courier) delete(ctx context.Context, at Place, r route) error {
	err := discord.ErrTokenExpired
	if t := r.editor; t.followUp != "" {
		err = c.client.DeleteFollowUp(ctx, t.value, t.followUp)
	} else if t.value != "" {
		err = c.client.DeleteReply(ctx, t.value)
	}
	if errors.Is(err, discord.ErrTokenExpired) && r.channelOpen {
		err = c.client.Delete(ctx, at.Channel, r.message)
	}
	switch {
	case errors.Is(err, discord.ErrTokenExpired):
		return discord.ErrNoAccess
	case errors.Is(err, discord.ErrMessageGone):
		return nil
	}
	return err
}

// hopeless says whether trying again would only fail again.
func hopeless(err error) bool {
	return errors.Is(err, discord.ErrNoAccess) || errors.Is(err, discord.ErrInvalid)
}
