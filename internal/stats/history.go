package stats

import "github.com/parlor/parlor/internal/records"

// history returns up to limit of a person's finished matches within a scope,
// latest first, after the first skip. It also says whether more follow.
func history(tx *records.Tx, person owner, s Scope, skip, limit int) (matches []*records.Match, more bool) {
	for e := range tx.Walk(person.log()) {
		if !s.holds(parseLadder(records.Decode[string](tx, e))) {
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
