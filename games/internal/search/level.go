package search

import (
	"context"
	"math/rand/v2"

	"github.com/parlor/parlor/games"
)

const (
	// ToTheEnd is a depth that leaves it to the budget to end a search.
	ToTheEnd = 81
	// mediumWork is the most positions that the medium bot searches for a move.
	mediumWork = 2000
)

// Effort is how many moves ahead the medium and expert bots look, and how many
// positions the expert may search for a move.
type Effort struct{ MediumDepth, ExpertDepth, Work int }

// Careless says whether this move is one of the two in three that the easy bot
// makes at random. It makes the rest as the medium bot would.
func Careless(level games.Level, rng *rand.Rand) bool { return level == games.Easy && rng.IntN(3) > 0 }

// Pick chooses a move as a bot of some level, at random among equals.
func Pick(ctx context.Context, p Position, level games.Level, effort Effort, rng *rand.Rand) int {
	if Careless(level, rng) {
		moves := p.Moves(nil)
		return moves[rng.IntN(len(moves))]
	}
	moves := Sensible(p)
	Shuffle(moves, rng)
	switch {
	case len(moves) == 1:
		return moves[0]
	case level == games.Expert:
		return Best(p, moves, effort.ExpertDepth, NewBudget(ctx, effort.Work)).Move
	}
	return Best(p, moves, effort.MediumDepth, NewBudget(ctx, mediumWork)).Move
}

// Shuffle puts moves in a random order.
func Shuffle(moves []int, rng *rand.Rand) {
	rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
}

// Analyze searches as deep as some number of positions allows.
func Analyze(ctx context.Context, p Position, work int) Result {
	return Best(p, Sensible(p), ToTheEnd, NewBudget(ctx, work))
}

// Leader returns the seat that a score for the seat to move puts ahead by at
// least the margin, or NoSeat. With a margin of 0, only a forced win does.
func Leader(turn games.Seat, score, margin int) games.Seat {
	if margin == 0 {
		margin = Decided
	}
	switch {
	case score >= margin:
		return turn
	case score <= -margin:
		return 1 - turn
	}
	return games.NoSeat
}
