package match

import (
	"context"
	"errors"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
)

// Stake is what giving a match up would cost. It is spelt in control ids.
type Stake string

// The stakes.
const (
	NothingAtStake Stake = "nothing"
	LossAtStake    Stake = "loss"
)

// ErrStakeRaised says that giving up now costs more than the person was told.
var ErrStakeRaised = errors.New("the stake has been raised")

// Stake is what giving the match up would cost now.
func (s Scene) Stake() Stake {
	if m := s.Match; m.Mode == games.Contest && len(m.Sides) == 2 && !counts(m) {
		return NothingAtStake
	}
	return LossAtStake
}

// counts says whether a contest has come far enough for a forfeit to be a result.
func counts(m *records.Match) bool { return m.Movers() >= 2 || m.Policy.NoShowLoses }

// ResignSeat is [Scene.Seat], and also takes those who can back out of an invitation.
func (s Scene) ResignSeat(ix *chat.Interaction) (games.Seat, error) {
	m := s.Match
	seat, err := s.Seat(ix)
	joined := seat != games.NoSeat && m.Sides[seat].Kind == records.Person && !m.Sides[seat].Awaited
	if m.Phase == records.Invited && (joined || m.Creator == ix.User.ID) {
		return seat, nil
	}
	return seat, err
}

// Resign gives a match up, votes to, or stops a game that is played for show.
// told is the stake that the person agreed to, if they were told of one.
func (h *Host) Resign(ctx context.Context, ix *chat.Interaction, id string, told Stake) (Scene, error) {
	return h.act(ctx, ix, id, func(c *change) error {
		seat, err := c.Seat(ix)
		switch {
		case err != nil:
			return err
		case told == NothingAtStake && c.Stake() != told:
			return ErrStakeRaised
		case c.Match.ForShow():
			c.abort(records.Stopped)
			return nil
		case c.Match.Sides[seat].Kind == records.Team:
			return c.voteToResign(ix, seat)
		}
		return c.forfeit(seat, records.Resigned)
	})
}

// forfeit takes a side out of a live match. That loses a whole series.
func (c *change) forfeit(seat games.Seat, cause records.Cause) error {
	m := c.Match
	m.Sides[seat].Left = true
	if m.NextRound != 0 {
		outcomes := slices.Repeat([]games.Outcome{games.Win}, len(m.Sides))
		outcomes[seat] = games.Loss
		c.conclude(games.Result{Outcomes: outcomes}, cause, seat)
		return nil
	}
	move := games.Resign
	if cause == records.TimedOut {
		move = games.Timeout
	}
	if err := c.apply(seat, move); err != nil {
		return broken("a forfeit", err)
	}
	result := c.Round.Status().Result
	if result == nil {
		return c.proceed()
	}
	c.moved = true
	final := *result
	if m.Mode == games.Contest {
		// A game can only void its own round, which in a series is not the match.
		final.Void = !counts(m) || result.Void && m.Round == 0 && !m.Policy.NoShowLoses
	}
	c.conclude(final, cause, seat)
	return nil
}

// End stops a match on the word of a server's admin. It counts for nothing,
// except against another server: there the admin's own side gives up, or it
// would never have to lose.
func (h *Host) End(ctx context.Context, id, guild string) error {
	return h.unprompted(ctx, id, func(c *change) error {
		switch m := c.Match; {
		case m.Phase == records.Live && m.CrossServer():
			return c.forfeit(games.Seat(slices.IndexFunc(m.Sides, func(s records.Side) bool { return s.Guild == guild })), records.Ended)
		case m.Phase != records.Over:
			c.abort(records.Ended)
		}
		return nil
	})
}

// Forfeit takes a seat out of a live match on the word of whoever opened it, as if
// it had resigned. With NoSeat the match is ended, and counts for nothing.
func (h *Host) Forfeit(ctx context.Context, id string, seat games.Seat) error {
	return h.unprompted(ctx, id, func(c *change) error {
		var err error
		switch m := c.Match; {
		case m.Phase == records.Over:
		case seat == games.NoSeat || m.Phase == records.Invited:
			c.abort(records.Ended)
		case !m.Sides[seat].Left:
			err = c.forfeit(seat, records.Resigned)
		}
		if c.finished {
			c.Match.End.Imposed = true
		}
		return err
	})
}
