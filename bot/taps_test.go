package bot

import (
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/records"
)

// stallClock keeps a loaded machine from stretching the time since the last tap.
func (s *stage) stallClock() { s.skip(-time.Minute) }

func TestKeypadTapsCountBeforeTheMessageShowsThem(t *testing.T) {
	s := open(t)
	duel := s.Riley.Click(s.Sam.Slash("mastermind opponent:Riley").Public(), "Accept").Public()
	s.Sam.Click(duel, "Random")
	s.Riley.Click(duel, "Random")
	private := s.Sam.Click(s.General.WaitOn(duel, offers("Guess")), "Guess").Privately()
	for _, pad := range []Message{private, s.Sam.Slash("mastermind").Public(), s.Sam.Slash("daily").Privately()} {
		var last Message
		for _, peg := range "123" {
			last = s.Sam.ClickStale(pad, string(peg)).Message
			s.stallClock()
		}
		if !last.Has("123_") {
			t.Errorf("after three quick taps the keypad is\n%s", last)
		}
		s.skip(3 * time.Minute)
	}
}

func TestAKeypadTapAfterAPauseActsOnWhatIsShown(t *testing.T) {
	s := open(t)
	empty := s.Alex.Slash("mastermind").Public()
	first := s.Alex.Click(empty, "1")
	s.stallClock()
	s.restart()
	first.Action.Redeliver()
	s.Alex.ClickStale(empty, "2").Public("`12__")
	s.skip(10 * time.Second)
	s.Alex.ClickStale(empty, "3").Public("`3___")
	// The keys of earlier versions hold the whole draft.
	s.Alex.Forge(empty, "1:g:"+s.matchID(empty)+":0.0:3:draft:54__").Public("`54__")
}

func TestADoubleTapOnANeedlePickerSpendsNoGuess(t *testing.T) {
	s := open(t)
	board := s.Alex.Slash("needle").Public()
	if s.secretOf(board) == "0,0" {
		t.Skip("the needle lay at the point tapped")
	}
	for range 3 { // the tens and ones of x, and the tens of y
		s.Alex.ClickAt(board, 0, 0).Public("Guess 1")
	}
	s.stallClock()
	s.Alex.ClickAt(board, 0, 0).Refused("double tap")
	s.skip(time.Minute + time.Second)
	s.Alex.ClickAt(board, 0, 0).Public("(0,\u00a00)")
	s.Alex.Slash("guess text:0 0").Refused("was guess 1 already")
	if steps := s.stored(board).Sides[0].Step; steps != 1 {
		t.Errorf("%d guesses are spent, want 1", steps)
	}
}

func TestADoubleTapOnABoardOfUltimateMarksNoCell(t *testing.T) {
	s := open(t)
	board := s.Alex.Slash("tictactoe variant:ultimate symbol:X").Public()
	mark(s.Alex, board, 5).Public("board 5")
	s.stallClock()
	mark(s.Alex, board, 5).Refused("double tap")
	if m := s.stored(mark(s.Alex, board, 4).Public()); m.Sides[m.Home].Step != 1 {
		t.Errorf("%d moves are made, want 1", m.Sides[m.Home].Step)
	}
}

func TestARepeatInTheDailyCostsNoGuess(t *testing.T) {
	s := open(t)
	code := s.secretOf(s.Alex.Slash("daily game:mastermind").Privately())
	s.Alex.Slash("guess", Args{"text": unlike(code)}).Privately("17 guesses left")
	s.Alex.Slash("guess", Args{"text": strings.Join(strings.Split(unlike(code), ""), "–")}).Refused("was guess 1 already")
	s.Alex.Slash("guess", Args{"text": code}).Privately("Solved in **2**")
}

func TestAStoredVoteForARepeatIsHeldAgain(t *testing.T) {
	s := open(t)
	first, second := s.teams("mastermind/grand")
	first.members[0].Slash("guess text:11111111").Privately("Your vote")
	second.members[0].Slash("guess text:11111111").Privately("Your vote")
	s.skip(21 * time.Second)
	second.WaitOn(second.board, has("17 guesses left"))
	first.members[0].Slash("guess text:11111111").Refused("was guess 1 already")
	first.members[0].Slash("guess text:22222222").Privately("Your vote")
	err := records.Update(t.Context(), s.bot.store, func(tx *records.Tx) error {
		key := records.MatchKey(s.matchID(first.board))
		m := key.Get(tx)
		m.Turn(0).Vote.Proposals[0].Move = "11111111"
		key.Put(tx, m)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	s.skip(21 * time.Second)
	first.members[1].Slash("guess text:33333333").Privately("Your vote for `33333333` is in")
}
