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
			}
			s.add(line)
		}
	}
	return s
}

// NewPatterned is a 3x3 shape in which some other sets of cells count as lines too. It
// serves [Shape.Completes], but a [Position] cannot search it.
func NewPatterned(patterns ...[]int) *Shape {
	s := NewShape(3, 2, 3)
	for _, cells := range patterns {
		s.add(cells)
	}
	return s
}

func (s *Shape) add(line []int) {
	for _, cell := range line {
		s.through[cell] = append(s.through[cell], len(s.Lines))
	}
	s.Lines = append(s.Lines, line)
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

// Nearest returns up to n of some cells, closest first to one cell or, if that is
// negative, to the centre.
func (s *Shape) Nearest(cells []int, to, n int) []int {
	distance := make([]int, s.Cells)
	for _, cell := range cells {
		for unit := 1; unit < s.Cells; unit *= s.Side {
			offset := cell/unit%s.Side - s.Side/2
			if to >= 0 {
				offset = cell/unit%s.Side - to/unit%s.Side
			}
			distance[cell] += offset * offset
		}
	}
	cells = slices.SortedStableFunc(slices.Values(cells), func(a, b int) int { return distance[a] - distance[b] })
	return cells[:min(n, len(cells))]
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
