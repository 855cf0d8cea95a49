package bot

import (
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
)

// codeDuel is a game of Mastermind between Alex and Sam, whose codes are set.
func (s *stage) codeDuel() Message {
	s.t.Helper()
	board := s.Sam.Click(s.Alex.Slash("mastermind opponent:Sam").Public(), "Accept").Public()
	s.Alex.Submit(s.Alex.Click(board, "Set my code"), "1111")
	s.Sam.Submit(s.Sam.Click(board, "Set my code"), "2222")
	return s.General.WaitOn(board, offers("My code"))
}

// redrawn waits for a later version of a message, and cuts the workers' pauses short.
func (s *stage) redrawn(m Message, ok func(Message) bool) (now Message) {
	s.t.Helper()
	skips := 0
	s.eventually("the message is redrawn", func() bool {
		if skips++; skips <= 20 {
			s.skip(100 * time.Millisecond)
		}
		now = s.Latest(m)
		return now.Edits > m.Edits && ok(now)
	})
	return now
}

// privateTo returns the messages in a channel that only one person sees.
func privateTo(p playtest.Person) []Message {
	return slices.DeleteFunc(p.Here.Messages(), func(m Message) bool { return !m.Private || m.UserID != p.ID })
}

// solePanel waits until a person has one private message, which meets a condition.
func (s *stage) solePanel(p playtest.Person, ok func(Message) bool) (panel Message) {
	s.t.Helper()
	defer func() {
		if panel.ID == "" {
			s.t.Logf("the channel holds:\n%s", p.Here)
		}
	}()
	skips := 0
	s.eventually(p.Name()+" has one panel, as it should be", func() bool {
		if all := privateTo(p); len(all) == 1 && ok(all[0]) {
			panel = all[0]
		} else if skips++; skips <= 20 {
			s.skip(100 * time.Millisecond)
		}
		return panel.ID != ""
	})
	return panel
}

// keyIn presses the pegs of a guess, and submits it.
func keyIn(p playtest.Person, pad Message, pegs string) playtest.Answer {
	for _, peg := range pegs {
		p.Click(pad, string(peg)).Privately()
	}
	return p.Click(pad, "Submit")
}

func linkTo(s *stage, m Message) string { return markup.MessageURL(s.Home.ID, m.ChannelID, m.ID) }

func routesOf(calls []playground.Call) map[playground.Route]int {
	routes := map[playground.Route]int{}
	for _, c := range calls {
		routes[c.Route]++
	}
	return routes
}

func TestADuelIsPlayedToItsEndOnOnePanelEach(t *testing.T) {
	s := open(t)
	board := s.codeDuel()
	alex, sam := s.Alex.Click(board, "Guess").Privately(linkTo(s, board)), s.Sam.Click(board, "Guess").Privately()
	waiting := keyIn(s.Alex, alex, "3456").Privately("You played `3456`", "**Sam** to move")
	keyIn(s.Sam, sam, "6543").Privately("3456")
	if alex = s.redrawn(waiting, has("6543", "** and **")); alex.Has("You played") || alex.Has("2222") {
		t.Errorf("the next round opens with\n%s", alex)
	}
	keyIn(s.Alex, alex, "2222").Privately()
	keyIn(s.Sam, sam, "5555").Privately("**Alex** wins")
	if s.solePanel(s.Alex, has("**Alex** wins")).ID != alex.ID || s.solePanel(s.Sam, has()).ID != sam.ID {
		t.Errorf("a panel was replaced:\n%s", s.General)
	}
}

func TestAPanelGivesWayToTheNextHoweverThatIsAskedFor(t *testing.T) {
	s := open(t)
	board := s.codeDuel()
	for _, ask := range []func() playtest.Answer{
		func() playtest.Answer { return s.Alex.Click(board, "My code") },
		func() playtest.Answer { return s.Alex.Click(board, "Guess") },
		func() playtest.Answer { return s.Alex.Click(board, "Guess") },
		func() playtest.Answer { return s.Alex.Slash("guess text:3456") },
	} {
		latest := ask().Privately()
		s.solePanel(s.Alex, func(m Message) bool { return m.ID == latest.ID })
	}
	// The panel leads to the board, also once a typed move has posted that afresh.
	moved := s.Sam.Slash("guess text:6543").Public()
	s.solePanel(s.Alex, has("6543", linkTo(s, moved)))
}

func TestTwoMatchesHaveAPanelEach(t *testing.T) {
	s := open(t)
	first := s.Alex.Click(s.codeDuel(), "Guess").Privately()
	other := s.Riley.Click(s.Alex.Slash("needle opponent:Riley").Public(), "Accept").Public()
	second := s.Alex.Slash("guess text:1 1").Privately("You played")
	s.settled(other)
	if all := privateTo(s.Alex); len(all) != 2 || all[0].ID != first.ID || all[1].ID != second.ID {
		t.Errorf("the channel holds:\n%s", s.General)
	}
}

func TestADoubleTapLeavesOnePanelThatWorks(t *testing.T) {
	s := open(t)
	board := s.codeDuel()
	taps := []*playground.Action{s.started(s.Alex.Person.Click(board, "Guess")), s.started(s.Alex.Person.Click(board, "Guess"))}
	for _, tap := range taps {
		s.Await(tap, nil)
	}
	pad := s.solePanel(s.Alex, has())
	for _, peg := range "3456" {
		pad = s.Alex.Click(pad, string(peg)).Privately()
	}
	s.Alex.ClickStale(pad, "Submit").Privately("You played")
	refused := s.Alex.ClickStale(pad, "Submit").Privately("not your turn", "Your code is")
	s.Sam.Slash("guess text:6543")
	s.redrawn(refused, offers("3"))
}

func TestAPeekStaysBesideTheBoardToTheEnd(t *testing.T) {
	s := open(t)
	peek := s.Sam.Click(s.codeDuel(), "My code").Privately("2222")
	s.Alex.Slash("guess text:3456")
	s.settled(s.Sam.Slash("guess text:6543").Public())
	s.skip(6 * time.Minute)
	if peek = s.redrawn(peek, has("2222", "Nobody moved in time")); peek.Has("6543") || peek.Has("1111") {
		t.Errorf("the peek has become another view:\n%s", peek)
	}
}

func TestADraftOutlastsTheOtherSidesMoveButNotOnesOwn(t *testing.T) {
	s := open(t)
	pad := s.Alex.Click(s.codeDuel(), "Guess").Privately()
	s.Alex.Click(pad, "5").Privately()
	pad = s.Alex.Click(pad, "6").Privately("56")
	s.Sam.Slash("guess text:3333")
	s.redrawn(pad, has("56"))
	s.Alex.Slash("guess text:4444").Public("3333", "4444")
	s.General.WaitGone(pad)
}

func TestAClickThatOvertakesTheAnswerKeepsItsPanel(t *testing.T) {
	s := open(t)
	board := s.codeDuel()
	var slowed atomic.Bool
	s.SetFault(func(c playground.Call) (f playground.Fault) {
		if c.Route == playground.RouteCallback && !slowed.Swap(true) {
			f.DelayAnswer = 200 * time.Millisecond
		}
		return f
	})
	pad := s.Alex.Click(board, "Guess").Privately()
	s.Alex.Click(pad, "5").Privately("5___")
	s.stop() // which waits for both answers
	if left := privateTo(s.Alex); len(left) != 1 || left[0].ID != pad.ID {
		t.Errorf("the panel is not left:\n%s", s.General)
	}
}

// entangle makes a quantum move: the first tap on one message, and the second on the panel.
func entangle(p playtest.Person, on Message, first, second int) Message {
	return mark(p, mark(p, on, first).Privately(), second).Privately("You played")
}

func TestTwoStepMovesShareOnePanel(t *testing.T) {
	s := open(t)
	board := s.challenge(s.Alex, s.Sam, Args{"variant": "quantum"})
	alex := entangle(s.Alex, board, 1, 2)
	sam := entangle(s.Sam, s.General.WaitOn(board, has("**Sam** to move")), 3, 4)
	if again := entangle(s.Alex, s.redrawn(alex, has("**Alex** to move")), 5, 6); again.ID != alex.ID {
		t.Errorf("the move went on\n%s", again)
	}
	entangle(s.Sam, s.redrawn(board, has("**Sam** to move", "x3")), 7, 8)
	s.General.WaitGone(sam)
	// A question's message takes the panel's place.
	offer := s.Alex.Click(s.Alex.Click(alex, "Offer draw").Privately("Offer a draw"), "Offer draw").Privately("Your offer", "**Alex** to move")
	s.solePanel(s.Alex, func(m Message) bool { return m.ID == offer.ID })
}

func TestAReceiptGoesOnceTheMatchMovesOn(t *testing.T) {
	s := open(t)
	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4)
	receipt := s.Alex.Click(s.Alex.Click(board, "Offer draw").Privately(), "Offer draw").Privately("Your offer")
	if link, _ := receipt.Control("Board"); link.URL != linkTo(s, board) {
		t.Errorf("the receipt does not lead to the board:\n%s", receipt)
	}
	mark(s.Alex, board, 2).Public()
	s.General.WaitGone(receipt)
}

func TestAVoterKeepsOneLineThatOthersVotesLeaveAlone(t *testing.T) {
	s := open(t)
	x, o := s.teams("tictactoe")
	a, b := x.members[0], x.members[1]
	line := mark(a, x.board, 5).Privately("Your vote for `5` is in")
	mark(b, x.board, 1).Privately()
	s.redrawn(x.board, has("`5` ×1, `1` ×1"))
	s.settled(x.board)
	if now := s.Latest(line); now.Edits > line.Edits || now.Has("Tic-tac-toe") {
		t.Errorf("the line has become\n%s", now)
	}
	mark(a, x.board, 1).Public("`1` ×2")
	line = s.redrawn(line, has("Your vote for `1` is in"))
	s.skip(21 * time.Second)
	line = s.redrawn(line, has("You voted for `1`, and that vote has closed"))
	s.decide(o, 5)
	mark(a, x.WaitOn(x.board, showing(1, 1)), 9).Public("`9` ×1")
	line = s.redrawn(line, has("Your vote for `9` is in"))
	o.members[0].Click(o.members[0].Slash("resign").Privately(), "Vote to resign").Privately("Your vote decided it")
	if s.solePanel(a, has("resigned", "wins!")).ID != line.ID {
		t.Errorf("the line was replaced:\n%s", x)
	}
}

func TestAPanelThatWouldGoStaleIsDeletedBeforeItsTokenEnds(t *testing.T) {
	s := open(t)
	board := s.challenge(s.Alex, s.Sam, Args{"variant": "quantum", "pace": "slow"})
	waiting := entangle(s.Alex, board, 1, 2)
	building := mark(s.Sam, s.General.WaitOn(board, has("**Sam** to move")), 3).Privately()
	s.settled(board)
	// The look over the panels may be under way, and then comes round again.
	s.skip(13 * time.Minute)
	skips := 0
	s.eventually("the waiting panel is gone", func() bool {
		if skips++; skips%50 == 0 && skips <= 400 {
			s.skip(5 * time.Second)
		}
		return len(privateTo(s.Alex)) == 0
	})
	s.General.WaitGone(waiting)
	s.skip(time.Hour)
	renewed := mark(s.Sam, building, 4).Privately("You played")
	entangle(s.Alex, s.redrawn(board, has("**Alex** to move")), 5, 6)
	s.redrawn(renewed, has("**Sam** to move"))
	if refused := s.Stats().Forbidden; refused > 0 {
		t.Errorf("%d calls were refused", refused)
	}
}

func TestARestartLeavesOnlyThePanelsThatCanBePlayedOn(t *testing.T) {
	s := open(t)
	board := s.codeDuel()
	waiting := s.Alex.Slash("guess text:3456").Privately("You played")
	pad := s.Sam.Click(board, "Guess").Privately()
	s.settled(board)
	s.restart()
	s.General.WaitGone(waiting)
	pad = keyIn(s.Sam, pad, "6543").Privately("3456")
	s.Sam.Click(s.redrawn(board, has("17 guesses left")), "Guess").Privately("Pick 4 pegs")
	s.General.WaitGone(pad)
}

func TestProcessesKeepOnePanelBetweenThem(t *testing.T) {
	s := open(t)
	board := s.codeDuel()
	stop := s.balance(2)
	// The processes take turns to answer, and only the one that made a panel can delete it.
	s.Alex.Click(board, "Guess").Privately()
	pad := s.Alex.Click(board, "Guess").Privately()
	skips := 0
	s.eventually("one panel is left", func() bool {
		if skips++; skips%10 == 0 && skips <= 1000 {
			s.skip(time.Second)
		}
		return len(privateTo(s.Alex)) == 1
	})
	// The first process takes the panel over, and the second then leaves it alone.
	s.Alex.Click(pad, "4").Privately("4_")
	s.Sam.Slash("guess text:3333").Privately()
	s.settled(board)
	stop()
	if left := privateTo(s.Alex); len(left) != 1 || left[0].ID != pad.ID || !left[0].Has("4_") {
		t.Errorf("the channel holds:\n%s", s.General)
	}
}

func TestAMoveOnAPanelCostsOneCallAndOneForTheBoardAndEachOtherPanel(t *testing.T) {
	s := open(t)
	board := s.challenge(s.Alex, s.Sam, Args{"variant": "quantum"})
	alex := entangle(s.Alex, board, 1, 2)
	sam := mark(s.Sam, s.General.WaitOn(board, has("**Sam** to move")), 3).Privately()
	routes := routesOf(s.costOf(board, func() {
		mark(s.Sam, sam, 4).Privately()
		s.redrawn(alex, has("**Alex** to move"))
	}))
	if len(routes) != 2 || routes[playground.RouteCallback] != 1 || routes[playground.RouteTokenEdit] != 2 {
		t.Errorf("the calls were %v", routes)
	}
}
