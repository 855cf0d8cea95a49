package panels

import (
	"cmp"
	"strconv"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/people/alias"
	"github.com/parlor/parlor/internal/ui/control"
)

// The verbs of /profile.
const (
	// ProfileVerb sets the command's option in its first argument, if it has one: to
	// the second, or to what was picked or filled in.
	ProfileVerb = "profile"
	// NameFormVerb opens the form for a name.
	NameFormVerb = "profile-name"
	// BlocksVerb shows the page of blocks in its first argument. If the second is the
	// option "block" or "unblock", it sets that to what was picked.
	BlocksVerb = "profile-blocks"
)

// Profile is the page of what a person has chosen.
func (p Panels) Profile(profile people.Profile) chat.Message {
	display := chat.Menu{ID: control.Spell(ProfileVerb, "display"), Picked: []string{string(cmp.Or(profile.Display, games.ShowBoth))}, Items: []chat.Item{
		{Value: string(games.ShowBoth), Label: p.Sprintf("Pegs as colours and digits")},
		{Value: string(games.ShowColors), Label: p.Sprintf("Pegs as colours")},
		{Value: string(games.ShowDigits), Label: p.Sprintf("Pegs as digits")},
	}}
	toggle := func(option string, isOff bool, stop, start locale.Text) chat.Button {
		return chat.Button{ID: control.Spell(ProfileVerb, option, strconv.FormatBool(isOff)), Label: p.either(isOff, stop, start)}
	}
	var last []chat.Button
	if profile.NoNaming == nil {
		last = append(last, chat.Button{ID: control.Spell(NameFormVerb), Label: p.Sprintf("Choose a name"), Style: chat.Primary})
	}
	if profile.Chosen != "" {
		last = append(last, p.button("Clear my name", control.Spell(ProfileVerb, "name")))
	}
	blocked := p.Sprintf("🚫 **Blocked:** nobody")
	if n := len(profile.Blocks); n > 0 {
		blocked = locale.Count(p.Printer, n, "🚫 **Blocked:** %d person", "🚫 **Blocked:** %d people", n)
	}
	return page([]string{
		p.Sprintf("### 👤 Your profile"),
		p.Sprintf("🏷️ **Name on boards:** %s", markup.Escape(profile.Name)),
		p.Sprintf("🎨 **Boards:** %s", p.either(profile.Plain, "drawn pieces", "plain")),
		p.Sprintf("🔔 **Turn pings:** %s", p.either(profile.NoPings, "on", "off")),
		p.Sprintf("⚔️ **Challenges:** %s", p.either(profile.NoChallenges, "anyone can send one", "off")),
		blocked,
		p.Sprintf("-# A name is for one server. The rest holds everywhere."),
	},
		p.languageMenu(control.Spell(ProfileVerb, "language"), profile.Language, "Same language as Discord"),
		chat.Row{Menu: &display},
		row(toggle("pings", profile.NoPings, "Stop pings", "Ping me"), toggle("challenges", profile.NoChallenges, "Stop challenges", "Allow challenges")),
		row(toggle("plain", !profile.Plain, "Drawn pieces", "Plain boards")),
		row(append(last, p.button("Blocked people", control.Spell(BlocksVerb)))...),
	)
}

// NameForm asks for a chosen name.
func (p Panels) NameForm(profile people.Profile) chat.Form {
	return chat.Form{ID: control.Spell(ProfileVerb, "name"), Title: p.Sprintf("Your name on boards here"), Fields: []chat.Field{{
		Label: p.Sprintf("Name"), Placeholder: p.Sprintf("Empty for your Discord name"), Value: profile.Chosen, MaxLength: alias.MaxLength, Optional: true,
	}}}
}

// Blocks is a page, counted from 0, of the people whom a person has blocked, the
// latest first.
func (p Panels) Blocks(profile people.Profile, number int) chat.Message {
	const perPage = 20
	total := len(profile.Blocks)
	pages := (total + perPage - 1) / perPage
	number = max(min(number, pages-1), 0)
	id := func(number, action string) string { return control.Spell(BlocksVerb, number, action) }
	unblock := chat.Menu{ID: id(strconv.Itoa(number), "unblock"), Placeholder: p.Sprintf("Unblock someone…")}
	var names []string
	for i := number * perPage; i < min(total, (number+1)*perPage); i++ {
		b := profile.Blocks[total-1-i]
		item := chat.Item{Value: people.BlockID(b), Label: markup.Plain(b.Username)}
		if b.User == "" {
			item.Label = p.Sprintf("Someone")
			item.Description = p.Sprintf("They deleted their data. The block ends on %s.", time.UnixMilli(int64(b.Expires)).UTC().Format(time.DateOnly))
		}
		names, unblock.Items = append(names, markup.Code(item.Label)), append(unblock.Items, item)
	}
	rows := []chat.Row{{Menu: &chat.Menu{ID: id("0", "block"), Kind: chat.UserMenu, Placeholder: p.Sprintf("Block someone…")}}}
	if total > 0 {
		rows = append(rows, chat.Row{Menu: &unblock})
	}
	turns := append([]chat.Button{p.button("Back", control.Spell(ProfileVerb))}, p.pager(number, pages, id)...)
	return page([]string{
		p.Sprintf("### 🚫 Blocked people · %d of %d", total, people.MaxBlocks),
		cmp.Or(locale.List(names).In(p.Printer), p.Sprintf("You have blocked nobody.")),
		p.Sprintf("-# They cannot challenge you or accept your invitations, in any server, and are not told. Matches under way play on."),
	}, append(rows, row(turns...))...)
}
