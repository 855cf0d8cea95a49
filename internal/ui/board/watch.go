package board

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// Watched draws a match for a spectator, who has no seat and so sees no secret and
// no vote. It follows the board in a channel, and is kept fresh until a time.
func (a *Artist) Watched(scene match.Scene, ix *chat.Interaction, channel string, look records.Look, until time.Time) chat.Message {
	m := scene.Match
	d := a.begin(locale.Printer(ix.Locale), scene, ix.GuildID, "")
	d.watching = true
	if m.Phase != records.Over {
		d.head = append(d.head, d.sprintf("-# 👀 Watching %s · updates stop %s", markup.Channel(channel), markup.Relative(until)))
	}
	msg := d.play(d.viewer(look), ix.Channel.App.Has(chat.AttachFiles))
	msg.Private = true
	return msg
}

// watchRows keeps those of a game's rows that may be its picture, and adds the
// spectator's buttons.
func (d *drawing) watchRows(view games.View) []chat.Row {
	rows := d.gameRows(slices.DeleteFunc(slices.Clone(view.Rows), func(row games.Row) bool {
		return slices.ContainsFunc(row.Buttons, func(b games.Button) bool { return b.Action == games.Draft })
	}), false)
	own := []chat.Button{{ID: control.Spell(control.Matches), Label: d.sprintf("All matches")}}
	switch {
	case d.m.Phase != records.Over:
		own = slices.Insert(own, 0, d.button(control.Watch, "Keep watching", ""))
	case d.reviewable():
		own = slices.Insert(own, 0, d.button(control.Review, "Review", ""))
	}
	return append(rows, chat.Row{Buttons: own})
}

// ServerButton opens the list of the server's matches.
func ServerButton(p *message.Printer) chat.Button {
	return chat.Button{ID: control.Spell(control.Matches), Label: p.Sprintf("Matches in this server")}
}

// Link is the address of a board, or a mention of its channel until it is posted.
func Link(b *records.Board) string {
	if b.Message == "" {
		return markup.Channel(b.Channel)
	}
	return markup.MessageURL(b.Server(), b.Channel, b.Message)
}

// A page of a server's matches has a row of buttons for them, and each takes its
// share of a message.
const (
	pageMatches = chat.MaxButtons
	matchBudget = 240
)

// Directory draws a page of a server's matches, counted from 0, in private.
func (a *Artist) Directory(p *message.Printer, guild string, all match.Directory, page int) chat.Message {
	pages := max(1, (len(all.Matches)+pageMatches-1)/pageMatches)
	page = min(page, pages-1)
	lines := []string{p.Sprintf("### Matches in this server")}
	var watch []chat.Button
	for i := page * pageMatches; i < min(len(all.Matches), (page+1)*pageMatches); i++ {
		m, b := all.Matches[i].Match, all.Matches[i].Board
		// A full stop after the number would start a list, which each client numbers its own way.
		lines = append(lines, "`"+strconv.Itoa(i+1)+"` "+a.brief(p, m, guild))
		switch {
		case m.Phase == records.Live:
			lines = append(lines, p.Sprintf("-# Under way: %s", Link(b)))
			watch = append(watch, chat.Button{ID: control.Spell(control.Watch, m.ID), Label: p.Sprintf("Watch %d", i+1)})
		case m.OpenToAll():
			lines = append(lines, p.Sprintf("-# Open to anyone: %s", Link(b)))
		default:
			lines = append(lines, p.Sprintf("-# Waiting for an answer: %s", Link(b)))
		}
	}
	if len(all.Matches) == 0 {
		lines = append(lines, p.Sprintf("No match is under way in the channels that you can see. `/help` lists the games that you can start."))
	}
	if all.Cut {
		lines = append(lines, p.Sprintf("-# This list looks at %d matches at most. `/board` in a channel has that channel's.", match.MaxDirectory))
	}
	msg := chat.Message{Private: true}
	if len(watch) > 0 {
		msg.Rows = append(msg.Rows, chat.Row{Buttons: watch})
	}
	if pages > 1 {
		lines = append(lines, p.Sprintf("-# Page %d of %d", page+1, pages))
		msg.Rows = append(msg.Rows, chat.Row{Buttons: []chat.Button{
			{ID: control.Spell(control.Matches, strconv.Itoa(max(0, page-1))), Label: p.Sprintf("Previous"), Disabled: page == 0},
			{ID: control.Spell(control.Matches, strconv.Itoa(page+1)), Label: p.Sprintf("Next"), Disabled: page == pages-1},
		}})
	}
	msg.Content = markup.Clip(strings.Join(lines, "\n"), chat.MaxContent)
	return msg
}

// brief is [Artist.Describe], without the names if they are too long.
func (a *Artist) brief(p *message.Printer, m *records.Match, guild string) string {
	if line := a.Describe(p, m, guild); markup.Length(line) <= matchBudget {
		return line
	}
	return a.Title(p, m)
}
