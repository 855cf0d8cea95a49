// Package breaker chooses guesses. Its best play follows a stored strategy while
// the game does, and otherwise searches a sample of the codes that still fit.
//
// Best play is a function of the rule and the hints alone. So a daily puzzle has
// one par, a review gives the same advice twice, and a benchmark that meets a
// position again need not think again.
package breaker

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/games/mastermind/internal/code"
)

// Best returns the bot's best guess, or false if no code fits the hints. When
// the context ends it settles for less, but the false is always exact.
func Best(ctx context.Context, rule code.Rule, hints []code.Hint) (code.Code, bool) {
	if guess, ok := bookOf(rule).lookup(hints); ok {
		return guess, true
	}
	return Search(ctx, rule, hints, 1)
}

// Quick says whether Best takes only a few milliseconds, whatever the hints or,
// with ownGame, as long as they are honest answers to its own guesses.
func Quick(rule code.Rule, ownGame bool) bool {
	return rule.GuessCount() <= 1296 || ownGame && bookOf(rule).whole
}

// Forgetful guesses a code that fits the hints that it recalls, each with the
// given chance. It never repeats a guess. Some code must fit all the hints.
func Forgetful(ctx context.Context, rule code.Rule, hints []code.Hint, recall float64, rng *rand.Rand) code.Code {
	recalled := slices.DeleteFunc(slices.Clone(hints), func(code.Hint) bool { return rng.Float64() >= recall })
	set, inTime := rule.FittingUntil(ctx.Done(), recalled)
	if !inTime {
		guess, _ := rule.Witness(hints)
		return guess
	}
	return slices.DeleteFunc(set.Sample(len(hints)+1, rng), func(c code.Code) bool {
		return slices.ContainsFunc(hints, func(h code.Hint) bool { return h.Guess == c })
	})[0]
}

// Disguised is Best with the colours and slots shuffled by a seed that is kept
// for the whole game. It is as strong, but nobody can pick a code that is known
// to take it longest. Fixed order allows no shuffle.
func Disguised(ctx context.Context, rule code.Rule, hints []code.Hint, seed uint32) (code.Code, bool) {
	if rule.Fixed {
		return Best(ctx, rule, hints)
	}
	rng := rand.New(rand.NewPCG(uint64(seed), 0))
	slots, colors := rng.Perm(rule.Slots), rng.Perm(rule.Colors)
	plain := slices.Clone(hints)
	for i, h := range hints {
		plain[i].Guess = shuffle(h.Guess, inverse(slots), inverse(colors))
	}
	guess, ok := Best(ctx, rule, plain)
	return shuffle(guess, slots, colors), ok
}

func shuffle(c code.Code, slots, colors []int) code.Code {
	var shuffled code.Code
	for slot := range c.Len() {
		p := c.At(slot)
		if p != code.Blank {
			p = code.Peg(colors[p-1] + 1)
		}
		shuffled = shuffled.With(slots[slot], p)
	}
	return shuffled
}

func inverse(permutation []int) []int {
	undo := make([]int, len(permutation))
	for from, to := range permutation {
		undo[to] = from
	}
	return undo
}

// Leaves returns how many codes each guess leaves on average, and whether that
// is exact rather than taken from a sample. Some code must fit the hints.
func Leaves(rule code.Rule, hints []code.Hint, guesses ...code.Code) (means []float64, exact bool) {
	set := rule.Fitting(hints)
	sample := code.PackAll(set.Sample(10_000, seeded(hints)))
	var parts code.Parts
	for _, guess := range guesses {
		sizes, _ := parts.Split(sample, code.Pack(guess))
		squares := 0.0
		for _, n := range sizes {
			squares += float64(n) * float64(n)
		}
		means = append(means, squares/float64(len(sample))*float64(set.Len())/float64(len(sample)))
	}
	return means, len(sample) == set.Len()
}

// seeded returns a generator that depends on the hints alone.
func seeded(hints []code.Hint) *rand.Rand {
	var seed uint64
	for _, h := range hints {
		seed = seed*0x9e3779b97f4a7c15 + uint64(h.Guess)<<8 + uint64(h.Marks.Black<<4+h.Marks.White)
	}
	return rand.New(rand.NewPCG(seed, 1))
}
