package quarto

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
	"github.com/parlor/parlor/internal/locale"
)

var (
	game   = New()
	viewer = games.Viewer{Printer: locale.Printer(""), Seat: games.NoSeat}
)

// drawn fills the board with no line. The last piece is handed over without a move.
const drawn = "BLQH b1 BDQF d3 BDQH c2 BDRH a3 SLRH c4 SDRH d4 BLQF c3 BLRF b4 SDRF b3 SLQF a2 SDQF b2 SDQH a1 BLRH c1 SLRF d2 SLQH a4 d1"

// played makes some moves from the start, with seat 0 first.
func played(t *testing.T, moves string) games.Round {
	t.Helper()
	round := game.Start(games.Setup{Seats: 2}, nil)
	for move := range strings.FieldsSeq(moves) {
		var err error
		if round, err = round.Apply(round.Status().Turns[0].Seat, games.Move(move), nil); err != nil {
			t.Fatalf("%s in %s: %v", move, moves, err)
		}
	}
	return round
}

func TestContract(t *testing.T) {
	t.Parallel()
	gametest.Run(t, game)
	gametest.Golden(t, game, games.Request{}, "testdata/standard.txt")
}

func countGames(p position, moves int) (n int) {
	if moves == 1 {
		return len(p.Moves())
	}
	for _, move := range p.Moves() {
		n += countGames(p.Play(move), moves-1)
	}
	return n
}

func TestCountsOfGames(t *testing.T) {
	t.Parallel()
	for i, want := range []int{16, 16 * 16, 16 * 16 * 15, 16 * 16 * 15 * 15} {
		if got := countGames(opening(0), i+1); got != want {
			t.Errorf("there are %d games of %d moves, want %d", got, i+1, want)
		}
	}
}

func TestASeatPlacesAndThenPicks(t *testing.T) {
	t.Parallel()
	for moves, want := range map[string]games.Seat{"": 0, "BDRH": 1, "BDRH a1": 1, "BDRH a1 SLQF": 0} {
		if got := played(t, moves).Status().Turns[0].Seat; got != want {
			t.Errorf("after %q seat %d is to move, want %d", moves, got, want)
		}
	}
}

// Of the 1,820 groups of four pieces, 8*70 - 24 = 536 share a trait. Each wins in ten places.
func TestWhichFoursWin(t *testing.T) {
	t.Parallel()
	wins := func(group, places set) bool {
		p := opening(0)
		for cell := range places.all() {
			p.pick(piece(group.first()))
			p.place(cell)
			group &= group - 1
		}
		return p.Score() != 0
	}
	var groups, places int
	for i := range 1 << 16 {
		if four := set(i); four.count() == side && wins(four, lines[0]) {
			groups++
		}
		if four := set(i); four.count() == side && wins(0x000f, four) {
			places++
		}
	}
	if groups != 536 || places != 10 {
		t.Errorf("%d groups win, in %d places", groups, places)
	}
}

func TestEndings(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		moves   string
		outcome games.Outcome
		says    []string
	}{
		{"BDRH a1 SLRH b1 BLQH c1 SDQH d1", games.Win, []string{"1 [BDRH][SLRH][BLQH][SDQH]", "🦊 **a1, b1, c1, d1**", "share: **hollow**."}},
		{"BDRH b2 SLRH d1 SLRF c2 SLQH b3 SLQF a4", games.Loss, []string{" BDRH [SLRF]", "🦉 **d1, c2, b3, a4**", "share: **small, light**."}},
		{"BDRH b1 BLRF c1 BDQF d1 SDRH a2 SLQH a3 SDQH a4 BLRH a1", games.Loss, []string{"**a1, b1, c1, d1**", "**big**", "**a1, a2, a3, a4**", "**hollow**"}},
		{drawn, games.Draw, []string{"The board is full"}},
	} {
		round := played(t, c.moves)
		view := round.View(viewer)
		if result := round.Status().Result; result == nil || result.Outcomes[0] != c.outcome || len(view.Rows) > 0 {
			t.Errorf("%s gives %+v with %d rows, want a %s", c.moves, result, len(view.Rows), c.outcome)
		}
		for _, want := range c.says {
			if !strings.Contains(view.Text, want) {
				t.Errorf("%s does not say %q:\n%s", c.moves, want, view.Text)
			}
		}
	}
}

func TestTyping(t *testing.T) {
	t.Parallel()
	const picking, placing, winning = "BDRH a1", "BDRH a1 SLQF", "BDRH a1 SLRH b1 BLQH c1 SDQH"
	for _, c := range []struct{ moves, typed, want string }{
		{picking, "slqf", "SLQF"},
		{picking, "F Q L S", "SLQF"},
		{picking, "Give the small, light, square and solid piece!", "SLQF"},
		{picking, "tall white circle with hole", "BLRH"},
		{picking, "big dark round", "BDRF"},
		{picking, "big dark square", "Type one of these: `BDQH`, `BDQF`."},
		{picking, "bdrh", "No piece like `bdrh` is left."},
		{picking, "big small", "is not a piece"},
		{picking, "slqf 7", "is not a piece"},
		{picking, "b2", "There is no piece to place now."},
		{placing, "B2", "b2"},
		{placing, "(2, b)", "b2"},
		{placing, "place on b 2.", "b2"},
		{placing, "b2, then big light round hollow", "b2 BLRH"},
		{placing, "b2-blrh", "b2 BLRH"},
		{placing, "b2blrh", "b2 BLRH"},
		{placing, "b2 slqf", "No piece like `slqf` is left."},
		{placing, "a1", "`a1` is taken."},
		{placing, "e5", "is not a cell"},
		{placing, "b22", "is not a cell"},
		{placing, "blrh", "Place the piece that you were given first"},
		{winning, "d1 bdrf", "d1"},
	} {
		round := played(t, c.moves)
		move, err := round.Parse(round.Status().Turns[0].Seat, c.typed)
		if err == nil && string(move) != c.want || err != nil && (len(c.want) < 8 || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("after %s, %q gives %q and %v, want %q", c.moves, c.typed, move, err, c.want)
		}
	}
}

func TestAWholeTurnIsTwoMoves(t *testing.T) {
	t.Parallel()
	whole, err := played(t, "BDRH").Apply(1, "b2 SLQF", nil)
	if err != nil {
		t.Fatal(err)
	}
	got, _ := whole.Save()
	if want, _ := played(t, "BDRH b2 SLQF").Save(); !slices.Equal(got, want) {
		t.Errorf("the state is %s, want %s", got, want)
	}
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		moves string
		seat  games.Seat
		move  games.Move
		want  string
	}{
		{"BDRH a1 SLQF", 0, "a1", "`a1` is taken."},
		{"BDRH a1 SLQF", 0, "BDRF", "Place the piece"},
		{"BDRH a1 SLQF", 0, "b2 BDRH", "`BDRH` is on the board already."},
		{"BDRH a1 SLQF", 0, "b2 !resign", "is not a move"},
		{"BDRH a1 SLQF", 0, "!timeout BDRF", "is not a move"},
		{"BDRH a1 SLQF", 1, "a1", "not your turn"},
		{"BDRH a1", 1, "b2", "no piece to place"},
		{"BDRH a1", 1, "SLQF b2", "is not a move"},
		{drawn, 0, "a1", "This game is over."},
	} {
		if _, err := played(t, c.moves).Apply(c.seat, c.move, nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("after %s, %s gives %v, want %q", c.moves, c.move, err, c.want)
		}
	}
}

func TestTheReviewBlamesThePick(t *testing.T) {
	t.Parallel()
	round := played(t, "BDRH a1 SLRH b1 BLQH c1 SDQH d1")
	view, pages := round.Review(t.Context(), 7, viewer)
	if pages != 9 || !strings.Contains(view.Text, "played **SDQH**") || !strings.Contains(view.Text, "gave the game away") {
		t.Errorf("page 7 of %d is:\n%s", pages, view.Text)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if view, _ := round.Review(ended, 0, viewer); !strings.Contains(view.Text, "turning point**, before move 7") {
		t.Errorf("with no time, the summary is:\n%s", view.Text)
	}
}
