package tictactoe

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/games/tictactoe/internal/grid"
	"github.com/parlor/parlor/games/tictactoe/internal/lines"
	"github.com/parlor/parlor/games/tictactoe/internal/plane"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/locale"
)

// face is how the cells of a line game are named and drawn. Its methods are
// those of a form.
type face interface {
	ask(state) (prompt locale.Text, example int)
	read(s state, text string) (int, error)
	spell(cell int) games.Move
	board(state, games.Viewer) games.View
	diagram(s state, v games.Viewer, pointed int) games.View
}

// lineGame is the form of every variant in which a move marks any free cell of
// one shape. A move is its cell.
type lineGame struct {
	face
	shape *lines.Shape
	// solved is the goal of a 3x3 game, which the bot knows by heart, or 0.
	solved grid.Goal
	// pairGoal is the goal when two play. More always race for the first line.
	pairGoal lines.Goal
}

// filledByTwo has two players fill the board and count their lines.
func (g lineGame) filledByTwo() lineGame {
	g.pairGoal = lines.MostLines
	return g
}

func (g lineGame) goal(s state) lines.Goal {
	if s.Seats > 2 {
		return lines.FirstLine
	}
	return g.pairGoal
}

func (g lineGame) cells() int { return g.shape.Cells }

func (g lineGame) play(s *state, cell int) error {
	if err := s.mark(cell, g.spell(cell)); err != nil {
		return err
	}
	made := g.shape.Completes(s.Cells, cell, s.Cells[cell])
	s.Line = slices.Compact(slices.Sorted(slices.Values(slices.Concat(made...))))
	full := !strings.ContainsRune(s.Cells, lines.Empty)
	switch {
	case g.goal(*s) == lines.MostLines:
		if s.award(len(made)); full {
			s.end(s.leader())
		}
	case made != nil && g.solved == grid.LineLoses:
		s.end(1 - s.Turn)
	case made != nil:
		s.end(s.Turn)
	case full:
		s.end(games.NoSeat)
	}
	s.pass()
	return nil
}

func (g lineGame) think(ctx context.Context, s state, bot games.Bot, rng *rand.Rand) (int, locale.Text) {
	switch {
	case g.solved != 0:
		return thinkSmall(s, 0, g.solved, bot, rng)
	case search.Careless(bot.Level, rng):
		return g.randomCell(s, rng), ""
	case s.Seats > 2:
		moves := g.shape.RankForMany(s.Cells, turnOrder(s))
		if bot.Level == games.Expert {
			return moves[0], ""
		}
		return g.pickRanked(moves, rng), ""
	}
	p := g.position(s)
	switch moves := p.Moves(nil); {
	case len(moves) == 1:
		return moves[0], ""
	case bot.Level != games.Expert && g.pairGoal == lines.MostLines:
		return g.pickRanked(search.Sensible(p), rng), ""
	case bot.Level != games.Expert:
		return g.pickRanked(moves, rng), ""
	}
	return g.best(ctx, s, s.Variant.work, rng).Move, ""
}

func (g lineGame) position(s state) *lines.Position {
	return lines.NewPosition(g.shape, g.pairGoal, s.Cells, int(s.Turn))
}

// randomCell picks a cell without thought. On a wide board it stays near the play,
// where a beginner would.
func (g lineGame) randomCell(s state, rng *rand.Rand) int {
	free := lines.Free(s.Cells)
	if g.shape.Side > chat.MaxButtons {
		free = g.shape.Nearest(free, s.Last, 12)
	}
	return free[rng.IntN(len(free))]
}

// pickRanked picks from ranked moves with a lean to the first. The lean is slight on
// a board that is small or has few lines, where a sound ranking alone would never lose.
func (g lineGame) pickRanked(ranked []int, rng *rand.Rand) int {
	if g.shape.Cells <= chat.MaxButtons*chat.MaxButtons || len(g.shape.Lines) < g.shape.Cells {
		return leaning(ranked, 0.2, rng)
	}
	return leaning(ranked, wideLean, rng)
}

// wideLean is how far the medium bot leans to its first choice on a large board.
const wideLean = 0.75

// leaning takes each of some ranked moves in turn with a chance, and else any.
func leaning[M int | plane.Point](ranked []M, lean float64, rng *rand.Rand) M {
	for _, move := range ranked {
		if rng.Float64() < lean {
			return move
		}
	}
	return ranked[rng.IntN(len(ranked))]
}

// turnOrder spells the marks of the seats still playing, from the one to move.
func turnOrder(s state) string {
	order := make([]byte, s.Seats-len(s.Left))
	for i := range order {
		order[i] = lines.Marks[s.Turn]
		s.pass()
	}
	return string(order)
}

func (g lineGame) evaluate(ctx context.Context, s state, work int) outlook {
	switch {
	case g.solved != 0:
		return evaluateSmall(s, 0, g.solved)
	case s.Seats > 2:
		order := turnOrder(s)
		moves := g.shape.RankForMany(s.Cells, order)
		if g.shape.Completes(s.Cells, moves[0], order[0]) != nil {
			return outlook{best: moves[0], leader: s.Turn, exact: true}
		}
		return outlook{best: moves[0], leader: games.NoSeat}
	}
	margin := 0
	if g.pairGoal == lines.MostLines {
		margin = 3 * 8 // Three lines, at 2³ each.
	}
	return searched(s, g.best(ctx, s, work, nil), margin)
}
