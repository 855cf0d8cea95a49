package bot

import (
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/ui/control"
	"github.com/parlor/parlor/internal/ui/panels"
)

func TestAChosenNameIsShownWithTheUsernameInOneServer(t *testing.T) {
	s := open(t)
	board := s.challenge(s.Sam, s.Riley)
	page := s.Sam.Slash("profile").Privately("Your profile", "Sam")
	s.Sam.Submit(s.Sam.Click(page, "Choose a name"), " Ｃaptain  Peg ").Privately("Captain Peg (sam)", "Saved")
	s.General.WaitOn(board, has("**Captain Peg (sam)**"))
	s.Sam.In(s.Lobby).Slash("tictactoe").Public("**Sam**")
	s.Sam.InDM().Slash("profile name:Peg").Refused("for each server")

	for _, clear := range []func() Message{
		func() Message { return s.Sam.Click(s.Sam.Slash("profile").Privately(), "Clear my name").Privately() },
		func() Message { return s.Sam.Slash("profile name:Sam").Privately() },
		func() Message { return s.Sam.Submit(s.Sam.Click(page, "Choose a name"), "").Privately() },
	} {
		s.Sam.Slash("profile name:Peg").Privately("Peg (sam)")
		if cleared := clear(); cleared.Has("Peg") {
			t.Errorf("the name stays in\n%s", cleared)
		}
	}
}

func TestAChosenNameCannotPassForAnother(t *testing.T) {
	s := open(t)
	s.Home.SetNick(s.Riley.Person, "The Rook")
	s.Riley.Slash("profile name:Castle").Privately()
	for name, cause := range map[string]string{
		"Riley (riley)": "brackets", "R1ley": "another member", "the_rook": "another member", "Cástle": "another member",
		"C\u200bastle": "another member", "Riley\u3164": "signs", "R\u0456ley": "alphabets",
		s.Bot.Name(): "for mine", "Admin": "official", "Someone": "official",
		"Parlor Bot": "for mine", "Server Admin": "official", strings.Repeat("x", 21): "up to 20",
	} {
		s.Sam.Slash("profile pings:false", Args{"name": name}).Refused(cause)
	}
	if left := s.traces(s.Sam.ID); len(left) > 0 {
		t.Errorf("refusals stored %q", left)
	}
	for _, name := range []string{"ジョン・スミス", "Gal·la", "ශ්\u200dරී", "അവന്\u200d", "علی\u200cرضا"} {
		s.Sam.Slash("profile", Args{"name": name}).Privately(name + " (sam)")
	}
	s.Riley.Slash("profile name:CASTLE").Privately("CASTLE (riley)")
	s.Kai.Slash("profile name:Castle").Privately("Castle (kai)")
}

func TestAProfileStopsChallengesAndPings(t *testing.T) {
	s := open(t)
	page := s.Sam.Click(s.Sam.InDM().Slash("profile").Privately(), "Stop challenges").Privately("**Challenges:** off")
	s.Alex.Slash("tictactoe opponent:Sam").Refused("switched challenges off")
	s.Sam.Click(page, "Stop pings").Privately("**Turn pings:** off")

	board := s.challenge(s.Sam, s.Alex, Args{"pace": "slow"})
	s.settled(alternate(s.Sam, s.Alex, board, 1, 2))
	s.skip(23 * time.Hour)
	s.eventually("the warning has passed", func() bool { return s.stored(board).Turns[0].Warn == 0 })
	s.settled(board)
	if pings := s.Sam.Pings(); len(pings) > 0 {
		t.Errorf("Sam was pinged in\n%s", s.General)
	}

	s.Sam.Slash("profile pings:true challenges:true").Privately("**Turn pings:** on", "anyone can send one")
	s.settled(alternate(s.Sam, s.Alex, board, 3, 4))
	s.Alex.Slash("tictactoe opponent:Sam").Public()
	if pings := s.Sam.Pings(); len(pings) != 2 {
		t.Errorf("Sam has %d pings, want one for the turn and one for the challenge", len(pings))
	}
}

func TestTheDisplayModeCarriesIntoNewGames(t *testing.T) {
	s := open(t)
	s.Sam.Pick(s.Sam.Slash("profile").Privately(), control.Spell(panels.ProfileVerb, "display"), "Pegs as digits").Privately("Saved")
	s.Riley.Slash("profile display:colors").Privately("Saved")
	if got := s.stored(s.Sam.In(s.Lobby).Slash("mastermind").Public()).LookIn(s.Lobby.ID).Display; got != games.ShowDigits {
		t.Errorf("Sam's board shows %q", got)
	}
	if got := s.stored(s.Riley.Slash("daily").Privately()).Sides[0].Look.Display; got != games.ShowColors {
		t.Errorf("Riley's puzzle shows %q", got)
	}
}

func TestTheDisplayModeReachesGamesUnderWay(t *testing.T) {
	s := open(t)
	board, puzzle := s.Sam.Slash("mastermind").Public(), s.Sam.Slash("daily game:mastermind").Privately()
	s.Sam.Slash("profile display:digits").Privately("Saved")
	if onBoard, inPuzzle := s.stored(board).LookIn(s.General.ID), s.stored(puzzle).Sides[0].Look; onBoard.Display != games.ShowDigits || inPuzzle.Display != games.ShowDigits {
		t.Errorf("the board shows %q and the puzzle %q", onBoard.Display, inPuzzle.Display)
	}
}
