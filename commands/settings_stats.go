package commands

import (
	"context"

	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/ui/panels"
)

func (r *router) askResetPlayer(_ context.Context, q *request) (reply, error) {
	user, err := q.user(q.picked())
	return aside(q, r.panels(q).AskResetPlayer(user)), err
}

func (r *router) resetPlayer(ctx context.Context, q *request) (reply, error) {
	return aside(q, r.panels(q).PlayerReset()), r.personal.ResetPlayer(ctx, q.GuildID, q.control.Arg(1))
}

// resetPick reads a game or a variant. Every game is the zero pick.
func (r *router) resetPick(q *request, value string) (catalog.Pick, error) {
	if value == panels.EveryGame {
		return catalog.Pick{}, nil
	}
	return r.catalog.Resolve(q.printer, value)
}

func (r *router) askResetLeaderboards(_ context.Context, q *request) (reply, error) {
	pick, err := r.resetPick(q, q.picked())
	return aside(q, r.panels(q).AskResetLeaderboards(pick)), err
}

func (r *router) resetLeaderboards(ctx context.Context, q *request) (reply, error) {
	pick, err := r.resetPick(q, q.control.Arg(1))
	if err != nil {
		return reply{}, err
	}
	return aside(q, r.panels(q).LeaderboardsReset(pick)), r.personal.ResetLeaderboards(ctx, q.GuildID, pick)
}
