package quiz

import (
	"math/bits"
	"strconv"

	"github.com/parlor/parlor/games"
)

// cell is a place on the board, from 1 to 9 in reading order, or 0 for none.
type cell int

const cellCount = 9

func (c cell) move() games.Move { return games.Move(strconv.Itoa(int(c))) }

// cells is a set of cells. Written in octal, it has a digit for each row, from the bottom.
type cells uint16

const (
	allCells     cells = 0o777
	middleColumn cells = 0o222
)

var lines = [...]cells{0o007, 0o070, 0o700, 0o111, middleColumn, 0o444, 0o421, 0o124}

func (s cells) with(c cell) cells { return s | 1<<c>>1 }
func (s cells) has(c cell) bool   { return s&cells(0).with(c) != 0 }
func (s cells) count() int        { return bits.OnesCount16(uint16(s)) }

func (s cells) list() (list []cell) {
	for c := cell(1); c <= cellCount; c++ {
		if s.has(c) {
			list = append(list, c)
		}
	}
	return list
}

// inLines returns those of the cells that make up whole lines.
func (s cells) inLines() (found cells) {
	for _, line := range lines {
		if s&line == line {
			found |= line
		}
	}
	return found
}

// board has the cells that each seat holds.
type board [2]cells

func (b board) free() cells { return allCells &^ (b[0] | b[1]) }

// owner is NoSeat for a free cell.
func (b board) owner(c cell) games.Seat {
	for seat, held := range b {
		if held.has(c) {
			return games.Seat(seat)
		}
	}
	return games.NoSeat
}
