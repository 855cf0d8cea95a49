package mastermind

import (
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/mastermind/internal/code"
)

// earlyRows is how many of the first hints may be planned as false. Later ones
// would often come after the game is won.
const earlyRows = 3

// planLies picks the rows of no, one or two false hints, each as likely.
func planLies(rng *rand.Rand) []int {
	rows := rng.Perm(earlyRows)[:rng.IntN(3)]
	slices.Sort(rows)
	return rows
}

// lie returns false marks for a guess: those that another code would give it,
// if possible one that fits the hints so far, so that the lie does not show at
// once. Where the guess allows no lie, as with one of blanks, the lie waits.
func (s state) lie(guess code.Code, rng *rand.Rand) (code.Marks, bool) {
	b := s.Hunts[0]
	truth := code.Score(b.Code, guess)
	for _, hints := range [][]code.Hint{b.allHints(), nil} {
		for _, other := range s.Rule.Fitting(hints).Sample(64, rng) {
			if marks := code.Score(other, guess); marks != truth && marks.Black < guess.Colored() {
				return marks, true
			}
		}
	}
	return code.Marks{}, false
}

// canCall says whether an error may be called.
func (s state) canCall() bool { return s.Lying && s.Corrected == 0 && len(s.Hunts[0].Rows) > 0 }

// judgeCall settles the claim that no code fits the hints.
func (s *state) judgeCall() error {
	switch {
	case !s.Lying, s.Corrected > 0:
		return games.Refuse("All the hints on this board are true, so there is no error to call. Make a guess.")
	case !s.canCall():
		return games.Refuse("There is no hint yet that could be false. Make a guess first.")
	}
	b := &s.Hunts[0]
	hints := b.allHints()
	if witness, fits := s.Rule.Witness(hints); fits {
		s.End, s.Witness = tooEarly, witness
		return nil
	}
	due := len(hints)
	for ; ; due-- {
		if _, fitted := s.Rule.Witness(hints[:due-1]); fitted {
			break
		}
	}
	if due < len(hints) {
		s.End, s.Due = tooLate, due
		return nil
	}
	b.Rows = slices.Clone(b.Rows)
	for i, r := range b.Rows {
		if truth := code.Score(b.Code, r.Guess); truth != r.Marks {
			b.Rows[i].Truth = &truth
		}
	}
	s.Corrected, s.LieAt = due, nil
	return nil
}
