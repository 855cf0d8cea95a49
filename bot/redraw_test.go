package bot

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// receiptDisk is a real store that counts the writes of matches, and can refuse the
// receipts of redraws.
type receiptDisk struct {
	storage.Store
	matchWrites, refused atomic.Int32
	refusing             atomic.Bool
}

func (d *receiptDisk) setting() setting {
	return eachRun(func(s *service) {
		s.open = func(ctx context.Context, cfg StorageConfig) (_ storage.Store, err error) {
			d.Store, err = records.Open(ctx, cfg)
			return d, err
		}
	})
}

func (d *receiptDisk) Commit(ctx context.Context, writes []storage.Write) error {
	isReceipt := func(w storage.Write) bool { return strings.HasPrefix(w.Key, "due/redraw/") && w.New == nil }
	if d.refusing.Load() && slices.ContainsFunc(writes, isReceipt) {
		d.refused.Add(1)
		return syscall.EIO
	}
	if slices.ContainsFunc(writes, writesMatch) {
		d.matchWrites.Add(1)
	}
	return d.Store.Commit(ctx, writes)
}

func (s *stage) redrawsQueued() (n int) {
	s.read(func(tx *records.Tx) { n = len(records.RedrawQueue.Next(tx, 100)) })
	return n
}

// pastEveryLease lets the time pass after which another process would redraw a board.
func (s *stage) pastEveryLease(board Message) {
	s.t.Helper()
	s.skip(15 * time.Second)
	s.eventually("nothing is due", func() bool {
		scene := s.peek(s.matchID(board))
		return !scene.Match.Owes() && !scene.Match.Wake.Passed(scene.Now()) && s.redrawsQueued() == 0
	})
}

func (s *stage) edits() int { return s.countCalls(playground.RouteEdit, playground.RouteTokenEdit) }

func TestASlowMoveWritesItsMatchOnceAndIsNotRedrawnAfterARestart(t *testing.T) {
	d := new(receiptDisk)
	s := open(t, d.setting())
	board := s.challenge(s.Alex, s.Sam)
	s.settled(board)
	s.pastEveryLease(board)
	writes, edits := d.matchWrites.Load(), s.edits()

	board = mark(s.Alex, board, 1).Public()
	s.settled(board)
	s.pastEveryLease(board)
	// This receipt is still in memory when the bot is told to stop.
	board = mark(s.Sam, board, 2).Public()
	s.restart()
	if queued := s.redrawsQueued(); queued != 0 {
		t.Errorf("the stop left %d redraws in the queue", queued)
	}
	s.pastEveryLease(board)
	if writes, edits = d.matchWrites.Load()-writes, s.edits()-edits; writes != 2 || edits != 0 {
		t.Errorf("two moves took %d writes of the match and %d further edits", writes, edits)
	}
}

func TestAnotherRunShowsAMoveThatWasNeverDrawn(t *testing.T) {
	s := open(t)
	board := s.challenge(s.Alex, s.Sam)
	s.settled(board)
	board = alternate(s.Alex, s.Sam, board, 1, 2)
	s.Tolerate(playground.Unanswered)
	s.failAll(playground.Fault{Status: http.StatusInternalServerError}, playground.RouteCallback, playground.RouteEdit, playground.RouteTokenEdit)
	s.started(s.Alex.Person.Click(board, cellID(board, 3)))
	s.eventually("the move is stored", func() bool { return s.stored(board).Sides[0].Step == 2 })
	s.stop()
	s.SetFault(nil)
	s.restart()
	if m := s.stored(board); !m.Owes() || m.Redraw.Rev != m.Boards[0].Rev {
		t.Fatalf("the receipts of earlier moves count for this one: %+v, %+v", m.Boards[0], m.Redraw)
	}
	s.pastEveryLease(board)
	if latest := s.Latest(board); !latest.Has("**Sam** to move") {
		t.Errorf("the board is\n%s", latest)
	}
}

func TestALostReceiptIsMadeUpFor(t *testing.T) {
	d := new(receiptDisk)
	s := open(t, d.setting())
	board := s.challenge(s.Alex, s.Sam)
	s.settled(board)
	s.log.expect("the store is failing")
	d.refusing.Store(true)
	board = mark(s.Alex, board, 1).Public()
	// A commit that fails is sent once more.
	s.eventually("the receipt is refused", func() bool { return d.refused.Load() >= 2 })
	d.refusing.Store(false)
	s.eventually("the store works again", func() bool { return !s.bot.host.StoreFailing() })
	if !s.stored(board).Owes() {
		t.Fatal("the board counts as shown without its receipt")
	}
	s.pastEveryLease(board)
	mark(s.Sam, s.Latest(board), 2).Public()
}
