package board

import (
	"cmp"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// Ping draws the new message that gets a side's attention. An edit would
// notify nobody. It mentions only the person whom it pings, since a client may
// show any other mention as an unknown user. The link, if any, leads to the board.
func (a *Artist) Ping(scene match.Scene, n records.Notice, link string) chat.Message {
	m := scene.Match
	side := &m.Sides[n.Seat]
	d := &drawing{Artist: a, p: locale.Printer(cmp.Or(m.Board(side.Channel), new(records.Board)).Language()), scene: scene, m: m, guild: side.Guild}
	who, title := d.bold(n.Seat), a.Title(d.p, m)
	if others := d.opponents(n.Seat); m.Mode == games.Contest && n.Kind != records.Accepted {
		title = d.sprintf("%s against %s", title, locale.List(others))
	}
	var ping []string
	if user := n.Recipient(m); user != "" {
		who, ping = markup.User(user), []string{user}
	}
	switch turn := m.Turn(n.Seat); {
	case n.Kind == records.Accepted:
		d.say("%s, your challenge is accepted: %s has begun.", who, title)
	case n.Kind == records.PlayHere:
		d.say("%s, your match is ready in this channel: %s.", who, title)
	case turn == nil:
		d.say("%s, there is news in %s.", who, title)
	case n.Kind == records.Hurry:
		d.say("⏰ %s, your time in %s runs out %s.", who, title, d.when(turn.Deadline))
	default:
		d.say("%s, it is your turn in %s. Your time runs out %s.", who, title, d.when(turn.Deadline))
	}
	buttons := []chat.Button{{ID: control.Spell(control.Show, m.ID), Label: d.sprintf("Show the board")}}
	if link != "" {
		buttons = append(buttons, chat.Button{URL: link, Label: d.sprintf("Go to the board")})
	}
	return chat.Message{Content: lines(d.foot), Ping: ping, Rows: []chat.Row{{Buttons: buttons}}}
}

// opponents names the other sides that are still in the match.
func (d *drawing) opponents(seat games.Seat) (names []string) {
	for i, s := range d.m.Sides {
		if games.Seat(i) != seat && !s.Left {
			names = append(names, d.bold(games.Seat(i)))
		}
	}
	return names
}
