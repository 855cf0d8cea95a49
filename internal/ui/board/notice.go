package board

import (
	"fmt"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// Notice draws the new message that gets a side's attention. An edit would
// notify nobody.
func (a *Artist) Notice(m *records.Match, n records.Notice) chat.Message {
	side := &m.Sides[n.Seat]
	d := &drawing{Artist: a, m: m, guild: side.Guild}
	user, who, title := side.User, d.address(n.Seat), a.Title(m)
	if n.Kind == records.Accepted {
		user, who = m.Creator, markup.User(m.Creator)
	}
	switch turn := m.Turn(n.Seat); {
	case n.Kind == records.Accepted:
		d.say("%s, your challenge is accepted: %s has begun.", who, title)
	case turn == nil:
		d.say("%s, there is news in %s.", who, title)
	case n.Kind == records.Hurry:
		d.say("⏰ %s, your time in %s runs out %s.", who, title, d.when(turn.Deadline))
	default:
		d.say("%s, it is your turn in %s. Your time runs out %s.", who, title, d.when(turn.Deadline))
	}
	msg := chat.Message{Content: d.content(""), Rows: []chat.Row{{Buttons: []chat.Button{
		{ID: control.Spell(control.Show, m.ID), Label: d.sprintf("Show the board")},
	}}}}
	if user != "" {
		msg.Ping = []string{user}
	}
	return msg
}

// Summary names a match and its sides in a line, as read in a server.
func (a *Artist) Summary(m *records.Match, guild string) string {
	d := &drawing{Artist: a, m: m, guild: guild}
	return fmt.Sprintf("%s: %s", a.Title(m), d.lineup())
}
