package mastermind

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/mastermind/internal/code"
)

// against deals a solo game with a chosen code.
func against(t *testing.T, text, secret string) *table {
	tb := alone(t, text, 1)
	tb.Hunts[0].Code = pegs(secret)
	return tb
}

func TestBreakingACode(t *testing.T) {
	tb := against(t, "", "1231")
	tb.play(0, "1134")
	tb.shows("🔴🔴🟡🟢 `1134 2B 1W`", "**2 black, 1 white**", "17 guesses left")
	tb.play(0, "1231")
	tb.ended(scored(games.Win, 2))
	tb.shows("Broken in 2 guesses", "The code was: 🔴🟠🟡🔴 `1231`")
	tb.refuse(0, "1231", "over")
}

func TestOnlyTheCodeItselfWins(t *testing.T) {
	tb := against(t, "length:3-5", "bb345")
	tb.play(0, "12345")
	tb.shows("**3 black, 0 white**")
	tb.play(0, "bb345")
	tb.ended(scored(games.Win, 2))
}

func TestOrderAndRepeatsBindTheCodeAlone(t *testing.T) {
	tb := against(t, "order:fixed repeats:none", "1234")
	tb.play(0, "4411")
	tb.shows("**0 black, 2 white**")
}

func TestEighteenGuessesIncludeTheGivenOnes(t *testing.T) {
	for last, outcome := range map[bool]games.Outcome{true: games.Win, false: games.Loss} {
		tb := alone(t, "start:middle", 1)
		tb.shows("`(1)`")
		for range maxGuesses - 1 - tb.Given {
			tb.play(0, tb.miss(0))
		}
		tb.shows("This is the last guess", "`17 `")
		tb.play(0, either(last, tb.Hunts[0].Code.String(), tb.miss(0)))
		tb.ended(scored(outcome, maxGuesses))
	}
}

func TestEndingEarlyShowsTheCodeOnlyAfterAGuess(t *testing.T) {
	tb := alone(t, "start:middle", 1)
	tb.play(0, "give up")
	tb.ended(void(scored(games.Loss, tb.Given)))
	review, _ := rules{}.Review(t.Context(), tb.state, 0, viewer(0))
	if text := tb.view(viewer(0)).Text + review.Text; strings.Contains(text, tb.Hunts[0].Code.String()) {
		t.Errorf("the code is shown:\n%s", text)
	}

	tb = against(t, "", "1231")
	tb.play(0, "5555", "give up")
	tb.ended(scored(games.Loss, 1))
	tb.shows("`1231`")
}

func TestGivenGuessesNeverWinOrConflict(t *testing.T) {
	var seed uint64
	for rule := range code.Rules {
		if seed++; rule.Size() > 5000 && seed%16 > 0 {
			continue
		}
		tb := deal(t, games.Request{Options: settings{Rule: rule, Middle: true, Lying: seed%3 > 0}.options()}, seed)
		b := tb.Hunts[0]
		_, fits := rule.Witness(b.allHints())
		won := slices.ContainsFunc(b.Rows, func(r row) bool { return r.Guess == b.Code })
		if !fits || won || tb.Given == 0 || tb.Given != len(b.Rows) || !tb.Lying && len(refuting(b.allHints(), b.Code)) > 0 {
			t.Errorf("dealt %+v", tb.state)
		}
	}
}

func TestTypedGuesses(t *testing.T) {
	round := New().Start(games.Setup{Options: options("colors:10 length:3-4"), Seats: 1}, alone(t, "", 1).rng)
	for want, texts := range map[games.Move][]string{
		"1134": {"1134", " 1 1 3 4 ", "1,1,3,4", "(1, 1, 3, 4)", "1-1-3-4", "１１３４", "Red red YELLOW green", "🔴🔴🟡🟢", "1️⃣1️⃣3️⃣4️⃣", "red 1 🟡4"},
		"1234": {"۱۲۳۴", "1–2–3–4", "1ー2ー3ー4", "“1234”", "1234!", "12\u200b34", "1\u00a02 3 4", "🟥🟧🟨🟩", "❤️🧡💛💚", ":red_circle::orange_circle: :yellow_square: :four:"},
		"0987": {"10 9 8 7", "10, 9, 8, 7", "🔟9️⃣8️⃣7️⃣", "10 cyan 🌸 7"},
		"57b0": {":blue_circle:🟫b🌟", "57B0", "blue brown blank gold", "bluebrownb⭐️", "5 7 b 10"},
		"1089": {"1089", "10 89", "🔴⭐🌸💎", "red gold pink cyan"},
	} {
		for _, text := range texts {
			if got, err := round.Parse(0, text); got != want || err != nil {
				t.Errorf("%q reads as %q, %v; want %q", text, got, err, want)
			}
		}
	}
	for _, text := range []string{"10 9 8", "🔟9️⃣8️⃣"} {
		_, err := round.Parse(0, text)
		wantRefusal(t, err, "you filled 3")
	}
	tb := alone(t, "", 1)
	for text, cause := range map[string]string{
		"113": "takes 4 pegs, and you gave 3", "113411341": "you gave 9", "1137": "🟤 `7` is not in this game",
		"11b4": "no blanks", "red rde red red": "`rde` is not a colour", "error": "no error to call", "both": "`both` is not a colour",
		"black": "`black` is not a colour", "red reddish 1 1": "`reddish` is not a colour",
	} {
		tb.refuse(0, text, cause)
	}
}

func TestARepeatedGuessIsRefused(t *testing.T) {
	tb := alone(t, "start:middle", 1)
	tb.refuse(0, tb.Hunts[0].Rows[1].Guess.String(), "was guess 2 already")

	tb = duelling(t, "")
	tb.play(0, "6523")
	tb.play(1, "4456")
	tb.play(0, "1111")
	tb.play(1, "2222")
	tb.refuse(0, "1111", "was guess 1 already")
	tb.play(1, "1111")
}

func TestARepeatMayTestAHintUntilTheLiesAreCorrected(t *testing.T) {
	tb := misled(t)
	tb.play(0, "1111", "error")
	tb.refuse(0, "1111", "was guess 1 already")
}

func TestAStoredRoundWithRepeatsPlaysOn(t *testing.T) {
	tb := against(t, "", "1231")
	tb.Hunts[0].score(pegs("1134"))
	tb.Hunts[0].score(pegs("1134"))
	tb.play(0, "1231")
	tb.ended(scored(games.Win, 3))
	review, _ := rules{}.Review(t.Context(), tb.state, 2, viewer(0))
	wantText(t, review.Text, "This repeats guess 1.")
}

func TestAShareShowsNeitherAGuessNorTheCode(t *testing.T) {
	tb := against(t, "", "1231")
	tb.play(0, "1134", "give up")
	if text := (rules{}).Share(tb.state, viewer(0)); strings.Contains(text, "1231") || strings.Contains(text, "1134") || strings.ContainsAny(text, "🔴🟠🟡🟢") {
		t.Errorf("the share is:\n%s", text)
	}
}

func TestTheWatchedBotNeverSeesTheAnswer(t *testing.T) {
	tb := alone(t, "role:watch hints:lying", 2)
	tb.botPlays(0)
	tb.shows(fmt.Sprintf("hidden from the bot:\n%s `%s`", emojiOf(tb.Hunts[0].Code, 4), tb.Hunts[0].Code))
	if seen := (rules{}).Redact(tb.state, 0); seen.Hunts[0].Code != 0 || seen.LieAt != nil {
		t.Errorf("the bot sees %+v", seen)
	}
}
