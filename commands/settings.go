package commands

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/play/daily/winners"
	"github.com/parlor/parlor/internal/ui/panels"
)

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
			return reply{}, people.ErrNotOffered
		default:
			return action(ctx, q)
		}
	}
	return feature{
		commands: []command{{run: run, Command: chat.Command{
			Name: "settings", Description: "Govern the games in this server", GuildOnly: true, Needs: chat.ManageGuild,
		}}},
		controls: map[string]handler{panels.SettingsVerb: run},
	}
}

func (r *router) settingsActions() map[string]handler {
	type draw = panels.Panels
	return map[string]handler{
		"": r.settingsPage(draw.Settings),

		panels.AccessPage:  r.settingsPage(draw.Access),
		panels.SetChannels: r.configure(draw.Access, func(q *request) people.Change { return people.SetChannels(q.ticks()) }),
		panels.SetRoles:    r.configure(draw.Access, func(q *request) people.Change { return people.SetRoles(q.ticks()) }),

		panels.GamesPage:      r.settingsPage(draw.Games),
		panels.SetGames:       r.configure(draw.Games, func(q *request) people.Change { return people.SetGames(r.panels(q).GameIDs(), q.ticks()) }),
		panels.SetCrossServer: r.configure(draw.Games, func(q *request) people.Change { return people.AllowCrossServer(q.switchedOn()) }),

		panels.ClocksPage: r.settingsPage(draw.Clocks),
		panels.SetClock:   r.configure(draw.Clocks, clockChange),

		panels.WinnersPage: r.settingsPage(draw.Winners),
		panels.SetWinners:  r.configure(draw.Winners, r.winnersChange),

		panels.QueuePage:          r.settingsPage(draw.Queue),
		panels.SetQueueEverywhere: r.configure(draw.Queue, func(q *request) people.Change { return people.QueueEverywhere(q.switchedOn()) }),
		panels.SetQueueRole:       r.configure(draw.Queue, queueRoleChange),

		panels.ThreadsPage: r.settingsPage(draw.Threads),
		panels.SetThreads:  r.configure(draw.Threads, threadsChange),

		panels.EventsPage:    r.settingsPage(draw.Events),
		panels.SetOrganisers: r.configure(draw.Events, func(q *request) people.Change { return people.SetOrganisers(q.ticks()) }),
		panels.AskZone:       r.askZone,
		panels.SetZone:       r.configure(draw.Events, func(q *request) people.Change { return people.SetZone(q.picked()) }),

		panels.ChampionsPage:     r.settingsPage(draw.Champions),
		panels.SetResults:        r.configure(draw.Champions, resultsChange),
		panels.SetChampionRole:   r.setChampionRole,
		panels.RetryChampionRole: r.retryChampionRole,

		panels.NamesPage:     r.settingsPage(draw.Names),
		panels.SetNames:      r.switchNames,
		panels.ClearName:     r.clearName,
		panels.AskClearNames: r.panel(draw.AskClearNames),
		panels.ClearNames:    r.clearNames,

		panels.LanguagePage: r.settingsPage(draw.Language),
		panels.SetLanguage:  r.setServerLanguage,

		panels.MatchesPage: r.listMatches,
		panels.AskEndMatch: r.askEndMatch,
		panels.EndMatch:    r.endMatch,

		panels.ResetPage:            r.panel(draw.Reset),
		panels.AskResetPlayer:       r.askResetPlayer,
		panels.ResetPlayer:          r.resetPlayer,
		panels.AskResetLeaderboards: r.askResetLeaderboards,
		panels.ResetLeaderboards:    r.resetLeaderboards,
	}
}

func (r *router) panels(q *request) panels.Panels {
	return panels.Panels{Printer: q.printer, Catalog: r.catalog, PolicyURL: r.links.Privacy, ReportURL: r.links.Report}
}

// panel is the handler for a page that shows nothing stored.
func (r *router) panel(draw func(panels.Panels) chat.Message) handler {
	return func(_ context.Context, q *request) (reply, error) { return aside(q, draw(r.panels(q))), nil }
}

// settingsView draws a page of a server's settings.
type settingsView func(panels.Panels, panels.Server) chat.Message

func (r *router) drawSettings(ctx context.Context, q *request, draw settingsView) (chat.Message, error) {
	s, err := r.people.Settings(ctx, q.GuildID)
	if err != nil {
		return chat.Message{}, err
	}
	crown, err := r.people.Crown(ctx, q.GuildID)
	now := r.clock.Now()
	return draw(r.panels(q), panels.Server{
		ID: q.GuildID, Settings: s, Crown: crown, Here: q.Channel,
		Now: now, NextPost: time.UnixMilli(int64(winners.Next(q.GuildID, now).At)),
		Hierarchy: sync.OnceValue(func() *chat.Hierarchy { return r.lookUpRoles(ctx, q) }),
	}), err
}

func (r *router) settingsPage(draw settingsView) handler {
	return func(ctx context.Context, q *request) (reply, error) {
		page, err := r.drawSettings(ctx, q, draw)
		return aside(q, page), err
	}
}

// configure is the handler that makes the change that it reads, and draws a page.
func (r *router) configure(draw settingsView, read func(*request) people.Change) handler {
	return func(ctx context.Context, q *request) (reply, error) {
		return r.change(ctx, q, draw, read(q), q.printer.Sprintf("✅ Saved."))
	}
}

// change makes a change, and answers with a page that has a note at its foot.
func (r *router) change(ctx context.Context, q *request, draw settingsView, change people.Change, note string) (reply, error) {
	switch err := r.people.Configure(ctx, q.GuildID, change); {
	case errors.Is(err, people.ErrOutdated):
		note = q.printer.Sprintf("🚫 That was changed after your panel was drawn, so I left it as it is now.")
	case err != nil:
		return reply{}, err
	}
	page, err := r.drawSettings(ctx, q, draw)
	return aside(q, panels.Noted(page, note)), err
}

func (q *request) ticks() people.Ticks { return people.Ticks{Shown: q.control.Arg(1), Now: q.Values} }

func (q *request) switchedOn() bool { return q.control.Arg(1) != panels.Off }

// shownID reads the id that a panel showed beside the button that clears it.
func (q *request) shownID() string { return q.control.Arg(2) }

// picked reads a menu that takes one pick.
func (q *request) picked() string { return strings.Join(q.Values, "") }

// user reads the person whom a menu or an option names.
func (q *request) user(id string) (chat.User, error) {
	user, known := q.Users[id]
	if !known || !people.IsID(user.ID) {
		return user, people.ErrNotOffered
	}
	return user, nil
}

func clockChange(q *request) people.Change {
	seconds, _ := strconv.ParseInt(q.picked(), 10, 32) // what is no number is no choice either
	return people.SetClock(people.Clock(q.control.Arg(1)), time.Duration(seconds)*time.Second)
}

func (r *router) winnersChange(q *request) people.Change {
	if !q.switchedOn() {
		return people.StopWinners(q.shownID())
	}
	return people.PostWinners(q.Channels[q.picked()], q.Locale, winners.Next(q.GuildID, r.clock.Now()))
}

func (r *router) switchNames(ctx context.Context, q *request) (reply, error) {
	if err := r.people.Configure(ctx, q.GuildID, people.ShowChosenNames(q.switchedOn())); err != nil {
		return reply{}, err
	}
	return r.namesChanged(ctx, q, "", q.printer.Sprintf("✅ Saved."))
}

func (r *router) clearName(ctx context.Context, q *request) (reply, error) {
	user, err := q.user(q.picked())
	if err != nil {
		return reply{}, err
	}
	was, err := r.people.ClearName(ctx, q.GuildID, user)
	if err != nil {
		return reply{}, err
	}
	return r.namesChanged(ctx, q, user.ID, q.printer.Sprintf("✅ %s is no longer **%s**.", markup.Escape(user.Username), markup.Escape(was)))
}

func (r *router) clearNames(ctx context.Context, q *request) (reply, error) {
	if err := r.people.ClearNames(ctx, q.GuildID); err != nil {
		return reply{}, err
	}
	return r.namesChanged(ctx, q, "", q.printer.Sprintf("✅ Every chosen name is cleared."))
}

// namesChanged redraws the live boards of one person, or of everyone, and answers
// with the Names page.
func (r *router) namesChanged(ctx context.Context, q *request, user, note string) (reply, error) {
	if err := r.host.Rename(ctx, q.GuildID, user); err != nil {
		return reply{}, err
	}
	page, err := r.drawSettings(ctx, q, panels.Panels.Names)
	return aside(q, panels.Noted(page, note)), err
}
