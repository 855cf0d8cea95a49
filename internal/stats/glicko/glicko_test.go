package glicko_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/parlor/parlor/internal/stats/glicko"
)

func TestGlickmansExample(t *testing.T) {
	player := glicko.Rating{Value: 1500, Deviation: 200, Volatility: 0.06}
	after := player.After(
		glicko.Result{Opponent: glicko.Rating{Value: 1400, Deviation: 30}, Score: 1},
		glicko.Result{Opponent: glicko.Rating{Value: 1550, Deviation: 100}},
		glicko.Result{Opponent: glicko.Rating{Value: 1700, Deviation: 300}},
	)
	for _, c := range []struct {
		name             string
		got, want, slack float64
	}{
		{"rating", after.Value, 1464.050671, 1e-6},
		{"deviation", after.Deviation, 151.516524, 1e-6},
		{"volatility", after.Volatility, 0.05999598, 1e-8},
		{"deviation after an empty period", player.After().Deviation, 200.271417, 1e-6},
		{"deviation after ages", player.Idle(1e6).Deviation, 350, 0},
		{"deviation after the clock was set back", player.Idle(-5).Deviation, 200, 0},
	} {
		if !(math.Abs(c.got-c.want) <= c.slack) {
			t.Errorf("%s = %.8f, want %.8f", c.name, c.got, c.want)
		}
	}
}

func TestEvenAbsurdUpsetsMoveARatingTheRightWay(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	draw := func() glicko.Rating {
		return glicko.Rating{Value: rng.Float64() * 4000, Deviation: 30 + rng.Float64()*320, Volatility: 0.02 + rng.Float64()*0.08}
	}
	for range 5000 {
		player, opponent := draw(), draw()
		won, lost := player.After(glicko.Result{Opponent: opponent, Score: 1}), player.After(glicko.Result{Opponent: opponent})
		for _, r := range []glicko.Rating{won, lost} {
			if sane := r.Deviation > 0 && r.Deviation <= 350 && r.Volatility > 0 && r.Volatility <= 0.1; !sane {
				t.Fatalf("%+v against %+v gives %+v", player, opponent, r)
			}
		}
		if ordered := lost.Value <= player.Value && player.Value <= won.Value; !ordered {
			t.Fatalf("%+v against %+v: %v after a loss, %v after a win", player, opponent, lost.Value, won.Value)
		}
	}
}
