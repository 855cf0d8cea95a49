package commands

import (
	"context"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

const (
	// leaderboardVerb turns the pages of a leaderboard. Its [pager]'s subject is
	// "<period>/<kind>", with a kind left out for the first that has anyone on
	// it. An entry of its menu is "<kind>/<the code of a pick>".
	leaderboardVerb = "top"
	ofPlayers       = "players"
	ofChannels      = "channels"
)

func periods() []stats.Period { return []stats.Period{stats.AllTime, stats.Month, stats.Week} }

// leaderboardFeature ranks a server's people and channels.
func (r *router) leaderboardFeature() feature {
	return feature{
		commands: []command{{
			Command: chat.Command{Name: "leaderboard", Description: "Who is best in this server", GuildOnly: true, Options: []chat.Option{
				gameOption("The game or variant to rank (default: the leaders of each)", false),
				{Name: "period", Description: "All time (default), this month or this week", Choices: choices(periods()...)},
				{Name: "of", Description: "Rank players (default) or channels", Choices: choices(ofPlayers, ofChannels)},
			}},
			run: r.leaderboard, suggest: r.suggestGames(nil),
		}},
		controls: map[string]handler{leaderboardVerb: r.leaderboard},
	}
}

// ranking is the leaderboard that is asked for or, with no game, the overview.
type ranking struct {
	pager
	period stats.Period
	kind   stats.Kind
}

func (k ranking) channels() bool { return k.kind == stats.Channels }

// controls returns the pager that leads to the ranking.
func (k ranking) controls() pager {
	k.subject = string(k.period) + "/" + string(k.kind)
	return k.pager
}

func (r *router) openRanking(q *request) (k ranking, page int, err error) {
	if k.pager, page, err = r.openPager(q, leaderboardVerb); err != nil {
		return k, 0, err
	}
	period, kind, _ := strings.Cut(k.subject, "/")
	switch {
	case q.Kind == chat.KindCommand:
		if period, err = q.pick("period", string(stats.AllTime), string(stats.Month), string(stats.Week)); err != nil {
			return k, 0, err
		}
		if kind, err = q.pick("of", ofPlayers, ofChannels); kind == ofPlayers {
			kind = ""
		}
	case len(q.Values) > 0:
		var code string
		kind, code, _ = strings.Cut(q.Values[0], "/")
		k.pick, err = r.pickByCode(code)
	}
	k.period, k.kind = stats.Period(period), stats.Kind(kind)
	known := slices.Contains(periods(), k.period) && slices.Contains([]stats.Kind{"", stats.Players, stats.Channels, stats.Solo}, k.kind)
	if err == nil && !known {
		err = games.Refuse("I do not know that leaderboard. `/leaderboard` shows those that there are.")
	}
	return k, page, err
}

func (r *router) leaderboard(ctx context.Context, q *request) (reply, error) {
	if q.GuildID == "" {
		return reply{}, games.Refuse("Leaderboards belong to servers, so ask in one. `/stats` has your own results here.")
	}
	k, number, err := r.openRanking(q)
	if err != nil {
		return reply{}, err
	}
	var (
		reader = r.statsReader(q)
		boards []stats.Board
		page   stats.Page
		own    = -1
	)
	err = records.View(ctx, r.store, func(tx *records.Tx) error {
		boards = reader.Boards(tx, k.channels(), k.period)
		if k.pick.Game == nil {
			page = reader.Overview(tx, boards, k.channels(), k.period, number)
			return nil
		}
		b := reader.Board(stats.Ladder{Game: k.pick.Game.Info().ID, Variant: k.pick.Variant.ID}, k.kind, k.period)
		if k.kind == "" || k.pick.Whole {
			b = reader.Choose(tx, k.scope(), k.channels(), k.period)
			k.pick, k.kind = r.pickOf(b.Ladder), b.Kind
		}
		page, own = reader.Leaderboard(tx, b, number)
		return nil
	})
	if err != nil {
		return reply{}, err
	}
	rows := append(r.rankingTurns(k, page, own), k.periodRow(reader), r.rankingMenu(reader, k, boards))
	return paged(q, chat.Message{Content: page.Text, Rows: rows}), nil
}

// pickOf returns the pick of a hosted ladder.
func (r *router) pickOf(l stats.Ladder) catalog.Pick {
	game := r.catalog.Game(l.Game)
	variants := game.Info().Variants
	return catalog.Pick{Game: game, Variant: variants[slices.IndexFunc(variants, func(v games.Variant) bool { return v.ID == l.Variant })]}
}

// rankingTurns adds to the page turns a way to the top, and to one's own page.
func (r *router) rankingTurns(k ranking, page stats.Page, own int) []chat.Row {
	pg := k.controls()
	rows := r.pageTurns(pg, page)
	if page.Number > 1 {
		rows[0].Buttons = append(rows[0].Buttons, chat.Button{ID: pg.id(0, "top"), Label: r.printer.Sprintf("Top")})
	}
	if rows != nil && own >= 0 && own != page.Number {
		rows[0].Buttons = append(rows[0].Buttons, chat.Button{ID: pg.id(own, "own"), Label: r.printer.Sprintf("My rank")})
	}
	return rows
}

// periodRow leads to the same ranking over each period.
func (k ranking) periodRow(reader stats.Reader) (row chat.Row) {
	for _, period := range periods() {
		other := k
		other.period = period
		button := chat.Button{ID: other.controls().id(0, "period"), Label: reader.PeriodName(period)}
		if period == k.period {
			button.Style = chat.Primary
		}
		row.Buttons = append(row.Buttons, button)
	}
	return row
}

// rankingMenu leads to the overview, from players to channels or back, and to the
// boards. Those of the game on show come first, since there may not be room for all.
func (r *router) rankingMenu(reader stats.Reader, k ranking, boards []stats.Board) chat.Row {
	menu := chat.Menu{ID: k.controls().id(0, "menu"), Placeholder: r.printer.Sprintf("Open a leaderboard…")}
	if k.pick.Game != nil {
		menu.Items = []chat.Item{{Value: string(k.kind) + "/", Label: r.printer.Sprintf("All games"), Emoji: "🏆"}}
	}
	other := chat.Item{Value: string(stats.Channels) + "/" + pickCode(k.pick), Label: r.printer.Sprintf("Channels"), Emoji: "👥"}
	if k.channels() {
		other = chat.Item{Value: "/" + pickCode(k.pick), Label: r.printer.Sprintf("Players"), Emoji: "👤"}
	}
	menu.Items = append(menu.Items, other)
	for _, onShow := range []bool{true, false} {
		for _, b := range boards {
			if (b.Game == k.scope().Game) == onShow && len(menu.Items) < maxItems {
				value := string(b.Kind) + "/" + pickCode(r.pickOf(b.Ladder))
				menu.Items = append(menu.Items, chat.Item{Value: value, Label: reader.BoardName(b), Emoji: reader.Emoji(b.Ladder)})
			}
		}
	}
	return chat.Row{Menu: &menu}
}
