package queue

import (
	"cmp"
	"context"
	"slices"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord/delivery"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/records"
)

// Artist draws a ticket's messages.
type Artist struct {
	// Card draws the waiting card. The name is as typed, or empty if it is deleted.
	Card func(t *records.Ticket, name, language string) chat.Message
	// Ping draws the message that pings the ticket's role.
	Ping func(t *records.Ticket, language string) chat.Message
}

// card is a ticket's message, as a [delivery.Subject].
type card struct {
	service     *Service
	id, channel string
}

func (s *Service) snapshot(tx *records.Tx, t *records.Ticket) delivery.Snapshot {
	name, settings := "", records.SettingsKey(t.Card.Guild).Get(tx)
	language := cmp.Or(settings.Language, t.Card.Locale)
	if user := t.Side.User; user != "" {
		member := cmp.Or(records.MemberKey(t.Card.Guild, user).Get(tx), records.Member{Name: t.Side.Name})
		name = people.Names([]records.Member{member}, settings, s.Challenges.Bot.Name)[0]
	}
	snap := delivery.Snapshot{
		Subject: card{s, t.ID, t.Card.Channel}, Rev: t.Card.Rev, Final: closed(t), Optional: closed(t),
		Stored: delivery.Progress{Message: t.Card.Message, Shown: t.Card.Shown, Missed: t.Card.Missed},
		Draw:   func() chat.Message { return s.Artist.Card(t, name, language) },
		Current: func(ctx context.Context) (bool, error) {
			latest, err := records.TicketKey(t.ID).Read(ctx, s.Store)
			return latest == nil || latest.Card.Rev <= t.Card.Rev, err
		},
	}
	if t.Ping != "" {
		snap.Notices = []delivery.Notice{{ID: t.ID + "ping", Draw: func() chat.Message { return s.Artist.Ping(t, language) }}}
	}
	return snap
}

func (c card) Place() delivery.Place {
	return delivery.Place{Topic: "ticket/" + c.id, Channel: c.channel}
}

func (c card) Load(ctx context.Context) (snap delivery.Snapshot, err error) {
	err = records.View(ctx, c.service.Store, func(tx *records.Tx) error {
		t := records.TicketKey(c.id).Get(tx)
		if t == nil || t.Card.Rev == 0 {
			return delivery.ErrGone
		}
		snap = c.service.snapshot(tx, t)
		return nil
	})
	return snap, err
}

// Record leaves the ticket's chore where it is, since that may be for a pairing.
func (c card) Record(ctx context.Context, r delivery.Receipt) (surplus string, err error) {
	err = records.Update(ctx, c.service.Store, func(tx *records.Tx) error {
		key := records.TicketKey(c.id)
		t := key.Get(tx)
		if surplus = ""; t == nil {
			return nil
		}
		if slices.Contains(r.Notices, t.ID+"ping") {
			t.Ping = ""
		}
		surplus = t.Card.Delivered(r.Message, r.Shown, r.Missed)
		key.Put(tx, t)
		return nil
	})
	return surplus, err
}

func (c card) ChannelGone(ctx context.Context) error {
	return c.service.unprompted(ctx, func(change *change) error {
		if t := change.ticket(c.id); t != nil {
			change.drop(t)
		}
		return nil
	})
}
