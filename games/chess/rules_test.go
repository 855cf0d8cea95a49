package chess

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
	"github.com/parlor/parlor/internal/locale"
)

func TestContract(t *testing.T) {
	t.Parallel()
	gametest.Run(t, New())
	for _, variant := range New().Info().Variants {
		gametest.Golden(t, New(), games.Request{Options: variant.Options}, "testdata/"+variant.ID+".txt")
	}
}

const start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

func newViewer() games.Viewer {
	return games.Viewer{Printer: locale.Printer(""), Seat: games.NoSeat, Names: []string{"Ada", "Ben"}}
}

// load returns a round at a position, with any more fields of its JSON. Seat 0 is White.
func load(tb testing.TB, fen string, more ...string) games.Round {
	tb.Helper()
	r, err := New().Load(1, fmt.Appendf(nil, "{%s}", strings.Join(append(more, `"fen":"`+fen+`"`), ",")))
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

// submit types a text for the seat to move.
func submit(r games.Round, text string) (games.Round, error) {
	seat := r.Status().Turns[0].Seat
	move, err := r.Parse(seat, text)
	if err != nil {
		return nil, err
	}
	return r.Apply(seat, move, nil)
}

func play(t *testing.T, r games.Round, moves string) games.Round {
	t.Helper()
	for text := range strings.FieldsSeq(moves) {
		if r.Status().Result != nil {
			t.Fatalf("%s: the game is over before %s", moves, text)
		}
		var err error
		if r, err = submit(r, text); err != nil {
			t.Fatalf("%s: %v", moves, err)
		}
	}
	return r
}

func stateOf(tb testing.TB, r games.Round) (s state) {
	tb.Helper()
	data, err := r.Save()
	if err == nil {
		err = json.Unmarshal(data, &s)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func countGames(s state, depth int) (n int) {
	if depth == 1 {
		return len(s.Position.moves())
	}
	for _, m := range s.Position.moves() {
		n += countGames(s.play(m), depth-1)
	}
	return n
}

// checkCounts compares the counts of games with Stockfish's, up to a count.
func checkCounts(tb testing.TB, most int) {
	tb.Helper()
	for fen, counts := range map[string][]int{
		start: {20, 400, 8902, 197_281, 4_865_609},
		"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1": {48, 2039, 97_862, 4_085_603},
		"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1":                            {14, 191, 2812, 43_238, 674_624},
	} {
		for i, want := range counts {
			if want > most {
				break
			}
			if got := countGames(stateOf(tb, load(tb, fen)), i+1); got != want {
				tb.Errorf("%s has %d games of %d moves, want %d", fen, got, i+1, want)
			}
		}
	}
}

func TestCounts(t *testing.T) {
	t.Parallel()
	checkCounts(t, 3000)
}

func BenchmarkCounts(b *testing.B) {
	for b.Loop() {
		checkCounts(b, 5_000_000)
	}
}

func TestEndings(t *testing.T) {
	t.Parallel()
	const (
		goesOn, drawn, whiteWins, blackWins = "", "[draw draw]", "[win loss]", "[loss win]"
		shuffle                             = " Nf3 Nf6 Ng1 Ng8"
		kings                               = " Kd8 Kd1 Ke8 Ke1"
		// White has cells 1 and 2 of the grid, and Black 4 and 5.
		empty, twoEach = `"grid":[0,0]`, `"grid":[3,24]`
	)
	for _, c := range []struct{ name, fen, grid, moves, want, says string }{
		{"mate", start, "", "f3 e5 g4 Qh4", blackWins, "**2… Qh4#**. Checkmate."},
		{"check", start, "", "e4 f5 Qh5", goesOn, "**2. Qh5+**. Check!"},
		{"stalemate", "7k/8/8/6Q1/8/8/8/K7 w - - 0 1", "", "Qg6", drawn, "Stalemate"},
		{"second appearance", start, "", shuffle + " Nf3 Nf6 Ng1", goesOn, ""},
		{"third appearance", start, "", shuffle + shuffle, drawn, "three times"},
		{"a double step that no pawn can take", "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", "", "e4" + kings + kings, drawn, "three times"},
		{"one that only a pinned pawn could take", "4k3/8/8/8/4p3/8/3P4/2K1R3 w - - 0 1", "", "d4 Kd8 Kb1 Ke8 Kc1 Kd8 Kb1 Ke8 Kc1", drawn, "three times"},
		{"one that a pawn can take", "4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1", "", "e4" + kings + kings, goesOn, ""},
		{"a lost right to castle", "r3k3/8/8/8/8/8/8/4K3 b q - 0 1", "", kings + kings, goesOn, ""},
		{"99 half-moves", "4k3/8/8/8/8/8/8/R3K3 w - - 98 80", "", "Ra2", goesOn, ""},
		{"fifty moves", "4k3/8/8/8/8/8/8/R3K3 w - - 99 80", "", "Ra2", drawn, "Fifty moves"},
		{"mate on the fiftieth", "4k3/8/4K3/8/8/8/8/R7 w - - 99 80", "", "Ra8", whiteWins, "Checkmate"},
		{"bare kings", "4k3/8/8/8/8/8/4p3/4K3 w - - 0 1", "", "Kxe2", drawn, "Too little"},
		{"a knight", "4k3/8/8/8/8/8/4p3/N3K3 w - - 0 1", "", "Kxe2", drawn, "Too little"},
		{"bishops of one colour", "4k2b/8/8/8/8/8/4p3/2B1K3 w - - 0 1", "", "Kxe2", drawn, "Too little"},
		{"bishops of two colours", "b3k3/8/8/8/8/8/4p3/2B1K3 w - - 0 1", "", "Kxe2", goesOn, ""},
		{"two knights", "4k3/8/8/8/8/8/4p3/NN2K3 w - - 0 1", "", "Kxe2", goesOn, ""},
		{"a knight each", "n3k3/8/8/8/8/8/4p3/N3K3 w - - 0 1", "", "Kxe2", goesOn, ""},

		{"a capture earns a mark", start, empty, "e4 d5 exd5", goesOn, "earns a mark"},
		{"so does one in passing", start, empty, "e4 a6 e5 d5 exd6 5 cxd6 1", goesOn, "🅾️⬜⬜\u2003⚪ = ❌\n⬜❌⬜\u2003⚫ = ⭕\n⬜⬜⬜"},
		{"White's line", start, twoEach, "e4 d5 exd5 3", whiteWins, "Three in a row"},
		{"Black's line", start, twoEach, "e4 d5 exd5 9 Qxd5 6", blackWins, "Three in a row"},
		{"a full grid", start, `"grid":[141,114]`, "e4 d5 exd5 9", goesOn, "is cleared"},
		{"a line that fills the grid", start, `"grid":[149,106]`, "e4 d5 exd5 9", whiteWins, "Three in a row"},
		{"a capture that mates", start, empty, "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7", whiteWins, "Checkmate"},
		{"a line before a draw", "4k3/8/8/8/8/8/4p3/4K3 w - - 0 1", twoEach, "Kxe2 3", whiteWins, "Three in a row"},
		{"a draw after the mark", "4k3/8/8/8/8/8/4p3/4K3 w - - 0 1", twoEach, "Kxe2 9", drawn, "Too little"},
	} {
		r, got := play(t, load(t, c.fen, strings.Fields(c.grid)...), c.moves), goesOn
		if result := r.Status().Result; result != nil {
			got = fmt.Sprint(result.Outcomes)
		}
		if text := r.View(newViewer()).Text; got != c.want || !strings.Contains(text, c.says) {
			t.Errorf("%s: got %q, want %q and %q in:\n%s", c.name, got, c.want, c.says, text)
		}
	}
}

func TestSpecialMoves(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ fen, moves, want, taken string }{
		{"r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", "O-O O-O-O", "2kr3r/8/8/8/8/8/8/R4RK1 w - - 2 2", ""},
		{"4k3/3p4/8/4P3/8/8/8/4K3 b - - 7 1", "d5 exd6", "4k3/8/3P4/8/8/8/8/4K3 b - - 0 2", "p"},
		{"r3k3/1P5p/8/8/8/8/8/4K3 w q - 0 1", "bxa8=N", "N3k3/7p/8/8/8/8/8/4K3 b - - 0 1", "r"},
	} {
		if s := stateOf(t, play(t, load(t, c.fen), c.moves)); s.Position.fen != c.want || s.Taken != c.taken {
			t.Errorf("%s gives %s and takes %q, want %s and %q", c.moves, s.Position.fen, s.Taken, c.want, c.taken)
		}
	}
}

func TestWhiteIsTheSeatThatStarts(t *testing.T) {
	t.Parallel()
	for seat, side := range []string{"white", "black"} {
		plan, err := New().Plan(games.Request{Options: games.Options{"side": side}})
		if err != nil || plan.Claim == nil || int(*plan.Claim) != seat {
			t.Fatalf("side:%s plans %+v, %v", side, plan, err)
		}
		first := games.Seat(seat)
		r := New().Start(games.Setup{Options: plan.Options, Seats: 2, First: first}, nil)
		if result := play(t, r, "f3 e5 g4 Qh4").Status().Result; r.Status().Turns[0].Seat != first || result.Outcomes[first] != games.Loss {
			t.Errorf("seat %d should start as White, and be mated: %+v", first, result)
		}
	}
}

// The library's reader of FENs would mix the ranks of positions that are loaded at once.
func TestRoundsLoadSideBySide(t *testing.T) {
	t.Parallel()
	var group sync.WaitGroup
	for _, fen := range []string{start, "4k3/8/8/8/8/8/8/N3K3 w - - 0 1"} {
		group.Go(func() {
			for range 300 {
				var p position
				if err := p.UnmarshalText([]byte(fen)); err != nil || p.fen != fen {
					t.Errorf("%s loads as %s, %v", fen, p.fen, err)
					return
				}
			}
		})
	}
	group.Wait()
}

func TestADamagedPositionDoesNotLoad(t *testing.T) {
	t.Parallel()
	for _, fen := range []string{"", "nonsense", "8/8/8/8/8/8/8/8 w - - 0 1"} {
		if _, err := New().Load(1, []byte(`{"fen":"`+fen+`"}`)); err == nil {
			t.Errorf("%q loads", fen)
		}
	}
}
