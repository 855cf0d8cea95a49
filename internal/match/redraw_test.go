package match

import (
	"context"
	"log/slog"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// readCounter is a real store that counts the keys that are read.
type readCounter struct {
	storage.Store
	reads atomic.Int32
}

func (c *readCounter) Get(ctx context.Context, key string) ([]byte, error) {
	c.reads.Add(1)
	return c.Store.Get(ctx, key)
}

func TestAReceiptThatIsAlreadyStoredSlowsOnlyItsOwnCommit(t *testing.T) {
	store := &readCounter{Store: clockStore(t)}
	h := &Host{opts: Options{Store: store, Log: slog.New(slog.DiscardHandler)}}
	for i := range 500 {
		h.receipts.made = append(h.receipts.made, records.Redraw{Rev: 2, By: 1000}.Wakeup(strconv.Itoa(i)))
	}
	if err := records.Update(t.Context(), store, func(tx *records.Tx) error {
		for _, w := range h.receipts.made[1:] {
			records.RedrawQueue.Move(tx, w.ID, 0, w.At)
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}

	store.reads.Store(0)
	h.StoreRedrawn(t.Context())
	if reads := store.reads.Load(); reads > 100 {
		t.Errorf("500 receipts took %d reads", reads)
	}
	if err := records.View(t.Context(), store, func(tx *records.Tx) error {
		if left := records.RedrawQueue.Next(tx, 10); len(left) > 0 {
			t.Errorf("still queued: %v", left)
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
}
