package panels

import (
	"cmp"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/people"
)

// languageMenu names each language in its own words, so that someone who cannot read the
// page can still find theirs.
func (p Panels) languageMenu(id, chosen string, automatic locale.Text) chat.Row {
	menu := chat.Menu{ID: id, Picked: []string{cmp.Or(chosen, people.Automatic)}}
	menu.Items = []chat.Item{{Value: people.Automatic, Emoji: "🌐", Label: automatic.In(p.Printer)}}
	for _, l := range locale.All() {
		menu.Items = append(menu.Items, chat.Item{Value: l.Code, Emoji: "🌐", Label: l.Name})
	}
	return chat.Row{Menu: &menu}
}

// Language is the page of the language of a server's boards and posts.
func (p Panels) Language(s Server) chat.Message {
	return page([]string{
		p.Sprintf("### 🌐 Language"),
		p.Sprintf("This is the language of boards, pings and posts. Matches under way change too."),
		p.Sprintf("-# What only one person sees is always in their own language, which they can change with `/profile`."),
	}, p.languageMenu(settingsID(SetLanguage), s.Language, "That of whoever starts a game"), row(p.back()))
}

func (p Panels) serverLanguage(s Server) string {
	if s.Language == "" {
		return p.Sprintf("that of whoever starts a game")
	}
	return locale.Find(s.Language).Name
}
