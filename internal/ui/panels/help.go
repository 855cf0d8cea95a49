package panels

import (
	"slices"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// HelpVerb is a menu whose entries are values of the `game` option.
const HelpVerb = "help"

// overview follows the games. No line of its list wraps on a phone.
const overview locale.Text = "### More\n" +
	"`/daily` today's puzzle\n" +
	"`/queue` find an opponent\n" +
	"`/versus` channel against channel\n" +
	"`/tournament` `/season` `/champions`\n" +
	"`/move` `/guess` type a move\n" +
	"`/board` bring your match back\n" +
	"`/resign` give up · `/spectate` watch\n" +
	"`/stats` `/leaderboard` `/history`\n" +
	"`/profile` `/privacy` `/settings`"

// Offered returns the test for the picks that /help offers in a server: those of
// the games that are on.
func Offered(s records.Settings) func(catalog.Pick) bool {
	return func(pick catalog.Pick) bool { return !slices.Contains(s.GamesOff, pick.Game.Info().ID) }
}

// Help lists the games that are on, and the commands.
func (p Panels) Help(s records.Settings) chat.Message {
	lines := []string{p.Sprintf("### Games")}
	for _, pick := range p.Catalog.Picks() {
		if info := pick.Game.Info(); pick.Whole && Offered(s)(pick) {
			lines = append(lines, info.Emoji+" `/"+info.ID+"`", "-# "+locale.Text(info.Summary).In(p.Printer))
		}
	}
	start := p.either(len(lines) == 1,
		"Each starts at once. Add `opponent` to challenge someone, `open` to let anyone accept, or `together:true` to play as a channel.",
		"Every game is switched off in this server. An admin can switch them on with `/settings`.")
	return Noted(page(lines, p.gamesMenu(s)...), start+"\n"+overview.In(p.Printer)+"\n"+p.links())
}

// Rules explains a game or a variant. One that is off is still explained, since its
// matches under way play on.
func (p Panels) Rules(s records.Settings, pick catalog.Pick) chat.Message {
	info := pick.Game.Info()
	lines := []string{"### " + info.Emoji + " " + pick.Name(p.Printer), locale.Text(info.Help).In(p.Printer)}
	if pick.Variant.Help != "" && !pick.Whole {
		lines = []string{lines[0], locale.Text(pick.Variant.Help).In(p.Printer), p.Sprintf("-# `/help game:%s` has the basic rules.", info.ID)}
	}
	rows := p.gamesMenu(s)
	if !Offered(s)(pick) {
		return Noted(page(lines, rows...), p.Sprintf("-# This game is switched off in this server."))
	}
	if len(info.Variants) > 1 {
		rows = append(rows, p.helpMenu("variants", "Variants…", func(other catalog.Pick) bool { return !other.Whole && other.Game == pick.Game })...)
	}
	return Noted(page(lines, rows...), p.Sprintf("-# Start it with `%s`.", invocation(pick)))
}

// invocation is the command that starts a pick.
func invocation(pick catalog.Pick) string {
	info := pick.Game.Info()
	text := "/" + info.ID
	for _, o := range info.Options {
		if value, set := pick.Variant.Options[o.Name]; set && !pick.Whole {
			text += " " + o.Name + ":" + value
		}
	}
	return text
}

func (p Panels) gamesMenu(s records.Settings) []chat.Row {
	return p.helpMenu("games", "Rules of a game…", func(pick catalog.Pick) bool { return pick.Whole && Offered(s)(pick) })
}

// helpMenu is a row with the picks that keep allows, or no row if there are none.
func (p Panels) helpMenu(name string, placeholder locale.Text, keep func(catalog.Pick) bool) []chat.Row {
	menu := chat.Menu{ID: control.Spell(HelpVerb, name), Placeholder: placeholder.In(p.Printer)}
	for _, pick := range p.Catalog.Picks() {
		if keep(pick) && len(menu.Items) < chat.MaxItems {
			menu.Items = append(menu.Items, chat.Item{Value: pick.Value(), Label: pick.Name(p.Printer)})
		}
	}
	if len(menu.Items) == 0 {
		return nil
	}
	return []chat.Row{{Menu: &menu}}
}
