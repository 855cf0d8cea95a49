package tictactoe

import (
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
)

func TestContract(t *testing.T) {
	gametest.Run(t, New(),
		games.Request{Options: games.Options{"symbol": "O"}, Level: textbook},
		games.Request{Level: learner},
		games.Request{Options: games.Options{"variant": "four-grids"}, Level: learner},
	)
}

func TestTranscripts(t *testing.T) {
	for _, v := range variants {
		gametest.Golden(t, New(), games.Request{Options: games.Options{"variant": v.id}}, "testdata/"+v.id+".txt")
	}
	gametest.Golden(t, New(), games.Request{Level: textbook}, "testdata/textbook.txt")
}
