package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
)

const createKnockout = "tournament create game:tictactoe format:knockout"

func TestOnlyOrganisersRunTournaments(t *testing.T) {
	s := open(t)
	s.Sam.Slash(createKnockout).Refused("Manage Events")
	c := s.cup(nil, s.Sam, s.Riley)
	for _, id := range []string{"1:t-start:%s", "1:t-start:%s:sure", "1:t-cancel:%s", "1:t-cancel:%s:sure", "1:t-remove:%s:sure:" + s.Riley.ID} {
		s.Sam.Forge(c.card, fmt.Sprintf(id, c.id)).Refused("Manage Events")
	}
	if page := s.Sam.Click(c.card, "Entrants").Privately("Sam ← you", "Riley"); len(page.Controls()) != 1 {
		t.Errorf("an entrant is offered\n%s", page)
	}
	s.Noor.Forge(s.Noor.Slash(createKnockout).Public(), "1:t-cancel:"+c.id+":sure").Refused("no longer stored")

	s.Home.Grant(s.Sam.Person, playground.ManageEvents)
	s.Sam.Slash(createKnockout).Public()
	s.configure(func(settings *records.Settings) { settings.Organisers = []string{s.Regulars.ID} })
	s.Riley.Click(s.Riley.Click(c.card, "Cancel").Privately("no champion"), "Cancel it").Privately("cancelled")
	c.shows("An organiser cancelled")
	s.Jordan.ClickStale(c.card, "Join").Refused("is over")
}

func TestATournamentThatCouldNotBePlayedIsRefused(t *testing.T) {
	s := open(t)
	for options, why := range map[string]string{
		"starts:soon": "`starts` cannot be", "starts:100d": "within 60 days", "repeat:weekly": "needs a time",
		"length:1h": "Only an arena", "length:1s": "`length` cannot be", "clock:1s": "`clock` cannot be",
	} {
		s.Alex.Slash(createKnockout + " " + options).Refused(why)
	}
	s.Games.Deny(s.Bot, playground.SendMessages)
	s.Alex.In(s.Games).Slash(createKnockout).Refused("Send Messages")
	s.configure(func(settings *records.Settings) { settings.GamesOff = []string{"tictactoe"} })
	s.Alex.Slash(createKnockout).Refused("switched off")
	s.Sam.Slash("tournament list").Privately("No tournament is open")
}

func TestSigningUp(t *testing.T) {
	s := open(t)
	c := s.cup(nil, s.Sam)
	s.Sam.Click(c.card, "Join").Refused("already in")
	s.Riley.Click(c.card, "Leave").Refused("not in")
	s.Alex.Click(c.card, "Start").Refused("needs two entrants")
	s.Sam.Click(c.card, "Leave").Public("Nobody has joined")
	s.Sam.In(s.Games).Slash("tournament join").Refused("No such tournament")
	s.configure(func(settings *records.Settings) { settings.Roles = []string{s.Regulars.ID} })
	s.Sam.Click(c.card, "Join").Refused("one of these roles")
	s.configure(func(settings *records.Settings) { settings.Roles = nil })
	for _, p := range s.four() {
		p.Slash("tournament join").Privately("You are in")
	}
	c.shows("**4 entrants**", "Alex, Sam, Riley, Jordan")

	question := s.Alex.Pick(s.Alex.Click(c.card, "Entrants").Privately(), "Remove an entrant", s.Jordan.ID).Privately("Remove **Jordan**")
	s.Alex.Click(question, "Remove").Privately("is removed")
	s.Jordan.Click(c.card, "Join").Refused("has removed")

	// Leave, pressed as the tournament starts, must ask what it would not have before.
	signUp := s.Latest(c.card)
	start := s.Alex.Slash("tournament start").Privately("Start with 3 entrants")
	s.Alex.Click(start, "Start now").Privately("has started")
	s.Alex.ClickStale(start, "Start now").Refused("already started")
	s.Sam.ClickStale(signUp, "Leave").Privately("cannot come back")
	s.Jordan.ClickStale(signUp, "Join").Refused("has started")
	s.Alex.Slash("tournament pause").Refused("Only an arena")
}

func TestSeveralTournamentsAreListedAndToldApart(t *testing.T) {
	s := open(t)
	var cups []*cup
	for i := range 10 {
		cups = append(cups, s.cup(Args{"name": fmt.Sprint(i, strings.Repeat("_*", 24)), "starts": "2h"}))
	}
	s.skip(time.Minute)
	s.Alex.Slash(createKnockout).Refused("10 tournaments open")
	s.Sam.Slash("tournament join").Refused("Several")
	offered := s.Sam.Suggest("tournament join", "tournament", "7")
	s.Sam.Slash("tournament join", Args{"tournament": offered[0].Value}).Privately("You are in")
	cups[7].shows("Sam")

	list := s.Sam.Slash("tournament list").Privately("10\\. **9")
	s.Sam.ClickAt(list, 1, 2).Public("Sam")
	s.General.WaitGone(cups[7].card)
	s.Riley.Slash("tournament show tournament:7").Privately("Sam")
	if elsewhere := s.Riley.In(s.Games).Slash("tournament list").Privately("<#" + s.General.ID + ">"); len(elsewhere.Controls()) != 0 {
		t.Errorf("another channel is offered\n%s", elsewhere)
	}
	s.General.Deny(s.Riley.Person, playground.ViewChannel)
	s.Riley.In(s.Games).Slash("tournament list").Privately("No tournament is open")
}

func TestAFullFieldOfLongNamesFitsItsMessages(t *testing.T) {
	s := open(t)
	c := s.cup(Args{"format": "round-robin"})
	var last playtest.Person
	for i := range 64 {
		last = s.Person(s.AddPerson(fmt.Sprint(strings.Repeat("*_", 15), i%60), s.Home), s.General)
		last.Click(c.card, "Join").Public(fmt.Sprint(i+1, " entrant"))
	}
	s.Sam.Click(c.card, "Join").Refused("64 entrants, which is the limit")
	c.begin().playing(32)
	c.shows("Round 1 of 63", "has all 64")
	page := last.Click(c.card, "Standings").Privately("← you", "Page 8 of 8")
	page = last.Click(page, "Previous").Privately("Page 7 of 8")
	last.Click(page, "Top").Privately("Page 1 of 8")
}

func TestAWeeklyTournamentStartsItselfAndComesBack(t *testing.T) {
	s := open(t)
	s.configure(func(settings *records.Settings) { settings.TimeZone = "Asia/Tokyo" })
	tokyo, err := time.LoadLocation("Asia/Tokyo")
	must(t, err)
	at := s.clock.Now().In(tokyo).Add(26 * time.Hour).Truncate(time.Minute)
	c := s.cup(Args{"starts": at.Format("Mon 15:04"), "repeat": "weekly"}, s.Alex, s.Sam)
	c.shows(fmt.Sprintf("<t:%d:F>", at.Unix()), "weekly")

	s.General.DeleteMessage(c.card.ID)
	s.skip(at.Sub(s.clock.Now()) - 9*time.Minute)
	s.General.Wait(has("There is still time to join"))
	c.card = s.General.Wait(has("**2 entrants**"))
	s.skip(9 * time.Minute)
	c.playOut()
	c.wonBy(s.Alex)

	// Four weeks in which nobody comes end the series.
	for week := 1; week <= 4; week++ {
		at = at.AddDate(0, 0, 7)
		c.card = s.General.Wait(has(fmt.Sprintf("<t:%d:F>", at.Unix()), "Nobody has joined"))
		s.skip(at.Sub(s.clock.Now()))
		c.shows("fewer than two joined")
	}
	s.Sam.Slash("tournament list").Privately("No tournament is open")
}

func TestAStartThatTheBotSleptThroughForfeitsNobody(t *testing.T) {
	s := open(t)
	c := s.cup(Args{"starts": "30m"}, s.Alex, s.Sam)
	s.stop()
	s.clock.Step(3 * time.Hour)
	s.restart()
	c.shows("I was offline at the start")
	if n := len(c.matches(nil)); n != 0 {
		t.Errorf("%d matches were opened", n)
	}
	c.begin().playOut()
}

func TestTournamentsExpire(t *testing.T) {
	s := open(t)
	unstarted, played := s.cup(nil, s.Riley), s.cup(nil, s.Alex, s.Sam).begin()
	played.playOut()
	played.wonBy(s.Alex)
	s.skip(14 * 24 * time.Hour)
	unstarted.shows("nobody started it")
	s.skip(16 * 24 * time.Hour)
	s.eventually("both are deleted", func() bool { return len(s.traces("/tournament")) == 0 })
	s.Sam.Click(played.card, "Standings").Refused("no longer stored")
}
