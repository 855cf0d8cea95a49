package tournament

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/play/challenge"
	"github.com/parlor/parlor/internal/play/tournament/format"
	"github.com/parlor/parlor/internal/records"
)

var (
	// ErrStarted says that the tournament has started since the person looked, so that
	// leaving it now could not be undone.
	ErrStarted = errors.New("the tournament has started")
	// ErrWhichChannel says that the entrants are channels, and none was named.
	ErrWhichChannel = errors.New("a channel must be named")

	errNotIn   = games.Refuse("You are not in this tournament. Its card says whether you can still join.")
	errRemoved = games.Refuse("An organiser has removed this entrant from the tournament. Ask them about it.")
)

// Join enters the person, or a channel if the entrants are channels. In an arena it
// also ends their pause. It says whether the tournament has started.
func (s *Service) Join(ctx context.Context, ix *chat.Interaction, id string, channel *chat.Channel) (started bool, err error) {
	err = s.act(ctx, ix, id, func(c *change) error {
		started = c.Phase == records.Live
		e := records.Entrant{User: ix.User.ID}
		switch {
		case c.Phase == records.Live && c.Kind() != format.Arena:
			return games.Refuse("This tournament has started, so nobody can join it. `/tournament list` shows any others.")
		case c.Terms.Versus && channel == nil:
			return ErrWhichChannel
		case c.Terms.Versus:
			b := match.NewBoard(ix, *channel)
			e.Channel, e.ChannelName, e.Parent, e.PublicThread, e.Files = b.Channel, channel.Name, b.Parent, b.PublicThread, b.Files
			if err := challenge.Usable(*channel); err != nil {
				return err
			}
		}
		c.Stale = true
		if i := c.Find(e.Key()); i >= 0 {
			return c.rejoin(i)
		}
		side := c.side(e)
		side.Roles = match.Roles(ix.GuildID, ix.Roles)
		if err := cmp.Or(c.mayEnter(ix, e), s.admit(ctx, c.Terms, side)); err != nil {
			return err
		}
		if c.Phase == records.Live && c.Rules.Join() == 0 {
			return games.Refuse("This arena's time is up, and its last games are being played. `/tournament list` shows any others.")
		}
		records.Meet(c.tx, ix.GuildID, ix.User.ID, ix.User.Name, ix.User.Username)
		c.Entrants = append(c.Entrants, e)
		return nil
	})
	return started, err
}

func (c *change) mayEnter(ix *chat.Interaction, e records.Entrant) error {
	switch {
	case slices.Contains(c.Barred, e.Key()):
		return errRemoved
	case len(c.Entrants) >= c.Limit():
		return games.Refuse("This tournament has %d entrants, which is the limit. A place opens only if one of them leaves before the start.", c.Limit())
	case !c.Terms.Versus && !c.Near(ix):
		return games.Refuse("This tournament is played in %s. Join it there.", markup.Channel(c.Card.Channel))
	case c.Terms.Versus && c.Own(ix) >= 0 && people.MayOrganise(c.tx, ix) != nil:
		return games.Refuse("You have entered %s, and only an organiser can enter several channels. Ask someone in the other channel to press **Join**.",
			markup.Channel(c.Entrants[c.Own(ix)].Channel))
	}
	return nil
}

func (c *change) rejoin(i int) error {
	switch {
	case c.Entrants[i].Removed:
		return errRemoved
	case c.Left(i):
		return games.Refuse("Whoever has left a tournament cannot come back to it. `/tournament list` shows any others.")
	case c.Phase == records.Live && c.Rules.Resume(seedOf(i)):
		return nil
	case c.Terms.Versus:
		return games.Refuse("%s is already in this tournament. Its matches will be posted there.", markup.Channel(c.Entrants[i].Channel))
	}
	return games.Refuse("You are already in this tournament. Each of your matches will be posted for you.")
}

// Playing returns the index of the entrant that an interaction may pause or take
// out, or refuses it.
func (s Scene) Playing(ix *chat.Interaction) (int, error) {
	switch i := s.Own(ix); {
	case s.Phase == records.Over:
		return i, errOver
	case i < 0 && s.Terms.Versus:
		return i, games.Refuse("You have entered no channel in this tournament. Ask whoever entered yours, or an organiser.")
	case i < 0 || s.Left(i):
		return i, errNotIn
	default:
		return i, nil
	}
}

// Leave takes the person, or the channel that they entered, out. Once the tournament
// has started that must be confirmed.
func (s *Service) Leave(ctx context.Context, ix *chat.Interaction, id string, confirmed bool) error {
	return s.act(ctx, ix, id, func(c *change) error {
		i, err := c.Playing(ix)
		switch {
		case err != nil:
			return err
		case c.Phase == records.Live && !confirmed:
			return ErrStarted
		}
		c.withdraw(i)
		return nil
	})
}

// Pause stops an arena from pairing the person, or the channel that they entered.
func (s *Service) Pause(ctx context.Context, ix *chat.Interaction, id string) error {
	return s.act(ctx, ix, id, func(c *change) error {
		i, err := c.Playing(ix)
		switch {
		case err != nil:
			return err
		case c.Phase != records.Live || c.Kind() != format.Arena:
			return games.Refuse("Only an arena that has started can be paused. To get out of this tournament, use **Leave**.")
		case !c.Rules.Pause(seedOf(i)):
			return games.Refuse("You are not being paired as it is. Press **Join** to play on.")
		}
		c.Stale = true
		return nil
	})
}

// Removable returns the index of the entrant with a key, or refuses it.
func (s Scene) Removable(key string) (int, error) {
	switch i := s.Find(key); {
	case s.Phase == records.Over:
		return i, errOver
	case i < 0 || s.Left(i):
		return i, games.Refuse("That entrant is not in this tournament. Pick one from the list.")
	default:
		return i, nil
	}
}

// Remove takes an entrant out for good, on an organiser's word.
func (s *Service) Remove(ctx context.Context, ix *chat.Interaction, id, key string) error {
	return s.act(ctx, ix, id, func(c *change) error {
		i, err := c.Removable(key)
		if err := cmp.Or(people.MayOrganise(c.tx, ix), err); err != nil {
			return err
		}
		if c.Phase == records.Invited {
			c.Barred = append(c.Barred[max(0, len(c.Barred)+1-maxPeople):], key)
		}
		c.Entrants[i].Removed = true
		c.withdraw(i)
		return nil
	})
}

func (c *change) withdraw(i int) {
	switch c.Stale = true; c.Phase {
	case records.Invited:
		c.Entrants = slices.Delete(c.Entrants, i, i+1)
	case records.Live:
		// A game that they have finished counts as it was played.
		if c.takeResults(); c.Phase == records.Live {
			c.Rules.Withdraw(seedOf(i))
		}
	case records.Over:
	}
}

// Bring says whether a person may post the card afresh where they are: an entrant
// or an organiser, in the card's channel. An organiser also gives a league whose
// channel was deleted a new one.
func (s *Service) Bring(ctx context.Context, ix *chat.Interaction, id string) (may bool, err error) {
	_, err = s.update(ctx, Ref{ix.GuildID, id}, func(c *change) error {
		organiser := people.MayOrganise(c.tx, ix) == nil
		if c.Card.Channel == "" && organiser && challenge.Usable(ix.Channel) == nil {
			c.moveCard(match.NewBoard(ix, ix.Channel))
		}
		may = c.Card.Channel == ix.Channel.ID && (organiser || c.Own(ix) >= 0)
		c.answered = may
		return nil
	})
	return may, err
}

func (c *change) moveCard(to records.Board) {
	to.Rev = c.Card.Rev
	c.Card, c.urgent = to, true
}

// ChannelGone takes a deleted channel out of its server's tournaments.
func (s *Service) ChannelGone(ctx context.Context, guild, channel string) error {
	return s.updateOpen(ctx, guild, func(c *change) { c.loseChannel(channel) })
}

// CardGone is [Service.ChannelGone] for the channel of a tournament that may be over.
func (s *Service) CardGone(ctx context.Context, ref Ref, channel string) error {
	_, err := s.update(ctx, ref, func(c *change) error { c.loseChannel(channel); return nil })
	return unlessGone(err)
}

func (c *change) loseChannel(channel string) {
	for i, e := range slices.Backward(c.Entrants) {
		if e.Channel == channel || e.Parent == channel {
			c.withdraw(i)
		}
	}
	if c.Card.Channel != channel && c.Card.Parent != channel {
		return
	}
	// Like its matches, a tournament in a thread goes on in the thread's channel.
	home := records.Board{Guild: c.Guild(), Locale: c.Card.Locale}
	if c.Card.Parent != channel && c.Phase != records.Over {
		home.Channel = c.Card.Parent
	}
	if c.moveCard(home); home.Channel == "" && !c.Terms.Versus && c.Phase != records.Over {
		c.callOff(records.Unreachable)
	}
}

// updateOpen changes each of a server's tournaments that is not over.
func (s *Service) updateOpen(ctx context.Context, guild string, act func(*change)) error {
	ids, err := records.Key[[]string](records.OpenTournaments(guild)).Read(ctx, s.Store)
	for _, id := range ids {
		_, failure := s.update(ctx, Ref{guild, id}, func(c *change) error {
			if c.Phase != records.Over {
				act(c)
			}
			return nil
		})
		err = errors.Join(err, unlessGone(failure))
	}
	return err
}
