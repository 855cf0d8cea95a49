package liarsdice

import (
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

// A draft is one of these and a number: of a finished roll to show, or of the least count
// for the buttons to bid.
const rollDraft, countDraft = "r", "n"

// drafted returns the number in the viewer's draft, or 0 unless it is of this kind and at most limit.
func (p painter) drafted(kind string, limit int) int {
	digits, ok := strings.CutPrefix(p.Draft, kind)
	if n, err := strconv.Atoi(digits); ok && err == nil && n > 0 && n <= limit {
		return n
	}
	return 0
}

// controls takes three rows at most, which leaves a phone room for eight players and a
// showdown. A shared board has the moves too, for whoever knows their dice.
func (p painter) controls(s state) []games.Row {
	r, moving := s.current(), p.Seat == s.Turn
	dice := r.dice()
	if least := p.drafted(countDraft, dice); least > 0 && moving {
		lower := countButton(p.Printer.Sprintf("Lower"), least-1)
		lower.Disabled = least <= r.standing().raise(highestFace).Count
		return append(p.moves(r, least), games.Row{Buttons: []games.Button{
			p.higher(r, least), lower, {Label: p.Printer.Sprintf("Type"), Action: games.Form},
		}})
	}
	var (
		rows []games.Row
		last games.Row
	)
	if moving || p.Seat == games.NoSeat {
		rows = p.moves(r, openingCount(dice))
	}
	if !p.Private {
		last.Buttons = append(last.Buttons, p.myDice())
	} else if moving {
		last.Buttons = append(last.Buttons, p.higher(r, openingCount(dice)))
	}
	if n := len(s.finished()); n > 0 {
		last.Buttons = append(last.Buttons, games.Button{Label: p.Printer.Sprintf("Last round"), Action: games.Peek, Value: rollDraft + strconv.Itoa(n)})
	}
	last.Buttons = append(last.Buttons, games.Button{Label: p.Printer.Sprintf("Resign"), Action: games.Quit})
	return append(rows, last)
}

// moves has the lowest raise on each face with at least some count, and then the call, always
// in the same places.
func (p painter) moves(r roll, least int) []games.Row {
	return kit.Rows(6, 3, func(i int) games.Button {
		face := lowestFace + i
		if face > highestFace {
			return games.Button{Label: p.Printer.Sprintf("Liar!"), Style: games.Danger, Action: games.Play, Value: string(call), Disabled: len(r.Bids) == 0}
		}
		b := r.standing().raise(face)
		b.Count = max(b.Count, least)
		return games.Button{
			Emoji: p.die(ordinary, face), Label: "×" + strconv.Itoa(b.Count),
			Action: games.Play, Value: string(b.move()), Disabled: b.Count > r.dice(),
		}
	})
}

// higher adds one to the lowest count that the buttons bid.
func (p painter) higher(r roll, least int) games.Button {
	least = 1 + max(least, r.standing().raise(highestFace).Count)
	button := countButton(p.Printer.Sprintf("Higher"), least)
	button.Disabled = least > r.dice()
	return button
}

func countButton(label string, least int) games.Button {
	return games.Button{Label: label, Action: games.Draft, Value: countDraft + strconv.Itoa(least)}
}

func (p painter) myDice() games.Button {
	return games.Button{Label: p.Printer.Sprintf("My dice"), Style: games.Primary, Action: games.Peek}
}

// pager leads from a finished roll to its neighbours, and back to the one in play.
func (p painter) pager(number, last int) []games.Row {
	return []games.Row{{Buttons: []games.Button{
		{Emoji: "⬅️", Action: games.Peek, Value: rollDraft + strconv.Itoa(number-1), Disabled: number == 1},
		{Emoji: "➡️", Action: games.Peek, Value: rollDraft + strconv.Itoa(number+1), Disabled: number == last},
		p.myDice(),
	}}}
}
