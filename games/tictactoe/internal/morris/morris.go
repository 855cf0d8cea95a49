// Package morris plays Terni Lapilli: three pieces each, placed and then moved
// to any empty cell.
package morris

import (
	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/games/tictactoe/internal/grid"
)

const (
	// Pieces is how many each player has.
	Pieces = 3
	// MoveLimit is how many moves after the placing draw the game.
	MoveLimit = 30
	// Repeats is how many times one position must arise to draw the game.
	Repeats = 3
	// Horizon is the most moves that a forced win or loss takes from any position.
	Horizon = 5
	// Hand is where a piece comes from when it is placed.
	Hand = 9
)

// Move numbers a move. Placing a piece has the number of its cell.
func Move(from, to int) int { return (from+1)%10*9 + to }

// Split is the reverse of [Move].
func Split(move int) (from, to int) { return (move/9 + 9) % 10, move % 9 }

// Position is a [search.Position].
type Position struct {
	Board grid.Board
	// Player is the one to move.
	Player int
	// Seen has every position since the last piece was placed, this one
	// included, as twice the board's index plus the player to move.
	Seen []int
}

// Turn is the player to move.
func (p *Position) Turn() int { return p.Player }

// Placing says whether the player to move has a piece in hand.
func (p *Position) Placing() bool { return p.Board.Mine.Len() < Pieces }

// Moves appends every legal move.
func (p *Position) Moves(list []int) []int {
	sources := p.Board.Mine
	if p.Placing() {
		sources = grid.Of(Hand)
	}
	for from := range sources.Each() {
		for to := range p.Board.Free().Each() {
			list = append(list, Move(from, to))
		}
	}
	return list
}

// Play makes a legal move.
func (p *Position) Play(move int) {
	from, to := Split(move)
	p.Board.Mine &^= grid.Of(from)
	p.Board = p.Board.Play(to)
	p.Player ^= 1
	if !p.Placing() {
		p.Seen = append(p.Seen, p.Board.Index()*2+p.Player)
	}
}

// Undo takes back the latest move.
func (p *Position) Undo(move int) {
	if !p.Placing() {
		p.Seen = p.Seen[:len(p.Seen)-1]
	}
	from, to := Split(move)
	p.Board = p.Board.Swap()
	p.Board.Mine = (p.Board.Mine | grid.Of(from)) & grid.All &^ grid.Of(to)
	p.Player ^= 1
}

// Times counts how often the position has arisen since the placing.
func (p *Position) Times() (n int) {
	for _, seen := range p.Seen {
		if seen == p.Seen[len(p.Seen)-1] {
			n++
		}
	}
	return n
}

// Winner says whether the game is over, and who won.
func (p *Position) Winner() (int, bool) {
	if p.Board.Theirs.Line() != 0 {
		return p.Player ^ 1, true
	}
	return search.Nobody, len(p.Seen) > MoveLimit || p.Times() >= Repeats
}

// Score is 0: whatever is not won within the [Horizon] is a draw.
func (p *Position) Score() int { return 0 }

// Key hashes the position and those before it, which may be repeated.
func (p *Position) Key() uint64 {
	key := search.Mix(uint64(p.Board.Index()*2+p.Player) << 32)
	for _, seen := range p.Seen {
		key += search.Mix(uint64(seen))
	}
	return key
}
