package control

import (
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
)

// The verbs of a match's controls. The first argument is the match's id.
const (
	// Game is one of a game's own controls. See [Press].
	Game = "g"
	// Submit is the form of a turn. Its second argument is a [Position].
	Submit = "submit"

	Accept  = "accept"
	Decline = "decline"
	Cancel  = "cancel"
	// Begin starts an open challenge with fewer than all its seats taken.
	Begin = "begin"
	// Resign gives up, after asking where much is at stake. Forsake always asks,
	// and Concede is the answer yes.
	Resign  = "resign"
	Forsake = "forsake"
	Concede = "concede"
	// Withdraw is the answer yes for an invitation, and never gives up a match.
	Withdraw = "withdraw"
	// Next skips the pause between two rounds.
	Next    = "next"
	Slower  = "slower"
	Faster  = "faster"
	Rematch = "rematch"
	// Show brings the board to the bottom of the channel.
	Show = "show"
	// Review opens a replay. Further arguments are a round and a page.
	Review = "review"
	// Share posts a daily puzzle's result.
	Share = "share"
	// Dismiss closes a private question. It has no arguments.
	Dismiss = "dismiss"
)

// Position is what a board was drawn for: the round, then the step of each seat
// that was awaited, as in "0.3." or "2..4". Each seat has its own step so that
// one's move does not make another's simultaneous move stale.
type Position string

// PositionOf returns the position that a match is in.
func PositionOf(m *records.Match) Position {
	b := strconv.AppendInt(make([]byte, 0, 16), int64(m.Round), 10)
	for seat := range m.Sides {
		b = append(b, '.')
		if m.Turn(games.Seat(seat)) != nil {
			b = strconv.AppendInt(b, int64(m.Sides[seat].Step), 10)
		}
	}
	return Position(b)
}

// Holds says whether the match still waits for the move that the position
// offered to a seat.
func (p Position) Holds(m *records.Match, seat games.Seat) bool {
	then, now := strings.Split(string(p), "."), strings.Split(string(PositionOf(m)), ".")
	return len(then) == len(now) && then[0] == now[0] && now[seat+1] != "" && then[seat+1] == now[seat+1]
}

// Press is a use of one of a game's controls.
type Press struct {
	Match    string
	Position Position
	Action   games.Action
	Value    string
}

// ButtonID spells a press as a button's id. The slot keeps equal buttons apart.
func (p Press) ButtonID(slot int) string {
	return Spell(Game, p.Match, string(p.Position), strconv.Itoa(slot), p.ItemValue())
}

// MenuID spells the id of a menu, whose entries hold the action and value.
func (p Press) MenuID(slot int) string {
	return Spell(Game, p.Match, string(p.Position), strconv.Itoa(slot))
}

// ItemValue spells the value of a menu's entry.
func (p Press) ItemValue() string { return string(p.Action) + ":" + p.Value }

// Press reads an id of the verb [Game], with what was picked if it is a menu's.
func (id ID) Press(picked []string) Press {
	what := id.Rest(3)
	if len(picked) > 0 {
		what = picked[0]
	}
	action, value, _ := strings.Cut(what, ":")
	return Press{Match: id.Arg(0), Position: Position(id.Arg(1)), Action: games.Action(action), Value: value}
}
