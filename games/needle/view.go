package needle

import (
	"image"
	"strings"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/internal/locale"
)

// recent is how many guesses a map or a picture marks, and listed how many a board lists.
const recent, listed = 10, 4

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

func (g guess) spell(v games.Viewer) string {
	return g.At.String() + "\u00a0" + v.Piece(pieces.loose[g.Answer.index()])
}

func (g guess) sentence(v games.Viewer) string {
	return g.spell(v) + " " + answers[g.Answer.index()].sentence.In(v.Printer)
}

// View shows the field once: as a picture, or where there can be none as a map.
func (rules) View(s state, v games.Viewer) games.View {
	view, hunts := games.View{}, s.Hunts
	if v.Seat != games.NoSeat {
		hunts = hunts[v.Seat : v.Seat+1]
	}
	var field, prompt string
	switch {
	case v.Pictures:
		view.Picture, view.Alt = s.picture(hunts), describe(v.Printer, hunts, s.over())
	case len(hunts) == 1:
		// Two maps would be cut off.
		field = hunts[0].drawMap(v, s.over())
	}
	view.Rows, prompt = s.controls(v)
	view.Text = kit.Paragraph(field, s.reports(v), prompt)
	return view
}

func (s state) picture(hunts []hunt) func() image.Image {
	paint := hunt.paintLive
	if s.over() {
		paint = hunt.paintWhole
	}
	return func() image.Image { return picture(hunts, paint) }
}

// describe is the alt text of a picture of hunts.
func describe(p *message.Printer, hunts []hunt, over bool) string {
	var fields []string
	for _, h := range hunts {
		if left := h.left(); over {
			fields = append(fields, p.Sprintf("A field with the path of the guesses, and the needle at %s.", *h.Needle))
		} else {
			fields = append(fields, p.Sprintf("A field with hay left at x %s, y %s.", left[x], left[y]))
		}
	}
	return strings.Join(fields, " ")
}

// reports says how the hunts stand. A duellist's own comes last, next to the controls.
func (s state) reports(v games.Viewer) string {
	p, over, begun := v.Printer, s.over(), len(s.Hunts[0].Guesses) > 0
	if !s.duel() {
		h := s.Hunts[0]
		if !begun && !over {
			return p.Sprintf("A needle is hidden among %d points. Guess one, to learn which way it lies.", side*side)
		}
		return kit.Paragraph(h.earlier(v), h.latest(v), h.standing(p, over))
	}
	var lines []string
	if !begun && !over {
		lines = append(lines, "-# "+p.Sprintf("Each side hunts its own needle, and guesses are revealed together."))
	}
	for i := range s.Hunts {
		seat := (int(v.Seat) + 1 + i) % len(s.Hunts)
		h, name := s.Hunts[seat], "**"+v.Names[seat]+"**"
		switch {
		case v.Seat == games.NoSeat || over:
			lines = append(lines, name, h.latest(v), h.standing(p, over))
		case v.Seat == games.Seat(seat):
			lines = append(lines, h.latest(v), h.standing(p, over))
		default:
			n := h.left().points()
			name = locale.Count(p, n, "%s has %d point left.", "%s has %d points left.", name, n)
			lines = append(lines, strings.TrimSpace(name+" "+h.held(p)))
			continue
		}
		if !over {
			lines = append(lines, h.held(p))
		}
	}
	return kit.Paragraph(lines...)
}

// earlier lists the last few guesses before the latest.
func (h hunt) earlier(v games.Viewer) string {
	n := len(h.Guesses)
	if n < 2 {
		return ""
	}
	var words []string
	for _, g := range h.Guesses[max(0, n-listed) : n-1] {
		words = append(words, g.spell(v))
	}
	return "-# " + strings.Join(words, "  ")
}

func (h hunt) latest(v games.Viewer) string {
	if len(h.Guesses) == 0 {
		return ""
	}
	return h.Guesses[len(h.Guesses)-1].sentence(v)
}

func (h hunt) standing(p *message.Printer, over bool) string {
	switch n, left := len(h.Guesses), h.left(); {
	case h.found():
		return locale.Count(p, n, "That took you %d guess.", "That took you %d guesses.", n)
	case over:
		return p.Sprintf("The needle was at %s. Guesses made: %d.", *h.Needle, n)
	default:
		return locale.Count(p, left.points(), "%d point left: x %s, y %s", "%d points left: x %s, y %s", left.points(), left[x], left[y])
	}
}

func (h hunt) held(p *message.Printer) string {
	switch {
	case h.Held != nil:
		return p.Sprintf("🔒 Your guess %s is in.", *h.Held)
	case h.Ready:
		return p.Sprintf("🔒 The guess is in.")
	}
	return ""
}

// controls returns the rows, and a line on how to use them.
func (s state) controls(v games.Viewer) (rows []games.Row, prompt string) {
	p, h := v.Printer, s.Hunts[max(v.Seat, 0)]
	peek := func(label, emoji string, style games.Style) games.Button {
		return games.Button{Label: label, Emoji: emoji, Style: style, Action: games.Peek, Value: "map"}
	}
	switch {
	case s.over():
		return nil, ""
	case s.duel() && v.Seat == games.NoSeat:
		return []games.Row{{Buttons: []games.Button{peek(p.Sprintf("Guess"), "🎯", games.Primary), formButton(p)}}}, ""
	case h.Ready && v.Private:
		return []games.Row{{Buttons: []games.Button{peek(p.Sprintf("Refresh"), "🔄", "")}}}, ""
	case h.Ready:
		return nil, ""
	}
	// In the picker's last row, this saves the host a row of its own.
	var quit []games.Button
	if !s.duel() {
		quit = []games.Button{{Label: p.Sprintf("Give up"), Action: games.Quit}}
	} else if v.Own && !v.Private {
		quit = []games.Button{{Label: p.Sprintf("Resign"), Action: games.Quit}}
	}
	k := newPicker(h.left(), v.Draft)
	return k.controls(p, quit...), strings.TrimSpace(p.Sprintf("Guess %d.", len(h.Guesses)+1) + " " + k.prompt(p))
}
