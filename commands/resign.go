package commands

import (
	"context"
	"errors"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/typing"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
	"github.com/parlor/parlor/internal/ui/live"
)

// resignFeature gives matches up.
func (r *router) resignFeature() feature {
	return feature{
		commands: []command{{
			Command: chat.Command{Name: "resign", Description: "Give up your match in this channel"},
			run:     r.resign,
		}},
		controls: map[string]handler{
			control.Resign:    r.quit,
			control.AskResign: r.askResign,
			control.Concede:   r.concede,
			control.Withdraw: func(ctx context.Context, q *request) (reply, error) {
				scene, err := r.host.Cancel(ctx, q.Interaction, q.match())
				return aside(q, chat.Message{Content: q.printer.Sprintf("Your challenge is withdrawn.")}).besides(scene), err
			},
			control.Dismiss: func(_ context.Context, q *request) (reply, error) {
				return aside(q, chat.Message{Content: q.printer.Sprintf("Nothing has changed.")}), nil
			},
		},
	}
}

func (r *router) resign(ctx context.Context, q *request) (reply, error) {
	own, others, err := r.host.Here(ctx, q.Interaction)
	own = slices.DeleteFunc(own, func(s match.Scene) bool {
		_, err := s.ResignSeat(q.Interaction)
		return err != nil && s.Match.Phase == records.Invited
	})
	switch {
	case err != nil:
		return reply{}, err
	case len(own) == 0:
		return reply{}, typing.NoMatch(q.Interaction, others)
	case len(own) > 1:
		return r.list(q, q.printer.Sprintf("You have several matches here. Which one do you want to give up?"), own, control.AskResign), nil
	}
	return r.confirmResign(q, own[0])
}

// quit asks before a game is given up. A show costs nothing, and stops at once.
func (r *router) quit(ctx context.Context, q *request) (reply, error) {
	scene, err := r.host.Pick(ctx, q.Interaction, q.match())
	switch {
	case err != nil:
		return reply{}, err
	case !scene.Match.ForShow():
		return r.confirmResign(q, scene)
	}
	scene, err = r.host.Resign(ctx, q.Interaction, q.match(), "")
	return shown(q, scene), err
}

func (r *router) askResign(ctx context.Context, q *request) (reply, error) {
	scene, err := r.host.Scene(ctx, q.match())
	if err != nil {
		return reply{}, err
	}
	return r.confirmResign(q, scene)
}

// confirmResign asks on a new message, so that a double tap cannot answer.
func (r *router) confirmResign(q *request, scene match.Scene) (reply, error) {
	seat, err := scene.ResignSeat(q.Interaction)
	if err != nil {
		return reply{}, err
	}
	return post(r.artist.AskResign(q.printer, scene, q.User.ID, seat)), nil
}

func (r *router) concede(ctx context.Context, q *request) (reply, error) {
	scene, err := r.host.Resign(ctx, q.Interaction, q.match(), match.Stake(q.control.Arg(1)))
	switch {
	case errors.Is(err, match.ErrStakeRaised):
		return r.askResign(ctx, q)
	case err != nil:
		return reply{}, err
	case scene.Match.Policy.Private:
		return r.puzzle(ctx, q, scene, "")
	}
	m, note := scene.Match, q.printer.Sprintf("You have left the match.")
	if seat := m.SeatOf(q.User.ID, q.Channel.ID); seat != games.NoSeat && len(m.Sides[seat].Quitters) > 0 {
		side := &m.Sides[seat]
		note = q.printer.Sprintf("Your vote to resign is in: %d of the %d needed.", len(side.Quitters), side.Majority())
		if side.Left {
			note = q.printer.Sprintf("Your vote decided it: this channel has given up.")
		}
	}
	return confirmed(q, scene, live.View{Note: note}), nil
}
