package needle

import (
	"cmp"
	"fmt"
	"strconv"
)

// side is the width and the height of the field.
const side = 100

// point is x, growing east, and y, growing north.
type point [2]int

// The axes, as indexes of a point.
const (
	x = 0
	y = 1
)

// String spells the point for reading, so that a line never breaks inside it.
func (p point) String() string { return fmt.Sprintf("(%d,\u00a0%d)", p[x], p[y]) }

// direction says, for each axis, whether the needle is before, at or beyond a
// guess: -1, 0 or 1. The zero value is the needle itself.
type direction [2]int

func (p point) towards(needle point) direction {
	return direction{cmp.Compare(needle[x], p[x]), cmp.Compare(needle[y], p[y])}
}

// span is the whole numbers from low to high, both included.
type span struct{ low, high int }

func (s span) size() int        { return max(0, s.high-s.low+1) }
func (s span) holds(n int) bool { return s.low <= n && n <= s.high }

func (s span) String() string {
	if s.low == s.high {
		return strconv.Itoa(s.low)
	}
	return fmt.Sprintf("%d–%d", s.low, s.high)
}

// area is a rectangle of points.
type area [2]span

func wholeField() area { return area{{0, side - 1}, {0, side - 1}} }

func (a area) points() int        { return a[x].size() * a[y].size() }
func (a area) holds(p point) bool { return a[x].holds(p[x]) && a[y].holds(p[y]) }

func (a area) middle() point {
	return point{a[x].low + a[x].size()/2, a[y].low + a[y].size()/2}
}

func (a area) within(other area) area {
	for axis, s := range other {
		a[axis] = span{max(a[axis].low, s.low), min(a[axis].high, s.high)}
	}
	return a
}

// after returns what an answered guess leaves of the area.
func (a area) after(g guess) area {
	allowed := wholeField()
	for axis, sign := range g.Answer {
		if sign >= 0 {
			allowed[axis].low = g.At[axis] + sign
		}
		if sign <= 0 {
			allowed[axis].high = g.At[axis] + sign
		}
	}
	return a.within(allowed)
}

// square returns a square of the field, of the given size, around the area. Its
// corner is a multiple of step, unless it meets the far edge.
func (a area) square(size, step int) area {
	for axis, s := range a {
		low := (s.low + s.high + 1 - size + step) / 2 / step * step
		low = max(0, min(low, side-size))
		a[axis] = span{low, low + size - 1}
	}
	return a
}

// leastTotal is the fewest guesses that find a needle at each point of the area
// in turn. In k guesses an axis tells at most 2^k-1 places apart, and halving
// both axes reaches that for every k at once.
func (a area) leastTotal() int {
	total := 0
	for reach := 0; reach < max(a[x].size(), a[y].size()); reach = 2*reach + 1 {
		total += a.points() - min(reach, a[x].size())*min(reach, a[y].size())
	}
	return total
}

// split judges a guess before its answer is known. It returns the most points
// that a miss could leave, and how many guesses it adds, on average, to best play.
func (a area) split(at point) (worst int, cost float64) {
	total := a.points()
	for i := range 9 {
		if answer := (direction{i%3 - 1, i/3 - 1}); answer != (direction{}) {
			part := a.after(guess{at, answer})
			worst, total = max(worst, part.points()), total+part.leastTotal()
		}
	}
	return worst, float64(total-a.leastTotal()) / float64(a.points())
}
