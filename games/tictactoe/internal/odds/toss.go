package odds

import (
	"sync"

	"github.com/parlor/parlor/games/tictactoe/internal/grid"
)

// The rules of toss.
const (
	// Throws is how many throws make a draw.
	Throws = 60
	// Hits is how many throws in ten hit their aim.
	Hits = 6
	// Strays is how many throws in ten hit a neighbour of their aim. The rest miss.
	Strays = 3
)

// Neighbours has the cells that share a side with each cell.
var Neighbours = [9]grid.Set{0o012, 0o025, 0o042, 0o121, 0o252, 0o424, 0o210, 0o520, 0o240}

// Toss returns the chances on a board with no line, with some throws left, this one included.
func Toss(b grid.Board, left int) Chances { return tossTable()[left-1].before(b) }

// LastToss returns the chances if this throw were the last.
func LastToss(b grid.Board) Chances { return noThrows.before(b) }

// tossLeads has, for some number of throws left, how far the chance of the player to move is
// above a half on each class of board.
type tossLeads [grid.Classes]float32

var noThrows tossLeads

// tossTable has the leads for each number of throws left, in 670 KiB.
var tossTable = sync.OnceValue(func() *[Throws]tossLeads {
	var live [grid.Classes]*grid.Board
	for mine := range grid.All + 1 {
		for theirs := range grid.All + 1 {
			if mine&theirs == 0 && mine.Line()|theirs.Line() == 0 {
				b := grid.Board{Mine: mine, Theirs: theirs}
				live[b.Class()] = &b
			}
		}
	}
	table := new([Throws]tossLeads)
	for left := 1; left < Throws; left++ {
		for class, b := range live {
			if b != nil {
				table[left][class] = float32(table[left-1].before(*b).Highest(grid.All) - .5)
			}
		}
	}
	return table
})

// before returns the chances one throw earlier than the leads.
func (l *tossLeads) before(b grid.Board) (c Chances) {
	var hit [9]float64
	for cell := range hit {
		one := grid.Of(cell)
		mine, theirs := b.Mine&^one, b.Theirs&^one
		hit[cell] = (l.after(mine|one, theirs) + l.after(mine, theirs|one) + l.after(mine, theirs)) / 3
	}
	miss := l.after(b.Mine, b.Theirs)
	for aim := range c {
		stray := 0.0
		for cell := range Neighbours[aim].Each() {
			stray += hit[cell]
		}
		c[aim] = (Hits*hit[aim] + Strays*stray/float64(Neighbours[aim].Len()) + (10-Hits-Strays)*miss) / 10
	}
	return c
}

// after is the chance of the player who has just thrown.
func (l *tossLeads) after(mine, theirs grid.Set) float64 {
	switch {
	case mine.Line() != 0:
		return 1
	case theirs.Line() != 0:
		return 0
	}
	return .5 - float64(l[grid.Board{Mine: theirs, Theirs: mine}.Class()])
}
