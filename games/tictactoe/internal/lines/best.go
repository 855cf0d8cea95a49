package lines

import (
	"context"
	"slices"

	"github.com/parlor/parlor/games/tictactoe/internal/search"
)

// Best returns the strongest move that it finds within some number of positions.
// If shuffle is not nil, it orders the moves to consider, which breaks ties.
func (p *Position) Best(ctx context.Context, work int, shuffle func([]int)) search.Result {
	small := p.shape.Cells <= provable
	budget := search.NewBudget(ctx, work)
	if small {
		budget = search.NewBudget(ctx, work/32) // The proof gets the work.
	}
	p.chaser.budget = budget

	moves := p.Moves(nil)
	if p.goal == FirstLine {
		if cell, n := p.shortestChase(scrutiny); n > 0 {
			return search.Result{Move: cell, Score: search.Won - n, Exact: true}
		}
		if len(moves) > 1 {
			moves = p.unchased(moves, budget)
		}
	}
	if shuffle != nil && !budget.Spent() && ctx.Err() == nil {
		shuffle(moves)
	}
	best := search.Best(p, moves, p.free, budget)
	if !small {
		best.Exact = best.Exact && !p.narrowed
		return best
	}
	others := slices.DeleteFunc(p.Hottest(nil, p.free), func(cell int) bool { return cell == best.Move })
	return p.prove(append([]int{best.Move}, others...), search.NewBudget(ctx, work))
}

// unchased returns the hottest moves after which the opponent has no chase, or
// the given ones if every move loses so.
func (p *Position) unchased(fallback []int, budget *search.Budget) []int {
	var safe []int
	for i, cell := range p.Hottest(nil, min(p.free, 4*beam)) {
		if budget.Spent() || len(safe) == beam+beam/2 || i >= 2*beam && len(safe) > 0 {
			break
		}
		p.Play(cell)
		if _, n := p.chase(scrutiny); n == 0 {
			safe = append(safe, cell)
		}
		p.Undo(cell)
	}
	if len(safe) == 0 {
		return fallback
	}
	return safe
}
