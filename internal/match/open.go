package match

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

// The clocks of a server that has set none.
const (
	DefaultLiveMove = 5 * time.Minute
	DefaultSlowMove = 24 * time.Hour
	DefaultVote     = 20 * time.Second
)

const (
	// idleLimit is the clock of a game that keeps nobody else waiting.
	idleLimit = time.Hour
	// An invitation stands for liveInvitation, or slowInvitation at a slow pace
	// unless it has a code.
	liveInvitation = 10 * time.Minute
	slowInvitation = 24 * time.Hour
)

// Spec describes a match to open. Its fields mean what those of [records.Match] do.
type Spec struct {
	// ID is derived by the caller with [DeriveID], so that opening twice opens once.
	ID    string
	Terms records.Terms
	// Sides are in seat order. While any is awaited or vacant, the match is an
	// invitation.
	Sides  []records.Side
	Boards []records.Board
	Origin records.ChoreKind
	Policy records.Policy
	Event  *records.Event

	// Creator is empty for a match that no person started. It is then under no
	// limit, and becomes nobody's current match.
	Creator string
	Home    games.Seat
	Code    string
	// Seed is drawn at random if it is empty.
	Seed  []byte
	Pause records.Millis
}

// Open stores a new match, and starts it if every side is seated. If the id is
// taken it returns that match, unchanged. Call [Host.Announce] after the commit.
func (h *Host) Open(tx *records.Tx, s Spec) (scene Scene, err error) {
	defer contain(&err)
	if records.MatchKey(s.ID).Exists(tx) {
		return h.Read(tx, s.ID)
	}
	m := &records.Match{
		ID: s.ID, Phase: records.Invited, Terms: s.Terms, Policy: s.Policy, Origin: s.Origin, Event: s.Event,
		Sides: slices.Clone(s.Sides), Boards: slices.Clone(s.Boards),
		Creator: s.Creator, Home: s.Home, Code: s.Code, Seed: s.Seed, Pause: s.Pause,
	}
	if m.Seed == nil {
		m.Seed = make([]byte, seedBytes)
		rand.Read(m.Seed)
	}
	c := h.begin(tx, m)
	if c.game == nil || len(m.Sides) > games.MaxSeats || !m.Whole(s.ID) {
		return Scene{}, fmt.Errorf("%w: no match of %q can have %d sides with seat %d at home", errFault, m.Game, len(m.Sides), m.Home)
	}
	c.setClocks(records.SettingsKey(m.Guild()).Get(tx))
	c.followServerLanguages()
	m.Began, m.Expires = c.now, c.now.Add(liveInvitation)
	if m.Slow && m.Code == "" {
		m.Expires = c.now.Add(slowInvitation)
	}
	if m.Creator != "" {
		c.actor = m.Home
		if err := c.room(m.Creator, m.Boards...); err != nil {
			return Scene{}, err
		}
		makeCurrent(tx, m.Creator, m.ID)
	}
	if err := c.seated(); err != nil {
		return Scene{}, err
	}
	// A first revision that is posted is known to be shown, which spares an edit.
	for i := range m.Boards {
		m.Boards[i].Rev = 1
	}
	err = c.save()
	return c.Scene, err
}

// Annotate lets whoever opened a match change the fields that are theirs, such as
// the id of its rematch. It does not move the match on.
func (h *Host) Annotate(tx *records.Tx, id string, note func(*records.Match)) (Scene, error) {
	c, err := h.edit(tx, id, func(c *change) error { note(c.Match); return nil })
	if err != nil {
		return Scene{}, err
	}
	return c.Scene, nil
}

// Resume takes a person back to a match that they opened, and have asked for again.
// It becomes their current match. A private one moves to where they are, so that
// typed moves follow them.
func (h *Host) Resume(tx *records.Tx, ix *chat.Interaction, id string) (Scene, error) {
	c, err := h.edit(tx, id, func(c *change) error {
		if c.game == nil {
			return ErrGone
		}
		m, here := c.Match, PersonSide(tx, ix)
		if err := c.admitSide(here, here); err != nil || m.Phase == records.Over {
			return err
		}
		if m.Policy.Private {
			side := &m.Sides[m.Home]
			side.Guild, side.Channel, side.Parent = here.Guild, here.Channel, here.Parent
			m.Resumed = c.now
			c.rename()
		}
		makeCurrent(tx, ix.User.ID, id)
		return nil
	})
	if err != nil {
		return Scene{}, err
	}
	return c.Scene, nil
}

func (c *change) setClocks(s records.Settings) {
	m := c.Match
	switch {
	case m.ForShow():
		m.Pause = cmp.Or(m.Pause, records.ToMillis(defaultPause))
	case m.Clock != 0:
		m.MoveTime, m.TimeLimit = m.Clock, 0
	case m.Mode != games.Contest && m.TimeLimit != 0:
	case m.Slow:
		m.MoveTime = cmp.Or(s.SlowMove, records.ToMillis(DefaultSlowMove))
	case m.Mode != games.Contest:
		m.MoveTime = records.ToMillis(idleLimit)
	default:
		m.MoveTime = cmp.Or(s.LiveMove, records.ToMillis(DefaultLiveMove))
	}
	if m.Mode == games.Contest {
		m.TimeLimit = 0
	}
	if m.Sides[m.Home].Kind == records.Team {
		m.VoteTime = cmp.Or(s.Vote, records.ToMillis(DefaultVote))
	}
}
