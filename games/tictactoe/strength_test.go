package tictactoe

import (
	"slices"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/strength"
)

// BenchmarkStrength plays 100 games between each level and the next. It fails
// where the higher level does not outscore the lower, or where the expert falls
// short of a game's known value.
func BenchmarkStrength(b *testing.B) {
	drawn := []string{"classic", "four-grids", "misere", "4x4", "5x5", "morris", "fifteen", "words", "5x5-five"}
	strength.Ladder(b, New(), func(rung strength.Rung, r strength.Record) bool {
		switch {
		case rung.Level != games.Expert:
		case slices.Contains(drawn, rung.Variant) && r.Lost > 0:
			return false
		case (rung.Variant == "cube" || rung.Variant == "y") && r.WonFirst < strength.LadderRounds/2:
			return false
		case rung.Variant == "5x5-five":
			return true // Anyone who blocks a line of four holds the draw.
		}
		return strength.Outscores(rung, r)
	})
}

// BenchmarkLuck plays the variants of chance for long enough to tell skill from luck.
func BenchmarkLuck(b *testing.B) {
	for _, variant := range []string{"precedence", "toss", "tactic"} {
		for _, levels := range [][2]games.Level{{games.Medium, games.Easy}, {games.Expert, games.Medium}} {
			b.Run(variant+"/"+string(levels[0]+"-"+levels[1]), func(b *testing.B) {
				var r strength.Record
				for b.Loop() {
					r = strength.Duel(b, New(), games.Options{"variant": variant}, [2]strength.Player{strength.Bot(levels[0]), strength.Bot(levels[1])}, 5000)
				}
				if r.Report(b); r.Won <= r.Lost {
					b.Errorf("too weak: %+v", r)
				}
			})
		}
	}
}
