package bot

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
)

// passingFaults are the ways in which a call fails that may work a moment later.
func passingFaults() []playground.Fault {
	const soon = 20 * time.Millisecond
	return []playground.Fault{
		{Limit: playground.RouteLimit, RetryAfter: soon},
		{Limit: playground.SharedLimit, RetryAfter: soon},
		{Limit: playground.GlobalLimit, RetryAfter: soon},
		{Limit: playground.OldMessageLimit, RetryAfter: soon},
		{Status: http.StatusInternalServerError},
		{Status: http.StatusBadGateway, Applied: true},
		{Drop: true},
		{Drop: true, Applied: true},
	}
}

// boardsIn returns the boards and invitations of a channel, oldest first.
func boardsIn(c playtest.Channel) []Message {
	return slices.DeleteFunc(c.Public(), func(m Message) bool { return !strings.HasPrefix(m.Content, "### ") })
}

// soleBoard waits until a channel holds one board, which meets a condition. The
// clock runs fast meanwhile, for up to a minute, to cut the workers' rests short.
func (s *stage) soleBoard(c playtest.Channel, ok func(Message) bool) (board Message) {
	s.t.Helper()
	defer func() {
		if board.ID == "" {
			s.t.Logf("the channel holds:\n%s", c)
		}
	}()
	skips := 0
	s.eventually("the channel has one board, as it should be", func() bool {
		if all := boardsIn(c); len(all) == 1 && ok(all[0]) {
			board = all[0]
		} else if skips++; skips <= 600 {
			s.skip(100 * time.Millisecond)
		}
		return board.ID != ""
	})
	return board
}

// countCalls counts the calls so far on some routes.
func (s *stage) countCalls(routes ...playground.Route) int {
	return len(slices.DeleteFunc(s.Calls(), func(c playground.Call) bool { return !slices.Contains(routes, c.Route) }))
}

// failAll gives every call on some routes a fault.
func (s *stage) failAll(fault playground.Fault, routes ...playground.Route) {
	s.SetFault(func(c playground.Call) playground.Fault {
		if slices.Contains(routes, c.Route) {
			return fault
		}
		return playground.Fault{}
	})
}

// failFirst gives the first call of some routes in each channel that channel's fault.
func (s *stage) failFirst(faults map[string]playground.Fault, routes ...playground.Route) {
	var seen sync.Map
	s.SetFault(func(c playground.Call) playground.Fault {
		if _, again := seen.LoadOrStore(c.ChannelID+string(c.Route), true); again || !slices.Contains(routes, c.Route) {
			return playground.Fault{}
		}
		return faults[c.ChannelID]
	})
}

// loner adds a person with a channel to themselves.
func (s *stage) loner(name string) playtest.Person {
	return s.Person(s.AddPerson(name, s.Home), s.Channel(s.Home.AddChannel(name)))
}

// started fails the test unless an action was sent, and does not wait for it.
func (s *stage) started(action *playground.Action, err error) *playground.Action {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
	return action
}

// cellID is the control of a cell of a 3x3 board, numbered from 1.
func cellID(board Message, cell int) string { return board.Controls()[cell-1].CustomID }

func TestAnAnswerThatFailsOnceArrivesOnce(t *testing.T) {
	s := open(t, eachRun(func(bot *service) { bot.callbackWait = 0 }))
	var people []playtest.Person
	faults := map[string]playground.Fault{}
	for i, fault := range append(passingFaults(), playground.Fault{Hang: true, Applied: true}) {
		people = append(people, s.loner(fmt.Sprint("player", i)))
		faults[people[i].Here.ID] = fault
	}
	s.failFirst(faults, playground.RouteCallback)
	for _, p := range people {
		p.Slash("tictactoe symbol:X").Public()
	}
	for _, p := range people {
		s.settled(s.soleBoard(p.Here, showing(0, 0)))
	}
	s.failFirst(faults, playground.RouteCallback)
	for _, p := range people {
		mark(p, boardsIn(p.Here)[0], 5).Public()
	}
	for _, p := range people {
		s.soleBoard(p.Here, showing(1, 1))
		if all := p.Here.Messages(); len(all) != 1 {
			t.Errorf("after %+v the channel holds:\n%s", faults[p.Here.ID], p.Here)
		}
	}
}

func TestAPostOrEditThatFailsOnceArrivesOnce(t *testing.T) {
	s := open(t)
	var hosts, guests []playtest.Person
	faults := map[string]playground.Fault{}
	for i, fault := range passingFaults() {
		hosts, guests = append(hosts, s.loner(fmt.Sprint("host", i))), append(guests, s.loner(fmt.Sprint("guest", i)))
		faults[guests[i].Here.ID] = fault
	}
	s.failFirst(faults, playground.RouteSend, playground.RouteEdit)
	for i, host := range hosts {
		host.Slash("versus channel game:tictactoe", Args{"opponent": guests[i].Here.ID}).Public()
	}
	for i, host := range hosts {
		s.soleBoard(guests[i].Here, offers("Accept"))
		host.Click(boardsIn(host.Here)[0], "Cancel").Public("withdrew")
	}
	for _, guest := range guests {
		s.soleBoard(guest.Here, has("withdrew"))
	}
	if got, most := s.countCalls(playground.RouteSend, playground.RouteEdit), 5*len(guests); got > most {
		t.Errorf("that took %d calls, want at most %d", got, most)
	}
}

func TestAReplyOfUnknownOutcomeIsNotPostedAgain(t *testing.T) {
	s := open(t)
	s.SetFault(func(c playground.Call) playground.Fault {
		if c.Route == playground.RouteSend {
			return playground.Fault{}
		}
		return playground.Fault{Status: http.StatusBadGateway, Applied: true}
	})
	board := s.Alex.Slash("tictactoe opponent:Sam").Public()
	s.eventually("a whole round of edits has failed", func() bool { return s.countCalls(playground.RouteTokenEdit) >= 4 })
	s.SetFault(nil)
	s.settled(board)
	if got := s.soleBoard(s.General, offers("Accept")); got.ID != board.ID || len(s.Sam.Pings()) != 1 {
		t.Errorf("Sam has %d pings, and the channel holds:\n%s", len(s.Sam.Pings()), s.General)
	}
}

func TestAPostOfUnknownOutcomeIsFoundThoughTheBoardHasMoved(t *testing.T) {
	s := open(t)
	s.failAll(playground.Fault{Status: http.StatusBadGateway, Applied: true}, playground.RouteSend)
	s.Riley.In(s.Red).Slash("versus channel game:tictactoe", Args{"opponent": s.Blue.ID}).Public()
	s.Blue.Wait(offers("Accept"))
	moved := s.Sam.In(s.Blue).Slash("board").Public()
	s.eventually("a whole round of posts has failed", func() bool { return s.countCalls(playground.RouteSend) >= 4 })
	s.SetFault(nil)
	s.soleBoard(s.Blue, func(m Message) bool { return m.ID == moved.ID })
}

func TestAMoveWhoseAnswerIsTooLateIsStillShown(t *testing.T) {
	s := open(t, standIn(func(o *playground.Options) { o.AnswerWithin = time.Hour }))
	board := s.challenge(s.Alex, s.Sam)
	s.failAll(playground.Fault{Status: http.StatusNotFound, Code: 10062}, playground.RouteCallback)
	s.started(s.Alex.Person.Click(board, cellID(board, 1))).Excuse()
	s.soleBoard(s.General, showing(1, 0))
	s.started(s.Sam.Person.Slash(s.General.Channel, "move text:5", nil)).Excuse()
	s.soleBoard(s.General, showing(1, 1))
}

func TestABanIsWaitedOutWhileClicksAreAnswered(t *testing.T) {
	for _, ban := range []playground.Limit{playground.Ban, playground.HTMLBan} {
		t.Run(string(ban), func(t *testing.T) {
			s := open(t)
			s.failAll(playground.Fault{Limit: ban}, playground.RouteSend)
			began := time.Now()
			s.Riley.In(s.Red).Slash("versus channel game:tictactoe", Args{"opponent": s.Blue.ID}).Public()
			s.eventually("the worker has given up for now", func() bool {
				s.skip(100 * time.Millisecond)
				return strings.Contains(s.log.String(), "a board is still owed")
			})
			alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4, 2, 5, 3)
			if got, most := s.countCalls(playground.RouteSend), 1+int(time.Since(began)/(5*time.Second)); got > most {
				t.Errorf("%d calls ran into the ban, want at most %d", got, most)
			}
			// The client's own tests wait a ban out. Here the debt has to outlast it.
			s.SetFault(nil)
			s.restart()
			s.soleBoard(s.Blue, offers("Accept"))
		})
	}
}

func TestAHungPostHoldsUpNeitherClicksNorTheLatestState(t *testing.T) {
	s := open(t)
	hung, release := make(chan struct{}), make(chan struct{})
	var first atomic.Bool
	s.SetFault(func(c playground.Call) playground.Fault {
		if c.Route != playground.RouteSend || first.Swap(true) {
			return playground.Fault{}
		}
		close(hung)
		select {
		case <-release:
		case <-t.Context().Done():
		}
		return playground.Fault{Drop: true, Applied: true}
	})
	invitation := s.Riley.In(s.Red).Slash("versus channel game:tictactoe", Args{"opponent": s.Blue.ID}).Public()
	<-hung
	alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4, 2, 5, 3)
	s.Riley.Click(invitation, "Cancel").Public("withdrew")
	close(release)
	s.soleBoard(s.Blue, has("withdrew"))
}

func TestARedrawThatKeepsFailingIsTakenUpAgain(t *testing.T) {
	s := open(t)
	old := s.challenge(s.Alex, s.Sam)
	board := mark(s.Alex, old, 1).Public()
	s.settled(board)
	s.General.DeleteMessage(board.ID)
	s.failAll(playground.Fault{Status: http.StatusServiceUnavailable}, playground.RouteSend)
	s.Sam.ClickStale(old, cellID(old, 5)).Refused("moved on")
	for round := range 2 {
		s.eventually("a round of posts has failed", func() bool { return s.countCalls(playground.RouteSend) >= 4*(round+1) })
		s.skip(2 * time.Second)
	}
	s.logged("a board is still owed")
	if got := s.countCalls(playground.RouteSend); got > 24 {
		t.Errorf("%d posts were tried", got)
	}
	s.SetFault(nil)
	s.soleBoard(s.General, showing(1, 0))
}

func TestATimeoutRedrawsTheBoardAfterItsTokenHasExpired(t *testing.T) {
	s := open(t)
	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam, Args{"pace": "slow"}), 1, 4)
	calls := s.costOf(board, func() {
		s.skip(25 * time.Hour)
		s.General.WaitOn(board, has("**Alex** ran out of time", "**Sam** wins"))
	})
	// The ping for the turn is deleted too, a moment later.
	calls = slices.DeleteFunc(calls, func(c playground.Call) bool { return c.Route == playground.RouteDelete })
	if len(calls) != 1 || calls[0].Route != playground.RouteEdit {
		t.Errorf("that took the calls %+v, want one edit by the channel route", calls)
	}

	// Discord may also withdraw a token that should still be good.
	board = alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4)
	s.failAll(playground.Fault{Status: http.StatusUnauthorized, Code: 50027}, playground.RouteTokenEdit)
	s.skip(6 * time.Minute)
	s.General.WaitOn(board, has("**Alex** ran out of time"))
}

// slowly acts while the store stalls, until the bot has had to defer its answer.
func (s *stage) slowly(disk *disk, acts ...func() (*playground.Action, error)) (answers []playtest.Answer) {
	s.t.Helper()
	release := sync.OnceFunc(disk.stall())
	defer release()
	var actions []*playground.Action
	for _, act := range acts {
		actions = append(actions, s.started(act()))
	}
	for _, action := range actions {
		if first, err := action.Wait(s.t.Context()); err != nil || first.Type != playground.DeferReply && first.Type != playground.DeferUpdate {
			s.t.Fatalf("want a deferral, got %+v and %v", first, err)
		}
	}
	release()
	for _, action := range actions {
		answers = append(answers, s.Await(action, nil))
	}
	return answers
}

func TestSlowHandlersDeferAndThenAnswerInTheRightPlace(t *testing.T) {
	var disk disk
	s := open(t, on(&disk), deferring())
	clicked := s.challenge(s.Alex, s.Sam)
	watched := s.challenge(s.Alex.In(s.Games), s.Sam)
	typed := s.challenge(s.Alex.In(s.Red), s.Sam)
	finished := alternate(s.Alex, s.Sam, s.challenge(s.Alex.In(s.Blue), s.Sam), 1, 4, 2, 5, 3)
	needle := s.Kai.Slash("needle").Public()
	form := needle.Controls()[slices.IndexFunc(needle.Controls(), func(c playground.Control) bool { return strings.Contains(c.CustomID, ":form:") })]
	deleted := s.challenge(s.Alex.In(s.Voice), s.Sam)
	s.SetFault(func(c playground.Call) playground.Fault {
		if c.Route == playground.RouteTokenEdit && c.ChannelID == s.Voice.ID {
			s.Voice.DeleteMessage(deleted.ID)
		}
		return playground.Fault{}
	})
	click := func(p playtest.Person, m Message, control string) func() (*playground.Action, error) {
		return func() (*playground.Action, error) { return p.Person.Click(m, control) }
	}
	slash := func(p playtest.Person, c playtest.Channel, line string) func() (*playground.Action, error) {
		return func() (*playground.Action, error) { return p.Person.Slash(c.Channel, line, nil) }
	}
	answers := s.slowly(&disk,
		click(s.Riley, watched, cellID(watched, 1)),
		slash(s.Jordan, s.Thread, "resign"),
		click(s.Kai, needle, form.CustomID),
		click(s.Sam, finished, "Rematch"),
		click(s.Alex, clicked, cellID(clicked, 1)),
		click(s.Alex, deleted, cellID(deleted, 1)),
		slash(s.Alex, s.Red, "move text:5"),
		slash(s.Noor, s.Arena, "tictactoe opponent:Kai"),
	)
	answers[0].Refused("someone else's match")
	answers[1].Privately("no match under way")
	answers[2].Refused("too slow to open the form")
	answers[3].Public("challenges")
	s.soleBoard(s.General, func(m Message) bool { return m.ID == clicked.ID && showing(1, 0)(m) })
	s.soleBoard(s.Voice, showing(1, 0))
	typed = s.soleBoard(s.Red, func(m Message) bool { return m.ID != typed.ID && showing(1, 0)(m) })
	invitation := s.soleBoard(s.Arena, offers("Accept"))
	s.eventually("no placeholder is left", func() bool { return len(s.Red.Messages()) == 1 && len(s.Arena.Messages()) == 1 })
	if !slices.Equal(invitation.Pinged, []string{s.Kai.ID}) {
		t.Errorf("the invitation pinged %v", invitation.Pinged)
	}

	// Boards that came as follow-ups are boards like any other.
	mark(s.Sam, typed, 1).Public()
	s.skip(11 * time.Minute)
	s.Arena.WaitOn(invitation, has("expired"))
	s.Red.WaitOn(typed, has("ran out of time"))
}
