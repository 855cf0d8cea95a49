package quarto

import (
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/locale"
)

// The traits, in the order in which a piece's name gives them.
const (
	size = iota
	shade
	shape
	centre
	traits
)

// quality is one of the two values of a trait.
type quality struct {
	letter byte
	word   locale.Text
	// typed has the words that people may use for it.
	typed []string
}

// qualities is by trait and value. No two share a letter, so letters can come in any order.
var qualities = [traits][2]quality{
	size:   {{'B', "big", []string{"big", "large", "tall"}}, {'S', "small", []string{"small", "little", "short"}}},
	shade:  {{'D', "dark", []string{"dark", "black", "blue"}}, {'L', "light", []string{"light", "white", "cream"}}},
	shape:  {{'R', "round", []string{"round", "circle"}}, {'Q', "square", []string{"square"}}},
	centre: {{'H', "hollow", []string{"hollow", "hole", "dot"}}, {'F', "filled", []string{"filled", "full", "solid"}}},
}

// piece has a bit for each trait, the first trait in the highest. So 0 is BDRH, and 15 is SLQF.
type piece int8

const (
	pieces        = 1 << traits
	noPiece piece = -1
)

// value is 0 or 1.
func (p piece) value(trait int) int { return int(p >> (traits - 1 - trait) & 1) }

// having is the pieces that have each value of each trait.
var having = [traits][2]set{{0x00ff, 0xff00}, {0x0f0f, 0xf0f0}, {0x3333, 0xcccc}, {0x5555, 0xaaaa}}

// names has each piece's four letters, which are also the move that picks it.
var names = func() (all [pieces]games.Move) {
	for p := range piece(pieces) {
		for trait := range traits {
			all[p] += games.Move(qualities[trait][p.value(trait)].letter)
		}
	}
	return all
}()

func pieceNamed(name games.Move) (piece, bool) {
	p := piece(slices.Index(names[:], name))
	return p, p != noPiece
}
