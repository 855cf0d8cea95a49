package stats

import (
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
)

// HistoryRows is the matches on a page of a history: one row of buttons.
const HistoryRows = 5

// History draws a page of a person's matches, numbered from the latest on, and
// returns their ids.
func (r Reader) History(tx *records.Tx, who Subject, s Scope, number int) (page Page, ids []string) {
	p := r.Printer
	matches, more := history(tx, owner{guild: r.Guild, id: who.ID}, s, number*HistoryRows, HistoryRows)
	if len(matches) == 0 && number > 0 {
		return r.History(tx, who, s, 0)
	}
	lines := []string{p.Sprintf("### 📜 %s's matches", named(p, who.Name))}
	if len(matches) == 0 {
		lines = append(lines, p.Sprintf("No recent matches here.")+" "+r.invitation(s))
	}
	for i, m := range matches {
		seat := slices.IndexFunc(m.Sides, func(side records.Side) bool {
			_, voted := side.Voters[who.ID]
			return voted || side.User == who.ID
		})
		// A person who is having their data deleted may be in neither place.
		if seat >= 0 {
			lines = append(lines, p.Sprintf("`%d.` ", number*HistoryRows+i+1)+r.verdict(tx, m, seat), r.details(m, seat))
		}
		ids = append(ids, m.ID)
	}
	return Page{Text: strings.Join(lines, "\n"), Number: number, More: more}, ids
}

func (r Reader) verdict(tx *records.Tx, m *records.Match, seat int) string {
	p, side := r.Printer, &m.Sides[seat]
	switch {
	case m.Mode == games.Solo && side.Outcome == games.Win:
		return "✅ " + count(p, side.Score, "**Solved** in %d guess", "**Solved** in %d guesses")
	case m.Mode == games.Solo:
		return "❌ " + count(p, side.Score, "**Not solved** after %d guess", "**Not solved** after %d guesses")
	}
	against := p.Sprintf("%d others", len(m.Sides)-1)
	if len(m.Sides) == 2 {
		against = r.opponent(tx, m, &m.Sides[1-seat])
	}
	switch side.Outcome {
	case games.Win:
		return p.Sprintf("✅ **Won** against %s", against)
	case games.Draw:
		return p.Sprintf("🤝 **Drew** with %s", against)
	}
	return p.Sprintf("❌ **Lost** to %s", against)
}

// opponent names a side. Of one in another server it tells only where it played.
func (r Reader) opponent(tx *records.Tx, m *records.Match, side *records.Side) string {
	p := r.Printer
	switch {
	case side.Kind == records.Bot:
		return p.Sprintf("the bot (%s)", p.Sprintf(string(m.Level)))
	case m.Versus && side.Guild == "":
		return p.Sprintf("someone in a DM")
	case m.Versus && side.Guild != r.Guild:
		place := channelNamed(p, side.ChannelName, false)
		if side.GuildName == "" {
			return p.Sprintf("%s in another server", place)
		}
		return p.Sprintf("%s in %s", place, named(p, side.GuildName))
	case side.Kind == records.Team:
		return channelNamed(p, side.ChannelName, false)
	}
	return named(p, Name(tx, r.Guild, side.User))
}

func (r Reader) details(m *records.Match, seat int) string {
	p, side := r.Printer, &m.Sides[seat]
	parts := []string{r.title(ladderOf(m))}
	if m.FirstTo > 1 && len(m.Sides) == 2 {
		parts = append(parts, p.Sprintf("%d–%d", side.Wins, m.Sides[1-seat].Wins))
	}
	if m.End.Cause == records.TimedOut {
		parts = append(parts, p.Sprintf("on time"))
	} else if m.End.Cause == records.Resigned && m.Mode == games.Contest {
		parts = append(parts, p.Sprintf("by resignation"))
	}
	if side.Kind == records.Team {
		parts = append(parts, p.Sprintf("in a team"))
	} else if change := side.Rating; change != nil {
		parts = append(parts, rating(change.Before, false)+" → "+rating(change.After, change.Provisional))
	}
	return "-# " + strings.Join(append(parts, markup.Relative(m.End.At)), " · ")
}
