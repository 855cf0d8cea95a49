package needle

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/internal/locale"
)

const (
	// mapSide is the map's width and height in squares.
	mapSide = 10
	// recent is how many guesses a board lists.
	recent = 10

	hayMark, emptyMark, needleMark = "🟨", "🔹", "🪡"
)

// answers is indexed by [direction.index].
var answers = [9]struct {
	arrow    string
	sentence locale.Text
}{
	{"↙️", "No, the needle is Southwest."}, {"⬇️", "No, the needle is South."}, {"↘️", "No, the needle is Southeast."},
	{"⬅️", "No, the needle is West."}, {needleMark, "Yes, you found it!"}, {"➡️", "No, the needle is East."},
	{"↖️", "No, the needle is Northwest."}, {"⬆️", "No, the needle is North."}, {"↗️", "No, the needle is Northeast."},
}

func (d direction) index() int { return 3*(d[y]+1) + d[x] + 1 }

func (g guess) String() string { return g.At.String() + "\u00a0" + answers[g.Answer.index()].arrow }

func (g guess) sentence(p *message.Printer) string {
	return g.String() + " " + answers[g.Answer.index()].sentence.In(p)
}

func (rules) View(s state, v games.Viewer) games.View {
	p := v.Printer
	if !s.duel() {
		h := s.Hunts[0]
		view := games.View{Text: kit.Paragraph(h.drawMap(p, s.over()), h.earlier(), h.report(p, s.over()))}
		if s.over() {
			return view
		}
		if len(h.Guesses) == 0 {
			view.Text = kit.Paragraph(view.Text, p.Sprintf("Pick a point, to learn which way the needle lies from it."))
		}
		giveUp := games.Button{Label: p.Sprintf("Give up"), Action: games.Quit}
		view.Rows = append(pad(h.left()), games.Row{Buttons: []games.Button{formButton(p), giveUp}})
		return view
	}
	// Two maps would be cut off, so only a board for one seat has a map.
	var parts []string
	if v.Seat != games.NoSeat {
		parts = append(parts, s.Hunts[v.Seat].drawMap(p, s.over()))
	}
	if len(s.Hunts[0].Guesses) == 0 && !s.over() {
		parts = append(parts, p.Sprintf("Each side hunts its own needle, and guesses are revealed together."))
	}
	for seat, h := range s.Hunts {
		parts = append(parts, "**"+v.Names[seat]+"**")
		if v.Seat == games.NoSeat || v.Seat == games.Seat(seat) {
			parts = append(parts, h.earlier())
		}
		parts = append(parts, h.report(p, s.over()))
	}
	return games.View{Text: kit.Paragraph(parts...), Rows: s.duelControls(v)}
}

// earlier lists the recent guesses before the latest, three to a line.
func (h hunt) earlier() string {
	var rows []string
	for row := range slices.Chunk(h.Guesses[max(0, len(h.Guesses)-recent):max(0, len(h.Guesses)-1)], 3) {
		words := make([]string, len(row))
		for i, g := range row {
			words[i] = g.String()
		}
		rows = append(rows, strings.Join(words, "  "))
	}
	return kit.Paragraph(rows...)
}

// report gives the latest answer, and how the hunt stands.
func (h hunt) report(p *message.Printer, over bool) string {
	var latest, count, standing, held string
	n, left := len(h.Guesses), h.left()
	if n > 0 {
		latest = h.Guesses[n-1].sentence(p)
	}
	if n > recent && !h.found() {
		count = p.Sprintf("Guesses made: %d.", n)
	}
	switch {
	case h.found():
		standing = locale.Count(p, n, "That took you %d guess.", "That took you %d guesses.", n)
	case over:
		standing = p.Sprintf("The needle was at %s.", *h.Needle)
	default:
		standing = locale.Count(p, left.points(), "%d point left: x %s, y %s", "%d points left: x %s, y %s", left.points(), left[x], left[y])
	}
	switch {
	case over:
	case h.Held != nil:
		held = p.Sprintf("🔒 Your guess %s is in.", *h.Held)
	case h.Ready:
		held = p.Sprintf("🔒 The guess is in.")
	}
	return kit.Paragraph(latest, count, standing, held)
}

// zoom picks the part of the field to map, and the side of one square. It keeps
// a margin round what is left, where the guesses that bound it lie.
func zoom(left area) (window area, scale int) {
	longer := max(left[x].size(), left[y].size())
	for _, scale = range []int{1, 2, 3, 5, 10} {
		if 4*longer < 3*mapSide*scale {
			break
		}
	}
	return left.square(mapSide*scale, scale), scale
}

// drawMap labels each row with its lowest y.
func (h hunt) drawMap(p *message.Printer, over bool) string {
	left := h.left()
	window, scale := zoom(left)
	var b strings.Builder
	for row := mapSide - 1; row >= 0; row-- {
		south := window[y].low + row*scale
		for column := range mapSide {
			west := window[x].low + column*scale
			b.WriteString(h.mark(area{{west, west + scale - 1}, {south, south + scale - 1}}, left, over))
		}
		fmt.Fprintf(&b, " %d\n", south)
	}
	b.WriteString("-# " + p.Sprintf("x %d–%d across, y up · %d×%d a square", window[x].low, window[x].high, scale, scale))
	return b.String()
}

func (h hunt) mark(square, left area, over bool) string {
	if over && square.holds(*h.Needle) {
		return needleMark
	}
	if square.within(left).points() > 0 {
		// The latest guess may share a square with points that are still possible.
		// Its arrow is drawn there, unless those are the only points left.
		if n := len(h.Guesses); n > 0 && square.holds(h.Guesses[n-1].At) && square.within(left) != left {
			return answers[h.Guesses[n-1].Answer.index()].arrow
		}
		return hayMark
	}
	for _, g := range slices.Backward(h.Guesses[max(0, len(h.Guesses)-recent):]) {
		if square.holds(g.At) {
			return answers[g.Answer.index()].arrow
		}
	}
	return emptyMark
}

func (s state) duelControls(v games.Viewer) []games.Row {
	p := v.Printer
	switch {
	case s.over():
		return nil
	case v.Seat == games.NoSeat:
		myMap := games.Button{Label: p.Sprintf("My map"), Emoji: "🗺️", Style: games.Primary, Action: games.Peek, Value: "map"}
		return []games.Row{{Buttons: []games.Button{myMap, formButton(p)}}}
	case s.Hunts[v.Seat].Ready && v.Private:
		return []games.Row{{Buttons: []games.Button{{Label: p.Sprintf("Refresh"), Emoji: "🔄", Action: games.Peek, Value: "map"}}}}
	case s.Hunts[v.Seat].Ready:
		return nil
	}
	return append(pad(s.Hunts[v.Seat].left()), games.Row{Buttons: []games.Button{formButton(p)}})
}

func formButton(p *message.Printer) games.Button {
	return games.Button{Label: p.Sprintf("Type a guess"), Action: games.Form}
}

// pad offers the middle of each ninth of what is left, laid out like the map, so
// that a guess is one click. A button is as wide as its label, so all have as many
// digits.
func pad(left area) []games.Row {
	easts, norths := thirds(left[x]), thirds(left[y])
	digits := func(of []int) int { return len(strconv.Itoa(slices.Max(of))) }
	return kit.Rows(len(easts)*len(norths), len(easts), func(i int) games.Button {
		at := point{easts[i%len(easts)], norths[len(norths)-1-i/len(easts)]}
		return games.Button{
			Label: fmt.Sprintf("%0*d, %0*d", digits(easts), at[x], digits(norths), at[y]), Style: games.Primary,
			Action: games.Play, Value: string(at.move()),
		}
	})
}

func thirds(s span) []int {
	return slices.Compact([]int{s.low + s.size()/6, s.low + s.size()/2, s.high - s.size()/6})
}
