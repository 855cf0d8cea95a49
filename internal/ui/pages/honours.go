package pages

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

// A page of champions has pageTitles titles, each with up to listedChampions names.
const pageTitles, listedChampions = 5, 2

// Champions draws a page of a server's titles, latest first.
func (ps *Pages) Champions(ctx context.Context, v Viewer, q Query) (chat.Message, error) {
	if v.Guild == "" {
		return chat.Message{}, games.Refuse("Champions belong to servers, so ask in one.")
	}
	return ps.draw(ctx, v, func(r reader) (chat.Message, error) {
		shown := r.championsPage(min(q.Page, maxPages-1))
		return chat.Message{Accent: chat.Info, Content: shown.text, Rows: append(r.turns(ChampionsVerb, Query{}, shown), r.seasonsMenu()...)}, nil
	})
}

func (r reader) championsPage(number int) page {
	p := r.Printer
	titles, more := stats.Titles(r.tx, r.Guild, number*pageTitles, pageTitles)
	if len(titles) == 0 && number > 0 {
		return r.championsPage(0)
	}
	lines := []string{p.Sprintf("### 👑 Champions")}
	if season := r.seasons().Latest(); number > 0 {
		lines = append(lines, smallPrint([]string{p.Sprintf("Page %d", number+1)}))
	} else if season.Running(r.now) {
		lines = append(lines, smallPrint([]string{seasonName(p, season), r.seasonState(season)}))
	}
	if len(titles) == 0 {
		lines = append(lines, p.Sprintf("Nobody has won a title here yet. An organiser can offer one with `/tournament create` or `/season start`."))
	}
	names := r.championNames(titles...)
	for _, t := range titles {
		won := r.champions(t, names)
		if rest := len(won) - listedChampions; rest > 0 {
			won = append(won[:listedChampions], locale.Count(p, rest, "%d other", "%d others", rest))
		} else if len(won) == 0 {
			won = []string{p.Sprintf("no champion")}
		}
		lines = append(lines, r.titleEmoji(t)+" **"+r.titleName(t)+"** · "+locale.List(won).In(r.Printer), smallPrint(append(r.titleLabels(t), date(t.At))))
	}
	return page{text: strings.Join(lines, "\n"), number: number, more: more && number < maxPages-1}
}

// seasonsMenu leads to the standings of the seasons that are kept, if there are any.
func (r reader) seasonsMenu() []chat.Row {
	menu := chat.Menu{ID: r.link(ChampionsVerb, Query{}, 0, "menu"), Placeholder: r.Printer.Sprintf("Standings of a season…")}
	for _, season := range slices.Backward(r.seasons().Kept) {
		label := r.Printer.Sprintf("Season %d", season.Number)
		if season.Name != "" {
			label += " · " + season.Name
		}
		if len(menu.Items) < chat.MaxItems {
			menu.Items = append(menu.Items, chat.Item{Value: seasonRanking(season.Number), Label: markup.Clip(label, chat.MaxItemText), Emoji: "📅"})
		}
	}
	if menu.Items == nil {
		return nil
	}
	return []chat.Row{{Menu: &menu}}
}

func (r reader) championNames(titles ...records.Title) map[string]string {
	var users []chat.User
	for _, t := range titles {
		for _, id := range stats.Holders(t) {
			users = append(users, chat.User{ID: id})
		}
	}
	return r.names(users...)
}

// champions names a title's champions, as markdown.
func (r reader) champions(t records.Title, names map[string]string) (won []string) {
	for _, c := range t.Champions {
		switch {
		case c.Channel != "":
			won = append(won, channelRow(r.Printer, c.Channel, c.ChannelName, false))
		case c.User == "":
			won = append(won, r.Printer.Sprintf("a former player"))
		default:
			won = append(won, named(r.Printer, names[c.User]))
		}
	}
	return won
}

func (r reader) titleEmoji(t records.Title) string {
	if t.Season > 0 {
		return "📅"
	}
	return "🏆"
}

// titleName is markdown that may be made bold.
func (r reader) titleName(t records.Title) string {
	switch {
	case t.Season > 0:
		return seasonName(r.Printer, records.Season{Number: t.Season, Name: t.Name})
	case t.Name == "":
		return r.Printer.Sprintf("Tournament")
	}
	return eventName(t.Name)
}

func (r reader) titleLabels(t records.Title) []string {
	p := r.Printer
	switch {
	case t.Season > 0 && t.Name == "":
		return nil
	case t.Season > 0:
		return []string{p.Sprintf("Season %d", t.Season)}
	}
	return []string{r.title(stats.Ladder{Game: t.Game, Variant: t.Variant}), locale.Count(p, t.Entrants, "%d entrant", "%d entrants", t.Entrants)}
}

// eventName is the typed name of a season or a tournament as markdown, cut to
// what a page of them can carry.
func eventName(name string) string {
	const room, emoji = 60, 4
	name = markup.Thin(markup.Plain(name), emoji)
	for limit := room; markup.Length(markup.Escape(name)) > room; limit-- {
		name = markup.Clip(name, limit)
	}
	return markup.Escape(name)
}

func seasonName(p *message.Printer, season records.Season) string {
	if season.Name == "" {
		return p.Sprintf("Season %d", season.Number)
	}
	return eventName(season.Name)
}

func date(t time.Time) string { return "<t:" + strconv.FormatInt(t.Unix(), 10) + ":d>" }

// Announcement draws the post that names a title's champions.
func (ps *Pages) Announcement(ctx context.Context, guild string, t records.Title) (chat.Message, error) {
	return ps.draw(ctx, Viewer{Guild: guild}, func(r reader) (chat.Message, error) {
		r.Printer = locale.Printer(cmp.Or(records.SettingsKey(guild).Get(r.tx).Language, t.Locale))
		p, won := r.Printer, r.champions(t, r.championNames(t))
		lines := []string{"### " + r.titleEmoji(t) + " " + r.titleName(t)}
		if labels := r.titleLabels(t); labels != nil {
			lines = append(lines, smallPrint(labels))
		}
		if len(won) == 0 {
			lines = append(lines, p.Sprintf("The season is over. Nobody stood out at the top, so it has no champion."))
		}
		for i, name := range won {
			if t.Season > 0 && t.Champions[i].Channel != "" {
				lines = append(lines, p.Sprintf("👑 Champion channel: %s", name))
			} else {
				lines = append(lines, p.Sprintf("👑 Champion: %s", name))
			}
		}
		buttons := []chat.Button{{ID: r.link(ChampionsVerb, Query{}, 0, "all"), Label: p.Sprintf("All champions")}}
		if t.Season > 0 {
			buttons = slices.Insert(buttons, 0, r.standingsButton(t.Season, p.Sprintf("Final standings")))
		}
		if note := r.roleNote(t); note != "" {
			lines = append(lines, note)
		}
		accent := chat.Won
		if len(won) == 0 {
			accent = chat.Drawn
		}
		return chat.Message{Accent: accent, Content: strings.Join(lines, "\n"), Rows: []chat.Row{{Buttons: buttons}}}, nil
	})
}

// roleNote says why a title's champions were not given their role, if they were not.
func (r reader) roleNote(t records.Title) string {
	if len(stats.Holders(t)) == 0 {
		return ""
	}
	switch p := r.Printer; records.CrownKey(r.Guild).Get(r.tx).Trouble {
	case records.RoleForbidden:
		return p.Sprintf("-# ⚠️ I could not move the champion's role: I need **Manage Roles**, and a role above it. An admin can then have me try again in `/settings`.")
	case records.RoleDeleted:
		return p.Sprintf("-# ⚠️ The champion's role has been deleted. An admin can pick another in `/settings`.")
	case records.RoleUnsafe:
		return p.Sprintf("-# ⚠️ I did not give the champion's role, since it now has moderating permissions. An admin can pick another in `/settings`.")
	}
	return ""
}
