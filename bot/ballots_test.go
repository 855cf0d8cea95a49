package bot

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// slowMatches is a real store whose commits of matches a test can hold up.
type slowMatches struct {
	storage.Store
	held    sync.RWMutex
	mu      sync.Mutex
	commits int
}

func (d *slowMatches) Commit(ctx context.Context, writes []storage.Write) error {
	for _, w := range writes {
		if strings.HasPrefix(w.Key, "match/") {
			d.held.RLock()
			d.mu.Lock()
			d.commits++
			d.mu.Unlock()
			d.held.RUnlock()
		}
	}
	return d.Store.Commit(ctx, writes)
}

func (d *slowMatches) count() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.commits
}

func TestBallotsThatArriveInTimeCountThoughTheVoteClosesWhileTheyWait(t *testing.T) {
	const crowd = 60
	var disk slowMatches
	s := open(t, deferring(), eachRun(func(bot *service) {
		bot.open = func(ctx context.Context, cfg StorageConfig) (_ storage.Store, err error) {
			disk.Store, err = records.Open(ctx, cfg)
			return &disk, err
		}
	}))
	x, o := s.teams("tictactoe")
	x.members[0].Slash("move text:1")
	s.settled(x.board)

	disk.held.Lock()
	release := sync.OnceFunc(disk.held.Unlock)
	defer release()
	before := disk.count()
	// An acknowledgement shows that a ballot has arrived, and is waiting.
	send := func(names string, n, cell int) (ballots []*playground.Action) {
		for i := range n {
			ballot, err := s.AddPerson(fmt.Sprint(names, i), s.Home).ClickStale(x.board, x.board.Controls()[cell-1].CustomID)
			must(t, err)
			ballots = append(ballots, ballot)
		}
		for _, ballot := range ballots {
			_, err := ballot.Wait(t.Context())
			must(t, err)
		}
		return ballots
	}
	inTime := send("voter", crowd, 5)
	s.skip(30 * time.Second)
	late := send("latecomer", 1, 9)[0]
	release()

	for _, ballot := range inTime {
		if receipt, err := ballot.FollowUp(t.Context()); err != nil || !receipt.Has("`5`") {
			t.Errorf("a voter is told %s (%v)", receipt, err)
		}
	}
	if refusal, err := late.FollowUp(t.Context()); err != nil || !refusal.Has("not your turn") {
		t.Errorf("the latecomer is told %s (%v)", refusal, err)
	}
	if board := o.WaitOn(o.board, showing(1, 0)); board.Controls()[4].Caption() != "❌" {
		t.Errorf("the vote came to\n%s", board)
	}
	if voters, commits := s.stored(x.board).Voters(), disk.count()-before; voters != crowd+1 || commits > crowd/4 {
		t.Errorf("%d voters were counted in %d commits", voters, commits)
	}
}
