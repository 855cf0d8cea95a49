package main

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
)

// FuzzTypedMove types any text into the first position of every variant.
func FuzzTypedMove(f *testing.F) {
	for _, seed := range []string{
		"", " ", "5", "b2", "7B", "ｂ７", "50 50", "(50, 50)", "x=50 y=50", "-1", "1134", "1 1 3 4", "red red yellow green", "🔴🔴🟡🟢",
		"2 1", "1-5", "2c2", "a1 b2", "99999999999999999999", "!resign", "@everyone`", "\x00\xff", "\u202e1",
		"“50 -7”", "۱۲۳۴", "🔟9️⃣8️⃣", ":red_circle::one:", "５０ー７",
	} {
		f.Add(seed)
	}
	var rounds []games.Round
	for _, game := range hosted() {
		for _, variant := range game.Info().Variants {
			plan, err := game.Plan(games.Request{Options: variant.Options})
			if err != nil {
				f.Fatal(err)
			}
			rounds = append(rounds, game.Start(games.Setup{Options: plan.Options, Seats: plan.Seats}, rand.New(rand.NewPCG(1, 2))))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, round := range rounds {
			seat := round.Status().Turns[0].Seat
			move, err := round.Parse(seat, text)
			if err == nil && move != games.Resign {
				if again, err := round.Parse(seat, string(move)); again != move || err != nil || strings.HasPrefix(string(move), "!") {
					t.Errorf("%q is read as %q, and that as %q (%v)", text, move, again, err)
				}
				_, err = round.Apply(seat, move, rand.New(rand.NewPCG(3, 4)))
			}
			if _, refused := errors.AsType[*games.Refusal](err); err != nil && !refused {
				t.Errorf("%q gives an error that is no refusal: %v", text, err)
			}
		}
	})
}
