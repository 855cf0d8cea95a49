package stats

import "github.com/parlor/parlor/internal/records"

// History returns up to limit of a person's finished matches in a server on the
// ladders that keep allows, latest first, after the first skip. It also says
// whether more follow.
func History(tx *records.Tx, guild, user string, keep func(Ladder) bool, skip, limit int) (matches []*records.Match, more bool) {
	for e := range under(tx, owner{guild: guild, id: user}.log()) {
		if !keep(parseLadder(records.Decode[string](tx, e))) {
			continue
		}
		if skip--; skip >= 0 {
			continue
		}
		if len(matches) == limit {
			return matches, true
		}
		if m := records.MatchKey(lastPart(e.Key)).Get(tx); m != nil {
			matches = append(matches, m)
		}
	}
	return matches, false
}
