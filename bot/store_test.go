package bot

import (
	"bytes"
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/storage"
)

// disk is a real store that a test can make fail or stall.
type disk struct {
	storage.Store
	// With full set commits are refused. With unsure they are made, and then
	// reported as failed.
	full, unsure atomic.Bool
	// With tight set only small commits fit, as in the free pages of a full disk.
	tight   atomic.Bool
	stalled sync.RWMutex
	// afterMatch, if set, runs once a match is stored and before its writer is told.
	afterMatch atomic.Pointer[func()]
}

// on puts a stage's store on a disk.
func on(d *disk) setting {
	return eachRun(func(s *service) {
		s.open = func(ctx context.Context, cfg StorageConfig) (_ storage.Store, err error) {
			d.Store, err = records.Open(ctx, cfg)
			return d, err
		}
	})
}

// stall holds up every read until it is released.
func (d *disk) stall() (release func()) {
	d.stalled.Lock()
	return d.stalled.Unlock
}

func (d *disk) Get(ctx context.Context, key string) ([]byte, error) {
	d.stalled.RLock()
	defer d.stalled.RUnlock()
	return d.Store.Get(ctx, key)
}

func (d *disk) Commit(ctx context.Context, writes []storage.Write) error {
	large := slices.ContainsFunc(writes, func(w storage.Write) bool { return len(w.New) > 200 })
	if d.full.Load() || d.tight.Load() && large {
		return syscall.ENOSPC
	}
	err := d.Store.Commit(ctx, writes)
	if after := d.afterMatch.Load(); after != nil && slices.ContainsFunc(writes, writesMatch) {
		(*after)()
	}
	if err == nil && d.unsure.Load() {
		return syscall.EIO
	}
	return err
}

func writesMatch(w storage.Write) bool { return strings.HasPrefix(w.Key, "match/") }

// raw returns a value as it is stored.
func (s *stage) raw(key string) []byte {
	s.t.Helper()
	value, err := s.bot.store.Get(s.t.Context(), key)
	if err != nil {
		s.t.Fatal(err)
	}
	return value
}

// spoil replaces the record of a message's match.
func (s *stage) spoil(m Message, with func(record []byte) []byte) {
	s.t.Helper()
	key := string(records.MatchKey(s.matchID(m)))
	old := s.raw(key)
	if err := s.bot.store.Commit(s.t.Context(), []storage.Write{{Key: key, Old: old, New: with(old)}}); err != nil {
		s.t.Fatal(err)
	}
}

func TestAFullDiskRefusesTheMoveAndLosesNothing(t *testing.T) {
	var disk disk
	s := open(t, on(&disk))
	s.log.expect(syscall.ENOSPC.Error())
	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4, 2, 5)
	s.settled(board)
	key := string(records.MatchKey(s.matchID(board)))
	before := s.raw(key)

	disk.full.Store(true)
	winning := mark(s.Alex, board, 3)
	winning.Refused("Sorry", winning.Action.ID)
	s.logged("id=" + winning.Action.ID)
	s.Riley.Slash("needle").Refused("Sorry")
	s.Riley.Slash("stats player:Alex").Public("No finished games")
	if !bytes.Equal(s.raw(key), before) || len(boardsIn(s.General)) != 1 || !showing(2, 2)(s.Latest(board)) {
		t.Fatalf("the record is now %s, and the channel holds:\n%s", s.raw(key), s.General)
	}

	disk.full.Store(false)
	mark(s.Alex, board, 3).Public("**Alex** wins")
	if got := s.against(s.Alex.ID); got != (stats.Tally{Won: 1}) {
		t.Errorf("Alex has %+v", got)
	}
}

func TestACommitThatWasMadeAfterAllIsShownAndCountedOnce(t *testing.T) {
	var disk disk
	s := open(t, on(&disk))
	s.log.expect(syscall.EIO.Error())
	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4, 2, 5)
	disk.unsure.Store(true)
	mark(s.Alex, board, 3).Public("**Alex** wins")
	disk.unsure.Store(false)
	s.soleBoard(s.General, has("**Alex** wins"))
	s.Alex.ClickStale(board, cellID(board, 3)).Refused("over")
	if got := s.against(s.Alex.ID); got != (stats.Tally{Won: 1}) {
		t.Errorf("Alex has %+v", got)
	}
}

func TestNobodyLosesOnTimeWhoseMoveCouldNotBeSaved(t *testing.T) {
	var disk disk
	s := open(t, listening, on(&disk))
	s.log.expect(syscall.ENOSPC.Error())
	health := func() int { status, _ := s.fetch(s.served(0) + "/healthz"); return status }
	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4, 2, 5)
	s.settled(board)

	disk.tight.Store(true)
	mark(s.Alex, board, 3).Refused("Sorry", "try again")
	s.skip(time.Hour)
	s.logged("the clocks are stopped")
	if status := health(); status != http.StatusServiceUnavailable {
		t.Errorf("while moves fail the health check answers %d", status)
	}

	disk.tight.Store(false)
	s.eventually("the bot is healthy", func() bool { return health() == http.StatusOK })
	s.restart()
	s.skip(30 * time.Second)
	mark(s.Alex, s.Latest(board), 3).Public("**Alex** wins")
}

func TestAGuessWhoseAnswerWasLostIsMadeOnceWithNoApology(t *testing.T) {
	var disk disk
	s := open(t, on(&disk))
	s.log.expect(syscall.EIO.Error())
	disk.unsure.Store(true)
	board := s.Alex.Slash("mastermind").Public()
	s.Alex.Slash("guess", s.miss(board, 0)).Public()
	disk.unsure.Store(false)
	s.soleBoard(s.General, has("Guess 1 earned"))
	if steps := s.stored(board).Sides[0].Step; steps != 1 {
		t.Errorf("%d guesses were made", steps)
	}
}

func TestMalformedWakeupsStopNeitherTheSweeperNorTheChores(t *testing.T) {
	s := open(t)
	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4)
	s.Kai.Slash("needle").Public()
	malformed := []string{"due/match/!", "due/match/0/x", "due/match/00000000000000/x", "due/chore/!", "due/chore/0/erase/1"}
	for _, key := range malformed {
		putText(t, s.bot.store, key, "true")
	}
	must(t, records.Update(t.Context(), s.bot.store, func(tx *records.Tx) error {
		records.Chore{Kind: records.Erase, Subject: s.Kai.ID, At: records.Unix(s.clock.Now())}.Add(tx)
		return nil
	}))
	s.skip(6 * time.Minute)
	s.General.WaitOn(board, has("**Alex** ran out of time"))
	s.eventually("Kai's data is deleted", func() (gone bool) {
		s.read(func(tx *records.Tx) { gone = tx.Count(records.Under(records.UserPrefix(s.Kai.ID))) == 0 })
		return gone
	})
	for _, key := range malformed {
		s.logged("key=" + key)
		if s.raw(key) != nil || s.raw("damaged/"+key) == nil {
			t.Errorf("%s was not set aside", key)
		}
	}
}

func TestAPingIsSentOnceThoughItsReceiptCannotBeStored(t *testing.T) {
	var disk disk
	s := open(t, on(&disk))
	s.log.expect(syscall.ENOSPC.Error())
	board := s.challenge(s.Alex, s.Sam, Args{"pace": "slow"})
	s.settled(board)
	pings := len(s.Sam.Pings())
	var first atomic.Bool
	s.SetFault(func(c playground.Call) playground.Fault {
		if c.Route == playground.RouteSend && !first.Swap(true) {
			disk.full.Store(true)
		}
		return playground.Fault{}
	})
	mark(s.Alex, board, 1).Public()
	s.eventually("the worker has given up for now", func() bool {
		s.skip(time.Minute)
		return strings.Contains(s.log.String(), "a board is still owed")
	})
	disk.full.Store(false)
	s.skip(time.Minute)
	s.settled(board)
	if got := len(s.Sam.Pings()) - pings; got != 1 {
		t.Errorf("Sam was pinged %d times", got)
	}
}

func TestADamagedRecordIsSetAsideAndSpoilsNothingElse(t *testing.T) {
	s := open(t)
	instead := func(text string) func([]byte) []byte { return func([]byte) []byte { return []byte(text) } }
	kinds := []func([]byte) []byte{
		func(record []byte) []byte { return record[:len(record)/2] },
		func(record []byte) []byte { return bytes.Replace(record, []byte(`"seat":0`), []byte(`"seat":7`), 1) },
		instead("null"),
		instead("{}"),
	}
	var spoilt []Message
	for range kinds {
		spoilt = append(spoilt, s.challenge(s.Alex, s.Sam))
	}
	sound := s.challenge(s.Alex, s.Sam, Args{"pace": "slow"})
	for i, board := range spoilt {
		s.settled(board)
		s.spoil(board, kinds[i])
		mark(s.Alex, board, 1).Refused("no longer stored")
	}
	s.Alex.Slash("move text:5").Public()

	s.skip(6 * time.Minute)
	s.eventually("only the sound match has a wake-up", func() (only bool) {
		s.read(func(tx *records.Tx) { only = len(records.MatchQueue.Next(tx, 2)) == 1 })
		return only
	})
	for _, board := range spoilt {
		mark(s.Alex, board, 1).Refused("no longer stored")
		if s.raw("damaged/"+s.matchID(board)) == nil {
			t.Errorf("the record of %s was not kept", s.matchID(board))
		}
	}
	if m := s.stored(sound); m.Phase != records.Live || m.Sides[0].Step != 1 {
		t.Errorf("the sound match is now %+v", m)
	}
}

func TestAMatchWhoseStateOrGameIsGoneEndsUnrated(t *testing.T) {
	s := open(t)
	s.log.expect("setting a match aside")
	newer := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4)
	clicked, left := s.Kai.Slash("connect4").Public(), s.Noor.In(s.Arena).Slash("connect4 opponent:Kai").Public()
	s.settled(newer)
	s.spoil(newer, func(record []byte) []byte { return bytes.Replace(record, []byte(`"v":`), []byte(`"v":99`), 1) })
	s.prepare = append(s.prepare, func(bot *service) {
		bot.hosted = slices.DeleteFunc(bot.hosted, func(g games.Game) bool { return g.Info().ID == "connect4" })
	})
	s.restart()

	mark(s.Alex, newer, 2).Refused("over")
	s.soleBoard(s.General, has("a fault keeps this match from going on", "counts for nothing"))
	s.Kai.ClickAt(clicked, 0, 0).Refused("over")
	s.soleBoard(s.Lobby, has("a fault keeps this match from going on"))
	s.skip(11 * time.Minute)
	s.Arena.WaitOn(left, has("a fault keeps this match from going on"))
	if got := s.against(s.Alex.ID); got != (stats.Tally{}) {
		t.Errorf("Alex has %+v", got)
	}
}
