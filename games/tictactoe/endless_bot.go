package tictactoe

import (
	"context"
	"math/rand/v2"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/gomoku"
	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/games/tictactoe/internal/plane"
	"github.com/parlor/parlor/internal/locale"
)

// searchRadius gives the engine 25 by 25 cells.
var searchRadius = plane.Point{X: 12, Y: 12}

func (g endless) think(ctx context.Context, s state, bot games.Bot, rng *rand.Rand) (int, locale.Text) {
	b := g.position(s)
	if search.Careless(bot.Level, rng) {
		near := b.Around(12)
		return numberOf(near[rng.IntN(len(near))]), ""
	}
	ranked := b.Hottest()
	if bot.Level != games.Expert || len(ranked) == 1 {
		return numberOf(leaning(ranked, wideLean, rng)), ""
	}
	return g.search(ctx, s, b, ranked[0], s.Variant.work, rng).Move, ""
}

// evaluate proves only a win in one, since a search does not see beyond its window.
func (g endless) evaluate(ctx context.Context, s state, work int) outlook {
	if ctx.Err() != nil {
		return outlook{best: none} // Nothing is known. Ranking hundreds of full boards would take too long.
	}
	b := g.position(s)
	hottest := b.Hottest()[0]
	if b.Completes(hottest) != nil {
		return outlook{best: numberOf(hottest), leader: s.Turn, exact: true}
	}
	r := g.search(ctx, s, b, hottest, work, nil)
	r.Exact = false
	return searched(s, r, 0)
}

// search looks ahead in a window round the hottest cell, and the last move if that is near enough.
func (endless) search(ctx context.Context, s state, b plane.Board, hottest plane.Point, work int, rng *rand.Rand) search.Result {
	w := plane.Window{Centre: b.Last(), Radius: searchRadius}.Follow(hottest, 2*plane.Reach)
	r := gomoku.Position{Side: w.Columns(), Cells: cropped(s, b, w).Cells, Turn: int(s.Turn)}.Best(ctx, work, rng)
	if p := w.Point(r.Move); b.Legal(p) {
		r.Move = numberOf(p)
		return r
	}
	return search.Result{Move: numberOf(hottest)}
}
