// Package lines is the engine of every game that is a set of cells and the
// lines through them, in any number of dimensions.
//
// A [Shape] is the geometry. A board is a string with a byte for each cell,
// which is [Empty] or a player's mark. A [Position] is a board of two players
// made ready for searching.
package lines

import (
	"slices"
	"strings"
)

// Empty is a cell with no mark.
const Empty = '.'

// Marks has the mark of each player.
const Marks = "XOAB"

// Shape is a square, cube or hypercube of cells, numbered from 0 in reading
// order, layer after layer. It never changes.
type Shape struct {
	// Side is the length of an edge, and Run that of a line.
	Side, Run, Cells int
	// Lines has the cells of every straight run, in order.
	Lines [][]int
	// through has the indexes of the lines that cross each cell.
	through [][]int
	// remoteness is each cell's distance from the middle, squared, in half cells.
	remoteness []int
}

// NewShape finds every straight run of some length.
func NewShape(side, dimensions, run int) *Shape {
	s := &Shape{Side: side, Run: run, Cells: 1}
	directions := 1
	for range dimensions {
		s.Cells *= side
		directions *= 3
	}
	s.through, s.remoteness = make([][]int, s.Cells), make([]int, s.Cells)
	for start := range s.Cells {
		for unit := 1; unit < s.Cells; unit *= side {
			offset := 2*(start/unit%side) - (side - 1)
			s.remoteness[start] += offset * offset
		}
		// A direction is a step of -1, 0 or 1 on each axis, written in base 3.
		// The upper half has one of each opposite pair.
		for direction := directions/2 + 1; direction < directions; direction++ {
			stride, fits := s.stride(start, direction)
			if !fits {
				continue
			}
			line := make([]int, run)
			for i := range line {
				line[i] = start + i*stride
				s.through[line[i]] = append(s.through[line[i]], len(s.Lines))
			}
			s.Lines = append(s.Lines, line)
		}
	}
	return s
}

// stride returns what a step adds to a cell's number, if a whole run fits.
func (s *Shape) stride(start, direction int) (stride int, fits bool) {
	for unit := 1; unit < s.Cells; unit, direction = unit*s.Side, direction/3 {
		step := direction%3 - 1
		if end := start/unit%s.Side + step*(s.Run-1); end < 0 || end >= s.Side {
			return 0, false
		}
		stride += step * unit
	}
	return stride, true
}

// Completes returns the lines that a mark in the cell completes, whatever the
// cell holds now.
func (s *Shape) Completes(board string, cell int, mark byte) [][]int {
	var whole [][]int
	for _, i := range s.through[cell] {
		if !slices.ContainsFunc(s.Lines[i], func(c int) bool { return c != cell && board[c] != mark }) {
			whole = append(whole, s.Lines[i])
		}
	}
	return whole
}

// Free lists the empty cells of a board.
func Free(board string) []int {
	free := make([]int, 0, strings.Count(board, string(Empty)))
	for cell := range len(board) {
		if board[cell] == Empty {
			free = append(free, cell)
		}
	}
	return free
}
