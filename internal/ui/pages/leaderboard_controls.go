package pages

import (
	"context"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/stats"
)

// Periods lists the periods that a leaderboard can cover, the default first.
func Periods() []stats.Period { return []stats.Period{stats.AllTime, stats.Month, stats.Week} }

// Ranking is the subject of a [Query] for a leaderboard. An empty kind stands for
// the first leaderboard of people that has anyone on it.
func Ranking(period stats.Period, kind stats.Kind) string { return string(period) + "/" + string(kind) }

// ranking is the leaderboard that is asked for or, with no game, the overview.
type ranking struct {
	pick   catalog.Pick
	period stats.Period
	kind   stats.Kind
}

func (k ranking) channels() bool { return k.kind == stats.Channels }
func (k ranking) query() Query   { return Query{Subject: Ranking(k.period, k.kind), Pick: k.pick} }

// parseRanking reads a query, and the item of the menu that was picked, if any.
// An item's value is "<kind>/<the code of a pick>".
func (ps *Pages) parseRanking(q Query, picked string) (k ranking, err error) {
	period, kind, _ := strings.Cut(q.Subject, "/")
	if picked != "" {
		var code string
		kind, code, _ = strings.Cut(picked, "/")
		if q.Pick, err = ps.pickByCode(code); err != nil {
			return k, err
		}
	}
	k = ranking{pick: q.Pick, period: stats.Period(period), kind: stats.Kind(kind)}
	if !slices.Contains(Periods(), k.period) || !slices.Contains([]stats.Kind{"", stats.Players, stats.Channels, stats.Solo}, k.kind) {
		return k, games.Refuse("I do not know that leaderboard. `/leaderboard` shows those that there are.")
	}
	return k, nil
}

// Leaderboard draws a page of a leaderboard or, if the query names no game, of the
// leaders of each. Picked is the value chosen from an earlier page's menu, or empty.
func (ps *Pages) Leaderboard(ctx context.Context, v Viewer, q Query, picked string) (chat.Message, error) {
	if v.Guild == "" {
		return chat.Message{}, games.Refuse("Leaderboards belong to servers, so ask in one. `/stats` has your own results here.")
	}
	k, err := ps.parseRanking(q, picked)
	if err != nil {
		return chat.Message{}, err
	}
	return ps.draw(ctx, v, func(r reader) (chat.Message, error) {
		filled := r.filled(k.channels(), k.period)
		shown, own := page{}, -1
		if k.pick.Game == nil {
			shown = r.overview(filled, k.channels(), k.period, q.Page)
		} else {
			b := r.leaderboard(stats.Ladder{Game: k.pick.Game.Info().ID, Variant: k.pick.Variant.ID}, k.kind, k.period)
			if k.kind == "" || k.pick.Whole {
				b = r.choose(k.query().scope(), k.channels(), k.period)
				k.pick, k.kind = r.pickOf(b.Ladder), b.Kind
			}
			shown, own = r.leaderboardPage(b, q.Page)
		}
		return chat.Message{Content: shown.text, Rows: append(r.rankingTurns(k, shown, own), r.periodRow(k), r.rankingMenu(k, filled))}, nil
	})
}

// pickOf returns the pick of a hosted ladder.
func (r reader) pickOf(l stats.Ladder) catalog.Pick {
	variants := r.info(l.Game).Variants
	at := slices.IndexFunc(variants, func(v games.Variant) bool { return v.ID == l.Variant })
	return catalog.Pick{Game: r.games.Game(l.Game), Variant: variants[at]}
}

// rankingTurns adds to the page turns a way to the top, and to one's own page.
func (r reader) rankingTurns(k ranking, shown page, own int) []chat.Row {
	rows := r.turns(LeaderboardVerb, k.query(), shown)
	if shown.number > 1 {
		rows[0].Buttons = append(rows[0].Buttons, chat.Button{ID: r.link(LeaderboardVerb, k.query(), 0, "top"), Label: r.Printer.Sprintf("Top")})
	}
	if rows != nil && own >= 0 && own != shown.number {
		rows[0].Buttons = append(rows[0].Buttons, chat.Button{ID: r.link(LeaderboardVerb, k.query(), own, "own"), Label: r.Printer.Sprintf("My rank")})
	}
	return rows
}

// periodRow leads to the same ranking over each period.
func (r reader) periodRow(k ranking) (row chat.Row) {
	for _, period := range Periods() {
		other := ranking{k.pick, period, k.kind}
		button := chat.Button{ID: r.link(LeaderboardVerb, other.query(), 0, "period"), Label: r.periodName(period)}
		if period == k.period {
			button.Style = chat.Primary
		}
		row.Buttons = append(row.Buttons, button)
	}
	return row
}

// rankingMenu leads to the overview, from players to channels or back, and to the
// leaderboards. Those of the game on show come first, since not all may fit.
func (r reader) rankingMenu(k ranking, filled []stats.Leaderboard) chat.Row {
	p := r.Printer
	menu := chat.Menu{ID: r.link(LeaderboardVerb, k.query(), 0, "menu"), Placeholder: p.Sprintf("Open a leaderboard…")}
	if k.pick.Game != nil {
		menu.Items = []chat.Item{{Value: string(k.kind) + "/", Label: p.Sprintf("All games"), Emoji: "🏆"}}
	}
	other := chat.Item{Value: string(stats.Channels) + "/" + pickCode(k.pick), Label: p.Sprintf("Channels"), Emoji: "👥"}
	if k.channels() {
		other = chat.Item{Value: "/" + pickCode(k.pick), Label: p.Sprintf("Players"), Emoji: "👤"}
	}
	menu.Items = append(menu.Items, other)
	for _, onShow := range []bool{true, false} {
		for _, b := range filled {
			if (b.Game == k.query().scope().Game) == onShow && len(menu.Items) < chat.MaxItems {
				menu.Items = append(menu.Items, chat.Item{
					Value: string(b.Kind) + "/" + pickCode(r.pickOf(b.Ladder)),
					Label: markup.Clip(r.leaderboardName(b), chat.MaxItemText), Emoji: r.info(b.Game).Emoji,
				})
			}
		}
	}
	return chat.Row{Menu: &menu}
}
