package commands

import (
	"hash/maphash"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
)

// What one person may do in a minute. Each process counts for itself.
const (
	actionsPerMinute    = 300
	challengesPerMinute = 10
)

const (
	// With maxHandling interactions waiting for the store or for Discord, a further
	// one would be late, and would make the others later.
	maxHandling = 4096
	// The ids of at least this many interactions are remembered.
	remembered = 20_000
)

var errBusy = games.Refuse("I am very busy, so that did not go through. Try again in a moment.")

// gate turns interactions away before they cost anything. Its memory is bounded
// by the traffic of a minute.
type gate struct {
	handling atomic.Int64
	line     line

	mu sync.Mutex
	// seen has the latest ids, and seenBefore the batch before them. As strings
	// they would be a third of the heap, and the collector would visit each.
	seen, seenBefore map[uint64]struct{}
	minute           time.Time
	// tallies has this minute's, by the hash of each person's id.
	tallies map[uint64]tally
}

type tally struct{ actions, challenges int32 }

var tallySeed = maphash.MakeSeed()

// firstSight says whether this process has yet to see an interaction. Discord
// may deliver one twice.
func (g *gate) firstSight(digits string) bool {
	id, err := strconv.ParseUint(digits, 10, 64)
	if err != nil {
		return true // Discord's ids have 64 bits
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	_, now := g.seen[id]
	if _, before := g.seenBefore[id]; now || before {
		return false
	}
	if g.seen == nil || len(g.seen) == remembered {
		g.seen, g.seenBefore = make(map[uint64]struct{}), g.seen
	}
	g.seen[id] = struct{}{}
	return true
}

// countAction counts an interaction towards its person's limit, or refuses it.
func (g *gate) countAction(ix *chat.Interaction, now time.Time) error {
	if ix.Kind == chat.KindAutocomplete || ix.Kind == chat.KindUnreadable {
		return nil
	}
	if t, until := g.count(ix.User.ID, now, tally{actions: 1}); t.actions > actionsPerMinute {
		return games.Refuse("That is more than %d actions in a minute, which is the limit. Go on %s.", actionsPerMinute, markup.Relative(until))
	}
	return nil
}

// enter admits an interaction, or refuses it. Call leave when it is handled.
func (g *gate) enter(ix *chat.Interaction) (leave func(), err error) {
	if err := g.line.pass(ix.Received); err != nil {
		return nil, err
	}
	leave = func() { g.handling.Add(-1) }
	if g.handling.Add(1) > maxHandling {
		leave()
		return nil, errBusy
	}
	return leave, nil
}

// challenge counts something that calls for others' attention, or refuses it.
func (g *gate) challenge(user string, now time.Time) error {
	if t, until := g.count(user, now, tally{challenges: 1}); t.challenges > challengesPerMinute {
		return games.Refuse("That is more than %d challenges in a minute, which is the limit. Try again %s.", challengesPerMinute, markup.Relative(until))
	}
	return nil
}

// count adds to a person's tally of this minute, and says when that ends.
func (g *gate) count(user string, now time.Time, add tally) (tally, time.Time) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.tallies == nil || now.Sub(g.minute) >= time.Minute {
		g.minute, g.tallies = now, make(map[uint64]tally)
	}
	key := maphash.String(tallySeed, user)
	t := g.tallies[key]
	t.actions += add.actions
	t.challenges += add.challenges
	g.tallies[key] = t
	return t, g.minute.Add(time.Minute)
}
