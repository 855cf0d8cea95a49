package match

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

// lookedAway is how long a challenger is taken to keep watching an invitation.
const lookedAway = 30 * time.Second

// ErrOwnChallenge refuses a challenger who tries to answer their own invitation.
var ErrOwnChallenge = games.Refuse("This is your own challenge, so someone else has to answer it. Press **Cancel** to withdraw it.")

func vacant(s records.Side) bool   { return s.Kind == records.Vacant }
func unseated(s records.Side) bool { return s.Awaited || vacant(s) }

// answer is act for the buttons of an invitation.
func (h *Host) answer(ctx context.Context, ix *chat.Interaction, id string, act func(*change) error) (Scene, error) {
	return h.act(ctx, ix, id, func(c *change) error {
		switch m := c.Match; {
		case m.Board(ix.Channel.ID) == nil:
			return c.Elsewhere(ix.Channel.ID)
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
		if c.actor == games.NoSeat && m.Code == "" {
			c.actor = games.Seat(slices.IndexFunc(m.Sides, vacant))
		}
		if err := c.invited(ix); err != nil {
			return err
		}
		was, side := m.Sides[c.actor], ChannelSide(ix)
		if was.Kind != records.Team {
			side = PersonSide(c.tx, ix)
		}
		side.Tally, side.GuildName, side.ChannelName = was.Tally, was.GuildName, was.ChannelName
		return c.takeSeat(side, *m.Board(ix.Channel.ID))
	})
}

// Join takes the vacant seat of a match that was offered by a code, with a board
// in the interaction's channel. guildName is what the other server is shown.
func (h *Host) Join(ctx context.Context, ix *chat.Interaction, id, guildName string) (Scene, error) {
	return h.act(ctx, ix, id, func(c *change) error {
		m := c.Match
		switch {
		case m.State.Data != nil:
			return games.Refuse("That code has been used already. Ask for a new one from `/versus invite`.")
		case m.Phase == records.Over:
			return games.Refuse("That code has expired or was withdrawn. Ask for a new one from `/versus invite`.")
		case m.Board(ix.Channel.ID) != nil:
			return games.Refuse("A channel cannot challenge itself. Use the code in another channel.")
		case m.Creator == ix.User.ID:
			return games.Refuse("This is your own invitation. Give the code to someone in the other channel.")
		}
		side, board := ChannelSide(ix), NewBoard(ix, ix.Channel)
		if m.Sides[m.Home].Kind == records.Person {
			side = PersonSide(c.tx, ix)
		}
		side.GuildName, side.ChannelName = guildName, ix.Channel.Name
		c.actor, m.Boards = games.Seat(slices.IndexFunc(m.Sides, vacant)), append(m.Boards, board)
		c.followServerLanguages()
		return c.takeSeat(side, board)
	})
}

// takeSeat puts the actor's side in its seat.
func (c *change) takeSeat(side records.Side, board records.Board) error {
	m := c.Match
	if side.Kind == records.Person {
		if vacant(m.Sides[c.actor]) && (people.Blocks(c.tx, m.Creator, side.User) || people.Blocks(c.tx, side.User, m.Creator)) {
			return errNotYours(m)
		}
		if err := c.room(side.User, board); err != nil {
			return err
		}
	}
	if board.Guest {
		// The server may have added the bot since the invitation, which is still none of its own.
		side.Guild = ""
	}
	m.Sides[c.actor] = side
	return c.seated()
}

func errNotYours(m *records.Match) error {
	return games.Refuse("This challenge is for someone else. Start a match of your own with `/%s`.", m.Game)
}

// invited refuses anyone whose answer the invitation is not waiting for.
func (c *change) invited(ix *chat.Interaction) error {
	switch m := c.Match; {
	case ix.User.ID == m.Creator:
		return ErrOwnChallenge
	case c.actor == games.NoSeat:
		return errNotYours(m)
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
		c.vacate(c.actor)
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
		case m.Seated() < 2:
			return games.Refuse("Nobody has joined yet. Wait for someone to press **Accept**.")
		case m.Seated() < m.MinSeats:
			return games.Refuse("This game takes at least %d players. Wait for more to press **Accept**.", m.MinSeats)
		}
		m.Sides = slices.DeleteFunc(m.Sides, unseated)
		m.Home = m.PartOf(m.Creator)
		c.actor = m.Home
		return c.seated()
	})
}

// AddBot gives a vacant seat at one's own table to the bot. If seated is not 0, it is how
// many sides the person saw, so that a double tap seats one bot.
func (h *Host) AddBot(ctx context.Context, ix *chat.Interaction, id string, seated int) (Scene, error) {
	return h.answer(ctx, ix, id, func(c *change) error {
		m := c.Match
		switch {
		case ix.User.ID != m.Creator:
			return games.Refuse("Only the challenger can add a bot. Press **Accept** to take a seat yourself.")
		case !m.OpenTable():
			return games.Refuse("This invitation has no seat for a bot. Start `/%s` alone to play one.", m.Game)
		case seated != 0 && seated != m.Seated():
			return stale(games.Refuse("The table has just changed. Press **Add a bot** again if you want another."))
		}
		home := m.Sides[m.Home]
		m.Sides[slices.IndexFunc(m.Sides, vacant)] = records.Side{
			Kind: records.Bot, Name: h.opts.Bot.Name, Guild: home.Guild, Channel: home.Channel, Parent: home.Parent,
		}
		m.Level = cmp.Or(m.Level, games.Medium)
		return c.seated()
	})
}

// Unseat gives up a seat that one has taken in someone else's invitation.
func (h *Host) Unseat(ctx context.Context, ix *chat.Interaction, id string) (Scene, error) {
	return h.answer(ctx, ix, id, func(c *change) error {
		switch m := c.Match; {
		case ix.User.ID == m.Creator:
			return ErrOwnChallenge
		case c.actor == games.NoSeat || unseated(m.Sides[c.actor]):
			return games.Refuse("You have no seat in this game. Press **Accept** to take one.")
		}
		c.vacate(c.actor)
		return nil
	})
}

// vacate takes a guest out of an invitation. An open one goes on without them.
func (c *change) vacate(seat games.Seat) {
	m := c.Match
	if !slices.ContainsFunc(m.Sides, vacant) {
		c.finish(records.End{Cause: records.Declined, By: seat, Void: true})
		return
	}
	m.Sides[seat] = records.Side{Kind: records.Vacant}
	c.rename()
	c.touch()
}

// seated follows every change of who sits in an invitation. It admits the sides,
// and starts the match once none is missing.
func (c *change) seated() error {
	m := c.Match
	if err := c.admit(); err != nil {
		return err
	}
	c.rename()
	c.touch()
	m.Unrated = stats.WhyUnrated(c.tx, m, c.host.opts.Clock.Now())
	if slices.ContainsFunc(m.Sides, unseated) {
		return nil
	}
	m.Held = m.Policy.Paired && !m.Policy.Private
	c.wantThreads()
	for i := range m.Sides {
		side := &m.Sides[i]
		side.Roles = nil
		if m.Held && side.User != "" {
			side.Quiet = side.Quiet || records.ProfileKey(side.User).Get(c.tx).NoPings
		}
		if side.Kind == records.Team {
			side.VoterRoles = records.SettingsKey(side.Guild).Get(c.tx).Roles
		}
	}
	// A board in a new thread pings by itself.
	if home := m.Board(m.Sides[m.Home].Channel); c.actor != m.Home && c.now.Sub(m.Began) > lookedAway && home.Thread != records.ThreadWanted {
		c.notify(records.Accepted, m.Home)
	}
	m.Phase, m.Expires = records.Live, 0
	if m.Mode == games.Demo {
		m.Expires = c.now.Add(demoLength)
	}
	return c.startRound()
}
