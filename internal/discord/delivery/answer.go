package delivery

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/locale"
)

// guestFollowUps is how many follow-ups Discord takes where only a person has installed
// the application.
const guestFollowUps = 5

// Answer gives one interaction its response: in one call if that is ready in
// time, and otherwise after acknowledging it.
type Answer struct {
	courier *Courier
	ix      *chat.Interaction
	// expires is when the token is no longer used, on the courier's clock.
	expires time.Time
	timer   *time.Timer
	// followUps is the token's count of those that are left.
	followUps *atomic.Int32

	mu sync.Mutex
	// first is the kind of the callback that was sent, if one was.
	first chat.ResponseKind
}

// Answer returns the way to respond to an interaction.
func (c *Courier) Answer(ix *chat.Interaction) *Answer {
	a := &Answer{courier: c, ix: ix, expires: c.clock.Now().Add(TokenLife)}
	if ix.Channel.Guest {
		a.followUps = new(atomic.Int32)
		a.followUps.Store(guestFollowUps)
	}
	return a
}

// Promise has the interaction acknowledged, should its response not be ready in
// time. [Answer.Send] must follow.
func (a *Answer) Promise(ctx context.Context) {
	if a.ix.Kind != chat.KindAutocomplete {
		a.timer = time.AfterFunc(a.courier.patience-time.Since(a.ix.Received), func() { a.acknowledge(ctx) })
	}
}

// acknowledge defers the answer. It does so in private, since a private reply can
// still be swapped for a public one, and not the other way round.
func (a *Answer) acknowledge(ctx context.Context) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.first != "" {
		return
	}
	r := chat.Response{Kind: chat.DeferReply, Message: chat.Message{Private: true}}
	if a.ix.MessageID != "" {
		r = chat.Response{Kind: chat.DeferUpdate}
	}
	if _, err := a.courier.client.Respond(ctx, a.ix, r); err == nil || errors.Is(err, discord.ErrUnsure) {
		a.first = r.Kind
	}
}

// Send responds. A later call can only add a message.
func (a *Answer) Send(ctx context.Context, r chat.Response) error {
	if r.Kind == chat.Update && a.ix.Private {
		a.courier.stopRefreshing(a.ix.MessageID)
	}
	if _, err := a.send(ctx, r); !errors.Is(err, discord.ErrHidden) {
		return err
	}
	return nil
}

// token returns the interaction's token, for its first reply or for a follow-up.
func (a *Answer) token(followUp string) token {
	return token{value: a.ix.Token, until: a.expires, followUp: followUp, left: a.followUps}
}

// answered says whether a message has gone out, so that follow-ups can.
func (a *Answer) answered() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.first == chat.Reply || a.first == chat.Update
}

// send returns the message that it made or changed. If that has an editor and no
// id, the message may be there all the same.
func (a *Answer) send(ctx context.Context, r chat.Response) (handle, error) {
	return a.sendOr(ctx, r, true)
}

// sendOr is send, in which a message that is gone is posted anew only with replaceGone.
func (a *Answer) sendOr(ctx context.Context, r chat.Response, replaceGone bool) (handle, error) {
	if a.timer != nil {
		a.timer.Stop()
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.first != "" && r.Kind == chat.OpenForm {
		r = chat.Response{Kind: chat.Reply, Message: chat.Message{
			Private: true, Content: locale.Printer(a.ix.Locale).Sprintf("Sorry, I was too slow to open the form. Please try again."),
		}}
	}
	msg, err := a.deliver(ctx, r)
	if r.Kind == chat.Update && (replaceGone && errors.Is(err, discord.ErrMessageGone) || errors.Is(err, discord.ErrNoAccess)) {
		// The message was deleted under the click, or lies in an archived thread that
		// the bot may not reopen. A new one stands in for it.
		r.Kind, r.Message.Private, r.Message.Kept = chat.Reply, a.ix.Private, nil
		r.Message.Ping, r.Message.PingRoles = nil, nil
		return a.deliver(ctx, r)
	}
	return msg, err
}

// deliver takes the way that the first answer has left open.
func (a *Answer) deliver(ctx context.Context, r chat.Response) (handle, error) {
	client, token := a.courier.client, a.ix.Token
	switch {
	case a.first == "":
		return a.respond(ctx, r)
	case r.Kind == chat.Update, a.first == chat.DeferReply && r.Message.Private:
		if r.Kind == chat.Update && a.ix.Framed {
			r.Message = r.Message.Framed()
		}
		id, err := client.EditReply(ctx, token, r.Message)
		if err != nil {
			return handle{}, err
		}
		a.first = r.Kind
		return handle{id: id, editor: a.token("")}, nil
	case a.first == chat.DeferReply:
		return a.publish(ctx, r.Message)
	}
	return a.followUp(ctx, r.Message)
}

func (a *Answer) followUp(ctx context.Context, m chat.Message) (handle, error) {
	if !a.token("").spend() {
		return handle{}, discord.ErrTokenExpired
	}
	id, err := a.courier.client.FollowUp(ctx, a.ix.Token, m)
	if id == "" {
		return handle{}, err
	}
	return handle{id: id, editor: a.token(id)}, err
}

func (a *Answer) respond(ctx context.Context, r chat.Response) (handle, error) {
	id, err := a.courier.client.Respond(ctx, a.ix, r)
	// If a retry found the message gone, the unsure attempt before it had no effect either.
	unsure := errors.Is(err, discord.ErrUnsure) && !errors.Is(err, discord.ErrMessageGone)
	if err != nil && !unsure && !errors.Is(err, discord.ErrAnswered) && !errors.Is(err, discord.ErrHidden) {
		return handle{}, err
	}
	a.first = r.Kind
	if r.Kind == chat.Update && err == nil {
		id = a.ix.MessageID
	}
	return handle{id: id, editor: a.token("")}, err
}

// publish swaps a private "thinking" message for a public one. The first
// follow-up would only fill that message in, so it is filled in first.
func (a *Answer) publish(ctx context.Context, m chat.Message) (handle, error) {
	client, token := a.courier.client, a.ix.Token
	if _, err := client.EditReply(ctx, token, chat.Message{Content: "👇"}); err != nil {
		return handle{}, err
	}
	a.first = chat.Reply
	msg, err := a.followUp(ctx, m)
	if msg.id == "" {
		return handle{}, err
	}
	if err := client.DeleteReply(ctx, token); err != nil {
		a.courier.log.Debug("a placeholder stays", "error", err)
	}
	return msg, err
}
