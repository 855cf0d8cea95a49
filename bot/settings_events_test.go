package bot

import (
	"net/http"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
)

const (
	pingMenu    = "Ping this role…"
	resultsMenu = "Announce them in…"
	prizeMenu   = "Give them this role…"
)

func championsPage(admin playtest.Person) Message {
	return admin.Click(govern(admin, "Events"), "Champions").Privately()
}

func (s *stage) noWarningOn(m Message) {
	s.t.Helper()
	if strings.Contains(m.String(), "⚠️") {
		s.t.Errorf("a warning is shown:\n%v", m)
	}
}

func TestTheThreadsPageNamesAMissingPermission(t *testing.T) {
	s := open(t)
	page := govern(s.Alex, "Threads")
	for pick, want := range map[string]records.ThreadUse{"pairings": records.PairingThreads, "matches": records.MatchThreads} {
		s.noWarningOn(s.Alex.Pick(page, "", pick).Privately("Saved"))
		if got := s.homeSettings().Threads; got != want {
			t.Errorf("picking %s stored %q", pick, got)
		}
	}
	s.General.Deny(s.Bot, playground.CreatePublicThreads)
	s.Alex.Pick(page, "", "off").Privately("**Threads:** off", "**Create Public Threads**")
	if got := s.homeSettings().Threads; got != "" {
		t.Errorf("picking off stored %q", got)
	}
}

func TestTheQueuePageSetsItsReachAndItsRole(t *testing.T) {
	s := open(t)
	page := s.Alex.Click(govern(s.Alex, "Queue"), "Allow other servers").Privately("other servers too")
	s.Alex.Click(govern(s.Alex, "Games"), "Forbid other servers").Privately("Saved")
	s.Alex.Pick(page, pingMenu, "Players").Privately("this server only", "forbidden on the **Games** page", "Saved")
	s.Alex.Click(page, "This server only").Privately("Saved")

	s.Alex.Pick(page, pingMenu, "everyone").Refused("will not ping everyone")
	s.Alex.Pick(page, pingMenu, "Parlor").Refused("belongs to a bot")
	if got := s.homeSettings(); got.QueueEverywhere || got.QueueRole != s.Players.ID {
		t.Errorf("stored %+v", got)
	}

	s.Home.Revoke(s.Bot, playground.MentionEveryone)
	s.noWarningOn(govern(s.Alex, "Queue"))
	s.Alex.Pick(page, pingMenu, "Regulars").Privately("cannot ping that role", "Saved")
	s.Regulars.Delete()
	s.Alex.Click(s.Alex.Slash("settings").Privately(), "Queue").Privately("no longer exists")
	s.Alex.Click(page, "No pings").Privately("no role", "Saved")
	if pings := len(s.Sam.Pings()) + len(s.Riley.Pings()); pings > 0 {
		t.Errorf("naming a role pinged %d times", pings)
	}
}

func TestATimeZoneIsTypedAndShowsTheLocalTime(t *testing.T) {
	s := open(t)
	page := govern(s.Alex, "Events")
	page = s.Alex.Submit(s.Alex.Click(page, "Time zone"), "  berlin").Privately("`Europe/Berlin`, where it is", "Saved")
	s.Alex.Submit(s.Alex.Click(page, "Time zone"), "@everyone").Refused("no time zone called `@everyone`", "`UTC+2`")
	s.restart()
	s.Alex.Slash("settings").Privately("times in `Europe/Berlin`")
}

func TestOlderPanelsKeepTheEventSettingsOfNewerOnes(t *testing.T) {
	s := open(t)
	trophy := s.Home.AddRole("Trophy")
	s.Home.Grant(s.Riley.Person, playground.ManageGuild)
	for _, c := range []struct {
		open                       func(playtest.Person) Message
		menu, first, second, clear string
	}{
		{func(p playtest.Person) Message { return govern(p, "Queue") }, pingMenu, s.Players.ID, s.Regulars.ID, "No pings"},
		{func(p playtest.Person) Message { return govern(p, "Daily winners") }, "Post them in…", s.Red.ID, s.Blue.ID, "Stop posting"},
		{championsPage, resultsMenu, s.Red.ID, s.Blue.ID, "Stop posting"},
		{championsPage, prizeMenu, s.Champion.ID, trophy.ID, "No role"},
	} {
		older := s.Alex.Pick(c.open(s.Alex), c.menu, c.first).Privately("Saved")
		s.Riley.Pick(c.open(s.Riley), c.menu, c.second).Privately("Saved")
		redrawn := s.Alex.Click(older, c.clear).Privately("changed after your panel was drawn", c.second)
		s.Alex.Click(redrawn, c.clear).Privately("Saved")
		if s.Alex.ClickStale(redrawn, c.clear).Privately("Saved").Has(c.second) {
			t.Errorf("%s is still set", c.menu)
		}
	}

	older := govern(s.Alex, "Events")
	s.Riley.Pick(govern(s.Riley, "Events"), "", "Players").Privately("Saved")
	s.Alex.Pick(older, "", "Regulars").Privately(s.Players.ID, s.Regulars.ID)
}

func TestTheChampionsRoleGivesNoPower(t *testing.T) {
	s := open(t)
	mods, elders, high := s.Home.AddRole("Mods"), s.Home.AddRole("Elders"), s.Home.AddRole("High")
	mods.SetPermissions(playground.BanMembers)
	elders.MoveAbove(s.Regulars)
	high.MoveAbove(s.Home.BotRole())
	s.Alex.Pick(govern(s.Alex, "Events"), "", "Players").Privately("Saved")

	page := championsPage(s.Alex)
	for role, why := range map[string]string{
		"everyone": "Everyone has that role", "Parlor": "belongs to a bot", "Mods": "**Ban Members**", "High": "not below my highest role",
		"Elders": "not below your highest role", "Regulars": "not below your highest role", "Players": "cannot be both",
	} {
		s.Alex.Pick(page, prizeMenu, role).Refused(why)
	}
	s.Home.Revoke(s.Bot, playground.ManageRoles)
	s.Alex.Pick(page, prizeMenu, "Champion").Refused("**Manage Roles**")
	s.Home.Grant(s.Bot, playground.ManageRoles)
	s.FailNext(1, playground.RouteLookup, playground.Fault{Status: http.StatusForbidden})
	s.Alex.Pick(page, prizeMenu, "Champion").Refused("could not check")
	if role := s.homeSettings().ChampionRole; role != "" {
		t.Fatalf("a refused role was stored: %s", role)
	}

	s.noWarningOn(s.Alex.Pick(page, prizeMenu, "Champion").Privately("Saved", s.Champion.ID))
	s.Alex.Pick(govern(s.Alex, "Events"), "", "Players", "Champion").Refused("cannot be both")
	s.Home.SetOwner(s.Alex.Person)
	s.Alex.Pick(page, prizeMenu, "Elders").Privately("Saved", elders.ID)

	elders.SetPermissions(playground.Administrator)
	if page = championsPage(s.Alex); !page.Has("⚠️", "**Administrator**") {
		t.Errorf("no warning of a role that has gained power:\n%v", page)
	}
}

func TestAResultsChannelIsCheckedAndItsLossShown(t *testing.T) {
	s := open(t)
	page := championsPage(s.Alex)
	s.Red.Deny(s.Bot, playground.SendMessages)
	s.Alex.Pick(page, resultsMenu, s.Red.ID).Refused("**Send Messages**")
	s.Alex.Pick(page, resultsMenu, s.Forum.ID).Refused("is a forum")
	s.Alex.Pick(page, resultsMenu, s.Games.ID).Privately("Saved", s.Games.ID)

	err := records.Update(t.Context(), s.bot.store, func(tx *records.Tx) error {
		records.CrownKey(s.Home.ID).Put(tx, records.Crown{LostChannel: s.Games.ID})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	s.Alex.Slash("settings").Privately("a result could not be posted")
	s.Alex.Pick(championsPage(s.Alex), resultsMenu, s.Games.ID).Privately("posted in")
	s.noWarningOn(s.Alex.Slash("settings").Privately())
}

func TestHelpAndPrivacyTellOfEvents(t *testing.T) {
	s := open(t)
	s.Sam.Slash("help").Privately("</queue:", "</tournament list:", "</season", "</champions:", "`together:true`")
	page := s.Sam.Slash("privacy").Privately("queue", "tournament entries", "titles")
	s.Sam.Click(page, "Delete my data").Privately("titles", "every queue and tournament")
}
