// Package nested plays nine 3x3 boards in which the cell just marked names the
// opponent's board: ultimate and nine-board tic-tac-toe. A move is nine times
// its board plus its cell, both counted from 0.
package nested

import (
	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/games/tictactoe/internal/grid"
	"github.com/parlor/parlor/games/tictactoe/internal/lines"
)

// Goal is how the game is won.
type Goal int

// The goals.
const (
	// ThreeBoards is ultimate: three won boards in a row.
	ThreeBoards Goal = iota
	// AnyBoard is nine-board: the first line anywhere.
	AnyBoard
)

// Anywhere stands for the board of a player who has not been sent to one.
const Anywhere = -1

// Position is a [search.Position].
type Position struct {
	goal  Goal
	turn  int
	marks [2][9]grid.Set
	// won has each player's boards, and closed those that are won or full.
	won    [2]grid.Set
	closed grid.Set
	// sent has the board that each move named, the latest last.
	sent []int
	key  uint64
}

// New reads 81 cells, board by board. The player to move was sent to a board,
// or Anywhere.
func New(goal Goal, cells string, turn, sent int) *Position {
	p := &Position{goal: goal, turn: turn, sent: []int{sent}}
	for board := range 9 {
		for player := range 2 {
			p.marks[player][board] = grid.Marked(cells[board*9:], lines.Marks[player])
			p.settle(player, board)
		}
	}
	return p
}

func (p *Position) settle(player, board int) {
	if p.marks[player][board].Line() != 0 {
		p.won[player] |= grid.Of(board)
		p.closed |= grid.Of(board)
	} else if p.Free(board) == 0 {
		p.closed |= grid.Of(board)
	}
}

// Free returns the empty cells of a board.
func (p *Position) Free(board int) grid.Set {
	return grid.All &^ (p.marks[0][board] | p.marks[1][board])
}

// Won returns the boards in which a player has a line.
func (p *Position) Won(player int) grid.Set { return p.won[player] }

// Playable returns the boards in which the next move may be made.
func (p *Position) Playable() grid.Set {
	if board := p.sent[len(p.sent)-1]; board != Anywhere && !p.closed.Has(board) {
		return grid.Of(board)
	}
	return grid.All &^ p.closed
}

// Turn is the player to move.
func (p *Position) Turn() int { return p.turn }

// Key hashes the moves made since New, and where the next may be.
func (p *Position) Key() uint64 { return p.key ^ search.Mix(uint64(p.Playable())<<8) }

// Moves appends every legal move.
func (p *Position) Moves(list []int) []int {
	for board := range p.Playable().Each() {
		for cell := range p.Free(board).Each() {
			list = append(list, board*9+cell)
		}
	}
	return list
}

// Play makes a legal move.
func (p *Position) Play(move int) {
	p.marks[p.turn][move/9] |= grid.Of(move % 9)
	p.settle(p.turn, move/9)
	p.sent = append(p.sent, move%9)
	p.key ^= search.Mix(uint64(move*2 + p.turn))
	p.turn ^= 1
}

// Undo takes back the latest move.
func (p *Position) Undo(move int) {
	p.turn ^= 1
	p.key ^= search.Mix(uint64(move*2 + p.turn))
	p.sent = p.sent[:len(p.sent)-1]
	p.marks[p.turn][move/9] &^= grid.Of(move % 9)
	p.won[p.turn] &^= grid.Of(move / 9)
	p.closed &^= grid.Of(move / 9)
}

// Winner says whether the game is over, and who won.
func (p *Position) Winner() (int, bool) {
	if won := p.won[p.turn^1]; won.Line() != 0 || p.goal == AnyBoard && won != 0 {
		return p.turn ^ 1, true
	}
	return search.Nobody, p.closed == grid.All
}
