package panels

import (
	"errors"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/people"
	"github.com/parlor/parlor/internal/records"
)

func (s Server) zoneName() string { return markup.Code(people.Zone(s.Settings).String()) }

func (s Server) resultsLost() bool {
	return s.ResultsChannel != "" && s.ResultsChannel == s.Crown.LostChannel
}

func (s Server) roleStuck() bool { return s.ChampionRole != "" && s.Crown.Trouble != "" }

func (p Panels) eventsSummary(s Server) string {
	switch {
	case s.resultsLost():
		return p.Sprintf("⚠️ a result could not be posted")
	case s.roleStuck():
		return p.Sprintf("⚠️ the champion's role is stuck")
	}
	return p.Sprintf("times in %s", s.zoneName())
}

// Events is the page of who runs tournaments and seasons, and by which clock.
func (p Panels) Events(s Server) chat.Message {
	organisers := p.Sprintf("admins only")
	if slices.Contains(s.Organisers, s.ID) {
		organisers = p.Sprintf("everyone")
	} else if len(s.Organisers) > 0 {
		organisers = p.Sprintf("admins, %s", p.list(s.Organisers, markup.Role))
	}
	champions := chat.Button{ID: settingsID(ChampionsPage), Emoji: "👑", Label: p.Sprintf("Champions")}
	if s.resultsLost() || s.roleStuck() {
		champions.Emoji = "⚠️"
	}
	return page([]string{
		p.Sprintf("### 📅 Events"),
		p.Sprintf("**Organisers:** %s", organisers),
		p.Sprintf("**Time zone:** %s, where it is %s", s.zoneName(), s.Now.In(people.Zone(s.Settings)).Format("15:04")),
		p.Sprintf("**Results:** %s", p.resultsState(s)),
		p.Sprintf("**Champion's role:** %s", p.roleOrNone(s.ChampionRole)),
		p.Sprintf("-# Organisers run `/tournament` and `/season`. Manage Server or Manage Events is always enough. A start such as `fri 20:00` is read in the time zone."),
	},
		ticklist(SetOrganisers, s.Organisers, chat.Menu{Kind: chat.RoleMenu, Placeholder: p.Sprintf("Roles that may organise…")}),
		row(chat.Button{ID: settingsID(AskZone), Emoji: "🌍", Label: p.Sprintf("Time zone")}),
		row(p.back(), champions), // lowest, so that a double tap clears nothing on the next page
	)
}

// ZoneForm asks for a time zone. It starts empty, so that it cannot put an old one back.
func (p Panels) ZoneForm() chat.Form {
	return chat.Form{ID: settingsID(SetZone), Title: p.Sprintf("Time zone of events"), Fields: []chat.Field{{
		Label: p.Sprintf("A city, a zone or an offset"), Placeholder: "Berlin, America/New_York, UTC+2", MaxLength: people.MaxZoneName,
	}}}
}

func (p Panels) resultsState(s Server) string {
	switch {
	case s.ResultsChannel == "":
		return p.Sprintf("no channel of their own")
	case s.resultsLost():
		return p.Sprintf("⚠️ I could not post in %s", markup.Channel(s.ResultsChannel))
	}
	return p.Sprintf("posted in %s", markup.Channel(s.ResultsChannel))
}

// Champions is the page of where winners are announced, and the role that they get.
func (p Panels) Champions(s Server) chat.Message {
	lines, results := []string{p.Sprintf("### 👑 Champions"), p.Sprintf("**Results:** %s", p.resultsState(s))}, s.ResultsChannel
	if s.resultsLost() {
		results = "" // a client does not send a pick that its menu already shows
		lines = append(lines, p.Sprintf("Pick it again to see what I lack there, or pick another."))
	}
	lines = append(lines, p.Sprintf("**Champion's role:** %s", p.roleOrNone(s.ChampionRole)))
	last := row(p.button("Back", settingsID(EventsPage)))
	if trouble := p.roleTrouble(s); trouble != "" {
		lines = append(lines, "⚠️ "+trouble)
		last.Buttons = append(last.Buttons, p.button("Try again", settingsID(RetryChampionRole)))
	}
	lines = append(lines, p.Sprintf("-# The winner of each tournament and season is announced in the channel, and takes the role from the last one."))
	return page(lines,
		pickOne(SetResults, chat.ChannelMenu, p.Sprintf("Announce them in…"), results),
		pickOne(SetChampionRole, chat.RoleMenu, p.Sprintf("Give them this role…"), s.existing(s.ChampionRole)),
		row(p.unset("Stop posting", SetResults, s.ResultsChannel), p.unset("No role", SetChampionRole, s.ChampionRole)),
		last,
	)
}

// roleTrouble says what keeps the champion's role from moving now, or else what did last time.
func (p Panels) roleTrouble(s Server) string {
	if s.ChampionRole != "" && s.Hierarchy() != nil {
		if refusal, refused := errors.AsType[*games.Refusal](people.CheckChampionRole(*s.Hierarchy(), s.ChampionRole)); refused {
			return refusal.Text(p.Printer)
		}
	}
	if !s.roleStuck() {
		return ""
	}
	switch s.Crown.Trouble {
	case records.RoleDeleted:
		return p.Sprintf("The champion's role no longer exists. Pick another.")
	case records.RoleUnsafe:
		return p.Sprintf("I did not give the role last time, since it had moderating permissions.")
	default:
		return p.Sprintf("Discord did not let me move the role last time. That takes **Manage Roles**, and my role must be above it.")
	}
}
