package records

import (
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
)

// Position is what a board was drawn for: the round, then the step of each seat
// that was awaited, as in "0.3." or "2..4". Each seat has its own step so that
// one's move does not make another's simultaneous move stale.
type Position string

// Position returns the position that the match is in.
func (m *Match) Position() Position {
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
func (p Position) Holds(m *Match, seat games.Seat) bool {
	then, now := strings.Split(string(p), "."), strings.Split(string(m.Position()), ".")
	return len(then) == len(now) && then[0] == now[0] && now[seat+1] != "" && then[seat+1] == now[seat+1]
}
