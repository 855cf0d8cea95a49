package mastermind

import (
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/mastermind/internal/code"
)

// misled has the code 1231, and has been told falsely that it holds no 1.
func misled(t *testing.T) *table {
	tb := against(t, "preset:liar", "1231")
	tb.LieAt, tb.Hunts[0].Rows = nil, []row{{Guess: pegs("1111")}}
	return tb
}

func TestErrorCalledOnTime(t *testing.T) {
	tb := misled(t)
	tb.LieAt = []int{2}
	tb.play(0, "1111", "error")
	tb.shows("rightly called", "`1111 2B 0W`\n-# ↳ Wrongly marked 0 black, 0 white.")
	if _, offered := button(tb.view(viewer(0)), "Error"); offered {
		t.Error("Error is still offered after the correction")
	}
	tb.refuse(0, "error", "no error to call")
	tb.play(0, "1134")
	tb.shows("**2 black, 1 white**")
	tb.play(0, "1231")
	tb.ended(scored(games.Win, 4))
	tb.shows("Hint 1 was false")
}

func TestErrorCalledTooEarly(t *testing.T) {
	tb := misled(t)
	tb.play(0, "2345", "error")
	tb.ended(scored(games.Loss, 2))
	tb.shows("too early", "`"+tb.Witness.String()+"`")
	if !tb.Rule.Allows(tb.Witness) || len(refuting(tb.Hunts[0].allHints(), tb.Witness)) > 0 {
		t.Errorf("the code shown, %s, does not fit the hints", tb.Witness)
	}
}

func TestErrorCalledTooLate(t *testing.T) {
	tb := misled(t)
	tb.play(0, "1111", "2222", "3333", "error")
	tb.ended(scored(games.Loss, 4))
	tb.shows("too late", "due after guess 2", "Hint 1 was false")
}

func TestErrorNeedsAHintAndARightGuessAlwaysWins(t *testing.T) {
	tb := against(t, "preset:liar", "1231")
	tb.LieAt = []int{0, 1}
	if _, offered := button(tb.view(viewer(0)), "Error"); offered {
		t.Error("Error is offered before the first guess")
	}
	tb.refuse(0, "error", "Make a guess first")
	tb.play(0, "1134")
	if b, _ := button(tb.view(viewer(0)), "Error"); b.Value != string(callError) {
		t.Errorf("after a guess, the Error button is %+v", b)
	}
	tb.play(0, "1231")
	tb.ended(scored(games.Win, 2))
}

func TestTheWatchedBotSeesThroughLies(t *testing.T) {
	const rounds = 180
	var byLies [3]int
	for seed := range uint64(rounds) {
		tb := alone(t, "role:watch hints:lying "+[]string{"", "start:middle", "length:3-4 colors:5"}[seed%3], seed)
		for tb.End == "" {
			tb.botPlays(0)
		}
		b, lies := tb.Hunts[0], 0
		for i, r := range b.Rows {
			if r.Marks == code.Score(b.Code, r.Guess) {
				continue
			}
			lies++
			_, earnable := tb.Rule.Witness([]code.Hint{{Guess: r.Guess, Marks: r.Marks}})
			if !earnable || r.Marks.Black == r.Guess.Colored() || i > earlyRows+1 || tb.Corrected > 0 && r.Truth == nil {
				t.Errorf("seed %d: the false hint %d of %+v", seed, i+1, b)
			}
		}
		if byLies[lies]++; tb.End != solved {
			t.Errorf("seed %d: the bot ended with %+v", seed, tb.state)
		}
	}
	for lies, n := range byLies {
		if n < rounds/4 || n > rounds*5/12 {
			t.Errorf("%d of %d games had %d false hints, want about a third", n, rounds, lies)
		}
	}
}
