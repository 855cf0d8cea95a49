package gobblet

import (
	"math/rand/v2"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/strength"
)

// answered is the round after the bot's move.
func answered(t *testing.T, round games.Round, level games.Level, rng *rand.Rand) games.Round {
	t.Helper()
	seat := toMove(round)
	next, err := round.Apply(seat, round.Think(t.Context(), games.Bot{Seat: seat, Level: level}, rng).Move, nil)
	if err != nil {
		t.Fatal(err)
	}
	return next
}

func TestEasyTakesAWinAndUncoversNoLine(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 0))
	for range 20 {
		if result := answered(t, played(t, three+" 4-d4"), games.Easy, rng).Status().Result; result == nil || result.Outcomes[0] != games.Win {
			t.Errorf("with a win at hand, the result is %+v", result)
		}
		if result := answered(t, played(t, pinned), games.Easy, rng).Status().Result; result != nil {
			t.Errorf("with a piece pinned, the result is %+v", result)
		}
	}
}

func TestMediumMeetsAThreat(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 0))
	for range 10 {
		round := answered(t, played(t, "junior 2-a1 1-c3 2-b1"), games.Medium, rng)
		if result := answered(t, round, games.Medium, rng).Status().Result; result != nil {
			t.Errorf("the threat was not met:\n%s", round.View(viewer).Text)
		}
	}
}

func BenchmarkStrength(b *testing.B) {
	strength.Ladder(b, game, func(rung strength.Rung, r strength.Record) bool {
		b.Logf("%s, %s: of the games that it started, it won %d and lost %d", rung.Variant, rung.Level, r.WonFirst, r.LostFirst)
		return strength.Outscores(rung, r)
	})
}
