package gobblet

import (
	"iter"
	"math/bits"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

// Cells are numbered on the standard board, of which the junior one is the top left corner.
// Sizes count from 0 here, and from 1 for players.
const (
	maxSide  = 4
	maxCells = maxSide * maxSide
	maxSizes = 4
	noSize   = -1
)

var grid = kit.NewGrid(maxSide, maxSide)

func cellName(cell int) string { return string(grid.Name(cell)) }

// cells has a bit for each cell, from a1 in reading order.
type cells uint16

func (c cells) has(cell int) bool { return c>>cell&1 != 0 }
func (c cells) count() int        { return bits.OnesCount16(uint16(c)) }

func (c cells) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		rest := c
		for rest != 0 && yield(bits.TrailingZeros16(uint16(rest))) {
			rest &= rest - 1
		}
	}
}

// layout is a variant's board and box of pieces.
type layout struct {
	// Each seat has some copies of each size, and there are as many sizes as cells in a line.
	side, copies int
	area         cells
	lines        []cells
}

var (
	standard = layout{side: 4, copies: 3, area: 0xffff, lines: []cells{0x000f, 0x00f0, 0x0f00, 0xf000, 0x1111, 0x2222, 0x4444, 0x8888, 0x8421, 0x1248}}
	junior   = layout{side: 3, copies: 2, area: 0x0777, lines: []cells{0x007, 0x070, 0x700, 0x111, 0x222, 0x444, 0x421, 0x124}}
)

// linesOf is the cells of every line in which at least n are among some cells.
func (l *layout) linesOf(n int, among cells) (found cells) {
	for _, line := range l.lines {
		if (line & among).count() >= n {
			found |= line
		}
	}
	return found
}

// source is where a move takes its piece from: a cell or, from maxCells on, a size off the board.
type source int

const sources = maxCells + maxSizes

func newPiece(size int) source  { return source(maxCells + size) }
func (s source) offBoard() bool { return s >= maxCells }
func (s source) size() int      { return int(s) - maxCells }

// name is how a move begins: "b2", or "4".
func (s source) name() string {
	if s.offBoard() {
		return strconv.Itoa(s.size() + 1)
	}
	return cellName(int(s))
}

type move struct {
	from source
	to   int
}

// moveNames is by source and cell: "b2-c3", or "4-c3".
var moveNames = func() (all [sources][maxCells]games.Move) {
	for from := range source(sources) {
		for to := range maxCells {
			all[from][to] = games.Move(from.name() + "-" + cellName(to))
		}
	}
	return all
}()

func (m move) name() games.Move { return moveNames[m.from][m.to] }

// decode reads one of moveNames, quickly enough for the search.
func decode(name games.Move) move {
	cell := func(at int) int { return int(name[at]-'a') + maxSide*int(name[at+1]-'1') }
	if name[1] == '-' {
		return move{from: newPiece(int(name[0] - '1')), to: cell(2)}
	}
	return move{from: source(cell(0)), to: cell(3)}
}
