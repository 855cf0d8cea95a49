package kit

import (
	"slices"

	"github.com/parlor/parlor/games"
)

// Forfeits says whether a move is one by which a seat leaves the round.
func Forfeits(move games.Move) bool { return move == games.Resign || move == games.Timeout }

// Won returns the result of a round that one seat won and the others lost. With
// [games.NoSeat] as the winner, all draw.
func Won(seats int, winner games.Seat) *games.Result {
	if winner == games.NoSeat {
		return &games.Result{Outcomes: slices.Repeat([]games.Outcome{games.Draw}, seats)}
	}
	result := &games.Result{Outcomes: slices.Repeat([]games.Outcome{games.Loss}, seats)}
	result.Outcomes[winner] = games.Win
	return result
}

// Ranked returns the result, with places, of a round in which the seat with more
// points is ahead. The leaders win, unless every seat ties, which is a draw. Give
// the seats of a team equal points, and a seat that left fewer than any that stayed.
func Ranked(points []int) *games.Result {
	result := Won(len(points), games.NoSeat)
	for seat, own := range points {
		place := 1
		for _, other := range points {
			if other > own {
				place++
			}
		}
		result.Places = append(result.Places, place)
		if place > 1 {
			result.Outcomes[seat] = games.Loss
		} else if own > slices.Min(points) {
			result.Outcomes[seat] = games.Win
		}
	}
	return result
}
