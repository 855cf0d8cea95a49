package pente

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/gomoku"
	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/games/kit"
)

// How many positions a level searches for a move, and a review for a whole round.
const (
	mediumWork = 150
	expertWork = 300_000
	reviewWork = 3 * expertWork
)

const (
	// nearby is how many cells round the last move a careless move picks from.
	nearby = 12
	// winningScore is the estimate at which a review calls a seat winning.
	winningScore = 800
)

// engine is the position as the engine takes it.
func (p position) engine() gomoku.Position {
	e := gomoku.Position{Side: side, Cells: p.Cells, Turn: int(p.Next), Captures: true, Taken: p.Pairs}
	for cell := range cells {
		if p.barred(cell) {
			e.Barred = append(e.Barred, cell)
		}
	}
	return e
}

func (rules) Think(ctx context.Context, s state, bot games.Bot, rng *rand.Rand) games.Thought {
	p, work := s.Position, 0
	switch bot.Level {
	case games.Expert:
		work = expertWork
	case games.Medium:
		work = mediumWork
	}
	best := p.engine().Best(ctx, work, rng).Move
	if search.Careless(bot.Level, rng) && !p.place(best).won() {
		near := grid.Nearest(p.open(), p.Last, nearby)
		best = near[rng.IntN(len(near))]
	}
	return games.Thought{Move: grid.Name(best)}
}

// Review has a summary, and then a page for each stone after the first.
func (rules) Review(ctx context.Context, final state, page int, v games.Viewer) (games.View, int) {
	work := min(reviewWork/(1+len(final.Moves)), expertWork/4)
	coach := kit.Coach[*position]{
		Symbols: symbols[:],
		Play:    func(p *position, move games.Move) *position { return new(p.Play(move)) },
		Diagram: func(p *position, better games.Move) games.View { return p.Draw(v, better) },
		Evaluate: func(p *position) kit.Outlook {
			if p.over() {
				return kit.Outlook{Leader: search.Leader(0, p.Score(), 1), Proven: true}
			}
			found := p.engine().Best(ctx, work, nil)
			return kit.Outlook{Best: grid.Name(found.Move), Leader: search.Leader(p.Next, found.Score, winningScore), Proven: found.Exact}
		},
	}
	steps, now := make([]kit.Step[*position], len(final.Moves)), &final.Opening
	for i, move := range final.Moves {
		if !slices.Contains(now.Moves(), move) {
			return coach.Unreplayable(&final.Position, v)
		}
		steps[i] = kit.Step[*position]{Before: now, After: coach.Play(now, move), Seat: now.Next, Move: move}
		now = steps[i].After
	}
	if page <= 0 {
		v.Names = nil // Under so large a board, a summary has no room for names.
	}
	return coach.Review(ctx, steps, now, page, v)
}
