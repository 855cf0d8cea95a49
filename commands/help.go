package commands

import (
	"context"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/ui/control"
)

const (
	// helpVerb is a menu whose entries are values of the `game` option.
	helpVerb = "help"
	// Discord's limits for a message's text and for a menu.
	maxContent = 2000
	maxItems   = 25
)

// overview follows the games. No line of its lists wraps on a phone.
const overview = "Each starts at once. Add `opponent` to challenge someone, or `open` to let anyone accept.\n" +
	"### More\n" +
	"`/daily` today's puzzle\n" +
	"`/versus` channel against channel\n" +
	"`/move` `/guess` type a move\n" +
	"`/board` bring your match back\n" +
	"`/resign` give it up\n" +
	"`/stats` `/leaderboard` `/history`\n" +
	"`/profile` `/privacy` `/settings`"

// helpFeature explains the bot and its games.
func (r *router) helpFeature() feature {
	return feature{
		commands: []command{{
			Command: chat.Command{Name: "help", Description: "How to play: the commands, or a game's rules", Options: []chat.Option{
				gameOption("The game or variant to explain", false),
			}},
			run:     func(_ context.Context, q *request) (reply, error) { return r.help(q, q.Options["game"]) },
			suggest: r.suggestGames(nil),
		}},
		controls: map[string]handler{helpVerb: func(_ context.Context, q *request) (reply, error) {
			return r.help(q, strings.Join(q.Values, ""))
		}},
	}
}

func (r *router) help(q *request, typed string) (reply, error) {
	p := r.printer
	rows := []chat.Row{r.helpMenu("games", p.Sprintf("Rules of a game…"), func(pick catalog.Pick) bool { return pick.Whole })}
	if typed == "" {
		lines := []string{p.Sprintf("### Games")}
		for _, game := range r.catalog {
			info := game.Info()
			lines = append(lines, info.Emoji+" `/"+info.ID+"`", "-# "+p.Sprintf(info.Summary))
		}
		return aside(q, chat.Message{Content: markup.Clip(strings.Join(append(lines, p.Sprintf(overview)), "\n"), maxContent), Rows: rows}), nil
	}
	pick, err := r.catalog.Resolve(p, typed)
	if err != nil {
		return reply{}, err
	}
	info := pick.Game.Info()
	lines := []string{"### " + info.Emoji + " " + pick.Name(p), p.Sprintf(info.Help)}
	if pick.Variant.Help != "" && !pick.Whole {
		lines = []string{lines[0], p.Sprintf(pick.Variant.Help), p.Sprintf("-# `/help game:%s` has the basic rules.", info.ID)}
	}
	lines = append(lines, p.Sprintf("-# Start it with `%s`.", invocation(info, pick)))
	if len(info.Variants) > 1 {
		rows = append(rows, r.helpMenu("variants", p.Sprintf("Variants…"), func(other catalog.Pick) bool {
			return !other.Whole && other.Game == pick.Game
		}))
	}
	return aside(q, chat.Message{Content: markup.Clip(strings.Join(lines, "\n"), maxContent), Rows: rows}), nil
}

// invocation is the command that starts a pick.
func invocation(info games.Info, pick catalog.Pick) string {
	text := "/" + info.ID
	for _, o := range info.Options {
		if value, set := pick.Variant.Options[o.Name]; set && !pick.Whole {
			text += " " + o.Name + ":" + value
		}
	}
	return text
}

func (r *router) helpMenu(name, placeholder string, keep func(catalog.Pick) bool) chat.Row {
	menu := chat.Menu{ID: control.Spell(helpVerb, name), Placeholder: placeholder}
	for _, pick := range r.catalog.Picks() {
		if keep(pick) && len(menu.Items) < maxItems {
			menu.Items = append(menu.Items, chat.Item{Value: pick.Value(), Label: pick.Name(r.printer)})
		}
	}
	return chat.Row{Menu: &menu}
}
