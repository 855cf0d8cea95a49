package panels

import (
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/records"
)

const (
	// PageMatches is how many matches a page lists.
	PageMatches = chat.MaxButtons
	// maxSummary keeps that many lines within a message.
	maxSummary = 300
)

// MatchList is one page of a server's matches that are not over.
type MatchList struct {
	Filter people.MatchFilter
	// Page counts from 0, and Total is the number of matches on all pages.
	Page, Total int
	Matches     []Listed
}

// Listed is a match as the admins of one server see it.
type Listed struct {
	*records.Match
	// Number is its place in the list, from 1.
	Number           int
	Channel, Summary string
}

func (m Listed) line() string {
	return markup.Channel(m.Channel) + " " + markup.Clip(m.Summary, maxSummary)
}

// Matches is the page from which an admin ends a match.
func (p Panels) Matches(l MatchList) chat.Message {
	lines := []string{p.Sprintf("### 🛑 End a match")}
	var ends []chat.Button
	for _, m := range l.Matches {
		lines = append(lines, p.Sprintf("`%d.` %s", m.Number, m.line()))
		ends = append(ends, chat.Button{ID: settingsID(AskEndMatch, m.ID), Label: p.Sprintf("End %d", m.Number)})
	}
	var rows []chat.Row
	switch {
	case len(ends) > 0:
		rows = append(rows, row(ends...))
	case l.Filter.ID == "":
		lines = append(lines, p.Sprintf("No match is under way in this server."))
	default:
		lines = append(lines, p.Sprintf("No match under way fits that choice."))
	}
	if l.Total > PageMatches || l.Filter.ID != "" {
		rows = append(rows,
			p.filterMenu(people.ByChannel, chat.ChannelMenu, "Only in one channel…", l.Filter),
			p.filterMenu(people.ByPlayer, chat.UserMenu, "Only of one player…", l.Filter))
	}
	if l.Total > PageMatches {
		lines = append(lines, locale.Count(p.Printer, l.Total, "-# %d match or invitation is open.", "-# %d matches and invitations are open.", l.Total))
	}
	turns := p.pager(l.Page, (l.Total+PageMatches-1)/PageMatches, func(number, direction string) string {
		return settingsID(MatchesPage, l.Filter.By, l.Filter.ID, number, direction)
	})
	return page(lines, append(rows, row(append([]chat.Button{p.back()}, turns...)...))...)
}

func (p Panels) filterMenu(by string, kind chat.MenuKind, placeholder locale.Text, inForce people.MatchFilter) chat.Row {
	menu := chat.Menu{ID: settingsID(MatchesPage, by), Kind: kind, Many: 1, Placeholder: placeholder.In(p.Printer)}
	if by == inForce.By && inForce.ID != "" {
		menu.Picked = []string{inForce.ID}
	}
	return chat.Row{Menu: &menu}
}

// AskEndMatch asks before a match is ended.
func (p Panels) AskEndMatch(m Listed) chat.Message {
	text := p.Sprintf("End this match? It will count for nothing.")
	if m.Phase == records.Live && m.CrossServer() {
		text = p.Sprintf("End this match? It is against another server, so this server's side loses if both have moved.")
	}
	return p.question(upperRow, text+"\n"+m.line(), "End the match", settingsID(EndMatch, m.ID), settingsID(MatchesPage))
}
