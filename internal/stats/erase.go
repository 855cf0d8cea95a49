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

// ResetPlayer removes a person's stats, ratings, history, titles and places in a
// server, and their traces in others' head-to-heads there. Their daily streak
// is their own, and stays.
func ResetPlayer(ctx context.Context, store storage.Store, guild, user string) error {
	err := records.Sweep(ctx, store, puzzles(user), func(tx *records.Tx, rest string) {
		id := parsePuzzle(user, rest)
		if p := id.key().Get(tx); p.listed(guild) {
			id.place(guild, p).Delete(tx)
			p.Reset = append(p.Reset, guild)
			id.key().Put(tx, p)
		}
	})
	if err != nil {
		return err
	}
	return owner{guild: guild, id: user}.erase(ctx, store)
}

// ResetLeaderboards clears a server's ratings, its leaderboards of every kind and
// period, and its pairs' daily counts, within a scope. Counts of matches,
// histories, titles and the final standings of seasons stay.
func ResetLeaderboards(ctx context.Context, store storage.Store, guild string, s Scope) error {
	err := sweepPlaces(ctx, store, guild, s, func(tx *records.Tx, p placeKey) {
		if !final(tx, guild, p.span) {
			p.unrank(tx, p.ladder)
			tx.Delete(p.key)
		}
	})
	if err != nil {
		return err
	}
	for _, prefix := range []string{players(guild), channels(guild)} {
		err := records.Sweep(ctx, store, prefix, func(tx *records.Tx, rest string) {
			id, _, _ := strings.Cut(rest, "/")
			switch o, key := (owner{guild: guild, id: id, channel: prefix == channels(guild)}), prefix+rest; {
			case strings.HasPrefix(key, o.rivalries()):
				resetDayCounts(tx, records.Key[rivalry](key), s)
			case key == string(o.card(Overall)):
				o.recount(tx, nil)
			}
		})
		if err != nil {
			return err
		}
	}
	return deleteUnder(ctx, store, erasedPairs(guild)+s.path(), "")
}

func resetDayCounts(tx *records.Tx, key records.Key[rivalry], s Scope) {
	r, found := key.Find(tx)
	for path, met := range r.Ladders {
		if s.Holds(parseLadder(path)) {
			r.Ladders[path] = meetings{Tally: met.Tally}
		}
	}
	if found {
		key.Put(tx, r)
	}
}

// deleteUnder deletes the keys under a prefix that end in a suffix.
func deleteUnder(ctx context.Context, store storage.Store, prefix, suffix string) error {
	return records.Sweep(ctx, store, prefix, func(tx *records.Tx, rest string) {
		if strings.HasSuffix(rest, suffix) {
			tx.Delete(prefix + rest)
		}
	})
}

// Export returns a person's cards, head-to-heads and history in every server.
// Their places on leaderboards only repeat what these and their own prefix hold.
func Export(ctx context.Context, store storage.Store, user string) (entries []storage.Entry, err error) {
	err = records.View(ctx, store, func(tx *records.Tx) error {
		for _, o := range memberships(tx, user) {
			entries = slices.AppendSeq(entries, tx.Walk(o.prefix()))
		}
		return nil
	})
	return entries, err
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
	err = records.Sweep(ctx, store, puzzles(user), func(tx *records.Tx, rest string) { parsePuzzle(user, rest).remove(tx) })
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
	return deleteUnder(ctx, store, streaks(user), "")
}

// Depart removes what other servers' channels know of a server's, and the notes
// of the server in its members' puzzles and memberships.
func Depart(ctx context.Context, store storage.Store, guild string) error {
	if err := cancelHonours(ctx, store, guild); err != nil {
		return err
	}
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
	return records.Sweep(ctx, store, dailyRanks(guild), func(tx *records.Tx, rest string) {
		key := parsePuzzle(lastPart(rest), rest).key()
		if p, found := key.Find(tx); found {
			p.Guilds = slices.DeleteFunc(p.Guilds, func(g string) bool { return g == guild })
			key.Put(tx, p)
		}
	})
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
	err := records.Sweep(ctx, store, o.prefix(), func(tx *records.Tx, rest string) {
		key := o.prefix() + rest
		if path, ok := strings.CutPrefix(key, o.cards()); ok {
			card, _ := o.readCard(tx, parseLadder(path))
			for _, place := range o.places(parseLadder(path), card) {
				place.Delete(tx)
			}
		} else if other, ok := strings.CutPrefix(key, o.rivalries()); ok {
			o.part(tx, other)
		} else if id, ok := strings.CutPrefix(key, o.titles()); ok {
			o.renounce(tx, id)
		}
		tx.Delete(key)
	})
	if err != nil {
		return err
	}
	return o.eraseStrays(ctx, store)
}

// eraseStrays removes the places and head-to-heads that only a damaged record
// pointed at. That takes a search of the whole server, so it is done only for
// someone of whom a record has been set aside.
func (o owner) eraseStrays(ctx context.Context, store storage.Store) error {
	damaged := false
	err := records.View(ctx, store, func(tx *records.Tx) error {
		damaged = len(slices.Collect(records.SetAsideAbout(tx, o.id))) > 0
		return nil
	})
	for _, prefix := range []string{ranks(o.guild), dailyRanks(o.guild), players(o.guild)} {
		if damaged && err == nil {
			err = deleteUnder(ctx, store, prefix, "/"+o.id)
		}
	}
	return err
}

// part removes both views of a pair.
func (o owner) part(tx *records.Tx, other string) {
	key := o.rivalry(other)
	owner{guild: cmp.Or(key.Get(tx).Guild, o.guild), id: other, channel: o.channel}.rivalry(o.id).Delete(tx)
	key.Delete(tx)
}
