package bot

import (
	"testing"
	"time"
)

func TestABoardAddsTheUsernameWhereANameTellsNobodyApart(t *testing.T) {
	s := open(t)
	s.Home.SetNick(s.Sam.Person, "Robin")
	for _, c := range [][3]string{
		{"Robin", "**Robin (sam)**", "**Robin (riley)**"},
		{"\u3164", "**Robin**", "**riley**"},
		{s.Bot.Name(), "**Robin**", "**" + s.Bot.Name() + " (riley)**"},
	} {
		s.Home.SetNick(s.Riley.Person, c[0])
		if board := s.challenge(s.Sam, s.Riley); !board.Has(c[1], c[2]) {
			t.Errorf("with the nickname %q, the board is\n%s", c[0], board)
		}
	}
}

func TestAnyInteractionBringsANewNicknameToLiveBoards(t *testing.T) {
	s := open(t)
	board := s.challenge(s.Sam, s.Riley)
	s.Home.SetNick(s.Riley.Person, "Rook")
	s.Riley.Slash("help").Privately()
	s.skip(2 * time.Second)
	s.General.WaitOn(board, has("**Rook**"))
	s.Jordan.Slash("help").Privately()
	s.wantNoTrace(s.Jordan.ID)
}

func TestAReviewLosesANameThatAnAdminCleared(t *testing.T) {
	s := open(t)
	s.Sam.Slash("profile name:Rude").Privately()
	board := alternate(s.Sam, s.Riley, s.challenge(s.Sam, s.Riley), 1, 4, 2, 5, 3)
	s.Riley.Click(board, "Review").Privately("Rude")
	s.Alex.Pick(govern(s.Alex, "Names"), "", "Sam").Privately()
	if review := s.Riley.Click(board, "Review").Privately("Sam"); review.Has("Rude") {
		t.Errorf("the name stays in\n%s", review)
	}
}
