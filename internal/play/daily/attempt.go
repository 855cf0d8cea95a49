package daily

import (
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
)

// Attempt returns the match that [Service.Open] would bring back for a person, or nil if
// it would start one.
func Attempt(tx *records.Tx, user string, game games.Game, now time.Time) *records.Match {
	key := records.PuzzleSecretKey.Get(tx)
	on := func(day time.Time) *records.Match {
		id := match.DeriveID(key, day.UTC().Format(time.DateOnly), game.Info().ID, user)
		if m := records.MatchKey(id).Get(tx); m.Whole(id) {
			return m
		}
		return nil
	}
	if m := on(now.Add(-24 * time.Hour)); m != nil && m.Phase == records.Live {
		return m
	}
	return on(now)
}
