package code

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func row(t *testing.T, text string) Code {
	t.Helper()
	c, ok := Parse(text)
	if !ok || c.String() != text {
		t.Fatalf("Parse(%q) = %q, %t", text, c, ok)
	}
	return c
}

func TestKnownMarks(t *testing.T) {
	for _, tc := range []struct {
		code, guess string
		want        Marks
	}{
		{"1231", "1134", Marks{2, 1}},
		{"bb345", "b304b", Marks{1, 1}},
		{"bb345", "bb345", Marks{3, 0}},
		{"bb345", "12345", Marks{3, 0}},
		{"bb345", "345bb", Marks{0, 3}},
		{"1122", "2211", Marks{0, 4}},
		{"1112", "1222", Marks{2, 0}},
		{"00000000", "00000000", Marks{8, 0}},
		{"88888889", "98888888", Marks{6, 2}},
	} {
		if got := Score(row(t, tc.code), row(t, tc.guess)); got != tc.want {
			t.Errorf("the code %s marks %s as %v, want %v", tc.code, tc.guess, got, tc.want)
		}
	}
}

// plainScore is the rule as a person applies it, crossing pegs out.
func plainScore(c, guess Code) (m Marks) {
	var unmatched, offered []Peg
	for slot := range c.Len() {
		if c.At(slot) == guess.At(slot) && c.At(slot) != Blank {
			m.Black++
		} else {
			unmatched, offered = append(unmatched, c.At(slot)), append(offered, guess.At(slot))
		}
	}
	for _, p := range offered {
		if at := slices.Index(unmatched, p); at >= 0 && p != Blank {
			unmatched[at] = 0
			m.White++
		}
	}
	return m
}

func randomGuess(r Rule, rng *rand.Rand) (c Code) {
	panel := r.Panel()
	for range r.Slots {
		c = c.Append(panel[rng.IntN(len(panel))])
	}
	return c
}

func TestScoreAgreesWithCrossingOut(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for r := range Rules {
		for range 20 {
			c, guess := randomGuess(r, rng), randomGuess(r, rng)
			got, want := Score(c, guess), plainScore(c, guess)
			if got != want || !got.Possible(r.Slots) {
				t.Fatalf("the code %s marks %s as %v, want %v and possible", c, guess, got, want)
			}
		}
	}
}

func TestKnownSizes(t *testing.T) {
	for rule, want := range map[Rule]int{
		{Colors: 6, Slots: 4}:                                      1296,
		{Colors: 10, Slots: 4, Limit: 1}:                           5040,
		{Colors: 8, Slots: 5}:                                      32768,
		{Colors: 5, Slots: 3, Limit: 1}:                            60,
		{Colors: 6, Slots: 4, Limit: 2}:                            1170,
		{Colors: 5, Slots: 8, Limit: 2}:                            63000,
		{Colors: 5, Slots: 6, Limit: 1}:                            0,
		{Colors: 10, Slots: 8, Limit: 1}:                           1814400,
		{Colors: 10, Slots: 8, Limit: 3}:                           94978800,
		{Colors: 10, Slots: 8, Limit: 7}:                           99999990,
		{Colors: 10, Slots: 8}:                                     100000000,
		{Colors: 6, Slots: 4, Fixed: true}:                         126,
		{Colors: 5, Slots: 5, Fixed: true, Limit: 1}:               1,
		{Colors: 7, Slots: 6, Fixed: true, Limit: 2}:               357,
		{Colors: 10, Slots: 8, Fixed: true}:                        24310,
		{Colors: 5, Slots: 4, Blanks: true}:                        1125,
		{Colors: 6, Slots: 5, Blanks: true}:                        16416,
		{Colors: 6, Slots: 5, Blanks: true, Limit: 1}:              3720,
		{Colors: 5, Slots: 8, Blanks: true, Limit: 1}:              18480,
		{Colors: 8, Slots: 6, Blanks: true, Limit: 2}:              441000,
		{Colors: 10, Slots: 8, Blanks: true}:                       214356000,
		{Colors: 6, Slots: 5, Blanks: true, Fixed: true}:           434,
		{Colors: 5, Slots: 8, Blanks: true, Fixed: true, Limit: 1}: 16,
		{Colors: 10, Slots: 8, Blanks: true, Fixed: true}:          43692,
	} {
		if size, counted := rule.Size(), rule.Fitting(nil).Len(); size != want || counted != want {
			t.Errorf("%+v has %d codes by formula and %d by count, want %d", rule, size, counted, want)
		}
	}
}

func TestRulesBySize(t *testing.T) {
	for limit, want := range map[int]int{1: 4, 1296: 254, 1e4: 418, 1e5: 533, 1e6: 616, 1e7: 690, math.MaxInt: 744} {
		got := 0
		for r := range Rules {
			if r.Size() <= limit {
				got++
			}
		}
		if got != want {
			t.Errorf("%d rules have at most %d codes, want %d", got, limit, want)
		}
	}
}

// listCodes enumerates a rule's codes, dropping each prefix that breaks it.
func listCodes(r Rule, prefix Code) (codes []Code) {
	if _, excess := r.Excess(prefix); excess || !r.InOrder(prefix) {
		return nil
	}
	if prefix.Len() == r.Slots {
		return []Code{prefix}
	}
	for _, p := range r.Panel() {
		codes = append(codes, listCodes(r, prefix.Append(p))...)
	}
	return codes
}

func TestFittingAgreesWithEnumeration(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	verdicts := map[bool]int{}
	for r := range Rules {
		// A few of the larger rules bring in long codes in any order.
		if size := r.Size(); size > 5000 && (size > 100_000 || rng.IntN(8) > 0) {
			continue
		}
		codes := listCodes(r, 0)
		secret := codes[rng.IntN(len(codes))]
		var hints []Hint
		for len(codes) > 0 && len(hints) < 18 {
			hint := Hint{Guess: randomGuess(r, rng)}
			if rng.IntN(2) == 0 {
				hint.Guess = codes[rng.IntN(len(codes))]
			}
			if hint.Marks = plainScore(secret, hint.Guess); rng.IntN(6) == 0 {
				hint.Marks = plainScore(randomGuess(r, rng), hint.Guess)
			}
			hints = append(hints, hint)
			codes = slices.DeleteFunc(codes, func(c Code) bool { return c == hint.Guess || plainScore(c, hint.Guess) != hint.Marks })

			set := r.Fitting(hints)
			all := set.Sample(len(codes)+1, rng)
			slices.Sort(all)
			slices.Sort(codes)
			if set.Len() != len(codes) || !slices.Equal(all, codes) {
				t.Fatalf("%+v after %v: counted %d and listed %d codes, want %d", r, hints, set.Len(), len(all), len(codes))
			}
			witness, fits := r.Witness(hints)
			if fits != (len(codes) > 0) || fits && !slices.Contains(codes, witness) {
				t.Fatalf("%+v after %v: the witness is %q, %t, among %d codes", r, hints, witness, fits, len(codes))
			}
			verdicts[fits]++
		}
	}
	if verdicts[true] < 300 || verdicts[false] < 300 {
		t.Errorf("too few cases of one verdict: %v", verdicts)
	}
}

// The marks that one guess can earn share the largest rule's codes out.
func TestPartsOfTheLargestRuleAddUp(t *testing.T) {
	r, guess := Rule{Colors: 10, Slots: 8, Blanks: true}, row(t, "112340b9")
	total := 1 // the guess itself
	for black := range r.Slots + 1 {
		for white := range r.Slots - black + 1 {
			total += r.Fitting([]Hint{{guess, Marks{black, white}}}).Len()
		}
	}
	if total != r.Size() {
		t.Errorf("the parts hold %d codes, want %d", total, r.Size())
	}
}

func TestAGuessThatEarnedItsFullMarksAndLostIsExcluded(t *testing.T) {
	r := Rule{Colors: 5, Slots: 4, Blanks: true, Fixed: true}
	hints := []Hint{{row(t, "555b"), Marks{3, 0}}}
	if got := r.Fitting(hints).Sample(9, rand.New(rand.NewPCG(1, 1))); !slices.Equal(got, []Code{row(t, "5555")}) {
		t.Errorf("the codes left are %v, want 5555 alone", got)
	}
}

func TestDrawIsUniform(t *testing.T) {
	r, rng := Rule{Colors: 5, Slots: 3, Limit: 2}, rand.New(rand.NewPCG(3, 3))
	const each = 50
	seen := map[Code]float64{}
	for range each * r.Size() {
		seen[r.Draw(rng)]++
	}
	chi := 0.0
	for _, c := range listCodes(r, 0) {
		chi += (seen[c] - each) * (seen[c] - each) / each
	}
	// With 119 degrees of freedom, a fair draw passes 173 once in a thousand.
	if len(seen) != r.Size() || chi > 173 {
		t.Errorf("drew %d of %d codes, with a chi-square of %.0f", len(seen), r.Size(), chi)
	}
}

func TestDamagedTextIsRefusedWithoutEchoingACode(t *testing.T) {
	var hint Hint
	for _, text := range []string{`{"Guess":"1234x"}`, `{"Guess":"123412341"}`, `{"Marks":"9"}`, `{"Marks":"1-"}`} {
		if err := json.Unmarshal([]byte(text), &hint); err == nil || strings.Contains(err.Error(), "1234") {
			t.Errorf("reading %s: %v", text, err)
		}
	}
}
