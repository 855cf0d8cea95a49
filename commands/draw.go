package commands

import (
	"context"
	"errors"

	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/ui/control"
	"github.com/parlor/parlor/internal/ui/live"
)

// drawFeature offers and accepts draws.
func (r *router) drawFeature() feature {
	return feature{controls: map[string]handler{
		control.Draw:  r.askDraw,
		control.Offer: func(ctx context.Context, q *request) (reply, error) { return r.draw(ctx, q, false) },
		control.Agree: func(ctx context.Context, q *request) (reply, error) { return r.draw(ctx, q, true) },
	}}
}

// askDraw asks on a new message, so that a double tap cannot answer.
func (r *router) askDraw(ctx context.Context, q *request) (reply, error) {
	scene, err := r.host.Pick(ctx, q.Interaction, q.match())
	if err != nil {
		return reply{}, err
	}
	seat, accepts, err := scene.DrawSeat(q.Interaction)
	if err != nil {
		return reply{}, err
	}
	return post(r.artist.AskDraw(q.printer, scene.Match, seat, accepts)), nil
}

func (r *router) draw(ctx context.Context, q *request, accept bool) (reply, error) {
	scene, err := r.host.Draw(ctx, q.Interaction, q.match(), accept)
	switch {
	case errors.Is(err, match.ErrDrawOffered):
		return r.askDraw(ctx, q)
	case err != nil:
		return reply{}, err
	}
	note := q.printer.Sprintf("You have agreed to a draw.")
	switch side := &scene.Match.Sides[scene.Match.SeatOf(q.User.ID, q.Channel.ID)]; {
	case side.OffersDraw():
		note = q.printer.Sprintf("Your offer is on the board, and stands until the other side moves.")
	case len(side.Drawers) > 0:
		note = q.printer.Sprintf("Your vote for a draw is in: %d of the %d needed.", len(side.Drawers), side.Majority())
	}
	return confirmed(q, scene, live.View{Note: note}), nil
}
