// Package wiring names what package bot hands to package commands. It is here
// so that neither has to export it.
package wiring

import (
	"log/slog"
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/play/challenge"
	"github.com/parlor/parlor/internal/play/daily"
	"github.com/parlor/parlor/internal/play/hub"
	"github.com/parlor/parlor/internal/play/queue"
	"github.com/parlor/parlor/internal/play/season"
	"github.com/parlor/parlor/internal/play/tournament"
	"github.com/parlor/parlor/internal/play/versus"
	"github.com/parlor/parlor/internal/privacy"
	"github.com/parlor/parlor/internal/ui/board"
	hubui "github.com/parlor/parlor/internal/ui/hub"
	"github.com/parlor/parlor/internal/ui/live"
	"github.com/parlor/parlor/internal/ui/pages"
)

// Parts are what the commands work with. All are required.
type Parts struct {
	Catalog     catalog.Catalog
	Host        *match.Host
	People      *people.Directory
	Pages       *pages.Pages
	Privacy     *privacy.Service
	Challenges  *challenge.Service
	Versus      *versus.Service
	Daily       *daily.Service
	Queue       *queue.Service
	Tournaments *tournament.Service
	Seasons     *season.Service
	Hub         *hub.Service
	HubArtist   *hubui.Artist
	Links       Links
	Artist      *board.Artist
	Courier     *live.Courier
	Client      *discord.Client
	Clock       clock.Clock
	Log         *slog.Logger
	// Observe is told how each interaction went, and how long its answer took.
	Observe func(chat.Kind, Outcome, time.Duration)
}

// Links are the operator's web pages. An empty one is not shown.
type Links struct {
	// Privacy is the privacy policy, and Report is where problems are reported.
	Privacy, Report string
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
