package mastermind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/mastermind/internal/code"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
)

// screen draws a state for a viewer.
type screen struct {
	state
	games.Viewer
}

func newScreen(s state, v games.Viewer) screen {
	v.Display = cmp.Or(v.Display, games.ShowBoth)
	return screen{s, v}
}

// spell puts marks into words.
func (sc screen) spell(m code.Marks) string {
	return sc.Printer.Sprintf("%d black, %d white", m.Black, m.White)
}

// abbreviate writes marks in letters, which no theme hides and no peg resembles.
func (sc screen) abbreviate(m code.Marks) string {
	return sc.Printer.Sprintf("%dB %dW", m.Black, m.White)
}

// drawn says whether the board is made of the game's own pieces.
func (sc screen) drawn() bool { return len(sc.Pieces) > 0 }

// tiles joins pieces into a row.
func (sc screen) tiles(row ...games.Piece) string {
	var b strings.Builder
	for _, piece := range row {
		b.WriteString(sc.Piece(piece))
	}
	return b.String()
}

// pegTiles returns a row of pegs on the board, filled up with holes.
func (sc screen) pegTiles(c code.Code) []games.Piece {
	row := make([]games.Piece, sc.Rule.Slots)
	for slot := range row {
		row[slot] = pieces.pegs[sc.Display][c.At(slot)]
	}
	return row
}

// show follows a caption with a row of pegs: on the same line if a phone has room,
// and otherwise on the next, so that the row is never split.
func (sc screen) show(caption string, c code.Code) string {
	digits := "`" + c.String() + "`"
	row, columns := emojiOf(c, c.Len()), emojiColumns*c.Len()
	switch {
	case sc.drawn():
		row = sc.tiles(sc.pegTiles(c)...)
	case sc.Display == games.ShowDigits:
		row, columns = digits, len(digits)
	case sc.Display == games.ShowBoth:
		row += " " + digits
	}
	return caption + either(markup.Length(caption)+columns > narrowColumns, "\n", " ") + row
}

// reveal names the code, which a drawn board has in its top row.
func (sc screen) reveal(caption string, c code.Code) string {
	if sc.drawn() {
		return caption + " `" + c.String() + "`"
	}
	return sc.show(caption, c)
}

// cover is the top row of a drawn board. Its code is 0 while it is hidden.
type cover struct{ code code.Code }

func (sc screen) coverRow(c cover) string {
	lock, row := pieces.unlocked, sc.pegTiles(c.code)
	if c.code == 0 {
		lock, row = pieces.locked, slices.Repeat([]games.Piece{pieces.covered}, sc.Rule.Slots)
	}
	return sc.tiles(lock) + sc.tiles(row...) + strings.Repeat(sc.tiles(pieces.edge), markTiles(sc.Rule.Slots))
}

// entry is a line of a record.
type entry struct {
	number int
	guess  code.Code
	// marks are the true ones as far as the viewer can know, and none for a
	// guess that is still being built or marked.
	marks *code.Marks
	// won says that the guess is the code.
	won bool
	// told holds the false marks that the guess was given, if it is known to have been.
	told *code.Marks
	// lit points the row out, and open its next hole.
	lit, open bool
}

// label is a guess's number, in brackets if it was given.
func (sc screen) label(number int) string {
	switch {
	case number <= sc.Given:
		return fmt.Sprintf("(%d)", number)
	case sc.Given > 0:
		return fmt.Sprintf("%2d ", number)
	}
	return fmt.Sprintf("%2d", number)
}

// entries lists a hunt's rows. Where the code is in sight, false marks are too.
func (sc screen) entries(b hunt) []entry {
	entries := make([]entry, len(b.Rows))
	for i, r := range b.Rows {
		last := b.Solved && i == len(b.Rows)-1
		e := entry{number: i + 1, lit: i == len(b.Rows)-1, guess: r.Guess, marks: &r.Marks, won: last || r.Guess == b.Code}
		if r.Truth != nil {
			e.marks, e.told = r.Truth, &r.Marks
		} else if hint := (code.Hint{Guess: r.Guess, Marks: r.Marks}); b.Code != 0 && !last && !hint.Admits(b.Code) {
			e.marks, e.told = new(code.Score(b.Code, r.Guess)), &r.Marks
		}
		entries[i] = e
	}
	return entries
}

func (sc screen) verdict(e entry) string {
	switch {
	case e.won:
		return locale.Sense(sc.Printer, "the guess was the code", "right")
	case e.marks == nil:
		return ""
	}
	return sc.abbreviate(*e.marks)
}

// row draws an entry, in lines that the narrowest phone does not wrap.
func (sc screen) row(e entry) []string {
	var lines []string
	switch {
	case sc.drawn():
		lines = []string{sc.drawnRow(e)}
	case sc.Display == games.ShowDigits:
		return []string{sc.digitsRow(e)}
	default:
		lines = sc.emojiRow(e)
	}
	if e.told != nil {
		lines = append(lines, "-# "+sc.Printer.Sprintf("↳ Wrongly marked %s.", sc.spell(*e.told)))
	}
	return lines
}

func (sc screen) drawnRow(e entry) string {
	label, row := pieces.numbers[e.number], sc.pegTiles(e.guess)
	if e.number <= sc.Given {
		label = pieces.given[e.number]
	} else if e.lit {
		label = pieces.latest[e.number]
	}
	if e.open && e.guess.Len() < len(row) {
		row[e.guess.Len()] = pieces.nextHole
	}
	if e.marks == nil || e.won {
		row = append(row, slices.Repeat([]games.Piece{either(e.won, pieces.won, pieces.edge)}, markTiles(sc.Rule.Slots))...)
	} else {
		row = append(row, pieces.marks(*e.marks, sc.Rule.Slots)...)
	}
	return sc.tiles(label) + sc.tiles(row...)
}

// The most pegs that share a line with their digits and marks, and with their marks alone.
const mostWithDigits, mostWithMarks = 4, 6

func (sc screen) emojiRow(e entry) []string {
	label := sc.label(e.number)
	line, tail, most := "`"+label+"` "+emojiOf(e.guess, sc.Rule.Slots), sc.verdict(e), mostWithMarks
	if sc.Display != games.ShowColors {
		tail, most = strings.TrimSpace(digitsOf(e.guess, sc.Rule.Slots)+" "+tail), mostWithDigits
	}
	switch {
	case tail == "":
		return []string{line}
	case sc.Rule.Slots > most:
		return []string{line, "`" + strings.Repeat(" ", len(label)) + " " + tail + "`"}
	}
	return []string{line + " `" + tail + "`"}
}

// digits spells an entry for a typeface of fixed width.
func (sc screen) digits(e entry) string {
	line := sc.label(e.number) + " " + digitsOf(e.guess, sc.Rule.Slots) + " " + sc.verdict(e)
	if e.told != nil {
		line = sc.Printer.Sprintf("%s not %s", line, sc.abbreviate(*e.told))
	}
	return strings.TrimRight(line, " ")
}

func (sc screen) digitsRow(e entry) string { return "`" + sc.digits(e) + "`" }

// digitsBlock costs one span, however many entries it has.
func (sc screen) digitsBlock(entries []entry) string {
	if len(entries) == 0 {
		return ""
	}
	lines := make([]string, len(entries))
	for i, e := range entries {
		lines[i] = sc.digits(e)
	}
	return "```\n" + strings.Join(lines, "\n") + "\n```"
}
