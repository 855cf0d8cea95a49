package bot

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
)

const queueing = "queue game:tictactoe"

// waits has a person join a queue in which nobody suits them, and returns their card.
func waits(p playtest.Person, options ...Args) Message {
	return p.Slash("queue", append([]Args{{"game": "tictactoe"}}, options...)...).Public("is waiting for an opponent")
}

// queueEverywhere sets whether servers allow that.
func (s *stage) queueEverywhere(allowed bool, guilds ...*playground.Guild) {
	s.t.Helper()
	must(s.t, records.Update(s.t.Context(), s.bot.store, func(tx *records.Tx) error {
		for _, g := range guilds {
			records.SettingsKey(g.ID).Put(tx, records.Settings{QueueEverywhere: allowed})
		}
		return nil
	}))
}

// wantPair requires that a board's match is between two people.
func (s *stage) wantPair(board Message, a, b playtest.Person) {
	s.t.Helper()
	if m := s.stored(board); m.Phase != records.Live || !slices.Equal(m.People(), slices.Sorted(slices.Values([]string{a.ID, b.ID}))) {
		s.t.Fatalf("want a live match of %s and %s, got:\n%s", a.Name(), b.Name(), board)
	}
}

func TestTheQueuePairsAcrossChannels(t *testing.T) {
	s := open(t)
	alex, sam := s.Alex.In(s.Red), s.Sam.In(s.Blue)
	card := waits(alex)
	waits(s.Riley, Args{"pace": "slow"})
	waits(s.Jordan, Args{"game": "connect4"})
	waits(s.Kai)
	sam.Slash("connect4").Public()

	s.restart()
	board := sam.Slash(queueing).Public("your match has begun", "Alex", "Sam")
	s.Red.Wait(has("to move"))
	card = s.Red.WaitOn(card, has("**Alex** has found an opponent"))
	s.wantPair(board, alex, sam)
	s.wantPings(alex, 1)
	s.eventually("the clock runs", func() bool { return !s.stored(board).Held })
	alex.Click(card, "Show the board").Public("to move")
	if m := s.playOut(s.matchID(board), alex, sam); m.Unrated != "" || m.Sides[0].Rating == nil || len(m.Boards) != 2 {
		t.Errorf("the match was not rated, or not played in two channels: %+v", m)
	}
}

func TestPeopleWhoQueueInOneChannelShareABoard(t *testing.T) {
	s := open(t)
	card := waits(s.Alex, Args{"game": "mastermind"})
	s.Sam.Click(card, "Leave").Refused("someone else's place")
	s.Sam.Click(card, "Play the bot meanwhile").Refused("someone else's place")
	board := s.Sam.Click(card, "Queue to play").Public(s.Alex.Mention(), s.Sam.Mention())
	if m := s.stored(board); m.Versus || len(m.Boards) != 1 || m.Game != "mastermind" {
		t.Errorf("the match is %+v", m)
	}
	s.Alex.ClickStale(card, "Leave").Refused("You have an opponent already")
	s.Alex.ClickStale(card, "Play the bot meanwhile").Public("has found an opponent")
}

func TestTheQueuePrefersACloseRatingAndThenTakesAnyone(t *testing.T) {
	s := open(t)
	s.beat(s.Alex, s.Sam)
	s.beat(s.Riley, s.Jordan)
	weak := waits(s.Sam)
	s.stallClock()
	waits(s.Alex)
	s.wantPair(s.Riley.Slash(queueing).Public(), s.Riley, s.Alex)

	strong := waits(s.Alex.In(s.Games))
	s.restart()
	s.skip(time.Minute + 30*time.Second)
	s.wantPair(s.Games.WaitOn(strong, has("has found an opponent")), s.Alex, s.Sam)
	s.General.WaitOn(weak, has("has found an opponent"))
	s.Games.Wait(has("to move"))
}

func TestTheQueueHonoursBlocksAndThenWaitingTime(t *testing.T) {
	s := open(t)
	s.Sam.Slash("profile block:Alex").Privately()
	s.Alex.Slash("profile block:Riley").Privately()
	waits(s.Alex)
	s.skip(time.Second)
	waits(s.Sam)
	s.wantPair(s.Riley.Slash(queueing).Public(), s.Riley, s.Sam)
	waits(s.Sam)
	s.wantPair(s.Jordan.Slash(queueing).Public(), s.Jordan, s.Alex)
}

func TestACardIsLeftMovedAndExpires(t *testing.T) {
	s := open(t)
	first := waits(s.Alex)
	second := waits(s.Alex)
	s.General.WaitGone(first)
	moved := waits(s.Alex.In(s.Games))
	s.General.WaitOn(second, has("to another channel"))
	s.Alex.Click(moved, "Leave").Public("**Alex** has left the queue")
	s.Alex.ClickStale(moved, "Leave").Public("**Alex** has left the queue")

	live, slow := waits(s.Sam), waits(s.Riley, Args{"pace": "slow"})
	s.restart()
	s.skip(10 * time.Minute)
	live = s.General.WaitOn(live, has("Nobody came to play **Sam**"))
	s.Sam.Click(s.Sam.Click(live, "Queue again").Public("is waiting"), "Leave").Public()
	if now := s.General.Latest(slow); !now.Has("is waiting") {
		t.Errorf("a slow wait has ended early:\n%s", now)
	}
	s.skip(24 * time.Hour)
	s.General.WaitOn(slow, has("Nobody came"))
	s.skip(time.Hour)
	s.eventually("the tickets are deleted", func() bool { return len(s.traces("ticket", "queue/")) == 0 })
	s.Alex.ClickStale(moved, "Leave").Refused("This wait is over")
}

func TestPlayingTheBotMeanwhileKeepsOnesPlaceAndBothMatches(t *testing.T) {
	s := open(t)
	card, other, slow := waits(s.Alex), waits(s.Alex, Args{"game": "connect4"}), waits(s.Alex, Args{"pace": "slow"})
	solo := s.Alex.Click(card, "Play the bot meanwhile").Public("(medium)")
	if again := s.Alex.Click(card, "Play the bot meanwhile").Public(); s.matchID(again) != s.matchID(solo) {
		t.Error("a double tap has started a second match")
	}
	board := s.Sam.Slash(queueing).Public()
	s.wantPair(board, s.Alex, s.Sam)
	s.General.WaitOn(other, has("for another live match"))
	if s.stored(board).Sides[0].User == s.Sam.ID {
		mark(s.Sam, board, 1).Public()
	}
	s.Alex.Slash("move text:5").Privately("one of these")

	s.eventually("the clock runs", func() bool { return !s.stored(board).Held })
	s.skip(6 * time.Minute)
	s.General.WaitOn(board, has("ran out of time", "counts for nothing"))
	if m := s.stored(solo); m.Phase != records.Live || !s.General.Latest(slow).Has("is waiting") {
		t.Errorf("the match against the bot is %s, and the slow card is\n%s", m.Phase, s.General.Latest(slow))
	}
}

func TestTheQueueLeadsIntoThreads(t *testing.T) {
	s := open(t)
	s.configure(func(c *records.Settings) { c.Threads = records.MatchThreads })
	card := waits(s.Alex.In(s.Red))
	s.Alex.Click(card, "Play the bot meanwhile").Public()
	s.eventually("the match against the bot has a thread", func() bool { return len(s.Red.Threads()) == 1 })
	s.Channel(s.Red.Threads()[0]).Wait(has("to move"))
	s.Alex.Click(card, "Play the bot meanwhile").Privately(s.Red.Threads()[0].ID)

	s.Sam.In(s.Blue).Slash(queueing).Public()
	s.eventually("both boards have a thread", func() bool { return len(s.Red.Threads()) == 2 && len(s.Blue.Threads()) == 1 })
	red, blue := s.Channel(s.Red.Threads()[1]), s.Channel(s.Blue.Threads()[0])
	board := red.Wait(has("due"))
	s.Alex.Click(s.Red.WaitOn(card, has("has found")), "Show the board").Privately(red.ID)
	s.playOut(s.matchID(board), s.Alex.In(red), s.Sam.In(blue))
}

func TestAnotherRunShowsWhatAPairingStillOwes(t *testing.T) {
	s := open(t)
	card := waits(s.Alex.In(s.Red))
	s.restart()
	s.failAll(playground.Fault{Status: 503}, playground.RouteSend, playground.RouteEdit)
	board := s.Sam.Slash(queueing).Public()
	s.restart()
	s.SetFault(nil)
	s.skip(time.Minute)
	s.Red.WaitOn(card, has("has found an opponent"))
	s.wantPair(s.Red.Wait(has("to move")), s.Alex, s.Sam)
	s.eventually("the clock runs", func() bool { return !s.stored(board).Held })
	s.wantPings(s.Alex, 1)
}

func TestRepeatedNoShowsSitOut(t *testing.T) {
	s := open(t)
	for range 2 {
		waits(s.Alex)
		board := s.Sam.Slash(queueing).Public()
		if s.stored(board).Sides[0].User == s.Sam.ID {
			mark(s.Sam, board, 1).Public()
		}
		s.eventually("the clock runs", func() bool { return !s.stored(board).Held })
		s.skip(6 * time.Minute)
		s.General.WaitOn(board, has("**Alex** ran out of time", "counts for nothing"))
	}
	s.Alex.Slash(queueing).Refused("left 2 matches from the queue without a move")
	s.Sam.Click(waits(s.Sam), "Leave").Public()
	s.skip(15 * time.Minute)
	waits(s.Alex)
}

func TestTheQueueKeepsToTheRulesAsTheyAreNow(t *testing.T) {
	s := open(t)
	s.Alex.Slash("queue game:chutes").Refused("no game called")
	s.Alex.Slash(queueing, Args{"everywhere": "true"}).Refused("does not reach other servers")
	card := waits(s.Alex.In(s.Red))
	s.configure(func(c *records.Settings) { c.Channels = []string{s.General.ID} })
	s.Riley.In(s.Red).Slash(queueing).Refused("keeps games out of this channel")
	unpaired := waits(s.Sam)
	s.Red.WaitOn(card, has("can no longer start this match"))
	s.configure(func(c *records.Settings) { c.GamesOff = []string{"tictactoe"} })
	s.skip(time.Minute)
	s.General.WaitOn(unpaired, has("can no longer start this match"))

	s.configure(func(c *records.Settings) { *c = records.Settings{} })
	for _, game := range []string{"tictactoe", "connect4", "needle"} {
		waits(s.Jordan, Args{"game": game})
	}
	waits(s.Jordan, Args{"pace": "slow"})
	waits(s.Jordan, Args{"pace": "slow", "game": "needle"})
	s.Jordan.Slash("queue game:mastermind").Refused("waiting in 5 queues")
	for range 20 {
		s.Jordan.Slash("needle").Public()
	}
	s.Jordan.Slash(queueing).Refused("20 matches")
	waits(s.Riley)
}

func TestAWaitEndsWithItsChannelOrItsServer(t *testing.T) {
	s := open(t)
	waits(s.Alex.In(s.Red))
	waits(s.Kai)
	s.Red.Delete()
	s.removeBot(s.Away)
	s.eventually("the queues are empty", func() bool { return len(s.traces("queue/")) == 0 })
	waits(s.Sam)
}

func TestQueueingEverywhereIsUnratedAndNameless(t *testing.T) {
	s := open(t)
	everywhere := Args{"everywhere": "true"}
	s.queueEverywhere(true, s.Home, s.Away)
	waits(s.Noor, everywhere, Args{"game": "connect4"})
	s.queueEverywhere(false, s.Away)
	waits(s.Sam, everywhere, Args{"game": "connect4"})
	s.Lobby.Wait(func(m Message) bool { return m.Has("Noor") && !m.Has("other servers") })

	s.queueEverywhere(true, s.Away)
	waits(s.Kai, everywhere)
	s.Riley.Click(waits(s.Riley), "Leave").Public()
	board := s.Alex.Slash(queueing, everywhere).Public("Someone in another server", "Unrated")
	s.Riley.Slash("board server:true").Privately("Someone in another server")
	s.Riley.Slash("spectate").Privately()
	s.Lobby.Wait(has("to move", "Someone in another server"))
	if m := s.playOut(s.matchID(board), s.Alex, s.Kai); m.Unrated != records.UnratedCrossServer {
		t.Errorf("the match is unrated for %q", m.Unrated)
	}
	board = s.General.Wait(offers("Rematch"))
	s.Alex.Click(board, "Review").Privately()
	s.Alex.Slash("history").Public("someone in another server")
	s.Alex.Click(board, "Rematch").Public()
	s.Kai.Click(s.Lobby.Wait(offers("Accept")), "Accept").Public("Someone in another server")
	s.General.Wait(has("Matches won", "to move"))

	wantNone := func(p playtest.Person, names ...string) {
		seen := string(exportData(p).Files[0].Data) + p.Here.String()
		for _, name := range names {
			if strings.Contains(strings.ToLower(seen), strings.ToLower(name)) {
				t.Errorf("%s was shown %q:\n%s", p.Name(), name, seen)
			}
		}
	}
	wantNone(s.Alex, "Kai", s.Kai.ID, "lobby", s.Lobby.ID, s.Away.ID, "Puzzle Club")
	wantNone(s.Kai, "Alex", s.Alex.ID, "general", s.General.ID, s.Home.ID, "Game Night")
}

func TestTheQueuesRoleIsPingedRarely(t *testing.T) {
	s := open(t)
	s.configure(func(c *records.Settings) { c.QueueRole = s.Players.ID })
	pings := func() []Message {
		return slices.DeleteFunc(s.General.Public(), func(m Message) bool { return !m.Has("someone has joined the queue") })
	}
	wait := func(p playtest.Person, want int) {
		t.Helper()
		card := waits(p)
		s.skip(31 * time.Second)
		s.eventually("the wait is looked at", func() (done bool) {
			s.read(func(tx *records.Tx) {
				ids := records.UserTickets(p.ID).Get(tx)
				ticket := records.TicketKey(ids[len(ids)-1]).Get(tx)
				done = ticket.Wake > ticket.Since.Add(31*time.Second) && ticket.Ping == ""
			})
			return done
		})
		p.Click(card, "Leave").Public()
		if len(pings()) != want {
			t.Fatalf("want %d pings of the role in:\n%s", want, s.General)
		}
	}
	wait(s.Alex, 1)
	s.wantPings(s.Jordan, 1)
	wait(s.Riley, 1)
	s.skip(time.Hour)
	wait(s.Alex, 1)
	wait(s.Riley, 2)
	waits(s.Alex)
	s.wantPair(s.Jordan.Click(pings()[0], "Queue to play").Public(), s.Alex, s.Jordan)
}

func TestTicketsAreExportedAndDeleted(t *testing.T) {
	s := open(t)
	zed := s.Person(s.AddPerson("Zedekiah", s.Home), s.General)
	paired := waits(zed, Args{"game": "needle"})
	s.Sam.Slash("queue game:needle").Public()
	card := waits(zed)
	var export struct {
		Features struct{ Queue []records.Ticket }
	}
	must(t, json.Unmarshal(exportData(zed).Files[0].Data, &export))
	if got := export.Features.Queue; len(got) != 2 || got[0].State != records.TicketPaired || got[1].State != records.TicketWaiting {
		t.Errorf("the export has the tickets %+v", got)
	}
	eraseData(zed)
	s.General.WaitOn(card, has("**Someone** has left the queue"))
	s.General.WaitOn(paired, has("**Someone** has found"))
	s.wantNoTrace(zed.ID, "Zedekiah")
	waits(s.Sam)
}

// atOnce has some new people use a command at the same moment, and returns the
// matches of the channel.
func (s *stage) atOnce(people int, line string) (all []*records.Match) {
	var actions []*playground.Action
	for i := range people {
		actions = append(actions, s.started(s.AddPerson(fmt.Sprint("eager", i), s.Home).Slash(s.General.Channel, line, nil)))
	}
	for _, action := range actions {
		s.Await(action, nil).Public()
	}
	s.read(func(tx *records.Tx) {
		for _, id := range records.ChannelMatches(s.General.ID).Get(tx) {
			all = append(all, records.MatchKey(id).Get(tx))
		}
	})
	return all
}

func TestACrowdThatAsksAtOnceIsPairedOff(t *testing.T) {
	for _, line := range []string{"queue game:connect4", "connect4 open:true"} {
		t.Run(line, func(t *testing.T) {
			s := open(t)
			matches, seated := s.atOnce(12, line), map[string]bool{}
			for _, m := range matches {
				for _, user := range m.People() {
					seated[user] = true
				}
			}
			if len(matches) != 6 || len(seated) != 12 {
				t.Errorf("%d people have %d matches", len(seated), len(matches))
			}
		})
	}
}

func TestOpenInvitationsWithTheSameTermsPairUp(t *testing.T) {
	s := open(t)
	s.Jordan.Slash("profile block:Alex").Privately()
	invitation := s.Alex.Slash("tictactoe open:true").Public("looking for")
	s.Jordan.Slash("tictactoe open:true").Public("looking for")
	s.Sam.In(s.Games).Slash("tictactoe open:true").Public("looking for")
	for _, other := range []string{"pace:slow", "first_to:2", "rated:false", "clock:30s", "symbol:X"} {
		s.Sam.Slash("tictactoe open:true " + other).Public("looking for")
	}
	s.Riley.Slash("tictactoe open:true symbol:X").Public("looking for")

	s.wantPair(s.Sam.Slash("tictactoe open:true").Public("to move"), s.Sam, s.Alex)
	s.General.WaitGone(invitation)
	s.wantPair(s.Riley.Slash("tictactoe open:true").Public("to move"), s.Riley, s.Jordan)
}
