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
//
// Of two messages for one board, the newer is the board. The older is removed by
// whoever learns of both.
package delivery

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/ui/board"
)

// tidyEvery is how often easels are looked over.
const tidyEvery = 30 * time.Second

// Courier is safe for concurrent use.
type Courier struct {
	client *discord.Client
	host   *match.Host
	artist *board.Artist
	clock  clock.Clock
	log    *slog.Logger
	// patience is how long a handler may take before its answer is deferred.
	patience time.Duration

	// ctx bounds the workers, and closing tells them to stop pausing.
	ctx     context.Context
	abandon context.CancelFunc
	closing chan struct{}
	workers sync.WaitGroup

	mu     sync.Mutex
	closed bool
	easels map[place]*easel
}

// New returns a courier. Call [Courier.Run], and [Courier.Close] at the end.
func New(client *discord.Client, artist *board.Artist, clk clock.Clock, log *slog.Logger, patience time.Duration) *Courier {
	c := &Courier{
		client: client, artist: artist, clock: clk, log: log, patience: patience,
		closing: make(chan struct{}), easels: make(map[place]*easel),
	}
	c.ctx, c.abandon = context.WithCancel(context.Background())
	return c
}

// For sets the host whose matches are delivered.
func (c *Courier) For(host *match.Host) *Courier {
	c.host = host
	return c
}

// Run looks over the easels until the context ends. It forgets boards that have
// been left alone, and takes up again those that a worker could not finish: the
// store may have them as shown, and then no wake-up stands for them.
func (c *Courier) Run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-c.clock.After(tidyEvery):
		}
		c.mu.Lock()
		now := c.clock.Now()
		for p, e := range c.easels {
			switch {
			case !e.idle():
			case e.wanted:
				c.kick(e)
			case now.After(e.poster.until) && now.After(e.shut):
				delete(c.easels, p)
			}
		}
		c.mu.Unlock()
	}
}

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

// Owed sees to a match's boards and notices. It does not block.
func (c *Courier) Owed(scene match.Scene) {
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
