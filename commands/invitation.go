package commands

import (
	"context"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/ui/control"
)

// invitationFeature has the buttons of an invitation.
func (r *router) invitationFeature() feature {
	return feature{controls: map[string]handler{
		control.Accept:  boardButton(r.host.Accept),
		control.Decline: boardButton(r.host.Decline),
		control.Cancel:  boardButton(r.host.Cancel),
		control.Leave: func(ctx context.Context, q *request) (reply, error) {
			scene, err := r.host.Unseat(ctx, q.Interaction, q.match())
			if q.onBoard() {
				return shown(q, scene), err
			}
			return aside(q, chat.Message{Content: q.printer.Sprintf("You have left the match.")}).besides(scene), err
		},
		control.Begin: boardButton(r.host.Begin),
		control.AddBot: func(ctx context.Context, q *request) (reply, error) {
			return boardButton(func(ctx context.Context, ix *chat.Interaction, id string) (match.Scene, error) {
				return r.host.AddBot(ctx, ix, id, q.control.Int(2))
			})(ctx, q)
		},
	}}
}

// boardButton handles a button that changes its match and shows the board.
func boardButton(act func(ctx context.Context, ix *chat.Interaction, id string) (match.Scene, error)) handler {
	return func(ctx context.Context, q *request) (reply, error) {
		scene, err := act(ctx, q.Interaction, q.match())
		if err == nil && scene.Match.Board(q.Channel.ID) == nil {
			err = match.ErrGone
		}
		return shown(q, scene), err
	}
}
