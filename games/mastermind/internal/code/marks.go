package code

import (
	"fmt"
	"math/bits"
)

// Marks are what a guess earns.
type Marks struct{ Black, White int }

// Possible says whether any guess of that many slots can earn the marks. With
// all the others in place, the last peg has no wrong place to be in.
func (m Marks) Possible(slots int) bool {
	return m.Black >= 0 && m.White >= 0 && m.Black+m.White <= slots && m != Marks{slots - 1, 1}
}

// MarshalText stores the marks as two digits, black first.
func (m Marks) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// String spells the marks as two digits, black first.
func (m Marks) String() string { return string([]byte{'0' + byte(m.Black), '0' + byte(m.White)}) }

// UnmarshalText reads what MarshalText wrote.
func (m *Marks) UnmarshalText(text []byte) error {
	if len(text) != 2 || text[0]-'0' > MaxSlots || text[1]-'0' > MaxSlots {
		return fmt.Errorf("marks %q are not two digits", text)
	}
	*m = Marks{int(text[0] - '0'), int(text[1] - '0')}
	return nil
}

// Hint is a guess that did not win, with its marks.
type Hint struct {
	Guess Code
	Marks Marks
}

// Admits says whether the hint leaves a code possible. With blanks, another
// code can earn a guess its full marks, so the guess itself is ruled out by name.
func (h Hint) Admits(c Code) bool { return c != h.Guess && Score(c, h.Guess) == h.Marks }

// Score marks a guess against a code.
func Score(c, guess Code) Marks {
	a, b := Pack(c), Pack(guess)
	black := a.placed(b, guess.coloredSlots())
	return Marks{black, a.shared(b) - black}
}

// Packed is a code made ready to be scored many times.
type Packed struct {
	Code Code
	// A byte for each colour holds its count in unary, so that the pegs which
	// two codes share are the bits which they share. Low has the first eight.
	high uint32
	low  uint64
}

// Pack readies a code for scoring.
func Pack(c Code) Packed {
	p := Packed{Code: c}
	for ; c != 0; c >>= 4 {
		p = p.count(c.At(0))
	}
	return p
}

// PackAll packs each of the codes.
func PackAll(codes []Code) []Packed {
	packed := make([]Packed, len(codes))
	for i, c := range codes {
		packed[i] = Pack(c)
	}
	return packed
}

// count adds a peg to the colour counts.
func (p Packed) count(peg Peg) Packed {
	switch shift := 8 * ((peg - 1) % 8); {
	case peg <= 8:
		p.low |= (p.low>>shift&0xff + 1) << shift
	case peg != Blank:
		p.high |= (p.high>>shift&0xff + 1) << shift
	}
	return p
}

// shared is black and white together.
func (p Packed) shared(q Packed) int {
	return bits.OnesCount64(p.low&q.low) + bits.OnesCount32(p.high&q.high)
}

// placed is black, given the slots in which either has a colour.
func (p Packed) placed(q Packed, colored uint32) int {
	return bits.OnesCount32(colored &^ filledSlots(p.Code^q.Code))
}

// Parts counts codes by the marks that they give one guess.
type Parts [64]int32

// Split sorts codes into parts by their answer to a guess. It returns the sizes
// of the parts, some of them zero, and whether the guess is one of the codes,
// which is then in no part. The sizes are valid until the next call.
func (parts *Parts) Split(codes []Packed, guess Packed) (sizes []int32, hit bool) {
	slots, colored := guess.Code.Len(), guess.Code.coloredSlots()
	sizes = parts[:(slots+1)*(slots+2)/2]
	clear(sizes)
	for _, c := range codes {
		if c.Code == guess.Code {
			hit = true
			continue
		}
		shared := uint(c.shared(guess))
		parts[(shared*(shared+1)/2+uint(c.placed(guess, colored)))%uint(len(parts))]++
	}
	return sizes, hit
}
