package engine

import "math/bits"

// squares is a set of squares, in which bit 0 is a1, bit 7 is h1 and bit 63 is h8.
type squares uint64

const (
	fileA        squares = 0x0101010101010101
	fileH                = fileA << 7
	rank1        squares = 0xff
	rank8                = rank1 << 56
	lightSquares squares = 0x55aa55aa55aa55aa
)

func only(square int) squares { return 1 << (square & 63) }

func (s squares) count() int { return bits.OnesCount64(uint64(s)) }

// first is the lowest square of a set that is not empty.
func (s squares) first() int { return bits.TrailingZeros64(uint64(s)) & 63 }

func (s squares) has(square int) bool { return s&only(square) != 0 }

// flipped mirrors the ranks.
func (s squares) flipped() squares { return squares(bits.ReverseBytes64(uint64(s))) }

// forward moves every square one rank towards a side's promotion.
func (s squares) forward(side int) squares {
	if side == white {
		return s << 8
	}
	return s >> 8
}

// beside is the squares to the left and right.
func (s squares) beside() squares { return s&^fileA>>1 | s&^fileH<<1 }

// ahead is every square in front of the set on the same files, as a side sees it.
func (s squares) ahead(side int) squares {
	if side == white {
		s |= s << 8
		s |= s << 16
		return (s | s<<32) << 8
	}
	s |= s >> 8
	s |= s >> 16
	return (s | s>>32) >> 8
}

func pawnAttacks(pawns squares, side int) squares { return pawns.forward(side).beside() }

func fileOf(square int) squares { return fileA << (square & 7) }

// rankFor counts a square's rank from a side's own back rank, which is 0.
func rankFor(side, square int) int { return square>>3 ^ 7*side }

// distance is the number of a king's steps between two squares.
func distance(a, b int) int { return max(abs(a&7-b&7), abs(a>>3-b>>3)) }

func abs(n int) int { return max(n, -n) }

// reach is what can be reached from one square of an empty board.
type reach struct{ knight, king, file, diagonal, antidiagonal squares }

var reaches = func() (all [64]reach) {
	for from := range all {
		r := &all[from]
		for to := range all {
			across, up := to&7-from&7, to>>3-from>>3
			if distance(from, to) == 1 {
				r.king |= only(to)
			}
			switch {
			case to == from:
			case abs(across*up) == 2:
				r.knight |= only(to)
			case across == 0:
				r.file |= only(to)
			case across == up:
				r.diagonal |= only(to)
			case across == -up:
				r.antidiagonal |= only(to)
			}
		}
	}
	return all
}()

// rankAttacks is what a rook attacks on its rank, by its file and what is occupied.
var rankAttacks = func() (all [8][256]uint8) {
	for from := range all {
		for occupied := range all[from] {
			for _, step := range []int{-1, 1} {
				for to := from + step; to >= 0 && to < 8; to += step {
					all[from][occupied] |= 1 << to
					if occupied>>to&1 != 0 {
						break
					}
				}
			}
		}
	}
	return all
}()

// slide is what a piece attacks along a line that has one square on each rank. A
// subtraction borrows as far as the first blocker, and the flipped board gives
// the other direction. The method is known as hyperbola quintessence.
func slide(from, line, occupied squares) squares {
	blockers := occupied & line
	return ((blockers - from) ^ (blockers.flipped() - from.flipped()).flipped()) & line
}

func bishopAttacks(square int, occupied squares) squares {
	r := &reaches[square&63]
	return slide(only(square), r.diagonal, occupied) | slide(only(square), r.antidiagonal, occupied)
}

func rookAttacks(square int, occupied squares) squares {
	rank := square & 56
	return slide(only(square), reaches[square&63].file, occupied) | squares(rankAttacks[square&7][uint8(occupied>>rank)])<<rank
}

// attacks is what any piece but a pawn attacks.
func attacks(k kind, square int, occupied squares) squares {
	switch k {
	case knight:
		return reaches[square].knight
	case bishop:
		return bishopAttacks(square, occupied)
	case rook:
		return rookAttacks(square, occupied)
	case queen:
		return bishopAttacks(square, occupied) | rookAttacks(square, occupied)
	}
	return reaches[square].king
}
