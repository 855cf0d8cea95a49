// Package hub draws the private pages of /play, and spells the ids of their controls. It
// knows no game: what a page offers comes from a game's plans, and its picture from a
// position that the game plays by itself.
package hub

import (
	"log/slog"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/play/hub"
	"github.com/parlor/parlor/internal/ui/board"
)

// Links lead out of the hub.
type Links struct {
	// Mention names a command, so that a click fills it in.
	Mention func(command string) string
	// Install adds the application to a person's account, and may be empty.
	Install string
}

// Artist is safe for concurrent use.
type Artist struct {
	boards *board.Artist
	links  Links
	log    *slog.Logger
	covers map[string]func() []byte
}

// New returns an artist.
func New(boards *board.Artist, links Links, log *slog.Logger) *Artist {
	a := &Artist{boards: boards, links: links, log: log}
	a.covers = a.drawLazily(boards.Catalog)
	return a
}

// Pages draws for whoever made an interaction.
type Pages struct {
	*Artist
	p  *message.Printer
	ix *chat.Interaction
	// opponent is set if that was chosen first.
	opponent *hub.Opponent
}

// For returns the pages that answer an interaction. The opponent may be nil.
func (a *Artist) For(p *message.Printer, ix *chat.Interaction, opponent *hub.Opponent) Pages {
	return Pages{a, p, ix, opponent}
}

func (g Pages) opponentID() string {
	if g.opponent == nil {
		return ""
	}
	return g.opponent.ID
}

func (g Pages) button(emoji string, label locale.Text, id string) chat.Button {
	return chat.Button{ID: id, Emoji: emoji, Label: markup.Clip(label.In(g.p), chat.MaxButtonLabel)}
}

func (g Pages) back(label locale.Text) chat.Button {
	return g.button("", label, Shelf{Opponent: g.opponentID()}.id("back"))
}

// illustrated puts a variant's picture beside a text, where the bot may attach files.
func (g Pages) illustrated(pick catalog.Pick, text string) chat.Section {
	section := chat.Section{Text: text}
	if !g.ix.Channel.App.Has(chat.AttachFiles) {
		return section
	}
	alt := g.p.Sprintf("A game of %s under way", pick.Name(g.p))
	pick.Whole = false
	if data := g.covers[pick.Value()](); data != nil {
		section.Thumbnail = &chat.File{Name: pick.Game.Info().ID + ".png", ContentType: "image/png", Data: data, Alt: alt}
	}
	return section
}

// Started is what is left of the hub above the match that it has started.
func (g Pages) Started() chat.Message {
	again := g.button("", "More games", Shelf{}.id("back"))
	return chat.Message{Accent: chat.Info, Sections: []chat.Section{{Text: g.p.Sprintf("Have a good game!"), Button: &again}}}
}

func addRow(m *chat.Message, buttons ...chat.Button) {
	if len(buttons) > 0 {
		m.Rows = append(m.Rows, chat.Row{Buttons: buttons})
	}
}
