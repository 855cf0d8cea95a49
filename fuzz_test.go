package main

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
)

// openings starts a round of every variant.
func openings(tb testing.TB) []games.Round {
	var rounds []games.Round
	for _, game := range hosted() {
		for _, variant := range game.Info().Variants {
			plan, err := game.Plan(games.Request{Options: variant.Options})
			if err != nil {
				tb.Fatal(err)
			}
			rounds = append(rounds, game.Start(games.Setup{Options: plan.Options, Seats: plan.Seats}, rand.New(rand.NewPCG(1, 2))))
		}
	}
	return rounds
}

// digitsFrom writes the digits of a text in the script whose zero is given.
func digitsFrom(zero rune, text string) string {
	return strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' {
			return zero + r - '0'
		}
		return r
	}, text)
}

func TestEveryGameForgivesTheSameTyping(t *testing.T) {
	digit, letter := regexp.MustCompile(`\d`), regexp.MustCompile(`^[a-z]`)
	for _, round := range openings(t) {
		turn := round.Status().Turns[0]
		plain := turn.Example
		want, err := round.Parse(turn.Seat, plain)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range []string{
			plain + "\u200b", plain + "!", plain + "。", "“" + plain + "”", "`" + plain + "`", strings.ToUpper(plain),
			digitsFrom('٠', plain), digitsFrom('۰', plain), digitsFrom('０', plain), digit.ReplaceAllString(plain, "$0\ufe0f\u20e3"),
			strings.NewReplacer(" ", "\u00a0", "-", "–").Replace(letter.ReplaceAllString(plain, "$0 ")),
		} {
			if got, err := round.Parse(turn.Seat, text); got != want {
				t.Errorf("%+q reads as %q (%v), want %q", text, got, err, want)
			}
		}
	}
}

// FuzzTypedMove types any text into the first position of every variant.
func FuzzTypedMove(f *testing.F) {
	for _, seed := range []string{
		"", " ", "5", "b2", "7B", "ｂ７", "50 50", "(50, 50)", "x=50 y=50", "-1", "1134", "1 1 3 4", "red red yellow green", "🔴🔴🟡🟢",
		"2 1", "1-5", "2c2", "a1 b2", "99999999999999999999", "!resign", "@everyone`", "\x00\xff", "\u202e1",
		"“50 -7”", "۱۲۳۴", "🔟9️⃣8️⃣", ":red_circle::one:", "５０ー７",
	} {
		f.Add(seed)
	}
	rounds := openings(f)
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
