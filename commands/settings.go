package commands

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// settingsVerb is every control of the panel. Its first argument is an action of
// [router.settingsActions], or none for the first page.
const settingsVerb = "settings"

// The actions that open a page.
const (
	accessPage  = "access"
	gamesPage   = "games"
	clocksPage  = "clocks"
	namesPage   = "names"
	winnersPage = "winners"
	matchesPage = "matches"
	resetPage   = "reset"
)

// errOddPick is for a value that the panel never offered, or no longer does.
var errOddPick = games.Refuse("That is not one of the choices. Use the command again for a fresh panel.")

// settingsFeature is the panel with which admins govern the bot.
func (r *router) settingsFeature() feature {
	actions := r.settingsActions()
	// Discord hides the command from others, but a server can override that, and a
	// panel outlives its reader's permission.
	run := func(ctx context.Context, q *request) (reply, error) {
		switch action := actions[q.control.Arg(0)]; {
		case q.GuildID == "":
			return reply{}, games.Refuse("Settings belong to a server. Use `/settings` there, or `/profile` for your own.")
		case !q.Channel.Member.Has(chat.ManageGuild):
			return reply{}, games.Refuse("`/settings` takes the **Manage Server** permission. Your own choices are under `/profile`.")
		case action == nil:
			return reply{}, errOddPick
		default:
			return action(ctx, q)
		}
	}
	return feature{
		commands: []command{{run: run, Command: chat.Command{
			Name: "settings", Description: "Govern the games in this server", GuildOnly: true, Needs: chat.ManageGuild,
		}}},
		controls: map[string]handler{settingsVerb: run},
	}
}

func (r *router) settingsActions() map[string]handler {
	return map[string]handler{
		"": r.setting(r.settingsPanel, nil),

		accessPage: r.setting(r.accessPanel, nil),
		"channels": r.setting(r.accessPanel, func(_ *records.Tx, q *request, s *records.Settings) (err error) {
			s.Channels, err = q.pickedIDs()
			return err
		}),
		"roles": r.setting(r.accessPanel, func(_ *records.Tx, q *request, s *records.Settings) (err error) {
			s.Roles, err = q.pickedIDs()
			return err
		}),

		gamesPage:  r.setting(r.gamesPanel, nil),
		"games-on": r.setting(r.gamesPanel, r.switchGames),
		"cross": r.setting(r.gamesPanel, func(_ *records.Tx, q *request, s *records.Settings) error {
			s.NoCrossServer = q.control.Arg(1) == off
			return nil
		}),

		clocksPage: r.setting(r.clocksPanel, nil),
		"clock":    r.setting(r.clocksPanel, setClock),

		winnersPage:       r.setting(r.winnersPanel, nil),
		"winners-channel": r.setting(r.winnersPanel, r.setWinners),

		namesPage:      r.setting(r.namesPanel, nil),
		"names-shown":  r.switchNames,
		"name-clear":   r.clearName,
		"names-ask":    r.askClearNames,
		"names-clear":  r.clearNames,
		matchesPage:    func(ctx context.Context, q *request) (reply, error) { return r.matchesPanel(ctx, q, "") },
		"end-ask":      r.askEndMatch,
		"end":          r.endMatch,
		resetPage:      func(_ context.Context, q *request) (reply, error) { return r.resetPanel(q, ""), nil },
		"player-ask":   r.askResetPlayer,
		"player-reset": r.resetPlayer,
		"board-ask":    r.askResetBoards,
		"board-reset":  r.resetBoards,
	}
}

// panel is a private page of text and controls.
type panel struct {
	lines []string
	rows  []chat.Row
}

// in answers with the panel, with a note at its foot if there is one.
func (p panel) in(q *request, note string) reply {
	return aside(q, chat.Message{Content: strings.TrimSpace(strings.Join(append(p.lines, note), "\n")), Rows: p.rows})
}

func buttonRow(buttons ...chat.Button) chat.Row { return chat.Row{Buttons: buttons} }

// A switch's id names the state that it sets, so a double click does no harm.
const (
	on  = "on"
	off = "off"
)

// flipped is what a switch's button sets.
func flipped(isOff bool) string {
	if isOff {
		return on
	}
	return off
}

// either prints the words for a switch that is on, or for one that is off.
func (r *router) either(isOff bool, whenOn, whenOff string) string {
	if isOff {
		return r.printer.Sprintf(whenOff)
	}
	return r.printer.Sprintf(whenOn)
}

// setting is the handler that makes a change, if there is one, and draws a page.
func (r *router) setting(draw func(*request, records.Settings) panel, change func(*records.Tx, *request, *records.Settings) error) handler {
	return func(ctx context.Context, q *request) (reply, error) {
		var s records.Settings
		err := records.Update(ctx, r.store, func(tx *records.Tx) error {
			key := records.SettingsKey(q.GuildID)
			if s = key.Get(tx); change == nil {
				return nil
			}
			err := change(tx, q, &s)
			key.Put(tx, s)
			return err
		})
		if err != nil {
			return reply{}, err
		}
		note := ""
		if change != nil {
			note = r.printer.Sprintf("✅ Saved.")
		}
		return draw(q, s).in(q, note), nil
	}
}

func settingsID(args ...string) string { return control.Spell(settingsVerb, args...) }

func (r *router) settingsButton(label string, args ...string) chat.Button {
	return chat.Button{ID: settingsID(args...), Label: r.printer.Sprintf(label)}
}

func (r *router) backButton() chat.Button { return r.settingsButton("Back") }

// question asks before something that cannot be undone.
func (r *router) question(text, yes, yesID, noID string) panel {
	return panel{lines: []string{text}, rows: []chat.Row{buttonRow(
		chat.Button{ID: yesID, Label: r.printer.Sprintf(yes), Style: chat.Danger},
		chat.Button{ID: noID, Label: r.printer.Sprintf("Cancel")},
	)}}
}

func isSnowflake(id string) bool {
	return id != "" && len(id) <= 20 && strings.Trim(id, "0123456789") == ""
}

// pickedIDs reads a menu that Discord fills. A button picks none.
func (q *request) pickedIDs() ([]string, error) {
	if len(q.Values) > maxItems || slices.ContainsFunc(q.Values, func(id string) bool { return !isSnowflake(id) }) {
		return nil, errOddPick
	}
	return slices.Compact(slices.Sorted(slices.Values(q.Values))), nil
}

// picked reads a menu that takes one pick.
func (q *request) picked() string { return strings.Join(q.Values, "") }

// pickedUser reads a menu of people.
func (q *request) pickedUser() (chat.User, error) {
	user, known := q.Users[q.picked()]
	if !known || !isSnowflake(user.ID) {
		return user, errOddPick
	}
	return user, nil
}

// settingsPanel sums the settings up, in the order of the buttons under them.
func (r *router) settingsPanel(q *request, s records.Settings) panel {
	p := r.printer
	page := func(emoji, label, action string) chat.Button {
		return chat.Button{ID: settingsID(action), Emoji: emoji, Label: p.Sprintf(label)}
	}
	clocks := serverClocks()
	return panel{
		lines: []string{
			p.Sprintf("### ⚙️ Server settings"),
			p.Sprintf("🚪 **Access:** %s · %s", r.where(s), r.who(q, s)),
			p.Sprintf("🎲 **Games:** %s · %s", r.gamesOff(s), r.either(s.NoCrossServer, "other servers welcome", "no other servers")),
			p.Sprintf("⏱️ **Clocks:** %s live · %s slow · %s a vote", r.span(clocks[0].of(s)), r.span(clocks[1].of(s)), r.span(clocks[2].of(s))),
			p.Sprintf("🏷️ **Names:** %s", r.either(s.NoNames, "members may choose one", "Discord names only")),
			p.Sprintf("🏆 **Daily winners:** %s", r.winnersState(s)),
		},
		rows: []chat.Row{
			buttonRow(page("🚪", "Access", accessPage), page("🎲", "Games", gamesPage)),
			buttonRow(page("⏱️", "Clocks", clocksPage), page("🏷️", "Names", namesPage)),
			buttonRow(page("🏆", "Daily winners", winnersPage)),
			buttonRow(page("🛑", "End a match", matchesPage), page("🧹", "Reset stats", resetPage)),
		},
	}
}

func spellEach(ids []string, spell func(string) string) string {
	all := make([]string, len(ids))
	for i, id := range ids {
		all[i] = spell(id)
	}
	return strings.Join(all, ", ")
}

func (r *router) where(s records.Settings) string {
	return cmp.Or(spellEach(s.Channels, markup.Channel), r.printer.Sprintf("every channel"))
}

func (r *router) who(q *request, s records.Settings) string {
	// Everyone has the role whose id is the server's.
	if len(s.Roles) == 0 || slices.Contains(s.Roles, q.GuildID) {
		return r.printer.Sprintf("everyone")
	}
	return spellEach(s.Roles, markup.Role)
}

func (r *router) gamesOff(s records.Settings) string {
	var names []string
	for _, game := range r.catalog {
		if info := game.Info(); slices.Contains(s.GamesOff, info.ID) {
			names = append(names, r.printer.Sprintf(info.Name))
		}
	}
	switch len(names) {
	case 0:
		return r.printer.Sprintf("all on")
	case len(r.catalog):
		return r.printer.Sprintf("all off")
	}
	return r.printer.Sprintf("%s off", strings.Join(names, ", "))
}
