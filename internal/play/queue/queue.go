// Package queue pairs people who wait for an opponent.
//
// Each wait is a [records.Ticket], listed in its server's queue and, if it is good
// everywhere, in the shared one. Joining, leaving and pairing all write those lists,
// so of two people who join at once, one commits second and finds the other. A
// pairing closes both tickets and opens their match in one commit.
//
// A ticket always has a chore, which looks for an opponent again, makes up for a
// card that a crash left out of date, and in the end deletes the ticket.
package queue

import (
	"context"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/discord/delivery"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/play/challenge"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/storage"
)

const (
	// A wait lasts as long as an invitation of the same pace.
	liveWait = 10 * time.Minute
	slowWait = 24 * time.Hour
	// A person may wait in maxWaits queues, and have maxTickets stored.
	maxWaits   = 5
	maxTickets = 100
	// maxQueue is the most people in one queue. Only blocks keep one long.
	maxQueue = 200
	// Whoever leaves maxNoShows of their stored pairings unplayed sits out for noShowPause.
	maxNoShows  = 2
	noShowPause = 15 * time.Minute
)

// Service is safe for concurrent use. All of its fields are required.
type Service struct {
	Store      storage.Store
	Host       *match.Host
	Catalog    catalog.Catalog
	Challenges *challenge.Service
	Courier    *delivery.Courier
	Clock      clock.Clock
	Artist     Artist
}

// Result is what a change has led to. Pass it to [Service.Announce] once the
// interaction is answered.
type Result struct {
	// Card is the person's own waiting card.
	Card delivery.Snapshot
	// Scene is the match that they have been given, if any.
	Scene match.Scene
	// owed has the cards that are out of date.
	owed []delivery.Snapshot
}

// Announce brings the cards up to date. The match is the caller's to announce.
func (s *Service) Announce(r Result) {
	for _, card := range r.owed {
		s.Courier.Converge(card)
	}
}

// Join pairs a person at once or has them wait. If they wait for the same match
// already, they keep their place, and their card comes to where they are.
func (s *Service) Join(ctx context.Context, ix *chat.Interaction, req challenge.Request, everywhere bool) (Result, error) {
	if ix.GuildID == "" {
		return Result{}, games.Refuse("The queue pairs people in servers. Use `/queue` in one.")
	}
	_, terms, err := req.Plan(true)
	switch {
	case err != nil:
		return Result{}, err
	case terms.MinSeats > 2:
		return Result{}, games.Refuse("%s takes at least %d players, and the queue pairs two. Gather them with `/%s open:true`.",
			locale.Text(req.Game.Info().Name), terms.MinSeats, terms.Game)
	}
	if err := challenge.Usable(ix.Channel); err != nil {
		return Result{}, err
	}
	id := match.DeriveID([]byte(ix.Token), ix.ID, "ticket")
	return s.update(ctx, func(c *change) (*records.Ticket, error) {
		if t := c.ticket(id); t != nil {
			return t, c.readMatch(t)
		}
		t, err := c.enter(&records.Ticket{
			ID: id, State: records.TicketWaiting, Terms: terms, Everywhere: everywhere, Since: c.now,
			Side: match.PersonSide(c.tx, ix), Card: match.NewBoard(ix, ix.Channel),
		})
		if err != nil {
			return nil, err
		}
		if err := c.pair(t); err != nil {
			return nil, err
		}
		if waiting(t) {
			c.touch(t)
			return t, nil
		}
		// They have just asked for it, so it is where their typed moves go.
		c.scene, err = s.Host.Resume(c.tx, ix, t.Match)
		return t, err
	})
}

// enter puts a new ticket in its queues, or renews the one that it repeats.
func (c *change) enter(t *records.Ticket) (*records.Ticket, error) {
	own := c.tickets(records.UserTickets(t.Side.User))
	if err := c.admit(t, own); err != nil {
		return nil, err
	}
	switch i := slices.IndexFunc(own, func(old *records.Ticket) bool { return waiting(old) && old.Queue() == t.Queue() }); {
	case i >= 0 && own[i].Card.Channel == t.Card.Channel:
		own[i].Side, own[i].Everywhere = t.Side, t.Everywhere
		t = own[i]
	case len(own) >= maxTickets:
		return nil, games.Refuse("You have joined the queue %d times within about an hour, which is the limit. Try again later.", maxTickets)
	case i >= 0:
		t.Since = own[i].Since
		c.close(own[i], records.TicketMoved)
	case len(slices.DeleteFunc(own, closed)) >= maxWaits:
		return nil, games.Refuse("You are waiting in %d queues, which is the limit. Press **Leave** on one of your cards first.", maxWaits)
	}
	t.Rating = stats.RatingOf(c.tx, t.Side, stats.Ladder{Game: t.Terms.Game, Variant: t.Terms.Variant})
	t.Expires = c.now.Add(liveWait)
	if t.Terms.Slow {
		t.Expires = c.now.Add(slowWait)
	}
	c.loaded[t.ID] = t
	records.UserTickets(t.Side.User).Add(c.tx, t.ID)
	t.SharedQueue().Remove(c.tx, t.ID)
	for _, queue := range queues(t) {
		if queue.Add(c.tx, t.ID); len(queue.Get(c.tx)) > maxQueue {
			return nil, games.Refuse("This queue has %d people in it, which is the limit. Try again in a few minutes.", maxQueue)
		}
	}
	c.keep(t)
	return t, nil
}

// admit refuses a new ticket that could lead to no match. own has the person's others.
func (c *change) admit(t *records.Ticket, own []*records.Ticket) error {
	if err := c.Host.Admit(c.tx, t.Terms, t.Side, t.Card); err != nil {
		return err
	}
	if t.Everywhere && !c.mayCross(t) {
		return games.Refuse("This server's queue does not reach other servers. Leave `everywhere` out, or ask an admin to allow it with `/settings`.")
	}
	var missed []records.Instant
	for _, old := range own {
		if old.Match == "" {
			continue
		}
		if m := records.MatchKey(old.Match).Get(c.tx); m != nil && noShow(m, t.Side.User) {
			missed = append(missed, records.Unix(m.End.At))
		}
	}
	if len(missed) < maxNoShows {
		return nil
	}
	if again := slices.Max(missed).Add(noShowPause); !again.Passed(c.now) {
		return games.Refuse("You have lately left %d matches from the queue without a move, and their players waited in vain. You can join it again %s.",
			len(missed), markup.Relative(time.UnixMilli(int64(again))))
	}
	return nil
}

// noShow says whether a person voided a match by leaving it before their first move.
func noShow(m *records.Match, user string) bool {
	seat := m.PartOf(user)
	if m.End == nil || seat == games.NoSeat || m.Sides[seat].Step > 0 {
		return false
	}
	return (m.End.Cause == records.TimedOut || m.End.Cause == records.Resigned) && (m.End.By == seat || m.End.By == games.NoSeat)
}

// readMatch reads the match that a ticket has led to, if any.
func (c *change) readMatch(t *records.Ticket) (err error) {
	if t.Match != "" {
		c.scene, err = c.Host.Read(c.tx, t.Match)
	}
	return err
}

// own returns the ticket of a card whose button its owner has pressed.
func (c *change) own(ix *chat.Interaction, id string) (*records.Ticket, error) {
	switch t := c.ticket(id); {
	case t == nil:
		return nil, games.Refuse("This wait is over. Start another with `/queue`.")
	case t.Side.User != ix.User.ID || t.Card.Channel != ix.Channel.ID:
		return nil, games.Refuse("This is someone else's place in the queue. Take your own with `/queue`.")
	default:
		return t, nil
	}
}

// Leave takes a person out of a queue. A wait that is over stays as it ended.
func (s *Service) Leave(ctx context.Context, ix *chat.Interaction, id string) (Result, error) {
	return s.update(ctx, func(c *change) (*records.Ticket, error) {
		t, err := c.own(ix, id)
		switch {
		case err != nil:
			return nil, err
		case t.State == records.TicketPaired:
			return nil, games.Refuse("You have an opponent already. Use `/board` to see the match, or `/resign` to give it up.")
		case waiting(t):
			c.close(t, records.TicketLeft)
		}
		return t, nil
	})
}

// Meanwhile starts a match against the bot for someone who goes on waiting. It is
// slow, so that it keeps when they are paired. None is started if the wait is over,
// or if an earlier one is still live, whose id is then returned.
func (s *Service) Meanwhile(ctx context.Context, ix *chat.Interaction, id string) (r Result, earlier string, err error) {
	r, err = s.update(ctx, func(c *change) (*records.Ticket, error) {
		earlier = ""
		t, err := c.own(ix, id)
		if err != nil || closed(t) {
			return t, err
		}
		if t.Meanwhile != "" {
			if m := records.MatchKey(t.Meanwhile).Get(c.tx); m != nil && m.Phase != records.Over {
				earlier = m.ID
				return t, nil
			}
		}
		game := s.Catalog.Game(t.Terms.Game)
		if game == nil {
			return nil, match.ErrGone
		}
		c.scene, err = s.Challenges.AgainstBot(c.tx, ix, challenge.Request{Game: game, Options: t.Terms.Options, Slow: true})
		if err != nil {
			return nil, err
		}
		t.Meanwhile = c.scene.Match.ID
		c.keep(t)
		return t, nil
	})
	return r, earlier, err
}
