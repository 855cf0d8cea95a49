package queue

import (
	"context"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
)

const (
	// A closed ticket is stored for keepClosed, so that no-shows can be counted.
	keepClosed = time.Hour
	// A card that is owed is tried again every deliveryRetry.
	deliveryRetry = 10 * time.Second
	// A wait is held to the rules, and looks for an opponent, this often.
	liveReview = time.Minute
	slowReview = 15 * time.Minute
)

// change is one attempt to change some tickets. It runs again after a conflict.
type change struct {
	*Service
	tx  *records.Tx
	now records.Instant
	// loaded has the one copy of each ticket, and kept those that are to be saved.
	loaded map[string]*records.Ticket
	kept   []*records.Ticket
	scene  match.Scene
}

// update commits what act does. act returns the ticket of whoever asked, if any.
func (s *Service) update(ctx context.Context, act func(*change) (*records.Ticket, error)) (r Result, err error) {
	err = records.Update(ctx, s.Store, func(tx *records.Tx) error {
		c := &change{Service: s, tx: tx, now: records.Unix(s.Clock.Now()), loaded: map[string]*records.Ticket{}}
		own, err := act(c)
		if err != nil {
			return err
		}
		r = Result{Scene: c.scene}
		for _, t := range c.kept {
			if c.save(t); t.Owes() {
				r.owed = append(r.owed, s.snapshot(tx, t))
			}
		}
		if own != nil {
			r.Card = s.snapshot(tx, own)
		}
		return nil
	})
	return r, err
}

// unprompted is update for a change that answers nobody.
func (s *Service) unprompted(ctx context.Context, act func(*change) error) error {
	r, err := s.update(ctx, func(c *change) (*records.Ticket, error) { return nil, act(c) })
	if err != nil {
		return err
	}
	if r.Scene.Match != nil {
		s.Host.Announce(r.Scene)
	}
	s.Announce(r)
	return nil
}

func waiting(t *records.Ticket) bool { return t.State == records.TicketWaiting }
func closed(t *records.Ticket) bool  { return !waiting(t) }

// queues returns the lists that a waiting ticket is in.
func queues(t *records.Ticket) []records.List {
	if t.Everywhere {
		return []records.List{t.Queue(), t.SharedQueue()}
	}
	return []records.List{t.Queue()}
}

// ticket returns nil if there is none.
func (c *change) ticket(id string) *records.Ticket {
	if c.loaded[id] == nil {
		c.loaded[id] = records.TicketKey(id).Get(c.tx)
	}
	return c.loaded[id]
}

// tickets reads a list, and drops from it those that were set aside as damaged.
func (c *change) tickets(list records.List) (all []*records.Ticket) {
	for _, id := range list.Get(c.tx) {
		if t := c.ticket(id); t != nil {
			all = append(all, t)
		} else {
			list.Remove(c.tx, id)
		}
	}
	return all
}

// keep has a ticket saved.
func (c *change) keep(t *records.Ticket) {
	if !slices.Contains(c.kept, t) {
		c.kept = append(c.kept, t)
	}
}

// touch marks a ticket's card out of date.
func (c *change) touch(t *records.Ticket) {
	t.Card.Rev++
	c.keep(t)
}

// wake has a ticket looked at by a time, or with 0, when it next needs to be.
func (c *change) wake(t *records.Ticket, at records.Instant) {
	chore(t).Take(c.tx)
	t.Wake = at
	c.keep(t)
}

// close ends a wait.
func (c *change) close(t *records.Ticket, why records.TicketState) {
	for _, queue := range queues(t) {
		queue.Remove(c.tx, t.ID)
	}
	t.State, t.Ping, t.Side.Roles, t.Expires = why, "", nil, c.now.Add(keepClosed)
	if t.Pinged {
		t.Expires = c.now.Add(pingsFromOne)
	}
	if c.keep(t); t.Card.Rev > 0 {
		c.touch(t)
	}
}

func chore(t *records.Ticket) records.Chore {
	return records.Chore{Kind: records.TendTicket, Subject: t.ID, At: t.Wake}
}

// save writes a ticket, and brings its chore forward if it needs attention sooner.
func (c *change) save(t *records.Ticket) {
	chore(t).Take(c.tx)
	times := []records.Instant{t.Expires}
	if t.Wake != 0 {
		times = append(times, t.Wake)
	}
	if t.Owes() {
		times = append(times, c.now.Add(deliveryRetry))
	}
	switch ping := t.Since.Add(pingAfter); {
	case closed(t):
	case ping > c.now:
		times = append(times, ping)
	case t.Terms.Slow:
		times = append(times, c.now.Add(slowReview))
	default:
		times = append(times, c.now.Add(liveReview))
	}
	t.Wake = slices.Min(times)
	chore(t).Add(c.tx)
	records.TicketKey(t.ID).Put(c.tx, t)
}
