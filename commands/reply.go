package commands

import (
	"context"
	"strings"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/ui/board"
	"github.com/parlor/parlor/internal/ui/live"
)

// reply is a handler's answer.
type reply struct {
	send func(context.Context, *live.Answer) error
	// changed is a match that the handler has changed, to be announced once the
	// answer is out. Its board is then already painted, if the answer was that.
	changed match.Scene
	// note is set if the answer is no more than this new private message.
	note *chat.Message
}

func respond(r chat.Response) reply {
	return reply{send: func(ctx context.Context, a *live.Answer) error { return a.Send(ctx, r) }}
}

// post answers with a new message.
func post(m chat.Message) reply {
	rep := respond(chat.Response{Kind: chat.Reply, Message: m})
	if m.Private {
		rep.note = &m
	}
	return rep
}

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
			a.Lend(scene)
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

// viewed answers with the person's panel, which has the match as their seat sees it.
func (r *router) viewed(q *request, scene match.Scene, v live.View) reply {
	if m := scene.Match; m.Board(q.Channel.ID) == nil {
		panel := board.Panel{Seat: m.SeatOf(q.User.ID, q.Channel.ID), Draft: v.Draft, Note: v.Note}
		return aside(q, r.artist.Panel(scene, q.Interaction, panel))
	}
	return reply{send: func(ctx context.Context, a *live.Answer) error { return a.View(ctx, scene, v) }}
}

// confirmed tells a person on their panel what they have changed in a match.
func confirmed(q *request, scene match.Scene, v live.View) reply {
	if m := scene.Match; m.Board(q.Channel.ID) == nil || m.SeatOf(q.User.ID, q.Channel.ID) == games.NoSeat {
		return aside(q, chat.Message{Content: v.Note}).besides(scene)
	}
	return reply{send: func(ctx context.Context, a *live.Answer) error { return a.Confirm(ctx, scene, v) }}.besides(scene)
}

// refusalMark starts a refusal at the foot of a private panel.
const refusalMark = "\n\n🚫 "

// resettingMenu makes a refusal or an apology also redraw the menu that was picked
// from, if any. A client keeps a pick until then, and will not send it again.
func (r *router) resettingMenu(ctx context.Context, q *request, refusal reply) reply {
	if q.Message == nil || refusal.note == nil {
		return refusal
	}
	note, panel := *refusal.note, *q.Message
	if q.onBoard() {
		// If it is the store that failed, the apology must not wait for it again.
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		if scene, err := r.host.Scene(ctx, q.match()); err == nil && scene.Match.Board(q.Channel.ID) != nil {
			return rebuffed(scene, note)
		}
	}
	restored := reply{send: func(ctx context.Context, a *live.Answer) error { return a.Restore(ctx, panel) }}
	if q.Private {
		// On a private panel one call does both, and the refusal is next to the menu.
		panel.Content, _, _ = strings.Cut(panel.Content, refusalMark)
		both := panel.Content + refusalMark + note.Content
		if panel.Content != "" && len(note.Rows) == 0 && markup.Length(both) <= chat.MaxContent {
			panel.Content = both
			return restored
		}
	}
	return restored.then(note)
}

// rebuffed answers a control on a board with a refusal, and redraws the board.
func rebuffed(scene match.Scene, refusal chat.Message) reply {
	return reply{send: func(ctx context.Context, a *live.Answer) error { return a.Rebuff(ctx, scene, refusal) }}
}

// onPanel says whether the request came from a player's panel beside a board.
func (q *request) onPanel(scene match.Scene) bool {
	m := scene.Match
	return q.Private && q.Framed && m.State.Data != nil && m.Board(q.Channel.ID) != nil && m.SeatOf(q.User.ID, q.Channel.ID) != games.NoSeat
}

// rebuff refuses a control whose message was out of date, and mends the message.
func (r *router) rebuff(ctx context.Context, q *request, refusal string) reply {
	note := chat.Message{Content: refusal, Private: true}
	scene, err := r.host.Scene(ctx, q.match())
	switch {
	case err == nil && scene.Match.Policy.Private && scene.Match.Creator == q.User.ID:
		if puzzle, err := r.puzzle(ctx, q, scene, ""); err == nil {
			return puzzle.then(note)
		}
	case err == nil && q.onBoard() && scene.Match.Board(q.Channel.ID) != nil:
		return rebuffed(scene, note)
	case err == nil && q.onPanel(scene):
		// The second half of a double tap must not take the panel away.
		return r.viewed(q, scene, live.View{Note: strings.TrimSpace(refusalMark + refusal)})
	}
	return aside(q, note)
}
