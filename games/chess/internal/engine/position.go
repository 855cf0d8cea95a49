package engine

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// The sides.
const (
	white = iota
	black
)

// kind is a kind of piece.
type kind uint8

const (
	none kind = iota
	pawn
	knight
	bishop
	rook
	queen
	king
)

// letters has each kind's letter at its index.
const letters = " pnbrqk"

// Position is all that bears on the rest of a game, except the positions before it.
type Position struct {
	kinds  [8]squares
	sides  [2]squares
	board  [64]kind
	pieces uint64 // the hash of the pieces alone
	placed pair   // White's lead in material and placement
	// castles has the corners whose rooks may still castle.
	castles squares
	// passant is the square on which a pawn can be taken in passing, or 0.
	passant int
	turn    int
	// clock counts the half-moves since a capture or a pawn's move.
	clock int
	// grid is in play if ticTac is set.
	grid   Grid
	ticTac bool
}

// Parse reads the FEN of a legal position.
func Parse(fen string) (Position, error) {
	var (
		p                             Position
		board, turn, castles, passant string
	)
	if _, err := fmt.Sscan(fen, &board, &turn, &castles, &passant, &p.clock); err != nil {
		return p, fmt.Errorf("read FEN %q: %w", fen, err)
	}
	at := 0
	for _, c := range strings.ReplaceAll(board, "/", "") {
		if c >= '1' && c <= '8' {
			at += int(c - '0')
			continue
		}
		piece := strings.IndexRune("PNBRQKpnbrqk", c)
		if piece < 0 || at > 63 {
			return p, fmt.Errorf("read FEN %q: unexpected %q", fen, c)
		}
		p.put(piece/6, pawn+kind(piece%6), at^56)
		at++
	}
	if p.of(white, king).count() != 1 || p.of(black, king).count() != 1 {
		return p, fmt.Errorf("read FEN %q: each side needs one king", fen)
	}
	if turn == "b" {
		p.turn = black
	}
	for i, corner := range []int{0, 7, 56, 63} {
		if strings.Contains(castles, "QKqk"[i:i+1]) {
			p.castles |= only(corner)
		}
	}
	if len(passant) == 2 {
		p.offerPassant((int(passant[0]-'a') + 8*int(passant[1]-'1')) & 63)
	}
	return p, nil
}

// WithGrid returns the position as one of tic-tac-chess.
func (p *Position) WithGrid(grid Grid) Position {
	next := *p
	next.grid, next.ticTac = grid, true
	return next
}

// pieceKeys has a random number for each side, kind and square.
var pieceKeys = func() (keys [2][8][64]uint64) {
	source := rand.NewPCG(64, 32)
	for side := range keys {
		for k := range keys[side] {
			for square := range keys[side][k] {
				keys[side][k][square] = source.Uint64()
			}
		}
	}
	return keys
}()

// Key is equal for positions that the rule of repetition takes as the same. Keys
// are stored with games, so the key of a position must never change.
func (p *Position) Key() uint64 {
	rights := uint64(p.castles|p.castles>>55)&0xfff | uint64(p.passant)<<12 | uint64(p.turn)<<18 | uint64(p.grid[white])<<19 | uint64(p.grid[black])<<28
	return p.pieces ^ rights*0x9e3779b97f4a7c15
}

// InCheck says whether the side to move is in check.
func (p *Position) InCheck() bool { return p.attacked(p.king(p.turn), p.turn^1) }

func (p *Position) of(side int, k kind) squares { return p.sides[side&1] & p.kinds[k&7] }

func (p *Position) king(side int) int { return p.of(side, king).first() }

func (p *Position) occupied() squares { return p.sides[white] | p.sides[black] }

// officers is a side's pieces other than its pawns and king.
func (p *Position) officers(side int) squares {
	return p.sides[side] &^ (p.kinds[pawn] | p.kinds[king])
}

// sliders is the bishops, rooks and queens of both sides that attack a square.
func (p *Position) sliders(square int, occupied squares) squares {
	return bishopAttacks(square, occupied)&(p.kinds[bishop]|p.kinds[queen]) | rookAttacks(square, occupied)&(p.kinds[rook]|p.kinds[queen])
}

// attackers is the pieces of both sides that attack a square.
func (p *Position) attackers(square int, occupied squares) squares {
	return p.sliders(square, occupied) | reaches[square].knight&p.kinds[knight] | reaches[square].king&p.kinds[king] |
		pawnAttacks(only(square), white)&p.of(black, pawn) | pawnAttacks(only(square), black)&p.of(white, pawn)
}

func (p *Position) attacked(square, by int) bool {
	return p.attackers(square, p.occupied())&p.sides[by] != 0
}

func (p *Position) put(side int, k kind, square int) {
	p.toggle(side, k, square)
	p.board[square] = k
	p.placed += placement[side][k][square]
}

func (p *Position) lift(side, square int) kind {
	k := p.board[square]
	p.toggle(side, k, square)
	p.board[square] = none
	p.placed -= placement[side][k][square]
	return k
}

func (p *Position) toggle(side int, k kind, square int) {
	p.sides[side&1] ^= only(square)
	p.kinds[k&7] ^= only(square)
	p.pieces ^= pieceKeys[side&1][k&7][square&63]
}

// offerPassant notes the square that a pawn has just passed, if taking it there is
// legal. Otherwise the position is the same as one reached in another way.
func (p *Position) offerPassant(square int) {
	for takers := pawnAttacks(only(square), p.turn^1) & p.of(p.turn, pawn); takers != 0; takers &= takers - 1 {
		left := p.occupied() ^ only(takers.first()) ^ only(square) ^ only(square^8)
		if p.attackers(p.king(p.turn), left)&p.sides[p.turn^1]&left == 0 {
			p.passant = square
		}
	}
}

// play makes a generated move, and says whether it was legal. In tic-tac-chess a
// capture marks the cell that is best on the grid alone.
func (p *Position) play(m move) bool {
	us, them, from, to := p.turn, p.turn^1, m.from(), m.to()
	captures := p.victim(m) != none
	p.clock++
	if captures {
		taken := to
		if p.board[to] == none {
			taken ^= 8
		}
		p.lift(them, taken)
		p.clock = 0
	}
	mover := p.lift(us, from)
	p.put(us, m.becomes(mover), to)
	p.castles &^= only(from) | only(to)
	p.turn, p.passant = them, 0
	switch mover {
	case pawn:
		p.clock = 0
		if abs(to-from) == 16 {
			p.offerPassant(to ^ 8)
		}
	case king:
		p.castles &^= rank1 << (56 * us)
		if abs(to-from) == 2 {
			corner := from + 3
			if to < from {
				corner = from - 4
			}
			p.put(us, p.lift(us, corner), (from+to)/2)
		}
	}
	if captures && p.ticTac {
		p.grid = p.grid.Mark(us, p.grid.prospect().best[us])
	}
	return !p.attacked(p.king(us), them)
}

// pass gives up the turn. No position before it counts as repeated after it.
func (p *Position) pass() { p.turn, p.passant, p.clock = p.turn^1, 0, 0 }

// dead says whether too little is left for either side to mate: a knight alone, or
// any number of bishops on squares of one colour.
func (p *Position) dead() bool {
	men := p.occupied() &^ p.kinds[king]
	if men == p.kinds[bishop] {
		return men&lightSquares == 0 || men&^lightSquares == 0
	}
	return men == p.kinds[knight] && men.count() == 1
}
