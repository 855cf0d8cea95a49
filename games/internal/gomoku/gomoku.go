// Package gomoku is the engine for five or more in a row on a square board, with or
// without Pente's captures.
//
// Every free cell knows what a stone there would make along each of its four lines,
// and a move updates only the cells in line with it. From that come the moves worth
// trying, their order and the score. A search stops by work done, so that its result
// repeats, and its memory is one table of at most 1.5 MiB.
package gomoku

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/games/internal/search"
)

const (
	// MaxSide is the side of the largest board.
	MaxSide = 32
	// Empty is a cell with no stone.
	Empty = '.'
	// Stones has the stone of each player.
	Stones = "XO"
	// PairsToWin is how many captures win.
	PairsToWin = 5
)

// Position is a game that is not over: nobody has won, and a cell is free.
type Position struct {
	// Side is at most MaxSide.
	Side int
	// Cells has Empty or one of Stones for each cell, in reading order. A move is an index of it.
	Cells string
	// Turn is the player to move, 0 or 1.
	Turn int

	// Captures turns on Pente's rule, and Taken counts the pairs that each player has captured.
	Captures bool
	Taken    [2]int
	// Barred has free cells that this move may not take. It must leave at least one.
	Barred []int
}

// Best returns the strongest move that it finds within some number of positions. With
// no work, or a context that has ended, it still takes a win and blocks a four. If rng
// is not nil, it varies the choice among moves that look alike.
//
// The result is exact only where a run of fours forces it. Any other score beyond
// ±[search.Decided] comes from a search that leaves out moves far from the play.
func (p Position) Best(ctx context.Context, work int, rng *rand.Rand) search.Result {
	s := newSearcher(ctx, newBoard(p), work)
	result := s.best(s.firstMoves(p, rng))
	result.Move = s.cell(result.Move)
	return result
}

// Ranked returns the moves that look best without a search, best first. It keeps to
// the wins if there are any, or else to the answers to a four or an open three.
func (p Position) Ranked(rng *rand.Rand) []int {
	b := newBoard(p)
	moves := b.firstMoves(p, rng)
	for i, at := range moves {
		moves[i] = b.cell(at)
	}
	return moves
}

// firstMoves returns the spots to try in the position that the board was made from.
func (b *board) firstMoves(p Position, rng *rand.Rand) []int {
	var free, barred set
	for _, cell := range p.Barred {
		barred.flip(b.spot(cell))
	}
	for cell := range len(p.Cells) {
		if at := b.spot(cell); p.Cells[cell] == Empty && !barred.has(at) {
			free.flip(at)
		}
	}
	worthwhile, _ := b.candidates()
	for i := range worthwhile {
		worthwhile[i] &= free[i]
	}
	if worthwhile == (set{}) {
		worthwhile = free
	}
	moves := b.list(nil, &worthwhile)
	if rng != nil {
		search.Shuffle(moves, rng)
	}
	remoteness := func(at int) int {
		x, y := 2*(b.cell(at)%b.side)+1-b.side, 2*(b.cell(at)/b.side)+1-b.side
		return x*x + y*y
	}
	slices.SortStableFunc(moves, func(x, y int) int {
		if hotter := b.heat(y) - b.heat(x); hotter != 0 {
			return hotter
		}
		return remoteness(x) - remoteness(y)
	})
	if b.key == 0 {
		return moves[:1] // Nothing tells the cells of an empty board apart but the centre.
	}
	return moves
}
