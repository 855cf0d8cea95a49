package liarsdice

import (
	"math/rand/v2"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
)

// shortGames begins with two dice each at a table of more than two, where whole games
// would take the suite too long. TestTheFullestViewsFit covers forty dice.
type shortGames struct{ rules }

func (g shortGames) Start(setup games.Setup, rng *rand.Rand) state {
	s := g.rules.Start(setup, rng)
	if setup.Seats > 2 {
		for seat := range setup.Seats {
			s.Rolls[0].Hands[seat] = throw(2, rng)
		}
	}
	return s
}

func TestContract(t *testing.T) {
	t.Parallel()
	gametest.Run(t, games.New(shortGames{}), games.Request{Options: games.Options{playersOption: "2"}, Level: games.Expert})
}

func TestTranscript(t *testing.T) {
	t.Parallel()
	gametest.Golden(t, New(), games.Request{}, "testdata/standard.txt")
}
