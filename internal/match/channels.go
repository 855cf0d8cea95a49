package match

import (
	"context"
	"errors"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

// Leave ends the matches of a server that the bot has been removed from.
func (h *Host) Leave(ctx context.Context, guild string) error {
	ids, err := records.Listed(ctx, h.opts.Store, records.GuildMatches(guild))
	return errors.Join(err, each(ids, func(id string) error {
		return h.unprompted(ctx, id, func(c *change) error {
			return c.dropBoards(func(b records.Board) bool { return b.Guild == guild })
		})
	}))
}

// ChannelGone drops the boards of a channel that no longer exists.
func (h *Host) ChannelGone(ctx context.Context, channel string) error {
	ids, err := records.Key[[]string](records.ChannelMatches(channel)).Read(ctx, h.opts.Store)
	for _, id := range ids {
		err = errors.Join(err, h.DropBoards(ctx, id, func(b records.Board) bool { return b.Channel == channel }))
	}
	return err
}

// DropBoards takes away boards whose channel is gone. A match that was played in a
// thread goes on in the thread's channel, so that deleting a thread, which many
// members may, is no way out of a lost position.
func (h *Host) DropBoards(ctx context.Context, id string, gone func(records.Board) bool) error {
	return h.unprompted(ctx, id, func(c *change) error {
		m := c.Match
		for i := range m.Boards {
			if b := &m.Boards[i]; gone(*b) {
				c.leaveThread(b)
			}
		}
		if m.Phase != records.Live || m.ForShow() || len(m.Boards) != 1 || m.Boards[0].Parent == "" || !gone(m.Boards[0]) {
			return c.dropBoards(gone)
		}
		b := m.Boards[0]
		c.relocate(records.Board{Guild: b.Guild, Channel: b.Parent})
		return nil
	})
}

// dropBoards takes boards away, and ends their match. A side that loses its channel
// loses to a side that keeps one.
func (c *change) dropBoards(gone func(records.Board) bool) error {
	m := c.Match
	// A channel takes its threads with it.
	lost := func(b records.Board) bool {
		card := m.Posting(b.Parent)
		return gone(b) || card != nil && gone(*card)
	}
	kept := slices.DeleteFunc(slices.Clone(m.Boards), lost)
	if len(kept) == len(m.Boards) {
		return nil
	}
	m.Boards, m.Cards = kept, slices.DeleteFunc(m.Cards, gone)
	switch {
	case m.Phase == records.Over:
	case m.Phase == records.Invited || len(m.Boards) == 0:
		c.abort(records.NoChannel)
	default:
		seat := slices.IndexFunc(m.Sides, func(s records.Side) bool { return m.Board(s.Channel) == nil })
		return c.forfeit(games.Seat(seat), records.NoChannel)
	}
	return nil
}

// Reclaim brings a person's match that has lost its channel in a server to the interaction's
// channel. A forum, for one, cannot take the board of a deleted post. The scene
// is empty if they have no such match.
func (h *Host) Reclaim(ctx context.Context, ix *chat.Interaction) (Scene, error) {
	scenes, err := h.listed(ctx, records.UserMatches(ix.User.ID))
	i := slices.IndexFunc(scenes, func(s Scene) bool { return s.Match.LacksBoard() && s.Match.Guild() == ix.GuildID })
	if err != nil || i < 0 {
		return Scene{}, err
	}
	return h.act(ctx, ix, scenes[i].Match.ID, func(c *change) error {
		if c.Match.Phase != records.Live || !c.Match.LacksBoard() {
			return c.Elsewhere(ix.Channel.ID)
		}
		// The others must be able to follow.
		if ix.Channel.PrivateThread || !ix.Channel.BotCanPost() {
			return games.Refuse("Your match has lost its channel, and cannot go on in this one. Use `/board` in a channel where I can post.")
		}
		here := ChannelSide(ix)
		if err := c.admitSide(here, here); err != nil {
			return err
		}
		c.relocate(NewBoard(ix, ix.Channel))
		return nil
	})
}

// relocate gives a match another board. Whoever is to move is told, and their
// clock starts again.
func (c *change) relocate(b records.Board) {
	m := c.Match
	old := m.Boards[0]
	b.Look, b.Locale, b.ServerLanguage = old.Look, old.Locale, old.ServerLanguage
	m.Boards, m.Moved = []records.Board{b}, true
	for i := range m.Sides {
		m.Sides[i].Channel, m.Sides[i].Parent = b.Channel, b.Parent
	}
	for i, t := range m.Turns {
		if t.Deadline == 0 {
			continue
		}
		m.Turns[i] = c.newTurn(t.Seat)
		if t.Seat != c.actor {
			c.notify(records.YourTurn, t.Seat)
		}
	}
	c.touch()
}
