// Package grid is the 3x3 board as bits, and the bots that play on it.
//
// Cells count from 0 in reading order. A bot returns the set of moves that it
// likes equally, and leaves the draw among them to its caller, so that a test
// can follow every one.
package grid

import (
	"iter"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// Set is a set of cells: cell n is bit n.
type Set uint16

// The regions of the board.
const (
	All     Set = 0o777
	Centre  Set = 0o020
	Corners Set = 0o505
)

// Lines are the rows, the columns and the diagonals.
var Lines = [8]Set{0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124}

// Ys are the centre, two neighbouring corners and the side opposite them, each way up.
var Ys = [4]Set{0o225, 0o522, 0o161, 0o434}

// fact is what searches ask of a set millions of times.
type fact struct {
	line, completing Set
	ternary          uint16
}

var facts = func() (table [All + 1]fact) {
	for s := range All + 1 {
		for _, line := range Lines {
			switch missing := line &^ s; missing.Len() {
			case 0:
				table[s].line |= line
			case 1:
				table[s].completing |= missing
			}
		}
		table[s].ternary = table[s>>1].ternary*3 + uint16(s&1)
	}
	return table
}()

// Of returns the set of one cell.
func Of(cell int) Set { return 1 << cell }

// Marked returns the cells that hold the mark, of nine given in reading order.
func Marked(cells string, mark byte) Set {
	var s Set
	for i := range 9 {
		if cells[i] == mark {
			s |= Of(i)
		}
	}
	return s
}

// Has says whether the cell is in the set.
func (s Set) Has(cell int) bool { return s&Of(cell) != 0 }

// Len counts the cells.
func (s Set) Len() int { return bits.OnesCount16(uint16(s)) }

// First returns the lowest cell of a set that is not empty.
func (s Set) First() int { return bits.TrailingZeros16(uint16(s)) }

// Each yields the cells in order.
func (s Set) Each() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.First()); {
			rest &= rest - 1
		}
	}
}

// Cells lists the cells in order.
func (s Set) Cells() []int { return slices.Collect(s.Each()) }

// Draw picks a cell at random from a set that is not empty.
func (s Set) Draw(rng *rand.Rand) int {
	for range rng.IntN(s.Len()) {
		s &= s - 1
	}
	return s.First()
}

// Line returns the cells of every whole line in the set.
func (s Set) Line() Set { return facts[s].line }

// Completing returns the cells, free or not, that would add a line to the set.
func (s Set) Completing() Set { return facts[s].completing }

// Board is a position as the player to move sees it.
type Board struct{ Mine, Theirs Set }

// Boards bounds [Board.Index].
const Boards = 19683

// Index numbers the board, for tables.
func (b Board) Index() int { return int(facts[b.Mine].ternary + 2*facts[b.Theirs].ternary) }

// Free returns the empty cells.
func (b Board) Free() Set { return All &^ (b.Mine | b.Theirs) }

// Play marks a cell, and returns the board as the opponent sees it.
func (b Board) Play(cell int) Board { return Board{Mine: b.Theirs, Theirs: b.Mine | Of(cell)} }

// Swap returns the board as if the opponent were to move.
func (b Board) Swap() Board { return Board{Mine: b.Theirs, Theirs: b.Mine} }

// Over says whether the last move made a line or filled the board.
func (b Board) Over() bool { return b.Theirs.Line() != 0 || b.Free() == 0 }

// Wins returns the moves that make a line.
func (b Board) Wins() Set { return b.Mine.Completing() & b.Free() }
