package match

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

// lastPaint is how long a match that names nobody is kept, if its board has yet
// to show that it is over.
const lastPaint = 5 * time.Minute

// eraseInAll runs erase on each match of an index, whose keys end in a match's
// id. One that was set aside whole cannot be edited, so it is deleted.
func (h *Host) eraseInAll(ctx context.Context, index string, erase func(*change) error) error {
	ids, err := records.Listed(ctx, h.opts.Store, index)
	if err != nil {
		return err
	}
	return each(ids, func(id string) error {
		entry := records.Key[bool](index + id)
		// A fault in the first attempt sets the match aside, which lets the second pass.
		for range 2 {
			if err := h.unprompted(ctx, id, erase); err != nil {
				return err
			}
			if listed, err := entry.Read(ctx, h.opts.Store); err != nil || !listed {
				return err
			}
		}
		return records.Update(ctx, h.opts.Store, func(tx *records.Tx) error {
			if records.MatchKey(id).Exists(tx) {
				return errors.New("the match " + id + " is still listed after its erasure")
			}
			records.DamagedKey(id).Delete(tx)
			entry.Delete(tx)
			return nil
		})
	})
}

// ErasePerson takes a person out of every stored match. They resign those that are
// live, which writes their stats once more: call [stats.Forget] afterwards.
func (h *Host) ErasePerson(ctx context.Context, user string) error {
	return h.eraseInAll(ctx, records.Mentions(user), func(c *change) error {
		if err := c.withdraw(user); err != nil {
			return err
		}
		m := c.Match
		if m.Creator == user {
			m.Creator = ""
			m.Notices = slices.DeleteFunc(m.Notices, func(n records.Notice) bool { return n.Kind == records.Accepted })
		}
		for i := range m.Sides {
			side := &m.Sides[i]
			if side.User == user {
				unname(side)
			}
			delete(side.Voters, user)
			side.Quitters, side.Drawers = without(side.Quitters, user), without(side.Drawers, user)
		}
		c.dropBallots(user)
		if m.Phase == records.Over && len(m.People()) == 0 && len(m.Seats(records.Team)) == 0 {
			c.discard()
		}
		return nil
	})
}

// withdraw ends a person's part in a match. A channel plays on without a voter.
func (c *change) withdraw(user string) error {
	m := c.Match
	seat := games.Seat(slices.IndexFunc(m.Sides, func(s records.Side) bool { return s.User == user }))
	switch {
	case m.Phase == records.Over:
	case m.Phase == records.Invited && m.Creator == user:
		c.abort(records.Cancelled)
	case m.Phase == records.Invited && seat != games.NoSeat:
		c.vacate(seat)
	case m.ForShow() && m.Creator == user:
		c.abort(records.Stopped)
	case seat != games.NoSeat && !m.Sides[seat].Left:
		return c.forfeit(seat, records.Resigned)
	default:
		c.touch()
	}
	return nil
}

func unname(s *records.Side) {
	s.User, s.Name, s.Look, s.Rating, s.Totals = "", "", records.Look{}, nil, nil
	s.Acted = records.Action{}
}

func (c *change) dropBallots(user string) {
	for i := range c.Match.Turns {
		t := &c.Match.Turns[i]
		if t.Vote == nil {
			continue
		}
		for j := range t.Vote.Proposals {
			p := &t.Vote.Proposals[j]
			p.Voters = without(p.Voters, user)
		}
		t.Vote.Proposals = slices.DeleteFunc(t.Vote.Proposals, func(p records.Proposal) bool { return len(p.Voters) == 0 })
		if len(t.Vote.Proposals) == 0 {
			t.Vote = nil
		}
	}
}

// discard deletes a finished match that is nobody's any more. Of one whose secret
// is still open only the id stays, until it closes, so that deleting one's data is
// no way to a second attempt. The id is a keyed hash, and tells nothing else.
func (c *change) discard() {
	m := c.Match
	switch left := m.Policy.OpenUntil.Sub(c.host.opts.Clock.Now()); {
	case left > 0:
		*m = records.Match{
			ID: m.ID, Phase: records.Over, Terms: records.Terms{Game: m.Game, Mode: m.Mode}, Policy: m.Policy,
			Sides: []records.Side{{Kind: records.Person}}, End: &records.End{Cause: records.Played, Void: true},
			Expires: c.now.Add(left),
		}
		c.moved = false
	case c.finished:
		m.Expires = c.now.Add(lastPaint)
	default:
		c.deleted = true
	}
}

// EraseServer deletes the finished matches of a server. One that another server shares
// stays, and so does a private one, which is its player's, both without a trace
// of this server.
func (h *Host) EraseServer(ctx context.Context, guild string) error {
	return h.eraseInAll(ctx, records.GuildMentions(guild), func(c *change) error {
		m := c.Match
		if m.Policy.Private {
			side := &m.Sides[0]
			side.Guild, side.Channel, side.Parent, side.Name = "", "", "", ""
			return nil
		}
		if m.Phase != records.Over {
			c.abort(records.NoChannel)
		}
		if !slices.ContainsFunc(m.Sides, func(s records.Side) bool { return s.Guild != guild && s.Guild != "" && s.Guild != records.Departed }) {
			stats.Expire(c.tx, m)
			c.deleted = true
			return nil
		}
		if m.Guild() == guild {
			m.Creator = ""
		}
		there := func(b records.Board) bool { return b.Guild == guild }
		m.Boards, m.Cards = slices.DeleteFunc(m.Boards, there), slices.DeleteFunc(m.Cards, there)
		m.DropReminders(nil)
		for i, s := range m.Sides {
			if s.Guild == guild {
				m.Sides[i] = records.Side{
					Kind: s.Kind, Guild: records.Departed, Step: s.Step, Left: s.Left, Wins: s.Wins, Tally: s.Tally, Outcome: s.Outcome, Score: s.Score, Place: s.Place,
				}
			}
		}
		return nil
	})
}
