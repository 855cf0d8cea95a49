package board

import (
	"slices"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
)

// guest says what the bot cannot do where only a person has installed it: on an
// invitation, or else until the first move.
func (d *drawing) guest() {
	m := d.m
	moved := slices.ContainsFunc(m.Sides, func(s records.Side) bool { return s.Kind != records.Bot && s.Step > 0 })
	if m.Phase == records.Invited || !moved && len(m.Seats(records.Person)) == 1 {
		d.note("I am only a guest here: I cannot ping anyone, and after 15 idle minutes this board changes only when it is clicked.")
	}
}

// Hidden draws what a person sees in place of a board that Discord would show to them alone.
func (a *Artist) Hidden(scene match.Scene, channel string) chat.Message {
	m := scene.Match
	d := a.begin(locale.Printer(m.Board(channel).Language()), scene, "", channel)
	if m.Phase == records.Invited {
		d.say("Nobody else can see my replies to you here, so you cannot send a challenge. An admin can allow **Use External Apps**, or you can play in a DM.")
	} else {
		d.say("Nobody else can see my replies to you here, so the board stays where it is. Its buttons work as usual.")
	}
	return chat.Message{Accent: chat.Void, Content: lines(d.head) + "\n" + lines(d.foot)}
}
