package quarto

import (
	"iter"
	"math/bits"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/games/kit"
)

const (
	side   = 4
	cells  = side * side
	noCell = -1
)

var grid = kit.NewGrid(side, side)

// set has a bit for each cell, from a1 in reading order, or for each piece.
type set uint16

func (s set) has(i int) bool { return s>>i&1 != 0 }
func (s set) count() int     { return bits.OnesCount16(uint16(s)) }
func (s set) first() int     { return bits.TrailingZeros16(uint16(s)) }

func (s set) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		rest := s
		for rest != 0 && yield(rest.first()) {
			rest &= rest - 1
		}
	}
}

// lines has the rows, the columns and the long diagonals.
var lines = [...]set{0x000f, 0x00f0, 0x0f00, 0xf000, 0x1111, 0x2222, 0x4444, 0x8888, 0x8421, 0x1248}

type position struct {
	// Taken is the cells that hold a piece, and Values those whose piece has each trait's second value.
	Taken  set         `json:"t,omitempty"`
	Values [traits]set `json:"v,omitzero"`
	// Left is the pieces that can be picked, and Hand the one that must be placed, or noPiece.
	Left set   `json:"l,omitempty"`
	Hand piece `json:"h"`
	// Last is the cell that was filled last, or noCell.
	Last int8 `json:"c"`
	// Next is to move or, once the round is over, placed the last piece.
	Next games.Seat `json:"n,omitempty"`
}

func opening(first games.Seat) position {
	return position{Left: ^set(0), Hand: noPiece, Last: noCell, Next: first}
}

func (p position) Turn() games.Seat { return p.Next }
func (p position) placing() bool    { return p.Hand != noPiece }
func (p position) empty() set       { return ^p.Taken }

// at is the piece in a cell that is taken.
func (p position) at(cell int) (found piece) {
	for _, values := range p.Values {
		found = found<<1 | piece(values>>cell&1)
	}
	return found
}

// matching is the pieces that share a trait with all of those in some taken cells.
func (p *position) matching(group set) (found set) {
	for trait, values := range &p.Values {
		switch values & group {
		case 0:
			found |= having[trait][0]
		case group:
			found |= having[trait][1]
		}
	}
	return found
}

// completes says whether a line is full of pieces that share a trait.
func (p *position) completes(line set) bool { return p.Taken&line == line && p.matching(line) != 0 }

// winning is the cells of every line that wins.
func (p *position) winning() (found set) {
	for _, line := range &lines {
		if p.completes(line) {
			found |= line
		}
	}
	return found
}

func (p position) Moves() (moves []games.Move) {
	switch {
	case p.winning() != 0:
	case p.placing():
		for cell := range p.empty().all() {
			moves = append(moves, grid.Name(cell))
		}
	default:
		for left := range p.Left.all() {
			moves = append(moves, names[left])
		}
	}
	return moves
}

func (p position) Play(move games.Move) position {
	if cell, ok := grid.Cell(move); ok {
		p.place(cell)
	} else {
		picked, _ := pieceNamed(move)
		p.pick(picked)
	}
	return p
}

// place hands the last piece over too, since that leaves nothing to choose.
func (p *position) place(cell int) {
	for trait := range traits {
		p.Values[trait] |= set(p.Hand.value(trait)) << cell
	}
	p.Taken |= 1 << cell
	p.Hand, p.Last = noPiece, int8(cell)
	if p.Left.count() == 1 && p.winning() == 0 {
		p.pick(piece(p.Left.first()))
	}
}

func (p *position) pick(picked piece) {
	p.Left &^= 1 << picked
	p.Hand, p.Next = picked, 1-p.Next
}

// Score has no estimate to give: until a line is made, the board favours neither seat.
func (p position) Score() int {
	if p.winning() == 0 {
		return 0
	}
	return 1 - 2*int(p.Next)
}

func (p position) Key() uint64 {
	v := p.Values
	board := search.Mix(uint64(v[0]) | uint64(v[1])<<16 | uint64(v[2])<<32 | uint64(v[3])<<48)
	return search.Mix(board ^ uint64(p.Taken)<<16 ^ uint64(p.Hand+1)<<1 ^ uint64(p.Next))
}
