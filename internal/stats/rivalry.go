package stats

import (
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

type meetings struct {
	Tally
	// Today counts the matches of Day, the last on which they met.
	Day   string `json:"day"`
	Today int    `json:"today"`
}

// meet notes a match in one side's view of a pair, and says whether the pair is
// still within its daily limit.
func meet(tx *records.Tx, l Ladder, at time.Time, self, other *entrant) bool {
	key := self.rivalry(other.id)
	r := key.Get(tx)
	if r.Ladders == nil {
		r.Ladders = map[string]meetings{}
	}
	if other.guild != self.guild {
		r.Guild = other.guild
	}
	met := r.Ladders[l.path()]
	if today := day(at); met.Day < today {
		met.Day, met.Today = today, 0
	}
	met.Today++
	// Two who both lost to a third have settled nothing between them.
	switch mine, theirs := halfPoints(self.side.Outcome), halfPoints(other.side.Outcome); {
	case mine > theirs:
		met.Tally = met.with(games.Win)
	case mine < theirs:
		met.Tally = met.with(games.Loss)
	case self.side.Outcome != games.Loss:
		met.Tally = met.with(games.Draw)
	}
	r.Ladders[l.path()] = met
	key.Put(tx, r)
	return met.Today <= DailyPairLimit
}

// HeadToHead returns how a person has done against another, on each ladder.
func HeadToHead(tx *records.Tx, guild, user, other string) map[Ladder]Tally {
	tallies := map[Ladder]Tally{}
	for path, met := range (owner{guild: guild, id: user}).rivalry(other).Get(tx).Ladders {
		tallies[parseLadder(path)] = met.Tally
	}
	return tallies
}
