package gobblet

import (
	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/search"
)

type position struct {
	// Pieces has the cells that hold a piece, covered or not, by seat and size.
	Pieces [2][maxSizes]cells `json:"p,omitzero"`
	// Last is the cell that the last move went to, if there has been one.
	Last   cells      `json:"l,omitempty"`
	Junior bool       `json:"j,omitempty"`
	Next   games.Seat `json:"n,omitempty"`
}

func (p position) Turn() games.Seat { return p.Next }

func (p position) layout() *layout {
	if p.Junior {
		return &junior
	}
	return &standard
}

// placed counts the pieces on the board.
func (p position) placed() (n int) {
	for size := range maxSizes {
		n += (p.Pieces[0][size] | p.Pieces[1][size]).count()
	}
	return n
}

// spare counts a seat's pieces of one size that are off the board.
func (p position) spare(seat games.Seat, size int) int {
	if size >= p.layout().side {
		return 0
	}
	return p.layout().copies - p.Pieces[seat][size].count()
}

// onOffer counts those of the spare pieces that can be brought in. Stacks are taken from the
// top, so a size is on top of as many as it has more spares than the next larger size.
func (p position) onOffer(seat games.Seat, size int) int {
	if p.Junior {
		return p.spare(seat, size)
	}
	return p.spare(seat, size) - p.spare(seat, size+1)
}

// tops is what shows of a position.
type tops struct {
	// shown is the cells in which each seat is on top.
	shown [2]cells
	// atLeast is the cells whose top has each size or a larger one.
	atLeast [maxSizes + 1]cells
}

func (p position) tops() (t tops) {
	for size := maxSizes - 1; size >= 0; size-- {
		covered := t.atLeast[size+1]
		t.shown[0] |= p.Pieces[0][size] &^ covered
		t.shown[1] |= p.Pieces[1][size] &^ covered
		t.atLeast[size] = covered | p.Pieces[0][size] | p.Pieces[1][size]
	}
	return t
}

// at is the piece on top of a cell, or NoSeat and noSize.
func (t *tops) at(cell int) (owner games.Seat, size int) {
	size = noSize
	for t.atLeast[size+1].has(cell) {
		size++
	}
	switch {
	case t.shown[0].has(cell):
		return 0, size
	case t.shown[1].has(cell):
		return 1, size
	}
	return games.NoSeat, noSize
}

// lifted is the size of the piece at a source, and whether the seat to move may take it.
func (t *tops) lifted(p position, from source) (size int, held bool) {
	if from.offBoard() {
		return from.size(), p.onOffer(p.Next, from.size()) > 0
	}
	owner, size := t.at(int(from))
	return size, owner == p.Next
}

// targets is the cells that the seat to move can reach from a source.
func (t *tops) targets(p position, from source) cells {
	size, held := t.lifted(p, from)
	if !held {
		return 0
	}
	open := p.layout().area &^ t.atLeast[size]
	if from.offBoard() && !p.Junior {
		enemy := t.shown[1-p.Next]
		open &= ^t.atLeast[0] | enemy&standard.linesOf(maxSide-1, enemy)
	}
	return open
}

// winner is the seat that has won, or NoSeat, and the cells of its lines. Where both have a
// line, the seat that just moved has left the other's showing, and so has lost.
func (t *tops) winner(p position) (games.Seat, cells) {
	l := p.layout()
	for _, seat := range [2]games.Seat{p.Next, 1 - p.Next} {
		if line := l.linesOf(l.side, t.shown[seat]); line != 0 {
			return seat, line
		}
	}
	return games.NoSeat, 0
}

// Moves has new pieces first, the largest first. A seat always has a move, since nothing covers
// its largest pieces and there are too few of those to fill the board.
func (p position) Moves() []games.Move {
	t := p.tops()
	if winner, _ := t.winner(p); winner != games.NoSeat {
		return nil
	}
	var targets [sources]cells
	total := 0
	for from := range source(sources) {
		if from.offBoard() || t.shown[p.Next].has(int(from)) {
			targets[from] = t.targets(p, from)
			total += targets[from].count()
		}
	}
	moves := make([]games.Move, 0, total)
	for from := sources - 1; from >= 0; from-- {
		for to := range targets[from].all() {
			moves = append(moves, moveNames[from][to])
		}
	}
	return moves
}

func (p position) Play(name games.Move) position {
	m, own := decode(name), &p.Pieces[p.Next]
	size := m.from.size()
	if !m.from.offBoard() {
		size = maxSizes - 1
		for !own[size].has(int(m.from)) {
			size--
		}
		own[size] &^= 1 << m.from
	}
	p.Last, p.Next = 1<<m.to, 1-p.Next
	own[size] |= p.Last
	return p
}

// Key is stored, to tell when a position repeats, so it must not change.
func (p position) Key() uint64 {
	key := uint64(p.Next)
	for _, own := range p.Pieces {
		key = search.Mix(key) ^ (uint64(own[0]) | uint64(own[1])<<16 | uint64(own[2])<<32 | uint64(own[3])<<48)
	}
	return search.Mix(key)
}
