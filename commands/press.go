package commands

import (
	"context"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/board"
	"github.com/parlor/parlor/internal/ui/control"
)

// maxFormText is Discord's limit for a form's title and labels.
const maxFormText = 45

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
			return boardButton(func(ctx context.Context, ix *chat.Interaction, id string) (match.Scene, error) {
				return r.host.Next(ctx, ix, id, q.control.Int(1))
			})(ctx, q)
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
		return r.quitButton(ctx, q)
	}
	scene, err := r.host.Scene(ctx, p.Match)
	if err != nil {
		return reply{}, err
	}
	if p.Action == games.Peek && !scene.Match.ForShow() {
		if _, err := scene.Seat(q.Interaction); err != nil {
			return reply{}, err
		}
		return r.privately(ctx, q, scene, p.Value)
	}
	turn, err := scene.Turn(q.Interaction, p.Position)
	switch {
	case err != nil:
		return reply{}, err
	case p.Action == games.Form:
		prompt := markup.Clip(r.printer.Sprintf(turn.Prompt), maxFormText)
		return openForm(chat.Form{
			ID:     control.Spell(control.Submit, p.Match, string(p.Position)),
			Title:  markup.Clip(r.catalog.Title(r.printer, scene.Match.Game, scene.Match.Variant), maxFormText),
			Fields: []chat.Field{{Label: prompt, Placeholder: turn.Example, MaxLength: maxTyped}},
		}), nil
	}
	if _, own := board.Audience(scene.Match, q.Channel.ID); own && q.onBoard() && scene.Match.Daily == "" {
		return painted(scene, p.Value), nil
	}
	return r.privately(ctx, q, scene, p.Value)
}

// privately answers with the match as the person's own seat sees it.
func (r *router) privately(ctx context.Context, q *request, scene match.Scene, draft string, notes ...string) (reply, error) {
	if scene.Match.Daily != "" {
		return r.puzzle(ctx, q, scene, draft)
	}
	seat := scene.Match.SeatOf(q.User.ID, q.Channel.ID)
	return aside(q, r.artist.Private(scene, q.Interaction, seat, draft, notes...)), nil
}

// submit handles the form of a turn.
func (r *router) submit(ctx context.Context, q *request) (reply, error) {
	scene, err := r.host.Scene(ctx, q.match())
	if err != nil {
		return reply{}, err
	}
	position := control.Position(q.control.Arg(1))
	turn, err := scene.Turn(q.Interaction, position)
	if err != nil {
		return reply{}, err
	}
	typed := ""
	if len(q.Values) > 0 {
		typed = q.Values[0]
	}
	move, err := parse(scene, turn, typed)
	if err != nil {
		return reply{}, err
	}
	if move == games.Resign {
		return r.quit(ctx, q, scene)
	}
	return r.play(ctx, q, scene.Match.ID, position, move, false)
}

// play makes or votes for a move. A discreet one is not answered in public,
// where the command that made it could be read.
func (r *router) play(ctx context.Context, q *request, id string, position control.Position, move games.Move, discreet bool) (reply, error) {
	scene, err := r.host.Play(ctx, q.Interaction, id, position, move)
	if err != nil {
		return reply{}, err
	}
	m := scene.Match
	seat := m.SeatOf(q.User.ID, q.Channel.ID)
	voted := m.Sides[seat].Kind == records.Team
	if !voted && !discreet && !q.Private && m.Daily == "" {
		return shown(q, scene), nil
	}
	spelt := markup.Code(string(move))
	note := r.printer.Sprintf("✅ You played %s.", spelt)
	switch turn := m.Turn(seat); {
	case voted && turn != nil && turn.Vote != nil:
		note = r.printer.Sprintf("🗳️ Your vote for %s is in. You can change it until the vote closes.", spelt)
	case voted:
		note = r.printer.Sprintf("🗳️ Your vote for %s is in, and the vote has closed.", spelt)
	case turn != nil || m.Daily != "":
		// It is their turn again, so they can go on where they are.
		rep, err := r.privately(ctx, q, scene, "", note)
		return rep.besides(scene), err
	}
	return aside(q, chat.Message{Content: note}).besides(scene), nil
}

// prefer changes how a match is shown, and keeps the draft that was on the message.
func (r *router) prefer(ctx context.Context, q *request, id string, preference games.Preference, draft string) (reply, error) {
	scene, err := r.host.Prefer(ctx, q.Interaction, id, preference)
	switch {
	case err != nil:
		return reply{}, err
	case q.Private && !scene.Match.ForShow() || scene.Match.Daily != "":
		return r.privately(ctx, q, scene, draft)
	case q.onBoard():
		rep := painted(scene, draft)
		rep.changed = scene
		return rep, nil
	}
	return shown(q, scene), nil
}
