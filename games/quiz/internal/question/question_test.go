package question

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// samples is how many questions of each kind a test makes.
const samples = 3000

func eachKind(t *testing.T, check func(t *testing.T, kind Kind, rng *rand.Rand)) {
	t.Helper()
	t.Parallel()
	for i, kind := range append(Kinds(), Estimate) {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			check(t, kind, rand.New(rand.NewPCG(uint64(i), 0)))
		})
	}
}

// judges say whether an answer is right. They go by the printed question and the printed
// answer alone, and share no code with the solvers. The lines have no text for the answer.
var judges = map[Kind]func(lines []string, answer string) bool{
	Sum:     isValue,
	Product: isValue,
	Sequence: func(lines []string, answer string) bool {
		return slices.Contains(continuations(numbers(lines[0])), numbers(answer)[0])
	},
	Roman: func(lines []string, answer string) bool {
		tally := strings.Repeat("I", numbers(answer)[0])
		for _, step := range [][2]string{
			{"IIIII", "V"}, {"VV", "X"}, {"XXXXX", "L"}, {"LL", "C"}, {"CCCCC", "D"}, {"DD", "M"},
			{"DCCCC", "CM"}, {"CCCC", "CD"}, {"LXXXX", "XC"}, {"XXXX", "XL"}, {"VIIII", "IX"}, {"IIII", "IV"},
		} {
			tally = strings.ReplaceAll(tally, step[0], step[1])
		}
		return lines[0] == "`"+tally+"` = "
	},
	Clock: func(lines []string, answer string) bool {
		n := numbers(lines[0])
		span := time.Duration(n[2])*time.Hour + time.Duration(n[3])*time.Minute
		if strings.Contains(lines[0], "−") {
			span = -span
		}
		then := time.Date(2000, 1, 1, n[0], n[1], 0, 0, time.UTC).Add(span)
		return strings.TrimPrefix(then.Format("15:04"), "0") == answer
	},
	Count: func(lines []string, answer string) bool {
		return strconv.Itoa(strings.Count(strings.Join(lines[:3], ""), strings.Fields(lines[3])[0])) == answer
	},
	Marks: func(lines []string, answer string) bool {
		var same, moved int
		for i, above := range strings.Fields(lines[0]) {
			for j, below := range strings.Fields(lines[1]) {
				if above == below && i == j {
					same++
				} else if above == below {
					moved++
				}
			}
		}
		return fmt.Sprintf("%d✓ %d⇄", same, moved) == answer
	},
	Prices: func(lines []string, answer string) bool {
		return pricesFit(lines[:3], map[string]int{strings.Fields(lines[3])[0]: numbers(answer)[0]})
	},
	Cups: func(lines []string, answer string) bool {
		cups := strings.Fields(lines[0])
		for swap := range slices.Chunk(numbers(lines[1]), 2) {
			cups[swap[0]-1], cups[swap[1]-1] = cups[swap[1]-1], cups[swap[0]-1]
		}
		return cups[numbers(answer)[0]-1] == "⚽"
	},
	// One estimate must be within 5%, and the other must not be, which makes the first the nearer.
	Estimate: func(lines []string, answer string) bool {
		return math.Abs(evaluate(answer)/evaluate(lines[0])-1) <= 0.05
	},
}

func numbers(text string) (found []int) {
	for _, digits := range strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }) {
		n, _ := strconv.Atoi(digits)
		found = append(found, n)
	}
	return found
}

var asGo = strings.NewReplacer("−", "-", "×", "*", "÷", "*1.0/", "%", "/100.0", "=", "", "≈", "")

// evaluate has Go's type checker work out an expression. It gives NaN for one that is malformed.
func evaluate(expression string) float64 {
	result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, asGo.Replace(expression))
	if err != nil {
		return math.NaN()
	}
	value, _ := constant.Float64Val(result.Value)
	return value
}

func isValue(lines []string, answer string) bool { return evaluate(lines[0]) == evaluate(answer) }

// pricesFit tries every price for each fruit that has none yet.
func pricesFit(equations []string, prices map[string]int) bool {
	if len(equations) == 0 {
		return true
	}
	bought, cost, _ := strings.Cut(equations[0], " = ")
	sum := 0
	for fruit := range strings.SplitSeq(bought, " + ") {
		if prices[fruit] == 0 {
			defer delete(prices, fruit)
			for prices[fruit] = 1; prices[fruit] <= 15; prices[fruit]++ {
				if pricesFit(equations, prices) {
					return true
				}
			}
			return false
		}
		sum += prices[fruit]
	}
	return strconv.Itoa(sum) == cost && pricesFit(equations[1:], prices)
}

// continuations lists the next term by every rule that fits, out of many more than questions use.
func continuations(terms []int) (next []int) {
	// Two rules may be woven together, each with its own constant step.
	if terms[4]-terms[2] == terms[2]-terms[0] && terms[5]-terms[3] == terms[3]-terms[1] {
		next = append(next, 2*terms[4]-terms[2])
	}
	// A rule may hold of the terms, of their differences, or of the differences of those.
	for base := 0; len(terms) >= 3; {
		last := len(terms) - 1
		for period := 1; period <= len(terms)-2; period++ {
			if slices.Equal(terms[period:], terms[:len(terms)-period]) {
				next = append(next, base+terms[len(terms)-period])
			}
		}
		// Each term may be p times the one before and q times the one before that, plus a constant.
		for p := -3; p <= 3 && len(terms) >= 5; p++ {
			for q := -3; q <= 3; q++ {
				rest := func(i int) int { return terms[i] - p*terms[i-1] - q*terms[i-2] }
				if rest(2) == rest(3) && rest(2) == rest(4) && rest(2) == rest(last) {
					next = append(next, base+p*terms[last]+q*terms[last-1]+rest(2))
				}
			}
		}
		differences := make([]int, last)
		for i := range differences {
			differences[i] = terms[i+1] - terms[i]
		}
		base, terms = base+terms[last], differences
	}
	return next
}

func TestExactlyOneChoiceIsRight(t *testing.T) {
	eachKind(t, func(t *testing.T, kind Kind, rng *rand.Rand) {
		want := 4
		if kind == Estimate {
			want = 2
		}
		for range samples {
			q := New(kind, rng)
			if len(slices.Compact(slices.Clone(q.Choices))) != want || q.Choices[0] <= 0 || !slices.Contains(q.Choices, q.Right) {
				t.Fatalf("%+v needs %d different choices above 0, with the right one among them", q, want)
			}
			for _, choice := range q.Choices {
				if got := judges[kind](q.Lines(""), q.Spell(choice)); got != (choice == q.Right) {
					t.Fatalf("%q: the judge finds %s right: %t, but the stored answer is %s", q.Lines("?"), q.Spell(choice), got, q.Spell(q.Right))
				}
				if read, ok := q.Read(q.Spell(choice)); !ok || read != choice {
					t.Fatalf("%s is read as %d", q.Spell(choice), read)
				}
			}
		}
	})
}

func TestASequenceHasOneContinuation(t *testing.T) {
	t.Parallel()
	if got := continuations([]int{1, 2, 3, 1, 2, 3}); !slices.Contains(got, 1) {
		t.Errorf("the judge misses a plain cycle, and finds only %v", got)
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for range 5 * samples {
		q := New(Sequence, rng)
		if got := slices.Compact(continuations(q.Terms)); !slices.Equal(got, []int{q.Right}) || slices.Min(q.Terms) <= 0 {
			t.Fatalf("%v can go on with %v, and should only with %d", q.Terms, got, q.Right)
		}
	}
}

// nearChance allows four standard deviations.
func nearChance(hits int, chance float64) bool {
	return math.Abs(float64(hits)-samples*chance) <= 4*math.Sqrt(samples*chance*(1-chance))
}

func TestTheChoicesAloneGiveNothingAway(t *testing.T) {
	// Each tactic scores a choice, and then picks the highest or the lowest.
	tactics := map[string]func(q Question, choice int) int{
		"size":       func(_ Question, choice int) int { return choice },
		"last digit": func(_ Question, choice int) int { return choice % 10 },
		"parity":     func(_ Question, choice int) int { return choice % 2 },
		"distance from the mean": func(q Question, choice int) int {
			offset := total(q.Choices) - len(q.Choices)*choice
			return offset * offset
		},
		"likeness to the others": func(q Question, choice int) (shared int) {
			for _, other := range q.Choices {
				for _, r := range q.Spell(choice) {
					shared += strings.Count(q.Spell(other), string(r))
				}
			}
			return shared
		},
	}
	eachKind(t, func(t *testing.T, kind Kind, rng *rand.Rand) {
		hits, chance := map[string]int{}, 0.0
		for range samples {
			q := New(kind, rng)
			chance = 1 / float64(len(q.Choices))
			hits[fmt.Sprint("place ", slices.Index(q.Choices, q.Right))]++
			for name, score := range tactics {
				order := func(a, b int) int { return score(q, a) - score(q, b) }
				for end, choice := range map[string]int{"highest ": slices.MaxFunc(q.Choices, order), "lowest ": slices.MinFunc(q.Choices, order)} {
					if choice == q.Right {
						hits[end+name]++
					}
				}
			}
		}
		if want := 2*len(tactics) + int(1/chance); len(hits) != want {
			t.Errorf("of %d ways to pick, only these are ever right: %v", want, hits)
		}
		for tactic, n := range hits {
			if !nearChance(n, chance) {
				t.Errorf("picking by %s is right %d times in %d", tactic, n, samples)
			}
		}
	})
}

func TestHalfOfAllClaimsAreTrue(t *testing.T) {
	eachKind(t, func(t *testing.T, kind Kind, rng *rand.Rand) {
		truths := 0
		for range samples {
			if q := Claim(kind, rng); slices.Equal(q.Choices, []int{q.Solve()}) {
				truths++
			}
		}
		if !nearChance(truths, 0.5) {
			t.Errorf("%d of %d claims are true", truths, samples)
		}
	})
}

// Stored questions must keep their meaning.
func TestKnownQuestions(t *testing.T) {
	t.Parallel()
	for want, q := range map[string]Question{
		"47 + 58 − 19 = 86":       {Kind: Sum, Terms: []int{47, 58, -19}},
		"23 × 7 = 161":            {Kind: Product, Terms: []int{23, 7}},
		"2, 3, 5, 8, 13, 21, 34":  {Kind: Sequence, Terms: []int{2, 3, 5, 8, 13, 21}},
		"1, 4, 9, 16, 25, 36, 49": {Kind: Sequence, Terms: []int{1, 4, 9, 16, 25, 36}},
		"`MCMXLIV` = 1944":        {Kind: Roman, Terms: []int{1000, 100, 1000, 10, 50, 1, 5}},
		"9:45 − 1:40 = 8:05":      {Kind: Clock, Terms: []int{585, -100}},
		"🍌🍎🍌🍇 | 🍌 × 2":            {Kind: Count, Terms: []int{1, 1, 0, 1, 2}},
		"487 × 62 ≈ 30000":        {Kind: Estimate, Terms: []int{0, 487, 62}},
		"6191 ÷ 78 ≈ 79":          {Kind: Estimate, Terms: []int{1, 6191, 78}},
		"2704 × 78% ≈ 2100":       {Kind: Estimate, Terms: []int{2, 2704, 78}},
		"🍎 🍌 🍇 🍒 | 🍎 🍇 🍌 🍍 → 1✓ 2⇄":            {Kind: Marks, Terms: []int{0, 1, 2, 3, 0, 2, 1, 4}},
		"🍉 + 🍉 = 6 | 🍉 + 🍐 = 10 | 🍐 = 7":       {Kind: Prices, Terms: []int{5, 2, 6, 6, 1, 10}},
		"1️⃣ ⚽ 3️⃣ 4️⃣ | 2⇄3\u20031⇄3 | ⚽ → 1": {Kind: Cups, Terms: []int{2, 2, 3, 1, 3}},
	} {
		if got := strings.Join(q.Lines(q.Spell(q.Solve())), " | "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTypedAnswers(t *testing.T) {
	t.Parallel()
	// An answer of 0 stands for a text that is not read.
	for kind, answers := range map[Kind]map[string]int{
		Estimate: {"2900": 2900, "2,900": 2900, "2 900": 2900, "= 66": 66, "-66": 0, "6.6": 0, "": 0, "99999999999999999999": 0},
		Clock:    {"9:05": 545, "09:05": 545, "905": 545, "9h05": 545, "21.30": 1290, "2130": 1290, "9:5": 0, "8:65": 0},
		Marks:    {"1 2": 12, "12": 12, "1-2": 12, "0, 2": 2, "1b 2w": 12, "1": 0, "2⇄ 1✓": 0},
	} {
		for text, want := range answers {
			if got, ok := (Question{Kind: kind}).Read(text); got != want || ok != (want != 0) {
				t.Errorf("%q is read as %d, %t for the kind %s, want %d", text, got, ok, kind, want)
			}
		}
	}
}
