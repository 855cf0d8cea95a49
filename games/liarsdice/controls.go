package liarsdice

import (
	"slices"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/internal/chat"
)

// controls has the moves on a public board and on the private one of the seat to move. The
// value of a Peek is the number of a finished roll to show, or empty for the one in play.
func (p painter) controls(s state) (rows []games.Row) {
	r := s.current()
	var others []games.Button
	if !p.Private {
		others = append(others, p.myDice())
	}
	if p.Seat == s.Turn || p.Seat == games.NoSeat {
		rows = p.moves(r)
	}
	if p.Seat == s.Turn && (p.Private || p.Own) {
		if menu := p.otherBids(r); len(menu.Buttons) > 1 {
			rows = append(rows, menu)
		}
	}
	if n := len(s.finished()); n > 0 {
		others = append(others, games.Button{Label: p.Printer.Sprintf("Last round"), Action: games.Peek, Value: strconv.Itoa(n)})
	}
	if len(others) > 0 {
		rows = append(rows, games.Row{Buttons: others})
	}
	return rows
}

func (p painter) myDice() games.Button {
	return games.Button{Label: p.Printer.Sprintf("My dice"), Emoji: "🎲", Style: games.Primary, Action: games.Peek}
}

// moves has the likely bid on each face and then the call, always in the same places.
func (p painter) moves(r roll) []games.Row {
	dice := r.dice()
	return kit.Rows(6, 3, func(i int) games.Button {
		if face := lowestFace + i; face <= highestFace {
			b := r.standing().likely(face, dice)
			button := p.bidButton(b, "×"+strconv.Itoa(b.Count))
			button.Disabled = b.Count > dice
			return button
		}
		return games.Button{Label: p.Printer.Sprintf("Liar!"), Style: games.Danger, Action: games.Play, Value: string(call), Disabled: len(r.Bids) == 0}
	})
}

// otherBids is a menu of the bids around the likely ones, which ends with a form for any other.
func (p painter) otherBids(r roll) games.Row {
	menu, likely, dice := games.Row{Menu: p.Printer.Sprintf("Another bid")}, r.likelyBids(), r.dice()
	for count := max(1, dice/4-1); count <= dice; count++ {
		for face := lowestFace; face <= highestFace && len(menu.Buttons) < chat.MaxItems-1; face++ {
			if b := (bid{count, face}); b.beats(r.standing().bid) && !slices.Contains(likely, b) {
				menu.Buttons = append(menu.Buttons, p.bidButton(b, string(b.move())))
			}
		}
	}
	menu.Buttons = append(menu.Buttons, games.Button{Label: p.Printer.Sprintf("Type a move"), Emoji: "⌨️", Action: games.Form})
	return menu
}

func (p painter) bidButton(b bid, label string) games.Button {
	return games.Button{Label: label, Emoji: p.die(ordinary, b.Face), Action: games.Play, Value: string(b.move())}
}

// pager leads from a finished roll to its neighbours, and back to the one in play.
func (p painter) pager(number, last int) []games.Row {
	return []games.Row{{Buttons: []games.Button{
		{Emoji: "⬅️", Action: games.Peek, Value: strconv.Itoa(number - 1), Disabled: number == 1},
		{Emoji: "➡️", Action: games.Peek, Value: strconv.Itoa(number + 1), Disabled: number == last},
		p.myDice(),
	}}}
}
