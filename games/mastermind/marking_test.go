package mastermind

import (
	"slices"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/mastermind/internal/code"
)

// markHonestly answers the bot as a player with that code would, to the end.
func (tb *table) markHonestly(secret code.Code) {
	tb.Helper()
	for tb.End == "" {
		tb.botPlays(1)
		guess := tb.Hunts[0].Pending
		tb.play(0, string(marksMove(code.Score(secret, guess))))
		if tb.Asking {
			tb.play(0, either(guess == secret, "yes", "no"))
		}
	}
}

func TestTheBotBreaksThePlayersCode(t *testing.T) {
	for text, secret := range map[string]string{"": "6536", "length:3-5": "bb345"} {
		tb := alone(t, "role:codemaker "+text, 1)
		tb.markHonestly(pegs(secret))
		tb.ended(placed(games.Loss, games.Win))
		tb.shows("Broken in", "`"+secret+"`")
	}
}

func TestMarksAreReadOrRefused(t *testing.T) {
	tb := alone(t, "role:codemaker", 1)
	tb.botPlays(1)
	tb.shows("The bot guesses `1123`")
	for want, texts := range map[games.Move][]string{
		"2 1":   {"2 1", "21", "2,1", "2-1", "2b 1w", "2b1w", "2 black, 1 white", "1 white and 2 blacks", "2 bulls 1 cow"},
		"0 0":   {"0 0", "0", "none"},
		"0 2":   {"2 white"},
		"right": {"right", "correct!", "yes", "That’s it", "that´s my code."},
	} {
		for _, text := range texts {
			if got, err := (rules{}).Parse(tb.state, 0, text); got != want || err != nil {
				t.Errorf("%q reads as %q, %v; want %q", text, got, err, want)
			}
		}
	}
	for text, cause := range map[string]string{
		"3 1": "No guess earns", "3 2": "one mark at most", "4 1": "one mark at most",
		"2": "not a pair", "-1 2": "not a pair", "1 -2": "not a pair", "1b 2b": "not a pair", "1 2 3": "not a pair",
	} {
		tb.refuse(0, text, cause)
	}
	tb.play(0, "4 0")
	tb.ended(placed(games.Loss, games.Win))
}

func TestTheBotStopsAtTheHintThatConflicts(t *testing.T) {
	secret := pegs("6536")
	tb := alone(t, "role:codemaker", 1)
	fitting := slices.Collect(tb.Rule.Guesses())
	for len(fitting) > 0 {
		tb.botPlays(1)
		hint := code.Hint{Guess: tb.Hunts[0].Pending}
		if len(tb.Hunts[0].Rows) > 0 {
			hint.Marks = code.Score(secret, hint.Guess)
		}
		tb.play(0, string(marksMove(hint.Marks)))
		fitting = slices.DeleteFunc(fitting, func(c code.Code) bool { return !hint.Admits(c) })
		if tb.Stuck != (len(fitting) == 0) {
			t.Fatalf("with %d codes left, stuck is %t", len(fitting), tb.Stuck)
		}
	}
	tb.shows("contradict each other", "Enter your code")
	tb.refuse(1, "1234", "not your turn")

	skipped := *tb
	skipped.play(0, "skip")
	skipped.ended(void(placed(games.Draw, games.Draw)))

	tb.play(0, secret.String())
	tb.ended(void(placed(games.Draw, games.Draw)))
	tb.shows("The marks for guess 1 were wrong", "`1123 0B 1W`\n-# ↳ Wrongly marked 0 black, 0 white.")
}

func TestRightCanContradictTheMarksOrTheSettings(t *testing.T) {
	tb := alone(t, "role:codemaker repeats:none", 1)
	tb.play(1, "1123")
	tb.refuse(0, "right", "no colour repeats")
	tb.play(0, "0 1")
	tb.play(1, "1234")
	tb.play(0, "right")
	tb.ended(void(placed(games.Draw, games.Draw)))
	tb.shows("The marks contradict the code", "The marks for guess 1 were wrong")
}

func TestAGuessThatWasTheCodeButGotMarksIsShownUp(t *testing.T) {
	tb := alone(t, "role:codemaker colors:5 length:3-4 order:fixed repeats:none", 1)
	tb.play(1, "345b")
	tb.play(0, "3 0", "no", "345b")
	tb.shows("`345b right`\n-# ↳ Wrongly marked 3 black, 0 white.")
}

func TestFullMarksForAGuessWithBlanksAskWhetherItIsTheCode(t *testing.T) {
	tb := alone(t, "role:codemaker length:3-4", 1)
	tb.play(1, "123b")
	tb.play(0, "3 black")
	tb.shows("Is `123b` your code?")
	tb.refuse(0, "3 0", "Answer `yes` or `no`")

	no, undone := *tb, *tb
	tb.press(0, "That's my code")
	tb.ended(placed(games.Loss, games.Win))
	tb.shows("Broken at the first guess")

	no.press(0, "Not my code")
	no.shows("`123b 3B 0W`")
	no.markHonestly(pegs("1236"))
	no.ended(placed(games.Loss, games.Win))

	undone.play(0, "undo", "2 1")
	undone.shows("`123b 2B 1W`")
}

func TestHonestMarksNeverContradictWithBlanks(t *testing.T) {
	rule := alone(t, "role:codemaker colors:5 length:3-4 order:fixed", 1).Rule
	for secret := range rule.Guesses() {
		if rule.Allows(secret) {
			tb := alone(t, "role:codemaker colors:5 length:3-4 order:fixed", 1)
			tb.markHonestly(secret)
			tb.ended(placed(games.Loss, games.Win))
		}
	}
}

func TestMarksCanBeTakenBack(t *testing.T) {
	tb := alone(t, "role:codemaker", 1)
	tb.play(1, "1123")
	tb.refuse(0, "undo", "none to take back")
	tb.play(0, "0 0")
	tb.play(1, "1111")
	tb.play(0, "1 0")
	tb.shows("contradict each other")

	before := *tb
	tb.press(0, "Take back marks")
	tb.shows("The bot guesses `1111`")
	tb.play(0, "Take back")
	tb.shows("The bot guesses `1123`")
	tb.play(0, "0 1")
	before.shows("`1123 0B 0W`")
	tb.markHonestly(pegs("6536"))
	tb.ended(placed(games.Loss, games.Win))
}

func TestTheBotTakesOverFromTheMiddle(t *testing.T) {
	tb := alone(t, "role:codemaker start:middle", 1)
	tb.refuse(0, "1", "from 2 to 9")
	tb.refuse(0, "10", "from 2 to 9")
	tb.play(0, "4", "1134")
	tb.refuse(0, "right", "An earlier guess cannot be the code")
	tb.play(0, "2 1")
	tb.refuse(0, "5566 3 1", "No guess earns")
	tb.refuse(0, "5 5 6 6 0", "you gave 5")
	tb.play(0, "5 5 6 6 0 0", "orange orange red red, 2 black 1 white")
	tb.markHonestly(pegs("1231"))
	tb.shows("`(3)` 🟠🟠🔴🔴 `2211 2B 1W`", "` 4 `", "Broken in")
}

func TestMenusOfferEveryPossibleMark(t *testing.T) {
	for text, want := range map[string]int{"": 13, "preset:grand": 43} {
		tb := alone(t, "role:codemaker "+text, 1)
		tb.botPlays(1)
		offered := map[string]bool{}
		for _, row := range tb.view(viewer(0)).Rows {
			for _, b := range either(row.Menu != "", row.Buttons, nil) {
				trial := *tb
				trial.play(0, b.Value)
				offered[b.Value] = true
			}
		}
		if len(offered) != want {
			t.Errorf("%q offers %d marks, want %d", text, len(offered), want)
		}
	}
}
