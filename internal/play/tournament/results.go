package tournament

import (
	"path"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/play/tournament/format"
	"github.com/parlor/parlor/internal/records"
)

const (
	// maxReplays is how often a pairing is opened again after a void match.
	maxReplays = 2
	// maxNoShows running take an entrant out, so that later rounds do not wait for it.
	// An arena pauses it instead.
	maxNoShows = 2
)

// takeResults takes the result of every match that has ended, so that results which
// come together share a commit. One scan shows which matches need no reading.
func (c *change) takeResults() {
	live := make(map[string]bool)
	for e := range c.tx.Walk(records.GuildMatches(c.Guild())) {
		live[path.Base(e.Key)] = true
	}
	c.takeResultsBut(live)
}

func (c *change) takeResultsBut(live map[string]bool) {
	for _, p := range slices.Clone(c.Pairings) {
		if p.Match == "" || live[p.Match] {
			continue
		}
		m := records.MatchKey(p.Match).Get(c.tx)
		switch {
		case !m.Whole(p.Match):
			m = &records.Match{End: &records.End{Cause: records.SetAside, Void: true}}
		case m.Phase != records.Over:
			continue
		}
		c.Pairings = slices.DeleteFunc(c.Pairings, func(other records.Pairing) bool { return other.ID == p.ID })
		if !isDue(c.due(), p) {
			continue
		}
		if c.Stale = true; m.End.Void {
			c.takeVoid(p, m)
		} else {
			c.takeResult(p, m)
		}
	}
}

func (c *change) takeResult(p records.Pairing, m *records.Match) {
	var losers, dropped []format.Entrant
	for seat, side := range m.Sides {
		e, seed := &c.Entrants[p.Seeds[seat]-1], format.Entrant(p.Seeds[seat])
		if side.Step > 0 {
			e.NoShows = 0
		}
		if side.Outcome != games.Loss {
			continue
		}
		if side.Step == 0 && m.End.Cause == records.TimedOut && c.Kind() != format.Arena {
			e.NoShows++
		}
		if losers = append(losers, seed); e.NoShows >= maxNoShows || m.End.Cause == records.NoChannel {
			dropped = append(dropped, seed)
		}
	}
	// Withdrawing loses the game too, and does so before the next round is paired.
	if len(dropped) == 0 || len(dropped) < len(losers) {
		c.Rules.Report(p.ID, resultOf(m))
	}
	if len(dropped) > 0 {
		c.Rules.Withdraw(dropped...)
	}
}

func resultOf(m *records.Match) format.Result {
	first, second := m.Sides[0].Outcome == games.Loss, m.Sides[1].Outcome == games.Loss
	switch {
	case m.End.Walkover || first && second:
		return walkover(first, second)
	case first:
		return format.SecondWon
	case second:
		return format.FirstWon
	}
	return format.Draw
}

// walkover is the result of a game that either side or both did not play.
func walkover(first, second bool) format.Result {
	switch {
	case first && second:
		return format.BothAbsent
	case first:
		return format.FirstAbsent
	case second:
		return format.SecondAbsent
	}
	return format.Draw
}

// takeVoid deals with a match that gave no result. Unless an admin ended it, that was
// no fault of the players', and nobody loses by it who can be reached.
func (c *change) takeVoid(p records.Pairing, m *records.Match) {
	unposted := func(seat int) bool {
		b := m.Board(m.Sides[seat].Channel)
		return b == nil || b.Message == ""
	}
	switch {
	case m.End.Cause == records.Ended:
		c.Rules.Report(p.ID, format.BothAbsent)
	case p.Replays < maxReplays:
		p.Match, p.Replays = "", p.Replays+1
		c.Pairings = append(c.Pairings, p)
	case m.End.Cause != records.NoChannel:
		c.Rules.Report(p.ID, format.Draw)
	case c.Terms.Versus:
		c.Rules.Report(p.ID, walkover(unposted(0), unposted(1)))
	default:
		c.callOff(records.Unreachable)
	}
}
