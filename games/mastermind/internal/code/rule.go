package code

import (
	"iter"
	"math/rand/v2"
)

// Rule says which rows can be the code. It is stored with a game.
type Rule struct {
	Colors int `json:"c"`
	Slots  int `json:"n"`
	// Blanks lets all but MinColored of the slots be blank.
	Blanks bool `json:"b,omitempty"`
	// Fixed keeps the pegs in panel order, with blanks last.
	Fixed bool `json:"f,omitempty"`
	// Limit is how often a colour may occur. It is below Slots, or 0 for any.
	Limit int `json:"l,omitempty"`
}

// Rules yields every distinct rule that has a code.
func Rules(yield func(Rule) bool) {
	for colors := 5; colors <= MaxColors; colors++ {
		for slots := MinColored; slots <= MaxSlots; slots++ {
			for limit := range slots {
				for kind := range 4 {
					r := Rule{Colors: colors, Slots: slots, Blanks: kind&1 != 0, Fixed: kind&2 != 0, Limit: limit}
					if (!r.Blanks || slots > MinColored) && r.Size() > 0 && !yield(r) {
						return
					}
				}
			}
		}
	}
}

// Panel lists the pegs that a guess may hold, in order.
func (r Rule) Panel() []Peg {
	panel := make([]Peg, r.Colors, r.Colors+1)
	for i := range panel {
		panel[i] = Peg(i + 1)
	}
	if r.Blanks {
		panel = append(panel, Blank)
	}
	return panel
}

// Offers says whether a peg is on the panel.
func (r Rule) Offers(p Peg) bool { return int(p) <= r.Colors || p == Blank && r.Blanks }

// most is how many of a peg a code may hold.
func (r Rule) most(p Peg) int {
	switch {
	case !r.Offers(p):
		return 0
	case p == Blank:
		return r.Slots - MinColored
	case r.Limit > 0:
		return r.Limit
	}
	return r.Slots
}

// Excess returns a peg that the row holds more often than a code may.
func (r Rule) Excess(c Code) (Peg, bool) {
	var counts [Blank + 1]int
	for i := range c.Len() {
		p := c.At(i)
		if counts[p]++; counts[p] > r.most(p) {
			return p, true
		}
	}
	return 0, false
}

// InOrder says whether the row keeps the order that a code must.
func (r Rule) InOrder(c Code) bool {
	for i := 1; r.Fixed && i < c.Len(); i++ {
		if c.At(i) < c.At(i-1) {
			return false
		}
	}
	return true
}

// Allows says whether the row can be the code.
func (r Rule) Allows(c Code) bool {
	_, excess := r.Excess(c)
	return c.Len() == r.Slots && !excess && r.InOrder(c)
}

// Size counts the codes.
func (r Rule) Size() int {
	// rows[n] counts the rows of n slots that the pegs so far can fill.
	rows := [MaxSlots + 1]int{1}
	for _, p := range r.Panel() {
		for n := r.Slots; n > 0; n-- {
			places := 1
			for k := 1; k <= min(n, r.most(p)); k++ {
				if !r.Fixed {
					places = places * (n - k + 1) / k
				}
				rows[n] += places * rows[n-k]
			}
		}
	}
	return rows[r.Slots]
}

// Draw picks a code uniformly. The rule must have one.
func (r Rule) Draw(rng *rand.Rand) Code { return r.Fitting(nil).Sample(1, rng)[0] }

// GuessCount counts the legal guesses, which order and repeats do not bind.
func (r Rule) GuessCount() int {
	n, pegs := 1, len(r.Panel())
	for range r.Slots {
		n *= pegs
	}
	return n
}

// Guesses yields every legal guess, in panel order.
func (r Rule) Guesses() iter.Seq[Code] {
	panel := r.Panel()
	return func(yield func(Code) bool) {
		var extend func(Code, int) bool
		extend = func(c Code, slot int) bool {
			if slot == r.Slots {
				return yield(c)
			}
			for _, p := range panel {
				if !extend(c.With(slot, p), slot+1) {
					return false
				}
			}
			return true
		}
		extend(0, 0)
	}
}
