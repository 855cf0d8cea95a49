package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/records"
)

// lapse lets the clocks of a number of matches run out, and waits for that.
func (c *cup) lapse(n int) {
	c.t.Helper()
	all := c.playing(n)
	c.skip(5*time.Minute + time.Second)
	for _, m := range all {
		c.awaitEnd(m)
	}
}

func (c *cup) awaitEnd(m *records.Match) *records.Match {
	c.t.Helper()
	c.eventually("the match is over", func() bool { m = c.peek(m.ID).Match; return m.End != nil })
	return m
}

func TestNoShowsLoseByWalkoverUnrated(t *testing.T) {
	s := open(t)
	c := s.cup(nil, s.four()...).begin()
	c.lapse(2)
	c.shows("by walkover")
	c.lapse(1)
	c.shows("is the champion")
	for _, m := range c.matches(nil) {
		if !m.End.Walkover || m.Sides[0].Rating != nil || m.Sides[1].Rating != nil {
			t.Errorf("a no-show's match is %+v", m)
		}
	}
}

func TestTwoAbsenteesDoNotStallABracket(t *testing.T) {
	s := open(t)
	// Both sides of this duel move at once, so both run out of time.
	c := s.cup(Args{"game": "mastermind"}, s.Alex, s.Sam, s.Riley).begin()
	c.lapse(1)
	c.shows("both forfeited")
	c.wonBy(s.Alex)
}

func TestSomeoneWhoMissesTwoRoundsIsWaitedForNoMore(t *testing.T) {
	s := open(t)
	c := s.cup(Args{"format": "round-robin"}, s.four()...).begin()
	missed := 0
	c.eventually("the tournament is over", func() bool {
		for _, m := range c.matches(underWay) {
			if seat := m.PartOf(s.Jordan.ID); seat < 0 {
				c.strongerWins(m)
			} else if len(c.record().Pairings) == 1 {
				c.play(m, wonByFirst[:seat])
				s.skip(5*time.Minute + time.Second)
				c.awaitEnd(m)
				missed++
			}
		}
		return c.record().Phase == records.Over
	})
	if c.shows("Jordan~~ · **0** · left"); missed != 2 {
		t.Errorf("Jordan was waited for %d times", missed)
	}
}

func TestLeavingAndBeingRemovedLoseByWalkover(t *testing.T) {
	s := open(t)
	c := s.cup(nil, s.four()...).begin()
	left, removed := c.matchOf(s.Jordan.ID), c.matchOf(s.Riley.ID)
	c.play(removed, wonByFirst[:3])

	s.Jordan.Click(s.Jordan.Click(c.card, "Leave").Privately("cannot come back"), "Leave for good").Privately("have left")
	s.Jordan.Click(c.card, "Leave").Refused("not in")
	s.Alex.Click(s.Alex.Slash("tournament remove entrant:ril").Privately("Remove **Riley**"), "Remove").Privately("is removed")
	if end := c.awaitEnd(left).End; !end.Walkover {
		t.Errorf("the leaver's match ended as %+v", end)
	}
	if end := c.awaitEnd(removed).End; !end.Void {
		t.Errorf("an organiser cost someone a rated match: %+v", end)
	}
	c.shows("**Alex** beat `4` Jordan by walkover", "**Sam** beat `3` Riley by walkover")
	c.playOut()
	c.wonBy(s.Alex)
}

func TestAMatchThatAnAdminEndsIsLostByBoth(t *testing.T) {
	s := open(t)
	c := s.cup(nil, s.four()...).begin()
	must(t, s.bot.host.End(t.Context(), c.matchOf(s.Alex.ID).ID, s.Home.ID))
	c.playOut()
	c.wonBy(s.Sam)
}

func TestCancellingVoidsTheMatchesInPlay(t *testing.T) {
	s := open(t)
	c := s.cup(Args{"starts": "2h", "repeat": "weekly"}, s.four()...).begin()
	all := c.playing(2)
	s.Alex.Click(s.Alex.Click(c.card, "Cancel").Privately("count for nothing", "later weeks"), "Cancel it").Privately()
	for _, m := range all {
		if end := c.awaitEnd(m).End; !end.Void {
			t.Errorf("a match ended as %+v", end)
		}
	}
	s.Sam.Slash("tournament list").Privately("No tournament is open")
	if c.shows("cancelled"); len(c.titles()) != 0 {
		t.Error("there is a champion")
	}
}

func TestAMatchThatIsLostToDamageIsPlayedAgain(t *testing.T) {
	s := open(t)
	s.log.expect("aside")
	c := s.cup(nil, s.Alex, s.Sam).begin()
	board := c.board(c.playing(1)[0])
	s.settled(board)
	s.spoil(board, func([]byte) []byte { return []byte(`{"id":`) })
	s.skip(time.Minute)
	c.playOut()
	c.wonBy(s.Alex)
}

func TestBoardsThatCannotBePostedMakeNobodyLose(t *testing.T) {
	s := open(t)
	c := s.cup(nil, s.Alex, s.Sam)
	s.General.Deny(s.Bot, playground.SendMessages)
	c.begin()
	for replay := 1; replay <= 3; replay++ {
		c.eventually("the pairing is opened", func() bool { return len(c.matches(nil)) == replay })
		s.skip(16 * time.Minute)
	}
	if c.shows("could not post its boards"); len(c.titles()) != 0 {
		t.Error("there is a champion")
	}
}

func TestATournamentWaitsWhileItsGameIsSwitchedOff(t *testing.T) {
	s := open(t)
	switchOff := func(games ...string) { s.configure(func(settings *records.Settings) { settings.GamesOff = games }) }
	c := s.cup(Args{"format": "double-knockout"}, s.Alex, s.Sam)
	switchOff("tictactoe")
	c.begin().shows("cannot start")
	switchOff()
	s.skip(time.Minute)
	m := c.playing(1)[0]
	switchOff("tictactoe")
	c.strongerWins(m)
	c.shows("**Alex** beat", "cannot start")
	s.skip(61 * time.Minute)
	c.shows("could no longer be played here")
}

func TestATournamentSurvivesRestartsAndItsCardsDeletion(t *testing.T) {
	s := open(t)
	c := s.cup(Args{"format": "swiss"}, s.four()...).begin()
	all := c.playing(2)
	s.General.DeleteMessage(c.card.ID)
	for _, m := range all {
		c.strongerWins(m)
		s.restart()
	}
	s.skip(30 * time.Second)
	c.playOut()
	c.eventually("the card is back", func() bool { s.skip(time.Second); return c.record().Phase == records.Over && !c.record().Owes() })
	c.card.ID = c.record().Card.Message
	c.wonBy(s.Alex)
}

func TestATournamentLeavesADeletedThreadAndEndsWithItsChannel(t *testing.T) {
	s := open(t)
	card := s.Alex.In(s.Thread).Slash(createKnockout).Public()
	c := &cup{stage: s, id: s.matchID(card)}
	s.Sam.Click(card, "Join").Public()
	s.Thread.Delete()
	s.Games.Wait(has("**1 entrant**", "Sam"))
	s.Games.Delete()
	c.eventually("it is called off", func() bool { return c.record().CalledOff == records.Unreachable })
}

func TestRemovingTheBotCallsTournamentsOff(t *testing.T) {
	s := open(t)
	c := s.cup(Args{"starts": "2h", "repeat": "weekly"}, s.Alex, s.Sam).begin()
	c.playing(1)
	s.removeBot(s.Home)
	c.eventually("it is over, and so is its match", func() bool { return c.record().Phase == records.Over && len(c.record().Pairings) == 0 })
	if left := s.traces("/tournaments"); len(left) != 0 || len(c.titles()) != 0 {
		t.Errorf("there is a champion, or %v is open", left)
	}
}

func TestTournamentsAreExportedAndErased(t *testing.T) {
	s := open(t)
	zed := s.Person(s.AddPerson("Zedekiah", s.Home), s.General)
	won := s.cup(Args{"name": "Won"}, zed, s.Sam).begin()
	won.playOut()
	won.wonBy(zed)
	running := s.cup(Args{"name": "Running"}, zed, s.Riley).begin()
	running.playing(1)
	waiting, barred, league := s.cup(Args{"name": "Waiting"}, zed), s.cup(Args{"name": "Barred"}, zed), s.cup(Args{"entrants": "channels"})
	s.Alex.Forge(barred.card, "1:t-remove:"+barred.id+":sure:"+zed.ID).Public()
	zed.In(s.Red).Slash("tournament join", Args{"tournament": league.id}).Privately()

	export := strings.Join(strings.Fields(string(exportData(zed).Files[0].Data)), "")
	for _, want := range []string{`"name":"Won"`, `"place":1`, `"name":"Running"`, `"name":"Waiting"`, `"removed":true`, `"entered_channel":"` + s.Red.ID} {
		if !strings.Contains(export, want) || strings.Contains(export, s.Riley.ID) {
			t.Errorf("want %s, and nobody else, in %s", want, export)
		}
	}
	eraseData(zed)
	won.shows("**Someone** is the champion")
	running.shows("**Riley** is the champion")
	waiting.shows("Nobody has joined")
	league.shows("#red-team")
	s.wantNoTrace(zed.ID, "Zedekiah")
}

func TestACrowdJoinsAtOnceAndItsResultsComeAtOnce(t *testing.T) {
	const crowd = 40
	s := open(t)
	c := s.cup(Args{"format": "swiss"})
	var taps []*playground.Action
	for i := range crowd {
		p := s.AddPerson(fmt.Sprint("Player", i), s.Home)
		taps = append(taps, s.started(p.ClickStale(c.card, "Join")), s.started(p.ClickStale(c.card, "Join")))
	}
	for _, tap := range taps {
		s.Await(tap, nil)
	}
	c.shows(fmt.Sprintf("**%d entrants**", crowd))
	c.begin().lapse(crowd / 2)
	for _, m := range c.playing(crowd / 2) {
		if m.Event.Round != 2 {
			t.Errorf("a match of round %d is under way", m.Event.Round)
		}
	}
	if n := len(c.matches(nil)); n != crowd {
		t.Errorf("two rounds have %d matches", n)
	}
}
