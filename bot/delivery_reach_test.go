package bot

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
)

func TestABoardThatCameAsAFollowUpIsEditedAndDeletedByItsToken(t *testing.T) {
	var disk disk
	s := open(t, on(&disk), deferring())
	s.General.Deny(s.Bot, playground.ViewChannel)
	typed := func(p playtest.Person, line string) {
		s.slowly(&disk, func() (*playground.Action, error) { return p.Person.Slash(s.General.Channel, line, nil) })
	}
	s.challenge(s.Alex, s.Sam)
	typed(s.Alex, "move text:1")
	s.settled(s.soleBoard(s.General, showing(1, 0)))
	typed(s.Sam, "move text:5")
	board := s.soleBoard(s.General, showing(1, 1))
	s.settled(board)
	s.skip(6 * time.Minute)
	if final := s.soleBoard(s.General, has("ran out of time")); final.ID != board.ID || s.Stats().Forbidden > 0 {
		t.Errorf("%d calls were refused, and the channel holds:\n%s", s.Stats().Forbidden, s.General)
	}
}

func TestWhatPeopleWaitForGoesBeforeTheRedrawsOfARestart(t *testing.T) {
	const owed, atOnce = 3000, 16
	s := open(t)
	board := s.challenge(s.Alex, s.Sam, Args{"pace": "slow"})
	s.settled(board)
	m := s.stored(board)
	s.restart()
	// No redraw is answered until the invitation has arrived.
	held, release := context.WithCancel(t.Context())
	defer release()
	s.SetFault(func(c playground.Call) playground.Fault {
		if c.Route == playground.RouteEdit {
			<-held.Done()
		}
		return playground.Fault{}
	})
	m.Boards[0].Rev++
	m.Deliver, m.Wake = 1, 1
	err := records.Update(t.Context(), s.bot.store, func(tx *records.Tx) error {
		for i := range owed {
			m.ID = fmt.Sprint("owed", i)
			records.MatchKey(m.ID).Put(tx, m)
			records.MatchQueue.Move(tx, m.ID, 0, m.Wake)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	s.eventually("the bot has taken up every redraw", func() (all bool) {
		s.read(func(tx *records.Tx) { all = records.MatchQueue.Next(tx, 1)[0].At > 1 })
		return all
	})

	s.Riley.In(s.Red).Slash("versus channel game:tictactoe", Args{"opponent": s.Blue.ID}).Public()
	s.Blue.Wait(offers("Accept"))
	release()
	s.eventually("the redraws go on", func() bool { return s.countCalls(playground.RouteEdit) > 2*atOnce })
	calls := s.Calls()
	before := calls[:slices.IndexFunc(calls, func(c playground.Call) bool { return c.ChannelID == s.Blue.ID })]
	if slices.ContainsFunc(before, func(c playground.Call) bool { return c.Route == playground.RouteEdit }) {
		t.Error("the invitation waited for a redraw")
	}
}

// missedInAPrivateThread is a slow match that has ended on time where the bot could not say so.
func missedInAPrivateThread(t *testing.T) (s *stage, thread playtest.Channel, board Message) {
	s = open(t)
	thread = s.Channel(s.Games.AddPrivateThread("den", s.Alex.Person, s.Sam.Person))
	board = alternate(s.Alex, s.Sam, s.challenge(s.Alex.In(thread), s.Sam, Args{"pace": "slow"}), 1, 4)
	s.settled(board)
	s.skip(25 * time.Hour)
	s.ended(board)
	s.restart()
	if board = s.Latest(board); board.Has("ran out of time") || len(s.traces("missed/")) != 1 {
		t.Fatalf("the traces are %v, and the thread holds:\n%s", s.traces("missed/"), thread)
	}
	return s, thread, board
}

func TestABoardThatCouldNotBeRedrawnConvergesAtTheNextChance(t *testing.T) {
	t.Parallel()
	result := has("**Alex** ran out of time")
	caughtUp := func(s *stage) {
		s.t.Helper()
		s.eventually("no board is missed", func() bool { return len(s.traces("missed/")) == 0 })
	}
	t.Run("a click", func(t *testing.T) {
		s, thread, board := missedInAPrivateThread(t)
		mark(s.Alex, board, 2).Refused("over")
		s.soleBoard(thread, func(m Message) bool { return m.ID == board.ID && result(m) })
		caughtUp(s)
	})
	t.Run("a command, once the bot has been added", func(t *testing.T) {
		s, thread, board := missedInAPrivateThread(t)
		thread.Add(s.Bot)
		s.Sam.In(thread).Slash("help")
		s.soleBoard(thread, func(m Message) bool { return m.ID == board.ID && result(m) })
		caughtUp(s)
	})
	t.Run("a command", func(t *testing.T) {
		s, thread, board := missedInAPrivateThread(t)
		s.Sam.In(thread).Slash("help")
		thread.Wait(result)
		caughtUp(s)
		// The old message is out of reach until it is clicked.
		mark(s.Alex, board, 2)
		s.soleBoard(thread, result)
	})
}

func TestNoNoticePingsSomeoneWhoHasSwitchedPingsOff(t *testing.T) {
	s := open(t)
	s.Alex.Slash("profile pings:false").Privately()
	invitation := s.Alex.Slash("tictactoe symbol:X opponent:Sam pace:slow").Public()
	s.skip(5 * time.Minute)
	board := alternate(s.Alex, s.Sam, s.Sam.Click(invitation, "Accept").Public(), 1)
	turn := s.General.Wait(has("it is your turn"))
	if !slices.Equal(turn.Pinged, []string{s.Sam.ID}) || len(turn.Unknown) > 0 {
		t.Errorf("the notice pinged %v, and has the unknown users %v", turn.Pinged, turn.Unknown)
	}
	mark(s.Sam, board, 4).Public()
	warned := s.stored(board).Turn(0).Warn
	s.skip(24*time.Hour - 30*time.Second)
	s.eventually("the warning is past", func() bool { m := s.stored(board); return m.Turn(0) == nil || m.Turn(0).Warn != warned })
	s.settled(board)
	if pings := s.Alex.Pings(); len(pings) > 0 {
		t.Errorf("Alex has %d pings, and the channel holds:\n%s", len(pings), s.General)
	}
}

func TestARefusalByAProxyOnlyDelaysTheWinners(t *testing.T) {
	s := wantingWinners(t)
	s.FailNext(1, playground.RouteSend, playground.Fault{Status: http.StatusForbidden})
	s.skipToMidnight(17 * time.Minute)
	s.logged("a chore failed")
	s.pass(time.Hour)
	if len(s.Games.Public()) != 1 || s.homeSettings().DailyChannel != s.Games.ID {
		t.Errorf("the settings are %+v, and the channel has\n%s", s.homeSettings(), s.Games)
	}
}

func TestAnAttemptThatTheReleaseStoredPreventsASecondPost(t *testing.T) {
	s := wantingWinners(t)
	now := s.clock.Now().UTC()
	err := records.Update(t.Context(), s.bot.store, func(tx *records.Tx) error {
		tried := now.Truncate(aDay).Add(aDay + 16*time.Minute)
		records.Key[map[string]any](records.PostingKey(s.Home.ID)).Put(tx, map[string]any{"day": now.Format(time.DateOnly), "tried": tried.UnixMilli()})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	s.skipToMidnight(time.Hour)
	s.pass(0)
	if n := s.postsTo(s.Games.ID); n != 0 {
		t.Fatalf("there were %d posts", n)
	}
	s.solvePuzzle(s.Sam, "needle", 0)
	s.pass(aDay)
	s.Games.Wait(has("Daily winners"))
}

func TestARefusedPickResetsTheMenuOfAPrivatePanel(t *testing.T) {
	s := open(t)
	s.Red.Deny(s.Bot, playground.ViewChannel)
	page := govern(s.Alex, "Daily winners")
	for range 2 {
		refused := s.Alex.Pick(page, "", s.Red.ID).Refused("View Channel")
		if refused.ID != page.ID || strings.Count(refused.Content, "View Channel") != 1 || !refused.Has(page.Content) || len(refused.Controls()) != len(page.Controls()) {
			t.Fatalf("the panel\n%s\nbecame\n%s", page, refused)
		}
	}
	s.Red.Allow(s.Bot, playground.ViewChannel)
	if saved := s.Alex.Pick(page, "", s.Red.ID).Privately("Saved"); saved.Has("View Channel") {
		t.Errorf("the refusal stays on\n%s", saved)
	}
}

func TestARefusedPickResetsTheMenuOfABoardAndKeepsItsDraft(t *testing.T) {
	s := open(t)
	board := s.Alex.Slash("tictactoe variant:gomoku symbol:X").Public()
	pick := func(p playtest.Person, m Message, row int) playtest.Answer {
		menu := m.Rows[row].Controls[0]
		return p.Pick(m, menu.CustomID, menu.Items[1].Value)
	}
	drafted := pick(s.Alex, board, 1).Public()
	refusal := pick(s.Riley, drafted, 1)
	refusal.Refused("someone else's match")
	if now := s.Latest(board); refusal.Type != playground.Update || now.String() != drafted.String() {
		t.Errorf("after a callback of type %d, the board\n%s\nbecame\n%s", refusal.Type, drafted, now)
	}
}

func TestARefusedPickOnADeletedPublicMessageDoesNotBringItBack(t *testing.T) {
	s := open(t)
	page := s.Alex.Slash("leaderboard").Public()
	menu := page.Controls()[len(page.Controls())-1]
	s.General.DeleteMessage(page.ID)
	s.Alex.Forge(page, menu.CustomID, "nobody/").Refused("I do not know that leaderboard")
	if left := s.General.Messages(); len(left) != 1 {
		t.Errorf("the channel holds\n%s", s.General)
	}
}
