// Package quantum plays quantum tic-tac-toe.
//
// Marks are numbered from 0 in the order made, and the players make them in
// turn. A mark links two cells until links close a cycle. The other player then
// says in which of its cells the newest mark lands, every mark that is pushed
// out of a cell lands in its other one, and that player goes on to make a mark.
package quantum

import (
	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/games/tictactoe/internal/grid"
)

// Move numbers the move that links two cells. With one cell twice, it is the
// move that collapses the newest mark there, or that fills the last free cell.
func Move(a, b int) int { return min(a, b)*9 + max(a, b) }

// Split is the reverse of [Move].
func Split(move int) (a, b int) { return move / 9, move % 9 }

type board struct {
	// marks has the cells of each mark: two while it links them, then one.
	marks [9]grid.Set
	made  int
	// solid has the cells of each player's collapsed marks.
	solid [2]grid.Set
	// tangle has, for each cell, the cells that links join it to.
	tangle [9]grid.Set
	cycle  bool
}

// Position is a [search.Position].
type Position struct {
	board
	first  int
	before []board
}

// New returns the position with the given marks, of which the first player made
// the first.
func New(first int, marks []grid.Set) *Position {
	p := &Position{first: first}
	for cell := range p.tangle {
		p.tangle[cell] = grid.Of(cell)
	}
	for _, cells := range marks {
		p.add(cells)
	}
	return p
}

// Marks returns the cells of each mark: two while it links them, then one.
func (p *Position) Marks() []grid.Set { return p.marks[:p.made] }

// Owner is the player who makes a mark.
func (p *Position) Owner(mark int) int { return (p.first + mark) & 1 }

// Turn is the player to move.
func (p *Position) Turn() int { return p.Owner(p.made) }

// Cycle says whether the newest mark closed a cycle that has yet to collapse.
func (p *Position) Cycle() bool { return p.cycle }

// Free returns the cells with no collapsed mark.
func (p *Position) Free() grid.Set { return grid.All &^ (p.solid[0] | p.solid[1]) }

// Singles returns the cells that are a move alone, which is none where the move
// is a link.
func (p *Position) Singles() grid.Set {
	if p.cycle {
		return p.marks[p.made-1]
	}
	if p.Free().Len() == 1 {
		return p.Free()
	}
	return 0
}

// Moves appends every legal move.
func (p *Position) Moves(list []int) []int {
	if singles := p.Singles(); singles != 0 {
		for cell := range singles.Each() {
			list = append(list, Move(cell, cell))
		}
		return list
	}
	for a := range p.Free().Each() {
		for b := range (p.Free() &^ (grid.Of(a+1) - 1)).Each() {
			list = append(list, Move(a, b))
		}
	}
	return list
}

// Play makes a legal move.
func (p *Position) Play(move int) {
	p.before = append(p.before, p.board)
	a, b := Split(move)
	if p.cycle {
		p.cycle = false
		p.land(p.made-1, grid.Of(a))
	} else {
		p.add(grid.Of(a) | grid.Of(b))
	}
}

// Undo takes back the latest move.
func (p *Position) Undo(int) {
	p.board, p.before = p.before[len(p.before)-1], p.before[:len(p.before)-1]
}

func (p *Position) add(cells grid.Set) {
	p.marks[p.made] = cells
	p.made++
	if cells.Len() == 1 {
		p.solid[p.Owner(p.made-1)] |= cells
		return
	}
	a, b := p.tangle[cells.First()], p.tangle[(cells&(cells-1)).First()]
	p.cycle = a == b
	for cell := range (a | b).Each() {
		p.tangle[cell] = a | b
	}
}

// land collapses a mark into a cell, and pushes out the others that were there.
func (p *Position) land(mark int, cell grid.Set) {
	p.marks[mark] = cell
	p.solid[p.Owner(mark)] |= cell
	for other := range p.made {
		if cells := p.marks[other]; cells&cell != 0 && cells != cell {
			p.land(other, cells&^cell)
		}
	}
}

// Line returns a player's line whose newest mark is oldest, and that mark. A
// player with no line gets no cells and a mark newer than any.
func (p *Position) Line(player int) (line grid.Set, newest int) {
	var cells grid.Set
	for mark := player ^ p.first; mark < p.made && p.solid[player].Line() != 0; mark += 2 {
		if p.marks[mark].Len() == 1 {
			cells |= p.marks[mark]
		}
		if cells.Line() != 0 {
			return cells.Line(), mark
		}
	}
	return 0, len(p.marks)
}

// Winner says whether the game is over, and who won.
func (p *Position) Winner() (int, bool) {
	if p.solid[0].Line()|p.solid[1].Line() == 0 {
		return search.Nobody, p.Free() == 0
	}
	_, a := p.Line(0)
	if _, b := p.Line(1); b < a {
		return 1, true
	}
	return 0, true
}

// Score is 0. Marks that have yet to collapse say little, and a search that only
// looks for wins reaches the end of the game much sooner.
func (p *Position) Score() int { return 0 }

// Key hashes the marks.
func (p *Position) Key() uint64 {
	var low, high uint64
	for i := range 4 {
		low, high = low<<9|uint64(p.marks[i]), high<<9|uint64(p.marks[4+i])
	}
	return search.Mix(search.Mix(low) ^ (high<<9 | uint64(p.marks[8])))
}
