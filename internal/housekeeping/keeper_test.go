package housekeeping

import (
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/clock"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

func TestOfAllWhoSawAChoreOneClaimsItAndAFailureLeavesItQueued(t *testing.T) {
	store, err := storage.OpenFile(filepath.Join(t.TempDir(), "parlor.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	// A chore of an unknown kind fails whenever it is run.
	k, chore := &Keeper{Store: store, Clock: clock.System{}}, records.Chore{Kind: "unknown", Subject: "1", At: 1}
	if err := records.Update(t.Context(), store, func(tx *records.Tx) error { chore.Add(tx); return nil }); err != nil {
		t.Fatal(err)
	}
	var runs atomic.Int32
	var rivals sync.WaitGroup
	for range 8 {
		rivals.Go(func() {
			if k.do(t.Context(), chore) != nil {
				runs.Add(1)
			}
		})
	}
	rivals.Wait()
	var left []records.Chore
	err = records.View(t.Context(), store, func(tx *records.Tx) error { left = records.NextChores(tx, 10); return nil })
	if err != nil || runs.Load() != 1 || len(left) != 1 || left[0].At.Passed(k.now()) {
		t.Errorf("the chore ran %d times, and left %v: %v", runs.Load(), left, err)
	}
}

func TestThePostIsDueAtSixteenPastMidnightInAnyZone(t *testing.T) {
	for now, want := range map[string]string{
		"2026-03-01T00:15:59Z":      "2026-03-01T00:16:00Z",
		"2026-03-01T00:16:00Z":      "2026-03-02T00:16:00Z",
		"2026-03-01T23:59:59Z":      "2026-03-02T00:16:00Z",
		"2026-03-01T20:00:00-08:00": "2026-03-03T00:16:00Z",
	} {
		at, err := time.Parse(time.RFC3339, now)
		got := time.UnixMilli(int64(NextWinners("1", at).At)).UTC().Format(time.RFC3339)
		if err != nil || got != want {
			t.Errorf("at %s the next post is at %s, want %s: %v", now, got, want, err)
		}
	}
}
