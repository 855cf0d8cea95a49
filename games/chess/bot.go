package chess

import (
	"context"
	"math/rand/v2"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/chess/internal/engine"
)

const (
	expertWork = 600_000
	// For the first openingMoves the expert allows chance a little, so that its games
	// differ, and easy allows it less than later, so that it develops its pieces.
	openingMoves = 5
)

func (r rules) Think(ctx context.Context, s state, bot games.Bot, rng *rand.Rand) games.Thought {
	return games.Thought{Move: s.nameOf(s.search(ctx, r.limits(s, bot.Level), rng))}
}

func (r rules) limits(s state, level games.Level) engine.Limits {
	// Easy takes a mate in one, but never looks at the reply to its move.
	switch early := s.Position.number() <= openingMoves; {
	case level == games.Easy && early:
		return engine.Limits{Depth: 1, Noise: 80, Careless: true}
	case level == games.Easy:
		return engine.Limits{Depth: 1, Noise: 600, Careless: true}
	case level != games.Expert:
		return engine.Limits{Work: 3000, Depth: 3, Noise: 40}
	case early:
		return engine.Limits{Work: r.work, Noise: 25}
	}
	return engine.Limits{Work: r.work}
}

// search asks the engine about a round that is not over.
func (s state) search(ctx context.Context, limits engine.Limits, rng *rand.Rand) engine.Result {
	if s.Marking {
		return engine.Mark(ctx, s.forEngine(), limits, rng)
	}
	return engine.Move(ctx, s.forEngine(), s.earlierKeys(), limits, rng)
}

// nameOf names the move or the mark that a search chose.
func (s state) nameOf(found engine.Result) games.Move {
	if s.Marking {
		return cellName(found.Cell)
	}
	m, _ := s.Position.find(func(m move) bool { return m.coordinates() == found.Move })
	return m.name
}
