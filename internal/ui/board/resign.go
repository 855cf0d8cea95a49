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
		return chat.Message{Content: question, Private: true, Rows: []chat.Row{{Buttons: []chat.Button{
			{ID: yes, Label: do.In(p), Style: chat.Danger},
			{ID: control.Spell(control.Dismiss), Label: keep.In(p)},
		}}}}
	}
	switch {
	case m.Phase == records.Invited && m.Creator == user:
		yes = control.Spell(control.Withdraw, m.ID)
		return ask(p.Sprintf("Withdraw your challenge to %s?", title), "Withdraw", "Keep it")
	case m.Phase == records.Invited:
		yes = control.Spell(control.Leave, m.ID)
		return ask(p.Sprintf("Leave %s before it starts?", title), "Leave", "Stay")
	case m.Sides[seat].Kind == records.Team:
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

// AskDraw draws the question before a person accepts a draw.
func (a *Artist) AskDraw(p *message.Printer, id string) chat.Message {
	return chat.Message{Content: p.Sprintf("The other side offers a draw. Accept it?"), Private: true, Rows: []chat.Row{{Buttons: []chat.Button{
		{ID: control.Spell(control.Agree, id), Label: p.Sprintf("Accept draw"), Style: chat.Primary},
		{ID: control.Spell(control.Dismiss), Label: p.Sprintf("Keep playing")},
	}}}}
}
