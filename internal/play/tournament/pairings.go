package tournament

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/play/tournament/format"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/records/chores"
)

const (
	// openAtOnce is how many matches one commit opens. A long commit would lose to
	// every other that changes the channel's list of matches.
	openAtOnce = 16
	// While the host refuses a pairing, an admin has liveBlock to allow it again, or
	// slowBlock at a slow pace.
	liveBlock = time.Hour
	slowBlock = 7 * day
	lease     = 20 * time.Second
)

// Jobs returns the chores that move tournaments on.
func (s *Service) Jobs() chores.Jobs {
	return chores.Jobs{
		records.TendTournament: {Lease: lease, Do: s.woken},
		records.PairingEnded:   {Lease: lease, Do: s.matchEnded},
	}
}

func (s *Service) woken(ctx context.Context, subject string) (*records.Chore, error) {
	guild, id, _ := strings.Cut(subject, "/")
	return nil, s.tend(ctx, Ref{guild, id}, func(c *change) error {
		// A match that was set aside whole tells nobody, and stays listed.
		c.takeResultsBut(nil)
		return c.keepTime()
	})
}

// errTaken spares a commit when a result has come in with another.
var errTaken = errors.New("the result has been taken")

func (s *Service) matchEnded(ctx context.Context, id string) (*records.Chore, error) {
	m, err := records.MatchKey(id).Read(ctx, s.Store)
	if err != nil || !m.Whole(id) || m.Event == nil {
		return nil, err
	}
	return nil, s.tend(ctx, Ref{m.Guild(), m.Event.ID}, func(c *change) error {
		if !slices.ContainsFunc(c.Pairings, func(p records.Pairing) bool { return p.Match == id }) {
			return errTaken
		}
		c.takeResults()
		return nil
	})
}

// tend makes a change, opens the matches that are then due, and ends those that no
// longer count.
func (s *Service) tend(ctx context.Context, ref Ref, first func(*change) error) error {
	for act := first; ; act = func(*change) error { return nil } {
		c, err := s.update(ctx, ref, func(c *change) error {
			c.tending = true
			err := act(c)
			if err == nil {
				c.openMatches()
			}
			return err
		})
		switch {
		case errors.Is(err, errTaken), errors.Is(err, ErrGone):
			return nil
		case err != nil:
			return err
		case len(c.opened) == openAtOnce:
			continue
		}
		for _, p := range c.abandoned() {
			err = errors.Join(err, s.Host.Forfeit(ctx, p.Match, c.leaver(p)))
		}
		return err
	}
}

// due returns the games that should be in play.
func (c *change) due() []format.Pairing {
	if c.Phase != records.Live {
		return nil
	}
	return c.Rules.Open()
}

func (c *change) pairing(id int) int {
	return slices.IndexFunc(c.Pairings, func(p records.Pairing) bool { return p.ID == id })
}

// unopened returns the games that should be in play, and have no match.
func (c *change) unopened() []format.Pairing {
	return slices.DeleteFunc(c.due(), func(game format.Pairing) bool {
		i := c.pairing(game.ID)
		return i >= 0 && c.Pairings[i].Match != ""
	})
}

// abandoned returns the pairings whose match goes on though it no longer counts.
func (c *change) abandoned() []records.Pairing {
	due := c.due()
	return slices.DeleteFunc(slices.Clone(c.Pairings), func(p records.Pairing) bool { return p.Match == "" || isDue(due, p) })
}

func isDue(due []format.Pairing, p records.Pairing) bool {
	return slices.ContainsFunc(due, func(game format.Pairing) bool { return game.ID == p.ID })
}

// leaver is the seat that gives up an abandoned match, or NoSeat if the match is to
// be void. An organiser cannot cost anyone rating.
func (c *change) leaver(p records.Pairing) games.Seat {
	first, second := c.Left(p.Seeds[0]-1), c.Left(p.Seeds[1]-1)
	seat := games.Seat(0)
	if second {
		seat = 1
	}
	if first == second || c.Entrants[p.Seeds[seat]-1].Removed {
		return games.NoSeat
	}
	return seat
}

func (c *change) openMatches() {
	due, blocked := c.due(), false
	c.Pairings = slices.DeleteFunc(c.Pairings, func(p records.Pairing) bool { return p.Match == "" && !isDue(due, p) })
	for _, game := range c.unopened() {
		if len(c.opened) == openAtOnce {
			return
		}
		if err := c.open(game); err != nil {
			if _, refused := errors.AsType[*games.Refusal](err); !refused && c.Blocked == 0 && !blocked {
				c.service.Log.Warn("a tournament's match cannot be opened", "tournament", c.ID, "error", err)
			}
			blocked = true
		}
	}
	patience := liveBlock
	if c.Terms.Slow {
		patience = slowBlock
	}
	switch {
	case !blocked && c.Blocked != 0:
		c.Blocked, c.Stale = 0, true
	case !blocked:
	case c.Blocked == 0:
		c.Blocked, c.urgent = c.played, true
	case c.played.Sub(c.Blocked) > patience:
		c.callOff(records.KeptOut)
	}
}

func (c *change) open(game format.Pairing) error {
	p, at := records.Pairing{ID: game.ID, Seeds: [2]int{int(game.First), int(game.Second)}}, c.pairing(game.ID)
	if at >= 0 {
		p = c.Pairings[at]
	}
	p.Match = match.DeriveID(c.Seed, "match", strconv.Itoa(p.ID), strconv.Itoa(p.Replays))
	spec := match.Spec{
		ID: p.Match, Terms: c.Terms, Origin: records.PairingEnded,
		Policy: records.Policy{Paired: true, NoShowLoses: true, Once: true},
		Event:  &records.Event{ID: c.ID, Name: c.Name, Decider: game.Decider},
	}
	if game.Stage == format.Main {
		spec.Event.Round = game.Round
	}
	if game.Game > 1 {
		spec.Terms.FirstTo = 0 // a drawn series is settled by single games
	}
	for _, seed := range p.Seeds {
		e := c.Entrants[seed-1]
		spec.Sides = append(spec.Sides, c.side(e))
		if c.Terms.Versus {
			spec.Boards = append(spec.Boards, records.Board{
				Guild: c.Guild(), Channel: e.Channel, Parent: e.Parent, PublicThread: e.PublicThread, Files: e.Files, Locale: c.Card.Locale,
			})
		}
	}
	if !c.Terms.Versus {
		spec.Boards = []records.Board{c.besideCard()}
	}
	scene, err := c.service.Host.Open(c.tx, spec)
	if err != nil {
		return err
	}
	if at >= 0 {
		c.Pairings[at] = p
	} else {
		c.Pairings = append(c.Pairings, p)
	}
	c.opened = append(c.opened, scene)
	return nil
}

// side is an entrant as a side of a match. The host names a person.
func (c *change) side(e records.Entrant) records.Side {
	if c.Terms.Versus {
		return records.Side{Kind: records.Team, Guild: c.Guild(), Channel: e.Channel, Parent: e.Parent, ChannelName: e.ChannelName}
	}
	look := records.ProfileKey(e.User).Get(c.tx).Look()
	return records.Side{Kind: records.Person, User: e.User, Guild: c.Guild(), Channel: c.Card.Channel, Parent: c.Card.Parent, Look: look}
}

// besideCard is a message that has yet to be posted in the card's channel.
func (c *change) besideCard() records.Board {
	b := c.Card
	b.Message, b.Rev, b.Shown, b.Missed = "", 0, 0, false
	return b
}
