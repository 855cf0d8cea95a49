package breaker

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/parlor/parlor/games/mastermind/internal/code"
)

// benchmarkSeed draws every benchmark's secrets. No tuning has seen them.
const benchmarkSeed = 20261225

const maxGuesses = 18

var (
	classicRule      = code.Rule{Colors: 6, Slots: 4}
	bullsAndCowsRule = code.Rule{Colors: 10, Slots: 4, Limit: 1}
	superRule        = code.Rule{Colors: 8, Slots: 5}
	largestRule      = code.Rule{Colors: 10, Slots: 8, Blanks: true}
)

type player func([]code.Hint) (code.Code, bool)

func best(rule code.Rule) player {
	return func(hints []code.Hint) (code.Code, bool) { return Best(context.Background(), rule, hints) }
}

// tally is how a player did.
type tally struct {
	secrets, total, squares, worst int
}

func (t tally) mean() float64 { return float64(t.total) / float64(t.secrets) }

// play has a player break each secret. It is asked once for each position, so
// it must depend on the hints alone, or be given one secret at a time.
func (t *tally) play(tb testing.TB, guesser player, secrets []code.Code, hints []code.Hint) {
	guess, ok := guesser(hints)
	if !ok || len(hints) == maxGuesses {
		tb.Fatalf("the code %s is not broken after %v", secrets[0], hints)
	}
	parts := map[code.Marks][]code.Code{}
	for _, secret := range secrets {
		if n := len(hints) + 1; secret == guess {
			*t = tally{t.secrets + 1, t.total + n, t.squares + n*n, max(t.worst, n)}
		} else {
			marks := code.Score(secret, guess)
			parts[marks] = append(parts[marks], secret)
		}
	}
	for marks, part := range parts {
		t.play(tb, guesser, part, append(slices.Clip(hints), code.Hint{Guess: guess, Marks: marks}))
	}
}

// secretsOf draws n different codes, or all of them.
func secretsOf(rule code.Rule, n int, seed uint64) []code.Code {
	return rule.Fitting(nil).Sample(n, rand.New(rand.NewPCG(seed, 0)))
}

func TestStoredStrategiesAgainstEveryCode(t *testing.T) {
	for _, tc := range []struct {
		rule         code.Rule
		total, worst int
	}{
		{classicRule, 5625, 6},
		{bullsAndCowsRule, 26281, 7},
		{superRule, 179100, 8},
	} {
		var got tally
		got.play(t, best(tc.rule), secretsOf(tc.rule, tc.rule.Size(), 1), nil)
		if got.secrets != tc.rule.Size() || got.total != tc.total || got.worst != tc.worst {
			t.Errorf("%+v: %+v, want a total of %d and a worst of %d", tc.rule, got, tc.total, tc.worst)
		}
	}
}

func TestStoredOpeningsAnswerEveryFirstHint(t *testing.T) {
	for _, rule := range []code.Rule{{Colors: 9, Slots: 6}, {Colors: 10, Slots: 8}} {
		opening, _ := bookOf(rule).lookup(nil)
		for black := range rule.Slots {
			for white := range rule.Slots - black + 1 {
				hints := []code.Hint{{Guess: opening, Marks: code.Marks{Black: black, White: white}}}
				second, stored := bookOf(rule).lookup(hints)
				if _, fits := rule.Witness(hints); stored != fits || stored && !rule.Allows(second) {
					t.Errorf("%+v after %v: the book has %q, and a code fits: %t", rule, hints, second, fits)
				}
			}
		}
	}
}

// Knuth's rule takes 5,801 guesses in all.
func TestSearchAloneBeatsKnuth(t *testing.T) {
	var got tally
	got.play(t, func(hints []code.Hint) (code.Code, bool) {
		return Search(context.Background(), classicRule, hints, 1)
	}, secretsOf(classicRule, 1296, 1), nil)
	if got.total > 5730 {
		t.Errorf("the search takes %d guesses in all, want 5,730 at most", got.total)
	}
}

func TestDisguiseVariesTheOpeningAndKeepsTheOptimum(t *testing.T) {
	openings := map[code.Code]bool{}
	for seed := range uint32(3) {
		disguised := func(hints []code.Hint) (code.Code, bool) {
			return Disguised(context.Background(), classicRule, hints, seed)
		}
		opening, _ := disguised(nil)
		openings[opening] = true
		var got tally
		if got.play(t, disguised, secretsOf(classicRule, 1296, 1), nil); got.total != 5625 {
			t.Errorf("the disguise %d takes %d guesses in all, want 5,625", seed, got.total)
		}
	}
	if len(openings) != 3 {
		t.Errorf("three disguises open with %v", openings)
	}
}

func TestBestSaysWhenNoCodeFitsEvenWithNoTime(t *testing.T) {
	ended, cancel := context.WithCancel(context.Background())
	cancel()
	opening, _ := Best(ended, largestRule, nil)
	hints := []code.Hint{{Guess: opening, Marks: code.Marks{Black: 1}}, {Guess: opening, Marks: code.Marks{Black: 2}}}
	for _, ctx := range []context.Context{context.Background(), ended} {
		if guess, ok := Best(ctx, largestRule, hints); ok {
			t.Errorf("Best guesses %s after hints that conflict", guess)
		}
	}
	if guess, ok := Best(ended, largestRule, hints[:1]); !ok || !hints[0].Admits(guess) {
		t.Errorf("with no time, Best guesses %q, %t", guess, ok)
	}
}

// Knuth's table of the parts of 1122 has these sizes.
func TestLeaves(t *testing.T) {
	want := 0.0
	for _, n := range []float64{256, 256, 96, 16, 1, 256, 208, 36, 114, 32, 4, 20} {
		want += n * n / 1296
	}
	guess, _ := code.Parse("1122")
	if got, exact := Leaves(classicRule, nil, guess); !exact || math.Abs(got[0]-want) > 1e-9 {
		t.Errorf("1122 leaves %v codes (exact: %t), want %v", got, exact, want)
	}
}

// BenchmarkStrength plays the bot against every code, or a seeded sample.
func BenchmarkStrength(b *testing.B) {
	for _, game := range []struct {
		name    string
		rule    code.Rule
		secrets int
		// target is the mean that the bot must reach.
		target float64
	}{
		{"4x6", classicRule, 1296, 5625.0 / 1296},
		{"bulls-and-cows", bullsAndCowsRule, 5040, 26450.0 / 5040},
		{"5x8", superRule, 32768, 5.55},
		{"6x9", code.Rule{Colors: 9, Slots: 6}, 5000, 6.35},
		{"8x10", code.Rule{Colors: 10, Slots: 8}, 1000, 7.8},
	} {
		b.Run(game.name, func(b *testing.B) {
			var got tally
			for b.Loop() {
				got = tally{}
				got.play(b, best(game.rule), secretsOf(game.rule, game.secrets, benchmarkSeed), nil)
			}
			b.ReportMetric(float64(got.total), "total")
			b.ReportMetric(got.mean(), "mean")
			b.ReportMetric(float64(got.worst), "worst")
			if n := float64(got.secrets); got.secrets < game.rule.Size() {
				b.ReportMetric(math.Sqrt((float64(got.squares)/n-got.mean()*got.mean())/(n-1)), "stderr")
			}
			if got.mean() > game.target {
				b.Errorf("the mean is %.4f, over the target of %.4f", got.mean(), game.target)
			}
		})
	}
}

// BenchmarkMove times each move of a game under every rule, and of 100 games
// under the largest. A move's memory is all that it allocates.
func BenchmarkMove(b *testing.B) {
	for i, rules := range [][]code.Rule{slices.Collect(code.Rules), slices.Repeat([]code.Rule{largestRule}, 100)} {
		b.Run([]string{"every-rule", "largest"}[i], func(b *testing.B) {
			var (
				got   tally
				times []time.Duration
				most  uint64
			)
			for b.Loop() {
				got, times = tally{}, nil
				rng := rand.New(rand.NewPCG(benchmarkSeed, 0))
				for _, rule := range rules {
					got.play(b, func(hints []code.Hint) (code.Code, bool) {
						before, began := allocated(), time.Now()
						defer func() { times, most = append(times, time.Since(began)), max(most, allocated()-before) }()
						return best(rule)(hints)
					}, []code.Code{rule.Draw(rng)}, nil)
				}
			}
			slices.Sort(times)
			for _, percentile := range []int{50, 99, 100} {
				b.ReportMetric(times[(len(times)-1)*percentile/100].Seconds()*1000, fmt.Sprintf("p%d-ms", percentile))
			}
			b.ReportMetric(float64(most)/1e6, "most-MB")
			b.ReportMetric(got.mean(), "mean")
			b.ReportMetric(float64(got.worst), "worst")
		})
	}
}

func allocated() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.TotalAlloc
}
