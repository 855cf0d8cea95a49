package mastermind

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/markup"
)

func TestBuildingAGuessWithButtons(t *testing.T) {
	tb, v := against(t, "", "1231"), viewer(0)
	press := func(label string) games.Button {
		t.Helper()
		b, _ := button(tb.view(v), label)
		if b.Action == "" || b.Disabled {
			t.Fatalf("%q cannot be pressed with the draft %q", label, v.Draft)
		}
		v.Draft = b.Value
		return b
	}
	disabled := func(label string) {
		t.Helper()
		if b, found := button(tb.view(v), label); !found || !b.Disabled {
			t.Errorf("%q is not there and disabled with the draft %q", label, v.Draft)
		}
	}
	disabled("Undo")
	for _, label := range []string{"6", "6", "Clear", "1", "5", "Undo", "1", "3"} {
		press(label)
	}
	wantText(t, tb.view(v).Text, "` 1` 🔴🔴🟡▫️ `113_`")
	disabled("Submit")
	press("4")
	disabled("4")
	if b := press("Submit"); b.Action != games.Play || b.Value != "1134" {
		t.Errorf("Submit is %+v", b)
	}
}

func TestKeysActOnTheLatestDraftWhateverTheirMessageShowed(t *testing.T) {
	tb := against(t, "", "1231")
	for _, c := range []struct{ shown, taps, want string }{
		{"", "1 2 3 4", "1234"},
		{"", "1 1 3 4 5", "1134"},
		{"1___", "2 Undo 3", "13__"},
		{"12__", "Undo Undo Undo 5", "5___"},
		{"12__", "3 Clear 4", "4___"},
	} {
		v, latest := viewer(0), ""
		v.Draft = c.shown
		for label := range strings.FieldsSeq(c.taps) {
			b, _ := button(tb.view(v), label)
			latest = rules{}.Redraft(latest, b.Value)
		}
		if latest != c.want {
			t.Errorf("on %q, the taps %s give %q, want %q", c.shown, c.taps, latest, c.want)
		}
	}
	if got := (rules{}).Redraft("1___", "23__"); got != "23__" {
		t.Errorf("a key of an earlier version gives %q", got)
	}
}

func TestDisplays(t *testing.T) {
	tb, v := against(t, "", "1231"), viewer(0)
	tb.play(0, "1134")
	for _, step := range [][2]string{
		{"` 1` 🔴🔴🟡🟢 `1134 2B 1W`", "Colours only"},
		{"` 1` 🔴🔴🟡🟢 `2B 1W`", "Digits only"},
		{"```\n 1 1134  2B 1W\n 2 ____\n```", "Show both"},
	} {
		view := tb.view(v)
		wantText(t, view.Text, step[0])
		if v.Display == games.ShowDigits && strings.Contains(fmt.Sprint(view), "🔴") {
			t.Errorf("colours are shown with digits:\n%v", view)
		}
		next, _ := button(view, step[1])
		v.Display = games.Preference(next.Value)
	}
	if v.Display != games.ShowBoth {
		t.Errorf("the displays end with %q, not where they began", v.Display)
	}
}

// fitsEverywhere draws the round in every way, and looks for every guess in it.
func (tb *table) fitsEverywhere() {
	tb.Helper()
	for _, display := range []games.Preference{games.ShowBoth, games.ShowColors, games.ShowDigits} {
		v := viewer(0)
		v.Display, v.Private, v.Draft = display, true, "1234"
		v.Names = []string{strings.Repeat("a", maxName), strings.Repeat("b", maxName*either(display == games.ShowDigits, 3, 1))}
		view := tb.view(v)
		for _, b := range tb.Hunts {
			for _, r := range b.Rows {
				if !strings.Contains(view.Text, r.Guess.String()) && !strings.Contains(view.Text, emojiOf(r.Guess, tb.Rule.Slots)) {
					tb.Fatalf("the guess %s is missing from:\n%s", r.Guess, view.Text)
				}
			}
		}
		blank := v
		blank.Draft = ""
		if folded := display != games.ShowDigits && strings.Contains(tb.view(blank).Text, "```"); folded != (tb.view(blank).Picture != nil) {
			tb.Errorf("a picture must come with a folded record, and only then:\n%s", view.Text)
		}
		if _, keys := button(view, "Submit"); keys && view.Picture != nil {
			tb.Errorf("a picture is drawn again for a peg:\n%s", view.Text)
		}
		texts := []string{view.Text}
		if tb.End != "" {
			review, _ := rules{}.Review(tb.Context(), tb.state, maxGuesses-1, v)
			texts = append(texts, review.Text, rules{}.Share(tb.state, v))
		}
		for _, text := range texts {
			if length, weight := markup.Length(text), markup.Weight(text); length > maxText || weight > maxWeight || len(view.Rows) > 5 {
				tb.Fatalf("%d long, weighing %d, with %d rows:\n%s", length, weight, len(view.Rows), text)
			}
		}
	}
}

func TestTheLargestGamesFit(t *testing.T) {
	const largest = "colors:10 length:3-8 repeats:7"
	solo, both, maker := alone(t, largest+" start:middle hints:lying", 3), duelling(t, largest), alone(t, largest+" role:codemaker", 1)
	solo.LieAt = []int{3, 4}
	both.play(0, "random")
	both.play(1, "random")
	for n := range maxGuesses {
		guess := pegs(fmt.Sprint(12345600 + n))
		if solo.End == "" {
			solo.play(0, guess.String())
		}
		both.play(0, guess.String())
		both.play(1, guess.With(0, 10).String())
		// Every one of these marks will turn out to be wrong.
		maker.play(1, strings.NewReplacer("0", "4", "6", "5", "7", "5", "8", "5", "9", "5").Replace(guess.String()))
		maker.play(0, either(n < maxGuesses-1, "0 0", "2 2"))
		for _, tb := range []*table{solo, both, maker} {
			tb.fitsEverywhere()
		}
	}
	maker.play(0, "12345555")
	maker.shows("17 and 18 were wrong")
	maker.fitsEverywhere()
	if size := both.view(viewer(0)).Picture().Bounds().Size(); size.Y < maxGuesses*pitch || size.X < 16*pitch {
		t.Errorf("the picture of a whole duel measures %v", size)
	}
}
