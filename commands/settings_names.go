package commands

import (
	"context"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/records"
)

func (r *router) namesPanel(_ *request, s records.Settings) panel {
	p := r.printer
	toggle := chat.Button{ID: settingsID("names-shown", flipped(s.NoNames)), Label: r.either(s.NoNames, "Switch off", "Switch on")}
	return panel{
		lines: []string{
			p.Sprintf("### 🏷️ Names"),
			p.Sprintf("**Chosen names:** %s", r.either(s.NoNames, "on", "off")),
			p.Sprintf("-# With `/profile` a member picks a name for boards and leaderboards. Their username always follows it."),
		},
		rows: []chat.Row{
			{Menu: &chat.Menu{ID: settingsID("name-clear"), Kind: chat.UserMenu, Placeholder: p.Sprintf("Clear a member's name…")}},
			buttonRow(r.backButton(), toggle, r.settingsButton("Clear all", "names-ask")),
		},
	}
}

func (r *router) switchNames(ctx context.Context, q *request) (reply, error) {
	rep, err := r.setting(r.namesPanel, func(_ *records.Tx, q *request, s *records.Settings) error {
		s.NoNames = q.control.Arg(1) == off
		return nil
	})(ctx, q)
	if err != nil {
		return reply{}, err
	}
	return rep, r.host.Rename(ctx, q.GuildID, "")
}

// unchoose clears a member's chosen name, and returns what it was.
func unchoose(tx *records.Tx, guild, user string) (was string) {
	key := records.MemberKey(guild, user)
	member := key.Get(tx)
	if was, member.Chosen = member.Chosen, ""; was != "" {
		key.Put(tx, member)
	}
	return was
}

func (r *router) clearName(ctx context.Context, q *request) (reply, error) {
	user, err := q.pickedUser()
	if err != nil {
		return reply{}, err
	}
	var was string
	err = records.Update(ctx, r.store, func(tx *records.Tx) error {
		if was = unchoose(tx, q.GuildID, user.ID); was == "" {
			return games.Refuse("%s has not chosen a name here, so boards show their Discord name.", markup.User(user.ID))
		}
		return nil
	})
	if err != nil {
		return reply{}, err
	}
	return r.namesCleared(ctx, q, user.ID, r.printer.Sprintf("✅ %s is no longer **%s**.", markup.User(user.ID), markup.Escape(was)))
}

func (r *router) askClearNames(_ context.Context, q *request) (reply, error) {
	text := r.printer.Sprintf("Clear every chosen name in this server? Members can choose again, unless you switch names off.")
	return r.question(text, "Clear all names", settingsID("names-clear"), settingsID(namesPage)).in(q, ""), nil
}

func (r *router) clearNames(ctx context.Context, q *request) (reply, error) {
	err := records.Sweep(ctx, r.store, records.Members(q.GuildID), func(tx *records.Tx, user string) { unchoose(tx, q.GuildID, user) })
	if err != nil {
		return reply{}, err
	}
	return r.namesCleared(ctx, q, "", r.printer.Sprintf("✅ Every chosen name is cleared."))
}

// namesCleared takes one person's name, or everyone's, off the live boards too.
func (r *router) namesCleared(ctx context.Context, q *request, user, note string) (reply, error) {
	if err := r.host.Rename(ctx, q.GuildID, user); err != nil {
		return reply{}, err
	}
	s, err := records.SettingsKey(q.GuildID).Read(ctx, r.store)
	return r.namesPanel(q, s).in(q, note), err
}
