package needle

import (
	"context"
	"math/rand/v2"

	"github.com/parlor/parlor/games"
)

// Think always guesses a point that is still possible. Expert halves both axes,
// which no strategy beats; Medium avoids the edges, and Easy picks any point.
func (rules) Think(_ context.Context, s state, bot games.Bot, rng *rand.Rand) games.Thought {
	left := s.Hunts[bot.Seat].left()
	if bot.Level == games.Expert {
		return games.Thought{Move: left.middle().move()}
	}
	var at point
	for axis, along := range left {
		margin := 0
		if bot.Level == games.Medium {
			margin = along.size() / 7
		}
		at[axis] = along.low + margin + rng.IntN(along.size()-2*margin)
	}
	return games.Thought{Move: at.move()}
}
