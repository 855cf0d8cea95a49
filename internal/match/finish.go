package match

import (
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

// finish is the one way in which a match ends. It writes the stats and tells the
// origin, so both are in the commit of the finishing move.
func (c *change) finish(end records.End) {
	m := c.Match
	end.At = c.host.opts.Clock.Now().UTC().Truncate(time.Millisecond)
	end.Clock = c.now
	played := m.Phase == records.Live
	if played {
		end.Took = records.ToMillis(max(0, c.now.Sub(m.Began)))
	}
	end.Walkover = played && m.Policy.NoShowLoses && !end.Void && end.Cause != records.Played && m.Movers() < 2
	m.Phase, m.End = records.Over, &end
	m.Turns, m.Notices, m.NextRound, m.Wake = nil, nil, 0, 0
	m.Expires = c.now.Add(keepUnplayed)
	if played && !m.ForShow() {
		m.Expires = c.now.Add(KeepFinished)
	}
	if played && end.Cause != records.SetAside {
		m.Unrated = stats.WhyUnrated(c.tx, m, end.At)
		stats.Record(c.tx, m, c.game.Info())
	}
	for i := range m.Sides {
		m.Sides[i].Roles, m.Sides[i].Drawers, m.Sides[i].Acted = nil, nil, records.Action{}
	}
	if m.Origin != "" {
		records.Chore{Kind: m.Origin, Subject: m.ID, At: records.Unix(end.At)}.Add(c.tx)
	}
	c.finished = true
	c.touch()
	c.endThreads()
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
		if i < len(result.Places) {
			side.Place = result.Places[i]
		}
	}
	c.finish(records.End{Cause: cause, By: by, Void: result.Void})
}
