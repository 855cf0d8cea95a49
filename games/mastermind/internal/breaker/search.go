package breaker

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/parlor/parlor/games/mastermind/internal/code"
)

// The limits of a search at an effort of 1.
const (
	// sampleSize is how many of the fitting codes stand for them all.
	sampleSize = 1500
	// workLimit is in codes scored. A guess costs guessOverhead more.
	workLimit     = 3_000_000
	guessOverhead = 150
	// patience is how many changes in a row may fail before a climb starts afresh.
	patience = 120
)

// Search is Best without the stored strategies. Effort multiplies the sample,
// and its square the work.
func Search(ctx context.Context, rule code.Rule, hints []code.Hint, effort int) (code.Code, bool) {
	set, inTime := rule.FittingUntil(ctx.Done(), hints)
	if !inTime {
		return rule.Witness(hints)
	}
	rng := seeded(hints)
	sample := code.PackAll(set.Sample(sampleSize*effort, rng))
	if len(sample) == 0 {
		return 0, false
	}
	s := search{
		ctx:      ctx,
		sample:   sample,
		judge:    NewJudge(len(sample), len(sample) == set.Len()),
		tries:    workLimit * effort * effort / (len(sample) + guessOverhead),
		best:     sample[0].Code,
		bestCost: math.MaxInt,
	}
	for _, c := range sample[:min(len(sample), s.tries/4)] {
		if s.try(c.Code); s.done() {
			return s.best, true
		}
	}
	// From here on a guess is not expected to win, so the most that it can do
	// is to tell all the codes apart.
	s.enough = len(sample) * s.judge.costs[1]
	if rule.GuessCount() <= s.tries {
		for guess := range rule.Guesses() {
			if s.done() {
				break
			}
			s.try(guess)
		}
	} else {
		s.climb(rule.Panel(), rng)
	}
	return s.best, true
}

type search struct {
	ctx    context.Context
	sample []code.Packed
	judge  *Judge
	// tries is how many more guesses may be judged.
	tries    int
	best     code.Code
	bestCost int
	// enough is a cost that no guess still to be tried can beat.
	enough int
}

func (s *search) done() bool { return s.tries <= 0 || s.bestCost <= s.enough }

func (s *search) try(guess code.Code) int {
	cost, _ := s.judge.Cost(s.sample, code.Pack(guess))
	if cost < s.bestCost {
		s.best, s.bestCost = guess, cost
	}
	if s.tries--; s.tries%64 == 0 && s.ctx.Err() != nil {
		s.tries = 0
	}
	return cost
}

// climb improves guesses one change at a time, which reaches those that cannot
// be the code but tell more than any that can.
func (s *search) climb(panel []code.Peg, rng *rand.Rand) {
	guess, cost := s.best, s.bestCost
	for failures := 0; !s.done(); failures++ {
		if failures == patience {
			guess, cost, failures = s.sample[rng.IntN(len(s.sample))].Code, math.MaxInt, 0
		}
		changed := mutate(guess, panel, rng)
		if c := s.try(changed); c <= cost {
			if c < cost {
				failures = 0
			}
			guess, cost = changed, c
		}
	}
}

// mutate replaces one peg, or swaps two.
func mutate(guess code.Code, panel []code.Peg, rng *rand.Rand) code.Code {
	for {
		a, b := rng.IntN(guess.Len()), rng.IntN(guess.Len())
		changed := guess.With(a, panel[rng.IntN(len(panel))])
		if rng.IntN(3) == 0 {
			changed = guess.With(a, guess.At(b)).With(b, guess.At(a))
		}
		if changed != guess {
			return changed
		}
	}
}

// Judge rates guesses by the guesses that would still be needed after them.
type Judge struct {
	// costs[n] estimates the guesses that n codes take in all, in thousandths.
	costs []int
	whole bool
	parts code.Parts
}

// NewJudge returns a judge for up to n codes, which are either the whole of
// those that fit, or a sample.
func NewJudge(n int, whole bool) *Judge {
	j := &Judge{costs: make([]int, n+1), whole: whole}
	for size := 1; size <= n; size++ {
		// Two codes take 1.5 guesses each, and every fourteenfold about one more.
		j.costs[size] = int(float64(size) * (1250 + 380*math.Log(float64(size))))
	}
	if whole {
		j.costs[1] = 1000
	}
	return j
}

// Cost estimates the guesses that the codes take in all after this one. It also
// returns the sizes of the parts, which are valid until the next call.
func (j *Judge) Cost(codes []code.Packed, guess code.Packed) (cost int, sizes []int32) {
	sizes, hit := j.parts.Split(codes, guess)
	for _, n := range sizes {
		cost += j.costs[n]
	}
	if hit && !j.whole {
		// Being in the sample makes a guess no likelier to win.
		cost += j.costs[len(codes)] / len(codes)
	}
	return cost, sizes
}
