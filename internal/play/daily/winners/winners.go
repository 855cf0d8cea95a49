// Package winners posts the best results of each day's puzzles, at most once a day.
package winners

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord/delivery"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/records/chores"
	"github.com/parlor/parlor/storage"
)

// lastResults is how long after a puzzle closes its last results are in.
const lastResults = time.Minute

// Poster posts the winners. All of its fields are required.
type Poster struct {
	Store   storage.Store
	Courier *delivery.Courier
	Clock   clock.Clock
	Log     *slog.Logger
	// Draw draws a server's post for a day in a language. It has no content if
	// nobody played.
	Draw func(ctx context.Context, guild, day, language string) (chat.Message, error)
}

// Jobs returns the chore that posts the winners.
func (w *Poster) Jobs() chores.Jobs {
	return chores.Jobs{records.Winners: {Do: w.deliver, Lease: time.Minute}}
}

// lastClosed is a time on the latest day whose results are all in.
func lastClosed(now time.Time) time.Time {
	return now.UTC().Add(-24*time.Hour - records.PuzzleGrace - lastResults)
}

// Next is the chore of a server's next post. It is the same all day, so
// however often it is added, there is one.
func Next(guild string, now time.Time) records.Chore {
	at := records.PuzzleCloses(lastClosed(now)).Add(24*time.Hour + lastResults)
	return records.Chore{Kind: records.Winners, Subject: guild, At: records.Unix(at)}
}

func (w *Poster) deliver(ctx context.Context, guild string) (*records.Chore, error) {
	now := w.Clock.Now()
	settings, err := records.SettingsKey(guild).Read(ctx, w.Store)
	if err != nil || settings.DailyChannel == "" {
		return nil, err
	}
	next := Next(guild, now)
	return &next, w.Courier.Deliver(ctx, post{w, guild, settings.DailyChannel, cmp.Or(settings.Language, settings.Locale), lastClosed(now).Format(time.DateOnly)})
}

// post is a server's post for a day: a [delivery.Unique] with one revision.
type post struct {
	*Poster
	guild, channel, language, day string
}

var _ delivery.Unique = post{}

func (p post) Place() delivery.Place {
	return delivery.Place{Topic: "winners/" + p.guild + "/" + p.day, Channel: p.channel}
}

func (p post) Load(ctx context.Context) (delivery.Snapshot, error) {
	posting, err := records.PostingKey(p.guild).Read(ctx, p.Store)
	if err != nil {
		return delivery.Snapshot{}, err
	}
	msg, err := p.Draw(ctx, p.guild, p.day, p.language)
	if err == nil && (msg.Content == "" || posting.Day > p.day) {
		err = delivery.ErrGone
	}
	snap := delivery.Snapshot{
		Subject: p, Rev: 1, Final: true,
		Draw:    func() chat.Message { return msg },
		Current: func(context.Context) (bool, error) { return true, nil },
	}
	if posting.Day == p.day && posting.Message != "" {
		snap.Stored = delivery.Progress{Message: posting.Message, Shown: 1}
	}
	return snap, err
}

func (p post) Claim(ctx context.Context, now time.Time) (earlier time.Time, err error) {
	err = records.Update(ctx, p.Store, func(tx *records.Tx) error {
		key := records.PostingKey(p.guild)
		if posting := key.Get(tx); posting.Day >= p.day {
			earlier = time.UnixMilli(int64(posting.Tried))
		} else {
			earlier = time.Time{}
			key.Put(tx, records.Posting{Day: p.day, Tried: records.Unix(now)})
		}
		return nil
	})
	return earlier, err
}

func (p post) Release(ctx context.Context) error {
	return records.Update(ctx, p.Store, func(tx *records.Tx) error {
		if key := records.PostingKey(p.guild); key.Get(tx).Message == "" {
			key.Delete(tx)
		}
		return nil
	})
}

func (p post) Record(ctx context.Context, r delivery.Receipt) (string, error) {
	if r.Missed {
		return "", p.ChannelGone(ctx)
	}
	return "", records.Update(ctx, p.Store, func(tx *records.Tx) error {
		key := records.PostingKey(p.guild)
		if posting := key.Get(tx); posting.Day == p.day && posting.Message == "" {
			posting.Message = r.Message
			key.Put(tx, posting)
		}
		return nil
	})
}

// ChannelGone switches the posts off, since repeated refusals get the bot banned.
func (p post) ChannelGone(ctx context.Context) error {
	p.Log.Info("the bot cannot post the winners, and stops until an admin picks a channel", "server", p.guild, "channel", p.channel)
	return records.Update(ctx, p.Store, func(tx *records.Tx) error {
		key := records.SettingsKey(p.guild)
		if settings := key.Get(tx); settings.DailyChannel == p.channel {
			settings.DailyChannel, settings.DailyLost = "", p.channel
			key.Put(tx, settings)
		}
		return nil
	})
}
