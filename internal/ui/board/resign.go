package board

import (
	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// AskResign draws the question before a person gives up the seat in a match.
func (a *Artist) AskResign(p *message.Printer, scene match.Scene, user string, seat games.Seat) chat.Message {
	m, title := scene.Match, a.Title(p, scene.Match)
	yes := control.Spell(control.Concede, m.ID, string(scene.Stake()))
	ask := func(question string, do, keep locale.Text) chat.Message {
		buttons := []chat.Button{{ID: yes, Label: do.In(p), Style: chat.Danger}, {ID: control.Spell(control.Dismiss), Label: keep.In(p)}}
		if scene.Drawable() {
			buttons = append(buttons, a.begin(p, scene, "", "").drawButton(seat))
		}
		return chat.Message{Content: question, Private: true, Rows: []chat.Row{{Buttons: buttons}}}
	}
	switch {
	case m.Phase == records.Invited && m.Creator == user:
		yes = control.Spell(control.Withdraw, m.ID)
		return ask(p.Sprintf("Withdraw your challenge to %s?", title), "Withdraw", "Keep it")
	case m.Phase == records.Invited:
		yes = control.Spell(control.Leave, m.ID)
		return ask(p.Sprintf("Leave %s before it starts?", title), "Leave", "Stay")
	case m.Mode == games.Solo && m.Sides[m.Home].Kind == records.Team:
		return ask(p.Sprintf("Vote to give up %s? It takes a majority of this channel's voters.", title), "Vote to give up", "Keep playing")
	case seat != games.NoSeat && m.Sides[seat].Kind == records.Team: // whoever starts a demo has no seat
		yes = control.Spell(control.Concede, m.ID)
		return ask(p.Sprintf("Vote to resign %s? It takes a majority of this channel's voters.", title), "Vote to resign", "Keep playing")
	case m.Daily != "":
		return ask(p.Sprintf("Give up %s? There is no second attempt.", title), "Give up", "Keep playing")
	case m.Mode == games.Solo:
		return ask(p.Sprintf("Give up your game of %s?", title), "Give up", "Keep playing")
	case m.Mode != games.Contest:
		return ask(p.Sprintf("End your game of %s?", title), "End", "Keep playing")
	case scene.Stake() == match.NothingAtStake:
		return ask(p.Sprintf("Resign %s? Until both sides have moved, the match counts for nothing.", title), "Resign", "Keep playing")
	}
	return ask(p.Sprintf("Resign %s? It counts as a loss.", title), "Resign", "Keep playing")
}

// AskDraw draws the question before a person offers a draw, or accepts one.
func (a *Artist) AskDraw(p *message.Printer, m *records.Match, seat games.Seat, accepts bool) chat.Message {
	question := p.Sprintf("Offer a draw in %s? The offer stands until the other side moves.", a.Title(p, m))
	yes := chat.Button{ID: control.Spell(control.Offer, m.ID), Label: p.Sprintf("Offer draw"), Style: chat.Primary}
	if accepts {
		question = p.Sprintf("The other side offers a draw in %s. Accept it?", a.Title(p, m))
		yes.ID, yes.Label = control.Spell(control.Agree, m.ID), p.Sprintf("Accept draw")
	}
	if m.Sides[seat].Kind == records.Team {
		question += "\n" + p.Sprintf("It takes a majority of this channel's voters.")
	}
	return chat.Message{Content: question, Private: true, Rows: []chat.Row{{Buttons: []chat.Button{
		yes, {ID: control.Spell(control.Dismiss), Label: p.Sprintf("Keep playing")},
	}}}}
}
