// Package waiting draws the card of someone who waits in the queue, and the ping
// that calls for an opponent.
package waiting

import (
	"cmp"
	"strings"
	"time"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/board"
	"github.com/parlor/parlor/internal/ui/control"
)

// A name is cut as it is on boards.
const (
	nameLength = 60
	nameEmoji  = 2
)

// Artist is safe for concurrent use.
type Artist struct{ Boards *board.Artist }

// Card draws a ticket. The name is as typed, or empty if it is deleted.
func (a Artist) Card(t *records.Ticket, name, language string) chat.Message {
	p := locale.Printer(language)
	who := cmp.Or(markup.Escape(markup.Clip(markup.Thin(name, nameEmoji), nameLength)), p.Sprintf("Someone"))
	var (
		text    string
		buttons []chat.Button
		accent  = chat.Void
	)
	switch t.State {
	case records.TicketWaiting:
		return chat.Message{
			Accent:  chat.Waiting,
			Content: strings.Join([]string{"### " + a.title(p, t), p.Sprintf("⏳ **%s** is waiting for an opponent.", who), terms(p, t)}, "\n"),
			Rows: []chat.Row{
				{Buttons: []chat.Button{join(t, p.Sprintf("Queue to play"), chat.Success)}},
				{Buttons: []chat.Button{
					{ID: control.Spell(control.Meanwhile, t.ID), Label: p.Sprintf("Play the bot meanwhile")},
					{ID: control.Spell(control.Unqueue, t.ID), Label: p.Sprintf("Leave")},
				}},
			},
		}
	case records.TicketPaired:
		text, accent = p.Sprintf("✅ **%s** has found an opponent.", who), chat.Live
		buttons = append(buttons, chat.Button{ID: control.Spell(control.Show, t.Match), Label: p.Sprintf("Show the board"), Style: chat.Primary})
	case records.TicketExpired:
		text = p.Sprintf("Nobody came to play **%s** in time.", who) + reach(p, t)
		buttons = append(buttons, join(t, p.Sprintf("Queue again"), ""))
	case records.TicketMoved:
		text = p.Sprintf("**%s** has taken their place in the queue to another channel.", who)
	case records.TicketPlaying:
		text = p.Sprintf("**%s** has left this queue for another live match.", who)
	case records.TicketBarred:
		text = p.Sprintf("**%s** can no longer start this match here, because of the server's rules or a limit on matches. `/queue` says which.", who)
	case records.TicketLeft:
		text = p.Sprintf("**%s** has left the queue.", who)
	}
	msg := chat.Message{Accent: accent, Content: "### " + a.title(p, t) + "\n" + text}
	if buttons != nil {
		msg.Rows = []chat.Row{{Buttons: buttons}}
	}
	return msg
}

// Ping draws the message that pings a ticket's role.
func (a Artist) Ping(t *records.Ticket, language string) chat.Message {
	p := locale.Printer(language)
	return chat.Message{
		Content:   p.Sprintf("%s, someone has joined the queue for %s.", markup.Role(t.Ping), a.title(p, t)) + "\n" + terms(p, t),
		PingRoles: []string{t.Ping},
		Rows:      []chat.Row{{Buttons: []chat.Button{join(t, p.Sprintf("Queue to play"), chat.Success)}}},
	}
}

func (a Artist) title(p *message.Printer, t *records.Ticket) string {
	return a.Boards.Title(p, &records.Match{Terms: t.Terms})
}

// terms is the small print of a wait.
func terms(p *message.Printer, t *records.Ticket) string {
	pace := p.Sprintf("Live pace")
	if t.Terms.Slow {
		pace = p.Sprintf("Slow pace")
	}
	return "-# " + p.Sprintf("%s · expires %s", pace, markup.Relative(time.UnixMilli(int64(t.Expires)))) + reach(p, t)
}

// reach is a further line for a wait that is good everywhere.
func reach(p *message.Printer, t *records.Ticket) string {
	if !t.Everywhere {
		return ""
	}
	return "\n-# " + p.Sprintf("Also open to other servers. Those matches are unrated, and show no names.")
}

// join is a button that puts whoever presses it in the ticket's queue. It outlives
// the ticket, and reaches other servers only where the card said that it would.
func join(t *records.Ticket, label string, style chat.Style) chat.Button {
	pace, where := "live", "here"
	if t.Terms.Slow {
		pace = "slow"
	}
	if t.Everywhere {
		where = control.Everywhere
	}
	return chat.Button{ID: control.Spell(control.Queue, pace, where, t.Terms.Game+"/"+t.Terms.Variant), Label: label, Style: style}
}
