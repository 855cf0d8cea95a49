package board

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
)

// ending says how a match ended, and what that did to the sides' stats.
func (d *drawing) ending() {
	m := d.m
	d.cause()
	switch {
	case m.Mode == games.Contest && m.End.Void && m.State.Data != nil:
		d.say("-# The match counts for nothing.")
	case m.Mode == games.Contest && !m.End.Void:
		d.verdict()
		d.ratings()
	case m.Mode == games.Solo:
		d.totals()
	}
}

func (d *drawing) cause() {
	m, end := d.m, d.m.End
	switch end.Cause {
	case records.Played:
	case records.Resigned:
		switch m.Mode {
		case games.Contest:
			d.say("🏳️ %s resigned.", d.bold(end.By))
		case games.Solo:
			d.say("🏳️ %s gave up.", d.bold(end.By))
		default:
			d.say("🏳️ %s ended the game.", d.bold(end.By))
		}
	case records.TimedOut:
		if end.By == games.NoSeat {
			d.say("⏰ Nobody moved in time.")
		} else {
			d.say("⏰ %s ran out of time.", d.bold(end.By))
		}
	case records.Declined:
		d.say("%s declined the challenge.", d.bold(end.By))
	case records.Cancelled:
		d.say("%s withdrew the challenge.", d.bold(m.Home))
	case records.Lapsed:
		d.say("The challenge from %s expired.", d.bold(m.Home))
	case records.Stopped:
		d.say("The bot has stopped playing.")
	case records.Ended:
		d.say("An admin ended this match.")
	case records.Homeless:
		d.say("The other side's channel is gone.")
	case records.SetAside:
		d.say("Sorry, a fault keeps this match from going on. It is in the log under `%s`.", m.ID)
	}
}

func (d *drawing) verdict() {
	m := d.m
	winner := games.Seat(slices.IndexFunc(m.Sides, func(s records.Side) bool { return s.Outcome == games.Win }))
	switch {
	case winner == games.NoSeat && m.FirstTo > 1:
		d.say("🤝 The series is a draw.")
	case winner == games.NoSeat:
		d.say("🤝 It is a draw.")
	case m.FirstTo > 1:
		d.say("🏆 %s wins the series!", d.bold(winner))
	default:
		d.say("🏆 %s wins!", d.bold(winner))
	}
}

func (d *drawing) ratings() {
	provisional := false
	for i, s := range d.m.Sides {
		// Another server's rating is its own affair.
		if r := s.Rating; r != nil && !d.foreign(&s) {
			rating := strconv.Itoa(r.After)
			if r.Provisional {
				rating, provisional = rating+"?", true
			}
			change := strings.Replace(fmt.Sprintf("%+d", r.After-r.Before), "-", "−", 1)
			d.say("%s's rating: %s (%s)", d.name(games.Seat(i)), rating, change)
		}
	}
	if provisional {
		d.say("-# A rating with a ? is provisional.")
	}
}

func (d *drawing) totals() {
	if d.m.TimeLimit != 0 && d.m.Daily == "" {
		d.say("Time used: %s", stopwatch(d.m.End.Took.Duration()))
	}
	side := &d.m.Sides[0]
	switch t := side.Totals; {
	case t == nil:
		return
	case t.Solved == 0:
		d.say("%s · total games: 0", d.bold(0))
	default:
		d.say("%s · total games: %d · best score: %d", d.bold(0), t.Solved, t.Best)
		d.say("Average score: %.1f (less is better)", float64(t.Guesses)/float64(t.Solved))
	}
	if side.Outcome != games.Win {
		d.say("-# Only solved games are in the total.")
	}
}
