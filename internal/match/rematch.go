package match

import (
	"context"
	"errors"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

// Rematch starts or offers a finished match again, with the seats rotated. If
// the other side has offered it already, this accepts.
func (h *Host) Rematch(ctx context.Context, ix *chat.Interaction, id string) (Scene, error) {
	var offered *records.Match
	unlock := h.locks.lock(id)
	scene, err := h.transact(ctx, func(tx *records.Tx) (*change, error) {
		old, err := h.load(tx, id)
		if err != nil {
			return nil, err
		}
		old.before = old.Match.Entries()
		seat, err := old.veteran(ix)
		if err != nil {
			return nil, err
		}
		switch offered = old.sequel(); {
		case offered == nil || offered.ID == deriveID([]byte(ix.Token), ix.ID):
		case offered.Phase != records.Over:
			return nil, errOffered
		case old.Match.CrossServer() && offered.Guild() == ix.GuildID:
			// Each offer is a post in the other server, whose admins cannot stop the sender.
			return nil, games.Refuse("Another server is offered a rematch only once. They can still offer it, or use a new code from `/versus invite`.")
		}
		c, err := h.draft(tx, ix, old.game, func(c *change, settings records.Settings) error {
			return c.repeat(ix, settings, old.Match, seat)
		})
		if err != nil {
			return nil, err
		}
		old.Match.Rematch = c.Match.ID
		return c, old.save()
	})
	unlock()
	switch {
	case !errors.Is(err, errOffered):
		return scene, err
	case offered.Phase == records.Live:
		return Scene{}, games.Refuse("The next match is already under way. Use `/board` to bring it down here.")
	case offered.Creator == ix.User.ID:
		return Scene{}, games.Refuse("You have offered a rematch already. It starts when the other side accepts.")
	}
	return h.Accept(ctx, ix, offered.ID)
}

var errOffered = errors.New("a rematch is open")

// sequel is the latest rematch of this match, or nil.
func (c *change) sequel() *records.Match {
	if c.Match.Rematch == "" {
		return nil
	}
	return records.MatchKey(c.Match.Rematch).Get(c.tx)
}

// veteran returns the seat of someone who may ask for the match again.
func (c *change) veteran(ix *chat.Interaction) (games.Seat, error) {
	m := c.Match
	seat := m.SeatOf(ix.User.ID, ix.Channel.ID)
	if m.ForShow() && m.Creator == ix.User.ID {
		seat = m.Home
	}
	switch {
	case m.Board(ix.Channel.ID) == nil:
		return seat, errElsewhere
	case m.Phase != records.Over:
		return seat, stale(games.Refuse("This match is not over yet. Finish it first."))
	case seat == games.NoSeat:
		return seat, games.Refuse("This was someone else's match. Start your own with `/%s`.", m.Game)
	case c.game == nil || !m.Repeatable():
		return seat, games.Refuse("This match cannot be played again as it was. Start a new one: `/help` lists the games.")
	case m.Versus:
		return seat, usable(ix.Channel)
	}
	return seat, nil
}

// repeat fills a new match from an old one, for the person in one of its seats.
func (c *change) repeat(ix *chat.Interaction, settings records.Settings, old *records.Match, seat games.Seat) error {
	m := c.Match
	m.Terms, m.Pause, m.Home = old.Terms, old.Pause, seat
	for i, was := range old.Sides {
		side := records.Side{Kind: was.Kind, Name: was.Name, Guild: was.Guild, Channel: was.Channel}
		switch own := games.Seat(i) == seat; {
		case was.Kind == records.Team:
			side.Awaited = !own
		case was.Kind == records.Person && own:
			side = c.person(ix, settings)
		case was.Kind == records.Person:
			if records.ProfileKey(was.User).Get(c.tx).NoChallenges {
				return games.Refuse("Your opponent has switched challenges off. They can still offer the rematch themselves.")
			}
			side.User, side.Awaited = was.User, true
			if member, known := records.MemberKey(was.Guild, was.User).Find(c.tx); known {
				side.Name = member.Shown(records.SettingsKey(was.Guild).Get(c.tx))
			}
		}
		side.GuildName, side.ChannelName, side.Tally = was.GuildName, was.ChannelName, was.Tally
		if m.Mode == games.Contest && was.Outcome == games.Win && !old.End.Void {
			side.Tally++
		}
		m.Sides = append(m.Sides, side)
	}
	if m.Mode == games.Contest {
		seats := games.Seat(len(m.Sides))
		m.Sides, m.Home = slices.Concat(m.Sides[1:], m.Sides[:1]), (seat+seats-1)%seats
	}
	for _, b := range old.Boards {
		if b.Channel == ix.Channel.ID {
			m.Boards[0].Look = b.Look
			continue
		}
		m.Boards = append(m.Boards, records.Board{Guild: b.Guild, Channel: b.Channel, Parent: b.Parent, Files: b.Files, Look: b.Look})
		switch theirs := records.SettingsKey(b.Guild).Get(c.tx); {
		case c.mayCross(theirs) != nil:
			return games.Refuse("The other server has switched off matches with other servers, so there can be no rematch.")
		case slices.Contains(theirs.GamesOff, m.Game) || !allows(theirs, chat.Channel{ID: b.Channel, ParentID: b.Parent}):
			return games.Refuse("The other channel's admins now keep this game out of it, so there can be no rematch.")
		}
	}
	return c.mayCross(settings)
}
