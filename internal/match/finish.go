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

// A finished match is stored for KeepFinished. One that never started, or that
// the bot played for show, is stored for keepUnplayed.
const (
	KeepFinished = 90 * 24 * time.Hour
	keepUnplayed = 7 * 24 * time.Hour
)

// finish is the one way in which a match ends. It writes the stats, so they are
// in the commit of the finishing move.
func (c *change) finish(end records.End) {
	m := c.Match
	end.At = c.host.opts.Clock.Now().UTC().Truncate(time.Millisecond)
	played := m.Phase == records.Live
	if played {
		end.Took = records.ToMillis(max(0, c.now.Sub(m.Began)))
	}
	m.Phase, m.End = records.Over, &end
	m.Turns, m.Notices, m.NextRound = nil, nil, 0
	m.Expires = c.now.Add(keepUnplayed)
	if played && !m.ForShow() {
		m.Expires = c.now.Add(KeepFinished)
	}
	if played && end.Cause != records.SetAside {
		stats.Record(c.tx, m, c.game.Info())
	}
	c.finished = true
	c.touch()
}

// abort ends a match with no result.
func (c *change) abort(cause records.Cause) { c.finish(records.End{Cause: cause, Void: true}) }

// conclude ends a match with a result.
func (c *change) conclude(result games.Result, cause records.Cause, by games.Seat) {
	for i := range c.Match.Sides {
		side := &c.Match.Sides[i]
		side.Outcome = result.Outcomes[i]
		if i < len(result.Scores) {
			side.Score = result.Scores[i]
		}
	}
	c.finish(records.End{Cause: cause, By: by, Void: result.Void})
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
		opposed := slices.ContainsFunc(m.Sides, func(s records.Side) bool { return !s.Left && s.Step > 0 })
		// A game can only void its own round, which in a series is not the match.
		final.Void = !opposed || m.Sides[seat].Step == 0 || result.Void && m.Round == 0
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

// ChannelGone ends the matches of a channel that no longer exists.
func (h *Host) ChannelGone(ctx context.Context, channel string) error {
	ids, err := records.Key[[]string](records.ChannelMatches(channel)).Read(ctx, h.opts.Store)
	for _, id := range ids {
		err = errors.Join(err, h.Evict(ctx, id, func(b records.Board) bool { return b.Channel == channel }))
	}
	return err
}

// Evict takes away boards that the bot can never draw again, and ends their
// match. A side that loses its channel loses to a side that keeps one, so that
// deleting a channel is no way out of a lost position.
func (h *Host) Evict(ctx context.Context, id string, gone func(records.Board) bool) error {
	return h.unprompted(ctx, id, func(c *change) error {
		m := c.Match
		if !slices.ContainsFunc(m.Boards, gone) {
			return nil
		}
		m.Boards = slices.DeleteFunc(m.Boards, gone)
		switch {
		case m.Phase == records.Over:
		case m.Phase == records.Invited || len(m.Boards) == 0:
			c.abort(records.Homeless)
		default:
			seat := slices.IndexFunc(m.Sides, func(s records.Side) bool { return m.Board(s.Channel) == nil })
			return c.forfeit(games.Seat(seat), records.Homeless)
		}
		return nil
	})
}
