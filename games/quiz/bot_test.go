package quiz

import (
	"math"
	"slices"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/strength"
)

func (g *table) think(level games.Level) games.Move {
	seat := g.toMove()
	return rules{}.Think(g.t.Context(), rules{}.Redact(g.state, seat), games.Bot{Seat: seat, Level: level}, g.rng).Move
}

func TestEachLevelErrsAtItsRate(t *testing.T) {
	t.Parallel()
	const questions = 2000
	for level, want := range map[games.Level]float64{games.Easy: 0.4, games.Medium: 0.2, games.Expert: 0.05} {
		for v, script := range map[variant]string{squares: "5", bluff: "5", secretX: "1"} {
			wrong := 0.0
			for seed := range uint64(questions) {
				g := start(t, v, seed).play(script)
				if q := g.current().Question; g.think(level) != answerFor(q, q.Right) {
					wrong++
				}
			}
			if rate := wrong / questions; math.Abs(rate-want) > want/4 {
				t.Errorf("in %s, %s errs at a rate of %.3f, want %.2f", v, level, rate, want)
			}
		}
	}
}

func TestChoiceOfCells(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		variant variant
		script  string
		level   games.Level
		want    []cell
	}{
		"easy takes a win":           {squares, "1+ 4+ 2+ 5+", games.Easy, []cell{3}},
		"easy sees no threat":        {squares, "1+ 5+ 2+", games.Easy, []cell{3, 4, 6, 7, 8, 9}},
		"medium blocks":              {squares, "1+ 5+ 2+", games.Medium, []cell{3}},
		"medium would rather win":    {teacher, "+1 +4 +2 +5 +", games.Medium, []cell{3}},
		"expert opens in the centre": {squares, "", games.Expert, []cell{5}},
		"expert sees a fork coming":  {teacher, "+1 +5 +9 +", games.Expert, []cell{2, 4, 6, 8}},
		"expert blocks in bluff":     {bluff, "1+ 5+ 2+", games.Expert, []cell{3}},
		"a corner suits two lines":   {secretX, "", games.Expert, []cell{1, 3, 7, 9}},
		"the third X adds a line":    {secretX, "1 +3 +", games.Expert, []cell{7, 9}},
	} {
		g := start(t, c.variant, 1).play(c.script)
		if got := g.candidates(games.Bot{Seat: g.toMove(), Level: c.level}); !slices.Equal(got, c.want) {
			t.Errorf("%s: it picks from %v, want %v", name, got, c.want)
		}
	}
}

func BenchmarkStrength(b *testing.B) { strength.Ladder(b, New(), strength.Outscores) }
