package queue

import (
	"context"
	"encoding/json"

	"github.com/parlor/parlor/internal/records"
)

// ExportPerson returns a person's tickets, which name nobody else.
func (s *Service) ExportPerson(ctx context.Context, user string) (json.RawMessage, error) {
	var all []*records.Ticket
	err := records.View(ctx, s.Store, func(tx *records.Tx) error {
		for _, id := range records.UserTickets(user).Get(tx) {
			if t := records.TicketKey(id).Get(tx); t != nil {
				all = append(all, t)
			}
		}
		return nil
	})
	if err != nil || all == nil {
		return nil, err
	}
	return json.Marshal(all)
}

// ErasePerson ends a person's waits, and takes them off their tickets and cards.
func (s *Service) ErasePerson(ctx context.Context, user string) error {
	return s.unprompted(ctx, func(c *change) error {
		list := records.UserTickets(user)
		for _, t := range c.tickets(list) {
			if waiting(t) {
				c.close(t, records.TicketLeft)
			} else if t.Card.Rev > 0 {
				c.touch(t)
			}
			t.Side, t.Rating, t.Meanwhile = records.Side{}, 0, ""
			c.keep(t)
		}
		c.tx.Delete(string(list))
		return nil
	})
}

// LeaveServer ends the waits in a server that has removed the bot.
func (s *Service) LeaveServer(ctx context.Context, guild string) error {
	return s.dropAll(ctx, guild, func(*records.Ticket) bool { return true })
}

// ChannelGone ends the waits in a channel that no longer exists, and in its threads.
func (s *Service) ChannelGone(ctx context.Context, guild, channel string) error {
	return s.dropAll(ctx, guild, func(t *records.Ticket) bool { return t.Card.Channel == channel || t.Card.Parent == channel })
}

func (s *Service) dropAll(ctx context.Context, guild string, gone func(*records.Ticket) bool) error {
	return s.unprompted(ctx, func(c *change) error {
		for e := range c.tx.Walk(records.GuildQueues(guild)) {
			for _, t := range c.tickets(records.List(e.Key)) {
				if gone(t) {
					c.drop(t)
				}
			}
		}
		return nil
	})
}

// drop ends a wait whose card can no longer be reached.
func (c *change) drop(t *records.Ticket) {
	if waiting(t) {
		c.close(t, records.TicketLeft)
	}
	t.Card.Rev, t.Card.Shown = 0, 0
	c.keep(t)
}
