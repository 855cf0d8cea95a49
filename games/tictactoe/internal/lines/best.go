package lines

import (
	"context"
	"slices"

	"github.com/parlor/parlor/games/internal/search"
)

// Best returns the strongest move that it finds within some number of positions.
// If shuffle is not nil, it orders the moves to consider, which breaks ties.
func (p *Position) Best(ctx context.Context, work int, shuffle func([]int)) search.Result {
	budget := search.NewBudget(ctx, work)
	p.chaser.budget = budget

	moves := p.Moves(nil)
	if p.goal == FirstLine {
		if cell, n := p.shortestChase(deepEffort); n > 0 {
			return search.Result{Move: cell, Score: search.Won - n, Exact: true}
		}
		if len(moves) > 1 {
			moves = p.safeFromChase(moves, budget)
		}
	}
	if shuffle != nil && ctx.Err() == nil {
		shuffle(moves)
	}
	if p.shape.Cells > provable || p.goal == MostLines {
		best := search.Best(p, moves, p.free, budget)
		best.Exact = best.Exact && !p.narrowed
		return best
	}
	// A deep search finds every move a draw. Building towards a fork gives the
	// opponent a chance to go wrong, and the proof keeps it safe.
	slices.SortStableFunc(moves, func(a, b int) int { return p.promise(b) - p.promise(a) })
	for _, cell := range p.Hottest(nil, p.free) {
		if !slices.Contains(moves, cell) {
			moves = append(moves, cell)
		}
	}
	return p.prove(moves, budget)
}

// promise rates a cell by the lines that it builds. A single threat is blocked at
// once, which wastes its line, so it adds nothing.
func (p *Position) promise(cell int) (sum int) {
	for _, line := range p.shape.through[cell] {
		if mine := int(p.marks[line][p.turn]); p.marks[line][p.turn^1] == 0 && mine < p.shape.Run-2 {
			sum += 1 + 2*mine
		}
	}
	return sum
}

// safeFromChase returns the hottest moves after which the opponent has no chase, or
// the given ones if every move loses so.
func (p *Position) safeFromChase(fallback []int, budget *search.Budget) []int {
	var safe []int
	for i, cell := range p.Hottest(nil, min(p.free, 4*beam)) {
		if budget.Spent() || len(safe) == beam+beam/2 || i >= 2*beam && len(safe) > 0 {
			break
		}
		p.Play(cell)
		if _, n := p.chase(deepEffort); n == 0 {
			safe = append(safe, cell)
		}
		p.Undo(cell)
	}
	if len(safe) == 0 {
		return fallback
	}
	return safe
}
