// Package match runs the life of a match: its invitation, clocks, series, votes,
// the bot's turns and the result. It never names a game, never calls Discord, and
// does not know why a match is played: each is opened from a [Spec].
//
// Nothing that matters is kept in memory. Every change reads the match, moves it
// on, and is one commit, which also marks the match's boards out of date and
// sets its wake-up. Whatever is overdue is applied first, so no outcome depends
// on when the sweeper runs. Any number of processes may share a store.
//
// A method that takes an interaction returns a [*games.Refusal] for what the
// person may not do, and has then changed nothing. On success the caller answers
// the interaction and then calls [Host.Announce].
package match

import (
	"context"
	"log/slog"
	"sync"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/match/pool"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/ops/tuning"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// Options are what a host works with. All are required.
type Options struct {
	Store   storage.Store
	Catalog catalog.Catalog
	Clock   clock.Clock
	Log     *slog.Logger
	// Bot is the bot's own account.
	Bot chat.User
	// Owed is called with a match whose boards or notices are owed. It must
	// not block, and reports back through [Host.Delivered] or [Host.Redrawn].
	Owed func(Scene)
	// Finished is called once for each match that this process ends.
	Finished func(*records.Match)
}

// Host is safe for concurrent use.
type Host struct {
	opts     Options
	time     matchClock
	locks    locks
	pool     *pool.Pool
	reviews  reviewCache
	decoded  decodedMatches
	receipts redrawReceipts
	// nudge makes the sweeper look at the queue again, and playable the
	// heartbeat at the intake.
	nudge, playable chan struct{}
}

// New reads how the match clock stands. Call [Host.Run] next.
func New(ctx context.Context, opts Options) (*Host, error) {
	decoded, err := newDecodedMatches()
	if err != nil {
		return nil, err
	}
	h := &Host{
		decoded:  decoded,
		opts:     opts,
		pool:     pool.New(tuning.Thinkers()),
		nudge:    make(chan struct{}, 1),
		playable: make(chan struct{}, 1),
	}
	return h, h.startClock(ctx)
}

// Run keeps the clocks and plays the bot's moves, until the context ends.
func (h *Host) Run(ctx context.Context) {
	var workers sync.WaitGroup
	workers.Go(func() { h.heartbeat(ctx) })
	workers.Go(func() { h.sweeper(ctx) })
	h.pool.Run(ctx)
	workers.Wait()
}

// Announce sets off what follows from a change: the boards and notices that are
// still owed, and the bot's reply. Were it never called, the sweeper would make
// up for both a few seconds later.
func (h *Host) Announce(scene Scene) {
	if scene.Match.Owes() {
		h.opts.Owed(scene)
	}
	if !scene.Match.ForShow() {
		h.prompt(scene)
	}
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
