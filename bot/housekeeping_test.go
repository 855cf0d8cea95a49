package bot

import (
	"context"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/privacy"
	"github.com/parlor/parlor/internal/records"
)

func (s *stage) chores() (all []records.Chore) {
	s.t.Helper()
	s.read(func(tx *records.Tx) { all = records.NextChores(tx, 100) })
	return all
}

// choresRest says that no chore is due or claimed.
func (s *stage) choresRest() bool {
	// The chores are read first, or a lease of an hour could end past the horizon.
	chores := s.chores()
	horizon := records.Unix(s.clock.Now().Add(time.Hour))
	return !slices.ContainsFunc(chores, func(c records.Chore) bool { return c.At <= horizon })
}

// pass moves the clock ahead, and waits for the chores that this brings due.
func (s *stage) pass(d time.Duration) {
	s.t.Helper()
	s.eventually("the first roll call is queued", func() (queued bool) {
		s.read(func(tx *records.Tx) { queued = records.RollCallKey.Exists(tx) })
		return queued
	})
	s.skip(d)
	s.eventually("the chores are done", s.choresRest)
}

func (s *stage) departure(guild string) (d records.Departure) {
	s.t.Helper()
	s.read(func(tx *records.Tx) { d = records.DepartureKey(guild).Get(tx) })
	return d
}

func (s *stage) removeBot(guild *playground.Guild) {
	s.t.Helper()
	before := s.departure(guild.ID)
	guild.Remove(s.Bot)
	s.eventually("the departure is noted", func() bool { return s.departure(guild.ID) != before })
}

func (s *stage) postsTo(channel string) (n int) {
	for _, call := range s.Calls() {
		if call.Route == playground.RouteSend && call.ChannelID == channel {
			n++
		}
	}
	return n
}

// wantingWinners is a Monday on which Sam has played, and the winners go to #games.
func wantingWinners(t *testing.T) *stage {
	s := openOnMonday(t)
	s.Alex.Pick(govern(s.Alex, "Daily winners"), "", s.Games.ID).Privately("Saved")
	s.solvePuzzle(s.Sam, "needle", 1)
	return s
}

func TestADepartedServersMatchesEndAndItsDataGoesAfterThirtyDays(t *testing.T) {
	s := openOnMonday(t)
	s.Noor.Pick(govern(s.Noor, "Daily winners"), "", s.Puzzles.ID).Privately("Saved")
	s.Kai.Slash("profile name:Kite").Privately()
	s.beat(s.Kai, s.Sam.In(s.Lobby))
	s.beat(s.Sam, s.Riley)
	s.solvePuzzle(s.Sam.In(s.Lobby), "needle", 0)
	shared := s.Sam.Click(s.Sam.Slash("daily game:needle").Privately(), "Share").Public()
	s.crossMatch(s.Noor, s.Riley)
	local := s.challenge(s.Kai, s.Noor)
	home := s.Jordan.In(s.Red).Slash("versus invite").Public()
	away := s.Kai.In(s.Arena).Slash("versus join", Args{"code": codeIn(home)}).Public()
	sides := []team{{s.Red, home, []playtest.Person{s.Jordan.In(s.Red)}}, {s.Arena, away, []playtest.Person{s.Kai.In(s.Arena)}}}
	if s.stored(home).Sides[0].Channel != s.Red.ID {
		slices.Reverse(sides)
	}
	s.decide(sides[0], 1)
	s.decide(sides[1], 2)

	s.Away.Outage()
	s.Kai.Slash("board").Public("to move")
	if s.departure(s.Away.ID) != (records.Departure{}) {
		t.Fatal("an outage passed for a departure")
	}
	s.removeBot(s.Away)
	s.Red.WaitOn(home, has("channel is gone", "**\\#red-team** wins"))
	s.eventually("the server's own match is over", func() bool { return s.stored(local).Phase == records.Over })

	s.restart()
	s.pass(privacy.KeepDeparted - 2*time.Hour)
	if len(s.traces("Kite")) == 0 {
		t.Fatal("the data went early")
	}
	s.pass(3 * time.Hour)
	s.pass(aDay) // the winners' chore finds that it is not wanted
	s.wantNoTrace(s.Away.ID, s.Lobby.ID, s.Arena.ID, s.Puzzles.ID, "Puzzle Club", `"lobby"`, `"arena"`, s.Kai.ID, s.Noor.ID, `"Kai"`, "Kite", `"Noor"`)

	s.Riley.Click(s.Riley.Slash("history").Public("someone in another server", "Sam"), "Review 1").Privately()
	s.Jordan.Click(home, "Review").Privately()
	s.Jordan.Slash("leaderboard of:channels").Public("red-team")
	s.Sam.Slash("leaderboard game:tictactoe").Public("Sam", "Riley")
	s.Sam.Click(shared, "The day's board").Privately("🥇 **Sam**")

	s.skip(61 * aDay)
	s.eventually("what was kept has expired", func() bool { return len(s.traces("match/")) == 0 })
	s.wantNoTrace(records.GuildPrefix(records.Departed))
}

func TestAServerThatAddsTheBotBackKeepsItsData(t *testing.T) {
	s := open(t)
	s.beat(s.Kai, s.Noor)
	s.removeBot(s.Away)
	s.skip(20 * aDay)
	s.Away.Join(s.Bot)
	s.removeBot(s.Away)
	s.pass(20 * aDay) // the first departure's day has come, and the second's has not

	s.stop()
	s.Away.Join(s.Bot)
	s.DropGateway()
	s.start()
	s.pass(20 * aDay)
	s.Kai.Slash("leaderboard").Public("Kai")
	s.Kai.Slash("history").Public("Noor")
	s.wantNoTrace("departure")
}

func TestTheRollCallFindsAServerThatLeftUnseen(t *testing.T) {
	s := open(t)
	s.beat(s.Kai, s.Noor)
	s.beat(s.Sam, s.Riley)
	s.Sam.InDM().Slash("needle").Public()
	s.stop()
	s.DropGateway()
	s.Away.Remove(s.Bot)
	s.start()
	s.Sam.Slash("help").Privately()
	s.wantNoTrace("departure")

	s.pass(7*aDay + time.Minute)
	if s.departure(s.Away.ID).Due == 0 || s.departure(s.Home.ID).Due != 0 {
		t.Fatalf("the roll call noted %q", s.traces("departure"))
	}
	// While Discord gives no clear answer, nothing is deleted.
	s.SetFault(func(call playground.Call) playground.Fault {
		if call.Route == playground.RouteLookup {
			return playground.Fault{Status: 400}
		}
		return playground.Fault{}
	})
	s.skip(privacy.KeepDeparted + time.Minute)
	s.logged("a chore failed")
	if len(s.traces(s.Kai.ID)) == 0 {
		t.Fatal("the data went without an answer from Discord")
	}
	s.SetFault(nil)
	s.skip(2 * time.Hour)
	s.eventually("the data is gone", func() bool { return len(s.traces(s.Away.ID, s.Kai.ID)) == 0 })
	s.Sam.Slash("leaderboard").Public("Sam")
}

func TestAServerWherePeopleStillPlayIsKeptWhateverDiscordSays(t *testing.T) {
	s := open(t)
	s.SetFault(func(call playground.Call) playground.Fault {
		if call.Route == playground.RouteLookup {
			return playground.Fault{Status: 404, Code: 10004}
		}
		return playground.Fault{}
	})
	s.beat(s.Kai, s.Noor)
	s.beat(s.Sam, s.Riley)
	s.pass(7*aDay + time.Minute)
	s.skip(time.Hour)
	s.Kai.Slash("needle").Public()
	s.pass(privacy.KeepDeparted)
	s.Kai.Slash("leaderboard").Public("Kai")
	s.wantNoTrace(s.Riley.ID)
}

func TestWinnersArePostedOnceByOneOfSeveralProcesses(t *testing.T) {
	s := wantingWinners(t)
	monday := s.clock.Now().UTC().Format(time.DateOnly)
	s.Home.SetNick(s.Riley.Person, "@everyone")
	s.solvePuzzle(s.Riley, "mastermind", 0)
	s.solvePuzzle(s.Kai, "needle", 0)
	page := s.Alex.Click(govern(s.Alex, "Daily winners"), "Stop posting").Privately()
	s.Alex.Pick(page, "", s.Games.ID).Privately("Saved")
	late := s.Jordan.Slash("daily game:needle").Privately()
	s.skipToMidnight(5 * time.Minute)
	s.restart()

	ctx, cancel := context.WithCancel(t.Context())
	var rivals sync.WaitGroup
	for range 3 {
		rivals.Go(func() { s.bot.chores.Run(ctx) })
	}
	s.Jordan.Slash("guess", Args{"text": s.secretOf(late)}).Privately("Solved")
	s.pass(12 * time.Minute)
	cancel()
	rivals.Wait()
	post := s.Games.Wait(has("Daily winners · "+monday, "Mastermind", "everyone", "🥇 Jordan · 1 guess", "🥈 Sam · 2 guesses"))
	if post.Has("Kai") || len(post.Pinged) > 0 {
		t.Errorf("the post is\n%s", post)
	}

	s.restart()
	s.pass(aDay) // nobody played
	if n := s.postsTo(s.Games.ID); n != 1 {
		t.Fatalf("there were %d posts", n)
	}
	s.Sam.Click(post, "Play today's Needle in a Haystack").Privately("Daily Needle")
	s.solvePuzzle(s.Sam.In(s.Games), "needle", 0)
	s.stop()
	s.skip(aDay + 5*time.Hour) // the bot is down at midnight
	s.DropGateway()
	s.start()
	s.Games.Wait(has("🥇 Sam · 1 guess"))
}

func TestAPostWhoseOutcomeIsUnknownIsRepeatedButNeverDoubled(t *testing.T) {
	for name, c := range map[string]struct {
		arrived  bool
		downtime time.Duration
	}{
		"lost":                     {false, 61 * time.Second},
		"made":                     {true, 61 * time.Second},
		"made, and the nonce gone": {true, time.Hour},
	} {
		t.Run(name, func(t *testing.T) {
			s := wantingWinners(t)
			s.FailNext(1, playground.RouteSend, playground.Fault{Hang: true, Applied: c.arrived})
			s.skipToMidnight(17 * time.Minute)
			s.eventually("the post is tried", func() bool { return s.postsTo(s.Games.ID) == 1 })
			s.restart()
			s.pass(c.downtime)
			if posts := s.Games.Public(); len(posts) != 1 {
				t.Errorf("the channel has\n%s", s.Games)
			}
		})
	}
}

func TestWinnersStopWhenAccessIsLost(t *testing.T) {
	s := wantingWinners(t)
	s.Games.Deny(s.Bot, playground.SendMessages)
	s.pass(aDay)
	s.solvePuzzle(s.Sam, "needle", 0)
	s.pass(aDay)
	if n := s.postsTo(s.Games.ID); n != 1 || len(s.traces("/winners/")) > 0 {
		t.Errorf("there were %d attempts, and the chores are %v", n, s.chores())
	}
	s.Alex.Slash("settings").Privately("could no longer post in <#" + s.Games.ID)

	s.Alex.Pick(govern(s.Alex, "Daily winners"), "", s.Red.ID).Privately("posted in")
	s.solvePuzzle(s.Sam, "needle", 0)
	s.pass(aDay)
	s.Red.Wait(has("Daily winners", "Sam"))
}

func TestTheRollCallGoesThroughManyServersInSteps(t *testing.T) {
	s := open(t)
	const strangers = 60
	err := records.Update(t.Context(), s.bot.store, func(tx *records.Tx) error {
		for i := range strangers {
			records.SettingsKey(strconv.Itoa(1000+i)).Put(tx, records.Settings{NoNames: true})
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	s.skip(7*aDay + time.Minute)
	s.eventually("the first step is made", func() bool { return len(s.traces("/roll-call/1049")) == 1 })
	if noted := len(s.traces("/departure")); noted != 50 {
		t.Errorf("the first step noted %d servers", noted)
	}
	s.pass(time.Minute)
	if noted := len(s.traces("/departure")); noted != strangers {
		t.Errorf("the roll call noted %d servers", noted)
	}
}
