package mill

import (
	"image"
	"iter"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

// point is a place for a man, counted from 0 in reading order.
type point uint8

const (
	maxPoints = 24
	// nowhere is where a placed man comes from, and what a move without a mill takes.
	nowhere point = maxPoints
)

// points is a set, with a bit for each point.
type points uint32

// set holds just this point, or is empty for nowhere.
func (at point) set() points { return 1 << at & (1<<maxPoints - 1) }

func (s points) has(at point) bool { return s&at.set() != 0 }
func (s points) count() int        { return bits.OnesCount32(uint32(s)) }

// first is nowhere for the empty set.
func (s points) first() point { return point(bits.TrailingZeros32(uint32(s) | 1<<nowhere)) }

func (s points) all() iter.Seq[point] {
	return func(yield func(point) bool) {
		for s != 0 && yield(s.first()) {
			s &= s - 1
		}
	}
}

// action is a move as the rules see it.
type action struct{ from, to, take point }

var noAction = action{nowhere, nowhere, nowhere}

// board is some points and the lines of three that join them. It never changes.
type board struct {
	names []string
	// places has each point's column and row, and size counts those.
	places []image.Point
	size   image.Point
	every  points
	lines  []points
	// neighbours has the points next to each along a line, and partners has the other
	// two points of each line through it.
	neighbours [maxPoints]points
	partners   [maxPoints][]points

	// spelling takes a megabyte, so it is made when the board is first played on.
	spelling func() *spelling
}

// spelling has every action's move, by from, to and take, so that a search builds no
// strings. actions is its inverse.
type spelling struct {
	moves   [maxPoints + 1][maxPoints][]games.Move
	actions map[games.Move]action
}

// morrisGrid gives the points of nine men's morris their names.
var morrisGrid = kit.NewGrid(7, 7)

var (
	morrisBoard = newBoard(morrisGrid, `
		o..o..o
		.o.o.o.
		..ooo..
		ooo.ooo
		..ooo..
		.o.o.o.
		o..o..o`, `
		a1-d1-g1 b2-d2-f2 c3-d3-e3 a4-b4-c4 e4-f4-g4 c5-d5-e5 b6-d6-f6 a7-d7-g7
		a1-a4-a7 b2-b4-b6 c3-c4-c5 d1-d2-d3 d5-d6-d7 e3-e4-e5 f2-f4-f6 g1-g4-g7`)
	squareBoard = newBoard(nil, "ooo ooo ooo", "1-2-3 4-5-6 7-8-9 1-4-7 2-5-8 3-6-9 1-5-9 3-5-7")
	checkBoard  = newBoard(nil, `
		.ooo.
		.....
		.ooo.
		o.o.o
		.o.o.`, `
		1-2-3 1-4-10 1-5-11 1-6-9 2-5-8 3-4-7 3-5-10 3-6-11 4-5-6 4-8-11 6-8-10 7-8-9`)
)

// newBoard reads a layout, which has an o for each point, and lines, each from end to
// end. The points are named after the grid's cells or, without one, numbered.
func newBoard(grid *kit.Grid, layout, lines string) *board {
	rows := strings.Fields(layout)
	b := &board{size: image.Pt(len(rows[0]), len(rows))}
	for cell, mark := range strings.Join(rows, "") {
		if mark != 'o' {
			continue
		}
		name := strconv.Itoa(len(b.names) + 1)
		if grid != nil {
			name = string(grid.Name(cell))
		}
		b.names, b.places = append(b.names, name), append(b.places, image.Pt(cell%b.size.X, cell/b.size.X))
	}
	b.every = 1<<len(b.names) - 1
	for text := range strings.FieldsSeq(lines) {
		names := strings.Split(text, "-")
		middle, ends := b.named(names[1]), b.named(names[0]).set()|b.named(names[2]).set()
		line := ends | middle.set()
		b.lines = append(b.lines, line)
		b.neighbours[middle] |= ends
		for end := range ends.all() {
			b.neighbours[end] |= middle.set()
		}
		for at := range line.all() {
			b.partners[at] = append(b.partners[at], line&^at.set())
		}
	}
	b.spelling = sync.OnceValue(b.spellAll)
	return b
}

func (b *board) spellAll() *spelling {
	s := &spelling{actions: map[games.Move]action{}}
	for to := range b.every.all() {
		s.add(b, nowhere, to, to.set())
		for from := range (b.every &^ to.set()).all() {
			s.add(b, from, to, from.set()|to.set())
		}
	}
	return s
}

func (s *spelling) add(b *board, from, to point, used points) {
	plain := b.names[to]
	if from != nowhere {
		plain = b.names[from] + "-" + plain
	}
	moves := make([]games.Move, maxPoints+1)
	moves[nowhere] = games.Move(plain)
	s.actions[moves[nowhere]] = action{from, to, nowhere}
	for take := range (b.every &^ used).all() {
		moves[take] = games.Move(plain + "x" + b.names[take])
		s.actions[moves[take]] = action{from, to, take}
	}
	s.moves[from][to] = moves
}

func (b *board) spell(a action) games.Move { return b.spelling().moves[a.from][a.to][a.take] }

// action reads a move as it is spelled. Any other text involves no points.
func (b *board) action(move games.Move) action {
	if a, ok := b.spelling().actions[move]; ok {
		return a
	}
	return noAction
}

// named returns the point with a name, or nowhere.
func (b *board) named(name string) point { return found(slices.Index(b.names, name)) }

// at returns the point in a column and a row, or nowhere.
func (b *board) at(place image.Point) point { return found(slices.Index(b.places, place)) }

func found(index int) point {
	if index < 0 {
		return nowhere
	}
	return point(index)
}

// list spells some points in reading order, with a separator.
func (b *board) list(s points, separator string) string {
	var names []string
	for at := range s.all() {
		names = append(names, b.names[at])
	}
	return strings.Join(names, separator)
}

// full returns how many lines some men fill, and the points of those lines.
func (b *board) full(men points) (lines int, filled points) {
	for _, line := range b.lines {
		if men&line == line {
			lines++
			filled |= line
		}
	}
	return lines, filled
}

// closed returns the points of the lines that a man on a point fills with some others.
func (b *board) closed(others points, at point) (filled points) {
	for _, pair := range b.partners[at] {
		if others&pair == pair {
			filled |= pair | at.set()
		}
	}
	return filled
}

// gaps returns the points at which a man would fill a line with two of some men.
func (b *board) gaps(men points) (gaps points) {
	for _, line := range b.lines {
		if missing := line &^ men; missing&(missing-1) == 0 {
			gaps |= missing
		}
	}
	return gaps
}
