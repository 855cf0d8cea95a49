package e2e

import (
	"regexp"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

// age makes the store what it would be had the machine's clock gone on for a
// while, with the bot up for the first part and down for the second.
func (s *site) age(up, down time.Duration) {
	s.t.Helper()
	s.inStore(func(tx *records.Tx) {
		u := records.UptimeKey.Get(tx)
		records.UptimeKey.Put(tx, records.Uptime{Seen: u.Seen.Add(-down), Down: u.Down - records.ToMillis(up+down)})
	})
}

// deadlineOn reads when a board says that time runs out, in Unix seconds.
func deadlineOn(t *testing.T, board playtest.Message) int {
	t.Helper()
	found := regexp.MustCompile(`<t:(\d+):R>`).FindStringSubmatch(board.Content)
	if found == nil {
		t.Fatalf("there is no deadline on\n%s", board)
	}
	unix, _ := strconv.Atoi(found[1]) // these are digits
	return unix
}

func TestAfterAKillTheOldButtonsWorkAndNoTimeIsLost(t *testing.T) {
	s := newSite(t, playtest.Relaxed())
	bot := s.serve()
	board := challenge(s.Alex, s.Sam, 1, 4)
	s.recorded(board)
	bot.kill()
	// An hour's downtime must not count, and two seconds of it show in the deadline.
	const down = 2
	s.age(-down*time.Second, time.Hour)

	bot = s.serve()
	redrawn := s.General.WaitOn(board, func(m playtest.Message) bool { return m.Content != board.Content })
	if before, after := deadlineOn(t, board), deadlineOn(t, redrawn); after < before+down {
		t.Errorf("the deadline moved by %d s, and the bot was down for over %d", after-before, down)
	}
	s.Alex.ClickStale(board, board.Controls()[1].CustomID).Public()
	bot.kill()
	bot = s.serve()
	alternate(s.Sam, s.Alex, board, 5, 3)
	bot.kill()
	s.requireTally(s.Home.ID, s.Alex.ID, stats.Tally{Won: 1})
}

func TestAfterAKillTheOtherBoardIsRedrawnAndAVoteCloses(t *testing.T) {
	s := newSite(t, playtest.Relaxed())
	bot := s.serve()
	mover, other := across(s.Alex, s.Kai, "me")
	voter, opposed := across(s.Riley.In(s.Red), s.Noor.In(s.Arena), "everyone")
	s.recorded(mover.board, other.board, voter.board, opposed.board)
	held, release := s.hold(func(c playground.Call) bool { return c.ChannelID == other.Here.ID })
	mark(mover.Person, mover.board, 5).Public()
	<-held
	mark(voter.Person, voter.board, 9).Privately("Your vote")
	bot.kill()
	release()
	if !showing(0)(s.Latest(other.board)) || s.stored(voter.board).Turn(0).Vote == nil {
		t.Fatal("the kill came too late")
	}

	s.age(17*time.Second, 0)
	s.serve()
	other.Here.WaitOn(other.board, showing(1))
	for _, side := range []seat{voter, opposed} {
		if board := side.Here.WaitOn(side.board, showing(1)); !marked(board)[8] {
			t.Errorf("the vote was for the last cell, and the board is\n%s", board)
		}
	}
	mark(other.Person, other.board, 1).Public()
	mover.Here.WaitOn(mover.board, showing(2))
}

func TestSIGTERMFinishesWhatIsInFlightWithinSeconds(t *testing.T) {
	s := newSite(t, playtest.Relaxed())
	bot := s.serve()
	mover, other := across(s.Alex, s.Kai, "me")

	// The click's answer has to be sent again after the signal, and the other
	// board after that. A post to a third channel never ends.
	inFlight := make(chan struct{}, 100)
	var refused atomic.Bool
	s.SetFault(func(c playground.Call) playground.Fault {
		switch {
		case c.ChannelID == s.Blue.ID:
			inFlight <- struct{}{}
			return playground.Fault{Hang: true}
		case c.ChannelID == mover.Here.ID && c.Route == playground.RouteCallback && !refused.Swap(true):
			inFlight <- struct{}{}
			return playground.Fault{Limit: playground.RouteLimit, RetryAfter: 300 * time.Millisecond}
		}
		return playground.Fault{}
	})
	hung := s.Riley.In(s.Red).Slash("versus channel game:tictactoe", playtest.Args{"opponent": s.Blue.ID}).Public()
	<-inFlight
	click := s.send(mover.Person.Person.Click(mover.board, "5"))
	<-inFlight
	began := time.Now()
	bot.stop()
	if took := time.Since(began); took > 9*time.Second {
		t.Errorf("stopping took %v, and Docker allows 10 s", took)
	}

	s.Await(click, nil).Public()
	for _, side := range []seat{mover, other} {
		if board := s.Latest(side.board); !showing(1)(board) {
			t.Errorf("a board was left as\n%s", board)
		}
	}
	if s.stored(mover.board).Owes() || !s.stored(hung).Owes() {
		t.Error("the store is wrong about which boards are still owed")
	}
}
