package bot

import (
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
)

// The stand-in fails these tests on any call to a channel that lacks the bot, and on a
// sixth follow-up.

// elsewhere adds the places that lack the bot: a DM, a group DM and a server's channel.
func (s *stage) elsewhere() (pair, group, hall playtest.Channel) {
	e := s.AddElsewhere()
	return s.Channel(e.Pair), s.Channel(e.Group), s.Channel(e.Hall)
}

func TestFriendsPlayWhereOnlyOneHasInstalledTheBot(t *testing.T) {
	t.Parallel()
	for i, place := range []string{"a DM", "a group DM", "a server"} {
		t.Run(place, func(t *testing.T) {
			s := open(t)
			pair, group, hall := s.elsewhere()
			here := []playtest.Channel{pair, group, hall}[i]
			alex, sam := s.Alex.In(here), s.Sam.In(here)
			if _, err := sam.Person.Slash(here.Channel, "tictactoe", nil); err == nil {
				t.Error("someone who has not installed the bot has its commands")
			}
			if _, err := alex.Person.Slash(here.Channel, "leaderboard", nil); err == nil {
				t.Error("a server's command is offered")
			}

			invitation := alex.Slash("tictactoe symbol:X opponent:Sam pace:slow").Public("cannot ping", "Unrated")
			s.skip(time.Minute)
			board := alternate(alex, sam, sam.Click(invitation, "Accept").Public(), 1, 4, 2, 5, 3)
			if !board.Has("Alex", "wins") {
				t.Fatalf("the match has not ended:\n%v", board)
			}
			s.settled(board)
			if posted, pings := len(here.Public()), len(sam.Pings())+len(alex.Pings()); posted != 1 || pings != 1 {
				t.Errorf("%d messages and %d pings, want only the invitation and its ping:\n%v", posted, pings, here)
			}
			if m := s.stored(board); m.Guild() != "" || m.Sides[0].Rating != nil || m.Unrated != records.UnratedDM {
				t.Errorf("the match counts in a server: %+v", m)
			}
			sam.Click(board, "Review").Privately()
			alex.Click(sam.Click(board, "Rematch").Public(), "Accept").Public("to move")
			if ranking := s.Alex.Slash("leaderboard").Public(); ranking.Has("Alex") {
				t.Errorf("a server's leaderboard has the match:\n%v", ranking)
			}
		})
	}
}

func TestAGuestBoardFollowsTheClockWhileItsTokenLives(t *testing.T) {
	s := open(t)
	pair, _, _ := s.elsewhere()
	alex, sam := s.Alex.In(pair), s.Sam.In(pair)
	board := alternate(alex, sam, s.challenge(alex, sam), 1, 2)
	s.skip(5*time.Minute + time.Second)
	pair.WaitOn(board, has("ran out of time"))
	if n := len(pair.Public()); n != 1 {
		t.Errorf("a warning was posted:\n%v", pair)
	}
}

func TestAGuestBoardWithNoTokenCatchesUpAtTheNextClick(t *testing.T) {
	s := open(t)
	pair, _, _ := s.elsewhere()
	alex, sam := s.Alex.In(pair), s.Sam.In(pair)
	board := alternate(alex, sam, s.challenge(alex, sam), 1, 2)
	s.restart()
	s.skip(6 * time.Minute)
	s.eventually("the redraw is given up on", func() bool { m := s.stored(board); return m.Phase == records.Over && m.Boards[0].Missed })
	mark(alex, board, 3)
	pair.WaitOn(board, has("ran out of time"))
}

func TestAGuestBoardIsPostedAgainOnlyFiveTimesForOneInteraction(t *testing.T) {
	s := open(t)
	_, group, _ := s.elsewhere()
	board := s.Alex.In(group).Slash("mastermind role:demo").Public()
	id := s.matchID(board)
	missed := func() (missed bool) {
		s.read(func(tx *records.Tx) { missed = records.MatchKey(id).Get(tx).Boards[0].Missed })
		return missed
	}
	posts := 0
	for ; !missed(); posts++ {
		group.DeleteMessage(group.Public()[0].ID)
		s.eventually("the board is back, or given up on", func() bool { s.skip(time.Second); return len(group.Public()) > 0 || missed() })
	}
	if posts != 6 {
		t.Errorf("the board was posted %d times, want a reply and five follow-ups", posts)
	}
}

func TestRepliesThatAServerKeepsPrivate(t *testing.T) {
	t.Parallel()
	for name, settings := range map[string][]setting{"at once": nil, "deferred": {eachRun(func(s *service) { s.patience = 0 })}} {
		t.Run(name, func(t *testing.T) {
			s := open(t, settings...)
			_, _, hall := s.elsewhere()
			alex, riley := s.Alex.In(hall), s.Riley.In(hall)
			hall.Deny(riley.Person, playground.UseExternalApps)

			riley.Slash("tictactoe opponent:Alex")
			hall.Wait(has("cannot send a challenge", "Use External Apps"))
			s.eventually("the invitation is withdrawn", func() bool { return s.openMatches(riley) == 0 })

			// Their typed move counts, and does not take the board from their opponent.
			alex.Slash("tictactoe opponent:Riley symbol:O")
			board := hall.Wait(has("challenges"))
			riley.Click(board, "Accept")
			hall.WaitOn(board, has("Riley** to move"))
			riley.Slash("move text:5")
			hall.Wait(has("the board stays where it is"))
			hall.WaitOn(board, has("Alex** to move"))
			if public := hall.Public(); len(public) != 1 || public[0].ID != board.ID {
				t.Errorf("the board has moved:\n%v", hall)
			}
		})
	}
}

func TestABoardThatWasMadePrivateStillServesAgainstTheBot(t *testing.T) {
	s := open(t)
	_, _, hall := s.elsewhere()
	alex := s.Alex.In(hall)
	hall.Deny(alex.Person, playground.UseExternalApps)
	board := alex.Slash("connect4 difficulty:easy").Privately("cannot ping")
	for step := 1; step <= 2; step++ {
		board = hall.WaitOn(board, has("Alex** to move"))
		alex.ClickAt(board, 0, step).Privately()
		s.eventually("the move is made", func() bool { m := s.stored(board); return m.Sides[m.Home].Step == step })
	}
	hall.WaitOn(board, has("Alex** to move"))
	if n := len(hall.Messages()); n != 1 {
		t.Errorf("the match takes %d messages:\n%v", n, hall)
	}
}

func TestWhatIsPersonalStaysPrivateAmongOthersWithNoServer(t *testing.T) {
	s := open(t)
	pair, group, _ := s.elsewhere()
	alex, sam := s.Alex.In(pair), s.Sam.In(pair)
	alternate(alex, sam, s.challenge(alex, sam), 1, 4, 2, 5, 3)
	s.Alex.In(group).Slash("history").Privately("Sam")
	s.Alex.In(group).Slash("stats").Privately()
	s.Alex.InDM().Slash("history").Public("Sam")
	s.Alex.InDM().Slash("tictactoe open:true").Refused("Nobody else can see")
	s.Alex.In(group).Slash("connect4 together:true").Refused("a server that has added me")
}

func TestAGuestMatchStaysOffTheBoardsOfAServerThatAddsTheBot(t *testing.T) {
	s := open(t)
	_, _, hall := s.elsewhere()
	alex, sam := s.Alex.In(hall), s.Sam.In(hall)
	invitation := alex.Slash("tictactoe symbol:X open:true").Public()
	hall.Guild().Join(s.Bot)
	board := alternate(alex, sam, sam.Click(invitation, "Accept").Public(), 1, 4, 2, 5, 3)
	if m := s.stored(board); m.Phase != records.Over || m.Sides[0].Guild+m.Sides[1].Guild != "" {
		t.Errorf("a side belongs to the server: %+v", m.Sides)
	}
}

func TestInstallingIsOfferedOnlyIfThePortalAllowsIt(t *testing.T) {
	for name, off := range map[string]bool{"on": false, "off": true} {
		t.Run(name, func(t *testing.T) {
			s := open(t, standIn(func(o *playground.Options) { o.NoUserInstalls = off }))
			if _, offered := s.Alex.Slash("help").Privately().Control("Add to my apps"); offered == off {
				t.Errorf("help offers the link: %t", offered)
			}
		})
	}
}

var _ = addTour("guest", func(s *tour) {
	_, _, hall := s.elsewhere()
	s.Alex.In(hall).Slash("tictactoe opponent:Sam").Public()
	hall.Deny(s.Riley.Person, playground.UseExternalApps)
	s.Riley.In(hall).Slash("tictactoe opponent:Sam")
	s.eventually("the invitation is withdrawn", func() bool { return s.openMatches(s.Riley) == 0 })
})
