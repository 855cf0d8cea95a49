package gomoku

import (
	"math/bits"
	"strings"

	"github.com/parlor/parlor/games/internal/search"
)

// maxSpots is the size of the largest board with its margin.
const maxSpots = (MaxSide+2*reach)*(MaxSide+reach) + 2*reach

// set has a bit for each spot.
type set [(maxSpots + 63) / 64]uint64

func (s *set) flip(at int)     { s[at>>6] ^= 1 << (at & 63) }
func (s *set) has(at int) bool { return s[at>>6]>>(at&63)&1 != 0 }

// spot is a cell of the board, or of the margin that saves checking for edges. Only a
// free cell has lines, and the fields after them repeat what the lines say.
type spot struct {
	around [4]around
	lines  [4]line
	// shapes and pairs have four bits from each line, for each player.
	shapes, pairs [2]uint16
	threats       [2]threat
	// stone is 1 more than the player who holds the cell, or 0.
	stone uint8
	free  bool
}

// The bits of a spot's pairs that count captures, and those that count attacks.
const (
	captureBits = 0x3333
	attackBits  = 0xcccc
)

// captured is how many pairs a player's stone would capture here.
func (s *spot) captured(player int) int {
	return bits.OnesCount16(s.pairs[player]&0x1111) + 2*bits.OnesCount16(s.pairs[player]&0x2222)
}

// prospects sums up what one player's stone would do in each free cell.
type prospects struct {
	// shapes counts lines, and threats counts the spots in each set of byThreat.
	// The entries for dead and nothing mean nothing.
	shapes   [16]int
	threats  [threatKinds]int
	byThreat [threatKinds]set
	// captures and attacks count pairs.
	captures, attacks    int
	capturing, attacking set
}

// board is a position made ready for searching. Its moves are spots.
type board struct {
	*patterns
	side int
	// steps has the distance between neighbouring spots on each line, and words is how
	// much of a set the board uses.
	steps [4]int
	words int
	spots []spot

	captures bool
	// lineMask drops the pairs from a line in a game without captures.
	lineMask line
	weights  *[2]weights

	turn      int
	taken     [2]int
	key       uint64
	prospects [2]prospects
}

func newBoard(p Position) *board {
	width := p.Side + reach
	b := &board{
		patterns: sharedPatterns(), side: p.Side, steps: [...]int{1, width, width + 1, width - 1},
		spots:    make([]spot, (p.Side+2*reach)*width+2*reach),
		lineMask: 0x00ff, weights: &plainWeights, turn: p.Turn, taken: p.Taken,
	}
	b.words = (len(b.spots) + 63) / 64
	if p.Captures {
		b.captures, b.lineMask, b.weights = true, 0xffff, &captureWeights
	}
	for cell := range len(p.Cells) {
		b.spots[b.spot(cell)].free = true
	}
	for cell := range len(p.Cells) {
		at := b.spot(cell)
		for way, step := range b.steps {
			for n := -reach; n <= reach; n++ {
				if !b.spots[at+n*step].free {
					b.spots[at].around[way] |= bit(n) | bit(n)<<8
				}
			}
			b.setLine(at, way, b.lines[b.spots[at].around[way]]&b.lineMask)
		}
	}
	for cell := range len(p.Cells) {
		if player := strings.IndexByte(Stones, p.Cells[cell]); player >= 0 {
			b.toggle(b.spot(cell), player)
		}
	}
	return b
}

func (b *board) spot(cell int) int { return (cell/b.side+reach)*b.steps[1] + cell%b.side + reach }

func (b *board) cell(at int) int {
	at -= b.spot(0)
	return at/b.steps[1]*b.side + at%b.steps[1]
}

// toggle puts a player's stone on a free spot, or takes it off again.
func (b *board) toggle(at, player int) {
	s := &b.spots[at]
	s.free, s.stone = !s.free, s.stone^uint8(player+1)
	b.key ^= search.Mix(uint64(2*at + player))
	for way, step := range b.steps {
		var own line
		if s.free {
			own = b.lines[s.around[way]] & b.lineMask
		}
		b.setLine(at, way, own)
		// The farthest spot ahead has this one as its lowest bit.
		near, mark := at+reach*step, around(1)<<(8*player&8)
		for range 2 {
			for range reach {
				other := &b.spots[near]
				other.around[way] ^= mark
				if now := b.lines[other.around[way]] & b.lineMask; other.free && now != other.lines[way] {
					b.setLine(near, way, now)
				}
				near, mark = near-step, mark<<1
			}
			near -= step
		}
	}
}

// setLine changes one line of a spot, and all that follows from it.
func (b *board) setLine(at, way int, now line) {
	s, shift := &b.spots[at], 4*way&15
	was := s.lines[way&3]
	s.lines[way&3] = now
	for player := range 2 {
		p, changed := &b.prospects[player], uint16(was^now)
		if changed&0x000f != 0 {
			p.shapes[was&15]--
			p.shapes[now&15]++
			s.shapes[player] ^= changed & 15 << shift
			if before, after := s.threats[player], b.crosses[s.shapes[player]].threat; before != after {
				s.threats[player] = after
				p.threats[before]--
				p.threats[after]++
				p.byThreat[before].flip(at)
				p.byThreat[after].flip(at)
			}
		}
		if changed&0x0f00 != 0 {
			p.captures += int(now>>8&3) - int(was>>8&3)
			p.attacks += int(now>>10&3) - int(was>>10&3)
			before := s.pairs[player]
			s.pairs[player] ^= changed >> 8 & 15 << shift
			if (before&captureBits == 0) != (s.pairs[player]&captureBits == 0) {
				p.capturing.flip(at)
			}
			if (before&attackBits == 0) != (s.pairs[player]&attackBits == 0) {
				p.attacking.flip(at)
			}
		}
		was, now = was>>4, now>>4
	}
}

// rays has a bit for each of the eight directions in which a move captured.
type rays uint8

// play makes a move, and returns what undo needs.
func (b *board) play(at int) (captured rays) {
	me := b.turn
	if b.spots[at].pairs[me]&captureBits != 0 {
		mine, yours := uint8(me+1), uint8(me^1+1)
		for ray := range 8 {
			step := b.rayStep(ray)
			if b.spots[at+step].stone == yours && b.spots[at+2*step].stone == yours && b.spots[at+3*step].stone == mine {
				captured |= 1 << ray
			}
		}
		b.togglePairs(at, captured, 1)
	}
	b.toggle(at, me)
	b.turn ^= 1
	return captured
}

func (b *board) undo(at int, captured rays) {
	b.turn ^= 1
	b.toggle(at, b.turn)
	b.togglePairs(at, captured, -1)
}

func (b *board) rayStep(ray int) int { return b.steps[ray/2] * (1 - 2*(ray%2)) }

// togglePairs takes (1) or gives back (-1) the pairs that the player to move captures from a spot.
func (b *board) togglePairs(at int, captured rays, sign int) {
	for ; captured != 0; captured &= captured - 1 {
		step := b.rayStep(bits.TrailingZeros8(uint8(captured)))
		b.toggle(at+step, b.turn^1)
		b.toggle(at+2*step, b.turn^1)
		b.taken[b.turn] += sign
	}
}

// hash covers all that bears on the rest of the game.
func (b *board) hash() uint64 {
	return b.key ^ search.Mix(uint64(1<<20|b.taken[0]<<8|b.taken[1]<<1|b.turn))
}

// list appends the spots of a set.
func (b *board) list(spots []int, s *set) []int {
	for i, word := range s[:b.words] {
		for ; word != 0; word &= word - 1 {
			spots = append(spots, i<<6+bits.TrailingZeros64(word))
		}
	}
	return spots
}

// add puts the spots of one set into another.
func (b *board) add(to, from *set) {
	for i, word := range from[:b.words] {
		to[i] |= word
	}
}
