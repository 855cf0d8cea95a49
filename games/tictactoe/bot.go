package tictactoe

import (
	"math/rand/v2"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/games/tictactoe/internal/grid"
	"github.com/parlor/parlor/internal/locale"
)

// thinkSmall picks a cell, from 0 to 8, of one 3x3 board of the state.
func thinkSmall(s state, board int, goal grid.Goal, bot games.Bot, rng *rand.Rand) (int, locale.Text) {
	var (
		moves  grid.Set
		reason locale.Text
	)
	switch b := s.small(board); {
	case bot.Level == games.Expert:
		moves = goal.Expert(b)
	case bot.Level == textbook:
		moves, reason = grid.Textbook(b)
	case bot.Level == learner:
		played := smallGames(s)
		moves, reason = grid.Memory(bot.Memory).Recall(played[len(played)-1])
	case search.Careless(bot.Level, rng):
		moves = b.Free()
	default:
		moves = goal.Medium(b)
	}
	return moves.Draw(rng), reason
}

// smallGames reads the log of a plain variant as the cells played in each grid.
func smallGames(s state) [][]int {
	played := [][]int{nil}
	for entry := range strings.FieldsSeq(s.Log) {
		switch last := len(played) - 1; {
		case isDigit(entry[0]):
			played[last] = append(played[last], int(entry[0]-'1'))
		case entry[0] != '!' && played[last] != nil:
			played = append(played, nil)
		}
	}
	return played
}

// Learn keeps each grid that ended in a line.
func (rules) Learn(final state, seat games.Seat, memory []byte) []byte {
	if !final.Variant.plain {
		return memory
	}
	for i, moves := range smallGames(final) {
		board := 0
		if final.Picked != nil {
			board = final.Picked[i]
		}
		if winner, _ := final.smallResult(board); winner != games.NoSeat {
			memory = grid.Memory(memory).Keep(moves, winner == seat)
		}
	}
	return memory
}
