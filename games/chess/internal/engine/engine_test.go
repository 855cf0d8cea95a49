package engine

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/corentings/chess/v2"
)

const (
	start    = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
	kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
)

func parse(tb testing.TB, fen string) Position {
	tb.Helper()
	p, err := Parse(fen)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func countGames(p *Position, depth int) (n int) {
	if depth == 0 {
		return 1
	}
	for _, m := range p.generate(make([]move, 0, usualMoves), true) {
		if next := *p; next.play(m) {
			n += countGames(&next, depth-1)
		}
	}
	return n
}

// checkCounts compares the counts of games with Stockfish's, up to a count.
func checkCounts(tb testing.TB, most int) {
	tb.Helper()
	for fen, counts := range map[string][]int{
		start:    {20, 400, 8902, 197_281, 4_865_609},
		kiwipete: {48, 2039, 97_862, 4_085_603},
		"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1": {14, 191, 2812, 43_238, 674_624},
	} {
		p := parse(tb, fen)
		for i, want := range counts {
			if want > most {
				break
			}
			if got := countGames(&p, i+1); got != want {
				tb.Errorf("%s has %d games of %d moves, want %d", fen, got, i+1, want)
			}
		}
	}
}

func TestCounts(t *testing.T) {
	t.Parallel()
	checkCounts(t, 200_000)
}

func BenchmarkCounts(b *testing.B) {
	for b.Loop() {
		checkCounts(b, 5_000_000)
	}
}

// compareWithLibrary plays random games. At each move the library must list the same
// moves, reach the same position and agree about the material.
func compareWithLibrary(tb testing.TB, games int) {
	tb.Helper()
	for seed := range games {
		fen, rng := []string{start, kiwipete}[seed%2], rand.New(rand.NewPCG(uint64(seed), 0))
		for p := parse(tb, fen); p.clock < fiftyMoves; {
			from, err := chess.FEN(fen)
			if err != nil {
				tb.Fatal(err)
			}
			game := chess.NewGame(from)
			theirs, ours := game.ValidMoves(), p.legal()
			if p != parse(tb, fen) || len(ours) != len(theirs) || len(ours) > 0 && p.dead() != (game.Method() == chess.InsufficientMaterial) {
				tb.Fatalf("the engine differs at %s, with the moves %v", fen, ours)
			}
			if len(ours) == 0 || p.dead() {
				break
			}
			m := ours[rng.IntN(len(ours))]
			i := slices.IndexFunc(theirs, func(other chess.Move) bool { return other.String() == m.String() })
			if i < 0 {
				tb.Fatalf("the library lacks %s at %s", m, fen)
			}
			p.play(m)
			fen = game.Position().Update(&theirs[i]).String()
		}
	}
}

func TestAgreesWithLibrary(t *testing.T) {
	t.Parallel()
	compareWithLibrary(t, 2)
}

func BenchmarkAgreesWithLibrary(b *testing.B) {
	for b.Loop() {
		compareWithLibrary(b, 200)
	}
}

func TestKeysNeverChange(t *testing.T) {
	t.Parallel()
	p := parse(t, "r3k2r/8/8/8/3pP3/8/8/RNBQK2R b KQq e3 0 1")
	p = p.WithGrid(Grid{1, 16})
	if got, want := p.Key(), uint64(0x6e66d68e6f24c208); got != want {
		t.Errorf("the key is %#x, but stored games have %#x", got, want)
	}
}

func TestEvaluationTreatsBothSidesAlike(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 0))
	for range 10 {
		for p := parse(t, start); p.clock < fiftyMoves && len(p.legal()) > 0; p.play(p.legal()[rng.IntN(len(p.legal()))]) {
			mirror := Position{turn: p.turn ^ 1, clock: p.clock}
			for side, men := range p.sides {
				for ; men != 0; men &= men - 1 {
					mirror.put(side^1, p.board[men.first()], men.first()^56)
				}
			}
			if p.evaluate() != mirror.evaluate() {
				t.Fatalf("%+v scores %d, and its mirror image %d", p, p.evaluate(), mirror.evaluate())
			}
		}
	}
}

func TestExchanges(t *testing.T) {
	t.Parallel()
	const d1, d2, d5 = 3, 11, 35
	for _, c := range []struct {
		fen   string
		from  int
		loses bool
	}{
		{"4k3/8/8/3p4/8/8/8/3RK3 w - - 0 1", d1, false},
		{"3rk3/8/8/3p4/8/8/8/3RK3 w - - 0 1", d1, true},
		{"3rk3/8/8/3p4/8/8/3R4/3RK3 w - - 0 1", d2, false},
		{"4k3/8/4p3/3p4/8/8/3R4/3RK3 w - - 0 1", d2, true},
	} {
		if p := parse(t, c.fen); p.losesMaterial(newMove(c.from, d5)) != c.loses {
			t.Errorf("%s: whether Rxd5 loses material should be %t", c.fen, c.loses)
		}
	}
}

func TestSearchKeepsToItsLimits(t *testing.T) {
	t.Parallel()
	p, limits := parse(t, kiwipete), Limits{Work: 20_000}
	found := Move(t.Context(), p, nil, limits, nil)
	if again := Move(t.Context(), p, nil, limits, nil); found != again || found.Nodes > limits.Work+500 {
		t.Errorf("two searches of %d positions gave %+v and %+v", limits.Work, found, again)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if found := Move(ctx, p, nil, Limits{Work: 1 << 30}, nil); found.Move == "" || found.Nodes > limits.Work {
		t.Errorf("with no time, the search gave %+v", found)
	}
}

func TestSearchKnowsFiftyMoves(t *testing.T) {
	t.Parallel()
	if found := Move(t.Context(), parse(t, "8/8/8/4k3/8/8/8/Q3K3 b - - 96 90"), nil, Limits{Work: 20_000}, nil); found.Score != 0 {
		t.Errorf("no mate comes in time, but the search gave %+v", found)
	}
}
