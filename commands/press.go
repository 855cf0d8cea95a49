package commands

import (
	"context"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/typing"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/board"
	"github.com/parlor/parlor/internal/ui/control"
	"github.com/parlor/parlor/internal/ui/live"
)

// pressFeature has the controls of a live board.
func (r *router) pressFeature() feature {
	pace := func(faster bool) handler {
		return boardButton(func(ctx context.Context, ix *chat.Interaction, id string) (match.Scene, error) {
			return r.host.Pace(ctx, ix, id, faster)
		})
	}
	return feature{controls: map[string]handler{
		control.Game:   r.press,
		control.Submit: r.submit,
		control.Slower: pace(false),
		control.Faster: pace(true),
		control.Next: func(ctx context.Context, q *request) (reply, error) {
			scene, err := r.host.Next(ctx, q.Interaction, q.match(), q.control.Int(1))
			if err == nil && q.onPanel(scene) {
				return r.viewed(q, scene, live.View{}).besides(scene), nil
			}
			return shown(q, scene), err
		},
	}}
}

// press handles one of a game's own controls.
func (r *router) press(ctx context.Context, q *request) (reply, error) {
	p := q.control.Press(q.Values)
	switch p.Action {
	case games.Play:
		return r.play(ctx, q, p.Match, p.Position, games.Move(p.Value), false)
	case games.Prefer:
		preference, draft, _ := strings.Cut(p.Value, ":")
		return r.prefer(ctx, q, p.Match, games.Preference(preference), draft)
	case games.Quit:
		return r.quit(ctx, q)
	}
	scene, err := r.host.Pick(ctx, q.Interaction, p.Match)
	if err != nil {
		return reply{}, err
	}
	if p.Action == games.Peek && !scene.Match.ForShow() {
		if _, err := scene.Seat(q.Interaction); err != nil {
			return reply{}, err
		}
		return r.privately(ctx, q, scene, live.View{Draft: p.Value, Peek: true})
	}
	turn, err := scene.Turn(q.Interaction, p.Position)
	switch {
	case err != nil:
		return reply{}, err
	case p.Action == games.Form:
		prompt := markup.Clip(locale.Text(turn.Prompt).In(q.printer), chat.MaxFormLabel)
		return openForm(chat.Form{
			ID:     control.Spell(control.Submit, p.Match, string(p.Position)),
			Title:  markup.Clip(r.catalog.Title(q.printer, scene.Match.Game, scene.Match.Variant), chat.MaxFormLabel),
			Fields: []chat.Field{{Label: prompt, Placeholder: turn.Example, MaxLength: typing.MaxLength}},
		}), nil
	}
	_, own := board.Audience(scene.Match, q.Channel.ID)
	// A vote can be changed, so only a person's move needs guarding from a double tap.
	inPlace := (own || q.Private) && q.slot() != "" && scene.Match.Sides[turn.Seat].Kind == records.Person
	if _, stepwise := scene.Round.Redraft("", p.Value); stepwise || inPlace {
		scene, p.Value, err = r.host.Draft(ctx, q.Interaction, p.Match, p.Position, p.Value, q.slot())
		if err != nil {
			return reply{}, err
		}
	}
	if own && q.onBoard() && !scene.Match.Policy.Private {
		return painted(scene, p.Value), nil
	}
	return r.privately(ctx, q, scene, live.View{Draft: p.Value})
}

// slot is the place on its board of the game's button that was pressed, if one was.
func (q *request) slot() string {
	if q.control.Verb != control.Game || len(q.Values) > 0 {
		return ""
	}
	return q.control.Arg(2)
}

// privately answers with the match as the person's own seat sees it.
func (r *router) privately(ctx context.Context, q *request, scene match.Scene, v live.View) (reply, error) {
	if scene.Match.Policy.Private {
		return r.puzzle(ctx, q, scene, v.Draft)
	}
	scene, err := r.host.Confide(ctx, q.Interaction, scene)
	if err != nil {
		return reply{}, err
	}
	return r.viewed(q, scene, v), nil
}

// submit handles the form of a turn.
func (r *router) submit(ctx context.Context, q *request) (reply, error) {
	scene, err := r.host.Scene(ctx, q.match())
	if err != nil {
		return reply{}, err
	}
	position := records.Position(q.control.Arg(1))
	turn, err := scene.Turn(q.Interaction, position)
	if err != nil {
		return reply{}, err
	}
	typed := ""
	if len(q.Values) > 0 {
		typed = q.Values[0]
	}
	move, err := typing.Parse(scene, q.Interaction, turn, typed)
	if err != nil {
		return reply{}, err
	}
	if move == games.Resign {
		return r.quit(ctx, q)
	}
	return r.play(ctx, q, scene.Match.ID, position, move, false)
}

// play makes or votes for a move. A discreet one is not answered in public,
// where the command that made it could be read.
func (r *router) play(ctx context.Context, q *request, id string, position records.Position, move games.Move, discreet bool) (reply, error) {
	scene, err := r.host.Play(ctx, q.Interaction, id, position, move, q.slot())
	if err != nil {
		return reply{}, err
	}
	m := scene.Match
	var view live.View
	switch voted := m.Sides[m.SeatOf(q.User.ID, q.Channel.ID)].Kind == records.Team; {
	case voted && q.onBoard():
		return confirmed(q, scene, live.View{Vote: move}), nil
	case voted:
		view = live.View{Vote: move}
	case !discreet && !q.Private && !m.Policy.Private:
		return shown(q, scene), nil
	default:
		view = live.View{Note: q.printer.Sprintf("✅ You played %s.", markup.Code(string(move)))}
	}
	rep, err := r.privately(ctx, q, scene, view)
	return rep.besides(scene), err
}

// prefer changes how a match is shown, and keeps the draft that was on the message.
func (r *router) prefer(ctx context.Context, q *request, id string, preference games.Preference, draft string) (reply, error) {
	scene, err := r.host.Prefer(ctx, q.Interaction, id, preference)
	if err != nil {
		return reply{}, err
	}
	switch m := scene.Match; {
	case m.Policy.Private || !m.ForShow() && (q.Private || !m.LookIn(q.Channel.ID).Has(preference)):
		// A shared board changes only when all of its players agree.
		rep, err := r.privately(ctx, q, scene, live.View{Draft: draft})
		return rep.besides(scene), err
	case q.onBoard():
		rep := painted(scene, draft)
		rep.changed = scene
		return rep, nil
	}
	return shown(q, scene), nil
}
