package events

import (
	"golang.org/x/text/message"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/play/tournament"
	"github.com/parlor/parlor/internal/play/tournament/format"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// ask draws a question. Its buttons are in the order that puts the harmless one where
// the card's button was.
func ask(question string, buttons ...chat.Button) chat.Message {
	return chat.Message{Content: question, Rows: []chat.Row{row(buttons...)}, Private: true}
}

func (d *drawing) dismiss(label locale.Text) chat.Button {
	return chat.Button{ID: control.Spell(control.Dismiss), Label: label.In(d.p)}
}

// AskStart draws the question before an organiser starts a tournament.
func (a *Artist) AskStart(p *message.Printer, scene tournament.Scene) chat.Message {
	d, n := a.draw(p, scene), len(scene.Entrants)
	question := locale.Count(p, n, "Start with %d entrant? Nobody can join **%s** after that.", "Start with %d entrants? Nobody can join **%s** after that.", n, d.title())
	if d.Kind() == format.Arena {
		question = p.Sprintf("Start **%s**? Its time runs from then on.", d.title())
	}
	return ask(question, d.dismiss("Not yet"), d.button("Start now", chat.Primary, control.Kickoff, control.Sure))
}

// AskCancel draws the question before an organiser cancels a tournament.
func (a *Artist) AskCancel(p *message.Printer, scene tournament.Scene) chat.Message {
	d := a.draw(p, scene)
	d.add(p.Sprintf("Cancel **%s**? It will have no champion.", d.title()))
	if len(d.Pairings) > 0 {
		d.add(p.Sprintf("The matches in play end, and count for nothing."))
	}
	if d.Weekly != 0 {
		d.add(p.Sprintf("It will not be held in later weeks either."))
	}
	return ask(d.text(), d.button("Cancel it", chat.Danger, control.CallOff, control.Sure), d.dismiss("Keep it"))
}

// AskLeave draws the question before an entrant, by its index, leaves after the start.
func (a *Artist) AskLeave(p *message.Printer, scene tournament.Scene, i int) chat.Message {
	d := a.draw(p, scene)
	question := p.Sprintf("Leave **%s**? You resign any match that you are playing, and cannot come back.", d.title())
	if d.Terms.Versus {
		question = p.Sprintf("Take **%s** out of **%s**? It resigns any match that it is playing, and cannot come back.", d.name(i), d.title())
	}
	return ask(question, d.dismiss("Stay"), d.button("Leave for good", chat.Danger, control.Quit, control.Sure))
}

// AskRemove draws the question before an organiser removes an entrant, by its index.
func (a *Artist) AskRemove(p *message.Printer, scene tournament.Scene, i int) chat.Message {
	d := a.draw(p, scene)
	d.add(p.Sprintf("Remove **%s** from **%s**? They cannot come back.", d.name(i), d.title()))
	if d.Phase == records.Live {
		d.add(p.Sprintf("They lose what they have yet to play by walkover, unrated."))
	}
	return ask(d.text(), d.dismiss("Keep them"), d.button("Remove", chat.Danger, control.Expel, control.Sure, d.Entrants[i].Key()))
}

// AskChannel draws the menu with which a person enters a channel.
func AskChannel(p *message.Printer, id string) chat.Message {
	return chat.Message{
		Content: p.Sprintf("Channels play in this tournament. Each gets its own boards, and everyone there can vote on its moves."),
		Rows:    []chat.Row{{Menu: &chat.Menu{ID: control.Spell(control.Enter, id), Kind: chat.ChannelMenu, Placeholder: p.Sprintf("The channel to enter")}}},
		Private: true,
	}
}
