package mastermind

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/mastermind/internal/code"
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
	for _, label := range []string{"6", "Undo", "1", "5", "Undo", "1", "3"} {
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
	tb := against(t, "colors:8", "1231")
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
		{"` 1 1134 2B 1W`\n` 2 ____`", "Show both"},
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

func dressed(v games.Viewer) games.Viewer {
	v.Pieces = pieces.longest
	return v
}

// named spells the pieces of a text by their names.
func named(text string, v games.Viewer) string {
	for name, emoji := range v.Pieces {
		text = strings.ReplaceAll(text, emoji, "["+name+"]")
	}
	return text
}

func TestTheDrawnBoard(t *testing.T) {
	tb, v := against(t, "", "1231"), dressed(viewer(0))
	tb.play(0, "5566", "1134")
	v.Draft = "2___"
	wantText(t, named(tb.view(v).Text, v), "[locked][covered][covered][covered][covered][edge]\n"+
		"[row 1][5 in both][5 in both][6 in both][6 in both][0 black and 0 white of 4]\n"+
		"[latest row 2][1 in both][1 in both][3 in both][4 in both][2 black and 1 white of 4]\n"+
		"[row 3][2 in both][next hole][hole][hole][edge]\n"+
		"[row 4][hole][hole][hole][hole][edge]\n")
	tb.play(0, "1231")
	v.Display = games.ShowColors
	wantText(t, named(tb.view(v).Text, v), "[unlocked][1 in colors][2 in colors][3 in colors][1 in colors][edge]\n", "[1 in colors][won]\n**Broken")
}

func TestKeyPegsAddUpToTheMarks(t *testing.T) {
	for slots := code.MinColored; slots <= code.MaxSlots; slots++ {
		for black := range slots + 1 {
			for white := range slots - black + 1 {
				var sum keys
				for _, piece := range pieces.marks(code.Marks{Black: black, White: white}, slots) {
					var k keys
					if _, err := fmt.Sscanf(piece.Name, "%d black and %d white of %d", &k.Black, &k.White, &k.holes); err != nil {
						t.Fatalf("%d black, %d white of %d: %v", black, white, slots, err)
					}
					sum = keys{code.Marks{Black: sum.Black + k.Black, White: sum.White + k.White}, sum.holes + k.holes}
				}
				if sum != (keys{code.Marks{Black: black, White: white}, slots}) {
					t.Errorf("%d black, %d white of %d is drawn as %+v", black, white, slots, sum)
				}
			}
		}
	}
}

func TestOldGuessesAreFoldedAndCanBeSeen(t *testing.T) {
	tb, v := against(t, "", "1231"), viewer(0)
	for range 15 {
		tb.play(0, tb.miss(0))
	}
	v.Draft = "56__"
	folded := tb.view(v)
	wantText(t, folded.Text, "are folded away", "`15`", "`56__`")
	all, _ := button(folded, "All guesses")
	v.Draft = rules{}.Redraft("56__", all.Value)
	wantText(t, tb.view(v).Text, "` 1`", "`15`")
	back, _ := button(tb.view(v), "Back")
	v.Draft = rules{}.Redraft(v.Draft, back.Value)
	if again := tb.view(v); again.Text != folded.Text || all.Action != games.Draft || strings.Contains(folded.Text, "` 1`") {
		t.Errorf("%+v and back leads from\n%s\nto\n%s", all, folded.Text, again.Text)
	}
	if shared, _ := button(tb.view(viewer(games.NoSeat)), "All guesses"); shared.Action != games.Peek {
		t.Errorf("on a shared board the button is %+v", shared)
	}
}

func TestADuelSaysWhoseCodeIsSet(t *testing.T) {
	tb := duelling(t, "")
	tb.play(1, "random")
	if text := tb.view(viewer(games.NoSeat)).Text; !strings.Contains(text, "Ben has set a code") || strings.Contains(text, "Ada has") {
		t.Errorf("the board is:\n%s", text)
	}
	tb.play(0, "random")
	tb.shows("Both codes are set")
}

// fitsEverywhere draws the round in every way. The board must fit a phone, and the
// list of all guesses have every one.
func (tb *table) fitsEverywhere() {
	tb.Helper()
	for _, v := range []games.Viewer{viewer(0), dressed(viewer(0))} {
		for _, v.Display = range []games.Preference{games.ShowBoth, games.ShowColors, games.ShowDigits} {
			v.Private, v.Draft, v.Names = true, "1234", viewer(0).Names
			sc, view := screen{tb.state, v}, tb.view(v)
			// Two records and a keypad of three rows leave too little room.
			over := either(tb.Role == duel && tb.Rule.Colors > 8, 2, 0)
			if height(view.Text) > sc.linesAbove(view.Rows)+over || len(view.Rows) > 5 {
				tb.Fatalf("with %d rows, a phone has no room for:\n%s", len(view.Rows), view.Text)
			}
			v.Names = []string{strings.Repeat("a", maxName), strings.Repeat("b", maxName*either(v.Display == games.ShowDigits, 3, 1))}
			texts := []string{tb.view(v).Text}
			v.Draft += unfoldMark
			all := tb.view(v).Text
			for _, b := range tb.Hunts {
				for _, r := range b.Rows {
					if !strings.Contains(all, r.Guess.String()) && !strings.Contains(all, sc.tiles(sc.pegTiles(r.Guess)...)) {
						tb.Fatalf("the guess %s is missing from:\n%s", r.Guess, all)
					}
				}
			}
			if tb.End != "" {
				review, _ := rules{}.Review(tb.Context(), tb.state, maxGuesses, v)
				texts = append(texts, review.Text, rules{}.Share(tb.state, v))
			}
			for _, text := range append(texts, all) {
				if !fits(text) {
					tb.Fatalf("%d long, weighing %d:\n%s", markup.Length(text), markup.Weight(text), text)
				}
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
}
