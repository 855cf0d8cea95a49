package commands

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/play/daily/winners"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/board"
)

func (r *router) accessPanel(q *request, s records.Settings) panel {
	p := r.printer
	everywhere, everyone := r.settingsButton("Every channel", "channels", "all"), r.settingsButton("Everyone", "roles", "all")
	everywhere.Disabled, everyone.Disabled = len(s.Channels) == 0, len(s.Roles) == 0
	return panel{
		lines: []string{
			p.Sprintf("### 🚪 Access"),
			p.Sprintf("**Where:** %s", r.where(s)),
			p.Sprintf("**Who:** %s", r.who(q, s)),
			p.Sprintf("-# Threads and posts follow their channel. One of the roles is enough. Matches under way play on."),
		},
		rows: []chat.Row{
			{Menu: &chat.Menu{ID: settingsID("channels"), Kind: chat.ChannelMenu, Many: maxItems, Picked: s.Channels, Placeholder: p.Sprintf("Only in these channels…")}},
			{Menu: &chat.Menu{ID: settingsID("roles"), Kind: chat.RoleMenu, Many: maxItems, Picked: s.Roles, Placeholder: p.Sprintf("Only for these roles…")}},
			buttonRow(r.backButton(), everywhere, everyone),
		},
	}
}

// gameItems lists as many games as fit a menu that has some other entries.
func (r *router) gameItems(others int) []chat.Item {
	var items []chat.Item
	for _, game := range r.catalog[:min(len(r.catalog), maxItems-others)] {
		info := game.Info()
		items = append(items, chat.Item{Value: info.ID, Label: r.printer.Sprintf(info.Name), Emoji: info.Emoji})
	}
	return items
}

func (r *router) gamesPanel(_ *request, s records.Settings) panel {
	p := r.printer
	menu := chat.Menu{ID: settingsID("games-on"), Items: r.gameItems(0), Many: maxItems, Placeholder: p.Sprintf("Games that are on…")}
	for _, item := range menu.Items {
		if !slices.Contains(s.GamesOff, item.Value) {
			menu.Picked = append(menu.Picked, item.Value)
		}
	}
	cross := chat.Button{ID: settingsID("cross", flipped(s.NoCrossServer)), Label: r.either(s.NoCrossServer, "Forbid other servers", "Allow other servers")}
	return panel{
		lines: []string{
			p.Sprintf("### 🎲 Games"),
			p.Sprintf("**Games:** %s", r.gamesOff(s)),
			p.Sprintf("**Matches with other servers:** %s", r.either(s.NoCrossServer, "allowed", "forbidden")),
			p.Sprintf("-# Tick the games that can be started. Another server sees only moves, and the names of the channel and this server."),
		},
		rows: []chat.Row{{Menu: &menu}, buttonRow(r.backButton(), cross)},
	}
}

func (r *router) switchGames(_ *records.Tx, q *request, s *records.Settings) error {
	if slices.ContainsFunc(q.Values, func(id string) bool { return r.catalog.Game(id) == nil }) {
		return errOddPick
	}
	// A game that is not hosted at the moment keeps its setting.
	for _, item := range r.gameItems(0) {
		s.GamesOff = slices.DeleteFunc(s.GamesOff, func(id string) bool { return id == item.Value })
		if !slices.Contains(q.Values, item.Value) {
			s.GamesOff = append(s.GamesOff, item.Value)
		}
	}
	return nil
}

// serverClock is a length of time that admins can set.
type serverClock struct {
	// id is in control ids, and label is a format for the length.
	id, label string
	field     func(*records.Settings) *records.Millis
	usual     time.Duration
	offered   []time.Duration
}

// serverClocks are a live move, a slow move and a vote. The longest vote is no
// longer than the shortest move.
func serverClocks() [3]serverClock {
	const s, m, h = time.Second, time.Minute, time.Hour
	return [...]serverClock{
		{
			"live", "Live: %s a move", func(s *records.Settings) *records.Millis { return &s.LiveMove },
			match.DefaultLiveMove, []time.Duration{m, 2 * m, 3 * m, 5 * m, 10 * m, 15 * m, 30 * m, h},
		},
		{
			"slow", "Slow: %s a move", func(s *records.Settings) *records.Millis { return &s.SlowMove },
			match.DefaultSlowMove, []time.Duration{6 * h, 12 * h, 24 * h, 48 * h, 72 * h, 168 * h},
		},
		{
			"vote", "Votes: %s", func(s *records.Settings) *records.Millis { return &s.Vote },
			match.DefaultVote, []time.Duration{10 * s, 15 * s, 20 * s, 30 * s, 45 * s, m},
		},
	}
}

func (c serverClock) of(s records.Settings) time.Duration {
	return cmp.Or(c.field(&s).Duration(), c.usual)
}

func seconds(d time.Duration) string { return strconv.Itoa(int(d / time.Second)) }

func (r *router) span(d time.Duration) string { return board.Span(r.printer, d) }

func (r *router) clocksPanel(_ *request, s records.Settings) panel {
	p := r.printer
	page := panel{lines: []string{
		p.Sprintf("### ⏱️ Clocks"),
		p.Sprintf("Whoever runs out of time loses. A channel's vote runs from its first ballot."),
		p.Sprintf("-# Matches under way keep their clocks."),
	}}
	for _, c := range serverClocks() {
		menu := chat.Menu{ID: settingsID("clock", c.id), Picked: []string{seconds(c.of(s))}}
		for _, d := range c.offered {
			item := chat.Item{Value: seconds(d), Label: p.Sprintf(c.label, r.span(d))}
			if d == c.usual {
				item.Description = p.Sprintf("The default")
			}
			menu.Items = append(menu.Items, item)
		}
		page.rows = append(page.rows, chat.Row{Menu: &menu})
	}
	page.rows = append(page.rows, buttonRow(r.backButton()))
	return page
}

func setClock(_ *records.Tx, q *request, s *records.Settings) error {
	for _, c := range serverClocks() {
		for _, d := range c.offered {
			if c.id == q.control.Arg(1) && seconds(d) == q.picked() {
				*c.field(s) = records.ToMillis(d)
				return nil
			}
		}
	}
	return errOddPick
}

func (r *router) winnersState(s records.Settings) string {
	switch {
	case s.DailyChannel != "":
		return r.printer.Sprintf("posted in %s", markup.Channel(s.DailyChannel))
	case s.DailyLost != "":
		return r.printer.Sprintf("⚠️ stopped, since I could no longer post in %s", markup.Channel(s.DailyLost))
	}
	return r.printer.Sprintf("not posted")
}

func (r *router) winnersPanel(q *request, s records.Settings) panel {
	p := r.printer
	menu := chat.Menu{ID: settingsID("winners-channel"), Kind: chat.ChannelMenu, Placeholder: p.Sprintf("Post them in…")}
	stop := r.settingsButton("Stop posting", "winners-channel", off)
	stop.Disabled = s.DailyChannel == "" && s.DailyLost == ""
	lines := []string{p.Sprintf("### 🏆 Daily winners"), p.Sprintf("**Yesterday's winners:** %s", r.winnersState(s))}
	if s.DailyChannel != "" {
		menu.Picked = []string{s.DailyChannel}
		next := winners.Next(q.GuildID, r.clock.Now())
		lines = append(lines, p.Sprintf("The next post is %s.", markup.Relative(time.UnixMilli(int64(next.At)))))
	}
	return panel{
		lines: append(lines, p.Sprintf("-# One message a day with the best at `/daily`, if anyone played. It pings nobody.")),
		rows:  []chat.Row{{Menu: &menu}, buttonRow(r.backButton(), stop)},
	}
}

func (r *router) setWinners(tx *records.Tx, q *request, s *records.Settings) error {
	if s.DailyChannel, s.DailyLost = "", ""; q.control.Arg(1) == off {
		return nil
	}
	channel, known := q.Channels[q.picked()]
	switch lacks := channel.Lacks(channel.App); {
	case !known:
		return errOddPick
	case channel.Forum:
		return games.Refuse("%s is a forum, which takes no messages itself. Pick one of its posts, or a channel.", markup.Channel(channel.ID))
	case lacks != "":
		return games.Refuse("I lack the **%s** permission in %s, so I could not post there. Grant it, or pick another channel.", lacks, markup.Channel(channel.ID))
	}
	s.DailyChannel = channel.ID
	winners.Next(q.GuildID, r.clock.Now()).Add(tx)
	return nil
}
