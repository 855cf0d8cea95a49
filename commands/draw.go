package commands

import (
	"context"
	"errors"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/ui/control"
)

// drawFeature offers and accepts draws.
func (r *router) drawFeature() feature {
	return feature{controls: map[string]handler{
		control.Draw: func(ctx context.Context, q *request) (reply, error) {
			scene, err := r.host.Draw(ctx, q.Interaction, q.match(), false)
			if errors.Is(err, match.ErrDrawOffered) {
				return post(r.artist.AskDraw(q.printer, q.match())), nil
			}
			return shown(q, scene), err
		},
		control.Agree: func(ctx context.Context, q *request) (reply, error) {
			scene, err := r.host.Draw(ctx, q.Interaction, q.match(), true)
			return aside(q, chat.Message{Content: q.printer.Sprintf("You have agreed to a draw.")}).besides(scene), err
		},
	}}
}
