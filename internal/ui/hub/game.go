package hub

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/play/hub"
	"github.com/parlor/parlor/internal/ui/control"
)

// maxGist is the length of what a page says about a variant.
const maxGist = 140

// Game draws a variant with every way to play it, each of which starts at once. A warning
// may be empty.
func (g Pages) Game(c Choice, warning string) chat.Message {
	info, variants := c.Pick.Game.Info(), hub.Variants(c.Pick.Game, g.opponent != nil)
	if c.Pick.Whole && len(variants) > 0 {
		c.Pick.Variant = variants[0]
	}
	c.Pick.Whole, c.Opponent = false, g.opponentID()
	about := locale.Text(info.Summary).In(g.p)
	if len(info.Variants) > 1 && c.Pick.Variant.Help != "" {
		about = g.gist(c.Pick.Variant)
	}
	m := chat.Message{Accent: chat.Info, Sections: []chat.Section{g.illustrated(c.Pick, "### "+info.Emoji+" "+c.Pick.Name(g.p)+"\n"+about)}}
	if warning != "" {
		m.Sections = append(m.Sections, chat.Section{Text: "⚠️ " + warning})
	}
	if len(variants) > 1 {
		m.Rows = append(m.Rows, g.variantsMenu(c, variants))
	}
	g.addWays(&m, c)

	other, pace := c, locale.Text("Pace: live")
	if other.Slow = !c.Slow; c.Slow {
		pace = "Pace: slow"
		m.Footer = g.p.Sprintf("At a slow pace, each move may take a day.") + "\n"
	}
	addRow(&m, g.back("Back"), g.button("", "Rules", control.Spell(control.Help, "rules", rulesOf(c.Pick))), g.button("", pace, other.ID()))
	m.Footer += g.p.Sprintf("%s has more options.", g.links.Mention(info.ID))
	return m
}

// rulesOf is the value of /help's option that explains a pick. A game's first variant is
// the one that its own rules describe.
func rulesOf(pick catalog.Pick) string {
	pick.Whole = pick.Variant.ID == pick.Game.Info().Variants[0].ID
	return pick.Value()
}

// addWays adds the controls that start a match: alone, against the bot, and with people.
func (g Pages) addWays(m *chat.Message, c Choice) {
	ways, levels := hub.Ways(g.ix, c.Pick)
	c.Stamp = hub.Stamp(g.ix)
	offer := func(way hub.Way, emoji string, label locale.Text, style chat.Style) []chat.Button {
		if c.Way = way; !slices.Contains(ways, way) {
			return nil
		}
		b := g.button(emoji, label, c.ID())
		b.Style = style
		return []chat.Button{b}
	}
	if g.opponent != nil {
		for _, b := range offer(hub.Person, "⚔️", "", chat.Primary) {
			b.Label = markup.Clip(g.p.Sprintf("Challenge %s", markup.Plain(g.opponent.Name)), chat.MaxButtonLabel)
			addRow(m, b)
		}
		return
	}
	solo := offer(hub.Alone, "", "Play alone", chat.Primary)
	addRow(m, slices.Concat(solo, offer(hub.Private, "", "In private", ""))...)
	g.addLevels(m, c, levels, solo == nil)
	if slices.Contains(ways, hub.Person) {
		c.Way = hub.Person
		m.Rows = append(m.Rows, chat.Row{Menu: &chat.Menu{ID: c.ID(), Kind: chat.UserMenu, Placeholder: g.p.Sprintf("Challenge a person…")}})
	}
	addRow(m, slices.Concat(
		offer(hub.Open, "📣", "Open to anyone", ""), offer(hub.Queue, "🔎", "Find an opponent", ""), offer(hub.Together, "🗳️", "Play together", ""),
	)...)
}

// addLevels adds a button for each level of the bot, up to two rows of them.
func (g Pages) addLevels(m *chat.Message, c Choice, levels []games.Level, usual bool) {
	var buttons []chat.Button
	for _, level := range levels[:min(len(levels), 2*chat.MaxButtons)] {
		c.Way, c.Level = hub.Bot, level
		b := chat.Button{ID: c.ID(), Emoji: "🤖", Label: markup.Clip(g.levelName(level), chat.MaxButtonLabel)}
		if usual && level == games.Medium {
			b.Style = chat.Primary
		}
		buttons = append(buttons, b)
	}
	for row := range slices.Chunk(buttons, chat.MaxButtons) {
		addRow(m, row...)
	}
}

// levelName is the word that the `difficulty` option has for a level, with a capital.
func (g Pages) levelName(level games.Level) string {
	name := locale.Text(level).In(g.p)
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToTitle(first)) + name[size:]
}

func (g Pages) variantsMenu(c Choice, variants []games.Variant) chat.Row {
	plain := strings.NewReplacer("**", "", "`", "")
	menu := catalog.VariantsMenu(g.p, variants, c.Pick.Variant, func(v games.Variant) chat.Item {
		return chat.Item{
			Value: valueOf(catalog.Pick{Game: c.Pick.Game, Variant: v}), Label: markup.Clip(locale.Text(v.Name).In(g.p), chat.MaxItemText),
			Description: markup.Clip(plain.Replace(g.gist(v)), chat.MaxItemText),
		}
	})
	menu.ID = Choice{Slow: c.Slow, Opponent: c.Opponent}.ID()
	return chat.Row{Menu: &menu}
}

// sentenceEnd matches the mark that ends a sentence other than the last. Japanese puts no space after it.
var sentenceEnd = regexp.MustCompile(`(\. |。)[^。]`)

// gist is as many of the opening sentences of a variant's help as are short enough.
func (g Pages) gist(v games.Variant) string {
	line, _, _ := strings.Cut(locale.Text(v.Help).In(g.p), "\n")
	for markup.Length(line) > maxGist {
		ends := sentenceEnd.FindAllStringSubmatchIndex(line, -1)
		if ends == nil {
			return markup.Clip(line, maxGist)
		}
		line = strings.TrimSpace(line[:ends[len(ends)-1][3]])
	}
	return line
}
