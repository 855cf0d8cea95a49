// Package privacy exports and deletes all that is stored about a person, and
// deletes all that is stored about a server. docs/privacy.md is the policy.
//
// A deletion is many commits, in an order that leaves the rest findable, so after
// a failure or a crash it is simply run again.
package privacy

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/storage"
)

// takeOver is how long [Request] has before any process takes its work up.
const takeOver = time.Minute

// ErrUnderWay comes with the failure of a deletion that will be finished later.
var ErrUnderWay = errors.New("the deletion is queued")

// Request deletes a person's data. It queues a chore first, so that the deletion
// outlives this process.
func Request(ctx context.Context, store storage.Store, h *match.Host, user string, now time.Time) error {
	chore := records.Chore{Kind: records.Erase, Subject: user, At: records.Unix(now.Add(takeOver))}
	if err := records.Update(ctx, store, func(tx *records.Tx) error { chore.Add(tx); return nil }); err != nil {
		return err
	}
	err := Erase(ctx, store, h, user)
	if err == nil {
		err = records.Update(ctx, store, func(tx *records.Tx) error { chore.Take(tx); return nil })
	}
	if err != nil {
		return errors.Join(ErrUnderWay, err)
	}
	return nil
}

// Erase takes a person out of every match, and deletes their stats, names and
// profile. A match that they start meanwhile is left whole.
func Erase(ctx context.Context, store storage.Store, h *match.Host, user string) error {
	if err := h.Strike(ctx, user); err != nil {
		return err
	}
	if err := stats.Forget(ctx, store, user); err != nil {
		return err
	}
	prefix := records.UserPrefix(user)
	return records.Sweep(ctx, store, prefix, func(tx *records.Tx, rest string) {
		key := prefix + rest
		switch list := records.List(key); {
		case strings.HasPrefix(key, records.Mentions(user)):
		case list == records.UserMatches(user), list == records.Puzzles(user):
			// Matches unlist themselves, unless they were set aside whole.
			for _, id := range list.Get(tx) {
				if !records.MatchKey(id).Exists(tx) {
					list.Remove(tx, id)
				}
			}
		default:
			if guild, ok := strings.CutPrefix(key, records.Memberships(user)); ok {
				records.MemberKey(guild, user).Delete(tx)
			}
			tx.Delete(key)
		}
	})
}

// Purge deletes a server's data, and its [records.Departure] last of all.
func Purge(ctx context.Context, store storage.Store, h *match.Host, guild string) error {
	if err := h.Disown(ctx, guild); err != nil {
		return err
	}
	if err := stats.Depart(ctx, store, guild); err != nil {
		return err
	}
	prefix, departure := records.GuildPrefix(guild), records.DepartureKey(guild)
	err := records.Sweep(ctx, store, prefix, func(tx *records.Tx, rest string) {
		key := prefix + rest
		if user, ok := strings.CutPrefix(key, records.Members(guild)); ok {
			records.MembershipKey(user, guild).Delete(tx)
		}
		if key != string(departure) {
			tx.Delete(key)
		}
	})
	if err != nil {
		return err
	}
	return records.Update(ctx, store, func(tx *records.Tx) error { departure.Delete(tx); return nil })
}
