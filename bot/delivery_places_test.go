package bot

import (
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

// ended waits until the match of a message is over and owed nothing, and returns
// how it ended.
func (s *stage) ended(m Message) records.End {
	s.t.Helper()
	s.eventually("the match is over", func() bool { return s.stored(m).Phase == records.Over })
	s.skip(2 * time.Second)
	s.settled(m)
	return *s.stored(m).End
}

func TestPlayWorksInThreadsPostsVoiceChatAndDMs(t *testing.T) {
	s := open(t)
	places := []playtest.Person{s.Alex.In(s.Thread), s.Alex.In(s.Post), s.Alex.In(s.Voice), s.Alex.InDM()}
	for _, p := range places {
		mark(p, p.Slash("tictactoe symbol:X").Public(), 5).Public()
		s.soleBoard(p.Here, showing(1, 1))
		p.Slash("board").Public()
		s.settled(s.soleBoard(p.Here, showing(1, 1)))
	}
	// With no token left, the channel route has to do.
	s.restart()
	s.skip(6 * time.Minute)
	for _, p := range places {
		s.soleBoard(p.Here, has("**Alex** ran out of time"))
	}
}

func TestADeletedBoardComesBack(t *testing.T) {
	s := open(t)
	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4)

	s.General.DeleteMessage(board.ID)
	s.Sam.Slash("board").Public()
	board = s.soleBoard(s.General, showing(1, 1))

	s.General.DeleteMessage(board.ID)
	s.Alex.Slash("move text:2").Public()
	board = s.soleBoard(s.General, showing(2, 1))

	// The click was on its way as the board went.
	s.General.DeleteMessage(board.ID)
	s.Sam.ClickStale(board, cellID(board, 5)).Public()
	board = s.soleBoard(s.General, showing(2, 2))

	s.General.DeleteMessage(board.ID)
	s.skip(6 * time.Minute)
	s.soleBoard(s.General, has("**Alex** ran out of time", "**Sam** wins"))
}

func TestADeletedInvitationCanBeBroughtBackOrLeftToExpire(t *testing.T) {
	s := open(t)
	invitation := s.Alex.Slash("tictactoe opponent:Sam").Public()
	s.settled(invitation)
	s.General.DeleteMessage(invitation.ID)
	invitation = s.Sam.Slash("board").Public("challenges")
	s.General.DeleteMessage(invitation.ID)
	s.skip(11 * time.Minute)
	if end := s.ended(invitation); end.Cause != records.Lapsed || len(s.General.Public()) > 0 || len(s.Sam.Pings()) != 1 {
		t.Errorf("it ended as %+v, Sam has %d pings, and the channel holds:\n%s", end, len(s.Sam.Pings()), s.General)
	}
}

func TestMatchesInADeletedChannelOrThreadCountForNothing(t *testing.T) {
	s := open(t)
	play := func(c playtest.Channel) Message {
		return alternate(s.Alex, s.Sam, s.challenge(s.Alex.In(c), s.Sam), 1, 4)
	}
	inPost, inChannel, inItsThread, elsewhere := play(s.Post), play(s.Games), play(s.Thread), play(s.General)
	s.Post.Delete()
	s.Games.Delete()
	homeless := func(board Message) {
		t.Helper()
		if end := s.ended(board); end.Cause != records.NoChannel || !end.Void {
			t.Errorf("the match ended as %+v", end)
		}
	}
	homeless(inChannel)
	s.eventually("the post's match has moved, which restarts its clock", func() bool { return s.stored(inPost).Moved })
	// No event tells of a channel's threads. The clock's warning finds it gone.
	s.skip(4 * time.Minute)
	homeless(inItsThread)

	alternate(s.Alex, s.Sam, elsewhere, 2, 5, 3)
	// A forum cannot take the board of its deleted post, so that match waits out its clock.
	s.skip(2 * time.Minute)
	homeless(inPost)
	if got := s.against(s.Alex.ID); got != (stats.Tally{Won: 1}) {
		t.Errorf("Alex has %+v", got)
	}
	s.read(func(tx *records.Tx) {
		if open := records.UserMatches(s.Alex.ID).Get(tx); len(open) > 0 {
			t.Errorf("Alex still has the matches %v", open)
		}
	})
}

func TestASideWhoseChannelIsDeletedLoses(t *testing.T) {
	for _, heard := range []bool{true, false} {
		t.Run(map[bool]string{true: "while the bot listens", false: "while the bot is down"}[heard], func(t *testing.T) {
			s := open(t)
			first, second := s.teams("tictactoe")
			s.decide(first, 1)
			s.decide(second, 5)
			if heard {
				second.Delete()
			} else {
				s.stop()
				second.Delete()
				s.restart()
				first.members[0].Slash("move text:2")
				s.skip(21 * time.Second)
			}
			s.soleBoard(first.Channel, has("channel is gone", "wins"))
			if end := s.ended(first.board); end.Cause != records.NoChannel || end.By != 1 || end.Void {
				t.Errorf("the match ended as %+v", end)
			}
		})
	}
}

func TestAnArchivedThreadIsReopened(t *testing.T) {
	s := open(t)
	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex.In(s.Thread), s.Sam), 1, 4)
	s.Thread.Archive()
	mark(s.Alex, board, 2).Public()
	s.soleBoard(s.Thread, showing(2, 1))
	s.settled(board)

	// A bot that may not reopen it can still answer with a new board.
	s.Thread.Archive()
	s.Games.Deny(s.Bot, playground.SendInThreads)
	mark(s.Sam, board, 5).Public()
	s.settled(s.soleBoard(s.Thread, showing(2, 2)))
	s.Games.Allow(s.Bot, playground.SendInThreads)

	s.Thread.Archive()
	s.skip(6 * time.Minute)
	s.soleBoard(s.Thread, has("ran out of time"))
}

func TestALockedThreadIsGivenUpOn(t *testing.T) {
	s := open(t)
	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex.In(s.Thread), s.Sam), 1, 4)
	s.Thread.Lock()
	s.skip(6 * time.Minute)
	if end := s.ended(board); end.Cause != records.TimedOut {
		t.Errorf("the match ended as %+v", end)
	}
	s.logged("cannot post in a channel")
	s.skip(time.Hour)
	s.stop()
	if refused := s.Stats().Forbidden; refused == 0 || refused > 4 {
		t.Errorf("%d calls were refused, want a few", refused)
	}
}

func TestAPermissionThatGoesAndComesBack(t *testing.T) {
	s := open(t)
	first, second := s.teams("tictactoe")
	s.settled(first.board)
	s.restart()
	second.Deny(s.Bot, playground.ViewChannel)
	s.decide(first, 1)
	s.logged("cannot post in a channel")
	s.settled(first.board)
	if refused := s.Stats().Forbidden; refused != 1 {
		t.Errorf("%d calls were refused, want 1", refused)
	}

	second.Allow(s.Bot, playground.ViewChannel)
	mark(second.members[0], second.board, 5).Refused("moved on")
	s.soleBoard(second.Channel, showing(1, 0))
	s.decide(second, 5)
	s.skip(6 * time.Minute)
	s.soleBoard(second.Channel, has("ran out of time"))
}

func TestABotThatMayNotPostStillEditsItsBoard(t *testing.T) {
	s := open(t)
	s.General.Deny(s.Bot, playground.SendMessages)
	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4)
	s.settled(board)
	s.restart()
	s.skip(4 * time.Minute)
	s.logged("a ping is dropped")
	s.skip(time.Minute)
	s.General.WaitOn(board, has("ran out of time"))
}

func TestPlayWhereTheBotCannotSeeTheChannel(t *testing.T) {
	s := open(t)
	s.General.Deny(s.Bot, playground.ViewChannel)
	old := s.challenge(s.Alex, s.Sam)
	alternate(s.Alex, s.Sam, old, 1, 4)
	s.Alex.Slash("move text:2").Public()
	board := s.soleBoard(s.General, showing(2, 1))
	s.settled(board)

	// Each click brings the token that a restart has lost.
	s.restart()
	mark(s.Sam, board, 5).Public()
	s.Alex.ClickStale(board, cellID(board, 9)).Refused("moved on")
	s.skip(4 * time.Minute)
	if warning := s.General.Wait(has("your time in")); len(warning.Pinged) != 1 {
		t.Errorf("the warning pinged %v", warning.Pinged)
	}
	s.skip(time.Minute)
	s.soleBoard(s.General, has("**Alex** ran out of time"))
	if refused := s.Stats().Forbidden; refused > 0 {
		t.Errorf("%d calls were refused", refused)
	}
}

func TestABoardThatCannotBeEditedIsPostedOnceForEachInteraction(t *testing.T) {
	s := open(t)
	s.General.Deny(s.Bot, playground.ViewChannel)
	board := s.Alex.Slash("mastermind role:demo").Public()
	s.settled(board)
	s.General.DeleteMessage(board.ID)
	for range 4 {
		rev := s.stored(board).Boards[0].Rev
		s.skip(9 * time.Second)
		s.eventually("the bot has moved", func() bool { return s.stored(board).Boards[0].Rev > rev })
		s.skip(2 * time.Second)
	}
	s.settled(board)
	board = s.soleBoard(s.General, offers("Slower"))
	s.Alex.Click(board, "Slower").Public("8 seconds")
}
