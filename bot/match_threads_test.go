package bot

import (
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
)

func withMatchThreads(t *testing.T, use records.ThreadUse) *stage {
	s := open(t)
	s.configure(func(settings *records.Settings) { settings.Threads = use })
	return s
}

// threadOn waits until a card's thread has a board whose clock runs.
func (s *stage) threadOn(card Message) (thread playtest.Channel, board Message) {
	s.t.Helper()
	s.eventually("the card has a thread", func() bool {
		for _, c := range s.ChannelOf(card).Threads() {
			if c.ID == card.ID {
				thread = s.Channel(c)
			}
		}
		return thread.Channel != nil
	})
	return thread, s.running(thread)
}

// running waits for a board that shows a deadline. It hurries the pause between edits.
func (s *stage) running(c playtest.Channel) (board Message) {
	s.t.Helper()
	s.eventually("a board shows its deadline", func() bool {
		for _, board = range c.Public() {
			if board.Has("to move", "<t:") {
				return true
			}
		}
		s.skip(20 * time.Millisecond)
		return false
	})
	return board
}

func (s *stage) awaitArchive(thread playtest.Channel) {
	s.t.Helper()
	s.eventually("the thread is archived", func() bool { s.skip(time.Second); return thread.Archived() })
}

func TestAMatchIsPlayedInItsThreadWhichIsThenArchived(t *testing.T) {
	s := withMatchThreads(t, records.MatchThreads)
	s.configure(func(settings *records.Settings) { settings.Channels = []string{s.General.ID} })
	card := s.challenge(s.Alex, s.Sam)
	thread, board := s.threadOn(card)
	if name := thread.Name(); name != "Alex vs Sam · Tic-tac-toe" {
		t.Errorf("the thread is called %q", name)
	}
	if len(board.Pinged) != 2 {
		t.Errorf("the board pinged %v", board.Pinged)
	}
	s.General.WaitOn(card, has("<#"+thread.ID+">"))

	s.Alex.Slash("move text:1").Refused("<#" + thread.ID + ">")
	s.Alex.Slash("resign").Refused("<#" + thread.ID + ">")
	s.Alex.Slash("board").Privately("/" + thread.ID + "/" + board.ID)
	view := s.Riley.Click(card, "Watch").Privately("Watching")
	alex, sam := s.Alex.In(thread), s.Sam.In(thread)
	alex.Slash("move text:1").Public()
	board = alternate(sam, alex, sam.Slash("board").Public(), 4, 2, 5, 3)
	s.General.WaitOn(card, has("**Alex** wins!"))
	s.General.WaitOn(view, has("**Alex** wins!"))
	if !board.Has("rating") || thread.Archived() {
		t.Errorf("the thread is archived at once, or the match unrated:\n%s", board)
	}
	s.awaitArchive(thread)

	s.Sam.Click(card, "Review").Privately()
	next := s.Sam.Click(card, "Rematch").Public("challenges")
	second, _ := s.threadOn(s.Alex.Click(next, "Accept").Public())
	second.Wait(has("Matches won **0–1**"))
	if !thread.Archived() {
		t.Error("the first thread was opened again")
	}
}

func TestARematchKeepsItsThreadOpen(t *testing.T) {
	s := withMatchThreads(t, records.MatchThreads)
	card := s.challenge(s.Alex, s.Sam)
	thread, board := s.threadOn(card)
	board = alternate(s.Alex, s.Sam, board, firstWins...)
	next := s.Alex.Click(s.Sam.Click(board, "Rematch").Public(), "Accept").Public("to move")
	s.settled(board)
	s.skip(61 * time.Second)
	s.eventually("the rematch has the thread", func() bool { return s.stored(next).Boards[0].Thread != "" })
	if thread.Archived() || len(s.General.Threads()) != 1 {
		t.Fatal("the thread was archived under the rematch, or that got another")
	}
	alternate(s.Sam, s.Alex, next, firstWins...)
	s.awaitArchive(thread)
}

func TestATypedAcceptAndASoloGameGetThreads(t *testing.T) {
	s := withMatchThreads(t, records.MatchThreads)
	s.settled(s.Alex.Slash("connect4 opponent:Sam").Public())
	s.threadOn(s.Sam.Slash("move text:accept").Public("thread"))
	thread, _ := s.threadOn(s.Riley.Slash("mastermind").Public("thread"))
	s.Riley.In(thread).Slash("guess text:1122").Public()
}

func TestSomeMatchesStayInTheirChannel(t *testing.T) {
	s := withMatchThreads(t, records.MatchThreads)
	s.Red.Deny(s.Bot, playground.CreatePublicThreads)
	s.Blue.Deny(s.Bot, playground.SendInThreads)
	for _, p := range []playtest.Person{s.Alex.In(s.Red), s.Alex.In(s.Blue), s.Alex.In(s.Thread), s.Alex.In(s.Voice), s.Alex.InDM()} {
		p.Slash("tictactoe symbol:X").Public("to move · due")
	}
	s.Alex.Slash("needle together:true").Public("everyone here can vote")
	s.Alex.Slash("needle private:true").Privately("to move")
	s.configure(func(settings *records.Settings) { settings.Threads = records.PairingThreads })
	s.Alex.Slash("needle").Public("to move · due")
	if n := s.countCalls(playground.RouteStartThread); n != 0 {
		t.Errorf("%d threads were asked for", n)
	}
}

func TestAPairingFallsBackToItsChannelAndPingsOnce(t *testing.T) {
	t.Parallel()
	for name, spoil := range map[string]func(*stage){
		"no thread":  func(s *stage) { s.General.Deny(s.Bot, playground.CreatePublicThreads) },
		"no posting": func(s *stage) { s.General.Deny(s.Bot, playground.SendInThreads) },
		"no answer": func(s *stage) {
			s.failAll(playground.Fault{Status: http.StatusBadGateway}, playground.RouteStartThread)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := withMatchThreads(t, records.PairingThreads)
			spoil(s)
			id := s.pairing("tictactoe", s.Alex, s.Sam)
			s.eventually("the clock runs", func() bool { s.skip(100 * time.Millisecond); return !s.peek(id).Match.Held })
			mark(s.Alex, s.running(s.General), 5).Public("**Sam** to move")
			s.wantPings(s.Alex, 1)
			s.wantPings(s.Sam, 1)
		})
	}
}

// The bot stops while a call of each step has taken effect and is unanswered.
func TestAPairingHasOneThreadWhereverTheBotStops(t *testing.T) {
	t.Parallel()
	for name, stop := range map[string]struct {
		route playground.Route
		nth   int
	}{"card": {playground.RouteSend, 1}, "thread": {playground.RouteStartThread, 1}, "board": {playground.RouteSend, 2}} {
		t.Run(name, func(t *testing.T) {
			s := withMatchThreads(t, records.PairingThreads)
			var (
				mu   sync.Mutex
				seen int
			)
			reached := make(chan struct{})
			s.SetFault(func(c playground.Call) playground.Fault {
				mu.Lock()
				defer mu.Unlock()
				if c.Route != stop.route {
					return playground.Fault{}
				}
				if seen++; seen == stop.nth {
					close(reached)
				}
				return playground.Fault{Drop: seen >= stop.nth, Applied: true}
			})
			id := s.pairing("tictactoe", s.Alex, s.Sam)
			<-reached
			s.stop()
			s.SetFault(nil)
			s.restart()
			if !s.peek(id).Match.Held {
				t.Fatal("the clock runs without a board")
			}
			s.skip(11 * time.Second)
			thread, _ := s.threadOn(s.General.Wait(has("thread")))
			if len(s.General.Threads()) != 1 || len(s.General.Public()) != 1 || len(thread.Public()) != 1 {
				t.Errorf("there are %d threads, with\n%s\n%s", len(s.General.Threads()), s.General, thread)
			}
		})
	}
}

func TestAMatchOutlivesItsThreadAndItsCardButNotItsChannel(t *testing.T) {
	s := withMatchThreads(t, records.MatchThreads)
	card := s.challenge(s.Alex, s.Sam)
	thread, board := s.threadOn(card)
	mark(s.Alex, board, 1).Public()
	thread.Delete()
	if board = s.running(s.General); board.ID != card.ID || !board.Has("moved here") {
		t.Fatalf("the board is\n%s", board)
	}
	mark(s.Sam, board, 5).Public("**Alex** to move")

	card = s.challenge(s.Riley.In(s.Red), s.Jordan)
	thread, board = s.threadOn(card)
	s.Red.DeleteMessage(card.ID)
	alternate(s.Riley, s.Jordan, board, firstWins...)
	s.awaitArchive(thread)
	if left := s.Red.Public(); len(left) > 0 {
		t.Errorf("a deleted card came back:\n%s", s.Red)
	}

	card = s.challenge(s.Riley.In(s.Blue), s.Jordan)
	s.threadOn(card)
	s.Blue.Delete()
	s.eventually("the match is void", func() bool { end := s.stored(card).End; return end != nil && end.Void })
}

func TestAPairingInTwoChannelsWaitsForBothThreads(t *testing.T) {
	s := withMatchThreads(t, records.PairingThreads)
	release := make(chan struct{})
	s.SetFault(func(c playground.Call) playground.Fault {
		if c.Route == playground.RouteStartThread && c.ChannelID == s.Blue.ID {
			<-release
		}
		return playground.Fault{}
	})
	id := s.pairing("tictactoe", s.Alex.In(s.Red), s.Sam.In(s.Blue))
	s.eventually("the first board is there", func() bool { return s.peek(id).Match.Boards[0].Playable() })
	if !s.peek(id).Match.Held {
		t.Error("the clock runs with one board")
	}
	s.Sam.In(s.Blue).Slash("board").Privately("about to get its thread")
	close(release)
	_, red := s.threadOn(s.Red.Public()[0])
	thread, blue := s.threadOn(s.Blue.Public()[0])
	mark(s.Alex, red, 5).Public()
	mark(s.Sam, thread.WaitOn(blue, showing(1, 0)), 1).Public()
	s.wantPings(s.Sam, 1)
}

func TestEachPairingOfATournamentHasAThread(t *testing.T) {
	s := withMatchThreads(t, records.PairingThreads)
	c := s.cup(nil, s.four()...).begin()
	c.playOut()
	c.wonBy(s.Alex)
	threads := s.General.Threads()
	if len(threads) != 3 {
		t.Fatalf("three pairings have %d threads", len(threads))
	}
	for _, thread := range threads {
		s.awaitArchive(s.Channel(thread))
		s.Channel(thread).Wait(has("wins!"))
	}
	s.wantPings(s.Jordan, len(c.matches(func(m *records.Match) bool { return m.PartOf(s.Jordan.ID) >= 0 })))
}
