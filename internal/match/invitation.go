package match

import (
	"context"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

// lookedAway is how long a challenger is taken to keep watching an invitation.
const lookedAway = 30 * time.Second

func vacant(s records.Side) bool   { return s.Kind == records.Vacant }
func unseated(s records.Side) bool { return s.Awaited || vacant(s) }

// answer is act for the buttons of an invitation.
func (h *Host) answer(ctx context.Context, ix *chat.Interaction, id string, act func(*change) error) (Scene, error) {
	return h.act(ctx, ix, id, func(c *change) error {
		switch m := c.Match; {
		case m.Board(ix.Channel.ID) == nil:
			return errElsewhere
		case m.Phase == records.Live:
			return stale(games.Refuse("This match has already started. Start one of your own with `/%s`.", m.Game))
		case m.Phase == records.Over:
			return stale(games.Refuse("This invitation is closed. Send a new one with `/%s`.", m.Game))
		}
		return act(c)
	})
}

// Accept takes a seat in an invitation, and starts the match if it was the last.
func (h *Host) Accept(ctx context.Context, ix *chat.Interaction, id string) (Scene, error) {
	return h.answer(ctx, ix, id, func(c *change) error {
		m := c.Match
		if c.actor == games.NoSeat && !m.Versus {
			c.actor = games.Seat(slices.IndexFunc(m.Sides, vacant))
		}
		if err := c.invited(ix); err != nil {
			return err
		}
		settings, err := Admit(c.tx, ix, c.game.Info())
		if err != nil {
			return err
		}
		if err := c.mayCross(settings); err != nil {
			return err
		}
		side := &m.Sides[c.actor]
		if side.Kind != records.Team {
			if err := roomForPerson(c.tx, ix.User.ID); err != nil {
				return err
			}
			person := c.person(ix, settings)
			person.Tally, person.GuildName, person.ChannelName = side.Tally, side.GuildName, side.ChannelName
			*side = person
		}
		side.Awaited = false
		c.touch()
		return c.startIfSeated()
	})
}

// invited refuses anyone whose answer the invitation is not waiting for.
func (c *change) invited(ix *chat.Interaction) error {
	switch m := c.Match; {
	case ix.User.ID == m.Creator:
		return games.Refuse("This is your own challenge, so someone else has to answer it. Press **Cancel** to withdraw it.")
	case c.actor == games.NoSeat:
		return games.Refuse("This challenge is for someone else. Start a match of your own with `/%s`.", m.Game)
	case !unseated(m.Sides[c.actor]):
		return games.Refuse("Your side is already in. The match starts when the others are.")
	}
	return nil
}

// Decline turns an invitation down.
func (h *Host) Decline(ctx context.Context, ix *chat.Interaction, id string) (Scene, error) {
	return h.answer(ctx, ix, id, func(c *change) error {
		if err := c.invited(ix); err != nil {
			return err
		}
		c.finish(records.End{Cause: records.Declined, By: c.actor, Void: true})
		return nil
	})
}

// Cancel withdraws one's own invitation.
func (h *Host) Cancel(ctx context.Context, ix *chat.Interaction, id string) (Scene, error) {
	return h.answer(ctx, ix, id, func(c *change) error {
		if ix.User.ID != c.Match.Creator {
			return games.Refuse("Only the challenger can cancel this invitation. Left alone, it expires.")
		}
		c.abort(records.Cancelled)
		return nil
	})
}

// Begin starts one's own open challenge without waiting for its other seats.
func (h *Host) Begin(ctx context.Context, ix *chat.Interaction, id string) (Scene, error) {
	return h.answer(ctx, ix, id, func(c *change) error {
		m := c.Match
		switch {
		case ix.User.ID != m.Creator:
			return games.Refuse("Only the challenger can begin early. The match also starts when every seat is taken.")
		case len(m.Seats(records.Person)) < 2:
			return games.Refuse("Nobody has joined yet. Wait for someone to press **Accept**.")
		}
		// Seats fill from the front, so nobody's seat changes.
		m.Sides = slices.DeleteFunc(m.Sides, vacant)
		return c.startIfSeated()
	})
}

// Opener returns the seat that will start an invitation's match, or NoSeat if
// several move at once. A game that panics here does so again on Accept, where
// the fault is reported.
func (h *Host) Opener(m *records.Match) (seat games.Seat) {
	defer func() {
		if recover() != nil {
			seat = games.NoSeat
		}
	}()
	if game := h.opts.Catalog.Game(m.Game); game != nil {
		if turns := game.Start(setup(m), chance(m, "start")).Status().Turns; len(turns) == 1 {
			return turns[0].Seat
		}
	}
	return games.NoSeat
}

func (c *change) startIfSeated() error {
	m := c.Match
	if slices.ContainsFunc(m.Sides, unseated) {
		return nil
	}
	if c.actor != m.Home && c.now.Sub(m.Began) > lookedAway {
		c.notify(records.Accepted, m.Home)
	}
	m.Phase, m.Expires = records.Live, 0
	if m.Mode == games.Demo {
		m.Expires = c.now.Add(demoLength)
	}
	return c.startRound()
}
