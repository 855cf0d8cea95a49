package match

import (
	"fmt"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
)

// overdue returns the first thing that should already have happened to the
// match, or nil.
func (c *change) overdue() func() error { return c.overdueAt(c.now) }

func (c *change) overdueAt(now records.Instant) func() error {
	m := c.Match
	switch {
	case m.Phase == records.Over:
		return nil
	case c.unreadable != nil:
		return func() error { return fmt.Errorf("%w: %w", errFault, c.unreadable) }
	case m.Expires.Passed(now):
		return c.lapse
	case m.NextRound.Passed(now):
		return c.nextRound
	}
	// A vote closes by its turn's deadline, and is then a move made in time.
	for _, t := range m.Turns {
		if t.Vote != nil && t.Vote.Due().Passed(now) {
			return func() error { return c.closeVote(t.Seat) }
		}
	}
	if slices.ContainsFunc(m.Turns, func(t records.Turn) bool { return t.Late(now) }) {
		return c.timeOut
	}
	return nil
}

func (c *change) catchUp() error {
	for step := c.overdue(); step != nil; step = c.overdue() {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (c *change) lapse() error {
	if c.Match.Phase == records.Invited {
		c.abort(records.Lapsed)
	} else {
		c.abort(records.Stopped)
	}
	return nil
}

// timeOut forfeits the side whose time ran out first. Sides that move at once
// share a deadline, and if all of them miss it none has won.
func (c *change) timeOut() error {
	m := c.Match
	late := slices.DeleteFunc(slices.Clone(m.Turns), func(t records.Turn) bool { return !t.Late(c.now) })
	first := slices.MinFunc(late, func(a, b records.Turn) int { return int(a.Deadline - b.Deadline) })
	together := !slices.ContainsFunc(late, func(t records.Turn) bool { return t.Deadline != first.Deadline })
	switch {
	case m.LacksBoard() || m.Held:
		// Nobody has had a board to move on.
		c.abort(records.NoChannel)
		return nil
	case together && len(late) > 1 && len(late) == len(m.Sides) && m.Policy.NoShowLoses:
		c.conclude(games.Result{Outcomes: slices.Repeat([]games.Outcome{games.Loss}, len(m.Sides))}, records.TimedOut, games.NoSeat)
		return nil
	case together && len(late) > 1 && len(late) == len(m.Sides):
		c.finish(records.End{Cause: records.TimedOut, By: games.NoSeat, Void: true})
		return nil
	}
	return c.forfeit(first.Seat, records.TimedOut)
}
