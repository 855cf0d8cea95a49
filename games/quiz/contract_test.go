package quiz

import (
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
)

func TestContract(t *testing.T) {
	t.Parallel()
	gametest.Run(t, New())
}

func TestTranscripts(t *testing.T) {
	t.Parallel()
	for _, v := range New().Info().Variants {
		gametest.Golden(t, New(), games.Request{Options: v.Options}, "testdata/"+v.ID+".txt")
	}
}
