package match

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/records"
)

const (
	// redrawnFor is how long the receipts of redraws gather, to share a sync.
	redrawnFor = 100 * time.Millisecond
	// receiptsPerCommit is small, since one receipt that is already stored has the whole
	// commit read its keys one by one.
	receiptsPerCommit = 32
)

// planRedraw queues a [records.Redraw] in place of the match's time of delivery, if the
// change allows that. A redraw that no longer covers what is owed gives its time back.
// It leaves the queue after the commit, so that no move conflicts with a batch of receipts.
func (c *change) planRedraw() {
	m := c.Match
	var plan records.Redraw
	if m.OwesOnlyRedraw() && m.Boards[0].Message == c.boardBefore.Message {
		if plan = m.Redraw; m.Boards[0].Rev != c.boardBefore.Rev {
			plan, m.Deliver = records.Redraw{Rev: m.Boards[0].Rev, By: c.now.Add(deliveryLease)}, 0
		}
	}
	if plan.By == 0 && m.Deliver == 0 && m.Owes() {
		m.Deliver = m.Redraw.By
	}
	if plan != m.Redraw {
		w := plan.Wakeup(m.ID)
		records.RedrawQueue.Move(c.tx, w.ID, 0, w.At)
		c.obsolete, m.Redraw = m.Redraw, plan
	}
}

// takeOverRedraw sees to a redraw that was not made in time, as to any other delivery.
func (h *Host) takeOverRedraw(ctx context.Context, w records.Wakeup) error {
	var owed *change
	err := h.unprompted(ctx, records.RedrawnMatch(w), func(c *change) error {
		m := c.Match
		if owed = nil; m.Redraw.Wakeup(m.ID) == w {
			m.Redraw, m.Deliver, owed = records.Redraw{}, c.now.Add(deliveryRetry), c
		}
		return nil
	})
	if err != nil {
		return err
	}
	if owed != nil {
		h.opts.Owed(owed.Scene)
	}
	return h.dequeueRedraws(ctx, []records.Wakeup{w})
}

// redrawReceipts holds the redraws that are made or obsolete, and still in the queue.
type redrawReceipts struct {
	// storing is held while a batch is committed.
	storing sync.Mutex

	mu   sync.Mutex
	made []records.Wakeup
}

// Redrawn takes the receipt for a scene's [records.Redraw], and stores it shortly. It
// does not block.
func (h *Host) Redrawn(scene Scene) { h.dequeueSoon(scene.Match.Redraw.Wakeup(scene.Match.ID)) }

func (h *Host) dequeueSoon(w records.Wakeup) {
	r := &h.receipts
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.made) == 0 {
		time.AfterFunc(redrawnFor, func() {
			ctx, cancel := context.WithTimeout(context.Background(), sweepTimeout)
			defer cancel()
			h.StoreRedrawn(ctx)
		})
	}
	r.made = append(r.made, w)
}

// StoreRedrawn stores the receipts that [Host.Redrawn] holds. If that fails, their boards
// are drawn once more.
func (h *Host) StoreRedrawn(ctx context.Context) {
	r := &h.receipts
	r.storing.Lock()
	defer r.storing.Unlock()
	r.mu.Lock()
	made := r.made
	r.made = nil
	r.mu.Unlock()
	commits := slices.Collect(slices.Chunk(made, receiptsPerCommit))
	if err := each(commits, func(redraws []records.Wakeup) error { return h.dequeueRedraws(ctx, redraws) }); err != nil {
		h.opts.Log.Debug("the receipts of redraws were not stored", "boards", len(made), "error", err)
	}
}

func (h *Host) dequeueRedraws(ctx context.Context, redraws []records.Wakeup) error {
	return records.Update(ctx, h.opts.Store, func(tx *records.Tx) error {
		for _, w := range redraws {
			records.RedrawQueue.Move(tx, w.ID, w.At, 0)
		}
		return nil
	})
}
