package chores

import (
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/parlor/parlor/internal/ops/clock"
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
	k, chore := &Runner{Store: store, Clock: clock.System{}}, records.Chore{Kind: "unknown", Subject: "1", At: 1}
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
