package board

import (
	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/records"
)

// Panel is what a person's private message about a match has besides the match.
type Panel struct {
	Seat games.Seat
	// Draft is the move that they are building, and Note what they have just done.
	Draft, Note string
	// Voted is the move that they voted for, and Voting says that they can still change it.
	Voted  games.Move
	Voting bool
	// Link is the address of the public board, if there is one.
	Link string
}

// Panel draws a match from a seat, for the person who made an interaction alone.
func (a *Artist) Panel(scene match.Scene, ix *chat.Interaction, panel Panel) chat.Message {
	d := a.beginPanel(scene, ix, panel)
	viewer := d.viewer(d.m.Sides[panel.Seat].Look)
	viewer.Seat, viewer.Private, viewer.Own, viewer.Draft = panel.Seat, true, true, panel.Draft
	if panel.Link != "" {
		d.footer = append(d.footer, "["+d.sprintf("Go to the board")+"]("+panel.Link+")")
	}
	msg := d.play(viewer, ix.Channel.App.Has(chat.AttachFiles))
	msg.Private = true
	return msg
}

// Private is [Artist.Panel] for a match that has no board.
func (a *Artist) Private(scene match.Scene, ix *chat.Interaction, seat games.Seat, draft string) chat.Message {
	return a.Panel(scene, ix, Panel{Seat: seat, Draft: draft})
}

// Brief draws a panel as one section: what the person has done, or else how the match
// ended, beside the way to the board.
func (a *Artist) Brief(scene match.Scene, ix *chat.Interaction, panel Panel) chat.Message {
	d := a.beginPanel(scene, ix, panel)
	if len(d.foot) == 0 && d.m.Phase == records.Over {
		d.result()
	}
	if len(d.foot) == 0 {
		d.say("The game is over.")
	}
	line := chat.Section{Text: lines(d.foot)}
	if panel.Link != "" {
		line.Button = &chat.Button{Label: locale.Sense(d.p, "a link to the message with the match", "Board"), URL: panel.Link}
	}
	return chat.Message{Accent: d.accent(), Sections: []chat.Section{line}, Private: true}
}

func (a *Artist) beginPanel(scene match.Scene, ix *chat.Interaction, panel Panel) *drawing {
	d := a.begin(locale.Printer(ix.Locale), scene, ix.GuildID, ix.Channel.ID)
	switch move := markup.Code(string(panel.Voted)); {
	case panel.Note != "":
		d.foot = append(d.foot, panel.Note)
	case panel.Voting:
		d.say("✅ Your vote for %s is in. You can still change it.", move)
	case panel.Voted != "":
		d.say("✅ You voted for %s, and that vote has closed.", move)
	}
	return d
}
