package stats

import (
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/records"
)

const (
	// maxPages bounds the keys that one page has to skip. Anyone who stands lower
	// still sees their own row.
	maxPages = 1000
	// An overview shows a few rows of a few boards on each page.
	overviewBoards, overviewRows = 4, 3
)

// Boards lists the boards of people, or of channels, that have anyone on them.
func (r Reader) Boards(tx *records.Tx, channels bool, period Period) []Board {
	return slices.DeleteFunc(r.possible(Scope{}, channels, period), func(b Board) bool { return b.empty(tx) })
}

// Choose picks the board to show for a game or a variant: the first that has
// anyone on it, or else the first.
func (r Reader) Choose(tx *records.Tx, s Scope, channels bool, period Period) Board {
	all := r.possible(s, channels, period)
	return all[max(0, slices.IndexFunc(all, func(b Board) bool { return !b.empty(tx) }))]
}

func (r Reader) possible(s Scope, channels bool, period Period) []Board {
	var boards []Board
	for _, l := range r.ladders(s) {
		switch {
		case l.Variant == "":
		case channels:
			boards = append(boards, r.Board(l, Channels, period))
		case r.playedAlone(l):
			boards = append(boards, r.Board(l, Solo, period), r.Board(l, Players, period))
		default:
			boards = append(boards, r.Board(l, Players, period))
		}
	}
	return boards
}

func (r Reader) playedAlone(l Ladder) bool { return r.Games.Game(l.Game).Info().PoorScore > 0 }

// Board returns one of the boards of the reader's server.
func (r Reader) Board(l Ladder, kind Kind, period Period) Board {
	return Board{Guild: r.Guild, Ladder: l, Kind: kind, Period: period, Now: r.Now}
}

// BoardName names a board of a hosted game, as plain text.
func (r Reader) BoardName(b Board) string {
	switch {
	case b.Kind == Solo:
		return r.Printer.Sprintf("%s · Solo", r.title(b.Ladder))
	case b.Kind == Players && r.playedAlone(b.Ladder):
		return r.Printer.Sprintf("%s · Duels", r.title(b.Ladder))
	}
	return r.title(b.Ladder)
}

// PeriodName names a period.
func (r Reader) PeriodName(period Period) string {
	switch period {
	case Month:
		return r.Printer.Sprintf("This month")
	case Week:
		return r.Printer.Sprintf("This week")
	}
	return r.Printer.Sprintf("All time")
}

// self is the reader's id on a board.
func (r Reader) self(b Board) string {
	if b.Kind == Channels {
		return r.Channel
	}
	return r.User
}

// Leaderboard draws a page of a board, with the reader's own rank. It also
// returns the page that the reader stands on, or -1 if none can be turned to.
func (r Reader) Leaderboard(tx *records.Tx, b Board, number int) (page Page, own int) {
	p := r.Printer
	number = min(number, maxPages-1)
	rows, more := b.Rows(tx, number*pageRows, pageRows)
	if len(rows) == 0 && number > 0 {
		return r.Leaderboard(tx, b, 0)
	}
	lines := []string{"### 🏆 " + r.BoardName(b), r.caption(b.Kind == Channels, b.Period, number) + " · " + r.measure(b)}
	if len(rows) == 0 {
		return Page{Text: strings.Join(append(lines, r.vacancy(b)), "\n")}, -1
	}
	for _, row := range rows {
		lines = append(lines, r.line(b, row))
	}
	mine, placed := r.ownRow(tx, b, rows)
	lines = append(lines, "", r.ownRank(b, mine, placed))
	if slices.ContainsFunc(append(rows, mine), func(row Row) bool { return row.Games > 0 && b.provisional(row) }) {
		lines = append(lines, r.doubt(b))
	}
	own = -1
	if placed && mine.Rank <= maxPages*pageRows {
		if at := b.above(tx, mine, maxPages*pageRows) / pageRows; at < maxPages {
			own = at
		}
	}
	if more && number == maxPages-1 {
		lines, more = append(lines, p.Sprintf("-# The list stops after %d places.", maxPages*pageRows)), false
	}
	return Page{Text: strings.Join(lines, "\n"), Number: number, More: more}, own
}

// Overview draws a page of the leaders of the boards that [Reader.Boards] gave.
func (r Reader) Overview(tx *records.Tx, boards []Board, channels bool, period Period, number int) Page {
	if number*overviewBoards >= len(boards) {
		number = 0
	}
	lines := []string{r.Printer.Sprintf("### 🏆 Leaderboards"), r.caption(channels, period, number)}
	if len(boards) == 0 {
		first := r.possible(Scope{}, channels, period)[0]
		lines = append(lines, r.vacancy(first))
	}
	boards = boards[number*overviewBoards:]
	for _, b := range boards[:min(len(boards), overviewBoards)] {
		lines = append(lines, "", r.Emoji(b.Ladder)+" **"+r.BoardName(b)+"**")
		rows, _ := b.Rows(tx, 0, overviewRows)
		for _, row := range rows {
			lines = append(lines, r.line(b, row))
		}
		if mine, placed := r.ownRow(tx, b, rows); placed && !slices.Contains(rows, mine) {
			lines = append(lines, "-# "+r.ownRank(b, mine, true))
		}
	}
	return Page{Text: strings.Join(lines, "\n"), Number: number, More: len(boards) > overviewBoards}
}

func (r Reader) ownRow(tx *records.Tx, b Board, shown []Row) (Row, bool) {
	if i := slices.IndexFunc(shown, func(row Row) bool { return row.ID == r.self(b) }); i >= 0 {
		return shown[i], true
	}
	return b.Find(tx, r.self(b))
}

func (r Reader) caption(channels bool, period Period, number int) string {
	caption := "-# " + r.PeriodName(period)
	if channels {
		caption += r.Printer.Sprintf(" · Channels")
	}
	if number > 0 {
		caption += r.Printer.Sprintf(" · Page %d", number+1)
	}
	return caption
}

// measure says what a board ranks by.
func (r Reader) measure(b Board) string {
	switch {
	case b.Kind == Solo:
		return r.Printer.Sprintf("Average guesses")
	case b.Period != AllTime:
		return r.Printer.Sprintf("1 point a win, ½ a draw")
	case Rated(r.Games.Game(b.Game).Info(), b.Variant):
		return r.Printer.Sprintf("By rating")
	}
	return r.Printer.Sprintf("By wins")
}

func (r Reader) line(b Board, row Row) string {
	name := listed(r.Printer, row.Name, row.ID == r.self(b))
	if b.Kind == Channels {
		name = channelNamed(r.Printer, row.Name, row.ID == r.self(b))
	}
	return medal(r.Printer, row.Rank) + " " + name + " · " + r.score(b, row)
}

func (r Reader) score(b Board, row Row) string {
	p := r.Printer
	switch {
	case b.Kind == Solo && b.provisional(row):
		return mean(p, row.Hundredths()) + "? " + count(p, row.Games, "(%d game)", "(%d games)")
	case b.Kind == Solo:
		return mean(p, row.Hundredths()) + " " + count(p, row.Games, "(%d game)", "(%d games)")
	case b.Period != AllTime:
		return points(p, row.Sum)
	case row.Rating != nil:
		return rating(row.Rating.Shown(), b.provisional(row)) + " " + count(p, row.Wins, "(%d win)", "(%d wins)")
	}
	return count(p, row.Wins, "%d win", "%d wins")
}

func (b Board) provisional(row Row) bool {
	if b.Kind == Solo {
		return row.Games < MinSoloGames
	}
	return b.Period == AllTime && row.Rating != nil && row.Rating.Provisional()
}

func (r Reader) ownRank(b Board, mine Row, placed bool) string {
	p := r.Printer
	switch {
	case !placed && b.Kind == Channels:
		return p.Sprintf("This channel is not on this board yet.")
	case !placed:
		return p.Sprintf("You are not on this board yet.")
	case b.Kind == Channels:
		return p.Sprintf("This channel's rank: **#%d** · %s", mine.Rank, r.score(b, mine))
	}
	return p.Sprintf("Your rank: **#%d** · %s", mine.Rank, r.score(b, mine))
}

// doubt explains the question marks on a board.
func (r Reader) doubt(b Board) string {
	if b.Kind == Solo {
		return r.Printer.Sprintf("-# An average with a ? ranks below the others until it covers %d games.", MinSoloGames)
	}
	return r.Printer.Sprintf("-# A rating with a ? is provisional, and ranks lower until more matches settle it.")
}

// vacancy says how to get on an empty board.
func (r Reader) vacancy(b Board) string {
	switch b.Kind {
	case Channels:
		return r.Printer.Sprintf("No channel is here yet. Challenge one with `/versus channel`.")
	case Solo:
		return r.Printer.Sprintf("Nobody is here yet. Be the first with `/%s`.", b.Game)
	}
	return r.Printer.Sprintf("Nobody is here yet. Challenge someone with `/%s opponent:`. Matches against the bot are not ranked.", b.Game)
}
