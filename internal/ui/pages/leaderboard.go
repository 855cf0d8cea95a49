package pages

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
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

// filled lists the leaderboards of a field that have anyone on them, the overall one first.
func (r reader) filled(field stats.Kind, period stats.Period) []stats.Leaderboard {
	all := r.possible(stats.Scope{}, field, period)
	if field != stats.Together {
		all = slices.Insert(all, 0, r.leaderboard(stats.Overall, field, period))
	}
	return slices.DeleteFunc(all, func(b stats.Leaderboard) bool { return b.Empty(r.tx) })
}

// choose picks the leaderboard to show: the first that has anyone on it, or else the first.
func (r reader) choose(all ...stats.Leaderboard) stats.Leaderboard {
	return all[max(0, slices.IndexFunc(all, func(b stats.Leaderboard) bool { return !b.Empty(r.tx) }))]
}

// fieldOf returns who competes on a kind of leaderboard: Players, Channels, or
// channels that play Together.
func fieldOf(kind stats.Kind) stats.Kind {
	switch kind {
	case stats.Channels:
		return stats.Channels
	case stats.Together, stats.AgainstBot:
		return stats.Together
	}
	return stats.Players
}

func (r reader) possible(s stats.Scope, field stats.Kind, period stats.Period) []stats.Leaderboard {
	var all []stats.Leaderboard
	for _, l := range r.ladders(s) {
		if l.Variant == "" {
			continue
		}
		alone, opposed := stats.Solo, field
		if field == stats.Together {
			alone, opposed = stats.Together, stats.AgainstBot
		}
		if field != stats.Channels && r.playedAlone(l) {
			all = append(all, r.leaderboard(l, alone, period))
		}
		all = append(all, r.leaderboard(l, opposed, period))
	}
	return all
}

// playedAlone says whether a ladder's variant is played for a score when no opponent is named.
func (r reader) playedAlone(l stats.Ladder) bool {
	info := r.info(l.Game)
	if info.PoorScore == 0 && !info.HigherScores {
		return false
	}
	for _, v := range info.Variants {
		if v.ID == l.Variant {
			plan, err := r.games.Game(l.Game).Plan(games.Request{Options: v.Options})
			return err == nil && plan.Mode == games.Solo
		}
	}
	return true
}

func (r reader) leaderboardName(b stats.Leaderboard) string {
	switch {
	case b.Ladder == stats.Overall:
		return r.Printer.Sprintf("Overall")
	case b.Kind == stats.AgainstBot:
		return r.Printer.Sprintf("%s · Against the bot", r.title(b.Ladder))
	case b.Kind == stats.Solo:
		return r.Printer.Sprintf("%s · Solo", r.title(b.Ladder))
	case b.Kind == stats.Players && r.playedAlone(b.Ladder):
		return r.Printer.Sprintf("%s · Duels", r.title(b.Ladder))
	}
	return r.title(b.Ladder)
}

func (r reader) leaderboardEmoji(b stats.Leaderboard) string {
	if b.Ladder == stats.Overall {
		return "🌟"
	}
	return r.info(b.Game).Emoji
}

// over says whether a period's standings are final.
func (r reader) over(period stats.Period) bool {
	season, kept := r.seasons().Numbered(period.Season())
	return period == stats.LastWeek || period == stats.LastMonth || kept && !season.Running(r.now)
}

func (r reader) periodName(period stats.Period) string {
	switch period {
	case stats.Month:
		return r.Printer.Sprintf("This month")
	case stats.Week:
		return r.Printer.Sprintf("This week")
	case stats.LastMonth:
		return r.Printer.Sprintf("Last month")
	case stats.LastWeek:
		return r.Printer.Sprintf("Last week")
	case stats.AllTime:
		return r.Printer.Sprintf("All time")
	}
	return r.Printer.Sprintf("Season")
}

// self is the viewer's id on a leaderboard. A thread plays as its channel.
func (r reader) self(b stats.Leaderboard) string {
	if b.Kind.OfChannels() {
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
	lines := []string{"### 🏆 " + r.leaderboardName(b), r.caption(fieldOf(b.Kind), b.Period, number) + " · " + r.measure(b)}
	if len(rows) == 0 {
		return page{text: strings.Join(append(lines, r.vacancy(b)), "\n")}, -1
	}
	names := r.rowNames(b.Kind.OfChannels(), rows)
	for _, row := range rows {
		lines = append(lines, r.line(b, row, names))
	}
	mine, placed := r.ownRow(b, rows)
	lines = append(lines, "", r.ownRank(b, mine, placed))
	if slices.ContainsFunc(rows, b.Provisional) || placed && b.Provisional(mine) {
		lines = append(lines, r.provisionalNote(b))
	}
	if b.Ladder == stats.Overall {
		lines = append(lines, r.overallRule(b.Kind))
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
func (r reader) overview(all []stats.Leaderboard, field stats.Kind, period stats.Period, number int) page {
	if number >= (len(all)+overviewLeaderboards-1)/overviewLeaderboards {
		number = 0
	}
	lines := []string{r.Printer.Sprintf("### 🏆 Leaderboards"), r.caption(field, period, number)}
	if len(all) == 0 {
		lines = append(lines, r.vacancy(r.possible(stats.Scope{}, field, period)[0]))
	}
	all = all[number*overviewLeaderboards:]
	leaders := make([][]stats.Row, min(len(all), overviewLeaderboards))
	for i := range leaders {
		leaders[i], _ = all[i].Rows(r.tx, 0, overviewRows)
	}
	names := r.rowNames(field.OfChannels(), slices.Concat(leaders...))
	for i, rows := range leaders {
		b := all[i]
		lines = append(lines, "", r.leaderboardEmoji(b)+" **"+r.leaderboardName(b)+"**")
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

func (r reader) caption(field stats.Kind, period stats.Period, number int) string {
	labels := []string{r.periodName(period)}
	if season, kept := r.seasons().Numbered(period.Season()); kept {
		labels = []string{seasonName(r.Printer, season), r.seasonState(season)}
	}
	if field != stats.Players {
		labels = append(labels, r.fieldName(field))
	}
	if number > 0 {
		labels = append(labels, r.Printer.Sprintf("Page %d", number+1))
	}
	return smallPrint(labels)
}

func (r reader) fieldName(field stats.Kind) string {
	switch field {
	case stats.Channels:
		return r.Printer.Sprintf("Channels")
	case stats.Together:
		return r.Printer.Sprintf("Played together")
	}
	return r.Printer.Sprintf("Players")
}

// overallRule says what counts towards an overall leaderboard.
func (r reader) overallRule(kind stats.Kind) string {
	if kind == stats.Channels {
		return r.Printer.Sprintf("-# Ranked matches between channels, up to %d a day per opponent: 1 a win, ½ a draw.", stats.OverallPairLimit)
	}
	return r.Printer.Sprintf("-# Ranked matches between people, up to %d a day per opponent: 1 a win, ½ a draw.", stats.OverallPairLimit)
}

// measure says what a leaderboard ranks by.
func (r reader) measure(b stats.Leaderboard) string {
	switch info := r.info(b.Game); {
	case b.Ladder == stats.Overall:
		return r.Printer.Sprintf("Points in all games")
	case b.Kind == stats.AgainstBot:
		return r.Printer.Sprintf("1 point a win, ½ a draw, hardest level first")
	case b.Kind.Averaged() && info.HigherScores:
		return r.Printer.Sprintf("Average score, highest first")
	case b.Kind.Averaged():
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
	if b.Kind.OfChannels() {
		name = channelRow(r.Printer, row.ID, row.ChannelName, own)
	}
	return medal(row.Rank) + " " + name + " · " + r.score(b, row)
}

func (r reader) score(b stats.Leaderboard, row stats.Row) string {
	p := r.Printer
	switch {
	case b.Kind == stats.AgainstBot && row.Levels != [len(row.Levels)]int{}:
		hardest := slices.IndexFunc(row.Levels[:], func(halves int) bool { return halves > 0 })
		return p.Sprintf("%s on %s", points(p, row.Levels[hardest]), locale.Text(stats.RankedLevels[hardest]))
	case b.Kind.Averaged():
		average := mean(p, row.Hundredths())
		if b.Provisional(row) {
			average += "?"
		}
		return average + " " + locale.Count(p, row.Games, "(%d game)", "(%d games)", row.Games)
	case b.Period != stats.AllTime, b.Ladder == stats.Overall, b.Kind == stats.AgainstBot:
		return points(p, row.Sum)
	case row.Rating != nil:
		return rating(row.Rating.Shown(), b.Provisional(row)) + " " + locale.Count(p, row.Wins, "(%d win)", "(%d wins)", row.Wins)
	}
	return locale.Count(p, row.Wins, "%d win", "%d wins", row.Wins)
}

func (r reader) ownRank(b stats.Leaderboard, mine stats.Row, placed bool) string {
	p := r.Printer
	switch {
	case !placed && r.over(b.Period) && b.Kind.OfChannels():
		return p.Sprintf("This channel had no place on this board.")
	case !placed && r.over(b.Period):
		return p.Sprintf("You had no place on this board.")
	case !placed && b.Kind.OfChannels():
		return p.Sprintf("This channel is not on this board yet.")
	case !placed:
		return p.Sprintf("You are not on this board yet.")
	case b.Kind.OfChannels():
		return p.Sprintf("This channel's rank: **#%d** · %s", mine.Rank, r.score(b, mine))
	}
	return p.Sprintf("Your rank: **#%d** · %s", mine.Rank, r.score(b, mine))
}

// provisionalNote explains the question marks on a leaderboard.
func (r reader) provisionalNote(b stats.Leaderboard) string {
	if b.Kind.Averaged() {
		return r.Printer.Sprintf("-# An average with a ? ranks below the others until it covers %d games.", stats.MinSoloGames)
	}
	return r.Printer.Sprintf("-# A rating with a ? is provisional, and ranks lower until more matches settle it.")
}

// vacancy says how to get on an empty leaderboard.
func (r reader) vacancy(b stats.Leaderboard) string {
	switch {
	case r.over(b.Period):
		return r.Printer.Sprintf("Nobody played a ranked game then.")
	case b.Kind == stats.Channels:
		return r.Printer.Sprintf("No channel is here yet. Challenge one with `/versus channel`.")
	case b.Kind.OfChannels():
		return r.Printer.Sprintf("No channel is here yet. Play as one with `/%s together:true`.", b.Game)
	case b.Ladder == stats.Overall:
		return r.Printer.Sprintf("Nobody is here yet. Play someone at any game: `/queue` finds an opponent.") + "\n" + r.overallRule(b.Kind)
	case b.Kind == stats.Solo:
		return r.Printer.Sprintf("Nobody is here yet. Be the first with `/%s`.", b.Game)
	}
	return r.Printer.Sprintf("Nobody is here yet. Challenge someone with `/%s opponent:`. Matches against the bot are not ranked.", b.Game)
}
