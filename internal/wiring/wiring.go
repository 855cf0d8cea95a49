// Package wiring names what package bot hands to package commands. It is here
// so that neither has to export it.
package wiring

import (
	"log/slog"
	"time"

	"github.com/parlor/parlor/internal/board"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/clock"
	"github.com/parlor/parlor/internal/delivery"
	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/storage"
)

// Parts are what the commands work with. All are required.
type Parts struct {
	Store storage.Store
	// Artist brings the catalog, the host and the printer with it.
	Artist  *board.Artist
	Courier *delivery.Courier
	Client  *discord.Client
	Clock   clock.Clock
	Log     *slog.Logger
	// Observe is told how each interaction went, and how long its answer took.
	Observe func(chat.Kind, Outcome, time.Duration)
}

// Outcome is how an interaction went.
type Outcome string

// The outcomes.
const (
	Done       Outcome = "done"
	Refused    Outcome = "refused"
	Busy       Outcome = "busy"
	Failed     Outcome = "failed"
	Unanswered Outcome = "unanswered"
)
