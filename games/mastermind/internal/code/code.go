// Package code is the arithmetic of Mastermind: rows of pegs, the marks that
// they earn, the rules that bind a code, and the exact set of codes that fit
// some hints. That set is counted and sampled without being listed, since the
// largest rule has 214 million codes.
package code

import (
	"fmt"
	"math/bits"
	"strings"
)

// Peg is a colour from 1 to MaxColors, or Blank. Pegs sort in panel order.
type Peg uint8

// The bounds of every rule.
const (
	MaxColors = 10
	MaxSlots  = 8
	// MinColored is the fewest colours in a code that may hold blanks.
	MinColored = 3

	// Blank is an empty slot. It never scores.
	Blank Peg = MaxColors + 1
)

// digits spells the pegs from 1 to Blank.
const digits = "1234567890b"

// String returns the peg's digit, or "b".
func (p Peg) String() string { return digits[p-1 : p] }

// Code is a row of up to MaxSlots pegs, four bits each, with the first peg
// lowest. The zero value is the empty row, and stands for no code.
type Code uint32

// Parse reads what [Code.String] wrote.
func Parse(text string) (Code, bool) {
	if len(text) > MaxSlots {
		return 0, false
	}
	var c Code
	for i := range len(text) {
		at := strings.IndexByte(digits, text[i])
		if at < 0 {
			return 0, false
		}
		c = c.With(i, Peg(at+1))
	}
	return c, true
}

// Len counts the slots, blanks included.
func (c Code) Len() int { return (bits.Len32(uint32(c)) + 3) / 4 }

// At returns the peg in a slot, counted from 0.
func (c Code) At(slot int) Peg { return Peg(c >> (4 * slot) & 15) }

// With returns the row with a peg put in a slot.
func (c Code) With(slot int, p Peg) Code { return c&^(15<<(4*slot)) | Code(p)<<(4*slot) }

// Append returns the row with one more peg. The row must not be full.
func (c Code) Append(p Peg) Code { return c.With(c.Len(), p) }

// Colored counts the pegs that are not blank.
func (c Code) Colored() int { return bits.OnesCount32(c.coloredSlots()) }

// coloredSlots has the lowest bit of each slot that holds a colour.
func (c Code) coloredSlots() uint32 {
	const blanks = Code(Blank) * 0x11111111
	return filledSlots(c) & filledSlots(c^blanks)
}

// filledSlots has the lowest bit of each slot that is not zero.
func filledSlots(c Code) uint32 {
	c |= c >> 1
	return uint32(c|c>>2) & 0x11111111
}

// String spells the row in digits: "1134", "b304b".
func (c Code) String() string {
	text := make([]byte, c.Len())
	for i := range text {
		text[i] = digits[c.At(i)-1]
	}
	return string(text)
}

// MarshalText stores the row in digits.
func (c Code) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (c *Code) UnmarshalText(text []byte) error {
	var ok bool
	if *c, ok = Parse(string(text)); !ok {
		// The text may be someone's secret, and errors are logged.
		return fmt.Errorf("a code of %d bytes is not a row of pegs", len(text))
	}
	return nil
}
