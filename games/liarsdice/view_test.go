package liarsdice

import (
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
)

func viewer(seat games.Seat) games.Viewer {
	return games.Viewer{
		Printer: locale.Printer(""), Seat: seat, Private: seat != games.NoSeat, Own: seat != games.NoSeat,
		Names: []string{"Ada", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal"},
	}
}

// wantText compares with the keycaps of a plain board spelt as digits.
func wantText(t *testing.T, view games.View, parts ...string) {
	t.Helper()
	text := strings.ReplaceAll(view.Text, "\ufe0f\u20e3", "")
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in\n%s", part, text)
		}
	}
}

// offered lists the moves that a view's buttons make.
func offered(view games.View) (moves []string) {
	for _, row := range view.Rows {
		for _, b := range row.Buttons {
			if b.Action == games.Play && !b.Disabled {
				moves = append(moves, b.Value)
			}
		}
	}
	return moves
}

func TestThePrivateViewHasTheDiceAndOnOnesTurnTheMoves(t *testing.T) {
	t.Parallel()
	s := play(t, dealt("124/356/22"), "3x4")
	mover, waiting := rules{}.View(s, viewer(1)), rules{}.View(s, viewer(2))
	wantText(t, mover, "🦊 🎲3 Ada: **3×**4◂\n", "Yours: 356")
	wantText(t, waiting, "Yours: 22")
	if got := offered(mover); !slices.Equal(got, []string{"4x2", "4x3", "4x4", "3x5", "3x6", "liar"}) || offered(waiting) != nil {
		t.Errorf("the mover is offered %v, and another %v", got, offered(waiting))
	}
}

func TestHigherAndLowerMoveTheButtons(t *testing.T) {
	t.Parallel()
	s, v := play(t, dealt("124/35"), "3x4"), viewer(1)
	for _, step := range []struct {
		button int
		want   string
		stops  bool
	}{
		{0, "4x2 4x3 4x4 4x5 4x6 liar", false},
		{0, "5x2 5x3 5x4 5x5 5x6 liar", true},
		{1, "4x2 4x3 4x4 4x5 4x6 liar", false},
		{1, "4x2 4x3 4x4 3x5 3x6 liar", true},
	} {
		v.Draft = rules{}.View(s, v).Rows[2].Buttons[step.button].Value
		view := rules{}.View(s, v)
		if got, pressed := strings.Join(offered(view), " "), view.Rows[2].Buttons[step.button]; got != step.want || pressed.Disabled != step.stops {
			t.Errorf("after %+v the buttons offer %s, want %s", pressed, got, step.want)
		}
	}
}

func TestALongRunOfBidsTakesASecondLine(t *testing.T) {
	t.Parallel()
	s := play(t, dealt("124/35"), "1x2", "1x3", "1x4", "1x5", "2x2")
	wantText(t, rules{}.View(s, viewer(1)), "Ada: 1×2 1×4\n↳ **2×**2◂\n", "Ben: 1×3 1×5\n")
}

func TestALargeTableOpensAtAQuarterOfItsDice(t *testing.T) {
	t.Parallel()
	view := rules{}.View(rules{}.Start(games.Setup{Seats: 8}, seeded(1)), viewer(0))
	if got := offered(view); !slices.Equal(got, []string{"10x2", "10x3", "10x4", "10x5", "10x6"}) {
		t.Errorf("the buttons bid %v", got)
	}
}

func TestTheShowdownStaysUpThroughTheNextRoll(t *testing.T) {
	t.Parallel()
	small := play(t, dealt("124/344/56"), "5x4", call, "1x2", "1x3")
	wantText(t, rules{}.View(small, viewer(games.NoSeat)),
		"🐸 called 🦊's 5×4, and there were **4**. **🦊 Ada lost a die.**", "🦊 [1]2[4] Ada", "🐸 3[44] Ben", "🐼 56 Cy")

	large, v := play(t, dealt("124/344/56/1444/44"), "5x4", call), viewer(0)
	wantText(t, rules{}.View(large, v), "> 🦊14 🐸44\n> 🐙1444 🦉44\n")
	v.Draft = "r1"
	wantText(t, rules{}.View(large, v), "🐸 3[44] Ben", "🐼 56 Cy")
}

func TestASeatIsToldOfItsOwnShowdownAfterOthers(t *testing.T) {
	t.Parallel()
	s := play(t, dealt("124/344/56"), "1x4", call, "7x6", call)
	wantText(t, rules{}.View(s, viewer(0)), "-# Round 1: 🐸 called 🦊's 1×4", "> Round 2: 🐼 called 🐸's 7×6")
	if text := (rules{}).View(s, viewer(2)).Text; strings.Contains(text, "Round 1") {
		t.Errorf("the seat that called last is shown\n%s", text)
	}
}

func TestTheReviewGivesTheOddsOfEachMove(t *testing.T) {
	t.Parallel()
	final := play(t, dealt("14/3"), "2x4", "2x5", "3x5", call, games.Resign)
	summary, pages := rules{}.Review(t.Context(), final, 0, viewer(0))
	wantText(t, summary, "🦊 Ada: bids 1/2, calls 0/0", "🐸 Ben: bids 0/1, calls 1/1", "🐸 Ben got away with 2×5 in round 1")
	first, _ := rules{}.Review(t.Context(), final, 1, viewer(0))
	wantText(t, first, "🦊 [1]4 Ada", "🦊 2×4 · 100% ✓\n🐸 2×5 · 11% ✗\n🦊 3×5 · 0% ✗\n🐸 Liar! · 100% ✓")
	last, _ := rules{}.Review(t.Context(), final, 2, viewer(0))
	wantText(t, last, "Round 2 ended with no call when 🦊 Ada left.")
	if pages != 3 {
		t.Errorf("two rolls have %d pages", pages)
	}
}

// Every die counts, every bid is made, and the names are as long as they can be.
func TestTheFullestViewsFit(t *testing.T) {
	t.Parallel()
	bidUp := func(s state) state {
		for s.current().standing().Count < s.current().dice() {
			s = play(t, s, s.current().standing().raise(highestFace).move())
		}
		return s
	}
	s := bidUp(play(t, bidUp(dealt(strings.Repeat("/11666", 8)[1:])), call))
	drawn := map[string]string{}
	for _, piece := range pieces.all {
		drawn[piece.Name] = markup.Custom("p0000", strings.Repeat("1", 20))
	}
	for length, set := range map[int]map[string]string{1300: nil, 3300: drawn} {
		v := viewer(s.Turn)
		v.Names, v.Pieces = slices.Repeat([]string{strings.Repeat("n", 32)}, 8), set
		for _, v.Draft = range []string{"", "r1"} {
			if text := (rules{}).View(s, v).Text; markup.Length(text) > length || markup.Weight(text) > 160 {
				t.Errorf("this is %d long and weighs %d:\n%s", markup.Length(text), markup.Weight(text), text)
			}
		}
	}
}
