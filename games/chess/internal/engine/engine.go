// Package engine chooses moves in chess and tic-tac-chess.
//
// It has its own move generator, on bitboards, since a search needs a million
// positions a second. A search is bounded by the positions that it visits, so equal
// inputs give equal moves. It keeps nothing from one move to the next.
package engine

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
)

// Limits says how well to play.
type Limits struct {
	// Work is how many positions to visit. A search of one ply is always finished.
	Work int
	// Depth, if set, is the most plies to search before only captures are followed.
	Depth int
	// Noise is the most that chance adds to a move's score, in hundredths of a pawn.
	Noise int
	// Careless overlooks the captures that lie beyond the depth.
	Careless bool
}

// Result is what a search found.
type Result struct {
	// Move is in coordinates, such as "e2e4" or "a7a8q". [Mark] sets Cell instead.
	Move string
	Cell int
	// Score is the chooser's lead, in hundredths of a pawn.
	Score int
	// Plies, if not 0, is the length of a forced ending, which the chooser wins if
	// Score is positive.
	Plies int
	// Nodes is how many positions were visited.
	Nodes int
}

// choice is one way to go on from the root.
type choice struct {
	after Position
	move  move
	cell  int
	luck  int
}

// Move chooses a move in a position that has one. Earlier has the keys of the
// positions before it, oldest first, back to the last capture or pawn's move. The
// generator is used only for [Limits.Noise].
func Move(ctx context.Context, p Position, earlier []uint64, limits Limits, rng *rand.Rand) Result {
	s := newSearcher(ctx, p, earlier, limits)
	var choices []choice
	list := s.list(&p, 0, 0, true)
	for i := range list.moves {
		m, _ := list.pick(i)
		if after := p; after.play(m) {
			choices = append(choices, choice{after: after, move: m})
		}
	}
	return s.choose(choices, rng)
}

// Mark chooses a cell of the grid for the side that has just captured, which is
// the side that is not to move.
func Mark(ctx context.Context, p Position, limits Limits, rng *rand.Rand) Result {
	var choices []choice
	marker := p.turn ^ 1
	for cell := range Cells {
		if p.grid.Free(cell) {
			choices = append(choices, choice{after: p.WithGrid(p.grid.Mark(marker, cell)), cell: cell})
		}
	}
	// Where the search finds no difference, the grid alone decides.
	slices.SortStableFunc(choices, func(a, b choice) int {
		return sign(marker) * (b.after.grid.prospect().lead - a.after.grid.prospect().lead)
	})
	s := newSearcher(ctx, Position{}, nil, limits)
	return s.choose(choices, rng)
}

func newSearcher(ctx context.Context, p Position, earlier []uint64, limits Limits) *searcher {
	s := &searcher{ctx: ctx, limits: limits, table: newTable(limits.Work), root: len(earlier)}
	s.followUps = make([]int16, min(len(s.table), maxFollowUps))
	s.keys = append(slices.Clone(earlier), make([]uint64, maxPly+1)...)
	s.line[0], s.keys[s.root] = p, p.Key()
	return s
}

// choose searches the choices ever deeper, and keeps the best one first.
func (s *searcher) choose(choices []choice, rng *rand.Rand) Result {
	if len(choices) == 0 {
		return Result{}
	}
	if s.limits.Noise > 0 {
		for i := range choices {
			choices[i].luck = rng.IntN(s.limits.Noise + 1)
		}
	}
	score := 0
	for depth := 1; depth <= cmp.Or(s.limits.Depth, maxPly/2) && !s.stopped; depth++ {
		score = s.aspire(choices, depth, score)
		s.mayStop = true
		if win-abs(score) < depth || len(choices) == 1 && depth >= 4 || s.ctx.Err() != nil {
			break
		}
	}
	best := choices[0]
	result := Result{Cell: best.cell, Score: score, Nodes: s.nodes}
	if best.move != 0 {
		result.Move = best.move.String()
	}
	if abs(score) >= decided {
		result.Plies = win - abs(score)
	}
	return result
}

// aspire searches the root in a narrow window round the previous score, and widens
// it until the score lies within. If the search stops, the previous score stands.
func (s *searcher) aspire(choices []choice, depth, previous int) int {
	alpha, beta, width := -infinite, infinite, 20
	if depth > 4 && s.limits.Noise == 0 {
		alpha, beta = previous-width, previous+width
	}
	for {
		score := s.searchRoot(choices, alpha, beta, depth)
		width *= 2
		switch {
		case s.stopped:
			return previous
		case score <= alpha:
			alpha = max(score-width, -infinite)
		case score >= beta:
			beta = min(score+width, infinite)
		default:
			return score
		}
	}
}

// searchRoot moves the best choice at a depth to the front, if it beats alpha, and returns its score.
func (s *searcher) searchRoot(choices []choice, alpha, beta, depth int) int {
	best := -infinite
	for i, c := range choices {
		bar, reduction := max(alpha, best), 0
		// Luck never picks a slower win, or a quicker loss.
		if abs(best) < decided {
			bar += choices[0].luck - c.luck
		}
		if i > 3 && depth > 4 && c.after.clock > 0 {
			reduction = 1
		}
		s.line[1], s.gestures[1] = c.after, s.line[0].gesture(c.move)
		score := s.reply(bar, beta, depth-1, reduction, 1, i == 0)
		if s.stopped {
			break
		}
		if score > bar || best <= alpha && score > best {
			best = score
		}
		if score > bar {
			copy(choices[1:], choices[:i])
			choices[0] = c
		}
		if best >= beta {
			break
		}
	}
	return best
}
