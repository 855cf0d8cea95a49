package mastermind

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/mastermind/internal/code"
)

// hurried is a context that lets the codes be counted, but stops a search at its
// first look at the clock. That is the same point on any machine.
type hurried struct{ context.Context }

func (hurried) Err() error { return context.DeadlineExceeded }

// The bot is given little time here. BenchmarkMove plays each rule at full strength.
func TestTheBotWinsUnderEveryRule(t *testing.T) {
	var seed uint64
	for rule := range code.Rules {
		seed++
		tb := deal(t, games.Request{Options: overlay(settings{Rule: rule}.options(), options("role:watch"))}, seed)
		for tb.End == "" {
			tb.play(0, tb.think(hurried{t.Context()}, 0, games.Expert))
		}
		if tb.End != solved {
			t.Errorf("the bot did not win: %+v", tb.state)
		}
	}
}

// duelMean is the guesses that a level needs on average, counting an unbroken
// code as one more than it may make.
func duelMean(tb testing.TB, preset string, level games.Level, codes int) float64 {
	rng, total := rand.New(rand.NewPCG(20261225, 0)), 0
	for range codes {
		s := rules{}.Start(games.Setup{Options: games.Options{"preset": preset}, Seats: 2, Drawn: []games.Seat{0, 1}}, rng)
		for b := &s.Hunts[0]; !b.Solved && len(b.Rows) <= maxGuesses; total++ {
			b.score(pegs(string(rules{}.Think(tb.Context(), rules{}.Redact(s, 0), games.Bot{Level: level}, rng).Move)))
		}
	}
	return float64(total) / float64(codes)
}

func TestLevelsDifferInStrength(t *testing.T) {
	easy, medium, expert := duelMean(t, "classic", games.Easy, 200), duelMean(t, "classic", games.Medium, 200), duelMean(t, "classic", games.Expert, 200)
	if expert > 4.5 || medium < expert+0.7 || easy < medium+1.5 || easy > 10 {
		t.Errorf("easy, medium and expert need %.2f, %.2f and %.2f guesses", easy, medium, expert)
	}
}

func BenchmarkLevels(b *testing.B) {
	for _, preset := range []string{"classic", "super"} {
		for _, level := range []games.Level{games.Easy, games.Medium, games.Expert} {
			b.Run(preset+"/"+string(level), func(b *testing.B) {
				var mean float64
				for b.Loop() {
					mean = duelMean(b, preset, level, 2000)
				}
				b.ReportMetric(mean, "mean")
			})
		}
	}
}
