package hub

import (
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/play/hub"
	"github.com/parlor/parlor/internal/play/tournament"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
	"github.com/parlor/parlor/internal/ui/events"
)

// Topic is a kind of news. It is a part of control ids.
type Topic string

// The topics, in the order in which they are shown.
const (
	turnsTopic   Topic = "turns"
	puzzlesTopic Topic = "puzzles"
	openTopic    Topic = "open"
)

const (
	// listItems is how many items a page of a topic has, and namedItems how many its headline names.
	listItems  = 6
	namedItems = 2
	maxLabel   = 60
)

// item is something that waits, with the button that leads to it.
type item struct {
	// what is its heading, about its small print, and game a short name for it.
	what, about, game string
	button            chat.Button
}

func (it item) section() chat.Section {
	return chat.Section{Text: "**" + it.what + "**\n-# " + it.about, Button: &it.button}
}

func (g Pages) items(news hub.News, topic Topic) (heading string, items []item) {
	switch topic {
	case turnsTopic:
		items = each(news.Turns, g.turn)
		return "⏳ " + locale.Count(g.p, len(items), "%d turn waits", "%d turns wait", len(items)), items
	case puzzlesTopic:
		return "🧩 " + g.p.Sprintf("Today's puzzles"), each(news.Puzzles, g.puzzle)
	default:
		return "📣 " + g.p.Sprintf("Open to you"),
			slices.Concat(each(news.Invitations, g.invitation), each(news.Tickets, g.ticket), each(news.Tournaments, g.tournament))
	}
}

func each[T any](all []T, draw func(T) item) []item {
	items := make([]item, len(all))
	for i, v := range all {
		items[i] = draw(v)
	}
	return items
}

// headlines has a section for each topic with any news: the one item, or the way to them all.
func (g Pages) headlines(news hub.News) (sections []chat.Section) {
	for _, topic := range []Topic{turnsTopic, puzzlesTopic, openTopic} {
		heading, items := g.items(news, topic)
		if len(items) == 1 {
			sections = append(sections, items[0].section())
		}
		if len(items) <= 1 {
			continue
		}
		var names []string
		for _, it := range items[:namedItems] {
			if it.button.URL != "" {
				it.game = link(it.game, it.button.URL)
			}
			names = append(names, it.game)
		}
		if len(items) > namedItems {
			names = append(names, "…")
		}
		all := chat.Button{ID: listID(topic, 0), Label: g.p.Sprintf("All %d", len(items))}
		sections = append(sections, item{what: heading, about: locale.List(names).In(g.p), button: all}.section())
	}
	return sections
}

// List draws a page of a topic's news, after some that came before it.
func (g Pages) List(news hub.News, topic Topic, from int) chat.Message {
	heading, items := g.items(news, topic)
	if from >= len(items) {
		from = 0
	}
	m, to := chat.Message{Accent: chat.Info, Content: "### " + heading}, min(len(items), from+listItems)
	if len(items) == 0 {
		m.Content = g.p.Sprintf("Nothing waits for you here any more.")
	}
	for _, it := range items[from:to] {
		m.Sections = append(m.Sections, it.section())
	}
	buttons := []chat.Button{g.back("Back")}
	if to < len(items) {
		buttons = append(buttons, g.button("", "More", listID(topic, to)))
	}
	addRow(&m, buttons...)
	return m
}

func (g Pages) title(t records.Terms) string { return g.boards.Catalog.Title(g.p, t.Game, t.Variant) }

// goTo is a link to a message or, until that is posted, to its channel.
func (g Pages) goTo(b *records.Board) chat.Button {
	return chat.Button{Label: g.p.Sprintf("Go"), URL: strings.TrimSuffix(markup.MessageURL(b.Server(), b.Channel, b.Message), "/")}
}

func (g Pages) turn(t hub.Turn) item {
	m := t.Match
	it := item{what: "⏳ " + g.p.Sprintf("Your turn"), game: g.title(m.Terms)}
	if m.Phase == records.Invited {
		it.what = "⚔️ " + g.p.Sprintf("You are challenged")
	}
	it.about = markup.Escape(markup.Clip(g.boards.Label(g.p, m, g.ix), maxLabel))
	if !t.Due.IsZero() {
		it.about = g.p.Sprintf("%s · due %s", it.about, markup.Relative(t.Due))
	}
	// Outside a server the board may have fallen behind, so it is brought afresh.
	if t.Board == nil || t.Board.Guild == "" && t.Board.Channel == g.ix.Channel.ID {
		it.button = g.button("", "Resume", control.Spell(control.Show, m.ID))
	} else {
		it.button = g.goTo(t.Board)
	}
	return it
}

func (g Pages) puzzle(z hub.Puzzle) item {
	info := z.Game.Info()
	name := locale.Text(info.Name).In(g.p)
	it := item{what: "🧩 " + g.p.Sprintf("Today's puzzle"), game: name, about: name, button: g.button("", "Solve", control.Spell(control.Puzzle, info.ID))}
	switch m := z.Attempt; {
	case m == nil:
		it.button.Style = chat.Success
	case m.Phase != records.Over:
		it.button.Style, it.button.Label = chat.Success, g.p.Sprintf("Resume")
	default:
		if m.Sides[0].Outcome == games.Win {
			it.game += " ✓"
		}
		it.about, it.button.Label = g.p.Sprintf("%s · next %s", it.game, markup.Relative(z.Next)), g.p.Sprintf("Result")
	}
	return it
}

func (g Pages) invitation(s match.Sighting) item {
	m := s.Match
	it := item{what: "📣 " + g.p.Sprintf("Open challenge"), game: g.title(m.Terms), button: g.goTo(s.Board)}
	it.about = markup.Escape(markup.Clip(g.boards.Label(g.p, m, g.ix), maxLabel))
	if s.Board.Channel == g.ix.Channel.ID {
		it.button = g.button("", "Accept", control.Spell(JoinVerb, m.ID, hub.Stamp(g.ix)))
		it.button.Style = chat.Success
	}
	return it
}

func (g Pages) ticket(t *records.Ticket) item {
	c := Choice{Slow: t.Terms.Slow, Way: hub.Queue, Stamp: hub.Stamp(g.ix)}
	for _, pick := range g.boards.Catalog.Picks() {
		if pick.Value() == t.Terms.Game+"/"+t.Terms.Variant {
			c.Pick = pick
		}
	}
	it := item{what: "🔎 " + g.p.Sprintf("Someone is waiting"), game: g.title(t.Terms), button: g.button("", "Play", c.ID())}
	if it.about, it.button.Style = it.game, chat.Success; t.Terms.Slow {
		it.about = g.p.Sprintf("%s · a day a move", it.game)
	}
	return it
}

func (g Pages) tournament(t tournament.Scene) item {
	label := (&events.Artist{Catalog: g.boards.Catalog}).Label(g.p, t)
	it := item{what: "🏆 " + markup.Escape(markup.Clip(label, maxLabel)), game: g.p.Sprintf("Tournament"), button: g.goTo(&t.Card)}
	switch {
	case t.Phase != records.Invited:
		it.about = g.p.Sprintf("under way")
	case t.Starts != 0:
		it.about = g.p.Sprintf("starts %s", markup.Relative(time.UnixMilli(int64(t.Starts))))
	default:
		it.about = g.p.Sprintf("open to join")
	}
	it.about = locale.Count(g.p, len(t.Entrants), "%d entrant", "%d entrants", len(t.Entrants)) + " · " + it.about
	return it
}
