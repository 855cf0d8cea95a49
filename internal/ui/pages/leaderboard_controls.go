package pages

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/stats"
)

// LatestSeason stands for the period of the season that is running, or ran last.
const LatestSeason stats.Period = "season"

// Overall stands in place of a game for the leaderboard across games. No game's id has a star.
const Overall = "*"

// Periods lists the periods that can be asked for by name, the default first.
func Periods() []stats.Period {
	return []stats.Period{stats.AllTime, stats.Month, stats.Week, LatestSeason, stats.LastWeek, stats.LastMonth}
}

// Fields lists who can be ranked, the default first.
func Fields() []stats.Kind { return []stats.Kind{stats.Players, stats.Channels, stats.Together} }

// Ranking is the subject of a [Query] for a leaderboard. An empty kind stands for
// the first leaderboard of people that has anyone on it.
func Ranking(period stats.Period, kind stats.Kind, overall bool) string {
	if overall {
		return string(period) + "/" + string(kind) + "/" + Overall
	}
	return string(period) + "/" + string(kind)
}

// ranking is the leaderboard that is asked for: the overall one, that of a game or,
// with neither, the overview.
type ranking struct {
	pick    catalog.Pick
	overall bool
	period  stats.Period
	kind    stats.Kind
}

func (k ranking) query() Query {
	return Query{Subject: Ranking(k.period, k.kind, k.overall), Pick: k.pick}
}

// code stands for the game, in the value of a menu's item.
func (k ranking) code() string {
	if k.overall {
		return Overall
	}
	return pickCode(k.pick)
}

// parseRanking reads a query, and the item of the menu that was picked, if any.
// An item's value is "<kind>/<the code of a ranking>".
func (ps *Pages) parseRanking(q Query, picked string) (k ranking, err error) {
	period, rest, _ := strings.Cut(q.Subject, "/")
	kind, code, _ := strings.Cut(cmp.Or(picked, rest), "/")
	k = ranking{pick: q.Pick, overall: code == Overall, period: stats.Period(period), kind: stats.Kind(kind)}
	if k.overall {
		k.pick = catalog.Pick{}
	} else if picked != "" {
		k.pick, err = ps.pickByCode(code)
	}
	switch {
	case !slices.Contains(Periods(), k.period) && k.period.Season() == 0,
		!slices.Contains(append(Fields(), "", stats.Solo, stats.AgainstBot), k.kind):
		return k, games.Refuse("I do not know that leaderboard. `/leaderboard` shows those that there are.")
	case k.overall && fieldOf(k.kind) == stats.Together:
		return k, games.Refuse("Games played together have no overall leaderboard. Leave out `game` to see the leaders of each.")
	}
	return k, err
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
		if k.period, err = r.resolve(k.period); err != nil {
			return chat.Message{}, err
		}
		shown, own := page{}, -1
		var filled []stats.Leaderboard
		if k.pick.Game == nil && !k.overall {
			filled = r.filled(fieldOf(k.kind), k.period)
			shown = r.overview(filled, fieldOf(k.kind), k.period, q.Page)
		} else {
			b := r.settle(&k)
			filled = r.filled(fieldOf(k.kind), k.period)
			shown, own = r.leaderboardPage(b, q.Page)
		}
		return chat.Message{Accent: chat.Info, Content: shown.text, Rows: append(r.rankingTurns(k, shown, own), r.periodRow(k), r.rankingMenu(k, filled))}, nil
	})
}

// resolve turns LatestSeason into a season's period, and refuses one that is not kept.
func (r reader) resolve(period stats.Period) (stats.Period, error) {
	_, kept := r.seasons().Numbered(period.Season())
	switch latest := r.seasons().Latest().Number; {
	case period == LatestSeason && latest == 0:
		return "", games.Refuse("This server has no season. An organiser can start one with `/season start`.")
	case period == LatestSeason:
		return stats.SeasonPeriod(latest), nil
	case period.Season() > 0 && !kept:
		return "", games.Refuse("That season's standings are no longer kept. `/champions` has those that are.")
	}
	return period, nil
}

// settle returns the leaderboard that a ranking stands for, and narrows the ranking to it.
func (r reader) settle(k *ranking) (b stats.Leaderboard) {
	switch field := fieldOf(k.kind); {
	case k.overall && k.kind == "":
		b = r.choose(r.leaderboard(stats.Overall, stats.Players, k.period), r.leaderboard(stats.Overall, stats.Channels, k.period))
	case k.overall:
		b = r.leaderboard(stats.Overall, field, k.period)
	case k.kind == "" || k.pick.Whole || k.kind == stats.Together && !r.playedAlone(k.ladder()):
		b = r.choose(r.possible(k.query().scope(), field, k.period)...)
		k.pick = r.pickOf(b.Ladder)
	default:
		b = r.leaderboard(k.ladder(), k.kind, k.period)
	}
	k.kind = b.Kind
	return b
}

func (k ranking) ladder() stats.Ladder {
	return stats.Ladder{Game: k.pick.Game.Info().ID, Variant: k.pick.Variant.ID}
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

// periodRow leads to the same ranking over other periods. A row has no room for all,
// so last week is offered from this week, and last month from this month.
func (r reader) periodRow(k ranking) (row chat.Row) {
	periods := []stats.Period{stats.AllTime, stats.Month, stats.Week}
	if season := cmp.Or(k.period.Season(), r.seasons().Latest().Number); season > 0 {
		periods = append(periods, stats.SeasonPeriod(season))
	}
	switch k.period {
	case stats.Month, stats.LastMonth:
		periods = append(periods, stats.LastMonth)
	case stats.Week, stats.LastWeek:
		periods = append(periods, stats.LastWeek)
	}
	for _, period := range periods {
		other := k
		other.period = period
		button := chat.Button{ID: r.link(LeaderboardVerb, other.query(), 0, "period"), Label: r.periodName(period)}
		if period == k.period {
			button.Style = chat.Primary
		}
		row.Buttons = append(row.Buttons, button)
	}
	return row
}

// rankingMenu leads to the overview, to the other fields, and to the leaderboards.
// Those of the game on show come first, since not all may fit.
func (r reader) rankingMenu(k ranking, filled []stats.Leaderboard) chat.Row {
	p := r.Printer
	menu := chat.Menu{ID: r.link(LeaderboardVerb, k.query(), 0, "menu"), Placeholder: p.Sprintf("Open a leaderboard…")}
	if k.code() != "" {
		menu.Items = []chat.Item{{Value: string(k.kind) + "/", Label: p.Sprintf("All games"), Emoji: "🏆"}}
	}
	for _, field := range slices.DeleteFunc(Fields(), func(field stats.Kind) bool { return field == fieldOf(k.kind) }) {
		item := chat.Item{Value: string(field) + "/" + k.code(), Label: r.fieldName(field), Emoji: "👥"}
		switch {
		case field == stats.Together:
			item.Value, item.Emoji = string(field)+"/"+pickCode(k.pick), "🤝"
		case field == stats.Players && k.overall:
			item.Emoji = "👤"
		case field == stats.Players:
			item.Value, item.Emoji = "/"+k.code(), "👤"
		}
		menu.Items = append(menu.Items, item)
	}
	for _, first := range []bool{true, false} {
		for _, b := range filled {
			to := ranking{overall: b.Ladder == stats.Overall}
			if (to.overall || b.Game == k.query().scope().Game) != first || len(menu.Items) == chat.MaxItems {
				continue
			}
			if !to.overall {
				to.pick = r.pickOf(b.Ladder)
			}
			menu.Items = append(menu.Items, chat.Item{
				Value: string(b.Kind) + "/" + to.code(), Label: markup.Clip(r.leaderboardName(b), chat.MaxItemText), Emoji: r.leaderboardEmoji(b),
			})
		}
	}
	return chat.Row{Menu: &menu}
}
