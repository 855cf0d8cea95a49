package grid

import (
	"cmp"
	"slices"
	"sync"
)

// Goal is what a line does for the player who makes it.
type Goal int8

// The goals.
const (
	LineWins  Goal = 1
	LineLoses Goal = -1
	// LineOrYWins counts each of the [Ys] as a line.
	LineOrYWins Goal = 2
)

// reached says whether a player's cells end the game.
func (g Goal) reached(cells Set) bool {
	return cells.Line() != 0 || g == LineOrYWins && slices.ContainsFunc(Ys[:], func(y Set) bool { return y&^cells == 0 })
}

// ending returns the moves by which the player to move reaches the goal.
func (g Goal) ending(b Board) (moves Set) {
	for cell := range b.Free().Each() {
		if g.reached(b.Mine | Of(cell)) {
			moves |= Of(cell)
		}
	}
	return moves
}

// certain is a chance of 1. It is 9!, which every run of branchings divides, so
// that chances are exact integers.
const certain = 362880

// solution is all that is known of a board.
type solution struct {
	// value is the result of best play for the player to move: 0 for a draw,
	// and otherwise further from 0 the sooner the game ends.
	value int8
	best  Set
	// moving and waiting are the expert's chances of beating a uniformly random
	// opponent, as the player to move and as the other one.
	moving, waiting int32
	solved          bool
}

type table [Boards]solution

var tables = map[Goal]func() *table{LineWins: tabulate(LineWins), LineLoses: tabulate(LineLoses), LineOrYWins: tabulate(LineOrYWins)}

func tabulate(g Goal) func() *table {
	return sync.OnceValue(func() *table {
		t := new(table)
		t.solve(g, Board{})
		return t
	})
}

func (t *table) solve(g Goal, b Board) *solution {
	s := &t[b.Index()]
	if s.solved {
		return s
	}
	s.solved = true
	if g.reached(b.Theirs) {
		if soon := int8(1 + b.Free().Len()); g == LineLoses {
			s.value, s.moving = soon, certain
		} else {
			s.value, s.waiting = -soon, certain
		}
		return s
	}
	for cell := range b.Free().Each() {
		next := t.solve(g, b.Play(cell))
		s.waiting += next.moving / int32(b.Free().Len())
		switch order := cmp.Or(cmp.Compare(-next.value, s.value), cmp.Compare(next.waiting, s.moving)); {
		case s.best == 0 || order > 0:
			s.value, s.moving, s.best = -next.value, next.waiting, Of(cell)
		case order == 0:
			s.best |= Of(cell)
		}
	}
	return s
}

func (g Goal) solution(b Board) solution { return tables[g]()[b.Index()] }

// Value is 1, 0 or -1 as the player to move wins, draws or loses by best play.
func (g Goal) Value(b Board) int { return cmp.Compare(g.solution(b).value, 0) }

// Expert returns the quickest wins or, failing those, the safe moves with the
// highest chance of beating a uniformly random opponent.
func (g Goal) Expert(b Board) Set { return g.solution(b).best }

// Medium looks one move ahead, and so can be forked.
func (g Goal) Medium(b Board) Set {
	if g == LineLoses {
		return cmp.Or(b.Free()&^b.Wins(), b.Free())
	}
	return cmp.Or(g.ending(b), g.ending(b.Swap()), b.Free())
}
