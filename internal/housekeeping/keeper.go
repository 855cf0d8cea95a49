// Package housekeeping does the timed work that belongs to no match: it posts
// the daily puzzles' winners, deletes the data of servers that the bot has left,
// and finishes deletions that were cut short.
//
// Each piece is a [records.Chore]. A process claims one by moving it forward by
// the time that it may take, and removes it when it is done, so any number of
// processes may share a store, and what one leaves undone comes round again.
package housekeeping

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/board"
	"github.com/parlor/parlor/internal/clock"
	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/privacy"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// Each pollEvery, up to perPoll chores are taken up, atOnce at a time. That keeps
// midnight's posts to a third of the calls that Discord allows the bot.
const (
	pollEvery = time.Second
	perPoll   = 16
	atOnce    = 8
)

// Keeper is safe for concurrent use. All of its fields are required.
type Keeper struct {
	Store storage.Store
	// Artist brings the catalog, the host and the printer with it.
	Artist *board.Artist
	Client *discord.Client
	Clock  clock.Clock
	Log    *slog.Logger
}

// work does a chore, and returns the one that follows from it, if any.
type work func(ctx context.Context, subject string) (*records.Chore, error)

// job returns how a kind of chore is done, and how long that may take.
func (k *Keeper) job(kind records.ChoreKind) (work, time.Duration) {
	switch kind {
	case records.Winners:
		return k.postWinners, time.Minute
	case records.RollCall:
		return k.rollCall, 10 * time.Minute
	case records.Purge:
		return k.purge, time.Hour
	case records.Erase:
		return func(ctx context.Context, user string) (*records.Chore, error) {
			return nil, privacy.Erase(ctx, k.Store, k.Artist.Host, user)
		}, 10 * time.Minute
	}
	// It is left for the newer Parlor that queued it.
	return func(context.Context, string) (*records.Chore, error) {
		return nil, fmt.Errorf("the chore %q is unknown", kind)
	}, time.Hour
}

// Run does the chores as they fall due, until the context ends.
func (k *Keeper) Run(ctx context.Context) {
	var running errgroup.Group
	running.SetLimit(atOnce)
	defer func() { _ = running.Wait() }() // each logs its own error
	for enrolled, failing := false, false; ; {
		// The wait begins before the look, so that nothing falls due between the two.
		next := k.Clock.After(pollEvery)
		var chores []records.Chore
		err := records.Update(ctx, k.Store, func(tx *records.Tx) error {
			if !enrolled {
				k.enrolRollCall(tx)
			}
			chores = records.NextChores(tx, perPoll)
			return nil
		})
		if err != nil && !failing && ctx.Err() == nil {
			k.Log.Warn("the chores cannot be read, and will be tried again", "error", err)
		}
		enrolled, failing = enrolled || err == nil, err != nil
		for _, chore := range chores {
			if chore.At.Passed(k.now()) {
				running.Go(func() error { k.attend(ctx, chore); return nil })
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-next:
		}
	}
}

func (k *Keeper) now() records.Instant { return records.Unix(k.Clock.Now()) }

func (k *Keeper) attend(ctx context.Context, chore records.Chore) {
	defer func() {
		if cause := recover(); cause != nil {
			k.Log.Error("a chore panicked", "kind", chore.Kind, "panic", fmt.Sprint(cause), "stack", string(debug.Stack()))
		}
	}()
	if err := k.do(ctx, chore); err != nil && ctx.Err() == nil {
		k.Log.Warn("a chore failed, and will be tried again", "kind", chore.Kind, "error", err)
	}
}

func (k *Keeper) do(ctx context.Context, chore records.Chore) error {
	run, lease := k.job(chore.Kind)
	leased, claimed := chore, false
	leased.At = k.now().Add(lease)
	err := records.Update(ctx, k.Store, func(tx *records.Tx) error {
		if claimed = chore.Take(tx); claimed {
			leased.Add(tx)
		}
		return nil
	})
	if err != nil || !claimed {
		return err
	}
	working, cancel := context.WithTimeout(ctx, lease/2)
	defer cancel()
	next, err := run(working, chore.Subject)
	if err != nil {
		return err
	}
	return records.Update(ctx, k.Store, func(tx *records.Tx) error {
		// If the lease is gone, so is the duty to queue what follows.
		if leased.Take(tx) && next != nil {
			next.Add(tx)
		}
		return nil
	})
}
