package privacy

import (
	"context"
	"log/slog"
	"time"

	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/records/chores"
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
}

// Jobs returns the chores that finish deletions and find departed servers.
func (s *Service) Jobs() chores.Jobs {
	erase := func(ctx context.Context, user string) (*records.Chore, error) {
		return nil, Erase(ctx, s.Store, s.Host, user)
	}
	return chores.Jobs{
		records.Erase:    {Do: erase, Lease: 10 * time.Minute},
		records.Purge:    {Do: s.purge, Lease: time.Hour},
		records.RollCall: {Do: s.rollCall, Lease: 10 * time.Minute, Prepare: s.enrolRollCall},
	}
}

func (s *Service) now() records.Instant { return records.Unix(s.Clock.Now()) }
