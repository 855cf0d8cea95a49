package match

import (
	"fmt"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
)

const (
	// intermission is how long a finished round stays up before the next.
	intermission = 10 * time.Second
	// seriesFactor times first_to is the most games that a series has.
	seriesFactor = 3
	// A round's time limit is warned of roundWarning ahead, and a move's clock
	// at its last fifth, but no more than moveWarning ahead.
	roundWarning = 5 * time.Minute
	moveWarning  = 2 * time.Hour
	// A clock under shortestWarned would run out before its warning was read.
	shortestWarned = time.Minute
	// longestHold is how long clocks wait for a board. The match is then void.
	longestHold = 15 * time.Minute
)

// setup is what the match's current round starts from.
func setup(m *records.Match) games.Setup {
	seats := len(m.Sides)
	s := games.Setup{Options: m.Options, Seats: seats, First: games.Seat(m.Round % seats), Guest: (m.Home + 1) % games.Seat(seats)}
	if m.Level != "" && m.Rivals() <= 1 {
		s.Guest = m.Home
	}
	for i, side := range m.Sides {
		if side.Kind == records.Bot || m.Sides[m.Home].Kind == records.Team {
			s.Drawn = append(s.Drawn, games.Seat(i))
		}
	}
	return s
}

func (c *change) startRound() error {
	m := c.Match
	m.Began, m.NextRound, m.Reason = c.now, 0, ""
	if m.Learns {
		record := records.LearnedKey(m).Get(c.tx).Record
		m.Learner = &record
	}
	c.Round = c.game.Start(setup(m), chance(m, "start"))
	return c.proceed()
}

func (c *change) nextRound() error {
	m := c.Match
	if m.Mode == games.Contest {
		final, err := c.snapshot()
		if err != nil {
			return err
		}
		m.Earlier = append(m.Earlier, final)
	}
	m.Round++
	return c.startRound()
}

// move makes an awaited seat's move, and the replies of a quick bot.
func (c *change) move(seat games.Seat, move games.Move) error {
	if err := c.apply(seat, move); err != nil {
		return err
	}
	return c.proceed()
}

func (c *change) apply(seat games.Seat, move games.Move) error {
	m := c.Match
	next, err := c.Round.Apply(seat, move, stepChance(m, "apply", seat))
	if err != nil {
		return err
	}
	c.Round, m.Reason = next, ""
	if move != games.Resign && move != games.Timeout {
		m.Sides[seat].Step++
		c.lapseOffer((seat + 1) % games.Seat(len(m.Sides)))
	}
	m.Turns = slices.DeleteFunc(m.Turns, func(t records.Turn) bool { return t.Seat == seat })
	m.Notices = slices.DeleteFunc(m.Notices, func(n records.Notice) bool { return n.Seat == seat })
	return nil
}

// broken reports that a game refused what its contract says it must take.
func broken(what string, err error) error {
	// A refusal is not wrapped: it is meant for nobody, and may quote a secret.
	return fmt.Errorf("%w: the game refused %s with a %T", errFault, what, err)
}

// proceed brings the match into line with a round that has changed.
func (c *change) proceed() error {
	c.moved = true
	c.touch()
	status, err := c.quickReplies()
	if err != nil {
		return err
	}
	if status.Result != nil {
		c.endRound(*status.Result, records.Played)
		return nil
	}
	if len(status.Turns) == 0 {
		return fmt.Errorf("%w: the round has neither a turn nor a result", errFault)
	}
	for _, seat := range status.Out {
		c.Match.Sides[seat].Left = true
	}
	turns := make([]records.Turn, len(status.Turns))
	for i, t := range status.Turns {
		if running := c.Match.Turn(t.Seat); running != nil {
			turns[i] = *running
		} else {
			turns[i] = c.newTurn(t.Seat)
		}
	}
	c.Match.Turns = turns
	return nil
}

func (c *change) newTurn(seat games.Seat) records.Turn {
	m := c.Match
	t := records.Turn{Seat: seat}
	switch {
	case m.ForShow():
		t.Think = c.now.Add(m.Pause.Duration())
	case m.Sides[seat].Kind == records.Bot:
		t.Think = c.now.Add(thinkLease)
	case m.Held:
		t.Deadline = c.now.Add(longestHold)
	case m.TimeLimit != 0:
		t.Deadline = m.Began.Add(m.TimeLimit.Duration())
		if warn := t.Deadline.Add(-roundWarning); warn > c.now && !m.Policy.Private {
			t.Warn = warn
		}
	default:
		limit := m.MoveTime.Duration()
		t.Deadline = c.now.Add(limit)
		if (m.Mode == games.Contest || m.Slow) && limit >= shortestWarned && !m.Policy.Private {
			t.Warn = t.Deadline.Add(-min(limit/5, moveWarning))
		}
		// Against the bot, the person has only just moved. At a table, whoever joined may have
		// looked away while it filled.
		if first := len(m.Sides) > 2 && m.Sides[seat].Step == 0; (m.Slow || first) && m.Mode == games.Contest && m.Rivals() > 1 && seat != c.actor {
			c.notify(records.YourTurn, seat)
		}
	}
	return t
}

// startHeldClocks starts the clocks that have waited for the boards, once all are
// there. The boards are then redrawn with the deadline.
func (c *change) startHeldClocks() {
	m := c.Match
	if !m.Held || m.Phase != records.Live || slices.ContainsFunc(m.Boards, func(b records.Board) bool { return !b.Playable() }) {
		return
	}
	m.Held = false
	if m.Movers() == 0 {
		m.Began = c.now
	}
	for i := range m.Turns {
		// They have just been pinged.
		t := &m.Turns[i]
		c.actor = t.Seat
		fresh := c.newTurn(t.Seat)
		t.Deadline, t.Warn = fresh.Deadline, fresh.Warn
	}
	c.touch()
}

func (c *change) endRound(result games.Result, cause records.Cause) {
	m := c.Match
	m.Turns = nil
	for i := range m.Sides {
		m.Sides[i].Drawers = nil
	}
	c.learn(result)
	switch {
	case m.Mode == games.Demo:
		m.NextRound = c.now.Add(2 * m.Pause.Duration())
	case m.FirstTo > 1:
		if seat := slices.Index(result.Outcomes, games.Win); seat >= 0 {
			m.Sides[seat].Wins++
		}
		a, b := m.Sides[0].Wins, m.Sides[1].Wins
		if max(a, b) < m.FirstTo && m.Round+1 < seriesFactor*m.FirstTo {
			m.NextRound = c.now.Add(intermission)
			return
		}
		c.conclude(games.Result{Outcomes: []games.Outcome{compare(a, b), compare(b, a)}}, records.Played, 0)
	default:
		c.conclude(result, cause, 0)
	}
}

func compare(own, other int) games.Outcome {
	switch {
	case own > other:
		return games.Win
	case own < other:
		return games.Loss
	}
	return games.Draw
}

// learn lets a learning bot take in a round that was played to its end.
func (c *change) learn(result games.Result) {
	m := c.Match
	if !m.Learns || result.Void {
		return
	}
	key := records.LearnedKey(m)
	learned := key.Get(c.tx)
	for _, seat := range m.Seats(records.Bot) {
		learned.Memory = c.Round.Learn(seat, learned.Memory)
		switch result.Outcomes[seat] {
		case games.Win:
			learned.Record.Won++
		case games.Draw:
			learned.Record.Drawn++
		case games.Loss:
			learned.Record.Lost++
		}
	}
	key.Put(c.tx, learned)
	m.Learner = &learned.Record
}
