// Package winners posts the top of each day's puzzle boards.
package winners

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/records/chores"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/internal/ui/board"
	"github.com/parlor/parlor/internal/ui/control"
	"github.com/parlor/parlor/storage"
)

const (
	// lastResults is how long after a puzzle closes its last results are in.
	lastResults = time.Minute
	// nonceLife is safely within the "few minutes" for which Discord knows a nonce.
	nonceLife = 150 * time.Second
	// A post has the first winnerRows of each board, for as many games as fit the
	// rows and the text of a message.
	winnerRows = 5
	maxRows    = 5
	maxContent = 2000
)

// Poster posts the winners. All of its fields are required.
type Poster struct {
	Store  storage.Store
	Artist *board.Artist
	Client *discord.Client
	Clock  clock.Clock
	Log    *slog.Logger
}

// Jobs returns the chore that posts the winners.
func (k *Poster) Jobs() chores.Jobs {
	return chores.Jobs{records.Winners: {Do: k.postWinners, Lease: time.Minute}}
}

// lastClosed is a time on the latest day whose results are all in.
func lastClosed(now time.Time) time.Time {
	return now.UTC().Add(-24*time.Hour - match.PuzzleGrace - lastResults)
}

// Next is the chore of a server's next post. It is the same all day, so
// however often it is added, there is one.
func Next(guild string, now time.Time) records.Chore {
	at := match.PuzzleCloses(lastClosed(now)).Add(24*time.Hour + lastResults)
	return records.Chore{Kind: records.Winners, Subject: guild, At: records.Unix(at)}
}

// postWinners posts at most once a day. The attempt is stored before it is made,
// and one whose outcome is unknown is repeated only while its nonce holds.
func (k *Poster) postWinners(ctx context.Context, guild string) (*records.Chore, error) {
	now := k.Clock.Now()
	day, next, key := lastClosed(now).Format(time.DateOnly), Next(guild, now), records.PostingKey(guild)
	var (
		channel string
		msg     chat.Message
		first   bool
	)
	err := records.Update(ctx, k.Store, func(tx *records.Tx) error {
		settings, posting := records.SettingsKey(guild).Get(tx), key.Get(tx)
		channel, msg, first = settings.DailyChannel, chat.Message{}, posting.Day < day
		if channel != "" && (first || posting.Day == day && records.Unix(now).Sub(posting.Tried) < nonceLife) {
			msg = k.winners(tx, guild, day)
		}
		if first && msg.Content != "" {
			key.Put(tx, records.Posting{Day: day, Tried: records.Unix(now)})
		}
		return nil
	})
	switch {
	case err != nil || channel == "":
		return nil, err
	case msg.Content == "":
		return &next, nil
	}
	_, err = k.Client.Send(ctx, channel, "winners/"+guild+"/"+day, msg)
	switch {
	case errors.Is(err, discord.ErrNoAccess), errors.Is(err, discord.ErrChannelGone):
		return &next, k.stopWinners(ctx, guild, channel)
	case errors.Is(err, discord.ErrInvalid):
		k.Log.Error("Discord refused the winners' post", "server", guild, "error", err)
		return &next, nil
	case err != nil && first && !errors.Is(err, discord.ErrUnsure):
		// Nothing was posted, so the next attempt need not hurry.
		err = errors.Join(err, records.Update(ctx, k.Store, func(tx *records.Tx) error { key.Delete(tx); return nil }))
	}
	return &next, err
}

// stopWinners switches the post off, since repeated refusals get the bot banned.
func (k *Poster) stopWinners(ctx context.Context, guild, channel string) error {
	k.Log.Info("the bot cannot post the winners, and stops until an admin picks a channel", "server", guild, "channel", channel)
	return records.Update(ctx, k.Store, func(tx *records.Tx) error {
		key := records.SettingsKey(guild)
		if settings := key.Get(tx); settings.DailyChannel == channel {
			settings.DailyChannel, settings.DailyLost = "", channel
			key.Put(tx, settings)
		}
		return nil
	})
}

// winners draws the top of a day's boards. It is empty if nobody played.
func (k *Poster) winners(tx *records.Tx, guild, day string) (msg chat.Message) {
	p := locale.Printer("")
	text := p.Sprintf("### 🏆 Daily winners · %s", day)
	for _, game := range k.Artist.Catalog {
		info := game.Info()
		standings := stats.DailyBoard(tx, p, guild, info.ID, day, "")
		if standings == "" {
			continue
		}
		lines, name := strings.Split(standings, "\n"), p.Sprintf(info.Name)
		longer := text + "\n" + info.Emoji + " **" + name + "**\n" + strings.Join(lines[:min(len(lines), winnerRows)], "\n") + "\n"
		if markup.Length(longer) > maxContent || len(msg.Rows) == maxRows {
			break
		}
		buttons := []chat.Button{{
			ID: control.Spell(control.Puzzle, info.ID), Emoji: info.Emoji, Label: p.Sprintf("Play today's %s", name), Style: chat.Primary,
		}}
		if len(lines) > winnerRows {
			buttons = append(buttons, chat.Button{ID: control.Spell(control.Standings, info.ID, day), Label: p.Sprintf("The day's board")})
		}
		text, msg.Content, msg.Rows = longer, strings.TrimSpace(longer), append(msg.Rows, chat.Row{Buttons: buttons})
	}
	return msg
}
