package bot

import (
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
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

func TestAPrivateViewFollowsTheMatchToItsEnd(t *testing.T) {
	s := open(t)
	board := s.codeDuel()
	peek := s.Sam.Click(board, "My code").Privately("2222")
	pad := s.Sam.Click(board, "Guess").Privately()
	s.Alex.Slash("guess text:3456")
	s.Sam.Slash("guess text:6543")
	if pad = s.redrawn(pad, has("2222", "6543")); pad.Has("1111") {
		t.Errorf("the view gives the other code away:\n%s", pad)
	}
	s.skip(6 * time.Minute)
	if peek = s.redrawn(peek, has("2222", "Nobody moved in time")); peek.Has("6543") {
		t.Errorf("the peek has become another view:\n%s", peek)
	}
}

func TestAPrivateDraftLastsUntilItsMoveIsMade(t *testing.T) {
	s := open(t)
	pad := s.Alex.Click(s.codeDuel(), "Guess").Privately()
	s.Alex.Click(pad, "5").Privately()
	pad = s.Alex.Click(pad, "6").Privately("56")
	s.Sam.Slash("guess text:3333")
	pad = s.redrawn(pad, has("56"))
	s.Alex.Slash("guess text:4444")
	s.redrawn(pad, func(m Message) bool { return m.Has("4444") && !m.Has("56_") })
}

func TestAPrivateViewIsLeftAloneOnceReplacedOrExpired(t *testing.T) {
	s := open(t)
	board := s.codeDuel()
	pad := s.Alex.Click(board, "Guess").Privately()
	for _, peg := range "3456" {
		s.Alex.Click(pad, string(peg)).Privately()
	}
	replaced := s.Alex.Click(pad, "Submit").Privately("You played")
	view := s.Sam.Click(board, "Guess").Privately()
	s.Sam.Slash("guess text:6543")
	view = s.redrawn(view, has("6543"))
	s.settled(board)
	s.skip(16 * time.Minute)
	s.soleBoard(s.General, has("Nobody moved in time"))
	s.stop()
	for _, m := range []Message{replaced, view} {
		if now := s.Latest(m); now.Content != m.Content {
			t.Errorf("a private message became\n%s", now)
		}
	}
	if refused := s.Stats().Forbidden; refused > 0 {
		t.Errorf("%d calls were refused", refused)
	}
}

func TestAMoveCostsOneCallAndOneForEachFreshView(t *testing.T) {
	s := open(t)
	board := s.codeDuel()
	var views []Message
	for range 5 {
		views = append(views, s.Sam.Click(board, "My code").Privately())
	}
	s.settled(board)
	calls := s.CallsDuring(func() {
		s.Alex.Click(s.Alex.Slash("resign").Privately(), "Resign")
		for _, view := range views[2:] {
			s.redrawn(view, has("resigned"))
		}
		s.settled(board)
		s.stop()
	})
	routes := map[playground.Route]int{}
	for _, c := range calls {
		routes[c.Route]++
	}
	// The board's edit, and one for each of a person's three latest views.
	if len(routes) != 2 || routes[playground.RouteCallback] != 2 || routes[playground.RouteTokenEdit] != 1+3 {
		t.Errorf("the calls were %v", routes)
	}
}
