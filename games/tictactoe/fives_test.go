package tictactoe

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/gomoku"
	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/games/internal/strength"
)

// generalEngine is the level at which a [trial] plays by package lines, as the expert
// does in the other line games.
const generalEngine games.Level = "general"

// generalWork is how many positions it searches for a move.
const generalWork = 200_000

// trial is the game with set openings, each of which starts two rounds in a row.
type trial struct {
	rules
	openings [][]int
	started  *int
}

func (t trial) Start(setup games.Setup, rng *rand.Rand) state {
	s := t.rules.Start(setup, rng)
	for _, cell := range t.openings[*t.started/2] {
		s, _ = s.after(cell) // An opening's cells all differ.
	}
	*t.started++
	return s
}

func (t trial) Think(ctx context.Context, s state, bot games.Bot, rng *rand.Rand) games.Thought {
	if bot.Level != generalEngine {
		return t.rules.Think(ctx, s, bot, rng)
	}
	p := s.Variant.form.(lineGame).position(s)
	moves := p.Moves(nil)
	if len(moves) > 1 {
		moves[0] = p.Best(ctx, generalWork, func(moves []int) { search.Shuffle(moves, rng) }).Move
	}
	return games.Thought{Move: s.Variant.spell(moves[0])}
}

// balancedOpenings draws 3 to 5 stones at random in a square of 5 by 5 that touches the
// top edge, and keeps the draws that a shallow search and a deeper one both score as even.
func balancedOpenings(ctx context.Context, side, n int) (openings [][]int) {
	const square, even = 5, 40
	rng := rand.New(rand.NewPCG(uint64(side), 0))
	for len(openings) < n {
		cells, left := []byte(strings.Repeat(string(gomoku.Empty), side*side)), rng.IntN(side-square+1)
		opening := rng.Perm(square * square)[:3+rng.IntN(3)]
		for i, cell := range opening {
			opening[i] = cell/square*side + left + cell%square
			cells[opening[i]] = gomoku.Stones[i%2]
		}
		p := gomoku.Position{Side: side, Cells: string(cells), Turn: len(opening) % 2}
		uneven := func(work int) bool {
			score := p.Best(ctx, work, nil).Score
			return max(score, -score) > even
		}
		if !slices.ContainsFunc([]int{10_000, 150_000}, uneven) {
			openings = append(openings, opening)
		}
	}
	return openings
}

// BenchmarkGomokuEngine plays the expert against the general engine, from both sides of
// balanced openings. It fails if the expert scores less than it should.
func BenchmarkGomokuEngine(b *testing.B) {
	for _, c := range []struct {
		variant              string
		side, rounds, points int
	}{{"gomoku", 15, 100, 80}, {"10x10", 10, 20, 11}} {
		b.Run(c.variant, func(b *testing.B) {
			openings := balancedOpenings(b.Context(), c.side, c.rounds/2)
			players := [2]strength.Player{strength.Bot(games.Expert), strength.Bot(generalEngine)}
			var r strength.Record
			for b.Loop() {
				game := games.New(trial{openings: openings, started: new(0)})
				r = strength.Duel(b, game, games.Options{"variant": c.variant}, players, c.rounds)
			}
			r.Report(b)
			b.ReportMetric(float64(r.WonFirst), "won-first")
			b.ReportMetric(float64(r.LostFirst), "lost-first")
			if 2*r.Won+r.Drawn < 2*c.points {
				b.Errorf("too weak: %+v", r)
			}
		})
	}
}
