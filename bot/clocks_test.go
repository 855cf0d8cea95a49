package bot

import (
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

func TestAClockWarnsAndThenLoses(t *testing.T) {
	s := open(t)
	alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4)
	s.skip(4*time.Minute + time.Second)
	warning := s.General.Wait(has("your time in", "runs out"))
	if !slices.Equal(warning.Pinged, []string{s.Alex.ID}) {
		t.Errorf("the warning pinged %v", warning.Pinged)
	}
	board := s.Alex.Click(warning, "Show the board").Public()
	s.skip(time.Minute)
	s.General.WaitOn(board, has("**Alex** ran out of time", "**Sam** wins"))
	if got := s.against(s.Alex.ID); got != (stats.Tally{Lost: 1}) {
		t.Errorf("stalling left the stats %+v", got)
	}
}

func TestAWarningNamesTheOpponentAndGoesOnceItIsStale(t *testing.T) {
	s := open(t)
	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4)
	warned := func(opponent string) Message {
		t.Helper()
		s.settled(board)
		s.skip(4*time.Minute + time.Second)
		warning := s.General.Wait(has("your time in ⭕ Tic-tac-toe against " + opponent))
		if link, _ := warning.Control("Go to the board"); link.URL != linkTo(s, board) {
			t.Errorf("the warning does not lead to the board:\n%s", warning)
		}
		s.settled(board)
		return warning
	}
	warning := warned("**Sam**")
	s.restart()
	s.FailNext(1, playground.RouteDelete, playground.Fault{Status: 503})
	mark(s.Alex, board, 2).Public()
	s.General.WaitGone(warning)

	warning = warned("**Alex**")
	s.skip(time.Minute)
	s.General.WaitGone(warning)
	if s.settled(board); len(s.General.Messages()) != 1 || len(s.stored(board).Reminders) > 0 {
		t.Errorf("the reminders %v are left, and the channel holds:\n%s", s.stored(board).Reminders, s.General)
	}
}

func TestATurnPingLeadsToTheLatestBoardAndGivesWayToTheWarning(t *testing.T) {
	s := open(t)
	s.challenge(s.Alex, s.Sam, Args{"pace": "slow"})
	board := s.Alex.Slash("move text:5").Public()
	ping := s.General.Wait(has("your turn in ⭕ Tic-tac-toe against **Alex**"))
	if link, _ := ping.Control("Go to the board"); link.URL != linkTo(s, board) {
		t.Errorf("the ping does not lead to the board:\n%s", ping)
	}
	s.settled(board)
	s.skip(22*time.Hour + time.Second)
	s.General.WaitGone(ping)
	if s.settled(board); len(s.General.Messages()) != 2 || !s.General.Messages()[1].Has("⏰") {
		t.Errorf("the channel holds:\n%s", s.General)
	}
}

func TestATurnPingWaitsForTheBoardOfItsMove(t *testing.T) {
	d := new(disk)
	s := open(t, on(d))
	old := s.challenge(s.Alex, s.Sam, Args{"pace": "slow"})
	s.settled(old)
	// A late report of the old board has a worker read the move before it is answered.
	before := s.peek(s.matchID(old))
	before.Match.Boards[0].Shown = 0
	meanwhile := sync.OnceFunc(func() {
		s.bot.courier.Owed(before)
		time.Sleep(300 * time.Millisecond)
	})
	d.afterMatch.Store(&meanwhile)

	board := s.Alex.Slash("move text:5").Public()
	ping := s.General.Wait(has("your turn in ⭕ Tic-tac-toe against **Alex**"))
	if link, _ := ping.Control("Go to the board"); link.URL != linkTo(s, board) {
		t.Errorf("the ping does not lead to the board:\n%s", ping)
	}
}

func TestRunningOutOfTimeBeforeBothHaveMovedIsVoid(t *testing.T) {
	s := open(t)
	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1)
	duel := s.Noor.Click(s.Kai.Slash("needle opponent:Noor").Public(), "Accept").Public()
	s.skip(6 * time.Minute)
	s.General.WaitOn(board, has("**Sam** ran out of time", "counts for nothing, since it ended before two sides had moved"))
	s.Lobby.WaitOn(duel, has("Nobody moved in time", "counts for nothing"))
	if got := s.against(s.Alex.ID); got != (stats.Tally{}) {
		t.Errorf("a void match left the stats %+v", got)
	}
}

func TestASlowMatchPingsOnceATurn(t *testing.T) {
	s := open(t)
	board := s.challenge(s.Alex, s.Sam, Args{"pace": "slow"})
	pings := func(alex, sam int) {
		t.Helper()
		s.settled(board)
		if a, b := len(s.Alex.Pings()), len(s.Sam.Pings()); a != alex || b != sam {
			t.Fatalf("Alex has %d pings and Sam %d, want %d and %d:\n%s", a, b, alex, sam, s.General)
		}
	}
	pings(1, 1)
	s.skip(20 * time.Hour)
	mark(s.Alex, board, 5).Public()
	pings(1, 2)
	s.restart()
	s.skip(20 * time.Hour)
	mark(s.Sam, board, 1).Public()
	pings(2, 2)

	s.skip(22*time.Hour + time.Second)
	s.General.Wait(has("⏰", s.Alex.Mention()))
	pings(3, 2)
	s.skip(2 * time.Hour)
	s.General.WaitOn(board, has("**Alex** ran out of time", "**Sam** wins"))
}

func TestDowntimeExtendsDeadlinesAndRedrawsThem(t *testing.T) {
	s := open(t)
	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 5, 1)
	s.settled(board)
	s.stop()

	// Downtime is measured on the machine's clock, so an hour of it has to be
	// written into the store.
	store, err := records.Open(t.Context(), s.bot.cfg.Storage)
	if err != nil {
		t.Fatal(err)
	}
	err = records.Update(t.Context(), store, func(tx *records.Tx) error {
		u := records.UptimeKey.Get(tx)
		u.Seen = u.Seen.Add(-time.Hour)
		records.UptimeKey.Put(tx, u)
		return nil
	})
	if err != nil || store.Close() != nil {
		t.Fatal(err)
	}
	s.skip(time.Hour)
	s.DropGateway()
	s.start()

	redrawn := s.General.WaitOn(board, func(m Message) bool { return m.Content != board.Content })
	if !redrawn.Has("to move") {
		t.Errorf("after the downtime the board is\n%s", redrawn)
	}
	if left := s.stored(board).Turns[0].Deadline.Sub(s.bot.host.Now()); left < 4*time.Minute {
		t.Errorf("%s is left of five minutes", left)
	}
	mark(s.Alex, board, 9).Public("**Sam** to move")
}
