package board

import (
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/ui/control"
)

// Review draws a page of a replay, for whoever made an interaction. Its last
// page has the result, as does a match that cannot be replayed.
func (a *Artist) Review(scene match.Scene, ix *chat.Interaction, page match.Page) chat.Message {
	d := a.begin(locale.Printer(ix.Locale), scene, ix.GuildID, ix.Channel.ID)
	d.dress(!markup.HasCustom(page.View.Text))
	m := d.m
	if m.Mode == games.Contest && !page.View.NamesSeats {
		d.head = append(d.head, d.lineup())
	}
	rounds := len(m.Earlier) + 1
	switch last := page.Round == rounds-1 && page.Number >= page.Pages-1; {
	case last && m.Mode == games.Solo:
		// The player's totals have moved on since.
		d.cause()
	case last:
		d.ending()
	}
	switch {
	case page.Pages == 0 && m.Mode == games.Solo && m.Sides[0].Outcome == games.Win:
		d.say("Solved with a score of %d. This game cannot be replayed.", m.Sides[0].Score)
	case page.Pages == 0:
		d.say("-# This game cannot be replayed.")
	case rounds > 1:
		d.say("-# Review of game %d of %d · page %d of %d", page.Round+1, rounds, page.Number+1, page.Pages)
	default:
		d.say("-# Review · page %d of %d", page.Number+1, page.Pages)
	}
	for _, c := range sealsOn(page) {
		d.note("Fair secret: the SHA-256 of `%s:%s` (salt:secret) starts with the seal `%s`.", c.Salt, c.Secret, c.Hash)
	}
	var pictures []chat.File
	if ix.Channel.App.Has(chat.AttachFiles) {
		pictures = d.picture(page.View)
	}
	msg := d.frame(page.View.Text, pictures, d.pager(page, rounds))
	msg.Private = true
	return msg
}

// sealsOn returns the seals that a page opens. A round's only one is on its first
// and last pages, and several are spread over them all.
func sealsOn(page match.Page) []match.Seal {
	n, pages := len(page.Seals), max(page.Pages, 1)
	number := min(page.Number, pages-1)
	if n == 1 && number == 0 {
		return page.Seals
	}
	return page.Seals[n*number/pages : n*(number+1)/pages]
}

func (d *drawing) pager(page match.Page, rounds int) []chat.Row {
	slot := 0
	turn := func(label locale.Text, round, number int, enabled bool) chat.Button {
		slot++
		b := d.button(control.Review, label, "", strconv.Itoa(max(0, round)), strconv.Itoa(max(0, number)), strconv.Itoa(slot))
		b.Disabled = !enabled
		return b
	}
	var rows []chat.Row
	r, n, last := page.Round, page.Number, page.Pages-1
	if last > 0 {
		rows = append(rows, chat.Row{Buttons: []chat.Button{
			turn("First", r, 0, n > 0), turn("Previous", r, n-1, n > 0), turn("Next", r, n+1, n < last), turn("Last", r, last, n < last),
		}})
	}
	if rounds > 1 {
		rows = append(rows, chat.Row{Buttons: []chat.Button{
			turn("Previous game", r-1, 0, r > 0), turn("Next game", r+1, 0, r < rounds-1),
		}})
	}
	return rows
}
