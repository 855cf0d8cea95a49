// Package strength measures how well bots play, for the games' benchmarks.
package strength

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
)

// LadderRounds is how many games each level plays against the next.
const LadderRounds = 100

// Player picks a move for an awaited seat.
type Player func(round games.Round, seat games.Seat, rng *rand.Rand) games.Move

// Bot is the game's own bot, with all the time that it wants.
func Bot(level games.Level) Player {
	return func(round games.Round, seat games.Seat, rng *rand.Rand) games.Move {
		return round.Think(context.Background(), games.Bot{Seat: seat, Level: level}, rng).Move
	}
}

// Record is how the first of two players fared.
type Record struct {
	Won, Drawn, Lost int
	// WonFirst and LostFirst count only the games that it started, which are half of all.
	WonFirst, LostFirst int
	// Moves counts its moves. Thinking and Slowest are in processor time, which other
	// load leaves alone.
	Moves             int
	Thinking, Slowest time.Duration
}

// Duel plays seeded games between two players, in seats 0 and 1, who take turns to start.
// Processor time is that of the whole process, so run nothing beside it.
func Duel(tb testing.TB, game games.Game, options games.Options, players [2]Player, rounds int) Record {
	tb.Helper()
	plan, err := game.Plan(games.Request{Options: options, Contest: true})
	if err != nil {
		tb.Fatal(err)
	}
	var r Record
	for n := range rounds {
		rng, first := rand.New(rand.NewPCG(uint64(n), 0)), games.Seat(n%2)
		round := game.Start(games.Setup{Options: plan.Options, Seats: 2, First: first, Guest: first}, rng)
		status := round.Status()
		for ; status.Result == nil; status = round.Status() {
			seat, began := status.Turns[0].Seat, processorTime()
			move := players[seat](round, seat, rng)
			if seat == 0 {
				took := processorTime() - began
				r.Moves, r.Thinking, r.Slowest = r.Moves+1, r.Thinking+took, max(r.Slowest, took)
			}
			if round, err = round.Apply(seat, move, rng); err != nil {
				tb.Fatalf("in game %d, seat %d played %q: %v", n, seat, move, err)
			}
		}
		switch status.Result.Outcomes[0] {
		case games.Win:
			r.Won, r.WonFirst = r.Won+1, r.WonFirst+int(1-first)
		case games.Loss:
			r.Lost, r.LostFirst = r.Lost+1, r.LostFirst+int(1-first)
		case games.Draw:
			r.Drawn++
		}
	}
	return r
}

// Report adds a record to a benchmark's figures.
func (r Record) Report(b *testing.B) {
	b.Helper()
	b.ReportMetric(float64(r.Won), "won")
	b.ReportMetric(float64(r.Drawn), "drawn")
	b.ReportMetric(float64(r.Lost), "lost")
	b.ReportMetric(r.Thinking.Seconds()*1000/float64(r.Moves), "ms/move")
	b.ReportMetric(r.Slowest.Seconds()*1000, "ms-slowest")
}

// Rung is a variant at one level, against the level below.
type Rung struct {
	Variant string
	Level   games.Level
}

// Outscores is the usual check of a [Ladder]: the higher level won more than it lost.
func Outscores(_ Rung, r Record) bool { return r.Won > r.Lost }

// Ladder plays medium against easy and expert against medium, in each variant that two can
// play, as benchmarks with names such as "standard/expert-medium". One fails unless its
// record is good enough.
func Ladder(b *testing.B, game games.Game, goodEnough func(Rung, Record) bool) {
	b.Helper()
	for _, variant := range game.Info().Variants {
		if _, err := game.Plan(games.Request{Options: variant.Options, Contest: true}); err != nil {
			continue
		}
		for _, levels := range [][2]games.Level{{games.Medium, games.Easy}, {games.Expert, games.Medium}} {
			b.Run(fmt.Sprintf("%s/%s-%s", variant.ID, levels[0], levels[1]), func(b *testing.B) {
				var r Record
				for b.Loop() {
					r = Duel(b, game, variant.Options, [2]Player{Bot(levels[0]), Bot(levels[1])}, LadderRounds)
				}
				r.Report(b)
				if !goodEnough(Rung{variant.ID, levels[0]}, r) {
					b.Errorf("too weak: %+v", r)
				}
			})
		}
	}
}
