package panels

import (
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
	"github.com/parlor/parlor/internal/ui/hub"
)

// gameLetters is how many letters of the games' commands the overview has room for.
const gameLetters = 99

// Help draws the pages of /help.
type Help struct {
	Panels
	Settings records.Settings
	// InServer is set where the commands that need a server are offered.
	InServer bool
	Links    hub.Links
}

// Offered returns the test for the picks that /help offers in a server: those of
// the games that are on.
func Offered(s records.Settings) func(catalog.Pick) bool {
	return func(pick catalog.Pick) bool { return !slices.Contains(s.GamesOff, pick.Game.Info().ID) }
}

// Overview leads to the hub, and lists the commands on one phone screen.
func (h Help) Overview() chat.Message {
	m := chat.Message{Accent: chat.Info, Rows: h.gamesMenu(), Footer: h.links()}
	var on []string
	for _, pick := range h.Catalog.Picks() {
		if pick.Whole && Offered(h.Settings)(pick) {
			on = append(on, pick.Value())
		}
	}
	if len(on) == 0 {
		m.Content = h.Sprintf("Every game is switched off in this server. An admin can switch them on with `/settings`.")
	} else {
		play := chat.Button{ID: hub.HomeID(), Label: h.Sprintf("Play"), Style: chat.Primary}
		named := len(on)
		for len(" /"+strings.Join(on[:named], " /")) > gameLetters {
			named--
		}
		direct := h.mentions(on[:named]...)
		if named < len(on) {
			direct += " …"
		}
		m.Sections = []chat.Section{
			{Text: h.Sprintf("### Help\n%s starts any game in three taps.", h.Links.Mention("play")), Button: &play},
			{Text: direct + "\n" + h.Sprintf("-# These start at once. Add `opponent`, `open` or `together:true` for company.")},
		}
	}
	m.Sections = append(m.Sections, chat.Section{Text: strings.Join(h.commands(), "\n")})
	if h.Links.Install != "" {
		m.Rows = append(m.Rows, row(chat.Button{URL: h.Links.Install, Label: h.Sprintf("Add to my apps")}))
	}
	return m
}

// commands lists all but the games. No line wraps on a phone.
func (h Help) commands() []string {
	lines := []string{
		h.Sprintf("%s today's puzzle", h.mentions("daily")),
		h.Sprintf("%s type a move", h.mentions("move", "guess")),
		h.Sprintf("%s bring your match back", h.mentions("board")),
		h.Sprintf("%s give up", h.mentions("resign")),
	}
	if !h.InServer {
		return append(lines, h.mentions("stats", "history", "profile", "privacy"))
	}
	return append(lines,
		h.Sprintf("%s find an opponent", h.mentions("queue")),
		h.Sprintf("%s play another channel", h.mentions("versus channel")),
		h.mentions("tournament list", "season start"),
		h.mentions("stats", "leaderboard", "champions"),
		h.mentions("history", "spectate"),
		h.mentions("profile", "privacy", "settings"),
	)
}

func (h Help) mentions(commands ...string) string {
	all := make([]string, len(commands))
	for i, command := range commands {
		all[i] = h.Links.Mention(command)
	}
	return strings.Join(all, " ")
}

// Rules explains a game or a variant. One that is off is still explained, since its
// matches under way play on.
func (h Help) Rules(pick catalog.Pick) chat.Message {
	info := pick.Game.Info()
	lines := []string{"### " + info.Emoji + " " + pick.Name(h.Printer), locale.Text(info.Help).In(h.Printer)}
	if pick.Variant.Help != "" && !pick.Whole {
		lines = []string{lines[0], locale.Text(pick.Variant.Help).In(h.Printer), h.Sprintf("-# `/help game:%s` has the basic rules.", info.ID)}
	}
	rows := h.gamesMenu()
	if !Offered(h.Settings)(pick) {
		return Noted(page(lines, rows...), h.Sprintf("-# This game is switched off in this server.")).Framed()
	}
	if len(info.Variants) > 1 {
		rows = append(rows, h.variantsMenu(pick))
	}
	rows = append(rows, row(chat.Button{ID: hub.Choice{Pick: pick}.ID(), Label: h.Sprintf("Play"), Style: chat.Primary}))
	return Noted(page(lines, rows...), h.Sprintf("-# Start it with %s.", h.invocation(pick))).Framed()
}

// invocation is the command that starts a pick. A mention cannot fill in options.
func (h Help) invocation(pick catalog.Pick) string {
	info := pick.Game.Info()
	text := h.Links.Mention(info.ID)
	for _, o := range info.Options {
		if value, set := pick.Variant.Options[o.Name]; set && !pick.Whole {
			text += " `" + o.Name + ":" + value + "`"
		}
	}
	return text
}

// gamesMenu is a row with the games that are on, or no row if there are none.
func (h Help) gamesMenu() []chat.Row {
	menu := chat.Menu{ID: control.Spell(control.Help, "games"), Placeholder: h.Sprintf("Rules of a game…")}
	for _, pick := range h.Catalog.Picks() {
		if info := pick.Game.Info(); pick.Whole && Offered(h.Settings)(pick) && len(menu.Items) < chat.MaxItems {
			menu.Items = append(menu.Items, chat.Item{
				Value: pick.Value(), Label: pick.Name(h.Printer), Emoji: info.Emoji,
				Description: markup.Clip(locale.Text(info.Summary).In(h.Printer), chat.MaxItemText),
			})
		}
	}
	if len(menu.Items) == 0 {
		return nil
	}
	return []chat.Row{{Menu: &menu}}
}

func (h Help) variantsMenu(pick catalog.Pick) chat.Row {
	menu := catalog.VariantsMenu(h.Printer, pick.Game.Info().Variants, pick.Variant, func(v games.Variant) chat.Item {
		other := catalog.Pick{Game: pick.Game, Variant: v}
		return chat.Item{Value: other.Value(), Label: other.Name(h.Printer)}
	})
	menu.ID = control.Spell(control.Help, "variants")
	return chat.Row{Menu: &menu}
}
