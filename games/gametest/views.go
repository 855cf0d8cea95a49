package gametest

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
)

// The limits of [games.View].
const (
	maxText, maxWeight = 1300, 160
	maxRows            = chat.MaxRows - 1
)

var (
	displays = []games.Preference{games.ShowBoth, games.ShowColors, games.ShowDigits}
	inputs   = []games.Preference{games.UseButtons, games.UseTyping}
)

// viewer returns a viewer of a public board that is nobody's own. Its names are
// as long as Discord allows.
func (p *playout) viewer(seat games.Seat) games.Viewer {
	names := make([]string, p.setup.Seats)
	for i := range names {
		names[i] = strings.Repeat(string(rune('A'+i)), 32)
	}
	v := newViewer(seat, names)
	if p.language != nil {
		v.Printer = p.language.Printer()
	}
	return v
}

func newViewer(seat games.Seat, names []string) games.Viewer {
	return games.Viewer{
		Printer: locale.English.Printer(),
		Seat:    seat, Names: names, Display: games.ShowBoth, Input: games.UseButtons,
	}
}

func private(v games.Viewer) games.Viewer {
	v.Private, v.Own = true, true
	return v
}

func describe(v games.Viewer) string {
	return fmt.Sprintf("the viewer {Seat:%d Private:%t Own:%t Draft:%.50q Display:%s Input:%s}", v.Seat, v.Private, v.Own, v.Draft, v.Display, v.Input)
}

// checkViews draws a state for each kind of viewer, under random preferences.
func (p *playout) checkViews(r games.Round, withPicture bool) {
	live := r.Status().Result == nil
	viewers := []games.Viewer{p.viewer(games.NoSeat)}
	for seat := range games.Seat(p.setup.Seats) {
		if p.person(seat) {
			viewers = append(viewers, p.boards(seat)...)
		}
	}
	for i, v := range viewers {
		v.Display, v.Input = displays[p.rng.IntN(len(displays))], inputs[p.rng.IntN(len(inputs))]
		view := r.View(v)
		checkView(view, v, live)
		p.checkWithPieces(view, v, live, r.View)
		if withPicture && i == 0 && p.seed == 1 {
			checkPicture(view)
		}
		// A seat may peek at any time, on a board that is out of date too.
		for _, b := range controls(view) {
			if b.Action == games.Peek {
				peek, _ := follow(v, max(v.Seat, 0), b)
				view := r.View(peek)
				checkView(view, peek, live)
				p.checkWithPieces(view, peek, live, r.View)
			}
		}
		if v.Private {
			v.Draft = junk[p.rng.IntN(len(junk))]
			checkView(r.View(v), v, live)
			v.Draft = taunt
			if strings.Contains(r.View(v).Text, taunt) {
				failf("the view repeats a draft that it cannot read")
			}
		}
	}
}

func checkPicture(view games.View) {
	if view.Picture != nil {
		if picture := view.Picture(); picture == nil || picture.Bounds().Empty() {
			failf("View.Picture draws nothing")
		}
	}
}

func checkView(view games.View, v games.Viewer, live bool) {
	if fault := viewFault(view, live); fault != "" {
		failf("%s, for %s:\n%s", fault, describe(v), spell(view))
	}
	checkText("View.Text", view.Text)
}

// checkText catches a format that does not fit its arguments.
func checkText(what, text string) {
	if strings.Contains(text, "%!") || !utf8.ValidString(text) {
		failf("%s is garbled: %q", what, text)
	}
}

func viewFault(view games.View, live bool) string {
	most := maxText
	if markup.HasCustom(view.Text) {
		most = maxTextWithPieces
	}
	if n := markup.Length(view.Text); n > most {
		return fmt.Sprintf("the text is %d long, over %d", n, most)
	}
	if n := markup.Weight(view.Text); n > maxWeight {
		return fmt.Sprintf("the text has %d emoji, spans and line breaks, over %d", n, maxWeight)
	}
	if n := len(view.Rows); n > maxRows+1 || n > maxRows && !live {
		return fmt.Sprintf("there are too many rows: %d", n)
	}
	for _, row := range view.Rows {
		if fault := rowFault(row); fault != "" {
			return fault
		}
	}
	return ""
}

func rowFault(row games.Row) string {
	most := chat.MaxButtons
	if row.Menu != "" {
		most = chat.MaxItems
	}
	if len(row.Buttons) == 0 || len(row.Buttons) > most {
		return fmt.Sprintf("a row has %d entries, and must have 1 to %d", len(row.Buttons), most)
	}
	if markup.Length(row.Menu) > chat.MaxMenuPlaceholder {
		return fmt.Sprintf("a menu's text is over %d long", chat.MaxMenuPlaceholder)
	}
	for i, b := range row.Buttons {
		fault := buttonFault(b)
		twin := func(o games.Button) bool { return o.Action == b.Action && o.Value == b.Value }
		if row.Menu != "" && (b.Label == "" || b.Action == "" || b.Disabled || slices.ContainsFunc(row.Buttons[:i], twin)) {
			fault = "is in a menu, where each entry needs a label and an action of its own, and none can be disabled"
		}
		if fault != "" {
			return fmt.Sprintf("the control %+v %s", b, fault)
		}
	}
	return ""
}

func buttonFault(b games.Button) string {
	switch preference, _ := preferred(b); {
	case markup.Length(b.Label) > chat.MaxButtonLabel, strings.Contains(b.Label, "%!"), b.Label != "" && strings.TrimSpace(b.Label) == "":
		return "has a label that is too long, garbled or only spaces"
	case b.Emoji != "" && !isButtonEmoji(b.Emoji):
		return fmt.Sprintf("has %+q, which is not one long-established, fully qualified emoji", b.Emoji)
	case !slices.Contains([]games.Style{"", games.Primary, games.Success, games.Danger}, b.Style):
		return "has an unknown style"
	case !slices.Contains([]games.Action{"", games.Play, games.Draft, games.Peek, games.Form, games.Prefer, games.Quit}, b.Action):
		return "has an unknown action"
	case len(b.Value) > maxValue:
		return fmt.Sprintf("has a value of over %d bytes", maxValue)
	case b.Action == games.Play && (games.Move(b.Value) == games.Resign || games.Move(b.Value) == games.Timeout):
		return "plays a move of the host's: use the action Quit"
	case b.Action == games.Prefer && !slices.Contains(slices.Concat(displays, inputs), preference):
		return "has an unknown preference"
	}
	return ""
}

// isButtonEmoji leaves out Unicode's newest block of emoji. Discord publishes no
// list, and refuses a whole message over one emoji that it does not know.
func isButtonEmoji(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	_, _, piece := markup.ParseCustom(text)
	return piece || r < 0x1fa70 && markup.IsEmoji(text)
}

func sameView(a, b games.View) bool { return a.Text == b.Text && reflect.DeepEqual(a.Rows, b.Rows) }
