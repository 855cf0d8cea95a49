// Package live keeps the messages of matches up to date.
package live

import (
	"log/slog"
	"time"

	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/discord/delivery"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/ui/board"
)

// Options are what a courier works with.
type Options struct {
	Client *discord.Client
	Host   *match.Host
	Artist *board.Artist
	Clock  clock.Clock
	Log    *slog.Logger
	// Patience is how long a handler may take before its answer is deferred.
	Patience time.Duration
}

// Courier delivers the messages of matches.
type Courier = delivery.Courier

// Answer responds to one interaction.
type Answer = delivery.Answer

// New returns a courier.
func New(o Options) *Courier {
	return delivery.New(o.Client, o.Artist, o.Clock, o.Log, o.Patience).For(o.Host)
}
