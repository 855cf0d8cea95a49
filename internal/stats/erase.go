package stats

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// ResetPlayer removes a person's stats, ratings, history and places in a
// server, and their traces in others' head-to-heads there. Their daily streak
// is their own, and stays.
func ResetPlayer(ctx context.Context, store storage.Store, guild, user string) error {
	err := records.Sweep(ctx, store, puzzles(user), func(tx *records.Tx, rest string) {
		id := parsePuzzle(user, rest)
		if p := id.key().Get(tx); slices.Contains(p.Guilds, guild) {
			id.place(guild, p).Delete(tx)
		}
	})
	if err != nil {
		return err
	}
	return owner{guild: guild, id: user}.erase(ctx, store)
}

// ResetBoards clears the ratings and the leaderboards, of every kind and period,
// of a server's ladder. An empty variant means all of the game's, and an empty
// game means every game. Counts of matches and histories stay.
func ResetBoards(ctx context.Context, store storage.Store, guild, game, variant string) error {
	scope := ""
	if game != "" {
		scope = game + "/"
		if variant != "" {
			scope += variant + "/"
		}
	}
	// Any card with a place has an all-time one, but a match may move that behind
	// the sweep, so a second sweep takes the few that slipped through.
	clearPlace := func(tx *records.Tx, rest string) {
		if parts := strings.Split(scope+rest, "/"); len(parts) > 2 {
			o := owner{guild: guild, id: lastPart(rest), channel: Kind(parts[2]) == Channels}
			o.unrank(tx, Ladder{Game: parts[0], Variant: parts[1]})
		}
		tx.Delete(ranks(guild) + scope + rest)
	}
	if err := records.Sweep(ctx, store, ranks(guild)+scope, clearPlace); err != nil {
		return err
	}
	return records.Sweep(ctx, store, ranks(guild)+scope, clearPlace)
}

// Export returns a person's cards, head-to-heads and history in every server.
// Their places on boards only repeat what these and their own prefix hold.
func Export(ctx context.Context, store storage.Store, user string) (entries []storage.Entry, err error) {
	err = records.View(ctx, store, func(tx *records.Tx) error {
		for _, o := range memberships(tx, user) {
			entries = slices.AppendSeq(entries, tx.Walk(o.prefix()))
		}
		return nil
	})
	return entries, err
}

// Forget is [Erase] by the machine's clock.
func Forget(ctx context.Context, store storage.Store, user string) error {
	return Erase(ctx, store, user, time.Now())
}

// Erase does [ResetPlayer] in every server, and removes the person's daily
// puzzles and streaks. For each recent opponent it leaves a keyed hash of the
// pair, which the chore in [Jobs] deletes within [ErasedDays].
func Erase(ctx context.Context, store storage.Store, user string, now time.Time) error {
	var owners []owner
	err := records.View(ctx, store, func(tx *records.Tx) error {
		owners = memberships(tx, user)
		return nil
	})
	if err != nil {
		return err
	}
	for _, o := range owners {
		err := records.Sweep(ctx, store, o.rivalries(), func(tx *records.Tx, other string) {
			o.keepErased(tx, other, now)
			o.part(tx, other)
		})
		if err != nil {
			return err
		}
		if err := o.erase(ctx, store); err != nil {
			return err
		}
	}
	err = records.Sweep(ctx, store, puzzles(user), func(tx *records.Tx, rest string) { parsePuzzle(user, rest).remove(tx) })
	if err != nil {
		return err
	}
	return records.Sweep(ctx, store, streaks(user), func(tx *records.Tx, game string) { tx.Delete(streaks(user) + game) })
}

// Depart removes what other servers' channels know of a server's, and the notes
// of the server in its members' puzzles and memberships.
func Depart(ctx context.Context, store storage.Store, guild string) error {
	err := records.Sweep(ctx, store, channels(guild), func(tx *records.Tx, rest string) {
		if channel, other, ok := strings.Cut(rest, "/vs/"); ok {
			owner{guild: guild, id: channel, channel: true}.part(tx, other)
		}
	})
	if err != nil {
		return err
	}
	for _, people := range []string{players(guild), string(records.MemberKey(guild, ""))} {
		err = records.Sweep(ctx, store, people, func(tx *records.Tx, rest string) {
			user, _, _ := strings.Cut(rest, "/")
			records.MembershipKey(user, guild).Delete(tx)
		})
		if err != nil {
			return err
		}
	}
	return records.Sweep(ctx, store, dailyBoards(guild), func(tx *records.Tx, rest string) {
		key := parsePuzzle(lastPart(rest), rest).key()
		if p, found := key.Find(tx); found {
			p.Guilds = slices.DeleteFunc(p.Guilds, func(g string) bool { return g == guild })
			key.Put(tx, p)
		}
	})
}

// parsePuzzle reads a path that starts with a game and a day.
func parsePuzzle(user, path string) puzzleID {
	game, rest, _ := strings.Cut(path, "/")
	day, _, _ := strings.Cut(rest, "/")
	return puzzleID{user, game, day}
}

// memberships returns a person as each server knows them.
func memberships(tx *records.Tx, user string) []owner {
	var owners []owner
	for e := range tx.Walk(records.Memberships(user)) {
		owners = append(owners, owner{guild: lastPart(e.Key), id: user})
	}
	return owners
}

// erase removes all that is under an owner's prefix, and what that points at.
func (o owner) erase(ctx context.Context, store storage.Store) error {
	return records.Sweep(ctx, store, o.prefix(), func(tx *records.Tx, rest string) {
		key := o.prefix() + rest
		if path, ok := strings.CutPrefix(key, o.cards()); ok {
			o.unrank(tx, parseLadder(path))
		} else if other, ok := strings.CutPrefix(key, o.rivalries()); ok {
			o.part(tx, other)
		}
		tx.Delete(key)
	})
}

// part removes both views of a pair.
func (o owner) part(tx *records.Tx, other string) {
	key := o.rivalry(other)
	owner{guild: cmp.Or(key.Get(tx).Guild, o.guild), id: other, channel: o.channel}.rivalry(o.id).Delete(tx)
	key.Delete(tx)
}
