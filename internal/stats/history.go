package stats

import "github.com/parlor/parlor/internal/records"

// History returns up to limit of a person's finished matches within a scope,
// latest first, after the first skip. It also says whether more follow.
func History(tx *records.Tx, guild, user string, s Scope, skip, limit int) (matches []*records.Match, more bool) {
	for rest, path := range records.Values[string](tx, owner{guild: guild, id: user}.log()) {
		if !s.Holds(parseLadder(path)) {
			continue
		}
		if skip > 0 {
			skip--
			continue
		}
		if len(matches) == limit {
			return matches, true
		}
		// A person who is having their data deleted may have no part in it any more.
		if m := records.MatchKey(lastPart(rest)).Get(tx); m != nil && m.End != nil && m.PartOf(user) >= 0 {
			matches = append(matches, m)
		}
	}
	return matches, false
}
