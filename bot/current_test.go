package bot

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/records"
)

// wantSteps checks how many moves each of some matches has had.
func (s *stage) wantSteps(want []int, boards ...Message) {
	s.t.Helper()
	var got []int
	for _, board := range boards {
		got = append(got, s.steps(s.matchID(board)))
	}
	if !slices.Equal(got, want) {
		s.t.Errorf("the matches have had %v moves, want %v", got, want)
	}
}

func TestWhatTheCurrentMatchRefusesIsOnlyOfferedToOthers(t *testing.T) {
	s := open(t)
	rated := s.challenge(s.Alex, s.Sam)
	s.Alex.Slash("connect4").Public()
	offer := s.Alex.Slash("move text:8").Refused("not a column", "meant for one of these")
	s.wantSteps([]int{0}, rated)
	s.Alex.Click(offer, "1. Tic-tac-toe vs Sam").Privately("You played `8`")
	s.Alex.ClickStale(offer, "1. Tic-tac-toe vs Sam").Refused("not your turn")
	s.wantSteps([]int{1}, rated)
}

func TestAMoveTypedTwiceIsPlayedOnce(t *testing.T) {
	s := open(t)
	older, newer := s.challenge(s.Alex, s.Sam), s.challenge(s.Alex, s.Riley)
	s.Alex.Slash("move text:5").Public("Riley")
	s.Alex.Slash("move text:5").Refused("not your turn", "Sam")
	s.wantSteps([]int{0, 1}, older, newer)
}

func TestPickingAMatchMakesItCurrent(t *testing.T) {
	suggestion := func(s *stage, typed string) playground.Choice {
		all := s.Alex.Suggest("move", "text", typed)
		return all[slices.IndexFunc(all, func(c playground.Choice) bool { return strings.Contains(c.Name, "vs Sam") })]
	}
	for name, play := range map[string]func(*stage){
		"in the list of /board": func(s *stage) {
			s.Alex.Click(s.Alex.Slash("board").Privately("Which one"), "3").Public("Sam")
			s.restart()
			s.Alex.Slash("move text:5").Public()
		},
		"by a suggestion's value": func(s *stage) { s.Alex.Slash("move", Args{"text": fmt.Sprint(suggestion(s, "5").Value)}).Public() },
		"by a suggestion's name":  func(s *stage) { s.Alex.Slash("move", Args{"text": suggestion(s, "5").Name}).Public() },
		"by a suggestion with no text": func(s *stage) {
			s.Alex.Slash("move", Args{"text": fmt.Sprint(suggestion(s, "").Value)}).Public("Sam")
			s.Alex.Slash("move text:5").Public()
		},
		"by a suggestion that is refused": func(s *stage) {
			s.Alex.Slash("move", Args{"text": fmt.Sprint(suggestion(s, "zz").Value)}).Refused("zz")
			s.Alex.Slash("move text:5").Public()
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := open(t)
			boards := []Message{s.challenge(s.Alex, s.Sam), s.challenge(s.Alex, s.Riley), s.challenge(s.Alex, s.Jordan)}
			play(s)
			s.wantSteps([]int{1, 0, 0}, boards...)
		})
	}
}

func TestEqualSuggestionsAreToldApart(t *testing.T) {
	s := open(t)
	older, newer := s.challenge(s.Alex, s.Sam), s.challenge(s.Alex, s.Sam)
	s.Alex.Slash("move", Args{"text": s.Alex.Suggest("move", "text", "5")[1].Name}).Public()
	s.wantSteps([]int{1, 0}, older, newer)
	s.Alex.Slash("move", Args{"text": "5 ← a match of long ago"}).Refused("out of date")
}

func TestATypedWordGivesUpNoOtherGame(t *testing.T) {
	s := open(t)
	code := s.Alex.Slash("mastermind").Public()
	s.Alex.Slash("guess", s.miss(code, 0)).Public()
	s.Alex.Slash("tictactoe").Public()
	s.Alex.Slash("move text:quit").Privately("Resign ⭕ Tic-tac-toe?")
	if m := s.stored(code); m.Phase != records.Live {
		t.Errorf("Mastermind ended as %+v", m.End)
	}
}

func TestAChannelMatchTakesNoTextFromThoseWhoPlaySomethingElse(t *testing.T) {
	s := open(t)
	alex, sam := s.Alex.In(s.Red), s.Sam.In(s.Red)
	puzzle, own := alex.Slash("daily game:needle").Privately(), sam.Slash("needle").Public()
	first, second := s.teams("needle")
	alex.Slash("guess", s.miss(puzzle, 0)).Privately("Daily")
	sam.Slash("guess", s.miss(own, 0)).Public("Sam")
	for _, side := range s.stored(first.board).Sides {
		if len(side.Voters) > 0 {
			t.Errorf("there are voters: %v", side.Voters)
		}
	}
	// Someone with nothing else here has one candidate.
	mover := []team{first, second}[s.stored(first.board).Turns[0].Seat]
	s.Riley.In(mover.Channel).Slash("guess text:50 50").Privately("Your vote")
}

func TestATimerDoesNotChangeTheCurrentMatch(t *testing.T) {
	s := open(t)
	series := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam, Args{"first_to": "2"}), firstWins...)
	other := s.challenge(s.Sam, s.Riley)
	s.skip(11 * time.Second)
	s.General.WaitOn(series, has("game 2"))
	s.Sam.Slash("move text:5").Public("Riley")
	s.wantSteps([]int{5, 1}, series, other)
}

func TestTextForAMatchThatHasJustEndedIsNotPlayedElsewhere(t *testing.T) {
	s := open(t)
	waiting := s.challenge(s.Alex, s.Riley)
	ending := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4)
	s.Sam.Click(s.Sam.Click(ending, "Resign").Privately(), "Resign")
	s.Alex.Slash("move text:5").Refused("has just ended", "Riley")
	s.wantSteps([]int{0}, waiting)
	s.skip(3 * time.Minute)
	s.Alex.Slash("move text:5").Public("Riley")
}

func TestHostWordsAndCodesAreReadAsPhonesTypeThem(t *testing.T) {
	s := open(t)
	s.Alex.Slash("mastermind opponent:Sam").Public()
	s.Sam.Slash("move", Args{"text": "Accept."}).Public("to move")
	s.Riley.Slash("mastermind").Public()
	s.Riley.Slash("move", Args{"text": "colors\u00a0only"}).Public("▫️\n")
	invitation := s.Jordan.Slash("versus invite").Public()
	s.Kai.Slash("versus join", Args{"code": "“" + strings.ToLower(s.stored(invitation).Code) + "”.\u200b"}).Public("to move")
}

func TestResigningAsksAgainWhenItHasComeToCost(t *testing.T) {
	s := open(t)
	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1)
	question := s.Alex.Slash("resign").Privately("counts for nothing")
	mark(s.Sam, board, 5).Public()
	again := s.Alex.Click(question, "Resign").Privately("counts as a loss")
	s.Alex.Click(question, "Resign").Privately("counts as a loss")
	if again.ID == question.ID || s.stored(board).Phase != records.Live {
		t.Fatal("a second tap on the same button resigned")
	}
	s.Alex.Click(again, "Resign").Privately("You have left")
	s.General.WaitOn(board, has("**Sam** wins"))
}
