package bot

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/testing/dicegame"
)

func (s *stage) wantPings(p playtest.Person, want int) {
	s.t.Helper()
	if got := len(p.Pings()); got != want {
		s.t.Errorf("%s has had %d pings, want %d", p.Name(), got, want)
	}
}

func TestARepeatedInvitationBringsTheFirstBack(t *testing.T) {
	for _, line := range []string{"tictactoe opponent:Sam", "tictactoe open:true", "versus invite"} {
		t.Run(line, func(t *testing.T) {
			s := open(t)
			first := s.Alex.Slash(line).Public()
			for range 9 {
				s.settled(first)
				if again := s.Alex.Slash(line).Public(); s.matchID(again) != s.matchID(first) {
					t.Fatalf("a second invitation was made:\n%s", again)
				}
			}
			s.wantPings(s.Sam, strings.Count(line, "Sam"))
		})
	}
}

func TestChallengesAreLimitedByRecipient(t *testing.T) {
	s := open(t)
	for range 3 {
		s.Alex.Click(s.Alex.Slash("tictactoe opponent:Sam").Public(), "Cancel").Public()
	}
	s.restart()
	s.Alex.In(s.Games).Slash("needle opponent:Sam").Refused("**Sam** has not accepted your last 3")
	s.wantPings(s.Sam, 1)

	// A crowd cannot ping without end, nor shut anyone out.
	for i := range 6 {
		s.Person(s.AddPerson(fmt.Sprint("guest", i), s.Home), s.General).Slash("tictactoe opponent:Sam").Public()
	}
	s.Sam.Click(s.Riley.Slash("tictactoe opponent:Sam").Public("challenges **Sam**"), "Accept").Public("to move")
	s.wantPings(s.Sam, 3)

	s.skip(61 * time.Minute)
	s.Alex.Slash("tictactoe opponent:Sam").Public("challenges")
}

func TestADeclineHoldsForAWhile(t *testing.T) {
	s := open(t)
	finished := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), firstWins...)
	slow := s.Alex.Slash("needle opponent:Sam pace:slow").Public()
	s.skip(5 * time.Hour)
	s.Sam.Click(slow, "Decline").Public()
	s.Alex.Slash("connect4 opponent:Sam").Refused("**Sam** declined your last challenge")
	s.Alex.Click(finished, "Rematch").Refused("declined your last challenge")
	s.Riley.Slash("connect4 opponent:Sam").Public()
	s.Sam.Slash("connect4 opponent:Alex").Public()
	s.skip(31 * time.Minute)
	s.Alex.Slash("connect4 opponent:Sam").Public()
}

func TestSomeoneWithPingsOffIsChallengedWithoutOne(t *testing.T) {
	s := open(t)
	s.Sam.Slash("profile pings:false").Privately()
	finished := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), firstWins...)
	s.Alex.Click(finished, "Rematch").Public("challenges **Sam**")
	s.wantPings(s.Sam, 0)
}

func TestABlockedPersonCannotGetAMatch(t *testing.T) {
	s := open(t)
	finished := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), firstWins...)
	s.Sam.Slash("profile", Args{"block": s.Alex.ID}).Privately()
	s.Alex.Slash("needle opponent:Sam").Refused("has switched challenges off")
	s.Alex.Click(finished, "Rematch").Refused("has switched challenges off")
	invitation := s.Sam.Slash("needle open:true").Public()
	s.Alex.Click(invitation, "Accept").Refused("for someone else")
	s.Riley.Click(invitation, "Accept").Public("to move")
}

func TestChallengesToAChannelAreLimited(t *testing.T) {
	s := open(t)
	blue := Args{"opponent": s.Blue.ID}
	for i := range 10 {
		sender := []playtest.Person{s.Alex, s.Sam, s.Riley, s.Jordan}[i/3].In(s.Red)
		sender.Click(sender.Slash("versus channel game:tictactoe", blue).Public(), "Cancel").Public()
	}
	s.skip(time.Minute)
	s.Alex.In(s.Red).Slash("versus channel game:needle", blue).Refused("has not accepted your last 3")
	s.Jordan.In(s.Red).Slash("versus channel game:needle", blue).Refused("10 challenges within an hour")
}

func TestAResultIsSharedOnce(t *testing.T) {
	s := open(t)
	solved := s.solvePuzzle(s.Alex, "needle", 1)
	s.Alex.Click(solved, "Share").Public("Solved in")
	s.Alex.Click(s.Alex.In(s.Games).Slash("daily game:needle").Privately("The next puzzle comes"), "Share").Refused("shared this result already")
}

func TestAReviewIsWorkedOutOnce(t *testing.T) {
	var reviews atomic.Int32
	s := open(t, alsoHosting(games.New(countedReviews{count: &reviews})))
	board := s.Alex.Click(s.Alex.Slash("dice seats:1").Public(), "Keep").Public()
	for range 5 {
		s.Alex.Click(board, "Review").Privately("Review")
	}
	if n := reviews.Load(); n != 1 {
		t.Errorf("the review was worked out %d times", n)
	}
}

type countedReviews struct {
	dicegame.Rules
	count *atomic.Int32
}

func (c countedReviews) Review(ctx context.Context, final dicegame.State, page int, v games.Viewer) (games.View, int) {
	c.count.Add(1)
	return c.Rules.Review(ctx, final, page, v)
}
