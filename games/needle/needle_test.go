package needle

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
	"github.com/parlor/parlor/internal/chat/markup"
)

func TestContract(t *testing.T) {
	gametest.Run(t, New(), games.Request{Contest: true, Level: games.Easy})
	gametest.Golden(t, New(), games.Request{}, "testdata/solo.txt")
	gametest.Golden(t, New(), games.Request{Contest: true, Level: games.Expert}, "testdata/duel.txt")
}

// play hides the needles, and has the seats take turns to make the moves.
func play(t testing.TB, needles []point, moves ...games.Move) state {
	t.Helper()
	var s state
	for _, needle := range needles {
		s.Hunts = append(s.Hunts, hunt{Needle: &needle})
	}
	for i, move := range moves {
		var err error
		if s, err = (rules{}).Apply(s, games.Seat(i%len(needles)), move, nil); err != nil {
			t.Fatalf("%q: %v", move, err)
		}
	}
	return s
}

func viewer(seat games.Seat, private bool) games.Viewer {
	return games.Viewer{Printer: message.NewPrinter(language.English), Seat: seat, Private: private, Own: private, Names: []string{"Ada", "Ben"}}
}

func board(s state, v games.Viewer) string {
	audience := games.NoSeat
	if v.Private {
		audience = v.Seat
	}
	return rules{}.View(rules{}.Redact(s, audience), v).Text
}

func wantAll(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(strings.ReplaceAll(text, "\u00a0", " "), want) {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
}

var example = []games.Move{"50 50", "25 75", "15 65", "20 70", "17 72", "18 72"}

func TestExampleGame(t *testing.T) {
	for i, wants := range [][]string{
		{"No, the needle is Northwest.", "2,450 points left: x 0–49, y 51–99"},
		{"No, the needle is Southwest.", "(50, 50) ↖️", "\n600 points"},
		{"No, the needle is Northeast.", "\n81 points"},
		{"No, the needle is Northwest.", "\n16 points"},
		{"No, the needle is East.", "\n2 points left: x 18–19, y 72"},
		{"Yes, you found it!", "That took you 6 guesses."},
	} {
		wantAll(t, board(play(t, []point{{18, 72}}, example[:i+1]...), viewer(0, false)), wants...)
	}
}

func TestTapsReachEveryPointThatIsLeftInOneWay(t *testing.T) {
	for _, left := range []area{wholeField(), {{9, 30}, {51, 62}}, {{7, 7}, {0, 49}}, {{19, 40}, {3, 3}}, {{4, 4}, {5, 5}}} {
		reached := map[string]bool{}
		var walk func(k picker, taps int)
		walk = func(k picker, taps int) {
			rows := k.rows()
			if len(rows) > 3 || len(rows[0].Buttons) > keysPerRow || taps > 4 {
				t.Fatalf("tap %d in %v is among %v", taps, left, rows)
			}
			for _, row := range rows {
				for _, b := range row.Buttons {
					if b.Action == games.Draft {
						next := newPicker(left, b.Value)
						if next.back() != k.chosen {
							t.Errorf("Back leads from %v to %v, want %v", next.chosen, next.back(), k.chosen)
						}
						walk(next, taps+1)
					} else if at, ok := pointOf(games.Move(b.Value)); !ok || !left.holds(at) || reached[b.Value] {
						t.Errorf("%+v is offered in %v", b, left)
					} else {
						reached[b.Value] = true
					}
				}
			}
		}
		if walk(newPicker(left, ""), 1); len(reached) != left.points() {
			t.Errorf("%d of the %d points of %v can be tapped", len(reached), left.points(), left)
		}
	}
}

func TestADraftOutsideWhatIsLeftIsIgnored(t *testing.T) {
	left := area{{10, 40}, {10, 40}}
	for _, draft := range []string{"map", "0-9,10-40", "30-20,10-40", "10-19", "10-19,10-400"} {
		if k := newPicker(left, draft); k.chosen != left {
			t.Errorf("%q keeps %v", draft, k.chosen)
		}
	}
}

func TestTheFieldIsDrawnOnce(t *testing.T) {
	s, v := rules{}.Redact(play(t, []point{{18, 72}}, "50 50"), 0), viewer(0, false)
	if view := (rules{}).View(s, v); view.Picture != nil || !strings.Contains(view.Text, hayMark) {
		t.Errorf("where no picture is shown, the view is %+v", view)
	}
	v.Pictures = true
	view := rules{}.View(s, v)
	if strings.Contains(view.Text, hayMark) || view.Alt != "A field with hay left at x 0–49, y 51–99." {
		t.Errorf("where a picture is shown, the view is %+v", view)
	}
	// Hay is golden, and the mown field green.
	picture := view.Picture()
	for at, hay := range map[image.Point]bool{{150, 70}: true, {550, 70}: false, {150, 330}: false} {
		if red, green, _, _ := picture.At(at.X, at.Y).RGBA(); red > green != hay {
			t.Errorf("the picture is %v at %v", picture.At(at.X, at.Y), at)
		}
	}
}

func BenchmarkPicture(b *testing.B) {
	v := viewer(0, false)
	v.Pictures = true
	view := rules{}.View(play(b, []point{{18, 72}}, example[:2]...), v)
	for b.Loop() {
		if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(io.Discard, view.Picture()); err != nil {
			b.Fatal(err)
		}
	}
}

func TestEveryDirection(t *testing.T) {
	for needle, want := range map[point]string{
		{5, 6}: "⬆️ No, the needle is North.", {5, 0}: "⬇️ No, the needle is South.",
		{99, 5}: "➡️ No, the needle is East.", {4, 5}: "⬅️ No, the needle is West.",
		{6, 99}: "↗️ No, the needle is Northeast.", {0, 6}: "↖️ No, the needle is Northwest.",
		{6, 4}: "↘️ No, the needle is Southeast.", {0, 0}: "↙️ No, the needle is Southwest.",
		{5, 5}: "That took you 1 guess.",
	} {
		wantAll(t, board(play(t, []point{needle}, "5 5"), viewer(0, false)), want)
	}
}

func TestResults(t *testing.T) {
	const win, draw, loss = games.Win, games.Draw, games.Loss
	solo, duel := []point{{1, 2}}, []point{{1, 2}, {3, 4}}
	result := func(scores []int, outcomes ...games.Outcome) *games.Result {
		return &games.Result{Scores: scores, Outcomes: outcomes}
	}
	for name, c := range map[string]struct {
		state state
		want  *games.Result
	}{
		"found":             {play(t, solo, "2 1", "3 1", "1 2"), result([]int{3}, win)},
		"given up":          {play(t, solo, "2 1", games.Resign), result([]int{1}, loss)},
		"never begun":       {play(t, solo, games.Resign), &games.Result{Scores: []int{0}, Outcomes: []games.Outcome{loss}, Void: true}},
		"a find is held":    {play(t, duel, "1 2"), nil},
		"the other's point": {play(t, duel, "3 4", "1 2"), nil},
		"first finds":       {play(t, duel, "1 2", "0 0"), result([]int{1, 1}, win, loss)},
		"second finds":      {play(t, duel, "0 0", "3 4"), result([]int{1, 1}, loss, win)},
		"both find":         {play(t, duel, "1 2", "3 4"), result([]int{1, 1}, draw, draw)},
		"out of time":       {play(t, duel, "0 0", games.Timeout), result([]int{0, 0}, win, loss)},
	} {
		if diff := cmp.Diff(c.want, rules{}.Status(c.state).Result); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestHeldGuessIsPrivateAndFinal(t *testing.T) {
	s := play(t, []point{{1, 2}, {3, 4}}, "77 66")
	wantAll(t, board(s, viewer(0, true)), "(77, 66) is in")
	for _, v := range []games.Viewer{viewer(games.NoSeat, false), viewer(0, false), viewer(1, true)} {
		if text := board(s, v); strings.Contains(text, "77") || !strings.Contains(text, "🔒") {
			t.Errorf("the seat %d sees:\n%s", v.Seat, text)
		}
	}
	if _, err := (rules{}).Apply(s, 0, "1 2", nil); err == nil {
		t.Error("a second guess in one round is taken")
	}
	if got := (rules{}).Secret(s); got != "1,2/3,4" {
		t.Errorf("the secret is %q", got)
	}
}

func TestForgedMovesAreRefused(t *testing.T) {
	for _, move := range []games.Move{"100 0", "0 -1", "-1", "5", "5 5 5", "05 5", "a b"} {
		if _, err := (rules{}).Apply(play(t, []point{{1, 2}}), 0, move, nil); err == nil {
			t.Errorf("%q is taken", move)
		}
	}
}

func TestParse(t *testing.T) {
	round := New().Start(games.Setup{Seats: 1}, rand.New(rand.NewPCG(1, 1)))
	for want, texts := range map[games.Move][]string{
		"50 7": {
			"50 7", "50,7", "(50, 7)", "(50,\u00a07).", " [50;7] ", "x=50 y=7", "X: 50, Y: 7", "y=7 x=50", "x50y7", "y7x50", "7 x=50",
			"５０　７", "（５０，７）", "50、7", "50-7", "50 - 7", "50x7", "50 × 7", "50/7", "050 +07", "50\t\n7", "`50 7`", "50 and 7",
			"“50 7”", "５０ー７", "5️⃣0️⃣ 7️⃣", "٥٠، ٧", "50 7!", "50\u200b 7",
		},
		"0 99":       {"0 99", "-0 99"},
		games.Resign: {"-1", "-1 -1", "5 -1", "(−3, 4)", "x=-1 y=200", "－１", "Give Up", "-99999999999999999999"},
	} {
		for _, text := range texts {
			if got, err := round.Parse(0, text); got != want || err != nil {
				t.Errorf("%q reads as %q (%v), want %q", text, got, err, want)
			}
		}
	}
	for want, texts := range map[string][]string{
		"off the field":   {"100 5", "5 100", "5 99999999999999999999"},
		"`-1` to give up": {"50 -7", "x-50 y-7", "50 –7", "50, -7"},
		"not a point":     {"", "50", "5050", "1 2 3", "1-2-3", "1.5 2", "1.5", "x=1 x=2", "a1 b2", "north", "1e1 2", "well-1 2"},
	} {
		for _, text := range texts {
			if got, err := round.Parse(0, text); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q reads as %q (%v), want %q", text, got, err, want)
			}
		}
	}
}

// guessesOf has a level find each of the 10,000 needles once.
func guessesOf(t testing.TB, level games.Level) []int {
	rng := rand.New(rand.NewPCG(1, 0))
	counts := make([]int, side*side)
	for i := range counts {
		s := play(t, []point{{i % side, i / side}})
		for ; !s.over(); counts[i]++ {
			thought := rules{}.Think(t.Context(), rules{}.Redact(s, 0), games.Bot{Level: level}, rng)
			var err error
			if s, err = (rules{}).Apply(s, 0, thought.Move, nil); err != nil {
				t.Fatal(err)
			}
		}
	}
	return counts
}

func sum(counts []int) (total int) {
	for _, n := range counts {
		total += n
	}
	return total
}

func TestBots(t *testing.T) {
	expert := guessesOf(t, games.Expert)
	found := map[int]int{}
	for _, n := range expert {
		found[n]++
	}
	if diff := cmp.Diff(map[int]int{1: 1, 2: 8, 3: 40, 4: 176, 5: 736, 6: 3008, 7: 6031}, found); diff != "" || sum(expert) != 64786 {
		t.Errorf("the expert takes %d guesses in all, want 64786: %s", sum(expert), diff)
	}
	// The gaps are dozens of standard errors wide.
	if easy, medium := sum(guessesOf(t, games.Easy)), sum(guessesOf(t, games.Medium)); easy < medium+5000 || medium < sum(expert)+5000 {
		t.Errorf("the levels take %d, %d and %d guesses", easy, medium, sum(expert))
	}
}

func BenchmarkLevels(b *testing.B) {
	for _, level := range []games.Level{games.Easy, games.Medium, games.Expert} {
		b.Run(string(level), func(b *testing.B) {
			var counts []int
			for b.Loop() {
				counts = guessesOf(b, level)
			}
			b.ReportMetric(float64(sum(counts))/float64(len(counts)), "guesses/needle")
			b.ReportMetric(float64(slices.Max(counts)), "most")
		})
	}
}

func TestBestPlayArithmetic(t *testing.T) {
	for size, want := range map[int]int{1: 1, 3: 17, 7: 137, 10: 341, 20: 1716, 50: 13755, 64: 23458, 100: 64786} {
		if got := (area{{0, size - 1}, {0, size - 1}}).leastTotal(); got != want {
			t.Errorf("a side of %d takes %d guesses, want %d", size, got, want)
		}
	}
	total := 0
	for i := range side * side {
		at := point{i % side, i / side}
		total += halving(at)
		if _, cost := wholeField().split(at); cost < 0 || (cost == 0) != (area{{36, 63}, {36, 63}}).holds(at) {
			t.Fatalf("the first guess %v costs %v", at, cost)
		}
	}
	if total != 64786 {
		t.Errorf("halving takes %d guesses, want 64786", total)
	}
}

func TestMapAlwaysShowsWhatIsLeft(t *testing.T) {
	for low := range side {
		for high := low; high < side; high++ {
			left := area{{low, high}, {low, low}}
			if window, _ := zoom(left); left.within(window) != left || window.within(wholeField()) != window {
				t.Fatalf("%v is mapped as %v", left, window)
			}
		}
	}
}

// repeated makes each guess of a round n times, as a round that an earlier version stored may.
func repeated(s state, n int) state {
	for i, h := range s.Hunts {
		s.Hunts[i].Guesses = slices.Repeat(h.Guesses, n)
	}
	return s
}

func TestARepeatedGuessIsRefused(t *testing.T) {
	s := repeated(play(t, []point{{1, 2}, {3, 4}}, "50 50", "9 9"), 2)
	_, err := rules{}.Apply(s, 0, "50 50", nil)
	wantAll(t, fmt.Sprint(err), "(50, 50) was guess 1 already")
	if _, err := (rules{}).Apply(s, 1, "50 50", nil); err != nil {
		t.Errorf("the other side's point is refused: %v", err)
	}
}

func TestLongGamesFitABoard(t *testing.T) {
	s := repeated(play(t, []point{{18, 72}, {99, 0}}, "15 70", "15 70", "16 71"), 300)
	for _, v := range []games.Viewer{viewer(games.NoSeat, false), viewer(0, true), viewer(1, true)} {
		text := board(s, v)
		if markup.Weight(text) > 160 || markup.Length(text) > 1300 {
			t.Errorf("the board weighs %d:\n%s", markup.Weight(text), text)
		}
	}
	solo := repeated(play(t, []point{{18, 72}}, "15 70", games.Resign), 300)
	if text := board(solo, viewer(0, false)); strings.Count(text, "(15,") != listed || !strings.Contains(text, "Guesses made: 300.") {
		t.Errorf("want the last %d guesses:\n%s", listed, text)
	}
	if view, _ := (rules{}).Review(t.Context(), solo, 0, viewer(0, true)); markup.Length(view.Text) > 1300 {
		t.Errorf("the review is too long:\n%s", view.Text)
	}
}

func TestReview(t *testing.T) {
	final := play(t, []point{{18, 72}}, slices.Insert(slices.Clone(example), 2, "40 60")...)
	for page, wants := range map[int][]string{
		0: {"(18, 72)", " 1 50 50  2,450  2,500  2,500", " 7 18 72      0      1      1", "Guess 3 lost the most"},
		1: {"10,000 before, 2,450 after", "No guess does better"},
		3: {"guess 2 had already ruled", "The best split was (12, 63)"},
		7: {"Guess 7 of 7", "Yes, you found it!"},
	} {
		view, pages := rules{}.Review(t.Context(), final, page, viewer(0, true))
		wantAll(t, view.Text, wants...)
		if pages != 8 || view.Picture().Bounds().Dx() != pictureWidth {
			t.Errorf("page %d is one of %d", page, pages)
		}
	}
	duel := play(t, []point{{1, 2}, {3, 4}}, "0 0", "3 4")
	for page, want := range map[int]string{0: "**Ben**\nThe needle was at (3, 4)", 2: "**Ada**\nThe needle was at (1, 2)"} {
		view, _ := rules{}.Review(t.Context(), duel, page, viewer(1, true))
		wantAll(t, view.Text, want)
	}
}
