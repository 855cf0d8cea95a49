package board

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/pages"
)

// ending says how a match ended, and what that did to the sides' stats.
func (d *drawing) ending() {
	m := d.m
	d.cause()
	switch {
	case m.Mode == games.Contest && m.End.Void && m.State.Data != nil && forfeitedEarly(m):
		d.say("-# The match counts for nothing, since it ended before two sides had moved.")
	case m.Mode == games.Contest && m.End.Void && m.State.Data != nil:
		d.say("-# The match counts for nothing.")
	case m.Mode == games.Contest && !m.End.Void:
		d.verdict()
		d.ratings()
		d.unrated()
	case m.Mode == games.Solo:
		d.totals()
		d.unrated()
	}
}

func forfeitedEarly(m *records.Match) bool {
	return (m.End.Cause == records.Resigned || m.End.Cause == records.TimedOut) && m.Movers() < 2
}

func (d *drawing) cause() {
	m, end := d.m, d.m.End
	switch {
	case end.Imposed && end.Cause == records.Ended:
		d.say("This match was called off.")
		return
	case end.Imposed:
		d.say("%s is no longer taking part.", d.bold(end.By))
		return
	case end.Walkover && end.Cause == records.TimedOut && end.By != games.NoSeat && m.Sides[end.By].Step == 0:
		d.say("⏰ %s did not turn up.", d.bold(end.By))
		return
	}
	switch end.Cause {
	case records.Played, records.Agreed:
	case records.Resigned:
		switch side := &m.Sides[end.By]; {
		case m.Mode == games.Contest && len(side.Quitters) > 0 && len(side.Voters) > 1:
			d.say("🏳️ %s resigned, by a vote of %d of its %d players.", d.bold(end.By), len(side.Quitters), len(side.Voters))
		case m.Mode == games.Contest:
			d.say("🏳️ %s resigned.", d.bold(end.By))
		case len(side.Quitters) > 0 && len(side.Voters) > 1:
			d.say("🏳️ %s gave up, by a vote of %d of its %d players.", d.bold(end.By), len(side.Quitters), len(side.Voters))
		case m.Mode == games.Solo:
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
		if end.Void {
			d.say("An admin ended this match.")
		} else {
			d.say("🏳️ An admin ended this match for %s, which counts as resigning.", d.bold(end.By))
		}
	case records.NoChannel:
		if m.Held && end.Void {
			d.say("I could not post every board of this match in time.")
		} else {
			d.say("The other side's channel is gone.")
		}
	case records.SetAside:
		d.say("Sorry, a fault keeps this match from going on. It is in the log under `%s`.", m.ID)
	}
}

func (d *drawing) verdict() {
	m := d.m
	var winners []string
	for i, s := range m.Sides {
		if s.Outcome == games.Win {
			winners = append(winners, d.bold(games.Seat(i)))
		}
	}
	switch drawn := slices.ContainsFunc(m.Sides, func(s records.Side) bool { return s.Outcome == games.Draw }); {
	case len(winners) == 0 && !drawn:
		d.say("Everyone loses.")
	case m.End.Cause == records.Agreed:
		d.say("🤝 It is a draw by agreement.")
	case m.End.Walkover && len(winners) == 1:
		d.say("🏆 %s wins by walkover.", winners[0])
	case len(winners) == 0 && m.FirstTo > 1:
		d.say("🤝 The series is a draw: it is level, and has reached its limit of %d games.", m.Round+1)
	case len(winners) == 0:
		d.say("🤝 It is a draw.")
	case m.FirstTo > 1:
		d.say("🏆 %s wins the series!", winners[0])
	case len(winners) == 1:
		d.say("🏆 %s wins!", winners[0])
	default:
		d.say("🏆 %s win together!", locale.List(winners))
	}
	if d.placed() {
		d.places()
	}
}

// placed says whether the ending lists the sides by place.
func (d *drawing) placed() bool { return len(d.m.Sides) > 2 && d.m.Sides[0].Place != 0 }

func (d *drawing) places() {
	var ranked []string
	for place := 1; place <= len(d.m.Sides); place++ {
		for i, s := range d.m.Sides {
			if s.Place != place {
				continue
			}
			entry := strconv.Itoa(place) + ". " + d.marked(games.Seat(i), d.name(games.Seat(i)))
			if s.Rating != nil {
				entry += " " + rating(s.Rating)
			}
			// No line breaks between the words of an entry.
			ranked = append(ranked, strings.ReplaceAll(entry, " ", "\u00a0"))
		}
	}
	d.say("Places: %s", strings.Join(ranked, " · "))
}

// unrated says why the result does not count, or will not.
func (d *drawing) unrated() {
	if why := pages.Unrated(d.p, d.m.Unrated); why != "" {
		d.footer = append(d.footer, why)
	}
}

func (d *drawing) ratings() {
	provisional := false
	for i, s := range d.m.Sides {
		// Another server's rating is its own affair.
		if r := s.Rating; r != nil && !d.foreign(&s) {
			provisional = provisional || r.Provisional
			if !d.placed() {
				d.say("%s's rating: %s", d.name(games.Seat(i)), rating(r))
			}
		}
	}
	if provisional {
		d.note("A rating with a ? is provisional.")
	}
}

// rating spells a new rating and its change, as "1516? (+16)".
func rating(r *records.RatingChange) string {
	now := strconv.Itoa(r.After)
	if r.Provisional {
		now += "?"
	}
	return now + " (" + strings.Replace(fmt.Sprintf("%+d", r.After-r.Before), "-", "−", 1) + ")"
}

func (d *drawing) totals() {
	if d.m.TimeLimit != 0 && !d.m.Policy.Private {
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
		average := float64(t.Guesses) / float64(t.Solved)
		if game := d.Catalog.Game(d.m.Game); game != nil && game.Info().HigherScores {
			d.say("Average score: %.1f (more is better)", average)
		} else {
			d.say("Average score: %.1f (less is better)", average)
		}
	}
	if side.Outcome != games.Win {
		d.note("Only solved games are in the total.")
	}
}
