package hub

import (
	"context"
	"path"
	"time"

	"github.com/parlor/parlor/internal/records"
)

const (
	// sample is how many of a server's stored matches are counted. Their ids are random,
	// so the first in the index are a fair sample, and playing need keep no count.
	sample = 100
	// recount is how long a count holds, which also keeps buttons from changing places.
	recount = 10 * time.Minute
)

// played counts a sample of a server's matches by game. A daily puzzle is nobody's
// choice of game, and an invitation that came to nothing was not played.
func (s *Service) played(ctx context.Context, guild string) (map[string]int, error) {
	plays, known := s.plays.get(guild)
	if known || guild == "" {
		return plays, nil
	}
	plays = make(map[string]int)
	err := records.View(ctx, s.opts.Store, func(tx *records.Tx) error {
		for _, m := range indexed(tx, records.GuildMentions(guild), sample) {
			if m.State.Data != nil && m.Daily == "" {
				plays[m.Game]++
			}
		}
		return nil
	})
	if err == nil {
		s.plays.put(guild, plays)
	}
	return plays, err
}

// indexed reads the first matches of an index that has a key for each.
func indexed(tx *records.Tx, prefix string, limit int) []*records.Match {
	return read(tx, firstIDs(tx, prefix, limit))
}

func firstIDs(tx *records.Tx, prefix string, limit int) (ids []string) {
	for _, e := range tx.Scan(records.Under(prefix), limit) {
		ids = append(ids, path.Base(e.Key))
	}
	return ids
}

// read passes over the matches that are gone or damaged.
func read(tx *records.Tx, ids []string) (all []*records.Match) {
	for _, id := range ids {
		if m := records.MatchKey(id).Get(tx); m.Whole(id) {
			all = append(all, m)
		}
	}
	return all
}
