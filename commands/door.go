package commands

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/ui/control"
	hubui "github.com/parlor/parlor/internal/ui/hub"
)

const (
	// The bot is overloaded while manyInHand interactions or more are being served, and
	// the latest took longer than slowAnswer.
	manyInHand = 256
	slowAnswer = 250 * time.Millisecond
	// doorWidth is how many of those who have waited are served at once.
	doorWidth = 16
	// A new match waits at most doorWait, in a queue of at most doorQueue.
	doorWait  = 25 * time.Second
	doorQueue = 20_000
	// doorPoll is how often the first in the queue look at the load.
	doorPoll = 20 * time.Millisecond
)

// door keeps new matches waiting during an overload, so that those under way go first.
// They wait rather than being refused, since whoever is refused tries again at once, and
// a refusal costs over half as much as a move.
type door struct {
	inHand, waiting atomic.Int64
	// latest is how long the last interaction took, as a [time.Duration].
	latest atomic.Int64

	open   sync.Once
	places chan struct{}
}

// watch counts an interaction towards the load, until served is called.
func (d *door) watch(received time.Time) (served func()) {
	d.inHand.Add(1)
	return func() {
		d.inHand.Add(-1)
		d.latest.Store(int64(time.Since(received)))
	}
}

func (d *door) overloaded() bool {
	return d.inHand.Load() >= manyInHand && time.Duration(d.latest.Load()) > slowAnswer
}

// shut says whether a new match has to wait.
func (d *door) shut() bool { return d.waiting.Load() > 0 || d.overloaded() }

// wait returns once those who came before have gone in and there is room, or else errBusy.
// Call pass when the match is opened.
func (d *door) wait(ctx context.Context) (pass func(), err error) {
	d.open.Do(func() { d.places = make(chan struct{}, doorWidth) })
	defer d.waiting.Add(-1)
	if d.waiting.Add(1) > doorQueue {
		return nil, errBusy
	}
	ctx, cancel := context.WithTimeout(ctx, doorWait)
	defer cancel()
	select {
	case d.places <- struct{}{}:
	case <-ctx.Done():
		return nil, errBusy
	}
	for d.overloaded() {
		select {
		case <-time.After(doorPoll):
		case <-ctx.Done():
			<-d.places
			return nil, errBusy
		}
	}
	return func() { <-d.places }, nil
}

// opensMatch says whether an interaction asks for a new match.
func (r *router) opensMatch(ix *chat.Interaction) bool {
	if ix.Kind == chat.KindCommand {
		return r.catalog.Game(ix.CommandKey()) != nil || slices.Contains([]string{"daily", "queue", "versus"}, ix.CommandKey())
	}
	id, _ := control.Parse(ix.CustomID)
	return id.Verb == control.Rematch || id.Verb == hubui.StartVerb
}
