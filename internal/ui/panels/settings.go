package panels

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/board"
	"github.com/parlor/parlor/internal/ui/control"
)

// SettingsVerb is every control of /settings. Its first argument is an action, or
// none for the first page.
const SettingsVerb = "settings"

// The actions that open a page or ask a question.
const (
	AccessPage           = "access"
	GamesPage            = "games"
	ClocksPage           = "clocks"
	NamesPage            = "names"
	LanguagePage         = "language"
	WinnersPage          = "winners"
	QueuePage            = "queue"
	ThreadsPage          = "threads"
	EventsPage           = "events"
	ChampionsPage        = "champions"
	AskZone              = "zone-ask"
	MatchesPage          = "matches" // a filter, the id that it is for, a page
	ResetPage            = "reset"
	AskClearNames        = "names-ask"
	AskEndMatch          = "end-ask" // a match
	AskResetPlayer       = "player-ask"
	AskResetLeaderboards = "board-ask"
)

// The actions that change something, and their arguments. A switch's id names the
// state that it sets, so a double click or an older panel does no harm.
const (
	SetChannels        = "channels"        // a people.Snapshot, or "all" on the button
	SetRoles           = "roles"           // the same
	SetGames           = "games-on"        // a people.Snapshot
	SetCrossServer     = "cross"           // on or Off
	SetClock           = "clock"           // a people.Clock
	SetWinners         = "winners-channel" // on the button, Off and the id that was shown
	SetQueueRole       = "queue-role"      // the same
	SetResults         = "results-channel" // the same
	SetChampionRole    = "champion-role"   // the same
	RetryChampionRole  = "champion-retry"
	SetQueueEverywhere = "queue-everywhere" // on or Off
	SetThreads         = "threads-for"
	SetOrganisers      = "organisers" // a people.Snapshot
	SetLanguage        = "language-set"
	SetZone            = "zone"
	SetNames           = "names-shown" // on or Off
	ClearName          = "name-clear"
	ClearNames         = "names-clear"
	EndMatch           = "end"          // a match
	ResetPlayer        = "player-reset" // a person
	ResetLeaderboards  = "board-reset"  // EveryGame, a game or a variant
)

// Off is the argument that switches something off.
const Off = "off"

func flipped(isOff bool) string {
	if isOff {
		return "on"
	}
	return Off
}

func settingsID(args ...string) string { return control.Spell(SettingsVerb, args...) }

func (p Panels) back() chat.Button { return p.button("Back", settingsID()) }

// unset is the button that clears a setting of one id, if that is still the one shown.
func (p Panels) unset(label locale.Text, action, shown string) chat.Button {
	button := p.button(label, settingsID(action, Off, shown))
	button.Disabled = shown == ""
	return button
}

// pickOne is the menu for a setting of one id, which may be empty.
func pickOne(action string, kind chat.MenuKind, placeholder, picked string) chat.Row {
	return chat.Row{Menu: &chat.Menu{ID: settingsID(action), Kind: kind, Placeholder: placeholder, Picked: strings.Fields(picked)}}
}

// Server is what the pages of settings show.
type Server struct {
	ID string
	records.Settings
	// NextPost is when the daily winners are next posted, if they are.
	NextPost time.Time
	Now      time.Time
	Crown    records.Crown
	// Here is the channel that the panel is in.
	Here chat.Channel
	// Hierarchy asks Discord for the server's roles, so only a page that checks one
	// calls it. It returns nil if no answer came.
	Hierarchy func() *chat.Hierarchy
}

// Settings sums the settings up, in the order of the buttons under them.
func (p Panels) Settings(s Server) chat.Message {
	open := func(emoji string, label locale.Text, action string) chat.Button {
		return chat.Button{ID: settingsID(action), Emoji: emoji, Label: label.In(p.Printer)}
	}
	// The page has no room for another row, nor this row for a third label.
	clocks, language := clocksOf(s), chat.Button{ID: settingsID(LanguagePage), Emoji: "🌐"}
	return page([]string{
		p.Sprintf("### ⚙️ Server settings"),
		p.Sprintf("🚪 **Access:** %s · %s", p.where(s), p.who(s)),
		p.Sprintf("🎲 **Games:** %s · %s", p.gamesOff(s), p.either(s.NoCrossServer, "other servers welcome", "no other servers")),
		p.Sprintf("⏱️ **Clocks:** %s live · %s slow · %s a vote", p.span(clocks[0].length()), p.span(clocks[1].length()), p.span(clocks[2].length())),
		p.Sprintf("🏷️ **Names:** %s", p.either(s.NoNames, "members may choose one", "Discord names only")),
		p.Sprintf("🌐 **Language:** %s", p.serverLanguage(s)),
		p.Sprintf("🔎 **Queue:** %s", p.queueSummary(s)),
		p.Sprintf("🧵 **Threads:** %s", p.threadUse(s.Threads)),
		p.Sprintf("📅 **Events:** %s", p.eventsSummary(s)),
		p.Sprintf("🏆 **Daily winners:** %s", p.winnersState(s)),
	},
		row(open("🚪", "Access", AccessPage), open("🎲", "Games", GamesPage)),
		row(open("⏱️", "Clocks", ClocksPage), open("🏷️", "Names", NamesPage), language),
		row(open("🔎", "Queue", QueuePage), open("🧵", "Threads", ThreadsPage)),
		row(open("📅", "Events", EventsPage), open("🏆", "Daily winners", WinnersPage)),
		row(open("🛑", "End a match", MatchesPage), open("🧹", "Reset stats", ResetPage)),
	)
}

// Access is the page of channels and roles.
func (p Panels) Access(s Server) chat.Message {
	everywhere, everyone := p.button("Every channel", settingsID(SetChannels, "all")), p.button("Everyone", settingsID(SetRoles, "all"))
	everywhere.Disabled, everyone.Disabled = len(s.Channels) == 0, len(s.Roles) == 0
	return page([]string{
		p.Sprintf("### 🚪 Access"),
		p.Sprintf("**Where:** %s", p.where(s)),
		p.Sprintf("**Who:** %s", p.who(s)),
		p.Sprintf("-# Threads and posts follow their channel. One of the roles is enough. Matches under way play on."),
	},
		ticklist(SetChannels, s.Channels, chat.Menu{Kind: chat.ChannelMenu, Placeholder: p.Sprintf("Only in these channels…")}),
		ticklist(SetRoles, s.Roles, chat.Menu{Kind: chat.RoleMenu, Placeholder: p.Sprintf("Only for these roles…")}),
		row(p.back(), everywhere, everyone),
	)
}

// ticklist makes a menu one of many picks, whose answer is read as [people.Ticks].
func ticklist(action string, ticked []string, menu chat.Menu) chat.Row {
	menu.ID, menu.Many, menu.Picked = settingsID(action, people.Snapshot(ticked)), chat.MaxItems, ticked
	return chat.Row{Menu: &menu}
}

func (p Panels) list(ids []string, spell func(string) string) string {
	all := make([]string, len(ids))
	for i, id := range ids {
		all[i] = spell(id)
	}
	return locale.List(all).In(p.Printer)
}

func (p Panels) where(s Server) string {
	return cmp.Or(p.list(s.Channels, markup.Channel), p.Sprintf("every channel"))
}

func (p Panels) who(s Server) string {
	// Everyone has the role whose id is the server's.
	if len(s.Roles) == 0 || slices.Contains(s.Roles, s.ID) {
		return p.Sprintf("everyone")
	}
	return p.list(s.Roles, markup.Role)
}

// GameIDs lists the games that the Games page offers.
func (p Panels) GameIDs() (ids []string) {
	for _, item := range p.gameItems(chat.MaxItems) {
		ids = append(ids, item.Value)
	}
	return ids
}

func (p Panels) gameItems(limit int) (items []chat.Item) {
	for _, game := range p.Catalog[:min(len(p.Catalog), limit)] {
		info := game.Info()
		items = append(items, chat.Item{Value: info.ID, Label: locale.Text(info.Name).In(p.Printer), Emoji: info.Emoji})
	}
	return items
}

// Games is the page of the games that are on, and of play with other servers.
func (p Panels) Games(s Server) chat.Message {
	on := slices.DeleteFunc(p.GameIDs(), func(id string) bool { return slices.Contains(s.GamesOff, id) })
	cross := chat.Button{ID: settingsID(SetCrossServer, flipped(s.NoCrossServer)), Label: p.either(s.NoCrossServer, "Forbid other servers", "Allow other servers")}
	return page([]string{
		p.Sprintf("### 🎲 Games"),
		p.Sprintf("**Games:** %s", p.gamesOff(s)),
		p.Sprintf("**Matches with other servers:** %s", p.either(s.NoCrossServer, "allowed", "forbidden")),
		p.Sprintf("-# Tick the games that can be started. Another server sees only moves, and the names of the channel and this server."),
	},
		ticklist(SetGames, on, chat.Menu{Items: p.gameItems(chat.MaxItems), Placeholder: p.Sprintf("Games that are on…")}),
		row(p.back(), cross),
	)
}

func (p Panels) gamesOff(s Server) string {
	var names []string
	for _, item := range p.gameItems(len(p.Catalog)) {
		if slices.Contains(s.GamesOff, item.Value) {
			names = append(names, item.Label)
		}
	}
	switch len(names) {
	case 0:
		return p.Sprintf("all on")
	case len(p.Catalog):
		return p.Sprintf("all off")
	}
	return p.Sprintf("%s off", locale.List(names))
}

// clock is one of a server's clocks, with its setting and its default.
type clock struct {
	id    people.Clock
	set   records.Millis
	usual time.Duration
}

func (c clock) length() time.Duration { return cmp.Or(c.set.Duration(), c.usual) }

func clocksOf(s Server) [3]clock {
	return [...]clock{
		{people.LiveClock, s.LiveMove, match.DefaultLiveMove},
		{people.SlowClock, s.SlowMove, match.DefaultSlowMove},
		{people.VoteClock, s.Vote, match.DefaultVote},
	}
}

func (p Panels) span(d time.Duration) string { return board.Span(p.Printer, d) }

func (p Panels) clockLabel(c people.Clock, d time.Duration) string {
	switch c {
	case people.LiveClock:
		return p.Sprintf("Live: %s a move", p.span(d))
	case people.SlowClock:
		return p.Sprintf("Slow: %s a move", p.span(d))
	default:
		return locale.Sense(p.Printer, "how long a vote runs", "Votes: %s", p.span(d))
	}
}

// Clocks is the page with a menu for each clock, whose values are seconds.
func (p Panels) Clocks(s Server) chat.Message {
	seconds := func(d time.Duration) string { return strconv.Itoa(int(d / time.Second)) }
	var rows []chat.Row
	for _, c := range clocksOf(s) {
		menu := chat.Menu{ID: settingsID(SetClock, string(c.id)), Picked: []string{seconds(c.length())}}
		for _, d := range c.id.Choices() {
			item := chat.Item{Value: seconds(d), Label: p.clockLabel(c.id, d)}
			if d == c.usual {
				item.Description = p.Sprintf("The default")
			}
			menu.Items = append(menu.Items, item)
		}
		rows = append(rows, chat.Row{Menu: &menu})
	}
	return page([]string{
		p.Sprintf("### ⏱️ Clocks"),
		p.Sprintf("Whoever runs out of time loses. A channel's vote runs from its first ballot."),
		p.Sprintf("-# Matches under way keep their clocks."),
	}, append(rows, row(p.back()))...)
}

func (p Panels) winnersState(s Server) string {
	switch {
	case s.DailyChannel != "":
		return p.Sprintf("posted in %s", markup.Channel(s.DailyChannel))
	case s.DailyLost != "":
		return p.Sprintf("⚠️ stopped, since I could no longer post in %s", markup.Channel(s.DailyLost))
	}
	return p.Sprintf("not posted")
}

// Winners is the page of the channel for the daily winners.
func (p Panels) Winners(s Server) chat.Message {
	menu := pickOne(SetWinners, chat.ChannelMenu, p.Sprintf("Post them in…"), s.DailyChannel)
	stop := p.unset("Stop posting", SetWinners, cmp.Or(s.DailyChannel, s.DailyLost))
	lines := []string{p.Sprintf("### 🏆 Daily winners"), p.Sprintf("**Yesterday's winners:** %s", p.winnersState(s))}
	if s.DailyChannel != "" {
		lines = append(lines, p.Sprintf("The next post is %s.", markup.Relative(s.NextPost)))
	}
	lines = append(lines, p.Sprintf("-# One message a day with the best at `/daily`, if anyone played. It pings nobody."))
	return page(lines, menu, row(p.back(), stop))
}

// Names is the page of chosen names.
func (p Panels) Names(s Server) chat.Message {
	toggle := chat.Button{ID: settingsID(SetNames, flipped(s.NoNames)), Label: p.either(s.NoNames, "Switch off", "Switch on")}
	return page([]string{
		p.Sprintf("### 🏷️ Names"),
		p.Sprintf("**Chosen names:** %s", p.either(s.NoNames, "on", "off")),
		p.Sprintf("-# With `/profile` a member picks a name for boards and leaderboards. Their username always follows it."),
	},
		chat.Row{Menu: &chat.Menu{ID: settingsID(ClearName), Kind: chat.UserMenu, Placeholder: p.Sprintf("Clear a member's name…")}},
		row(p.back(), toggle, p.button("Clear all", settingsID(AskClearNames))),
	)
}

// AskClearNames asks before every chosen name is cleared.
func (p Panels) AskClearNames() chat.Message {
	text := p.Sprintf("Clear every chosen name in this server? Members can choose again, unless you switch names off.")
	return p.question(lastRow, text, "Clear all names", settingsID(ClearNames), settingsID(NamesPage))
}
