package gomoku

import (
	"math/bits"
	"sync"
)

// reach is how far along a line a stone bears on a five.
const reach = 4

// shape is what a stone would make along one line. Each is one stone short of the
// shape of the same kind above it. An open four has two ways to five, a closed four
// has one, and a wide shape is an open one with room to spare.
type shape uint8

const (
	dead shape = iota
	single
	closedTwo
	openTwo
	wideTwo
	closedThree
	openThree
	wideThree
	closedFour
	openFour
	fiveInRow
	shapeKinds
)

// threat is what a stone would make along its four lines together. A "start" is an
// open two or a closed three, which one more stone turns into a forcing move.
type threat uint8

const (
	nothing threat = iota
	link
	start
	twoStarts
	three
	threeAndStart
	twoThrees
	four
	fourAndStart
	fourAndThree
	// twoFours is an open four or two closed ones, which no one stone blocks.
	twoFours
	five
	threatKinds
)

// around is the eight cells within reach of a cell along one line. It has a byte for
// each player, with a bit for each of their stones. A cell off the board has both bits.
type around uint16

// bit is the bit of player 0 for the cell some steps away, from -reach to reach but not 0.
func bit(steps int) around {
	if steps > 0 {
		steps--
	}
	return 1 << (steps + reach)
}

// line is what a stone would do along one line, in four fields of four bits: each
// player's shape, and then each player's pairs.
type line uint16

// The pairs of a line count those that a stone would capture, and those that it would
// attack, which is to threaten with capture. Each count is at most 2.
const (
	onePairCaptured = 1
	onePairAttacked = 4
)

// cross is what a cell's four shapes come to.
type cross struct {
	threat threat
	// attack and defence are how much the cell calls for a stone of the player whose
	// shapes they are, and for one of the other.
	attack, defence int16
}

// patterns are worked out once, and never change.
type patterns struct {
	// lines is indexed by an around, and crosses by four shapes of four bits each.
	lines   [1 << 16]line
	crosses [1 << 16]cross
}

var sharedPatterns = sync.OnceValue(func() *patterns {
	p := new(patterns)
	var shapes [256][256]shape // By the cells that are blocked, and then the player's own.
	for blocked := range shapes {
		for own := 255; own >= 0; own-- {
			if own&blocked == 0 {
				shapes[blocked][own] = shapeOf(own, blocked, &shapes[blocked])
			}
		}
	}
	for i := range p.lines {
		sides := [2]int{i & 255, i >> 8}
		for player := range sides {
			mine, yours := sides[player], sides[player^1]
			p.lines[i] |= (line(shapes[yours][mine&^yours]) | pairsOf(around(mine), around(yours))<<8) << (4 * player)
		}
		p.crosses[i] = crossOf(i)
	}
	return p
})

// shapeOf classifies a line by the shapes that one more stone makes, which fuller has.
func shapeOf(own, blocked int, fuller *[256]shape) shape {
	// With the middle stone, any four neighbouring bits are five cells in a row.
	for window := 0b1111; window < 256; window <<= 1 {
		if own&window == window {
			return fiveInRow
		}
	}
	var ways [shapeKinds]int
	for free := uint8(^(own | blocked)); free != 0; free &= free - 1 {
		ways[fuller[own|1<<bits.TrailingZeros8(free)]]++
	}
	switch threes := ways[openThree] + ways[wideThree]; {
	case ways[fiveInRow] > 1:
		return openFour
	case ways[fiveInRow] > 0:
		return closedFour
	case ways[openFour] > 1:
		return wideThree
	case ways[openFour] > 0:
		return openThree
	case ways[closedFour] > 0:
		return closedThree
	case threes > 2:
		return wideTwo
	case threes > 0:
		return openTwo
	case ways[closedThree] > 0:
		return closedTwo
	case ways[closedTwo] > 0:
		return single
	}
	return dead
}

func pairsOf(mine, yours around) (pairs line) {
	for _, way := range [...]int{-1, 1} {
		pair, beyond := bit(way)|bit(2*way), bit(3*way)
		switch {
		case yours&^mine&pair != pair || yours&beyond != 0:
		case mine&beyond != 0:
			pairs += onePairCaptured
		default:
			pairs += onePairAttacked
		}
	}
	return pairs
}

func crossOf(shapes int) (c cross) {
	var n [16]int
	for range 4 {
		s := min(shape(shapes&15), fiveInRow)
		n[s]++
		c.attack += attackHeat.shapes[s]
		c.defence += defenceHeat.shapes[s]
		shapes >>= 4
	}
	switch threes, starts := n[openThree]+n[wideThree], n[openTwo]+n[wideTwo]+n[closedThree]; {
	case n[fiveInRow] > 0:
		c.threat = five
	case n[openFour] > 0 || n[closedFour] > 1:
		c.threat = twoFours
	case n[closedFour] > 0 && threes > 0:
		c.threat = fourAndThree
	case n[closedFour] > 0 && starts > 0:
		c.threat = fourAndStart
	case n[closedFour] > 0:
		c.threat = four
	case threes > 1:
		c.threat = twoThrees
	case threes > 0 && starts > 0:
		c.threat = threeAndStart
	case threes > 0:
		c.threat = three
	case starts > 1:
		c.threat = twoStarts
	case starts > 0:
		c.threat = start
	case n[closedTwo] > 0:
		c.threat = link
	}
	c.attack += attackHeat.threats[c.threat]
	c.defence += defenceHeat.threats[c.threat]
	return c
}
