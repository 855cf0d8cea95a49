package chess

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"github.com/corentings/chess/v2"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/chess/internal/engine"
)

// fiftyMoves is how many half-moves without a capture or a pawn's move draw a game.
const fiftyMoves = 100

// state is a round, as it is stored. Only the review replays its moves.
type state struct {
	Position *position `json:"fen"`
	// Moves has each move in standard algebraic notation, and each mark as its
	// cell's number, with spaces between them.
	Moves string `json:"moves,omitempty"`
	// Last is the last move of a piece, in coordinates.
	Last string `json:"last,omitempty"`
	// Taken has the FEN letter of each piece that was captured.
	Taken string `json:"taken,omitempty"`
	// Keys has eight bytes for each earlier position that could still recur. They
	// are the engine's, since the library tells positions apart by a capture in
	// passing that cannot be made.
	Keys []byte `json:"keys,omitempty"`
	// Grid is set in tic-tac-chess. While Marking is set, the side that has just
	// captured is to mark it.
	Grid    *engine.Grid `json:"grid,omitempty"`
	Marking bool         `json:"marking,omitempty"`
	White   games.Seat   `json:"white,omitempty"`
	// Left is the seat that resigned or ran out of time, if any.
	Left *games.Seat `json:"left,omitempty"`
}

func newState(white games.Seat, ticTac bool) state {
	s := state{Position: opening(), White: white}
	if ticTac {
		s.Grid = new(engine.Grid)
	}
	return s
}

func (s state) seat(color chess.Color) games.Seat { return s.White ^ games.Seat(index(color)) }

// actor is the side that is to move or mark.
func (s state) actor() chess.Color {
	if s.Marking {
		return s.Position.turn().Other()
	}
	return s.Position.turn()
}

// forEngine is the position with its grid.
func (s state) forEngine() engine.Position {
	if s.Grid != nil {
		return s.Position.engine.WithGrid(*s.Grid)
	}
	return s.Position.engine
}

func (s state) earlierKeys() []uint64 {
	keys := make([]uint64, len(s.Keys)/8)
	for i := range keys {
		keys[i] = binary.BigEndian.Uint64(s.Keys[8*i:])
	}
	return keys
}

func (s state) key() uint64 {
	p := s.forEngine()
	return p.Key()
}

// ending is why a round is over.
type ending int

const (
	unfinished ending = iota
	forfeit
	checkmate
	gridLine
	stalemate
	deadPosition
	repetition
	fiftyMoveRule
)

// ending says whether the round is over, and who won. A mark that is due comes
// before any draw.
func (s state) ending() (how ending, winner games.Seat) {
	p := s.Position
	mover := p.turn().Other()
	switch {
	case s.Left != nil:
		return forfeit, 1 - *s.Left
	case s.Marking:
	case s.Grid != nil && s.Grid.Line(index(mover)) != 0:
		return gridLine, s.seat(mover)
	case len(p.moves()) == 0 && p.engine.InCheck():
		return checkmate, s.seat(mover)
	case len(p.moves()) == 0:
		how = stalemate
	case p.dead:
		how = deadPosition
	case s.stoodTwiceBefore():
		how = repetition
	case p.library.HalfMoveClock() >= fiftyMoves:
		how = fiftyMoveRule
	}
	return how, games.NoSeat
}

func (s state) over() bool {
	how, _ := s.ending()
	return how != unfinished
}

func (s state) stoodTwiceBefore() bool {
	keys, key := s.earlierKeys(), s.key()
	first := slices.Index(keys, key)
	return first >= 0 && slices.Contains(keys[first+1:], key)
}

// play makes a legal move.
func (s state) play(m move) state {
	next := s.noting(m.san)
	next.Position, next.Last, next.Keys = reached(s.Position.library.Update(m.library)), m.coordinates(), nil
	if next.Position.library.HalfMoveClock() > 0 {
		next.Keys = binary.BigEndian.AppendUint64(slices.Clip(s.Keys), s.key())
	}
	if m.captures() {
		next.Taken += fenLetter(s.Position.victim(m))
		next.Marking = s.Grid != nil && !strings.HasSuffix(m.san, "#")
	}
	return next
}

// mark marks a free cell.
func (s state) mark(cell int) state {
	next := s.noting(string(cellName(cell)))
	next.Grid, next.Marking = new(s.Grid.Mark(index(s.actor()), cell)), false
	return next
}

func (s state) noting(entry string) state {
	s.Moves = strings.TrimPrefix(s.Moves+" "+entry, " ")
	return s
}

// lastEntries returns the last move of a piece, and the cell that was marked after it or else -1.
func (s state) lastEntries() (san string, cell int) {
	moves := s.Moves
	cell, marked := cellOf(moves[strings.LastIndexByte(moves, ' ')+1:])
	if marked {
		moves = moves[:len(moves)-len(" 1")]
	}
	return moves[strings.LastIndexByte(moves, ' ')+1:], cell
}

// cellName numbers the grid's cells from 1, in reading order.
func cellName(cell int) games.Move { return games.Move(strconv.Itoa(cell + 1)) }

func cellOf(name string) (cell int, ok bool) {
	if len(name) != 1 || name < "1" || name > "9" {
		return -1, false
	}
	return int(name[0] - '1'), true
}

// freeCell is the first cell without a mark. A full grid is cleared, so there is one.
func (s state) freeCell() int {
	cell := 0
	for !s.Grid.Free(cell) {
		cell++
	}
	return cell
}
