package mastermind

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/internal/chat/markup"
)

const (
	// The limits of [games.View.Text].
	maxText, maxTextWithPieces, maxWeight = 1300, 3300, 160
	// maxName is the longest name that a duel shows, in UTF-16 units.
	maxName = 80

	// screenLines is what the host leaves of a phone's screen, in lines of text. A row of
	// controls takes two, and the line-up of a duel one.
	screenLines, rowLines, lineupLines = 21, 2, 1
	// A line of a phone and of the narrowest one, and an emoji, in letters of ordinary text.
	phoneColumns, narrowColumns, emojiColumns = 40, 30, 3
	// boardRows is how many rows a board has before it grows.
	boardRows = 10
)

// section is a record between two lines, which may be empty.
type section struct {
	heading, footing string
	entries          []entry
	// cover is the top row of the board, if it has one.
	cover *cover
	// spare says that empty rows follow, where there is room.
	spare bool
}

// page is a view's text before it is fitted to a screen. The last section is the one
// that matters most.
type page struct {
	// summary comes first, unless the page would then pass the end of the screen.
	summary string
	above   []string
	// legend follows them, unless that would fold a guess away.
	legend   string
	sections []section
	below    []string
}

var (
	customEmoji = regexp.MustCompile(`<:\w+:\d+>`)
	unseen      = strings.NewReplacer("**", "", "`", "", "-# ", "")
)

// height estimates how many lines a phone needs for some texts.
func height(texts ...string) int {
	n := 0
	for line := range strings.Lines(kit.Paragraph(texts...)) {
		columns := either(strings.HasPrefix(line, "-# "), phoneColumns*7/6, phoneColumns)
		seen := unseen.Replace(customEmoji.ReplaceAllString(line, strings.Repeat("e", emojiColumns)))
		n += (markup.Length(strings.TrimSpace(seen)) + columns - 1) / columns
	}
	return n
}

func fits(text string) bool {
	return markup.Length(text) <= either(markup.HasCustom(text), maxTextWithPieces, maxText) && (isLight(text) || markup.Weight(text) <= maxWeight)
}

// isLight spares most boards the cost of being weighed. Every emoji, span and line break
// has a character that it counts.
func isLight(text string) bool {
	n := 0
	for _, r := range text {
		if r >= utf8.RuneSelf || strings.ContainsRune("\n`*_~|<#[", r) {
			n++
		}
	}
	return n <= maxWeight
}

// fit draws a page in a number of lines, and says whether that folded any guesses away.
func (sc screen) fit(p page, lines int) (text string, folded bool) {
	with := func(above ...string) (string, bool) {
		return sc.fitSections(page{above: above, sections: p.sections, below: p.below}, lines)
	}
	above := kit.Paragraph(p.above...)
	if p.legend != "" {
		if text, folded = with(p.summary, above, p.legend); !folded && height(text) <= lines {
			return text, false
		}
	}
	if text, folded = with(p.summary, above); height(text) <= lines {
		return text, folded
	}
	return with(above)
}

// fitSections shares out among the sections the lines that the rest of a page leaves.
func (sc screen) fitSections(p page, lines int) (text string, folded bool) {
	whole := lines
	lines -= height(p.above...) + height(p.below...)
	for _, s := range p.sections {
		lines -= height(s.heading, s.footing)
	}
	for ; ; lines-- {
		parts, room := slices.Clone(p.above), lines
		folded = false
		for i, s := range p.sections {
			share := room
			if i < len(p.sections)-1 {
				share = sc.shareOfOther(room, p.sections[i+1])
			}
			rows, hidden := sc.fitRecord(s, share)
			parts, room, folded = append(parts, s.heading, kit.Paragraph(rows...), s.footing), room-len(rows), folded || hidden
		}
		if text = kit.Paragraph(append(parts, p.below...)...); lines <= 0 || fits(text) && height(text) <= whole {
			return text, folded
		}
		lines -= max(room, 0)
	}
}

// shareOfOther is the room for the first record of a duel. A player needs all of their
// own guesses, and only the latest of the other side's.
func (sc screen) shareOfOther(room int, own section) int {
	if sc.Seat == games.NoSeat || sc.End != "" {
		return room / 2
	}
	return min(room/2, room-len(own.entries))
}

// fitRecord draws a record line by line. Short of room, a board loses its cover, and
// rows of two lines turn into digits. Only then are the oldest guesses folded away.
func (sc screen) fitRecord(s section, room int) (lines []string, folded bool) {
	rows, used := make([][]string, len(s.entries)), 0
	for i, e := range s.entries {
		rows[i] = sc.row(e)
		used += len(rows[i])
	}
	// A revealed code is always shown.
	var top []string
	if s.cover != nil && sc.drawn() && (s.cover.code != 0 || used < room) {
		top, room = []string{sc.coverRow(*s.cover)}, room-1
	}
	for i := 0; i < len(rows) && used > room && !sc.drawn(); i++ {
		if len(rows[i]) > 1 && (i < len(rows)-1 || s.entries[i].marks != nil) {
			used, rows[i] = used-len(rows[i])+1, []string{sc.digitsRow(s.entries[i])}
		}
	}
	// The latest marked guess stays, with the open one.
	first, keep := 0, either(len(rows) > 0 && s.entries[len(rows)-1].marks == nil, 2, 1)
	for ; first < len(rows)-keep && (used+min(first, 1) > room || first == 1); first++ {
		used -= len(rows[first])
	}
	if first == 1 {
		first, used = 0, used+len(rows[0])
	} else if first > 1 {
		top = append([]string{"-# " + sc.Printer.Sprintf("Guesses 1 to %d are folded away.", first)}, top...)
	}
	lines = slices.Concat(top, slices.Concat(rows[first:]...))
	for n := len(rows) + 1; s.spare && sc.drawn() && first == 0 && n <= boardRows && used < room; n++ {
		lines, used = append(lines, sc.row(entry{number: n})...), used+1
	}
	return lines, first > 0
}

// unfold draws every guess: the latest as usual, and in a block of digits
// as many of the oldest as Discord's limits demand.
func (sc screen) unfold(sections []section) string {
	for plain := 0; ; plain++ {
		var parts []string
		for _, s := range sections {
			n := min(plain, len(s.entries))
			parts = append(parts, s.heading, sc.digitsBlock(s.entries[:n]))
			for _, e := range s.entries[n:] {
				parts = append(parts, sc.row(e)...)
			}
		}
		if text := kit.Paragraph(parts...); plain > maxGuesses || fits(text) {
			return text
		}
	}
}
