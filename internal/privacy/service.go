package privacy

import (
	"context"
	"log/slog"
	"time"

	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/records/chores"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/storage"
)

// Service exports and deletes data. It is safe for concurrent use, and all of its
// exported fields are required.
type Service struct {
	Store  storage.Store
	Host   *match.Host
	Client *discord.Client
	Clock  clock.Clock
	Log    *slog.Logger
	// Holders are keyed by the name of their part of an export.
	Holders map[string]Holder

	exports exportQueue
}

// Jobs returns the chores that finish deletions, remove the hashes that those leave
// behind, and find departed servers.
func (s *Service) Jobs() chores.Jobs {
	jobs := stats.Jobs(s.Store, s.Clock)
	jobs[records.Erase] = chores.Job{Lease: 10 * time.Minute, Do: func(ctx context.Context, user string) (*records.Chore, error) {
		return nil, s.erasePerson(ctx, user)
	}}
	jobs[records.ExpireBlocks] = chores.Job{Lease: time.Minute, Do: func(ctx context.Context, user string) (*records.Chore, error) {
		return nil, records.Update(ctx, s.Store, func(tx *records.Tx) error { people.ExpireBlocks(tx, user, s.Clock.Now()); return nil })
	}}
	jobs[records.Purge] = chores.Job{Lease: time.Hour, Do: s.purge}
	jobs[records.RollCall] = chores.Job{Lease: 10 * time.Minute, Do: s.rollCall, Prepare: s.queueFirstRollCall}
	return jobs
}

func (s *Service) now() records.Instant { return records.Unix(s.Clock.Now()) }
