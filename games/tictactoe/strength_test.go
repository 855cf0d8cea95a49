//go:build unix

package tictactoe

import (
	"context"
	"fmt"
	"syscall"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
)

// record is how a level fared against another.
type record struct {
	won, drawn, lost int
	// wonFirst counts the wins in games that it started.
	wonFirst int
	moves    int
	// thinking and slowest are in processor time, which other load leaves alone.
	thinking, slowest time.Duration
}

func processorTime(tb testing.TB) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		tb.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// duel plays seeded games with alternating starts, the first level in seat 0.
func duel(tb testing.TB, variant string, levels [2]games.Level, rounds int) record {
	var r record
	for round := range rounds {
		rng := seeded(round)
		first := games.Seat(round % 2)
		s := rules{}.Start(games.Setup{Options: games.Options{"variant": variant}, Seats: 2, First: first, Guest: first}, rng)
		for !s.Over {
			began := processorTime(tb)
			thought := rules{}.Think(context.Background(), s, games.Bot{Seat: s.Turn, Level: levels[s.Turn]}, rng)
			if s.Turn == 0 {
				took := processorTime(tb) - began
				r.moves, r.thinking, r.slowest = r.moves+1, r.thinking+took, max(r.slowest, took)
			}
			s = then(tb, s, string(thought.Move))
		}
		switch s.Winner {
		case games.NoSeat:
			r.drawn++
		case 0:
			r.won++
			r.wonFirst += int(1 - first)
		default:
			r.lost++
		}
	}
	return r
}

// BenchmarkStrength plays 100 games between each level and the next. It fails
// where the higher level does not outscore the lower, or where the expert falls
// short of a game's known value.
func BenchmarkStrength(b *testing.B) {
	const rounds = 100
	drawn := map[string]bool{
		"classic": true, "four-grids": true, "misere": true, "4x4": true, "5x5": true, "morris": true, "fifteen": true, "words": true,
	}
	for _, v := range variants {
		for _, levels := range [][2]games.Level{{games.Medium, games.Easy}, {games.Expert, games.Medium}} {
			b.Run(fmt.Sprintf("%s/%s-%s", v.id, levels[0], levels[1]), func(b *testing.B) {
				var r record
				for b.Loop() {
					r = duel(b, v.id, levels, rounds)
				}
				b.ReportMetric(float64(r.won), "won")
				b.ReportMetric(float64(r.drawn), "drawn")
				b.ReportMetric(float64(r.lost), "lost")
				b.ReportMetric(r.thinking.Seconds()*1000/float64(r.moves), "ms/move")
				b.ReportMetric(r.slowest.Seconds()*1000, "ms-slowest")
				expert := levels[0] == games.Expert
				if r.won <= r.lost || expert && (drawn[v.id] && r.lost > 0 || v.id == "cube" && r.wonFirst < rounds/2) {
					b.Errorf("too weak: %+v", r)
				}
			})
		}
	}
}
