package engine

import (
	"slices"
	"strings"
)

// move holds the square left, the square reached and the kind promoted to. The
// zero value is no move.
type move uint16

func newMove(from, to int) move { return move(from | to<<6) }

func (m move) from() int       { return int(m & 63) }
func (m move) to() int         { return int(m >> 6 & 63) }
func (m move) promotion() kind { return kind(m >> 12) }

// becomes is what the piece that makes the move is afterwards.
func (m move) becomes(mover kind) kind { return max(mover, m.promotion()) }

// String spells the move in coordinates: "e2e4" or "a7a8q".
func (m move) String() string {
	from, to := byte(m.from()), byte(m.to())
	return strings.TrimSpace(string([]byte{'a' + from&7, '1' + from>>3, 'a' + to&7, '1' + to>>3, letters[m.promotion()]}))
}

// victim is the kind that a move takes, if any.
func (p *Position) victim(m move) kind {
	if p.passant != 0 && m.to() == p.passant && p.board[m.from()] == pawn {
		return pawn
	}
	return p.board[m.to()]
}

// quiet says whether a move leaves the material as it is.
func (p *Position) quiet(m move) bool { return p.victim(m) == none && m.promotion() == none }

// generate appends the moves of the side to move, with those that leave its king in
// check. Without quiets it lists only captures and promotions.
func (p *Position) generate(moves []move, quiets bool) []move {
	us, occupied := p.turn, p.occupied()
	targets := p.sides[us^1]
	if quiets {
		targets |= ^occupied
	}
	moves = p.pawnMoves(moves, quiets)
	for men := p.sides[us] &^ p.kinds[pawn]; men != 0; men &= men - 1 {
		from := men.first()
		for to := attacks(p.board[from], from, occupied) & targets; to != 0; to &= to - 1 {
			moves = append(moves, newMove(from, to.first()))
		}
	}
	if !quiets {
		return moves
	}
	for corners := p.castles & p.sides[us]; corners != 0; corners &= corners - 1 {
		from, step := p.king(us), 1
		if corners.first() < from {
			step = -1
		}
		if rookAttacks(corners.first(), occupied).has(from) && !p.attacked(from, us^1) && !p.attacked(from+step, us^1) {
			moves = append(moves, newMove(from, from+2*step))
		}
	}
	return moves
}

func (p *Position) pawnMoves(moves []move, quiets bool) []move {
	us, free := p.turn, ^p.occupied()
	up, prey := 8-16*us, p.sides[us^1]
	if p.passant != 0 {
		prey |= only(p.passant)
	}
	front := p.of(us, pawn).forward(us)
	moves = appendPawnMoves(moves, front&^fileA>>1&prey, up-1)
	moves = appendPawnMoves(moves, front&^fileH<<1&prey, up+1)
	if !quiets {
		return appendPawnMoves(moves, front&free&(rank1|rank8), up)
	}
	third := rank1 << (16 + 24*us)
	moves = appendPawnMoves(moves, front&free, up)
	return appendPawnMoves(moves, (front&free&third).forward(us)&free, 2*up)
}

func appendPawnMoves(moves []move, targets squares, step int) []move {
	for ; targets != 0; targets &= targets - 1 {
		to := targets.first()
		m := newMove(to-step, to)
		if !(rank1 | rank8).has(to) {
			moves = append(moves, m)
			continue
		}
		for k := queen; k > pawn; k-- {
			moves = append(moves, m|move(k)<<12)
		}
	}
	return moves
}

// exchangeValues are the kinds' rough values, for weighing captures.
var exchangeValues = [8]int{pawn: 100, knight: 325, bishop: 325, rook: 500, queen: 975, king: 10_000}

// losesMaterial says whether the mover comes off worse if both sides go on
// capturing on a move's square, cheapest piece first, for as long as that pays.
func (p *Position) losesMaterial(m move) bool {
	to, side := m.to(), p.turn
	balance, standing := exchangeValues[p.victim(m)], exchangeValues[p.board[m.from()]]
	if balance >= standing {
		return false
	}
	left := p.occupied() &^ only(m.from())
	attackers := p.attackers(to, left)
	for {
		side ^= 1
		takers := attackers & left & p.sides[side]
		// A side stops once the balance suits it, or when it has nothing to take with.
		if takers == 0 || (side == p.turn) == (balance >= 0) {
			return balance < 0
		}
		if side == p.turn {
			balance += standing
		} else {
			balance -= standing
		}
		k := pawn
		for takers&p.kinds[k] == 0 {
			k++
		}
		standing = exchangeValues[k]
		left &^= only((takers & p.kinds[k]).first())
		attackers |= p.sliders(to, left)
	}
}

// legal lists the legal moves.
func (p *Position) legal() []move {
	return slices.DeleteFunc(p.generate(nil, true), func(m move) bool {
		next := *p
		return !next.play(m)
	})
}

// Exposing lists, in coordinates, the moves that are illegal only because they
// would leave the mover's king in check.
func (p *Position) Exposing() []string {
	var names []string
	for _, m := range p.generate(nil, true) {
		if next := *p; !next.play(m) {
			names = append(names, m.String())
		}
	}
	return names
}
