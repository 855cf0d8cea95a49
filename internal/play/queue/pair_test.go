package queue

import (
	"testing"
	"time"

	"github.com/parlor/parlor/internal/records"
)

func TestChoosingAnOpponent(t *testing.T) {
	ticket := func(guild string, rating int, since time.Duration) *records.Ticket {
		return &records.Ticket{Card: records.Board{Guild: guild}, Rating: rating, Since: records.Instant(0).Add(since)}
	}
	const now = time.Minute
	for name, c := range map[string]struct {
		others []*records.Ticket
		best   int
		at     time.Duration
	}{
		"a close rating at once":     {[]*records.Ticket{ticket("home", 1600, now)}, 0, now},
		"a wider gap waits":          {[]*records.Ticket{ticket("home", 1200, now)}, 0, now + 10*time.Second},
		"no gap waits for long":      {[]*records.Ticket{ticket("home", 2900, now)}, 0, now + longestSearch},
		"the first to come counts":   {[]*records.Ticket{ticket("home", 2900, 0)}, 0, longestSearch},
		"rating before waiting time": {[]*records.Ticket{ticket("home", 1900, 0), ticket("home", 1300, now)}, 1, 15 * time.Second},
		"then waiting time":          {[]*records.Ticket{ticket("home", 1450, now), ticket("home", 1550, 0)}, 1, 0},
		"one's own server first":     {[]*records.Ticket{ticket("away", 1500, 0), ticket("home", 1800, now)}, 1, 0},
	} {
		best, at := choose(ticket("home", 1500, now), c.others)
		if best != c.others[c.best] || at.Sub(0) != c.at {
			t.Errorf("%s: got %+v at %s", name, best, at.Sub(0))
		}
	}
}
