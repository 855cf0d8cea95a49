package tictactoe_test

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/games/tictactoe/internal/nested"
	"github.com/parlor/parlor/games/tictactoe/internal/quantum"
)

// minimax is the result for a player, with no table and no horizon.
func minimax(p search.Position, player int) int {
	if winner, over := p.Winner(); over {
		return map[int]int{player: 1, player ^ 1: -1}[winner]
	}
	sign, best := 1, -1
	if p.Turn() != player {
		sign = -1
	}
	for _, move := range p.Moves(nil) {
		p.Play(move)
		best = max(best, sign*minimax(p, player))
		if p.Undo(move); best == 1 {
			break
		}
	}
	return sign * best
}

func ultimate() *nested.Position {
	return nested.New(nested.ThreeBoards, strings.Repeat(".", 81), 0, nested.Anywhere)
}

// advance plays at random until the position is late, and fails if the game ends.
func advance(p search.Position, rng *rand.Rand, late func() bool) bool {
	for !late() {
		moves := p.Moves(nil)
		p.Play(moves[rng.IntN(len(moves))])
		if _, over := p.Winner(); over {
			return false
		}
	}
	return true
}

func TestEndingsAgreeWithMinimax(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	values := map[int]int{}
	for range 60 {
		u, q := ultimate(), quantum.New(rng.IntN(2), nil)
		for _, c := range []struct {
			search.Position
			late func() bool
		}{
			{q, func() bool { return len(q.Marks()) == 6 }},
			{u, func() bool {
				free := 0
				for board := range 9 {
					if !(u.Won(0) | u.Won(1)).Has(board) {
						free += u.Free(board).Len()
					}
				}
				return free < 10
			}},
		} {
			if !advance(c, rng, c.late) {
				continue
			}
			player := c.Turn()
			r, want := search.Best(c, c.Moves(nil), 81, search.NewBudget(t.Context(), 100_000)), minimax(c, player)
			if c.Play(r.Move); !r.Exact || r.Score/search.Decided != want || minimax(c, player) != want {
				t.Fatalf("got %+v, want exactly %d, in %+v", r, want, c.Position)
			}
			values[want]++
		}
	}
	if len(values) != 3 {
		t.Errorf("the positions had only the values %v", values)
	}
}

// counted counts moves, and ends a context after some number of them.
type counted struct {
	search.Position
	moves, limit int
	cancel       func()
}

func (c *counted) Play(move int) {
	if c.moves++; c.moves == c.limit {
		c.cancel()
	}
	c.Position.Play(move)
}

func TestSearchStops(t *testing.T) {
	for name, c := range map[string]struct{ work, limit int }{"by work": {5000, 0}, "by context": {1 << 30, 5000}} {
		ctx, cancel := context.WithCancel(t.Context())
		p := &counted{Position: ultimate(), limit: c.limit, cancel: cancel}
		if r := search.Best(p, p.Moves(nil), 81, search.NewBudget(ctx, c.work)); r.Exact || p.moves < 5000 || p.moves > 5500 {
			t.Errorf("%s: got %+v after %d moves, want an estimate after about 5000", name, r, p.moves)
		}
		cancel()
	}
}

// BenchmarkQuantumOpening proves the published result that the expert's opening
// relies on: linking opposite corners wins.
func BenchmarkQuantumOpening(b *testing.B) {
	for b.Loop() {
		p := quantum.New(0, nil)
		p.Play(quantum.Move(0, 8))
		if r := search.Best(p, p.Moves(nil), 81, search.NewBudget(b.Context(), 1<<30)); !r.Exact || r.Score > -search.Decided {
			b.Errorf("the second player gets %+v, want a loss", r)
		}
	}
}
