package engine

import "sync"

// Cells is the number of cells of a [Grid].
const Cells = 9

const fullGrid = 1<<Cells - 1

// Grid is the 3x3 grid of tic-tac-chess: White's cells and then Black's, with a bit
// for each cell in reading order.
type Grid [2]uint16

var gridLines = [...]uint16{0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124}

// Line returns the cells of the lines that a side has completed.
func (g Grid) Line(side int) (cells uint16) {
	for _, line := range gridLines {
		if g[side]&line == line {
			cells |= line
		}
	}
	return cells
}

// Free says whether a cell has no mark.
func (g Grid) Free(cell int) bool { return (g[white]|g[black])>>cell&1 == 0 }

// Mark returns the grid with a side's mark in a free cell. If that fills it
// without a line, it is cleared.
func (g Grid) Mark(side, cell int) Grid {
	g[side] |= 1 << cell
	if g[white]|g[black] == fullGrid && g.Line(side) == 0 {
		return Grid{}
	}
	return g
}

// certain is the lead of a side that has a line.
const certain = 1000

// prospect is where a grid leads if each capture is as likely to be White's as
// Black's, and both mark as well as they can.
type prospect struct {
	// lead is White's chance of the first line less Black's, in thousandths.
	lead int
	// best is the cell for each side to mark.
	best [2]int
	// threat says for each side whether its next mark wins.
	threat [2]bool
	known  bool
}

// prospects has every grid, at the number that its cells spell in base 3.
type prospects struct {
	ternary [fullGrid + 1]int
	all     [19683]prospect
}

var solvedGrids = sync.OnceValue(func() *prospects {
	t := new(prospects)
	for cells := 1; cells <= fullGrid; cells++ {
		t.ternary[cells] = 3*t.ternary[cells>>1] + cells&1
	}
	t.solve(Grid{})
	return t
})

func (t *prospects) at(g Grid) *prospect { return &t.all[t.ternary[g[white]]+2*t.ternary[g[black]]] }

func (t *prospects) solve(g Grid) int {
	p := t.at(g)
	if p.known {
		return p.lead
	}
	// The empty grid is level, which is what a cleared one finds here in the meantime.
	p.known = true
	for side := range g {
		if g.Line(side) != 0 {
			p.lead = sign(side) * certain
			return p.lead
		}
	}
	var gains [2]int
	for side := range g {
		gains[side] = -certain - 1
		for cell := range Cells {
			if !g.Free(cell) {
				continue
			}
			if gain := sign(side) * t.solve(g.Mark(side, cell)); gain > gains[side] {
				gains[side], p.best[side] = gain, cell
			}
		}
		p.threat[side] = gains[side] == certain
	}
	p.lead = (gains[white] - gains[black]) / 2
	return p.lead
}

func (g Grid) prospect() *prospect { return solvedGrids().at(g) }

// sign turns White's score into a side's, and back.
func sign(side int) int { return 1 - 2*side }
