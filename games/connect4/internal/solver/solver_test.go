package solver

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/parlor/parlor/games/connect4/internal/testset"
)

const unlimited = math.MaxInt64 / 2

func mustParse(t testing.TB, moves string) Position {
	p, err := Parse(moves)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func solveSet(t testing.TB, s *Solver, set []testset.Solved) (searched int64) {
	for _, want := range set {
		s.Reset()
		if got, ok := s.Score(context.Background(), mustParse(t, want.Moves), unlimited); !ok || got != want.Score {
			t.Fatalf("%s scores %d, want %d", want.Moves, got, want.Score)
		}
		searched += s.Searched()
	}
	return searched
}

func TestPublishedScores(t *testing.T) {
	s := New(8)
	for _, name := range testset.Names() {
		solveSet(t, s, testset.Read(t, name))
	}
}

func BenchmarkScore(b *testing.B) {
	for _, name := range testset.Names() {
		b.Run(name, func(b *testing.B) {
			s, set := New(8), testset.Read(b, name)
			var searched int64
			for b.Loop() {
				searched = solveSet(b, s, set)
			}
			b.ReportMetric(float64(searched)/float64(len(set)), "searched/position")
			b.ReportMetric(b.Elapsed().Seconds()*1e6/float64(b.N*len(set)), "µs/position")
		})
	}
}

// plainScore is minimax with nothing but a memory, to check the rest against.
func plainScore(p Position, seen map[Position]int) int {
	if p.Lost() {
		return -(Cells + 2 - p.Discs()) / 2
	}
	best, known := seen[p]
	if known || p.Over() {
		return best
	}
	best = -Cells
	for _, column := range p.Open() {
		best = max(best, -plainScore(p.Play(column), seen))
	}
	seen[p] = best
	return best
}

// quietPosition plays random moves that neither win nor lose at once.
func quietPosition(rng *rand.Rand, discs int) Position {
	var p Position
	for p.Discs() < discs {
		if safe := p.Safe(); len(safe) > 0 {
			p = p.Play(safe[rng.IntN(len(safe))])
		} else {
			p = Position{}
		}
		if len(p.Wins()) > 0 {
			p = Position{}
		}
	}
	return p
}

func valueOf(score int) Value { return Value(max(-1, min(1, score))) }

func TestAgainstPlainMinimax(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(1, 1)), New(4)
	bounded := map[int]int{}
	for range 600 {
		p, seen := quietPosition(rng, 27+rng.IntN(15)), map[Position]int{}
		want := plainScore(p, seen)
		// The table is kept, so that stale bounds would show.
		if got, _ := s.Score(t.Context(), p, unlimited); got != want {
			t.Fatalf("%+v scores %d, want %d", p, got, want)
		}
		choice := s.Choose(t.Context(), p, p.Open(), unlimited)
		if after := -plainScore(p.Play(choice.Column), seen); !choice.Proven || choice.Value != valueOf(want) || after != want {
			t.Fatalf("%+v scores %d, but the choice %+v scores %d", p, want, choice, after)
		}
		for q, score := range seen {
			if danger := threats(q.theirs(), q.all); danger&q.playable() == 0 && q.winning() == 0 {
				ceiling := q.ceiling(danger)
				if score > ceiling {
					t.Fatalf("%+v scores %d, above its ceiling of %d", q, score, ceiling)
				}
				bounded[ceiling+q.Discs()%2*100]++
			}
		}
	}
	if bounded[0] < 100 || bounded[-1] < 100 || bounded[99] < 100 {
		t.Errorf("too few positions tried each kind of ceiling: %v", bounded)
	}
}

func TestStoppedSearchClaimsNothingFalse(t *testing.T) {
	rng, s, judge := rand.New(rand.NewPCG(2, 2)), New(4), New(4)
	unproven := 0
	for range 300 {
		p := quietPosition(rng, 18+rng.IntN(6))
		want, _ := judge.Score(t.Context(), p, unlimited)
		s.Reset()
		for work := int64(0); ; work = 3*work + 5 {
			before := s.Searched()
			choice := s.Choose(t.Context(), p, p.Open(), work)
			if spent := s.Searched() - before; spent > work+200 {
				t.Fatalf("%d positions were searched, with work for %d", spent, work)
			}
			if safe := p.Safe(); len(safe) > 0 && !slices.Contains(safe, choice.Column) {
				t.Fatalf("in %+v the choice %+v loses at once", p, choice)
			}
			if !choice.Proven {
				unproven++
				continue
			}
			after, _ := judge.Score(t.Context(), p.Play(choice.Column), unlimited)
			if choice.Value != valueOf(want) || valueOf(-after) != choice.Value {
				t.Fatalf("%+v scores %d, but the choice is %+v and scores %d", p, want, choice, -after)
			}
			break
		}
	}
	if unproven < 300 {
		t.Errorf("only %d searches were stopped", unproven)
	}
}

func TestEndedContextStopsTheSearch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s := New(4)
	if _, ok := s.Score(ctx, Position{}, unlimited); ok {
		t.Error("the empty board was solved with no time")
	}
	if choice := s.Choose(ctx, Position{}, Position{}.Open(), unlimited); choice.Proven || s.Searched() > 100 {
		t.Errorf("got %+v after %d positions", choice, s.Searched())
	}
}

func TestResetRepeatsASearchExactly(t *testing.T) {
	s, p := New(4), mustParse(t, "42212227711661")
	var first int64
	// The table's age wraps round on the way.
	for i := range 2 << ageBits {
		s.Reset()
		s.Choose(t.Context(), p, p.Open(), 2000)
		if i == 0 {
			first = s.Searched()
		}
		if s.Searched() != first {
			t.Fatalf("search %d took %d positions, and the first %d", i, s.Searched(), first)
		}
	}
}

func TestPositionCounts(t *testing.T) {
	// The well-known numbers of distinct positions after each move.
	level := map[Position]bool{{}: true}
	for discs, want := range []int{1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275} {
		if len(level) != want {
			t.Fatalf("%d positions have %d discs, want %d", len(level), discs, want)
		}
		next := map[Position]bool{}
		for p := range level {
			for _, column := range p.Open() {
				if !p.Over() && discs < 8 {
					next[p.Play(column)] = true
				}
			}
		}
		level = next
	}
	lines := 0
	for _, n := range linesThrough {
		lines += int(n)
	}
	if lines != 4*69 {
		t.Errorf("the board has %d lines, want 69", lines/4)
	}
}

func TestParseRefusesImpossibleMoves(t *testing.T) {
	for _, moves := range []string{"0", "8", "x", "4444444", "12121212"} {
		if _, err := Parse(moves); err == nil {
			t.Errorf("%q is read", moves)
		}
	}
}

func TestBook(t *testing.T) {
	book, err := ReadBook(":4W\r\n" + BookLine("12", Choice{Column: 2, Value: Draw}))
	if err != nil {
		t.Fatal(err)
	}
	for moves, want := range map[string]Choice{"": {3, Win, true}, "12": {2, Draw, true}, "76": {4, Draw, true}} {
		if got, _ := book.Find(mustParse(t, moves)); got != want {
			t.Errorf("after %q the book has %+v, want %+v", moves, got, want)
		}
	}
	if _, found := book.Find(mustParse(t, "21")); found {
		t.Error("the book has a position that it was not given")
	}
	for _, bad := range []string{"44", "9:1W", "4:8W", "4:4", "4:4X", "444444:4W"} {
		if _, err := ReadBook(bad); err == nil {
			t.Errorf("%q is read", bad)
		}
	}
}
