package solver

import (
	"context"
	"slices"
)

// Value is what a position comes to with best play, for the player to move.
type Value int

// The values.
const (
	Loss Value = -1
	Draw Value = 0
	Win  Value = 1
)

// Choice is a move and, if Proven, the value of the position, which it keeps.
type Choice struct {
	Column int
	Value  Value
	Proven bool
}

// shallowWork bounds the search for the quickest win and the slowest loss.
const shallowWork = 120_000

// Choose picks a move in a live position. It takes a win as soon as it proves
// one, and otherwise the first of the preferred columns that it cannot show to
// be worse than another. Every open column must be among the preferred.
func (s *Solver) Choose(ctx context.Context, p Position, preferred []int, work int64) Choice {
	// A position and its mirror image must take the same work, since the book measures only one.
	_, flipped := p.canonical()
	if flipped {
		p = p.mirror()
	}
	order := make([]int, len(preferred))
	for i, column := range preferred {
		order[i] = flip(column, flipped)
	}
	choice := s.choose(ctx, p, order, work)
	choice.Column = flip(choice.Column, flipped)
	return choice
}

func (s *Solver) choose(ctx context.Context, p Position, preferred []int, work int64) Choice {
	if wins := p.Wins(); len(wins) > 0 {
		return Choice{Column: wins[0], Value: Win, Proven: true}
	}
	danger := threats(p.theirs(), p.all)
	alive := s.ranked(p, danger)
	if len(alive) == 0 {
		// Blocking one threat of two at least asks the opponent to see the other.
		blocks := append(columnsOf(danger&p.playable()), preferred...)
		return Choice{Column: blocks[0], Value: Loss, Proven: true}
	}
	start := s.searched
	favourites := func() []int {
		return slices.DeleteFunc(slices.Clone(preferred), func(c int) bool { return !slices.Contains(alive, c) })
	}

	s.allow(ctx, start+min(work/4, shallowWork))
	for score := (Cells - p.Discs()) / 2; score > 0 && !s.stopped(); score-- {
		if column, found := s.first(p, alive, score); found {
			return Choice{Column: column, Value: Win, Proven: true}
		}
		lasting := slices.DeleteFunc(slices.Clone(alive), func(c int) bool { return !s.gives(p, c, 1-score) && !s.stopped() })
		if len(lasting) == 0 {
			return Choice{Column: favourites()[0], Value: Loss, Proven: true}
		}
		alive = lasting
	}

	s.allow(ctx, start+work-work/4)
	if column, found := s.first(p, alive, 1); found {
		return Choice{Column: column, Value: Win, Proven: true}
	}
	noWin := !s.stopped()

	s.allow(ctx, start+work)
	for _, column := range favourites() {
		if holds := s.gives(p, column, 0); holds || s.stopped() {
			return Choice{Column: column, Value: Draw, Proven: noWin && !s.stopped()}
		}
	}
	return Choice{Column: favourites()[0], Value: Loss, Proven: true}
}

// ranked lists the safe columns in the order in which the search tries them.
func (s *Solver) ranked(p Position, danger uint64) []int {
	var list candidates
	for rest := p.safe(danger); rest != 0; rest &= rest - 1 {
		cell := rest & -rest
		list.moves[list.n] = candidate{cell: cell, threats: threats(p.mine|cell, p.all|cell)}
		list.n++
	}
	key, flipped := p.canonical()
	list.sort(p, danger, flip(s.table.get(key).column(), flipped))
	columns := make([]int, list.n)
	for i := range columns {
		columns[i] = columnOf(list.moves[i].cell)
	}
	return columns
}

// first returns the first of the safe columns that scores at least target.
func (s *Solver) first(p Position, columns []int, target int) (int, bool) {
	for _, column := range columns {
		if s.gives(p, column, target) && !s.stopped() {
			return column, true
		}
	}
	return 0, false
}

// gives says whether playing one safe column scores at least target.
func (s *Solver) gives(p Position, column, target int) bool {
	next := p.Play(column)
	danger := threats(next.theirs(), next.all)
	if danger&next.playable() == 0 && next.ceiling(danger) <= -target {
		return true
	}
	return !s.reaches(next, danger, 1-target)
}
