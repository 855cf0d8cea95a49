package tictactoe

import (
	"context"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/tictactoe/internal/grid"
	"github.com/parlor/parlor/games/tictactoe/internal/search"
)

// outlook is what the coach makes of a position.
type outlook struct {
	// best is the move to make, or none where there is nothing to advise.
	best int
	// leader wins with best play. It is NoSeat if nobody does.
	leader games.Seat
	// exact is set if that is proven, and not an estimate.
	exact bool
}

// worth is 1, 0 or -1 as a seat stands to win, draw or lose.
func (o outlook) worth(seat games.Seat) int {
	switch o.leader {
	case seat:
		return 1
	case games.NoSeat:
		return 0
	}
	return -1
}

// leaderBy names the leader for a value as the seat to move sees it.
func leaderBy(s state, value int) games.Seat {
	switch {
	case value > 0:
		return s.Turn
	case value < 0:
		return 1 - s.Turn
	}
	return games.NoSeat
}

func weighSmall(s state, board int, goal grid.Goal) outlook {
	b := s.small(board)
	return outlook{best: goal.Expert(b).First(), leader: leaderBy(s, goal.Value(b)), exact: true}
}

func lookAhead(ctx context.Context, p search.Position, work int) search.Result {
	return search.Best(p, search.Sensible(p), toTheEnd, search.NewBudget(ctx, work))
}

// searched reads a search's result. A score beyond the margin makes a leader;
// with a margin of 0, only a forced win does.
func searched(s state, r search.Result, margin int) outlook {
	if margin == 0 {
		margin = search.Decided
	}
	return outlook{best: r.Move, leader: leaderBy(s, r.Score/margin), exact: r.Exact}
}
