package catalog

import (
	"slices"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/locale"
)

// shortList is how many variants a menu shows together, curiosities or not.
const shortList = 6

// VariantsMenu lists a game's variants on the page of one of them, with an item for each.
// A long list shows either the usual variants or the curiosities, whichever that one is
// among, and ends with an item that leads to the first of the others.
func VariantsMenu(p *message.Printer, variants []games.Variant, page games.Variant, item func(games.Variant) chat.Item) chat.Menu {
	apart := func(v games.Variant) bool { return len(variants) > shortList && v.Curiosity != page.Curiosity }
	shown := slices.DeleteFunc(slices.Clone(variants), apart)
	menu := chat.Menu{Placeholder: locale.Count(p, len(variants), "%d variant…", "%d variants…", len(variants))}
	for _, v := range shown[:min(len(shown), chat.MaxItems)] {
		menu.Items = append(menu.Items, item(v))
	}
	others := len(variants) - len(shown)
	if others == 0 {
		return menu
	}
	door := chat.Item{Value: item(variants[slices.IndexFunc(variants, apart)]).Value}
	if page.Curiosity {
		menu.Placeholder = locale.Count(p, len(shown), "%d curiosity…", "%d curiosities…", len(shown))
		door.Emoji, door.Label = "⬅️", p.Sprintf("The usual variants")
	} else {
		door.Emoji, door.Label = "➕", p.Sprintf("More")
		door.Description = locale.Count(p, others, "%d curiosity…", "%d curiosities…", others)
	}
	menu.Items = append(menu.Items[:min(len(menu.Items), chat.MaxItems-1)], door)
	return menu
}
