package commands

import (
	"context"

	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/internal/ui/panels"
)

func (r *router) askPlayerReset(_ context.Context, q *request) (reply, error) {
	user, err := q.user(q.picked())
	return aside(q, r.panels(q).AskResetPlayer(user)), err
}

func (r *router) playerReset(ctx context.Context, q *request) (reply, error) {
	user := q.control.Arg(1)
	if !people.IsID(user) {
		return reply{}, people.ErrNotOffered
	}
	return aside(q, r.panels(q).PlayerReset()), stats.ResetPlayer(ctx, r.store, q.GuildID, user)
}

// resetPick reads a game or a variant. Every game is the zero pick.
func (r *router) resetPick(q *request, value string) (catalog.Pick, error) {
	if value == panels.EveryGame {
		return catalog.Pick{}, nil
	}
	return r.catalog.Resolve(q.printer, value)
}

func (r *router) askBoardsReset(_ context.Context, q *request) (reply, error) {
	pick, err := r.resetPick(q, q.picked())
	return aside(q, r.panels(q).AskResetBoards(pick)), err
}

func (r *router) boardsReset(ctx context.Context, q *request) (reply, error) {
	pick, err := r.resetPick(q, q.control.Arg(1))
	if err != nil {
		return reply{}, err
	}
	var game, variant string
	if pick.Game != nil {
		game = pick.Game.Info().ID
	}
	if !pick.Whole {
		variant = pick.Variant.ID
	}
	return aside(q, r.panels(q).BoardsReset(pick)), stats.ResetBoards(ctx, r.store, q.GuildID, game, variant)
}
