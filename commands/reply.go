package commands

import (
	"context"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/ui/live"
)

// reply is a handler's answer.
type reply struct {
	send func(context.Context, *live.Answer) error
	// changed is a match that the handler has changed, to be announced once the
	// answer is out. Its board is then already painted, if the answer was that.
	changed match.Scene
}

func respond(r chat.Response) reply {
	return reply{send: func(ctx context.Context, a *live.Answer) error { return a.Send(ctx, r) }}
}

// post answers with a new message.
func post(m chat.Message) reply { return respond(chat.Response{Kind: chat.Reply, Message: m}) }

// private answers with a new message that only the person sees.
func private(text string, rows ...chat.Row) reply {
	return post(chat.Message{Content: text, Rows: rows, Private: true})
}

// update replaces the message whose control was used.
func update(m chat.Message) reply { return respond(chat.Response{Kind: chat.Update, Message: m}) }

// aside answers in private: on the message whose control was used, if that is
// private, and otherwise on a new one.
func aside(q *request, m chat.Message) reply {
	if m.Private = true; q.Private {
		return update(m)
	}
	return post(m)
}

func openForm(f chat.Form) reply { return respond(chat.Response{Kind: chat.OpenForm, Form: f}) }

func suggestions(choices []chat.Choice) reply {
	return respond(chat.Response{Kind: chat.Suggest, Choices: choices})
}

// painted answers a control on a board with the board.
func painted(scene match.Scene, draft string) reply {
	return reply{send: func(ctx context.Context, a *live.Answer) error { return a.Paint(ctx, scene, draft) }}
}

// posted answers with the board, afresh at the bottom of the channel.
func posted(scene match.Scene) reply {
	return reply{send: func(ctx context.Context, a *live.Answer) error { return a.Post(ctx, scene) }}
}

// shown answers with a changed match's board: in place if the request came from
// it, and otherwise afresh.
func shown(q *request, scene match.Scene) reply {
	rep := posted(scene)
	if q.onBoard() {
		rep = painted(scene, "")
	}
	rep.changed = scene
	return rep
}

// besides marks an answer that is not the board as following from a change, so
// that the board is painted after it.
func (rep reply) besides(scene match.Scene) reply {
	return reply{changed: scene, send: func(ctx context.Context, a *live.Answer) error {
		err := rep.send(ctx, a)
		if err == nil {
			a.Lend(scene.Match)
		}
		return err
	}}
}

// then adds a new message to an answer.
func (rep reply) then(m chat.Message) reply {
	return reply{changed: rep.changed, send: func(ctx context.Context, a *live.Answer) error {
		if err := rep.send(ctx, a); err != nil {
			return err
		}
		return a.Send(ctx, chat.Response{Kind: chat.Reply, Message: m})
	}}
}

// viewed answers in private with the match as the person's own seat sees it.
func (r *router) viewed(q *request, scene match.Scene, draft string, notes ...string) reply {
	return aside(q, r.artist.Private(scene, q.Interaction, scene.Match.SeatOf(q.User.ID, q.Channel.ID), draft, notes...))
}

// resettingMenu makes a refusal or an apology also reset the menu that was picked from, if any.
func (r *router) resettingMenu(_ context.Context, _ *request, refusal reply) reply { return refusal }

// rebuff refuses a control whose message was out of date, and mends the message.
func (r *router) rebuff(ctx context.Context, q *request, refusal string) reply {
	note := chat.Message{Content: refusal, Private: true}
	scene, err := r.host.Scene(ctx, q.match())
	switch {
	case err == nil && scene.Match.Daily != "" && scene.Match.Creator == q.User.ID:
		if puzzle, err := r.puzzle(ctx, q, scene, ""); err == nil {
			return puzzle.then(note)
		}
	case err == nil && q.onBoard() && scene.Match.Board(q.Channel.ID) != nil:
		return reply{send: func(ctx context.Context, a *live.Answer) error { return a.Rebuff(ctx, scene, note) }}
	}
	return aside(q, note)
}
