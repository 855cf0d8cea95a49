package pages

import (
	"context"
	"fmt"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/internal/ui/control"
)

// historyRows is the matches on a page of a history: one row of buttons.
const historyRows = chat.MaxButtons

// History draws a page of a person's matches, numbered from the latest on, each
// with a button for its review. Who needs only an id.
func (ps *Pages) History(ctx context.Context, v Viewer, who chat.User, q Query) (chat.Message, error) {
	if err := v.mayView(who); err != nil {
		return chat.Message{}, err
	}
	q.Subject = who.ID
	return ps.draw(ctx, v, func(r reader) (chat.Message, error) {
		shown, ids := r.historyPage(who, q.scope(), q.Page)
		if len(ids) == 0 {
			return chat.Message{Accent: chat.Info, Content: shown.text}, nil
		}
		var reviews chat.Row
		for i, id := range ids {
			label := r.Printer.Sprintf("Review %d", shown.number*historyRows+i+1)
			reviews.Buttons = append(reviews.Buttons, chat.Button{ID: control.Spell(control.Review, id), Label: label})
		}
		return chat.Message{Accent: chat.Info, Content: shown.text, Rows: append([]chat.Row{reviews}, r.turns(HistoryVerb, q, shown)...)}, nil
	})
}

// historyPage also returns the ids of the matches on the page.
func (r reader) historyPage(who chat.User, s stats.Scope, number int) (shown page, ids []string) {
	p := r.Printer
	matches, more := stats.History(r.tx, r.Guild, who.ID, s, number*historyRows, historyRows)
	if len(matches) == 0 && number > 0 {
		return r.historyPage(who, s, 0)
	}
	users := []chat.User{who}
	for _, m := range matches {
		for _, side := range m.Sides {
			if !m.Versus || side.Guild == r.Guild {
				users = append(users, chat.User{ID: side.User})
			}
		}
	}
	names := r.names(users...)
	lines := []string{p.Sprintf("### 📜 %s's matches", named(p, names[who.ID]))}
	if len(matches) == 0 {
		lines = append(lines, p.Sprintf("No recent matches here. Start one with `/%s`.", r.ladders(s)[0].Game))
	}
	for i, m := range matches {
		e := historyEntry{reader: r, names: names, m: m, own: &m.Sides[m.PartOf(who.ID)]}
		lines = append(lines, fmt.Sprintf("`%d.` %s", number*historyRows+i+1, e.verdict()), e.details())
		ids = append(ids, m.ID)
	}
	return page{text: strings.Join(lines, "\n"), number: number, more: more}, ids
}

// historyEntry is a match, as one of its sides played it.
type historyEntry struct {
	reader
	names map[string]string
	m     *records.Match
	own   *records.Side
}

// others returns the sides against which the own side had an outcome.
func (e historyEntry) others(outcome games.Outcome) (sides []*records.Side) {
	for i := range e.m.Sides {
		if side := &e.m.Sides[i]; side != e.own && stats.Against(e.own, side) == outcome {
			sides = append(sides, side)
		}
	}
	return sides
}

func (e historyEntry) verdict() string {
	if e.m.Mode == games.Solo {
		return e.soloVerdict()
	}
	p, outcome := e.Printer, e.own.Outcome
	level, opposed := e.others(games.Draw), e.others(outcome)
	together := len(level) == len(e.m.Sides)-1
	switch {
	case together && outcome == games.Win:
		return p.Sprintf("✅ **Won** together with %s", e.group(level))
	case together && outcome == games.Loss:
		return p.Sprintf("❌ **Lost** together with %s", e.group(level))
	case e.own.Place > 0 && (len(e.m.Sides) > 2 || len(opposed) == 0):
		return p.Sprintf("🏁 **Place %d** of %d", e.own.Place, len(e.m.Sides))
	case outcome == games.Win:
		return p.Sprintf("✅ **Won** against %s", e.group(opposed))
	case outcome == games.Draw && len(opposed) == 0:
		return p.Sprintf("🤝 **Drew**")
	case outcome == games.Draw:
		return p.Sprintf("🤝 **Drew** with %s", e.group(opposed))
	}
	return p.Sprintf("❌ **Lost** to %s", e.group(opposed))
}

func (e historyEntry) soloVerdict() string {
	p, score, solved := e.Printer, e.own.Score, e.own.Outcome == games.Win
	switch higher := e.info(e.m.Game).HigherScores; {
	case higher && solved:
		return p.Sprintf("✅ **Scored** %d", score)
	case higher && e.m.End.Cause == records.Played:
		return p.Sprintf("❌ **Lost**, with a score of %d", score)
	case higher:
		return p.Sprintf("❌ **Not finished**, at a score of %d", score)
	case solved:
		return locale.Count(p, score, "✅ **Solved** in %d guess", "✅ **Solved** in %d guesses", score)
	}
	return locale.Count(p, score, "❌ **Not solved** after %d guess", "❌ **Not solved** after %d guesses", score)
}

// group names one side, or counts several. Of a side in another server it tells
// only where it played.
func (e historyEntry) group(sides []*records.Side) string {
	p := e.Printer
	if len(sides) != 1 {
		return locale.Count(p, len(sides), "%d other", "%d others", len(sides))
	}
	switch side := sides[0]; {
	case side.Kind == records.Bot:
		return p.Sprintf("the bot (%s)", locale.Text(e.m.Level))
	case e.m.Versus && side.Guild == "":
		return p.Sprintf("someone in a DM")
	case e.m.Versus && side.Guild != e.Guild && side.Kind == records.Person && side.ChannelName == "":
		return p.Sprintf("someone in another server")
	case e.m.Versus && side.Guild != e.Guild && side.GuildName == "":
		return p.Sprintf("%s in another server", channelNamed(p, side.ChannelName, false))
	case e.m.Versus && side.Guild != e.Guild:
		return p.Sprintf("%s in %s", channelNamed(p, side.ChannelName, false), named(p, side.GuildName))
	case side.Kind == records.Team:
		return channelNamed(p, side.ChannelName, false)
	}
	return named(p, e.names[sides[0].User])
}

func (e historyEntry) details() string {
	p, m := e.Printer, e.m
	labels := []string{e.title(stats.Ladder{Game: m.Game, Variant: m.Variant})}
	if n := len(m.Sides); n > 2 && e.own.Place == 0 {
		labels = append(labels, locale.Count(p, n, "%d player", "%d players", n))
	}
	if level := e.others(games.Draw); e.own.Outcome == games.Win && len(level) > 0 && len(level) < len(m.Sides)-1 {
		labels = append(labels, p.Sprintf("together with %s", e.group(level)))
	}
	if m.FirstTo > 1 && len(m.Sides) == 2 {
		labels = append(labels, fmt.Sprintf("%d–%d", e.own.Wins, m.Sides[0].Wins+m.Sides[1].Wins-e.own.Wins))
	}
	switch {
	case m.End.Walkover:
		labels = append(labels, p.Sprintf("by walkover"))
	case m.End.Cause == records.TimedOut:
		labels = append(labels, p.Sprintf("on time"))
	case m.End.Cause == records.Resigned && m.Mode == games.Contest:
		labels = append(labels, p.Sprintf("by resignation"))
	}
	if e.own.Kind == records.Team {
		labels = append(labels, p.Sprintf("in a team"))
	} else if change := e.own.Rating; change != nil {
		labels = append(labels, rating(change.Before, false)+" → "+rating(change.After, change.Provisional))
	}
	if why := m.Unrated; why != "" && why != records.UnratedBot && why != records.UnratedSomePairs && (m.Mode == games.Contest || m.Policy.Unrated) {
		labels = append(labels, p.Sprintf("unrated"))
	}
	return smallPrint(append(labels, markup.Relative(m.End.At)))
}
