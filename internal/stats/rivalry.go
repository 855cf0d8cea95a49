package stats

import (
	"cmp"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
)

// DailyPairLimit is how many matches of one pair on one ladder count towards
// ratings and leaderboards in a UTC day.
const DailyPairLimit = 3

// rivalry is one side's view of a pair. Each of the two keeps one, so either
// can find, and remove, both.
type rivalry struct {
	// Guild is the other's server, if it is not the owner's.
	Guild string `json:"guild,omitempty"`
	// Ladders is keyed by a ladder's path.
	Ladders map[string]meetings `json:"ladders"`
}

// ranked counts the pair's matches of the day that counted on any ladder.
func (r rivalry) ranked(now time.Time) (n int) {
	for path, met := range r.Ladders {
		if parseLadder(path).Variant != "" {
			n += min(met.at(now).Today, DailyPairLimit)
		}
	}
	return n
}

type meetings struct {
	Tally
	dayCount
}

// dayCount counts a pair's matches on the last day on which they met.
type dayCount struct {
	Day   string `json:"day"`
	Today int    `json:"today"`
}

// at returns the count as it stands at a time.
func (c dayCount) at(now time.Time) dayCount {
	if current(c.Day, day, now) {
		return c
	}
	return dayCount{Day: day(now)}
}

// pair is two sides of a match that share a rating pool, and are not teammates.
type pair struct {
	a, b *entrant
	// played is their matches of the day before this one.
	played dayCount
	// excess is set if they have reached the [OverallPairLimit].
	excess bool
	// unrated is set if this match does not count between them.
	unrated records.Unrated
}

// pairs returns the pairs among a match's entrants.
func pairs(tx *records.Tx, entrants []*entrant, now time.Time) []pair {
	var all []pair
	for i, a := range entrants {
		for _, b := range entrants[i+1:] {
			if samePool(a.owner, b.owner) && !together(a.side, b.side) {
				all = append(all, readPair(tx, a, b, now))
			}
		}
	}
	return all
}

// readPair takes the highest count that anyone has kept. The two views differ
// when one of two servers has reset its leaderboard.
func readPair(tx *records.Tx, a, b *entrant, now time.Time) pair {
	p, path := pair{a: a, b: b}, a.ladder.path()
	all := a.rivalry(b.id).Get(tx)
	ours, theirs := all.Ladders[path], b.rivalry(a.id).Get(tx).Ladders[path]
	p.excess = all.ranked(now) >= OverallPairLimit
	// After the rivalries, since the commit that deletes those writes this.
	erased := findErased(tx, a.owner, b.id, a.ladder, now)
	p.played = ours.at(now)
	for _, other := range []dayCount{theirs.at(now), erased.at(now)} {
		if other.Today > p.played.Today {
			p.played = other
		}
	}
	switch {
	case erased.Again:
		p.unrated = records.UnratedErased
	case p.played.Today >= DailyPairLimit:
		p.unrated = records.UnratedDailyLimit
	}
	return p
}

// save adds the match to both views of the pair.
func (p pair) save(tx *records.Tx) {
	for _, view := range [][2]*entrant{{p.a, p.b}, {p.b, p.a}} {
		self, other := view[0], view[1]
		key, path := self.rivalry(other.id), self.ladder.path()
		r := key.Get(tx)
		if r.Ladders == nil {
			r.Ladders = map[string]meetings{}
		}
		if other.guild != self.guild {
			r.Guild = other.guild
		}
		r.Ladders[path] = meetings{r.Ladders[path].with(Against(self.side, other.side)), p.played}
		key.Put(tx, r)
	}
}

// samePool says whether two are rated against each other: people within their
// server, and channels among all servers.
func samePool(a, b owner) bool {
	return a != b && a.guild != "" && b.guild != "" && a.channel == b.channel && (a.channel || a.guild == b.guild)
}

// Against is how one side did against another: by their places or, in a game
// without places, by their outcomes.
func Against(side, other *records.Side) games.Outcome {
	lead := cmp.Compare(halfPoints(side.Outcome), halfPoints(other.Outcome))
	if side.Place > 0 && other.Place > 0 {
		lead = cmp.Compare(other.Place, side.Place)
	}
	return []games.Outcome{games.Loss, games.Draw, games.Win}[lead+1]
}

// together says whether two sides won or lost together, which settles nothing
// between them. It is false until the match has a result.
func together(a, b *records.Side) bool {
	return Against(a, b) == games.Draw && a.Outcome == b.Outcome && (a.Outcome == games.Win || a.Outcome == games.Loss)
}

func halfPoints(outcome games.Outcome) int {
	switch outcome {
	case games.Win:
		return 2
	case games.Draw:
		return 1
	}
	return 0
}

// HeadToHead returns how a person has done against another, on each ladder.
func HeadToHead(tx *records.Tx, guild, user, other string) map[Ladder]Tally {
	tallies := map[Ladder]Tally{}
	for path, met := range (owner{guild: guild, id: user}).rivalry(other).Get(tx).Ladders {
		tallies[parseLadder(path)] = met.Tally
	}
	return tallies
}
