package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
)

func TestASpectatorFollowsAChannelMatchWithoutItsVotes(t *testing.T) {
	s := open(t)
	x, o := s.teams("tictactoe")
	mark(x.members[0], x.board, 5).Privately("Your vote")
	x.WaitOn(x.board, has("Votes:"))
	view := s.Riley.Slash("spectate").Privately("Watching", "to move")
	if strings.Contains(strings.ToLower(view.String()), "vote") {
		t.Errorf("the spectator sees\n%s", view)
	}
	s.decide(x, 5)
	s.General.WaitOn(view, showing(1, 0))

	s.skip(4 * time.Minute)
	s.restart()
	s.Riley.Click(view, "Keep watching").Privately("Watching")
	s.decide(o, 1)
	s.General.WaitOn(view, showing(1, 1))
}

func TestASpectatorHasNoControls(t *testing.T) {
	forEachGame(t, func(s *stage, t *testing.T, game string) {
		s.begun(game)
		view := s.Riley.In(s.Red).Slash("spectate").Privately("Alex", "Sam")
		for _, c := range view.Controls() {
			if strings.HasPrefix(c.CustomID, "1:g:") && !c.Disabled {
				t.Errorf("the spectator can press %+v", c)
			}
		}
	})
}

func TestASpectatorSeesNoSecret(t *testing.T) {
	s := open(t)
	s.Sam.Click(s.Alex.Slash("mastermind preset:grand opponent:Sam").Public(), "Accept").Public()
	s.Alex.Slash("move text:90817263").Privately()
	for _, view := range []Message{s.Riley.Slash("spectate").Privately(), s.Alex.Slash("spectate").Privately()} {
		if !view.Has(strings.Split(s.General.Public()[0].Content, "\n")[1]) || strings.Contains(view.Content, "90817263") {
			t.Errorf("the spectator sees\n%s", view)
		}
	}
}

func TestTheServersListHasOnlyWhatTheAskerCanSee(t *testing.T) {
	s := open(t)
	s.Red.Deny(s.Riley.Person, playground.ViewChannel)
	hidden := s.Alex.In(s.Red).Slash("connect4").Public()
	s.Alex.In(s.Channel(s.Games.AddPrivateThread("den", s.Alex.Person, s.Bot))).Slash("mastermind").Public()
	s.Kai.Slash("needle").Public()
	s.Riley.Slash("board server:true").Privately("No match is under way")

	invitation := s.Sam.In(s.Thread).Slash("tictactoe open:true").Public()
	s.settled(invitation)
	for i := range 6 {
		s.Person(s.AddPerson(fmt.Sprint("guest", i), s.Home), s.Games).Slash("needle").Public()
	}
	list := s.Riley.Click(s.Riley.Slash("board").Privately("No match"), "Matches in this server").
		Privately("`1` ⭕", "Open to anyone: https://discord.com/channels/"+s.Home.ID+"/"+s.Thread.ID+"/"+invitation.ID, "Page 1 of 2")
	list = s.Riley.Click(list, "Next").Privately("`7`", "Page 2 of 2")
	if list.Has("`8`") {
		t.Errorf("the list has too much:\n%s", list)
	}
	s.Riley.Forge(list, "1:watch:"+s.matchID(hidden)).Refused("not in a channel that you can see")
	s.Riley.Click(s.Riley.Click(list, "Watch 7").Privately("Watching", "guest0"), "All matches").Privately("Page 1 of 2")
	s.Alex.Slash("board server:true").Privately("Four in a row", "Mastermind")
	s.Alex.InDM().Slash("spectate").Refused("matches of a server")
}

func TestASpectatorKeepsTheirOwnDisplay(t *testing.T) {
	s := open(t)
	guess, pegs := "1122", "🔴🔴🟠🟠"
	if s.secretOf(s.Alex.Slash("mastermind").Public()) == guess {
		guess, pegs = "2211", "🟠🟠🔴🔴"
	}
	s.Alex.Slash("guess", Args{"text": guess}).Public(pegs)
	s.Riley.Slash("profile display:digits").Privately()
	if view := s.Riley.Slash("spectate").Privately(guess); view.Has(pegs) {
		t.Errorf("the spectator sees\n%s", view)
	}
}
