package tictactoe

import (
	"context"
	"math/rand/v2"

	"github.com/parlor/parlor/games/internal/gomoku"
	"github.com/parlor/parlor/games/internal/search"
)

const (
	// gomokuSide is the side of the smallest board that the gomoku engine plays.
	gomokuSide = 10
	// gomokuWork is how many of that engine's positions a unit of a variant's work buys.
	gomokuWork = 2
)

// best searches a game of two players with the engine that suits it. If rng is not nil,
// it breaks ties.
func (g lineGame) best(ctx context.Context, s state, work int, rng *rand.Rand) search.Result {
	if side := g.shape.Side; g.shape.Run == 5 && side >= gomokuSide {
		return gomoku.Position{Side: side, Cells: s.Cells, Turn: int(s.Turn)}.Best(ctx, work*gomokuWork, rng)
	}
	if rng == nil {
		return g.position(s).Best(ctx, work, nil)
	}
	return g.position(s).Best(ctx, work, func(moves []int) { search.Shuffle(moves, rng) })
}
