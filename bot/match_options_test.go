package bot

import (
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
)

// begun starts a match between Alex and Sam, and has both move.
func (s *stage) begun(line string) (id string) {
	s.t.Helper()
	id = s.matchID(s.Sam.Click(s.Alex.Slash(line+" opponent:Sam").Public(), "Accept").Public())
	for range 4 {
		s.typeMove(s.mover(id), id)
	}
	return id
}

// mover returns Alex or Sam, whoever is to move.
func (s *stage) mover(id string) playtest.Person {
	if m := s.peek(id).Match; m.Sides[m.Turns[0].Seat].User == s.Alex.ID {
		return s.Alex
	}
	return s.Sam
}

func offerDraw(p playtest.Person) {
	p.Click(p.Slash("move text:draw").Privately("Offer a draw in"), "Offer draw").Privately("Your offer is on the board")
}

func TestADrawIsAgreed(t *testing.T) {
	forEachGame(t, func(s *stage, t *testing.T, game string) {
		id := s.begun(game)
		offerDraw(s.Alex)
		board := s.General.Wait(func(m Message) bool { return !m.Private && m.Has("**Alex** offers a draw") })
		s.Alex.Click(board, "Accept draw").Refused("already")
		s.Riley.Click(board, "Accept draw").Refused("someone else's")
		s.restart()
		s.Sam.Click(s.Sam.Click(board, "Accept draw").Privately("offers a draw"), "Accept draw").Privately("You have agreed")
		s.General.WaitOn(board, has("draw by agreement"))
		if m := s.peek(id).Match; m.Sides[0].Outcome != games.Draw || m.Sides[1].Outcome != games.Draw {
			t.Errorf("the sides end as %+v", m.Sides)
		}
		if secret := s.secretOf(board); secret != "" {
			s.Sam.Click(board, "Review").Privately("Fair secret", secret)
		}
		s.Sam.Click(board, "Rematch").Public("challenges")
	})
}

func TestADrawOfferCannotPester(t *testing.T) {
	s := open(t)
	s.challenge(s.Riley, s.Jordan)
	s.Riley.Slash("move text:draw").Refused("once both have moved")

	board := s.Sam.Click(s.Alex.Slash("connect4 opponent:Sam").Public(), "Accept").Public()
	id := s.matchID(board)
	first := s.mover(id)
	drop := func(columns ...string) {
		for _, column := range columns {
			s.mover(id).Slash("move", Args{"text": column}).Public()
		}
	}
	drop("1", "1", "2")
	second := s.mover(id)
	offerDraw(first)
	question := second.Slash("move text:accept").Privately("Accept it?")
	drop("2")
	second.Click(question, "Accept draw").Refused("has lapsed")
	first.Slash("move text:draw").Refused("must make 3 moves")
	drop("5", "5", "6", "6", "1")
	offerDraw(first)
	s.wantPings(s.Alex, 0)
}

func TestADrawOnAFullBoardAndInASeries(t *testing.T) {
	s := open(t)
	id := s.begun("tictactoe variant:5x5 first_to:2")
	if board := s.Alex.Slash("board").Public(); !offers("Offer draw")(board) || !offers("Resign")(board) || !offers("e5")(board) {
		t.Fatalf("the board lacks a row:\n%s", board)
	}
	s.Alex.Click(s.Alex.Click(s.Alex.Slash("resign").Privately(), "Offer draw").Privately("Offer a draw"), "Offer draw").Privately()
	board := s.General.Wait(func(m Message) bool { return !m.Private && offers("Accept draw")(m) })
	s.Sam.Click(s.Sam.Slash("move text:draw").Privately(), "Accept draw").Privately()
	s.General.WaitOn(board, has("Game 1 is a draw"))
	s.Sam.Click(board, "Next game").Public("Series **0–0** · game 2")
	if s.peek(id).Match.Sides[0].OffersDraw() {
		t.Error("the offer outlived its game")
	}
}

func TestTwoChannelsVoteForADraw(t *testing.T) {
	s := open(t)
	x, o := s.teams("tictactoe")
	mark(x.members[1], x.board, 1).Privately()
	s.decide(x, 1)
	s.decide(o, 5)
	ask := func(p playtest.Person, yes string) playtest.Answer {
		return p.Click(p.Slash("move text:draw").Privately("majority"), yes)
	}
	x.members[2].Slash("move text:draw").Refused("Vote for a move first")
	ask(x.members[0], "Offer draw").Privately("1 of the 2 needed")
	if board := o.members[0].Slash("board").Public(); strings.Contains(board.Content, "draw") {
		t.Errorf("the other channel sees\n%s", board)
	}
	ask(x.members[1], "Offer draw").Privately("Your offer is on the board")
	ask(o.members[0], "Accept draw").Privately("You have agreed")
	x.WaitOn(x.board, has("draw by agreement"))
}

func TestAChannelPlaysTogether(t *testing.T) {
	forEachGame(t, func(s *stage, t *testing.T, game string) {
		board := s.Alex.Slash(game + " together:true").Public("#general")
		id := s.matchID(board)
		s.eventually("the channel is to move", func() bool { m := s.peek(id).Match; return m.Turn(m.Home) != nil })
		s.typeMove(s.Alex, id).Privately("You can still change it")
		s.skip(21 * time.Second)
		s.eventually("the first vote has closed", func() bool { m := s.peek(id).Match; return m.Sides[m.Home].Step == 1 })
		for m := s.peek(id).Match; m.End == nil; m = s.peek(id).Match {
			s.Alex.Slash("move", Args{"text": suggest(s.peek(id), m.Home, games.Expert)}).Privately("that vote has closed")
		}
		final := s.General.WaitOn(board, func(m Message) bool { s.skip(time.Second); return offers("Rematch")(m) || offers("Play again")(m) })
		label := "Rematch"
		if offers("Play again")(final) {
			label = "Play again"
		}
		if m := s.stored(s.Sam.Click(final, label).Public("#general")); m.Phase != records.Live || m.Sides[m.Home].Kind != records.Team {
			t.Errorf("the next match has the sides %+v", m.Sides)
		}
	})
}

func TestAVoteClosesOnceAllRecentVotersAgree(t *testing.T) {
	s := open(t)
	board := s.Alex.Slash("mastermind preset:grand together:true").Public()
	vote := func(p playtest.Person, code, want string) { p.Slash("guess", Args{"text": code}).Privately(want) }
	vote(s.Alex, "11111111", "You can still change it")
	vote(s.Sam, "11111111", "You can still change it")
	s.skip(21 * time.Second)
	s.eventually("the vote has closed", func() bool { return s.stored(board).Sides[0].Step == 1 })
	vote(s.Alex, "22222222", "You can still change it")
	vote(s.Sam, "33333333", "You can still change it")
	vote(s.Alex, "33333333", "has closed")
	giveUp := func(p playtest.Person) playtest.Answer {
		return p.Click(p.Slash("resign").Privately("Vote to give up"), "Vote to give up")
	}
	giveUp(s.Alex).Privately("1 of the 2")
	giveUp(s.Sam).Privately("Your vote decided it")
	s.General.WaitOn(board, has("#general** gave up"))
}

func TestAPrivateGameIsSeenByItsPlayerAlone(t *testing.T) {
	s := open(t)
	for _, game := range []string{"mastermind", "needle"} {
		view := s.Alex.Slash(game + " private:true").Privately("to move")
		id := s.matchID(view)
		s.Sam.Slash("board").Privately("No match is under way")
		s.Sam.Slash("board server:true").Privately("No match is under way")
		s.Sam.Forge(s.Sam.Slash("board").Privately(), "1:watch:"+id).Refused("not in a channel that you can see")
		s.Alex.Slash("board").Privately("to move")
		for s.peek(id).Match.End == nil {
			view = s.Alex.Slash("move", Args{"text": suggest(s.peek(id), 0, games.Expert)}).Privately()
		}
		s.Alex.Click(view, "Review").Privately()
		s.Alex.Click(view, "Play again").Privately("to move")
		s.Alex.Click(s.Alex.Slash("resign").Privately(), "Give up").Privately("gave up")
	}
	if public := s.General.Public(); len(public) > 0 {
		t.Errorf("the channel sees\n%s", s.General)
	}
	s.Alex.Slash("needle private:true opponent:Sam").Refused("plays alone")
}

func TestAChosenClockAndAnUnratedMatchCarryOverToTheRematch(t *testing.T) {
	forEachGame(t, func(s *stage, t *testing.T, game string) {
		id := s.begun(game + " clock:15s rated:false")
		if len(s.peek(id).Match.Turns) > 1 {
			s.typeMove(s.Alex, id)
		}
		s.skip(16 * time.Second)
		final := s.General.Wait(func(m Message) bool { return !m.Private && m.Has("ran out of time", "wins!") })
		if m := s.peek(id).Match; m.Unrated == "" || m.Sides[0].Rating != nil {
			t.Errorf("the match was rated:\n%s", final)
		}
		next := s.Sam.Click(final, "Rematch").Public("15 seconds a move")
		if !s.stored(next).Policy.Unrated {
			t.Errorf("the rematch is rated:\n%s", next)
		}
	})
}
