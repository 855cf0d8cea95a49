package mastermind

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
)

func TestDuelOutcomes(t *testing.T) {
	for _, tc := range []struct {
		first, second string
		rounds        int
		want          games.Result
	}{
		{"4456", "1111", 1, placed(games.Win, games.Loss)},
		{"1111", "6523", 1, placed(games.Loss, games.Win)},
		{"4456", "6523", 1, placed(games.Draw, games.Draw)},
		{"", "", maxGuesses, placed(games.Draw, games.Draw)},
		{"1111", "resign", 1, void(placed(games.Win, games.Loss))},
	} {
		tb := duelling(t, "")
		tb.play(1, "4456")
		tb.refuse(1, "1111", "not your turn")
		tb.play(0, "6523")
		for range tc.rounds {
			tb.play(0, cmp.Or(tc.first, tb.miss(0)))
			tb.refuse(0, "6666", "not your turn")
			tb.play(1, cmp.Or(tc.second, tb.miss(1)))
		}
		tb.ended(tc.want)
	}
}

func TestCodesAndARoundsFirstGuessAreHiddenTurns(t *testing.T) {
	tb := duelling(t, "")
	for i, want := range []bool{true, true, true, false, true} {
		for _, turn := range (rules{}).Status(tb.state).Turns {
			if turn.Hidden != want {
				t.Errorf("after %d moves, the turn is %+v", i, turn)
			}
		}
		tb.play(games.Seat(i%2), either(i < 2, "6523", tb.miss(games.Seat(i%2))))
	}
}

func TestADuelsCodeMustKeepTheRule(t *testing.T) {
	tb := duelling(t, "length:3-5 order:fixed repeats:2")
	for text, cause := range map[string]string{"12bbb": "at least 3 colours", "11123": "at most 2 times", "1b234": "panel's order"} {
		tb.refuse(0, text, cause)
	}
	tb.play(0, "random")
	if got := tb.Hunts[1].Code; !tb.Rule.Allows(got) {
		t.Errorf("the random code is %q", got)
	}
}

func TestAPrivateCodeOrGuessIsSeenOnlyByItsOwner(t *testing.T) {
	tb := duelling(t, "")
	hidden := func(secret string, owner games.Seat) {
		t.Helper()
		for seat := games.NoSeat; seat < 2; seat++ {
			for _, draft := range []string{"", peekCode, "12__"} {
				for _, private := range []bool{false, seat != games.NoSeat} {
					v := viewer(seat)
					v.Draft, v.Private = draft, private
					view := tb.view(v)
					public, controls := view.Text+fmt.Sprint(rules{}.Status(tb.state)), fmt.Sprint(view.Rows)
					allowed := private && (seat == owner || tb.End != "")
					if strings.Contains(controls, secret) || !allowed && (strings.Contains(public, secret) || strings.Contains(public, emojiOf(pegs(secret), 4))) {
						t.Errorf("%s reaches %+v:\n%s\n%s", secret, v, public, controls)
					}
				}
			}
		}
	}
	tb.play(0, "6523")
	hidden("6523", 0)
	tb.play(1, "4456")
	tb.play(0, "3312")
	hidden("3312", 0)
	tb.play(1, "1111")
	hidden("6523", 0)
	hidden("4456", 1)
	tb.shows("`3312 0B 0W`")

	peek := viewer(0)
	peek.Private, peek.Draft = true, peekCode
	wantText(t, tb.view(peek).Text, "Your code is: 🟣🔵🟠🟡 `6523`")

	tb.play(0, "4456")
	tb.play(1, "2222")
	hidden("6523", 0)
	review, _ := rules{}.Review(t.Context(), tb.state, 0, viewer(1))
	wantText(t, review.Text, "by Ben", "`6523`")
}

func TestDrawnCodesDifferAndAreHiddenFromBothSidesUntilTheEnd(t *testing.T) {
	for seed := range uint64(30) {
		tb := deal(t, games.Request{Options: options("colors:5 length:4 order:fixed repeats:none"), Contest: true}, seed, 0, 1)
		a, b := tb.Hunts[0].Code, tb.Hunts[1].Code
		if secret := (rules{}).Secret(tb.state); a == b || secret != a.String()+"/"+b.String() {
			t.Errorf("the codes are %s and %s, and the secret %q", a, b, secret)
		}
		for seat := range games.Seat(2) {
			if seen := (rules{}).Redact(tb.state, seat).Hunts; seen[0].Code != 0 || seen[1].Code != 0 {
				t.Errorf("the seat %d sees %+v", seat, seen)
			}
		}
		tb.play(0, a.String())
		tb.play(1, "1111")
		tb.shows("Ada broke the code", "The code was: "+emojiOf(b, 4))
	}
}
