package commands

import (
	"cmp"
	"context"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/people/alias"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/ui/control"
)

// profileVerb sets the command's option in its first argument: to the second, or
// to what was picked or filled in. renameVerb opens the form for a name.
const (
	profileVerb = "profile"
	renameVerb  = "profile-name"
)

// profileFeature has what each person chooses for themselves.
func (r *router) profileFeature() feature {
	return feature{
		commands: []command{{
			Command: chat.Command{Name: "profile", Description: "Your name on boards, how pegs are shown, pings and challenges", Options: []chat.Option{
				{Name: "name", Description: "Your name on this server's boards. Your Discord name clears it", Max: maxTyped},
				{Name: "display", Description: "How pegs are shown to you (default both)", Choices: choices(games.ShowBoth, games.ShowColors, games.ShowDigits)},
				{Name: "pings", Description: "Ping you for a slow match's turn, and when your time is short", Type: chat.BooleanOption},
				{Name: "challenges", Description: "Let people challenge you by name", Type: chat.BooleanOption},
			}},
			run: r.profile,
		}},
		controls: map[string]handler{
			profileVerb: func(ctx context.Context, q *request) (reply, error) {
				q.Options = map[string]string{q.control.Arg(0): cmp.Or(q.control.Arg(1), q.picked())}
				return r.profile(ctx, q)
			},
			renameVerb: r.nameForm,
		},
	}
}

// profile makes all the changes that the options ask for, or none, and shows the
// panel. Only looking stores nothing.
func (r *router) profile(ctx context.Context, q *request) (reply, error) {
	var page panel
	typed, renamed := q.Options["name"]
	err := records.Update(ctx, r.store, func(tx *records.Tx) error {
		settings, key := records.SettingsKey(q.GuildID).Get(tx), records.ProfileKey(q.User.ID)
		profile, err := q.amend(key.Get(tx))
		if err == nil && renamed {
			err = r.chooseName(tx, q, settings, typed)
		}
		if key.Put(tx, profile); profile == (records.Profile{}) {
			key.Delete(tx)
		}
		member := records.Member{Name: q.User.Name, Username: q.User.Username, Chosen: records.MemberKey(q.GuildID, q.User.ID).Get(tx).Chosen}
		page = r.profilePanel(q, profile, member, settings)
		return err
	})
	if err == nil && renamed {
		err = r.host.Rename(ctx, q.GuildID, q.User.ID)
	}
	note := ""
	if len(q.Options) > 0 {
		note = r.printer.Sprintf("✅ Saved.")
	}
	return page.in(q, note), err
}

// amend applies the options that hold in every server.
func (q *request) amend(profile records.Profile) (records.Profile, error) {
	if _, set := q.Options["display"]; set {
		display, err := q.pick("display", string(games.ShowBoth), string(games.ShowColors), string(games.ShowDigits))
		if err != nil {
			return profile, err
		}
		if profile.Display = games.Preference(display); profile.Display == games.ShowBoth {
			profile.Display = ""
		}
	}
	for option, isOff := range map[string]*bool{"pings": &profile.NoPings, "challenges": &profile.NoChallenges} {
		if value, set := q.Options[option]; set {
			*isOff = value == "false"
		}
	}
	return profile, nil
}

// mayChoose refuses a chosen name where none would be shown.
func mayChoose(q *request, settings records.Settings) error {
	switch {
	case q.GuildID == "":
		return games.Refuse("A name is chosen for each server. Use `/profile` there.")
	case settings.NoNames:
		return games.Refuse("Chosen names are switched off in this server, so boards show your Discord name.")
	}
	return nil
}

// chooseName stores a name. None, or the person's Discord name, clears it.
func (r *router) chooseName(tx *records.Tx, q *request, settings records.Settings, typed string) error {
	if plain := markup.Plain(typed); plain == "" || plain == markup.Plain(q.User.Name) {
		unchoose(tx, q.GuildID, q.User.ID)
		return nil
	}
	if err := mayChoose(q, settings); err != nil {
		return err
	}
	name, err := alias.Tidy(typed)
	if err != nil {
		return err
	}
	member := records.Meet(tx, q.GuildID, q.User.ID, q.User.Name, q.User.Username)
	member.Chosen = name
	records.MemberKey(q.GuildID, q.User.ID).Put(tx, member)
	return alias.CheckFree(tx, q.GuildID, q.User.ID, name, r.host.BotName())
}

func (r *router) nameForm(ctx context.Context, q *request) (reply, error) {
	p := r.printer
	field := chat.Field{Label: p.Sprintf("Name"), Placeholder: p.Sprintf("Empty for your Discord name"), MaxLength: alias.MaxLength, Optional: true}
	err := records.View(ctx, r.store, func(tx *records.Tx) error {
		field.Value = records.MemberKey(q.GuildID, q.User.ID).Get(tx).Chosen
		return mayChoose(q, records.SettingsKey(q.GuildID).Get(tx))
	})
	return openForm(chat.Form{ID: control.Spell(profileVerb, "name"), Title: p.Sprintf("Your name on boards here"), Fields: []chat.Field{field}}), err
}

func (r *router) profilePanel(q *request, profile records.Profile, member records.Member, settings records.Settings) panel {
	p := r.printer
	display := cmp.Or(profile.Display, games.ShowBoth)
	menu := chat.Menu{ID: control.Spell(profileVerb, "display"), Picked: []string{string(display)}, Items: []chat.Item{
		{Value: string(games.ShowBoth), Label: p.Sprintf("Pegs as colours and digits")},
		{Value: string(games.ShowColors), Label: p.Sprintf("Pegs as colours")},
		{Value: string(games.ShowDigits), Label: p.Sprintf("Pegs as digits")},
	}}
	toggle := func(option string, isOff bool, stop, start string) chat.Button {
		return chat.Button{ID: control.Spell(profileVerb, option, strconv.FormatBool(isOff)), Label: r.either(isOff, stop, start)}
	}
	page := panel{
		lines: []string{
			p.Sprintf("### 👤 Your profile"),
			p.Sprintf("🏷️ **Name on boards:** %s", markup.Escape(member.Shown(settings))),
			p.Sprintf("🔔 **Turn pings:** %s", r.either(profile.NoPings, "on", "off")),
			p.Sprintf("⚔️ **Challenges:** %s", r.either(profile.NoChallenges, "anyone can send one", "off")),
			p.Sprintf("-# A name is for one server. The rest holds everywhere."),
		},
		rows: []chat.Row{{Menu: &menu}, buttonRow(
			toggle("pings", profile.NoPings, "Stop pings", "Ping me"),
			toggle("challenges", profile.NoChallenges, "Stop challenges", "Allow challenges"),
		)},
	}
	var naming chat.Row
	if mayChoose(q, settings) == nil {
		naming.Buttons = append(naming.Buttons, chat.Button{ID: control.Spell(renameVerb), Label: p.Sprintf("Choose a name"), Style: chat.Primary})
	}
	if member.Chosen != "" {
		naming.Buttons = append(naming.Buttons, chat.Button{ID: control.Spell(profileVerb, "name"), Label: p.Sprintf("Clear my name")})
	}
	if len(naming.Buttons) > 0 {
		page.rows = append(page.rows, naming)
	}
	return page
}
