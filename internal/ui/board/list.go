package board

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/records"
)

// A list of matches has a button for each, and stays within a message.
const (
	listedMatches = 20
	listBudget    = 1800
)

// Describe names a match and its sides in a line, as read in a server.
func (a *Artist) Describe(p *message.Printer, m *records.Match, guild string) string {
	d := &drawing{Artist: a, p: p, m: m, guild: guild}
	return p.Sprintf("%s: %s", a.Title(p, m), d.lineup())
}

// Label names a match by its game and a person's opponents, as plain text.
func (a *Artist) Label(p *message.Printer, m *records.Match, ix *chat.Interaction) string {
	d := &drawing{Artist: a, p: p, m: m, guild: ix.GuildID, plain: true}
	title := a.Catalog.Title(p, m.Game, m.Variant)
	var opponents []string
	for i, s := range m.Sides {
		if seat := games.Seat(i); seat != m.SeatOf(ix.User.ID, ix.Channel.ID) && s.Kind != records.Vacant {
			opponents = append(opponents, d.name(seat))
		}
	}
	switch {
	case m.Daily != "":
		return p.Sprintf("Daily %s", title)
	case m.Mode != games.Contest || len(opponents) == 0:
		return title
	}
	return p.Sprintf("%s vs %s", title, locale.List(opponents))
}

// Choice is a match in a list, with the id of the control that picks it.
type Choice struct {
	Match   *records.Match
	Control string
}

// List numbers matches under a heading, in private, with a button for each.
func (a *Artist) List(p *message.Printer, ix *chat.Interaction, heading string, choices []Choice) chat.Message {
	return a.list(p, ix, heading, choices, func(number string, _ *records.Match) string { return number })
}

// Offer is [Artist.List] with buttons that name each game and opponent.
func (a *Artist) Offer(p *message.Printer, ix *chat.Interaction, heading string, choices []Choice) chat.Message {
	return a.list(p, ix, heading, choices, func(number string, m *records.Match) string {
		return markup.Clip(number+". "+a.Label(p, m, ix), chat.MaxButtonLabel)
	})
}

func (a *Artist) list(p *message.Printer, ix *chat.Interaction, heading string, choices []Choice, label func(string, *records.Match) string) chat.Message {
	lines, used := []string{heading}, markup.Length(heading)
	var buttons []chat.Button
	for i, choice := range choices {
		number := strconv.Itoa(i + 1)
		line := number + ". " + a.Describe(p, choice.Match, ix.GuildID)
		used += markup.Length(line) + 1
		if i == listedMatches || used > listBudget {
			lines = append(lines, p.Sprintf("-# And %d older ones.", len(choices)-i))
			break
		}
		lines, buttons = append(lines, line), append(buttons, chat.Button{ID: choice.Control, Label: label(number, choice.Match)})
	}
	msg := chat.Message{Content: markup.Clip(strings.Join(lines, "\n"), chat.MaxContent), Private: true}
	for row := range slices.Chunk(buttons, chat.MaxButtons) {
		msg.Rows = append(msg.Rows, chat.Row{Buttons: row})
	}
	return msg
}
