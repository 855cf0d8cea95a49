// Package privacy exports and deletes all that is stored about a person, and
// deletes a server's data or its stats. docs/privacy.md is the policy.
//
// A deletion is many commits, in an order that leaves the rest findable, so after
// a failure or a crash it is simply run again.
package privacy

import (
	"context"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

// takeOver is how long [Service.Erase] has before any process takes its work up.
const takeOver = time.Minute

// OpenMatches counts the matches that a person would give up by deleting their data.
func (s *Service) OpenMatches(ctx context.Context, user string) (open int, err error) {
	err = records.View(ctx, s.Store, func(tx *records.Tx) error {
		open = len(records.UserMatches(user).Get(tx)) + len(records.PrivateMatches(user).Get(tx))
		return nil
	})
	return open, err
}

// Erase deletes a person's data. It queues a chore first, so that a deletion which
// is not finished here, for a failure or a crash, is finished later.
func (s *Service) Erase(ctx context.Context, user string) (finished bool, err error) {
	chore := records.Chore{Kind: records.Erase, Subject: user, At: s.now().Add(takeOver)}
	if err := records.Update(ctx, s.Store, func(tx *records.Tx) error { chore.Add(tx); return nil }); err != nil {
		return false, err
	}
	err = s.erasePerson(ctx, user)
	if err == nil {
		err = records.Update(ctx, s.Store, func(tx *records.Tx) error { chore.Take(tx); return nil })
	}
	if err != nil {
		s.Log.Warn("a deletion was cut short, and will be finished later", "error", err)
	}
	return err == nil, nil
}

// erasePerson takes a person out of every match, and deletes their stats and all
// under their prefix. A match that they start meanwhile is left whole.
func (s *Service) erasePerson(ctx context.Context, user string) error {
	if err := s.eachHolder(func(_ string, h Holder) error { return h.ErasePerson(ctx, user) }); err != nil {
		return err
	}
	if err := s.Host.ErasePerson(ctx, user); err != nil {
		return err
	}
	if err := stats.Erase(ctx, s.Store, user, s.Clock.Now()); err != nil {
		return err
	}
	prefix := records.UserPrefix(user)
	err := records.Sweep(ctx, s.Store, prefix, func(tx *records.Tx, rest string) {
		key := prefix + rest
		switch list := records.List(key); {
		case strings.HasPrefix(key, records.Mentions(user)):
		case list == records.UserMatches(user), list == records.PrivateMatches(user):
			// Matches unlist themselves, unless they were set aside whole.
			for _, id := range list.Get(tx) {
				if !records.MatchKey(id).Exists(tx) {
					list.Remove(tx, id)
				}
			}
		case key == string(records.BlocksKey(user)):
			people.DeleteBlocks(tx, user)
		default:
			if guild, ok := strings.CutPrefix(key, records.Memberships(user)); ok {
				records.MemberKey(guild, user).Delete(tx)
			}
			if blocker, ok := strings.CutPrefix(key, records.Blockers(user)); ok {
				people.HashBlock(tx, blocker, user, s.Clock.Now())
			}
			tx.Delete(key)
		}
	})
	if err != nil {
		return err
	}
	if err := s.eraseStrayBlockers(ctx, user); err != nil {
		return err
	}
	return records.DeleteSetAside(ctx, s.Store, user)
}

// eraseStrayBlockers searches every person's keys for the index entries of a list
// of blocks, if that list was damaged and so cannot say where they are.
func (s *Service) eraseStrayBlockers(ctx context.Context, user string) error {
	damaged := false
	err := records.View(ctx, s.Store, func(tx *records.Tx) error {
		for key := range records.SetAsideAbout(tx, user) {
			damaged = damaged || strings.HasSuffix(key, string(records.BlocksKey(user)))
		}
		return nil
	})
	if err != nil || !damaged {
		return err
	}
	return records.Sweep(ctx, s.Store, "user/", func(tx *records.Tx, rest string) {
		other, _, _ := strings.Cut(rest, "/")
		if key := "user/" + rest; key == records.Blockers(other)+user {
			tx.Delete(key)
		}
	})
}

// ResetPlayer deletes a person's stats in one server, at an admin's request.
func (s *Service) ResetPlayer(ctx context.Context, guild, user string) error {
	if !people.IsID(user) {
		return people.ErrNotOffered
	}
	return stats.ResetPlayer(ctx, s.Store, guild, user)
}

// ResetLeaderboards deletes a server's ratings and places in a game or a variant.
// The zero pick is every game.
func (s *Service) ResetLeaderboards(ctx context.Context, guild string, pick catalog.Pick) error {
	var scope stats.Scope
	if pick.Game != nil {
		scope.Game = pick.Game.Info().ID
	}
	if !pick.Whole {
		scope.Variant = pick.Variant.ID
	}
	return stats.ResetLeaderboards(ctx, s.Store, guild, scope)
}

// eraseServer deletes a server's data, and its [records.Departure] last of all.
func (s *Service) eraseServer(ctx context.Context, guild string) error {
	if err := s.leaveServer(ctx, guild); err != nil {
		return err
	}
	if err := s.Host.EraseServer(ctx, guild); err != nil {
		return err
	}
	if err := stats.Depart(ctx, s.Store, guild); err != nil {
		return err
	}
	prefix, departure := records.GuildPrefix(guild), records.DepartureKey(guild)
	err := records.Sweep(ctx, s.Store, prefix, func(tx *records.Tx, rest string) {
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
	if err := records.DeleteSetAside(ctx, s.Store, guild); err != nil {
		return err
	}
	return records.Update(ctx, s.Store, func(tx *records.Tx) error { departure.Delete(tx); return nil })
}
