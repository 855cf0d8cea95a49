// Package live keeps the messages of matches up to date. It makes subjects for
// package delivery of a match's boards and of its players' private views.
package live

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/discord/delivery"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/board"
)

// maxCatchUp is how many missed boards one command brings up to date, which keeps
// within the rate limit of its token.
const maxCatchUp = 3

// Options are what a courier works with. All are required.
type Options struct {
	Client *discord.Client
	Host   *match.Host
	Artist *board.Artist
	Clock  clock.Clock
	Log    *slog.Logger
	// Patience is how long a handler may take before its answer is deferred.
	Patience time.Duration
}

// Courier is a [delivery.Courier] that also takes matches.
type Courier struct {
	*delivery.Courier
	client *discord.Client
	host   *match.Host
	artist *board.Artist
	log    *slog.Logger
}

// New returns a courier.
func New(o Options) *Courier {
	return &Courier{Courier: delivery.New(o.Client, o.Clock, o.Log, o.Patience), client: o.Client, host: o.Host, artist: o.Artist, log: o.Log}
}

// Close is [delivery.Courier.Close], and also stores the receipts that the host holds.
func (c *Courier) Close(ctx context.Context) {
	c.Courier.Close(ctx)
	c.host.StoreRedrawn(ctx)
}

// Owed sees to a match's boards, threads, notices and private views. It does not block.
func (c *Courier) Owed(scene match.Scene) {
	for _, b := range slices.Concat(scene.Match.Boards, scene.Match.Cards) {
		if b.OwesThread() {
			c.Errand(delivery.Place{Topic: scene.Match.ID, Channel: b.Channel}, func(ctx context.Context) error { return c.tendThread(ctx, scene.Match.ID, b.Channel) })
		}
		if snap := c.board(scene, b.Channel, ""); b.Shown < b.Rev || len(snap.Notices)+len(snap.Stale) > 0 {
			c.Converge(snap)
		}
	}
}

// Answer is a [delivery.Answer] that also takes matches.
type Answer struct {
	*delivery.Answer
	courier *Courier
	ix      *chat.Interaction
}

// Answer returns the way to respond to an interaction.
func (c *Courier) Answer(ix *chat.Interaction) *Answer {
	return &Answer{Answer: c.Courier.Answer(ix), courier: c, ix: ix}
}

// Paint answers a click on a board with the board, and a draft if it has one.
func (a *Answer) Paint(ctx context.Context, scene match.Scene, draft string) error {
	return a.withBoard(scene, draft, func(snap delivery.Snapshot) error { return a.Show(ctx, chat.Update, snap) })
}

// Post answers with the board as a new message, and removes the old one. An invitation
// that Discord hides from those whom it is for is withdrawn.
func (a *Answer) Post(ctx context.Context, scene match.Scene) error {
	err := a.withBoard(scene, "", func(snap delivery.Snapshot) error { return a.Show(ctx, chat.Reply, snap) })
	if !errors.Is(err, discord.ErrHidden) {
		return err
	}
	if m := scene.Match; m.Phase == records.Invited && a.courier.message(m, a.ix.Channel.ID) == "" {
		_, err = a.courier.host.Cancel(ctx, a.ix, m.ID)
		return err
	}
	return nil
}

// message is the id of a channel's board, or empty if it has none.
func (c *Courier) message(m *records.Match, channel string) string {
	b := m.Posting(channel)
	if b == nil {
		return ""
	}
	return c.Message(delivery.Place{Topic: m.ID, Channel: channel}, b.Message)
}

// IsBoard says whether a click came from a match's board. Discord may have made that a
// private message, where the bot is a guest.
func (c *Courier) IsBoard(ctx context.Context, ix *chat.Interaction, id string) bool {
	scene, err := c.host.Scene(ctx, id)
	return err == nil && c.message(scene.Match, ix.Channel.ID) == ix.MessageID
}

// Rebuff answers a click on a board with a private refusal, and redraws the board.
func (a *Answer) Rebuff(ctx context.Context, scene match.Scene, refusal chat.Message) error {
	return a.withBoard(scene, "", func(snap delivery.Snapshot) error { return a.Refuse(ctx, snap, refusal) })
}

func (a *Answer) withBoard(scene match.Scene, draft string, answer func(delivery.Snapshot) error) error {
	if scene.Match.Board(a.ix.Channel.ID) == nil {
		return fmt.Errorf("match %s has no board in channel %s", scene.Match.ID, a.ix.Channel.ID)
	}
	return answer(a.courier.board(scene, a.ix.Channel.ID, draft))
}

// Lend offers an answered interaction's token to the match's board in its channel,
// in case the bot has no other way to show that.
func (a *Answer) Lend(scene match.Scene) {
	if scene.Match.Board(a.ix.Channel.ID) != nil {
		a.LendToken(a.courier.board(scene, a.ix.Channel.ID, ""))
	}
}

// CatchUp lends an answered command's token to the latest boards of its channel
// that the bot could not redraw. A click does not, which spares it a read.
func (a *Answer) CatchUp(ctx context.Context) {
	if a.ix.Kind != chat.KindCommand {
		return
	}
	scenes, err := a.courier.host.Missed(ctx, a.ix.Channel.ID, maxCatchUp)
	if err != nil {
		a.courier.log.Debug("missed boards cannot be read", "channel", a.ix.Channel.ID, "error", err)
	}
	for _, scene := range scenes {
		a.Lend(scene)
	}
}
