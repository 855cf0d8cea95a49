package solver

import (
	"context"
	"math/bits"
)

// Solver searches with a table of fixed size. It serves one goroutine at a time.
type Solver struct {
	table table
	done  <-chan struct{}
	// searched counts positions. A search stops once it passes limit, and looks
	// at done when it passes poll.
	searched, limit, poll int64
}

// BotMegabytes is the size of table that the bot thinks with, and that the book
// is made for.
const BotMegabytes = 8

// pollEvery is about a millisecond's work.
const pollEvery = 4096

// New returns a solver whose table takes the given megabytes: a power of two,
// from 4.
func New(megabytes int) *Solver {
	s := &Solver{table: newTable(megabytes)}
	s.Reset()
	return s
}

// Reset forgets all earlier searches.
func (s *Solver) Reset() {
	s.table.forget()
	s.searched = 0
}

// Searched counts the positions searched since the last reset.
func (s *Solver) Searched() int64 { return s.searched }

// allow lets the search go on until the count of positions passes limit.
func (s *Solver) allow(ctx context.Context, limit int64) {
	s.done, s.limit, s.poll = ctx.Done(), limit, s.searched
	s.checkContext()
}

func (s *Solver) checkContext() {
	select {
	case <-s.done:
		s.limit = -1
	default:
		s.poll = s.searched + pollEvery
	}
}

func (s *Solver) stopped() bool { return s.searched > s.limit }

// Score returns the exact score of a live position, or false if the work or the
// context ran out first.
func (s *Solver) Score(ctx context.Context, p Position, work int64) (int, bool) {
	left := Cells - p.Discs()
	if p.winning() != 0 {
		return (left + 1) / 2, true
	}
	s.allow(ctx, s.searched+work)
	danger := threats(p.theirs(), p.all)
	lower, upper := -(left / 2), (left-1)/2
	for lower < upper {
		// A quick end is cheap to find or rule out, so the farther bound moves first.
		target := min(lower+2, (lower+upper+1)>>1)
		if upper >= -lower {
			target = max(upper+1-2, (lower+upper+1)>>1)
		}
		reached := s.reaches(p, danger, target)
		switch {
		case s.stopped():
			return 0, false
		case reached:
			lower = target
		default:
			upper = target - 1
		}
	}
	return lower, true
}

// reaches says whether the score is at least target. The player to move cannot
// win at once, and danger holds the opponent's threats. If the search has
// stopped, the answer means nothing.
func (s *Solver) reaches(p Position, danger uint64, target int) bool {
	s.searched++
	moves, left := p.safe(danger), Cells-p.Discs()
	switch {
	case moves == 0:
		return target <= -(left / 2)
	case target <= -((left - 2) / 2):
		return true
	case target > (left-1)/2:
		return false
	case moves&(moves-1) == 0:
		return !s.reaches(p.put(moves), threats(p.mine|moves, p.all|moves), 1-target)
	}
	if s.searched > s.poll {
		s.checkContext()
	}
	key, flipped := p.canonical()
	known := s.table.get(key)
	if target <= known.lower() || target > known.upper() || s.stopped() {
		return target <= known.lower()
	}
	// Looking every move up in one short loop lets the cache misses overlap.
	least := Cells
	for rest := moves; rest != 0; rest &= rest - 1 {
		least = min(least, s.table.get(p.put(rest&-rest).Key()).upper())
	}
	if least <= -target {
		return true
	}
	var list candidates
	for rest := moves; rest != 0; rest &= rest - 1 {
		c := candidate{cell: rest & -rest}
		next := p.put(c.cell)
		c.threats = threats(p.mine|c.cell, next.all)
		if target <= 1 && c.threats&next.playable() == 0 && next.ceiling(c.threats) <= -target {
			return true
		}
		list.moves[list.n] = c
		list.n++
	}
	list.sort(p, danger, flip(known.column(), flipped))
	before := s.searched
	for _, c := range list.moves[:list.n] {
		refuted := s.reaches(p.put(c.cell), c.threats, 1-target)
		if s.stopped() {
			return false
		}
		if !refuted {
			s.table.put(key, target, known.upper(), flip(columnOf(c.cell), flipped), s.searched-before)
			return true
		}
	}
	s.table.put(key, known.lower(), target-1, known.column(), s.searched-before)
	return false
}

// candidate is a safe move, with the mover's threats after it.
type candidate struct {
	cell, threats uint64
	promise       int
}

type candidates struct {
	moves [Columns]candidate
	n     int
}

// sort puts the favourite column first, and then the most promising moves. The
// weights were fitted to search the fewest positions from random openings.
func (list *candidates) sort(p Position, danger uint64, favourite int) {
	before := threats(p.mine, p.all)
	for n, c := range list.moves[:list.n] {
		next := p.put(c.cell)
		c.promise = 14*bits.OnesCount64(c.threats&^(danger<<up)) +
			12*bits.OnesCount64(threats(p.theirs()|c.cell, next.all)&^danger) +
			4*int(linesThrough[bits.TrailingZeros64(c.cell)&63]) +
			3*openLines(board&^p.mine, c.cell)
		if c.threats&next.playable() != 0 {
			c.promise += 8
		}
		if c.threats&(c.threats>>up) != 0 {
			c.promise += 16
		}
		// Playing right under one's own threat lets the opponent fill it.
		if before&(c.cell<<up) != 0 {
			c.promise -= 16
		}
		if columnOf(c.cell) == favourite {
			c.promise += 1000
		}
		for ; n > 0 && list.moves[n-1].promise < c.promise; n-- {
			list.moves[n] = list.moves[n-1]
		}
		list.moves[n] = c
	}
}

// linesThrough counts, for each cell, the lines of four that it is part of.
var linesThrough = func() (counts [64]uint8) {
	for i := range counts {
		counts[i] = uint8(openLines(board, 1<<i))
	}
	return counts
}()

// openLines counts the lines of four through a cell that lie within open.
func openLines(open, cell uint64) int {
	return linesAlong(open, cell, up) + linesAlong(open, cell, falling) +
		linesAlong(open, cell, across) + linesAlong(open, cell, rising)
}

func linesAlong(open, cell uint64, shift uint) int {
	cell |= cell >> shift
	return bits.OnesCount64(starts(open, shift) & (cell | cell>>(2*shift)))
}
