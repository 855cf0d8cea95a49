package mastermind

import (
	"fmt"
	"sort"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/mastermind/internal/code"
	"github.com/parlor/parlor/internal/chat/markup"
)

const (
	// The limits of [games.View.Text].
	maxText, maxWeight = 1300, 160
	// maxName is the longest name that a duel shows, in UTF-16 units.
	maxName = 80
	// wideSlots is the length from which pegs and digits overflow a phone's line.
	wideSlots = 7
	// A phone's line and an emoji, in letters of ordinary text.
	phoneColumns, emojiColumns = 34, 3
)

// screen draws a state for a viewer.
type screen struct {
	state
	games.Viewer
}

// spell puts marks into words.
func (sc screen) spell(m code.Marks) string {
	return sc.Printer.Sprintf("%d black, %d white", m.Black, m.White)
}

// abbreviate writes marks in letters, which no theme hides and no peg resembles.
func (sc screen) abbreviate(m code.Marks) string {
	return sc.Printer.Sprintf("%dB %dW", m.Black, m.White)
}

// show follows a caption with a row of pegs: on the same line if a phone has room,
// and otherwise on the next, so that the row is never split.
func (sc screen) show(caption string, c code.Code) string {
	row, columns := "", markup.Length(caption)
	if sc.Display != games.ShowDigits {
		row, columns = emojiOf(c, c.Len()), columns+emojiColumns*c.Len()
	}
	if sc.Display != games.ShowColors {
		row, columns = strings.TrimSpace(row+" `"+c.String()+"`"), columns+c.Len()+2
	}
	return caption + either(columns > phoneColumns, "\n", " ") + row
}

// entry is a line of a record.
type entry struct {
	// label is the guess's number, in brackets if it was given.
	label string
	guess code.Code
	// marks are the true ones as far as the viewer can know, and none for a
	// guess that is still being built or marked.
	marks *code.Marks
	// won says that the guess is the code.
	won bool
	// told holds the false marks that the guess was given, if it is known to have been.
	told *code.Marks
}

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
		e := entry{label: sc.label(i + 1), guess: r.Guess, marks: &r.Marks, won: last || r.Guess == b.Code}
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
		return sc.Printer.Sprintf("right")
	case e.marks == nil:
		return ""
	}
	return sc.abbreviate(*e.marks)
}

// record draws entries. At most the last few of them are in colours, and the
// rest in a code block, which costs one span however long it is.
func (sc screen) record(entries []entry, colored int) string {
	folded := max(len(entries)-colored, 0)
	if sc.Display == games.ShowDigits {
		folded = len(entries)
	}
	var lines []string
	for _, e := range entries[:folded] {
		line := e.label + " " + digitsOf(e.guess, sc.Rule.Slots) + "  " + sc.verdict(e)
		if e.told != nil {
			line = sc.Printer.Sprintf("%s not %s", line, sc.abbreviate(*e.told))
		}
		lines = append(lines, strings.TrimRight(line, " "))
	}
	if folded > 0 {
		lines = []string{"```\n" + strings.Join(lines, "\n") + "\n```"}
	}
	for _, e := range entries[folded:] {
		lines = append(lines, sc.coloredLine(e))
		if e.told != nil {
			lines = append(lines, "-# "+sc.Printer.Sprintf("↳ Wrongly marked %s.", sc.spell(*e.told)))
		}
	}
	return strings.Join(lines, "\n")
}

func (sc screen) coloredLine(e entry) string {
	line, tail := "`"+e.label+"` "+emojiOf(e.guess, sc.Rule.Slots), sc.verdict(e)
	if sc.Display != games.ShowColors {
		tail = strings.TrimSpace(digitsOf(e.guess, sc.Rule.Slots) + " " + tail)
		if sc.Rule.Slots >= wideSlots {
			return line + "\n`" + strings.Repeat(" ", len(e.label)) + " " + tail + "`"
		}
	}
	if tail == "" {
		return line
	}
	return line + " `" + tail + "`"
}

// section is a record between two lines, which may be empty.
type section struct {
	heading, footing string
	entries          []entry
}

// compose puts records between the lines above and below them, with as many of
// the latest entries in colours as Discord's limits leave room for. If that is
// not all of them, a picture has the rest.
func (sc screen) compose(above []string, sections []section, below []string) games.View {
	text := func(colored int) string {
		lines := above[:len(above):len(above)]
		for _, s := range sections {
			lines = append(lines, s.heading, sc.record(s.entries, colored), s.footing)
		}
		return kit.Paragraph(append(lines, below...)...)
	}
	fits := func(text string) bool { return markup.Length(text) <= maxText && markup.Weight(text) <= maxWeight }
	if whole := text(maxGuesses); sc.Display == games.ShowDigits || fits(whole) {
		return games.View{Text: whole}
	}
	colored := sort.Search(maxGuesses, func(n int) bool { return !fits(text(n + 1)) })
	return games.View{Text: text(colored), Picture: sc.picture(sections)}
}
