package quarto

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/games/internal/strength"
)

// quiet returns a random position with a piece in hand that makes no line.
func quiet(emptyCells int, rng *rand.Rand) position {
	p := opening(0)
	for !p.placing() || p.empty().count() > emptyCells {
		moves := newTrial(p).Moves(nil)
		if p = p.Play(p.spell(moves[rng.IntN(len(moves))])); p.wins() != 0 {
			p = opening(0)
		}
	}
	return p
}

// value is the score with best play, by trying every legal move.
func value(p position, known map[position]int) int {
	p.Last = noCell
	best, ok := known[p]
	if ok {
		return best
	}
	moves, sign := p.Moves(), 1-2*int(p.Next)
	if len(moves) == 0 {
		return p.Score()
	}
	best = -1
	for i := 0; i < len(moves) && best < 1; i++ {
		best = max(best, sign*value(p.Play(moves[i]), known))
	}
	known[p] = sign * best
	return sign * best
}

func think(t *testing.T, p position, level games.Level, rng *rand.Rand) position {
	t.Helper()
	return p.Play(rules{}.Think(t.Context(), state{Position: p}, games.Bot{Seat: p.Next, Level: level}, rng).Move)
}

func TestTheExpertKeepsTheValue(t *testing.T) {
	t.Parallel()
	rng, seen := rand.New(rand.NewPCG(1, 0)), map[int]bool{}
	for range 16 {
		p, known := quiet(6, rng), map[position]int{}
		want := value(p, known)
		seen[want] = true
		if o := p.outlook(t.Context()); !o.Proven || o.Leader != search.Leader(0, want, 1) {
			t.Errorf("the review makes %+v of %+v, whose value is %d", o, p, want)
		}
		for len(p.Moves()) > 0 {
			if p = think(t, p, games.Expert, rng); value(p, known) != want {
				t.Fatalf("the expert reached %+v, whose value is not %d", p, want)
			}
		}
	}
	if len(seen) < 2 {
		t.Errorf("the positions have only the values %v", seen)
	}
}

func TestEveryLevelTakesAWinAndOnlyEasyGivesOne(t *testing.T) {
	t.Parallel()
	picking := opening(0)
	for _, move := range []games.Move{"BDRH", "a1", "SLRH", "b1", "BLQH", "c1"} {
		picking = picking.Play(move)
	}
	rng := rand.New(rand.NewPCG(1, 0))
	for _, level := range []games.Level{games.Easy, games.Medium, games.Expert} {
		var gave []bool
		for range 20 {
			if think(t, picking.Play("SDQH"), level, rng).Score() == 0 {
				t.Errorf("%s missed a win", level)
			}
			after := think(t, picking, level, rng)
			gave = append(gave, after.wins() != 0)
		}
		if slices.Contains(gave, true) != (level == games.Easy) {
			t.Errorf("%s handed over a winning piece: %v", level, gave)
		}
	}
}

func BenchmarkStrength(b *testing.B) { strength.Ladder(b, game, strength.Outscores) }

// BenchmarkSolving counts how many of some random positions the expert's search solves.
func BenchmarkSolving(b *testing.B) {
	const positions = 50
	for emptyCells := 8; emptyCells <= searchedCells; emptyCells++ {
		b.Run(fmt.Sprint(emptyCells, "-empty"), func(b *testing.B) {
			var solved int
			for b.Loop() {
				rng := rand.New(rand.NewPCG(1, 0))
				solved = 0
				for range positions {
					if search.Analyze(b.Context(), newTrial(quiet(emptyCells, rng)), expertWork).Exact {
						solved++
					}
				}
			}
			b.ReportMetric(float64(solved), "solved")
			if emptyCells <= solvedCells && solved < positions {
				b.Errorf("only %d of %d are solved", solved, positions)
			}
		})
	}
}
