package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestAFullBoardHasResignAndADrawOffer(t *testing.T) {
	s := open(t)
	board := s.challenge(s.Alex, s.Sam, Args{"variant": "5x5"})
	s.Alex.ClickAt(board, 0, 0).Public()
	s.Sam.ClickAt(board, 4, 4).Public()
	s.Alex.Click(s.Alex.Click(board, "Offer draw").Privately(), "Offer draw")
	s.General.WaitOn(board, offers("Accept draw"))
	s.Sam.Click(s.Sam.Click(board, "Resign").Privately("counts as a loss"), "Resign")
	s.General.WaitOn(board, has("**Sam** resigned", "**Alex** wins"))
}

func TestAVotesButtonsNeverCrowdOutResign(t *testing.T) {
	s := open(t)
	x, o := s.teams("tictactoe/5x5")
	for i, side := range []team{x, o} {
		side.members[0].Slash("move", Args{"text": []string{"a1", "e5"}[i]}).Privately()
		s.skip(21 * time.Second)
		s.eventually("the vote has closed", func() bool { return s.stored(x.board).Sides[i].Step == 1 })
	}
	x.WaitOn(x.board, showing(1, 1))
	for i := range 4 {
		s.Person(s.AddPerson(fmt.Sprint("voter", i), s.Home), x.Channel).Slash("move", Args{"text": fmt.Sprint("b", i+1)}).Privately()
	}
	board := s.redrawn(x.board, func(m Message) bool { return strings.Count(m.Content, "×1") == 4 })
	if !offers("Resign")(board) || !offers("Offer draw")(board) || !offers("Vote b1")(board) {
		t.Errorf("the board is\n%s", board)
	}
}

func TestTheSealIsSmallPrintAtTheFootOfTheBoardAlone(t *testing.T) {
	s := open(t)
	board := s.Sam.Click(s.Alex.Slash("needle opponent:Sam").Public(), "Accept").Public()
	if lines := strings.Split(board.Content, "\n"); !strings.HasPrefix(lines[len(lines)-1], "-# Seal ") {
		t.Errorf("the board is\n%s", board)
	}
	if panel := s.Alex.Slash("guess text:1 1").Privately(); panel.Has("Seal") {
		t.Errorf("the panel is\n%s", panel)
	}
}
