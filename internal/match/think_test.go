package match

import (
	"context"
	"errors"
	"testing"

	"github.com/parlor/parlor/internal/match/pool"
)

func TestAPanicInThePoolFailsOnlyItsOwnJob(t *testing.T) {
	p := pool.New(1)
	go p.Run(t.Context())
	if _, err := think(t.Context(), p, "", func(context.Context) (int, error) { panic("oh") }); !errors.Is(err, errFault) {
		t.Errorf("a panic gave %v", err)
	}
	if got, err := think(t.Context(), p, "", func(context.Context) (int, error) { return 7, nil }); got != 7 || err != nil {
		t.Errorf("the next job gave %d, %v", got, err)
	}
}
