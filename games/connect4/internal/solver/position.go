// Package solver finds the value of a four-in-a-row position, and a move that
// keeps it.
//
// A score is for the player to move: 0 for a draw, otherwise 22 minus the discs
// that the winner has played at the end, and negative for a loss. Columns and
// rows count from 0, from the bottom left. A row is called odd or even by its
// number from 1, as in the literature: the first player wants odd threats.
//
// Every search is bounded by its work, a number of positions, so that after
// [Solver.Reset] its result does not depend on the machine.
package solver

import (
	"fmt"
	"math/bits"
)

// The size of the board.
const (
	Columns = 7
	Rows    = 6
	Cells   = Columns * Rows
)

// A set of cells has a byte for each column, with the bottom row in its lowest
// bit. The two spare bits keep a shifted line from wrapping into the next column.
const (
	bottom   uint64 = 0x01010101010101
	board           = bottom * 0b111111
	oddRows         = bottom * 0b010101
	evenRows        = bottom * 0b101010
)

// The shifts from a cell to its neighbour along a line.
const (
	up      = 1
	falling = 7
	across  = 8
	rising  = 9
)

// Position is a board. The zero value is the empty one.
type Position struct {
	// mine holds the discs of the player to move, and all those of both.
	mine, all uint64
}

// Parse plays columns spelt as the digits 1 to 7. The last may end the game.
func Parse(moves string) (Position, error) {
	var p Position
	for i := range len(moves) {
		column := int(moves[i]) - '1'
		if p.Over() || !p.CanPlay(column) {
			return Position{}, fmt.Errorf("move %d of %q cannot be played", i+1, moves)
		}
		p = p.Play(column)
	}
	return p, nil
}

// Discs counts the moves made.
func (p Position) Discs() int { return bits.OnesCount64(p.all) }

// Symmetric says whether the position is its own mirror image.
func (p Position) Symmetric() bool { return p == p.mirror() }

// CanPlay says whether a column exists and has room.
func (p Position) CanPlay(column int) bool {
	return column >= 0 && column < Columns && p.playable()&columnCells(column) != 0
}

// Play drops a disc into a column that has room.
func (p Position) Play(column int) Position { return p.put(p.playable() & columnCells(column)) }

// Lost says whether the last move made four in a line.
func (p Position) Lost() bool { return hasFour(p.theirs()) }

// Over says whether the game has ended.
func (p Position) Over() bool { return p.all == board || p.Lost() }

// Owner returns 0 for a disc of the player who began, 1 for one of the other
// player, and -1 for an empty cell.
func (p Position) Owner(column, row int) int {
	switch at := cell(column, row); {
	case p.all&at == 0:
		return -1
	case p.mine&at != 0:
		return p.Discs() % 2
	}
	return 1 - p.Discs()%2
}

// InLine says whether a cell is part of a winning line.
func (p Position) InLine(column, row int) bool { return fours(p.theirs())&cell(column, row) != 0 }

// Wins lists the columns that win at once.
func (p Position) Wins() []int { return columnsOf(p.winning()) }

// Open lists the columns that have room.
func (p Position) Open() []int { return columnsOf(p.playable()) }

// Safe lists the columns after which the opponent cannot win at once.
func (p Position) Safe() []int { return columnsOf(p.safe(threats(p.theirs(), p.all))) }

func (p Position) theirs() uint64           { return p.mine ^ p.all }
func (p Position) playable() uint64         { return (p.all + bottom) & board }
func (p Position) winning() uint64          { return threats(p.mine, p.all) & p.playable() }
func (p Position) put(cell uint64) Position { return Position{p.theirs(), p.all | cell} }
func (p Position) mirror() Position         { return Position{mirror(p.mine), mirror(p.all)} }

// safe returns the playable cells that neither leave one of the opponent's
// threats open nor lie right under one.
func (p Position) safe(danger uint64) uint64 {
	moves := p.playable()
	if forced := moves & danger; forced != 0 {
		if forced&(forced-1) != 0 {
			return 0
		}
		moves = forced
	}
	return moves &^ (danger >> up)
}

// canonical numbers the position and its mirror image, in 56 bits. It returns
// the lesser number, and whether that is the image's.
func (p Position) canonical() (key uint64, flipped bool) {
	key = p.mine + p.all
	return min(key, mirror(key)), mirror(key) < key
}

// Key is a number that the position shares with its mirror image alone.
func (p Position) Key() uint64 {
	key, _ := p.canonical()
	return key
}

func flip(column int, flipped bool) int {
	if flipped {
		return Columns - 1 - column
	}
	return column
}

func mirror(cells uint64) uint64    { return bits.ReverseBytes64(cells) >> across }
func cell(column, row int) uint64   { return 1 << (column*across + row) }
func columnCells(column int) uint64 { return 0b111111 << (column * across) }
func columnOf(cell uint64) int      { return bits.TrailingZeros64(cell) / across }

// centreFirst is the order in which columns are usually worth trying.
var centreFirst = [Columns]int{3, 2, 4, 1, 5, 0, 6}

func columnsOf(cells uint64) []int {
	var columns []int
	for _, column := range centreFirst {
		if cells&columnCells(column) != 0 {
			columns = append(columns, column)
		}
	}
	return columns
}

// starts returns the first cell of each line of four along a shift.
func starts(cells uint64, shift uint) uint64 {
	pairs := cells & (cells >> shift)
	return pairs & (pairs >> (2 * shift))
}

func hasFour(cells uint64) bool {
	return starts(cells, up)|starts(cells, falling)|starts(cells, across)|starts(cells, rising) != 0
}

// fours returns the cells that are part of a line of four.
func fours(cells uint64) uint64 {
	return spread(cells, up) | spread(cells, falling) | spread(cells, across) | spread(cells, rising)
}

func spread(cells uint64, shift uint) uint64 {
	line := starts(cells, shift)
	line |= line << shift
	return line | line<<(2*shift)
}

// threats returns the empty cells that would complete a four of the discs.
func threats(discs, all uint64) uint64 {
	stacked := discs << up & (discs << (2 * up)) & (discs << (3 * up))
	return (stacked | gaps(discs, falling) | gaps(discs, across) | gaps(discs, rising)) & (board ^ all)
}

func gaps(discs uint64, shift uint) uint64 {
	before, after := discs<<shift, discs>>shift
	return before&(before<<shift)&(after|before<<(2*shift)) | after&(after>>shift)&(before|after>>(2*shift))
}

// upwards returns the cells, and all those above them.
func upwards(cells uint64) uint64 {
	cells |= bottom << Rows
	return (cells | ^(cells - bottom)) & board
}
