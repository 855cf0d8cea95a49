// Package delivery gets answers and boards to Discord.
//
// A click is answered with its board in one call. Every other board that a
// commit has marked out of date gets a worker, which draws the latest state.
// Nothing queues payloads, so bursts collapse into one edit.
//
// One rule makes boards converge, within a process and between processes:
// whoever has painted a board then reads its revision, and paints again if that
// has moved on or the outcome is unknown. What is known to be shown is stored a
// little later, off the click's path. Until then the match's wake-up stands as a
// promise that some process will see to it.
package delivery

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/board"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/clock"
	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/host"
)

const (
	// tokenLife is a minute short of what Discord grants.
	tokenLife = 14 * time.Minute
	// shutFor is how long the channel route is left alone after a refusal,
	// unless an interaction shows that access is back. Too many refusals get the
	// bot's address banned.
	shutFor = 10 * time.Minute
)

// Courier is safe for concurrent use.
type Courier struct {
	client *discord.Client
	host   *host.Host
	artist *board.Artist
	clock  clock.Clock
	log    *slog.Logger

	// ctx bounds the workers, and closing tells them to stop pausing.
	ctx     context.Context
	abandon context.CancelFunc
	closing chan struct{}
	workers sync.WaitGroup

	mu     sync.Mutex
	closed bool
	easels map[place]*easel
}

// place names a board.
type place struct{ match, channel string }

// token is an interaction's, which is kept in memory only.
type token struct {
	value string
	until time.Time
}

// provided returns the token if a condition holds, and otherwise none.
func (t token) provided(condition bool) token {
	if !condition {
		return token{}
	}
	return t
}

// easel is what this process knows of a board beyond what is stored. Losing it
// costs an edit at most. The courier's mutex guards it.
type easel struct {
	place
	// message is the newest message that this process has painted, and shown the
	// revision on it.
	message string
	shown   int
	// owed is the latest revision that this process has been asked to show. A
	// later one is the business of whoever made it.
	owed int
	// editor can edit message, and poster can post in the channel.
	editor, poster token
	// shut is until when the channel route is left alone.
	shut time.Time

	// answering counts the interactions that are being answered with the board.
	answering int
	// working is set while a worker runs, and wanted while it has another look
	// to take. With dirty it paints whatever the revisions say.
	working, wanted, dirty bool
	// rested is when a worker may next paint.
	rested time.Time
	// receipt is set while what is shown has yet to be stored.
	receipt *time.Timer
	over    bool
}

// New returns a courier. Call [Courier.Run], and [Courier.Close] at the end.
func New(client *discord.Client, artist *board.Artist, clk clock.Clock, log *slog.Logger) *Courier {
	c := &Courier{
		client: client, host: artist.Host, artist: artist, clock: clk, log: log,
		closing: make(chan struct{}), easels: make(map[place]*easel),
	}
	c.ctx, c.abandon = context.WithCancel(context.Background())
	return c
}

// Run forgets boards that have been left alone, until the context ends.
func (c *Courier) Run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-c.clock.After(time.Minute):
		}
		c.mu.Lock()
		now := c.clock.Now()
		for p, e := range c.easels {
			if e.idle() && now.After(e.poster.until) && now.After(e.shut) {
				delete(c.easels, p)
			}
		}
		c.mu.Unlock()
	}
}

func (e *easel) idle() bool { return e.answering == 0 && !e.working && e.receipt == nil }

// Close finishes the paints in flight and stores what is shown, or gives up when
// the context ends. The next process makes up for whatever is left.
func (c *Courier) Close(ctx context.Context) {
	defer context.AfterFunc(ctx, c.abandon)()
	c.mu.Lock()
	for _, e := range c.easels {
		if e.receipt != nil {
			c.kick(e)
		}
	}
	c.closed = true
	close(c.closing)
	c.mu.Unlock()
	c.workers.Wait()
	c.abandon()
}

// easel returns a board's easel. The caller holds the mutex.
func (c *Courier) easel(p place) *easel {
	e := c.easels[p]
	if e == nil {
		e = &easel{place: p}
		c.easels[p] = e
	}
	return e
}

// note keeps what an interaction says about its channel. The caller holds the mutex.
func (c *Courier) note(e *easel, ix *chat.Interaction) {
	now := c.clock.Now()
	e.poster, e.shut = token{ix.Token, now.Add(tokenLife)}, time.Time{}
	if !ix.Channel.App.Has(chat.ViewChannel) {
		e.shut = now.Add(shutFor)
	}
}

// Owed sees to a match's boards and notices. It does not block.
func (c *Courier) Owed(scene host.Scene) {
	m := scene.Match
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, b := range m.Boards {
		notices := len(noticesFor(m, b.Channel)) > 0
		if b.Shown >= b.Rev && !notices {
			continue
		}
		e := c.easel(place{m.ID, b.Channel})
		if e.owed = max(e.owed, b.Rev); notices || e.shown < e.owed || e.receipt == nil {
			c.kick(e)
		}
	}
}
