package events

import (
	"fmt"
	"slices"
	"strconv"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/play/tournament"
	"github.com/parlor/parlor/internal/play/tournament/format"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// pageRows fit a message even with the longest names.
const pageRows = 8

// Reader is who asked for a page.
type Reader struct {
	// Own is the index of their entrant, or -1.
	Own       int
	Organiser bool
}

// Table draws a page of the entrants, from 1. Page 0 is the one with the reader.
func (a *Artist) Table(p *message.Printer, scene tournament.Scene, reader Reader, page int) chat.Message {
	d := a.draw(p, scene)
	var all []format.Standing
	if d.Rules != nil {
		all = d.Rules.Standings()
	}
	for i := len(all); i < len(d.Entrants); i++ {
		all = append(all, format.Standing{Entrant: format.Entrant(i + 1)})
	}
	if page == 0 {
		page = 1 + slices.IndexFunc(all, func(s format.Standing) bool { return int(s.Entrant) == reader.Own+1 })/pageRows
	}
	pages := max(1, (len(all)+pageRows-1)/pageRows)
	page = min(page, pages)

	d.add("### 🏆 " + d.title())
	menu := chat.Menu{ID: control.Spell(control.Expel, d.ID), Placeholder: p.Sprintf("Remove an entrant")}
	for _, s := range all[(page-1)*pageRows : min(page*pageRows, len(all))] {
		i := int(s.Entrant) - 1
		d.entry(s, i == reader.Own)
		if key := d.Entrants[i].Key(); key != "" && !s.Left && !s.Out {
			menu.Items = append(menu.Items, chat.Item{Value: key, Label: EntrantLabel(p, scene, i)})
		}
	}
	if len(all) == 0 {
		d.add(p.Sprintf("Nobody has joined."))
	}
	msg := chat.Message{Accent: d.accent(), Private: true}
	if reader.Organiser && d.Phase != records.Over && len(menu.Items) > 0 {
		msg.Rows = append(msg.Rows, chat.Row{Menu: &menu})
	}
	if pages > 1 {
		d.add(p.Sprintf("-# Page %d of %d", page, pages))
		turn := func(label locale.Text, to int) chat.Button {
			// The label keeps two ways to one page from sharing an id.
			b := d.button(label, "", control.Table, strconv.Itoa(max(to, 1)), strconv.Itoa(len(label)))
			b.Disabled = to < 1 || to > pages || to == page
			return b
		}
		msg.Rows = append(msg.Rows, row(turn("Top", 1), turn("Previous", page-1), turn("Next", page+1)))
	}
	msg.Content, msg.Rows = markup.Clip(d.text(), chat.MaxContent), append(msg.Rows, d.wayToCard()...)
	return msg
}

func (d *drawing) entry(s format.Standing, own bool) {
	var line, details string
	if d.Rules == nil {
		line = fmt.Sprintf("%d\\. %s", s.Entrant, d.name(int(s.Entrant)-1))
	} else {
		line, details = d.standing(s), d.p.Sprintf("-# %d won, %d drawn, %d lost", s.Wins, s.Draws, s.Losses)
	}
	if s.Playing && d.Phase == records.Live {
		line = d.p.Sprintf("%s · playing", line)
	}
	if own {
		line = d.p.Sprintf("%s ← you", line)
	}
	if d.add(line); details == "" {
		return
	}
	tieBreak := func(score float64) string { return strconv.FormatFloat(score, 'f', -1, 64) }
	if d.Kind() == format.Swiss {
		details = d.p.Sprintf("%s · Buchholz %s", details, tieBreak(s.Buchholz))
	}
	if d.Kind() == format.Swiss || d.Kind() == format.RoundRobin {
		details = d.p.Sprintf("%s · SB %s", details, tieBreak(s.SonnebornBerger))
	}
	d.add(details)
}

// List draws a server's open tournaments, with a button for each that concerns the reader.
func (a *Artist) List(p *message.Printer, ix *chat.Interaction, scenes []tournament.Scene) chat.Message {
	if len(scenes) == 0 {
		return chat.Message{Content: p.Sprintf("No tournament is open in this server. An organiser can open one with `/tournament create`, and `/champions` lists past winners."), Private: true}
	}
	list := a.draw(p, tournament.Scene{})
	var buttons []chat.Button
	for i, scene := range scenes {
		d, n := a.draw(p, scene), len(scene.Entrants)
		state := p.Sprintf("under way")
		if d.Starts != 0 {
			state = p.Sprintf("starts %s", relative(d.Starts))
		} else if d.Phase == records.Invited {
			state = p.Sprintf("open to join")
		}
		about := fmt.Sprintf("-# %s · %s · %s", formatName(d.Kind()).In(p), locale.Count(p, n, "%d entrant", "%d entrants", n), state)
		if d.Card.Channel != "" {
			about += " · " + markup.Channel(d.Card.Channel)
		}
		list.add(fmt.Sprintf("%d\\. **%s**", i+1, d.title()), about)
		if d.Concerns(ix) {
			label := markup.Clip(fmt.Sprintf("%d. %s", i+1, a.Label(p, scene)), chat.MaxButtonLabel)
			buttons = append(buttons, chat.Button{ID: control.Spell(control.BringCard, d.ID), Label: label})
		}
	}
	msg := chat.Message{Accent: chat.Info, Content: markup.Clip(list.text(), chat.MaxContent), Private: true}
	for some := range slices.Chunk(buttons, chat.MaxButtons) {
		msg.Rows = append(msg.Rows, row(some...))
	}
	return msg
}

// Whereabouts tells an entrant, by its index, where its match is or why it has none.
func (a *Artist) Whereabouts(p *message.Printer, scene tournament.Scene, i int, board *records.Board) chat.Message {
	msg := chat.Message{Private: true}
	switch s, started := scene.Standing(i); {
	case board != nil && board.Message != "":
		msg.Content = p.Sprintf("Your match is in %s.", markup.Channel(board.Channel))
		msg.Rows = []chat.Row{row(chat.Button{URL: markup.MessageURL(board.Guild, board.Channel, board.Message), Label: p.Sprintf("Go to the board")})}
	case !started:
		msg.Content = p.Sprintf("This tournament has not started. Your first match will be posted when it does.")
	case s.Playing:
		msg.Content = p.Sprintf("Your board is on its way, and your clock waits for it.")
	case s.Out:
		msg.Content = p.Sprintf("You are out of this tournament, in place %d.", s.Place)
	case s.Paused:
		msg.Content = p.Sprintf("You are paused. Press **Join** to be paired again.")
	default:
		msg.Content = p.Sprintf("You have no match just now. If you have another to play, it will be posted as soon as your opponent is free.")
	}
	return msg
}
