package connect4

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
)

func TestContract(t *testing.T) {
	gametest.Run(t, New(), games.Request{Level: games.Easy}, games.Request{Level: games.Expert})
	gametest.Golden(t, New(), games.Request{}, "testdata/medium.txt")
}

func play(t *testing.T, first games.Seat, moves string) games.Round {
	t.Helper()
	r := New().Start(games.Setup{Seats: 2, First: first}, nil)
	for _, move := range moves {
		var err error
		if r, err = r.Apply(r.Status().Turns[0].Seat, games.Move(move), nil); err != nil {
			t.Fatalf("%s: %v", moves, err)
		}
	}
	return r
}

var viewer = games.Viewer{Printer: message.NewPrinter(language.English), Names: []string{"Ada", "Ben"}}

const (
	lastDiscWins = "712353651677244115457144233174326327266655"
	drawn        = "121212343434565656212121434343656565777777"
)

func TestEndings(t *testing.T) {
	const win, draw, loss = games.Win, games.Draw, games.Loss
	for _, c := range []struct {
		name, moves string
		want        []games.Outcome
		inLine      int
	}{
		{"up", "1212121", []games.Outcome{win, loss}, 4},
		{"across", "1122334", []games.Outcome{win, loss}, 4},
		{"rising", "12233434474", []games.Outcome{win, loss}, 4},
		{"falling", "76655454414", []games.Outcome{win, loss}, 4},
		{"five across", "112244553", []games.Outcome{win, loss}, 5},
		{"the last disc", lastDiscWins, []games.Outcome{loss, win}, 5},
		{"a full board", drawn, []games.Outcome{draw, draw}, 0},
	} {
		for first := range games.Seat(2) {
			r := play(t, first, c.moves)
			if result := r.Status().Result; result == nil || !slices.Equal(result.Outcomes, c.want) {
				t.Errorf("%s, started by the seat %d: got %+v, want %v", c.name, first, result, c.want)
			}
			if grid, _, _ := strings.Cut(r.View(viewer).Text, "\u20e3"); strings.Count(grid, lineMarks[max(0, slices.Index(c.want, win))]) != c.inLine {
				t.Errorf("%s: want %d marked discs:\n%s", c.name, c.inLine, grid)
			}
			if _, err := r.Apply(0, games.Resign, nil); err == nil {
				t.Errorf("%s: a finished game can be resigned", c.name)
			}
			slices.Reverse(c.want)
		}
	}
}

func TestFullColumnAndWrongSeat(t *testing.T) {
	r := play(t, 0, "444444")
	if _, err := r.Apply(0, "4", nil); err == nil || !strings.Contains(err.Error(), "Column 4 is full") {
		t.Errorf("a seventh disc gets %v", err)
	}
	if _, err := r.Apply(1, "1", nil); err == nil || !strings.Contains(err.Error(), "not your turn") {
		t.Errorf("a move out of turn gets %v", err)
	}
	if buttons := r.View(viewer).Rows[0].Buttons; !buttons[3].Disabled || buttons[2].Disabled {
		t.Errorf("want only column 4 disabled: %+v", buttons)
	}
}

func TestParse(t *testing.T) {
	r := play(t, 0, "")
	for _, text := range []string{
		"4", " 4 ", "４", "04", "Column 4", "col. 4", "col4", "#4", "(4)", "4.", "`4`", "4️⃣", "D", "column d",
		"4\u200b", "٤", "4!", "“4”", "column\u00a04", ":four:", "(4).",
	} {
		if move, err := r.Parse(0, text); move != "4" || err != nil {
			t.Errorf("%q reads as %q (%v)", text, move, err)
		}
	}
	for _, text := range []string{"", "0", "8", "44", "-4", "4 5", "h", "c4", "column"} {
		if move, err := r.Parse(0, text); err == nil {
			t.Errorf("%q reads as %q", text, move)
		}
	}
}

func wantPage(ctx context.Context, t *testing.T, r games.Round, page int, wants ...string) {
	t.Helper()
	view, _ := r.Review(ctx, page, viewer)
	for _, want := range wants {
		if !strings.Contains(view.Text, want) {
			t.Errorf("%q is missing from page %d:\n%s", want, page, view.Text)
		}
	}
}

func TestReview(t *testing.T) {
	r := play(t, 1, lastDiscWins)
	for page, wants := range map[int][]string{
		0:  {"before move 31", "✅", "Move 31: 🟨 Ben played 3️⃣. That turned a win into a loss: 2️⃣ would have won."},
		20: {"That keeps the win.", "🔴 Ada wins on move 28"},
		35: {"allowed a win at once", "🔴 Ada wins on move 36"},
		41: {"Every column loses"},
		36: {"Column 5 would have won at once."},
		42: {"That made four in a row.", lineMarks[0]},
	} {
		wantPage(t.Context(), t, r, page, wants...)
	}
	// The first player could win throughout, so no move turned the game.
	wantPage(t.Context(), t, play(t, 0, "4141424"), 0, "**The last chance**, before move 6", "which column 4 would have put off")
	// The book knows the first move of any game.
	for moves, want := range map[string]string{"4": "That keeps the win.", "3": "a win into a draw: 4️⃣", "1": "a win into a loss: 4️⃣"} {
		resigned, err := play(t, 0, moves).Apply(0, games.Resign, nil)
		if err != nil {
			t.Fatal(err)
		}
		wantPage(t.Context(), t, resigned, 1, want)
	}
}

func TestReviewWithNoTimeIsCalledAnEstimate(t *testing.T) {
	r := play(t, 0, "1717161")
	wantPage(expired(), t, r, 0, "likely turning point", "Move 6: 🟨 Ben played 6️⃣. By estimate, 1️⃣", "Move 1: 🔴 Ada", "only an estimate")
	wantPage(expired(), t, r, 4, "By estimate")
	wantPage(expired(), t, r, 6, "allowed a win at once, which column 1")
}

func TestSolversAreBoundedAndLazy(t *testing.T) {
	pool := newSolvers()
	r := rules{pool}
	r.Think(t.Context(), state{Moves: lastDiscWins[:30]}, games.Bot{Level: games.Medium}, rand.New(rand.NewPCG(1, 1)))
	if len(pool.idle) != 0 {
		t.Fatal("a solver was made before one was needed")
	}
	for range 3 {
		r.Think(t.Context(), state{Moves: lastDiscWins[:30]}, games.Bot{Level: games.Expert}, rand.New(rand.NewPCG(1, 1)))
	}
	if len(pool.idle) != 1 {
		t.Fatalf("%d solvers were made for one thought at a time", len(pool.idle))
	}
	for range maxSolvers {
		if _, ok := pool.borrow(t.Context()); !ok {
			t.Fatal("a free solver is withheld")
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
	defer cancel()
	if thought := r.Think(ctx, state{Moves: "171717"}, games.Bot{Level: games.Expert}, rand.New(rand.NewPCG(1, 1))); thought.Move != "1" || len(pool.idle) != 0 {
		t.Errorf("with every solver busy the bot plays %q, and %d more were made", thought.Move, len(pool.idle))
	}
}
