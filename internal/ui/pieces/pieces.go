// Package pieces keeps the games' pieces uploaded as the application's emoji.
//
// An emoji is named after its pixels, and Discord's list is the only record. So
// processes need no agreement: each uploads what it finds missing, and a name is taken
// only once. Changed art has a new name. Nothing is ever deleted, so old messages and
// older builds keep their pictures.
package pieces

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/ops/clock"
)

const (
	// recheck is the time between two looks at the list. Nothing else tells of an emoji
	// that was deleted, unless it is on a control.
	recheck = 2 * time.Minute
	// firstRetry follows a failure, and doubles up to lastRetry.
	firstRetry, lastRetry = 5 * time.Second, 10 * time.Minute
)

// Library says how each game's pieces are spelled. It is safe for concurrent use.
type Library struct {
	log  *slog.Logger
	sets func() []set
	// ready has the spelling of each set that is whole, by game.
	ready atomic.Pointer[map[string]map[string]string]
	// doubt asks for a look at the list.
	doubt chan struct{}
}

// New returns a library in which no piece is there yet. It draws nothing.
func New(hosted []games.Game, log *slog.Logger) *Library {
	l := &Library{log: log, doubt: make(chan struct{}, 1)}
	l.ready.Store(new(map[string]map[string]string))
	l.sets = sync.OnceValue(func() (sets []set) {
		taken := map[string][sha256.Size]byte{}
		for _, game := range hosted {
			if s, err := nameSet(game.Info(), taken); err != nil {
				log.Error("a game's boards stay plain", "game", game.Info().ID, "error", err)
			} else if len(s.art) > 0 {
				sets = append(sets, s)
			}
		}
		return sets
	})
	return l
}

// Of returns a game's [games.Viewer.Pieces], which is nil until all of them are there.
func (l *Library) Of(game string) map[string]string {
	return (*l.ready.Load())[game]
}

// Refused returns the stand-in for an emoji of a message that Discord refused, and has
// the list looked at again.
func (l *Library) Refused(emoji string) string {
	select {
	case l.doubt <- struct{}{}:
	default:
	}
	name, _, _ := markup.ParseCustom(emoji)
	for _, s := range l.sets() {
		for _, a := range s.art {
			if a.emoji == name {
				return a.Plain
			}
		}
	}
	return "❔" // a piece of another build, on a message that is sent back as it was
}

// Install hands over every picture at once, in place of uploading it.
func (l *Library) Install(add func(name string, png []byte)) error {
	for _, s := range l.sets() {
		for _, a := range s.art {
			data, err := a.png()
			if err != nil {
				return err
			}
			add(a.emoji, data)
		}
	}
	return nil
}

// Run keeps the pieces uploaded until the context ends.
func (l *Library) Run(ctx context.Context, client *discord.Client, c clock.Clock) {
	if len(l.sets()) == 0 {
		return
	}
	for retry := firstRetry; ; {
		wait, doubt := recheck, l.doubt
		switch err := l.Sync(ctx, client); {
		case ctx.Err() != nil:
			return
		case err == nil:
			retry = firstRetry
		default:
			level := slog.LevelWarn
			if errors.Is(err, discord.ErrRateLimited) {
				level = slog.LevelInfo // a first upload is expected to meet one
			}
			l.log.Log(ctx, level, "some boards may be plain until their pieces are uploaded", "retry_in", retry, "error", err)
			wait, retry, doubt = retry, min(2*retry, lastRetry), nil
		}
		select {
		case <-ctx.Done():
			return
		case <-c.After(wait):
		case <-doubt:
		}
	}
}

// Sync reads the list and uploads what it lacks, one game after another. If the list
// cannot be read, the pieces stay as they were.
func (l *Library) Sync(ctx context.Context, client *discord.Client) error {
	u := upload{Library: l, client: client}
	if err := u.list(ctx); err != nil {
		return err
	}
	var failed error
	for _, s := range l.sets() {
		err := u.complete(ctx, s)
		if err != nil {
			failed = errors.Join(failed, fmt.Errorf("%s: %w", s.game, err))
		}
		// A picture that is refused holds up only its own game.
		if err != nil && !errors.Is(err, discord.ErrInvalid) {
			break
		}
	}
	return failed
}

// upload is one pass over the sets.
type upload struct {
	*Library
	client *discord.Client
	// ids has the application's emoji, by name.
	ids map[string]string
}

func (u *upload) list(ctx context.Context) error {
	ids, err := u.client.Emoji(ctx)
	if err == nil {
		u.ids = ids
		u.publish()
	}
	return err
}

func (u *upload) publish() {
	ready := map[string]map[string]string{}
	for _, s := range u.sets() {
		ready[s.game] = s.spell(u.ids)
	}
	u.ready.Store(&ready)
}

func (u *upload) complete(ctx context.Context, s set) error {
	added := 0
	for _, a := range s.art {
		if u.ids[a.emoji] != "" {
			continue
		}
		data, err := a.png()
		if err != nil {
			return err
		}
		id, err := u.client.UploadEmoji(ctx, a.emoji, data)
		if err == nil {
			u.ids[a.emoji] = id
			added++
			continue
		}
		// Another process may have been first, or only the answer was lost.
		if errors.Is(err, discord.ErrRateLimited) || u.list(ctx) != nil || u.ids[a.emoji] == "" {
			return err
		}
	}
	if added > 0 {
		u.publish()
		u.log.Info("uploaded a game's pieces", "game", s.game, "count", added)
	}
	return nil
}
