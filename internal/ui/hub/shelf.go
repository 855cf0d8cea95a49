package hub

import (
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/play/hub"
)

// shelfGames is how many games a page has room for, by how many lines of news it has.
var shelfGames = [...]int{4, 3, 3, 2}

// Shelf draws some games with their pictures, under any news. A menu has the others, so
// that any game is one tap away.
func (g Pages) Shelf(all []games.Game, from int, news hub.News) chat.Message {
	m := chat.Message{Accent: chat.Info, Content: g.p.Sprintf("### Play"), Sections: g.headlines(news)}
	if g.opponent != nil {
		m.Content = g.p.Sprintf("### Challenge %s", markup.Escape(g.opponent.Name))
	}
	if len(all) == 0 {
		m.Caption = g.p.Sprintf("No game can be played here. An admin can switch games on with `/settings`.")
		return m
	}
	if from >= len(all) {
		from = 0
	}
	headlines := len(m.Sections)
	to := min(len(all), from+shelfGames[headlines])
	// One last game takes no more room than the menu that would hold it.
	if from == 0 && to == len(all)-1 && headlines == 1 {
		to++
	}
	var buttons []chat.Button
	for _, game := range all[from:to] {
		pick, info := g.first(game), game.Info()
		m.Sections = append(m.Sections, g.illustrated(pick, "**"+info.Emoji+" "+pick.Name(g.p)+"**\n-# "+locale.Text(info.Summary).In(g.p)))
		buttons = append(buttons, g.button("", locale.Text(info.Name), Choice{Pick: pick, Opponent: g.opponentID()}.ID()))
		buttons[len(buttons)-1].Style = chat.Primary
	}
	if to < len(all) {
		buttons = append(buttons, g.button("", "More", Shelf{From: to, Opponent: g.opponentID()}.id("more")))
	}
	addRow(&m, buttons...)
	if others := slices.Concat(all[to:], all[:from]); len(others) > 0 {
		m.Rows = append(m.Rows, g.gamesMenu(others))
	}
	if from > 0 {
		addRow(&m, g.back("Back"))
	} else if g.opponent == nil && headlines < 2 {
		m.Footer = g.footer()
	}
	return m
}

// first is a game, with the variant that its page opens on.
func (g Pages) first(game games.Game) catalog.Pick {
	return catalog.Pick{Game: game, Variant: hub.Variants(game, g.opponent != nil)[0], Whole: true}
}

func (g Pages) gamesMenu(all []games.Game) chat.Row {
	menu := chat.Menu{ID: Choice{Opponent: g.opponentID()}.ID(), Placeholder: locale.Count(g.p, len(all), "%d other game…", "%d other games…", len(all))}
	for _, game := range all[:min(len(all), chat.MaxItems)] {
		pick, info := g.first(game), game.Info()
		menu.Items = append(menu.Items, chat.Item{
			Value: valueOf(pick), Emoji: info.Emoji, Label: markup.Clip(pick.Name(g.p), chat.MaxItemText),
			Description: markup.Clip(locale.Text(info.Summary).In(g.p), chat.MaxItemText),
		})
	}
	return chat.Row{Menu: &menu}
}

func (g Pages) footer() string {
	parts := []string{g.links.Mention("help"), g.links.Mention("stats")}
	if g.links.Install != "" {
		parts = append(parts, link(g.p.Sprintf("Add to my apps"), g.links.Install))
	}
	return strings.Join(parts, " · ")
}

func link(label, url string) string { return "[" + label + "](<" + url + ">)" }
