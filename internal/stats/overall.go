package stats

import (
	"cmp"
	"maps"

	"github.com/parlor/parlor/internal/records"
)

// Overall is the ladder that adds up the points of all others, for [Players] and
// for [Channels]. No game's id has an underscore.
var Overall = Ladder{Game: "_", Variant: "overall"}

// OverallPairLimit is how many matches of one pair, on all ladders together, count
// towards [Overall] in a UTC day.
const OverallPairLimit = 5

// Points are some matches, and the half points from them.
type Points struct {
	Games int `json:"games"`
	Sum   int `json:"sum,omitempty"`
}

// recount makes an owner's overall card the sum of their other cards. Changed has
// those that the transaction has written, which a scan does not see. It reports
// whether anything was out of date.
func (o owner) recount(tx *records.Tx, changed map[Ladder]Card) bool {
	// Before the others, so that the commit fails if a match counts in between.
	was, _ := o.readCard(tx, Overall)
	kind, sums, name := o.kind(), map[Period]Standing{}, was.Name
	add := func(c Card) {
		for _, s := range c.Standings[kind] {
			if s.Games <= s.Excess.Games {
				continue
			}
			sum := sums[Period(s.Span)]
			sum.Span, sum.Games, sum.Sum = s.Span, sum.Games+s.Games-s.Excess.Games, sum.Sum+s.Sum-s.Excess.Sum
			sum.Order = int64(midOrder - sum.Sum)
			sums[Period(s.Span)] = sum
		}
	}
	for path, c := range records.Values[Card](tx, o.cards()) {
		if _, stale := changed[parseLadder(path)]; !stale && path != Overall.path() && c.sound() {
			add(c)
			name = cmp.Or(name, c.Name)
		}
	}
	for _, c := range changed {
		add(c)
		name = cmp.Or(c.Name, name)
	}
	before := was.Standings[kind]
	if maps.Equal(before, sums) {
		return false
	}
	o.movePlaces(tx, Overall, kind, before, sums)
	if len(sums) == 0 {
		o.card(Overall).Delete(tx)
	} else {
		o.card(Overall).Put(tx, Card{Name: name, Standings: map[Kind]map[Period]Standing{kind: sums}})
	}
	return true
}
