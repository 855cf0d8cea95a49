// Package plane is five in a row on a board with no edge. Its work grows with the
// number of marks, however far apart they lie.
package plane

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
)

// The rules.
const (
	// Run is how many in a row win.
	Run = 5
	// Reach is how far a move may lie from a mark, across, down or diagonally. The
	// first lies as near to the origin.
	Reach = 4
	// Marks is how many marks make a draw.
	Marks = 400
	// Limit bounds the coordinates of any legal move.
	Limit = Reach * Marks
)

// Point is a cell. X grows to the right, and Y upwards.
type Point struct{ X, Y int }

func (p Point) String() string { return strconv.Itoa(p.X) + "," + strconv.Itoa(p.Y) }

// Step returns the point some steps away in a direction.
func (p Point) Step(direction Point, steps int) Point {
	return Point{p.X + steps*direction.X, p.Y + steps*direction.Y}
}

// Distance counts the steps to another point, of which any may be diagonal.
func (p Point) Distance(to Point) int { return max(p.X-to.X, to.X-p.X, p.Y-to.Y, to.Y-p.Y) }

// Compare orders points by column, and then from the top.
func Compare(a, b Point) int { return cmp.Or(a.X-b.X, b.Y-a.Y) }

var directions = [...]Point{{1, 0}, {0, 1}, {1, 1}, {1, -1}}

// Board is the marks of two players who take turns.
type Board struct {
	// Points has the marks in the order made, so that those of a player are two apart.
	Points []Point
	index  map[Point]int
}

// NewBoard takes the marks in the order made.
func NewBoard(points []Point) Board {
	b := Board{Points: points, index: make(map[Point]int, len(points))}
	for i, p := range points {
		b.index[p] = i
	}
	return b
}

// At returns the index in Points of the mark in a cell, if there is one.
func (b Board) At(p Point) (index int, ok bool) {
	index, ok = b.index[p]
	return index, ok
}

// Last returns the latest mark, or the origin before the first.
func (b Board) Last() Point {
	if len(b.Points) == 0 {
		return Point{}
	}
	return b.Points[len(b.Points)-1]
}

// Reaches says whether a cell is near enough to the play.
func (b Board) Reaches(p Point) bool {
	near := func(mark Point) bool { return p.Distance(mark) <= Reach }
	return near(b.Last()) || slices.ContainsFunc(b.Points, near)
}

// Legal says whether a cell is free and within reach.
func (b Board) Legal(p Point) bool {
	_, taken := b.At(p)
	return !taken && b.Reaches(p)
}

// Around returns the free cells in the smallest square round the last mark that has at
// least n of them, or fewer if a larger square would be out of its reach. It returns at least one.
func (b Board) Around(n int) (free []Point) {
	last := b.Last()
	for radius := 0; len(free) == 0 || len(free) < n && radius <= Reach; radius++ {
		for x := -radius; x <= radius; x++ {
			for y := -radius; y <= radius; y++ {
				if p := (Point{last.X + x, last.Y + y}); p.Distance(last) == radius && b.Legal(p) {
					free = append(free, p)
				}
			}
		}
	}
	return free
}

// Completes returns the indexes of the marks with which a mark by the player to move
// would make a line, its own among them, or nothing.
func (b Board) Completes(p Point) (marks []int) {
	next := len(b.Points)
	for _, direction := range directions {
		line := []int{next}
		for _, sign := range [...]int{-1, 1} {
			slices.Reverse(line)
			for steps := sign; ; steps += sign {
				i, ok := b.At(p.Step(direction, steps))
				if !ok || i%2 != next%2 {
					break
				}
				line = append(line, i)
			}
		}
		if len(line) >= Run {
			marks = append(marks, slices.DeleteFunc(line, func(i int) bool { return slices.Contains(marks, i) })...)
		}
	}
	return marks
}

// worth is what a run of five cells adds to the heat of its free ones, by the marks that it
// holds of the player to move alone, or of the other alone. A win outweighs all blocks, and a
// block all else.
var worth = [2][Run]int{{0, 6, 27, 112, 1 << 20}, {0, 5, 22, 90, 1 << 14}}

// Hottest ranks the free cells by what they do for the lines of the player to move and against
// the other's. If one wins, or else blocks a win, it returns that alone.
func (b Board) Hottest() []Point {
	heat := map[Point]int{}
	for _, mark := range b.Points {
		for _, direction := range directions {
			b.warm(heat, mark, direction)
		}
	}
	if len(heat) == 0 {
		return b.Around(1)
	}
	last := b.Last()
	ranked := slices.SortedFunc(maps.Keys(heat), func(p, q Point) int {
		return cmp.Or(heat[q]-heat[p], p.Distance(last)-q.Distance(last), Compare(p, q))
	})
	if heat[ranked[0]] >= worth[1][Run-1] {
		return ranked[:1]
	}
	return ranked
}

// warm adds the heat of the open runs in a direction whose first mark is the given one.
func (b Board) warm(heat map[Point]int, mark, direction Point) {
	const free, middle = -1, Run - 1
	// owners has 0 for the player to move, and 1 for the other.
	var owners, gains [2*Run - 1]int
	for i := range owners {
		owners[i] = free
		if index, ok := b.At(mark.Step(direction, i-middle)); ok {
			owners[i] = (len(b.Points) - index) % 2
		}
	}
	owner := owners[middle]
	for start := middle; start >= 0 && (start == middle || owners[start] == free); start-- {
		if run := owners[start : start+Run]; !slices.Contains(run, 1-owner) {
			marks := len(slices.DeleteFunc(slices.Clone(run), func(o int) bool { return o == free }))
			for i := range run {
				gains[start+i] += worth[owner][min(marks, Run-1)]
			}
		}
	}
	for i, gain := range gains {
		if gain > 0 && owners[i] == free {
			heat[mark.Step(direction, i-middle)] += gain
		}
	}
}
