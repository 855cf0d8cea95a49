package kit

import (
	"slices"
	"unicode/utf8"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
)

const (
	// tapRows is how many rows of buttons a step may take, under a board of eight lines.
	tapRows = 2
	// These are the widths of a narrow phone's row, of a button's padding and of its
	// emoji, in letters.
	rowLetters, paddingLetters, emojiLetters = 32, 4, 3
)

// Tap is one step of a move that is picked in several, such as a piece and then a square.
type Tap struct {
	// Draft spells the move up to and with this step, as "e2" and then "e2-e4". It is the
	// next [games.Viewer.Draft], from which the view can show what has been chosen.
	// Moves that begin alike give equal drafts. That of a move's last tap is not used.
	Draft string
	// Label and Emoji are what its button shows.
	Label, Emoji string
	// Prompt asks for this step, as "Pick a square". It heads a menu of such
	// taps, so it must not be empty.
	Prompt string
}

// Taps offers moves step by step, in at most four rows. A step has a button for each
// choice if they fit in two rows of a phone, and otherwise menus of up to 75 choices.
// Under them are a form and, once a move is begun, a way back. Only a move's last tap
// makes it, even where there is no other choice. With no legal move there are no rows.
func Taps(legal []games.Move, v games.Viewer, taps func(games.Move) []Tap) []games.Row {
	if len(legal) == 0 {
		return nil
	}
	next := tapsAfter(v.Draft, legal, taps)
	if len(next.choices) == 0 {
		next = tapsAfter("", legal, taps)
	}
	last := games.Row{Buttons: []games.Button{formButton(v)}}
	if next.back != "" {
		last.Buttons = append(last.Buttons, backButton(v, next.back))
	}
	if across := fitAcross(next.choices); len(next.choices) <= tapRows*across {
		return append(Rows(len(next.choices), across, func(i int) games.Button { return next.choices[i] }), last)
	}
	return append(menus(next.choices, func(entries []games.Button) string {
		if len(entries) == len(next.choices) {
			return next.prompt
		}
		return next.prompt + " (" + entries[0].Label + " – " + entries[len(entries)-1].Label + ")"
	}), last)
}

// fitAcross is how many such buttons a narrow phone shows in a row.
func fitAcross(buttons []games.Button) int {
	widest := 0
	for _, b := range buttons {
		width := utf8.RuneCountInString(b.Label)
		if b.Emoji != "" && b.Label != "" {
			width += emojiLetters
		}
		widest = max(widest, width)
	}
	return max(1, min(chat.MaxButtons, rowLetters/(widest+paddingLetters)))
}

// stage is what can follow the start of a move.
type stage struct {
	choices []games.Button
	prompt  string
	// back is the draft before this one, or empty at the first step.
	back string
}

func tapsAfter(draft string, legal []games.Move, taps func(games.Move) []Tap) (s stage) {
	offered := map[string]bool{}
	for _, move := range legal {
		steps := taps(move)
		at := 1 + slices.IndexFunc(steps[:len(steps)-1], func(t Tap) bool { return t.Draft == draft })
		switch {
		case at == 0 && draft != "":
			continue
		case at == 1:
			s.back = noDraft
		case at > 1:
			s.back = steps[at-2].Draft
		}
		tap := steps[at]
		s.prompt = tap.Prompt
		if at == len(steps)-1 {
			s.choices = append(s.choices, games.Button{Label: tap.Label, Emoji: tap.Emoji, Action: games.Play, Value: string(move)})
		} else if !offered[tap.Draft] {
			offered[tap.Draft] = true
			s.choices = append(s.choices, games.Button{Label: tap.Label, Emoji: tap.Emoji, Action: games.Draft, Value: tap.Draft})
		}
	}
	return s
}
