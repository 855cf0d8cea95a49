package queue

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/records"
)

// People within closeEnough rating points are paired at once. A wider gap waits
// perPoint for someone closer, and never more than longestSearch. That is counted
// from whoever came first, so in a quiet server it has passed when the second comes.
const (
	closeEnough   = 100
	perPoint      = 50 * time.Millisecond
	longestSearch = 30 * time.Second
)

func gap(a, b *records.Ticket) int { return max(a.Rating-b.Rating, b.Rating-a.Rating) }

// due is when two people have waited long enough to play each other.
func due(a, b *records.Ticket) records.Instant {
	search := time.Duration(max(0, gap(a, b)-closeEnough)) * perPoint
	return min(a.Since, b.Since).Add(min(search, longestSearch))
}

// choose returns a ticket's best opponent, and the time from which it waits for no
// better one. Its own server comes first, since only those matches are rated.
func choose(t *records.Ticket, others []*records.Ticket) (best *records.Ticket, at records.Instant) {
	abroad := func(o *records.Ticket) int {
		if o.Card.Guild == t.Card.Guild {
			return 0
		}
		return 1
	}
	best = slices.MinFunc(others, func(a, b *records.Ticket) int {
		return cmp.Or(abroad(a)-abroad(b), gap(t, a)-gap(t, b), cmp.Compare(a.Since, b.Since))
	})
	at = due(t, best)
	for _, o := range others {
		at = min(at, due(t, o))
	}
	return best, at
}

// pair starts a ticket's match if its opponent is due, and otherwise notes when one is.
func (c *change) pair(t *records.Ticket) error {
	others := c.opponents(t)
	if len(others) == 0 {
		return nil
	}
	best, at := choose(t, others)
	if at > c.now {
		c.wake(t, at)
		return nil
	}
	scene, err := c.Host.Open(c.tx, describe(t, best))
	if err != nil {
		return err
	}
	c.scene = scene
	for _, paired := range []*records.Ticket{t, best} {
		paired.Match = scene.Match.ID
		c.close(paired, records.TicketPaired)
		c.makeWay(paired)
	}
	return nil
}

// opponents returns those whom a ticket may be paired with now.
func (c *change) opponents(t *records.Ticket) (others []*records.Ticket) {
	for _, queue := range queues(t) {
		for _, o := range c.tickets(queue) {
			a, b := t.Side.User, o.Side.User
			if a == b || slices.Contains(others, o) || people.Blocks(c.tx, a, b) || people.Blocks(c.tx, b, a) {
				continue
			}
			if c.review(o); waiting(o) && (o.Card.Guild == t.Card.Guild || o.Everywhere) {
				others = append(others, o)
			}
		}
	}
	return others
}

// review holds a waiting ticket to the time, and to the rules as they are now.
func (c *change) review(t *records.Ticket) {
	if closed(t) {
		return
	}
	err := c.Host.Admit(c.tx, t.Terms, t.Side, t.Card)
	_, refused := errors.AsType[*games.Refusal](err)
	switch {
	case t.Expires.Passed(c.now):
		c.close(t, records.TicketExpired)
	case refused:
		c.close(t, records.TicketBarred)
	case err != nil:
		c.tx.Fail(err)
	case t.Everywhere && !c.mayCross(t):
		t.SharedQueue().Remove(c.tx, t.ID)
		t.Everywhere = false
		c.touch(t)
	}
}

func (c *change) mayCross(t *records.Ticket) bool {
	settings := records.SettingsKey(t.Card.Guild).Get(c.tx)
	return settings.QueueEverywhere && !settings.NoCrossServer
}

// describe is the match of two tickets, with its seats drawn by lot. Its sides have
// no names of channels or servers, which is all that boards show of another server.
// A no-show voids it, so that nobody gains a rating from someone who has walked away.
func describe(a, b *records.Ticket) match.Spec {
	spec := match.Spec{ID: match.DeriveID([]byte(a.ID), b.ID), Terms: a.Terms, Policy: records.Policy{Paired: true}}
	spec.Terms.Versus = a.Card.Channel != b.Card.Channel
	if rand.IntN(2) == 0 {
		a, b = b, a
	}
	for _, t := range []*records.Ticket{a, b} {
		spec.Sides = append(spec.Sides, t.Side)
		if t == a || spec.Terms.Versus {
			board := t.Card
			board.Message, board.Rev, board.Shown, board.Missed = "", 0, 0, false
			spec.Boards = append(spec.Boards, board)
		}
	}
	return spec
}

// makeWay frees a person for the match that they have been given. Nobody can keep
// two live clocks, and a typed move must not go to the bot by default.
func (c *change) makeWay(paired *records.Ticket) {
	user := paired.Side.User
	for _, t := range c.tickets(records.UserTickets(user)) {
		if waiting(t) && !t.Terms.Slow && !paired.Terms.Slow {
			c.close(t, records.TicketPlaying)
		}
		if t.Meanwhile != "" {
			records.List(records.CurrentKey(user)).Remove(c.tx, t.Meanwhile)
		}
	}
}
