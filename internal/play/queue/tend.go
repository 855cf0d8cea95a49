package queue

import (
	"context"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/records/chores"
)

// The queue's role is pinged for someone who has waited pingAfter, by when anyone
// else in the queue has been tried. A server gets one ping in pingsFromAll, and a
// person causes one in pingsFromOne.
const (
	pingAfter    = longestSearch
	pingsFromAll = time.Hour
	pingsFromOne = 6 * time.Hour
)

// Jobs returns the chore of a ticket.
func (s *Service) Jobs() chores.Jobs {
	return chores.Jobs{records.TendTicket: {Do: s.tend, Lease: 20 * time.Second}}
}

func (s *Service) tend(ctx context.Context, id string) (next *records.Chore, err error) {
	var t *records.Ticket
	err = s.unprompted(ctx, func(c *change) error {
		switch t = c.ticket(id); {
		case t == nil:
			return nil
		case closed(t) && t.Expires.Passed(c.now):
			c.delete(t)
			t = nil
			return nil
		}
		c.wake(t, 0)
		if c.review(t); closed(t) {
			return nil
		}
		err := c.pair(t)
		c.ping(t)
		return err
	})
	if err != nil || t == nil {
		return nil, err
	}
	// It is queued already, but may be the very entry that the runner now removes.
	return new(chore(t)), nil
}

func (c *change) delete(t *records.Ticket) {
	chore(t).Take(c.tx)
	records.TicketKey(t.ID).Delete(c.tx)
	if t.Side.User != "" {
		records.UserTickets(t.Side.User).Remove(c.tx, t.ID)
	}
}

// ping owes the server's queue role a ping for a ticket, if one is due.
func (c *change) ping(t *records.Ticket) {
	role, last := records.SettingsKey(t.Card.Guild).Get(c.tx).QueueRole, records.QueuePingKey(t.Card.Guild)
	if role != t.Ping {
		t.Ping = ""
	}
	if role == "" || closed(t) || c.now.Sub(t.Since) < pingAfter || last.Get(c.tx).Add(pingsFromAll) > c.now {
		return
	}
	pinged := func(o *records.Ticket) bool { return o.Pinged && o.Card.Guild == t.Card.Guild }
	if !slices.ContainsFunc(c.tickets(records.UserTickets(t.Side.User)), pinged) {
		t.Ping, t.Pinged = role, true
		last.Put(c.tx, c.now)
	}
}
