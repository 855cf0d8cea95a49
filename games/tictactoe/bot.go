package tictactoe

import (
	"context"
	"math/rand/v2"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/tictactoe/internal/grid"
	"github.com/parlor/parlor/games/tictactoe/internal/search"
)

// careless says whether this move is one of the two in three that the easy bot
// makes at random. It makes the rest as the medium bot would.
func careless(bot games.Bot, rng *rand.Rand) bool { return bot.Level == games.Easy && rng.IntN(3) > 0 }

// thinkSmall picks a cell, from 0 to 8, of one 3x3 board of the state.
func thinkSmall(s state, board int, goal grid.Goal, bot games.Bot, rng *rand.Rand) (int, string) {
	var (
		moves  grid.Set
		reason string
	)
	switch b := s.small(board); {
	case bot.Level == games.Expert:
		moves = goal.Expert(b)
	case bot.Level == textbook:
		moves, reason = grid.Textbook(b)
	case bot.Level == learner:
		played := smallGames(s)
		moves, reason = grid.Memory(bot.Memory).Recall(played[len(played)-1])
	case careless(bot, rng):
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

// depths is how many moves ahead the medium and expert bots look.
type depths struct{ medium, expert int }

// toTheEnd is a depth that leaves it to the work limit to end a search.
const toTheEnd = 81

// thinkAhead picks a move by search, at random among equals.
func thinkAhead(ctx context.Context, s state, p search.Position, d depths, bot games.Bot, rng *rand.Rand) int {
	if careless(bot, rng) {
		moves := p.Moves(nil)
		return moves[rng.IntN(len(moves))]
	}
	moves := search.Sensible(p)
	shuffle(moves, rng)
	if len(moves) == 1 {
		return moves[0]
	}
	if bot.Level == games.Expert {
		return search.Best(p, moves, d.expert, search.NewBudget(ctx, s.Variant.work)).Move
	}
	const quickWork = 2000
	return search.Best(p, moves, d.medium, search.NewBudget(ctx, quickWork)).Move
}

func shuffle(moves []int, rng *rand.Rand) {
	rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
}
