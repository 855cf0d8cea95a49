package main

import (
	"slices"
	"testing"

	"github.com/parlor/parlor/games/mastermind/internal/code"
)

// The planner follows only a shortlist, so it may miss an optimum by a little.
func TestThePlannerAgainstKnownOptima(t *testing.T) {
	for _, tc := range []struct{ slots, colors, optimum, missed int }{
		{3, 5, 451, 0},
		{3, 6, 854, 0},
		{3, 7, 1474, 0},
		{4, 5, 2463, 2},
	} {
		rule := code.Rule{Colors: tc.colors, Slots: tc.slots}
		got := newPlanner(rule, 12).plan(code.PackAll(slices.Collect(rule.Guesses())), unbounded).total
		if got < tc.optimum || got > tc.optimum+tc.missed {
			t.Errorf("%+v: the strategy takes %d guesses in all", tc, got)
		}
	}
}
