package mastermind

import (
	"strings"
	"testing"
)

func (tb *table) reviews(pages ...[]string) {
	tb.Helper()
	for page, phrases := range pages {
		view, n := rules{}.Review(tb.Context(), tb.state, page, viewer(0))
		if wantText(tb.T, view.Text, phrases...); n != len(pages) {
			tb.Errorf("the review has %d pages, want %d", n, len(pages))
		}
	}
}

func TestReview(t *testing.T) {
	tb := against(t, "", "3456")
	tb.play(0, "1122", "1345")
	// Earlier versions took a repeated guess.
	tb.Hunts[0].score(pegs("1345"))
	tb.play(0, "3456")
	tb.reviews(
		[]string{"turning point: guess 2 of 4", "from 256 to **", "1,296 → 256 → **", "` 4` "},
		[]string{"Guess 1 of 4", "1,296 → **256**", "would have tried:\n🔴🔴🟠🟡 `1123`", "185.3 codes on average, and this guess 204.5"},
		[]string{"256 → ", "Hint 1 had already ruled this guess out. Were it the code, guess 1 would have earned 1 black, 0 white."},
		[]string{"This repeats guess 2"},
		[]string{"codes were still possible", "fitted every hint"},
	)
	hasty, _ := rules{}.Review(hurried{t.Context()}, tb.state, 2, viewer(0))
	wantText(t, hasty.Text, "256 → ", "too little time")
}

func TestReviewCountsExactlyAndEstimatesRoughlyInALargeGame(t *testing.T) {
	tb := against(t, "preset:grand", "23456789")
	tb.play(0, "11111111", "give up")
	// Nine colours are left for eight pegs, and the parts of this guess are binomial.
	tb.reviews([]string{"from 100,000,000 to **43,046,721**"}, []string{"100,000,000 → **43,046,721**", "this guess about 35,000,000."})
}

func TestReviewJudgesByTheHintsAsTheyWereTold(t *testing.T) {
	tb := misled(t)
	tb.play(0, "1111", "error", "1231")
	tb.reviews(
		[]string{"turning point: guess 2 of 3", "no code fitted"},
		[]string{"1,296 → **625**", "Wrongly marked"},
		[]string{"625 → **0**", "the moment to call the error"},
		[]string{"**150** codes were still possible", "fitted every hint"},
	)
}

func TestTheTurningPoint(t *testing.T) {
	for guesses, want := range map[string]string{
		"1234":                     "guess 1 of 1**\n|It hit the one code in 1,296 at once.",
		"1243 1324 2134 1432 1234": "guess 3 of 5**\n|It left only one code, which the next guess missed.",
	} {
		tb := against(t, "", "1234")
		tb.play(0, strings.Fields(guesses)...)
		view, _ := rules{}.Review(t.Context(), tb.state, 0, viewer(0))
		wantText(t, view.Text, strings.Split(want, "|")...)
	}
}

func TestShareIsTheMarksAlone(t *testing.T) {
	tb := against(t, "", "1231")
	tb.play(0, "5566", "1134", "1231")
	share := rules{}.Share(tb.state, viewer(0))
	wantText(t, share, "\n▫️▫️▫️▫️\n🎯🎯🔶▫️\n🎯🎯🎯🎯\n")
	if strings.ContainsAny(share, "1235🔴🟠🟡🔵") {
		t.Errorf("the share names a peg:\n%s", share)
	}
}
