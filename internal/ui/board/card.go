package board

import (
	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// card draws what stands in the channel for a match that is played in a thread. It
// has the buttons of a finished board, since those of an archived thread may be dead.
func (d *drawing) card() chat.Message {
	m := d.m
	d.head = []string{"**" + d.Title(d.p, m) + "**"}
	d.event()
	d.head = append(d.head, d.lineup())
	buttons := []chat.Button{d.button(control.Watch, "Watch", "")}
	if m.Phase == records.Over {
		d.result()
		buttons = d.afterwards()
	}
	if thread := m.ThreadIn(d.channel); thread != "" {
		d.say("-# The board is in %s.", markup.Channel(thread))
	} else {
		d.say("-# The board is in this message's thread.")
	}
	msg := d.frame("", nil, nil)
	if len(buttons) > 0 {
		msg.Rows = []chat.Row{{Buttons: buttons}}
	}
	return msg
}

// result says in short how a match ended.
func (d *drawing) result() {
	switch d.cause(); {
	case d.m.End.Void:
	case d.m.Mode == games.Contest:
		d.verdict()
	case d.m.End.Cause == records.Played:
		d.say("The game is over.")
	}
}

// ThreadName names the thread of a match's board, as plain text.
func (a *Artist) ThreadName(m *records.Match, b *records.Board) string {
	d := &drawing{Artist: a, p: locale.Printer(b.Language()), m: m, guild: b.Guild, plain: true}
	names := make([]string, len(m.Sides))
	for i := range m.Sides {
		names[i] = markup.Clip(d.name(games.Seat(i)), placeName)
	}
	return markup.Clip(d.versus(names)+" · "+a.Catalog.Title(d.p, m.Game, m.Variant), chat.MaxThreadName)
}
