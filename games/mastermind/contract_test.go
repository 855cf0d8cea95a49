package mastermind

import (
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
)

func TestContract(t *testing.T) {
	gametest.Run(t, New(),
		games.Request{Options: games.Options{"role": "codemaker"}},
		games.Request{Options: games.Options{"role": "codemaker", "start": "middle", "length": "3-5", "repeats": "2"}},
		games.Request{Options: games.Options{"role": "codemaker", "length": "8", "order": "fixed"}},
		games.Request{Options: games.Options{"role": "watch", "hints": "lying", "start": "middle"}},
		games.Request{Options: games.Options{"role": "demo"}},
		games.Request{Options: games.Options{"colors": "5", "length": "5", "order": "fixed", "repeats": "none", "start": "middle", "hints": "lying"}},
		games.Request{Options: games.Options{"length": "3-4"}, Contest: true, Level: games.Expert},
	)
}

func TestTranscripts(t *testing.T) {
	for name, req := range map[string]games.Request{
		"classic":   {},
		"liar":      {Options: options("role:watch preset:liar start:middle")},
		"codemaker": {Options: options("role:codemaker")},
		"duel":      {Contest: true},
	} {
		gametest.Golden(t, New(), req, "testdata/"+name+".txt")
	}
}
