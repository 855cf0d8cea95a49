package lines

import (
	"slices"

	"github.com/parlor/parlor/games/internal/search"
)

// A chase is a run of threats, each with one answer, that ends in two at once.
// It hardly branches, so it is seen far beyond the depth of a full search.

// effort bounds a chase by the threats in a row and the threats tried in all.
type effort struct{ depth, tries int }

var (
	// quickEffort is spent on every position that a search scores.
	quickEffort = effort{depth: 5, tries: 24}
	// deepEffort is spent on each move that the bot considers.
	deepEffort = effort{depth: 14, tries: 1500}
)

type chaser struct {
	budget *search.Budget
	tries  int
	// cells is a stack that holds the threats to try at each depth.
	cells []int
}

// chase looks for a win by threats for the player to move. It returns the first
// cell and how many moves of both players the win takes, or 0 if it found none.
func (p *Position) chase(e effort) (cell, moves int) {
	p.chaser.tries = e.tries
	return p.pursue(e.depth)
}

// shortestChase is chase, deepened a threat at a time.
func (p *Position) shortestChase(e effort) (cell, moves int) {
	for depth := 1; depth <= e.depth && moves == 0; depth++ {
		cell, moves = p.chase(effort{depth: depth, tries: e.tries})
	}
	return cell, moves
}

func (p *Position) pursue(depth int) (int, int) {
	me, c := p.turn, &p.chaser
	if win, _ := p.threats(me); win != none {
		return win, 1
	}
	block, second := p.threats(me ^ 1)
	if depth == 0 || second != none || p.count[me][p.shape.Run-2] == 0 {
		return none, 0
	}
	base := len(c.cells)
	defer func() { c.cells = c.cells[:base] }()
	for line := range p.open[me][p.shape.Run-2].each() {
		for _, cell := range p.shape.Lines[line] {
			if p.owner[cell] != none || block != none && cell != block {
				continue
			}
			// A cell on two such lines is likely to be the fork itself.
			if i := slices.Index(c.cells[base:], cell); i >= 0 {
				c.cells[base], c.cells[base+i] = cell, c.cells[base]
			} else {
				c.cells = append(c.cells, cell)
			}
		}
	}
	for _, cell := range c.cells[base:] {
		if c.tries--; c.tries < 0 || !c.budget.Spend() {
			break
		}
		p.Play(cell)
		moves := 1
		if answer, another := p.threats(me); another == none {
			p.Play(answer)
			_, moves = p.pursue(depth - 1)
			p.Undo(answer)
		}
		p.Undo(cell)
		if moves > 0 {
			return cell, moves + 2
		}
	}
	return none, 0
}
