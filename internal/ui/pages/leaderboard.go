package pages

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/stats"
)

const (
	// pageRows is the rows on a page of a leaderboard.
	pageRows = 10
	// maxPages bounds the keys that one page has to skip. Anyone who stands lower
	// still sees their own row.
	maxPages = 1000
	// An overview shows a few rows of a few leaderboards on each page.
	overviewLeaderboards, overviewRows = 4, 3
)

// filled lists the leaderboards of people, or of channels, that have anyone on them.
func (r reader) filled(channels bool, period stats.Period) []stats.Leaderboard {
	return slices.DeleteFunc(r.possible(stats.Scope{}, channels, period), func(b stats.Leaderboard) bool { return b.Empty(r.tx) })
}

// choose picks the leaderboard to show for a game or a variant: the first that has
// anyone on it, or else the first.
func (r reader) choose(s stats.Scope, channels bool, period stats.Period) stats.Leaderboard {
	all := r.possible(s, channels, period)
	return all[max(0, slices.IndexFunc(all, func(b stats.Leaderboard) bool { return !b.Empty(r.tx) }))]
}

func (r reader) possible(s stats.Scope, channels bool, period stats.Period) []stats.Leaderboard {
	var all []stats.Leaderboard
	for _, l := range r.ladders(s) {
		switch {
		case l.Variant == "":
		case channels:
			all = append(all, r.leaderboard(l, stats.Channels, period))
		case r.playedAlone(l):
			all = append(all, r.leaderboard(l, stats.Solo, period), r.leaderboard(l, stats.Players, period))
		default:
			all = append(all, r.leaderboard(l, stats.Players, period))
		}
	}
	return all
}

func (r reader) playedAlone(l stats.Ladder) bool {
	info := r.info(l.Game)
	return info.PoorScore != 0 || info.HigherScores
}

func (r reader) leaderboardName(b stats.Leaderboard) string {
	switch {
	case b.Kind == stats.Solo:
		return r.Printer.Sprintf("%s · Solo", r.title(b.Ladder))
	case b.Kind == stats.Players && r.playedAlone(b.Ladder):
		return r.Printer.Sprintf("%s · Duels", r.title(b.Ladder))
	}
	return r.title(b.Ladder)
}

func (r reader) periodName(period stats.Period) string {
	switch period {
	case stats.Month:
		return r.Printer.Sprintf("This month")
	case stats.Week:
		return r.Printer.Sprintf("This week")
	}
	return r.Printer.Sprintf("All time")
}

// self is the viewer's id on a leaderboard. A thread plays as its channel.
func (r reader) self(b stats.Leaderboard) string {
	if b.Kind == stats.Channels {
		return cmp.Or(r.Channel.ParentID, r.Channel.ID)
	}
	return r.User.ID
}

// leaderboardPage draws a page with the viewer's own rank. It also returns the page
// that the viewer stands on, or -1 if there is none to turn to.
func (r reader) leaderboardPage(b stats.Leaderboard, number int) (shown page, own int) {
	number = min(number, maxPages-1)
	rows, more := b.Rows(r.tx, number*pageRows, pageRows)
	if len(rows) == 0 && number > 0 {
		return r.leaderboardPage(b, 0)
	}
	lines := []string{"### 🏆 " + r.leaderboardName(b), r.caption(b.Kind == stats.Channels, b.Period, number) + " · " + r.measure(b)}
	if len(rows) == 0 {
		return page{text: strings.Join(append(lines, r.vacancy(b)), "\n")}, -1
	}
	names := r.rowNames(b.Kind == stats.Channels, rows)
	for _, row := range rows {
		lines = append(lines, r.line(b, row, names))
	}
	mine, placed := r.ownRow(b, rows)
	lines = append(lines, "", r.ownRank(b, mine, placed))
	if slices.ContainsFunc(rows, b.Provisional) || placed && b.Provisional(mine) {
		lines = append(lines, r.provisionalNote(b))
	}
	own = -1
	if placed && mine.Rank <= maxPages*pageRows {
		if at := b.Above(r.tx, mine, maxPages*pageRows) / pageRows; at < maxPages {
			own = at
		}
	}
	if more && number == maxPages-1 {
		lines, more = append(lines, r.Printer.Sprintf("-# The list stops after %d places.", maxPages*pageRows)), false
	}
	return page{text: strings.Join(lines, "\n"), number: number, more: more}, own
}

// overview draws a page of the leaders of some leaderboards.
func (r reader) overview(all []stats.Leaderboard, channels bool, period stats.Period, number int) page {
	if number >= (len(all)+overviewLeaderboards-1)/overviewLeaderboards {
		number = 0
	}
	lines := []string{r.Printer.Sprintf("### 🏆 Leaderboards"), r.caption(channels, period, number)}
	if len(all) == 0 {
		lines = append(lines, r.vacancy(r.possible(stats.Scope{}, channels, period)[0]))
	}
	all = all[number*overviewLeaderboards:]
	leaders := make([][]stats.Row, min(len(all), overviewLeaderboards))
	for i := range leaders {
		leaders[i], _ = all[i].Rows(r.tx, 0, overviewRows)
	}
	names := r.rowNames(channels, slices.Concat(leaders...))
	for i, rows := range leaders {
		b := all[i]
		lines = append(lines, "", r.info(b.Game).Emoji+" **"+r.leaderboardName(b)+"**")
		for _, row := range rows {
			lines = append(lines, r.line(b, row, names))
		}
		if mine, placed := r.ownRow(b, rows); placed && !slices.Contains(rows, mine) {
			lines = append(lines, "-# "+r.ownRank(b, mine, true))
		}
	}
	return page{text: strings.Join(lines, "\n"), number: number, more: len(all) > overviewLeaderboards}
}

// rowNames names the people in some rows. A channel's row has its own name.
func (r reader) rowNames(channels bool, rows []stats.Row) map[string]string {
	if channels {
		return nil
	}
	users := make([]chat.User, len(rows))
	for i, row := range rows {
		users[i].ID = row.ID
	}
	return r.names(users...)
}

func (r reader) ownRow(b stats.Leaderboard, shown []stats.Row) (stats.Row, bool) {
	if i := slices.IndexFunc(shown, func(row stats.Row) bool { return row.ID == r.self(b) }); i >= 0 {
		return shown[i], true
	}
	return b.Find(r.tx, r.self(b))
}

func (r reader) caption(channels bool, period stats.Period, number int) string {
	labels := []string{r.periodName(period)}
	if channels {
		labels = append(labels, r.Printer.Sprintf("Channels"))
	}
	if number > 0 {
		labels = append(labels, r.Printer.Sprintf("Page %d", number+1))
	}
	return smallPrint(labels)
}

// measure says what a leaderboard ranks by.
func (r reader) measure(b stats.Leaderboard) string {
	switch info := r.info(b.Game); {
	case b.Kind == stats.Solo && info.HigherScores:
		return r.Printer.Sprintf("Average score, highest first")
	case b.Kind == stats.Solo:
		return r.Printer.Sprintf("Average guesses")
	case b.Period != stats.AllTime:
		return r.Printer.Sprintf("1 point a win, ½ a draw")
	case stats.Rated(info, b.Variant):
		return r.Printer.Sprintf("By rating")
	}
	return r.Printer.Sprintf("By wins")
}

func (r reader) line(b stats.Leaderboard, row stats.Row, names map[string]string) string {
	own := row.ID == r.self(b)
	name := listed(r.Printer, names[row.ID], own)
	switch {
	case b.Kind == stats.Channels && row.ChannelName == "":
		name = markup.Channel(row.ID)
	case b.Kind == stats.Channels:
		name = channelNamed(r.Printer, row.ChannelName, own)
	}
	return medal(row.Rank) + " " + name + " · " + r.score(b, row)
}

func (r reader) score(b stats.Leaderboard, row stats.Row) string {
	p := r.Printer
	switch {
	case b.Kind == stats.Solo:
		average := mean(p, row.Hundredths())
		if b.Provisional(row) {
			average += "?"
		}
		return average + " " + locale.Count(p, row.Games, "(%d game)", "(%d games)", row.Games)
	case b.Period != stats.AllTime:
		return points(p, row.Sum)
	case row.Rating != nil:
		return rating(row.Rating.Shown(), b.Provisional(row)) + " " + locale.Count(p, row.Wins, "(%d win)", "(%d wins)", row.Wins)
	}
	return locale.Count(p, row.Wins, "%d win", "%d wins", row.Wins)
}

func (r reader) ownRank(b stats.Leaderboard, mine stats.Row, placed bool) string {
	p := r.Printer
	switch {
	case !placed && b.Kind == stats.Channels:
		return p.Sprintf("This channel is not on this board yet.")
	case !placed:
		return p.Sprintf("You are not on this board yet.")
	case b.Kind == stats.Channels:
		return p.Sprintf("This channel's rank: **#%d** · %s", mine.Rank, r.score(b, mine))
	}
	return p.Sprintf("Your rank: **#%d** · %s", mine.Rank, r.score(b, mine))
}

// provisionalNote explains the question marks on a leaderboard.
func (r reader) provisionalNote(b stats.Leaderboard) string {
	if b.Kind == stats.Solo {
		return r.Printer.Sprintf("-# An average with a ? ranks below the others until it covers %d games.", stats.MinSoloGames)
	}
	return r.Printer.Sprintf("-# A rating with a ? is provisional, and ranks lower until more matches settle it.")
}

// vacancy says how to get on an empty leaderboard.
func (r reader) vacancy(b stats.Leaderboard) string {
	switch b.Kind {
	case stats.Channels:
		return r.Printer.Sprintf("No channel is here yet. Challenge one with `/versus channel`.")
	case stats.Solo:
		return r.Printer.Sprintf("Nobody is here yet. Be the first with `/%s`.", b.Game)
	}
	return r.Printer.Sprintf("Nobody is here yet. Challenge someone with `/%s opponent:`. Matches against the bot are not ranked.", b.Game)
}
