package commands

import (
	"context"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// resignFeature gives matches up.
func (r *router) resignFeature() feature {
	return feature{
		commands: []command{{
			Command: chat.Command{Name: "resign", Description: "Give up your match in this channel"},
			run:     r.resign,
		}},
		controls: map[string]handler{
			control.Resign: r.quitButton,
			control.Forsake: func(ctx context.Context, q *request) (reply, error) {
				scene, err := r.host.Scene(ctx, q.match())
				if err != nil {
					return reply{}, err
				}
				return r.confirmQuit(q, scene)
			},
			control.Concede: r.concede,
			control.Withdraw: func(ctx context.Context, q *request) (reply, error) {
				scene, err := r.host.Cancel(ctx, q.Interaction, q.match())
				return aside(q, chat.Message{Content: r.printer.Sprintf("Your challenge is withdrawn.")}).besides(scene), err
			},
			control.Dismiss: func(_ context.Context, q *request) (reply, error) {
				return aside(q, chat.Message{Content: r.printer.Sprintf("Nothing has changed.")}), nil
			},
		},
	}
}

func (r *router) resign(ctx context.Context, q *request) (reply, error) {
	own, _, err := r.matchesOf(ctx, q)
	own = slices.DeleteFunc(own, func(s match.Scene) bool { return s.Match.Phase == records.Invited && s.Match.Creator != q.User.ID })
	switch {
	case err != nil:
		return reply{}, err
	case len(own) == 0:
		return reply{}, errNoMatch
	case len(own) > 1:
		return r.list(q, r.printer.Sprintf("You have several matches here. Which one do you want to give up?"), own, control.Forsake), nil
	}
	return r.confirmQuit(q, own[0])
}

func (r *router) quitButton(ctx context.Context, q *request) (reply, error) {
	scene, err := r.host.Scene(ctx, q.match())
	if err != nil {
		return reply{}, err
	}
	return r.quit(ctx, q, scene)
}

// quit ends a game at once if that costs only the game. A contest, or the day's
// one attempt at a puzzle, is asked about first.
func (r *router) quit(ctx context.Context, q *request, scene match.Scene) (reply, error) {
	if scene.Match.Mode == games.Contest || scene.Match.Daily != "" {
		return r.confirmQuit(q, scene)
	}
	scene, err := r.host.Resign(ctx, q.Interaction, scene.Match.ID)
	return shown(q, scene), err
}

func (r *router) confirmQuit(q *request, scene match.Scene) (reply, error) {
	m, p := scene.Match, r.printer
	title := r.artist.Title(m)
	question, yes := p.Sprintf("End your game of %s?", title), "End"
	no := "Keep playing"
	verb := control.Concede
	seat, err := scene.Seat(q.Interaction)
	switch {
	case m.Phase == records.Invited && m.Creator == q.User.ID:
		question, yes, no = p.Sprintf("Withdraw your challenge to %s?", title), "Withdraw", "Keep it"
		verb = control.Withdraw
	case err != nil:
		return reply{}, err
	case m.Daily != "":
		question, yes = p.Sprintf("Give up %s? There is no second attempt.", title), "Give up"
	case m.Mode == games.Solo:
		question, yes = p.Sprintf("Give up your game of %s?", title), "Give up"
	case m.Mode != games.Contest:
	case m.Sides[seat].Kind == records.Team:
		question, yes = p.Sprintf("Vote to resign %s? It takes a majority of this channel's voters.", title), "Vote to resign"
	case slices.ContainsFunc(m.Sides, func(s records.Side) bool { return s.Step == 0 }) && len(m.Sides) == 2:
		question, yes = p.Sprintf("Resign %s? Until both sides have moved, the match counts for nothing.", title), "Resign"
	default:
		question, yes = p.Sprintf("Resign %s? It counts as a loss.", title), "Resign"
	}
	return private(question, chat.Row{Buttons: []chat.Button{
		{ID: control.Spell(verb, m.ID), Label: p.Sprintf(yes), Style: chat.Danger},
		{ID: control.Spell(control.Dismiss), Label: p.Sprintf(no)},
	}}), nil
}

func (r *router) concede(ctx context.Context, q *request) (reply, error) {
	scene, err := r.host.Resign(ctx, q.Interaction, q.match())
	if err != nil {
		return reply{}, err
	}
	m, note := scene.Match, r.printer.Sprintf("You have left the match.")
	if m.Daily != "" {
		return r.puzzle(ctx, q, scene, "")
	}
	if seat := m.SeatOf(q.User.ID, q.Channel.ID); seat != games.NoSeat && len(m.Sides[seat].Quitters) > 0 {
		side := &m.Sides[seat]
		note = r.printer.Sprintf("Your vote to resign is in: %d of the %d needed.", len(side.Quitters), side.Majority())
	}
	return aside(q, chat.Message{Content: note}).besides(scene), nil
}
