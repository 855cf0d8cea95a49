package commands

import (
	"context"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/stats"
)

// everyGame stands for all games in a menu of picks. No game's id has a star.
const everyGame = "*"

func (r *router) resetPanel(q *request, note string) reply {
	p := r.printer
	items := append(r.gameItems(1), chat.Item{Value: everyGame, Label: p.Sprintf("Every game")})
	return panel{
		lines: []string{
			p.Sprintf("### 🧹 Reset stats"),
			p.Sprintf("**A player** loses their stats, ratings and history here."),
			p.Sprintf("**A leaderboard** starts afresh, with its ratings."),
			p.Sprintf("-# I ask before doing either."),
		},
		rows: []chat.Row{
			{Menu: &chat.Menu{ID: settingsID("player-ask"), Kind: chat.UserMenu, Placeholder: p.Sprintf("Reset a player…")}},
			{Menu: &chat.Menu{ID: settingsID("board-ask"), Items: items, Placeholder: p.Sprintf("Reset a leaderboard…")}},
			buttonRow(r.backButton()),
		},
	}.in(q, note)
}

func (r *router) askResetPlayer(_ context.Context, q *request) (reply, error) {
	user, err := q.pickedUser()
	if err != nil {
		return reply{}, err
	}
	text := r.printer.Sprintf("Reset %s? Their stats, ratings, history and places in this server go, and cannot be brought back.", markup.User(user.ID))
	return r.question(text, "Reset the player", settingsID("player-reset", user.ID), settingsID(resetPage)).in(q, ""), nil
}

func (r *router) resetPlayer(ctx context.Context, q *request) (reply, error) {
	user := q.control.Arg(1)
	if !isSnowflake(user) {
		return reply{}, errOddPick
	}
	err := stats.ResetPlayer(ctx, r.store, q.GuildID, user)
	return r.resetPanel(q, r.printer.Sprintf("✅ %s starts afresh.", markup.User(user))), err
}

// resetScope reads a menu's value: every game, a game, or a variant. It also
// returns a name for it.
func (r *router) resetScope(value string) (scope stats.Scope, name string, err error) {
	if value == everyGame {
		return scope, r.printer.Sprintf("every game"), nil
	}
	pick, err := r.catalog.Resolve(r.printer, value)
	if err != nil {
		return scope, "", err
	}
	if scope.Game = pick.Game.Info().ID; !pick.Whole {
		scope.Variant = pick.Variant.ID
	}
	return scope, pick.Name(r.printer), nil
}

func (r *router) askResetBoards(_ context.Context, q *request) (reply, error) {
	p, value := r.printer, q.picked()
	scope, name, err := r.resetScope(value)
	if err != nil {
		return reply{}, err
	}
	text := p.Sprintf("Reset the leaderboards of **%s**? Ratings and places go, of players and channels, and cannot be brought back. Counts of matches and histories stay.", name)
	page := r.question(text, "Reset the leaderboards", settingsID("board-reset", value), settingsID(resetPage))
	if game := r.catalog.Game(scope.Game); game != nil && len(game.Info().Variants) > 1 {
		menu := chat.Menu{ID: settingsID("board-ask"), Picked: []string{value}, Items: []chat.Item{{Value: scope.Game, Label: p.Sprintf("All variants")}}}
		for _, v := range game.Info().Variants {
			if len(menu.Items) < maxItems {
				menu.Items = append(menu.Items, chat.Item{Value: catalog.Pick{Game: game, Variant: v}.Value(), Label: p.Sprintf("Only %s", p.Sprintf(v.Name))})
			}
		}
		page.rows = append([]chat.Row{{Menu: &menu}}, page.rows...)
	}
	return page.in(q, ""), nil
}

func (r *router) resetBoards(ctx context.Context, q *request) (reply, error) {
	scope, name, err := r.resetScope(q.control.Arg(1))
	if err != nil {
		return reply{}, err
	}
	err = stats.ResetBoards(ctx, r.store, q.GuildID, scope.Game, scope.Variant)
	return r.resetPanel(q, r.printer.Sprintf("✅ The leaderboards of **%s** start afresh.", name)), err
}
