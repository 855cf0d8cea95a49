package pages

import (
	"context"
	"strconv"
	"strings"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/internal/ui/control"
)

// SeasonVerb answers the question whether to end a season. Its argument is the
// season's number, or KeepSeason.
const (
	SeasonVerb = "season"
	KeepSeason = "keep"
)

func (r reader) seasons() records.Seasons { return records.SeasonsKey(r.Guild).Get(r.tx) }

// seasonState is a label that says how far a season has come.
func (r reader) seasonState(season records.Season) string {
	switch p := r.Printer; {
	case !season.Running(r.now):
		return p.Sprintf("Final standings")
	case season.Ends.IsZero():
		return p.Sprintf("Began %s", markup.Relative(season.Began))
	}
	return r.Printer.Sprintf("Ends %s", markup.Relative(season.Ends))
}

// seasonRanking is the subject of a query for a season's overall leaderboard.
func seasonRanking(number int) string { return Ranking(stats.SeasonPeriod(number), "", true) }

// standingsButton belongs to nobody, so whoever presses it gets a page of their own.
func (r reader) standingsButton(season int, label string) chat.Button {
	return chat.Button{ID: control.Spell(LeaderboardVerb, "", seasonRanking(season)), Label: label}
}

// SeasonStarted draws the post that opens a season.
func (ps *Pages) SeasonStarted(v Viewer, season records.Season) chat.Message {
	r, p := ps.reader(nil, v), v.Printer
	ends := p.Sprintf("It runs until an organiser uses `/season end`.")
	if !season.Ends.IsZero() {
		ends = p.Sprintf("It ends %s.", markup.Relative(season.Ends))
	}
	lines := []string{
		"### 📅 " + seasonName(p, season),
		p.Sprintf("A new season has begun, and everyone starts from nothing.") + " " + ends,
		p.Sprintf("Its champion is whoever has the most points across all games."),
		r.overallRule(stats.Players),
		p.Sprintf("-# Ratings and the other leaderboards carry on."),
	}
	return chat.Message{Accent: chat.Live, Content: strings.Join(lines, "\n"), Rows: []chat.Row{{Buttons: []chat.Button{r.standingsButton(season.Number, p.Sprintf("Standings"))}}}}
}

// AskEndSeason asks before a season is ended, and says who would win it.
func (ps *Pages) AskEndSeason(ctx context.Context, v Viewer, season records.Season) (chat.Message, error) {
	return ps.draw(ctx, v, func(r reader) (chat.Message, error) {
		p, t := r.Printer, records.Title{Champions: stats.SeasonChampions(r.tx, r.Guild, season.Number)}
		verdict := p.Sprintf("As things stand, it would have no champion.")
		if won := r.champions(t, r.championNames(t)); len(won) > 0 {
			verdict = p.Sprintf("As things stand, the title would go to %s.", locale.List(won))
		}
		return chat.Message{
			Content: p.Sprintf("End **%s** now? Its standings become final, and it cannot be reopened.", seasonName(p, season)) + "\n" + verdict,
			Rows: []chat.Row{{Buttons: []chat.Button{
				{ID: control.Spell(SeasonVerb, KeepSeason), Label: p.Sprintf("Keep it running")},
				{ID: control.Spell(SeasonVerb, strconv.Itoa(season.Number)), Label: p.Sprintf("End the season"), Style: chat.Danger},
			}}},
		}, nil
	})
}

// SeasonEnded takes the place of the question once a season has been ended.
func SeasonEnded(v Viewer, season records.Season) chat.Message {
	return chat.Message{Content: v.Printer.Sprintf("✅ **%s** is over. I will announce the result in a moment.", seasonName(v.Printer, season))}
}

// SeasonKept takes the place of the question if the answer was no.
func SeasonKept(v Viewer) chat.Message {
	return chat.Message{Content: v.Printer.Sprintf("Nothing has changed.")}
}
