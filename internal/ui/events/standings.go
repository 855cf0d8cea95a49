package events

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/play/tournament/format"
	"github.com/parlor/parlor/internal/records"
)

// A card has cardRows of a table or cardTies of a bracket, so that it fits a phone
// together with its picture.
const (
	cardRows = 6
	cardTies = 6
)

func (d *drawing) table() {
	all, shown := d.Rules.Standings(), 0
	for ; shown < min(len(all), cardRows) && d.fits(d.standing(all[shown])); shown++ {
		d.add(d.standing(all[shown]))
	}
	d.footnote(shown < len(all))
}

func (d *drawing) footnote(cut bool) {
	if cut {
		d.add(d.p.Sprintf("-# Boxed numbers are seeds. **Standings** has all %d.", len(d.Entrants)))
	} else {
		d.add(d.p.Sprintf("-# Boxed numbers are seeds."))
	}
}

// standing is an entrant's line in a table.
func (d *drawing) standing(s format.Standing) string {
	style := ""
	if s.Left || s.Out && s.Entrant != d.Champion() && d.Phase == records.Live {
		style = "~~"
	}
	line := fmt.Sprintf("%d\\. %s", s.Place, d.seeded(s.Entrant, style))
	if !d.Kind().Eliminates() {
		line += " · **" + points(s.Points) + "**"
	}
	switch {
	case s.Left:
		return d.p.Sprintf("%s · left", line)
	case d.Phase != records.Live:
	case s.Paused:
		return d.p.Sprintf("%s · paused", line)
	case s.Doubled:
		return line + " 🔥"
	}
	return line
}

// bracket lists the ties under their rounds. Of a large bracket it has those that are
// in play, and then those nearest the final.
func (d *drawing) bracket() {
	ties := slices.DeleteFunc(d.Rules.Bracket(), func(t format.Tie) bool { return t.A == 0 && t.B == 0 || t.Settled && (t.A == 0 || t.B == 0) })
	order := make([]int, len(ties))
	for i := range order {
		order[i] = i
	}
	urgency := func(t format.Tie) int {
		const playing, open, final = 300, 200, 100
		switch {
		case t.Playing:
			return playing
		case !t.Settled:
			return open
		case t.Stage == format.Final:
			return final
		case t.Stage == format.Main && d.Kind() == format.DoubleKnockout:
			return 2*t.Round - 2 // the lower bracket has two rounds to each of the upper
		}
		return t.Round
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(urgency(ties[b]), urgency(ties[a])) })
	order = order[:min(len(order), cardTies)]
	slices.Sort(order)

	heading, shown := "", 0
	for _, i := range order {
		lines, round := []string{d.tie(ties[i])}, "**"+d.round(ties[i])+"**"
		if round != heading {
			lines = []string{round, lines[0]}
		}
		if !d.fits(lines...) {
			break
		}
		d.add(lines...)
		heading, shown = round, shown+1
	}
	d.footnote(shown < len(ties))
}

func (d *drawing) round(t format.Tie) string {
	switch left := d.Rules.Rounds - t.Round; {
	case t.Stage == format.Final && t.Round > 1:
		return d.p.Sprintf("Second final")
	case t.Stage == format.Lower:
		return d.p.Sprintf("Lower bracket, round %d", t.Round)
	case t.Stage == format.Main && d.Kind() == format.DoubleKnockout && left == 0:
		return d.p.Sprintf("Upper final")
	case t.Stage == format.Main && d.Kind() == format.DoubleKnockout:
		return d.p.Sprintf("Upper bracket, round %d", t.Round)
	case t.Stage == format.Final, left == 0:
		return locale.Sense(d.p, "the last round of a knockout", "Final")
	case left == 1:
		return d.p.Sprintf("Semi-finals")
	case left == 2:
		return d.p.Sprintf("Quarter-finals")
	}
	return d.p.Sprintf("Round %d", t.Round)
}

func (d *drawing) tie(t format.Tie) string {
	winner := t.Winner()
	switch loser := t.Opponent(winner); {
	case t.A == 0 || t.B == 0:
		return d.p.Sprintf("%s awaits an opponent", d.seeded(max(t.A, t.B), ""))
	case !t.Settled && t.Results != "":
		return d.p.Sprintf("%s vs %s · game %d", d.seeded(t.A, ""), d.seeded(t.B, ""), len(t.Results)+1)
	case !t.Settled:
		return d.p.Sprintf("%s vs %s", d.seeded(t.A, ""), d.seeded(t.B, ""))
	case winner == 0:
		return d.p.Sprintf("%s and %s both forfeited", d.seeded(t.A, ""), d.seeded(t.B, ""))
	case t.Absent(loser):
		return d.p.Sprintf("%s beat %s by walkover", d.seeded(winner, "**"), d.seeded(loser, ""))
	default:
		return d.p.Sprintf("%s beat %s", d.seeded(winner, "**"), d.seeded(loser, ""))
	}
}
