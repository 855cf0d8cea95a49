package delivery

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/locale"
)

// Answer gives one interaction its response: in one call if that is ready in
// time, and otherwise after acknowledging it.
type Answer struct {
	courier *Courier
	ix      *chat.Interaction
	timer   *time.Timer

	mu sync.Mutex
	// first is the kind of the callback that was sent, if one was.
	first chat.ResponseKind
}

// Answer returns the way to respond to an interaction.
func (c *Courier) Answer(ix *chat.Interaction) *Answer { return &Answer{courier: c, ix: ix} }

// Promise has the interaction acknowledged, should its response not be ready in
// time. [Answer.Send] must follow.
func (a *Answer) Promise(ctx context.Context) {
	if a.ix.Kind != chat.KindAutocomplete {
		a.timer = time.AfterFunc(a.courier.patience-time.Since(a.ix.Received), func() { a.acknowledge(ctx) })
	}
}

// acknowledge buys time. Whether a reply will be public is not known yet, and
// only a private one can make way for the other kind.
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

// sent is a message that an answer made or changed.
type sent struct {
	id string
	// original says that the interaction's token can edit it. With no id, the
	// message may be there all the same.
	original bool
}

// Send responds. A later call can only add a message.
func (a *Answer) Send(ctx context.Context, r chat.Response) error {
	_, err := a.send(ctx, r)
	return err
}

func (a *Answer) send(ctx context.Context, r chat.Response) (sent, error) {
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
	if r.Kind == chat.Update && (errors.Is(err, discord.ErrMessageGone) || errors.Is(err, discord.ErrNoAccess)) {
		// The message was deleted under the click, or lies in an archived thread that
		// the bot may not reopen. A new one stands in for it.
		r.Kind, r.Message.Private, r.Message.Ping = chat.Reply, a.ix.Private, nil
		return a.deliver(ctx, r)
	}
	return msg, err
}

// deliver takes the way that the first answer has left open.
func (a *Answer) deliver(ctx context.Context, r chat.Response) (sent, error) {
	client, token := a.courier.client, a.ix.Token
	switch {
	case a.first == "":
		return a.respond(ctx, r)
	case r.Kind == chat.Update, a.first == chat.DeferReply && r.Message.Private:
		id, err := client.EditReply(ctx, token, r.Message)
		if err != nil {
			return sent{}, err
		}
		a.first = r.Kind
		return sent{id: id, original: true}, nil
	case a.first == chat.DeferReply:
		return a.publish(ctx, r.Message)
	}
	id, err := client.FollowUp(ctx, token, r.Message)
	return sent{id: id}, err
}

func (a *Answer) respond(ctx context.Context, r chat.Response) (sent, error) {
	id, err := a.courier.client.Respond(ctx, a.ix, r)
	// Had an unsure attempt been taken, no later one would have found the message gone.
	unsure := errors.Is(err, discord.ErrUnsure) && !errors.Is(err, discord.ErrMessageGone)
	if err != nil && !unsure && !errors.Is(err, discord.ErrAnswered) {
		return sent{}, err
	}
	a.first = r.Kind
	if r.Kind == chat.Update && err == nil {
		id = a.ix.MessageID
	}
	return sent{id: id, original: true}, err
}

// publish swaps a private "thinking" message for a public one. The first
// follow-up would only fill that message in, so it is filled in first.
func (a *Answer) publish(ctx context.Context, m chat.Message) (sent, error) {
	client, token := a.courier.client, a.ix.Token
	if _, err := client.EditReply(ctx, token, chat.Message{Content: "👇"}); err != nil {
		return sent{}, err
	}
	a.first = chat.Reply
	id, err := client.FollowUp(ctx, token, m)
	if err != nil {
		return sent{}, err
	}
	if err := client.DeleteReply(ctx, token); err != nil {
		a.courier.log.Debug("a placeholder stays", "error", err)
	}
	return sent{id: id}, nil
}

// CatchUp redraws the boards that could not be redrawn in the interaction's channel.
func (a *Answer) CatchUp(context.Context) {}
