package storage

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	bolt "go.etcd.io/bbolt"
)

// maxGroup bounds the commits that share a transaction, and so its memory.
const maxGroup = 1024

// For crowdedFor after commits have overlapped, transactions start at least
// gatherTime apart. On a quick disk each commit would otherwise get one to itself,
// which takes more CPU than the rest of a move.
const (
	gatherTime = time.Millisecond
	crowdedFor = 25 * time.Millisecond
)

// longFreeList is the number of free pages from which commits stop saving their
// list, which bbolt rewrites whole at 8 bytes a page. Close saves it instead.
// After a crash it is rebuilt by reading every page in use, so no data depends on it.
const longFreeList = 1024

type commit struct {
	ctx    context.Context
	writes []Write
	err    error
	done   chan struct{}
}

func (s *fileStore) Commit(ctx context.Context, writes []Write) error {
	if err := checkWrites(writes); err != nil {
		return err
	}
	c := &commit{ctx: ctx, writes: writes, done: make(chan struct{})}
	if err := s.enqueue(c); err != nil {
		return err
	}
	// The writer drops a cancelled commit. Leaving sooner would hide the outcome.
	<-c.done
	return c.err
}

func (s *fileStore) enqueue(c *commit) error {
	s.gate.RLock()
	defer s.gate.RUnlock()
	if s.closed {
		return errClosed
	}
	select {
	case s.queue <- c:
		return nil
	case <-c.ctx.Done():
		return c.ctx.Err()
	}
}

// writeQueued is the one writer. It takes whatever is queued and syncs it
// together, so a lone commit waits for nobody and a crowd shares the cost.
func (s *fileStore) writeQueued() {
	defer close(s.stopped)
	var (
		group          []*commit
		began, crowded time.Time
	)
	for first := range s.queue {
		if time.Since(crowded) < crowdedFor {
			time.Sleep(gatherTime - time.Since(began))
		}
		began = time.Now()
		group = append(group[:0], first)
		for len(group) < maxGroup && len(s.queue) > 0 {
			group = append(group, <-s.queue)
		}
		err := s.writeGroup(group)
		if len(group)+len(s.queue) > 1 {
			crowded = time.Now()
		}
		for _, c := range group {
			if err != nil {
				// Even a conflict may have been with a write that is now undone.
				c.err = err
			}
			close(c.done)
		}
		clear(group)
	}
}

func (s *fileStore) writeGroup(group []*commit) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	err := s.update(func(tx *bolt.Tx) (changed bool, err error) {
		b := tx.Bucket([]byte(dataBucket))
		for _, c := range group {
			if c.err = c.admit(b); c.err != nil {
				continue
			}
			for _, w := range c.writes {
				if bytes.Equal(w.Old, w.New) {
					continue
				}
				changed = true
				if err := put(b, w); err != nil {
					return false, err
				}
				s.tally.note(w)
				for _, open := range s.snapshots {
					open.note(w)
				}
			}
		}
		return changed, nil
	})
	if err != nil {
		s.tally = nil
	}
	return s.explainWrite(err)
}

// admit says why a commit must not be made, if there is a reason.
func (c *commit) admit(b *bolt.Bucket) error {
	if err := c.ctx.Err(); err != nil {
		return err
	}
	for _, w := range c.writes {
		if !bytes.Equal(b.Get([]byte(w.Key)), w.Old) {
			return ErrConflict
		}
	}
	return nil
}

func put(b *bolt.Bucket, w Write) error {
	if w.New == nil {
		return b.Delete([]byte(w.Key))
	}
	return b.Put([]byte(w.Key), w.New)
}

// update runs a write transaction, and commits it only if it changed something.
func (s *fileStore) update(change func(*bolt.Tx) (changed bool, err error)) error {
	if damage := s.damage.Load(); damage != nil {
		return *damage
	}
	return s.guard(func() error {
		tx, err := s.db.Begin(true)
		if err != nil {
			return err
		}
		defer tx.Rollback() //nolint:errcheck // it fails only if the transaction is over
		if changed, err := change(tx); err != nil || !changed {
			return err
		}
		// The file grows by an eighth at a time, so that a small store is a small file.
		s.db.AllocSize = int(min(tx.Size()/8, 16<<20))
		pages := s.db.Stats()
		s.db.NoFreelistSync = pages.FreePageN+pages.PendingPageN >= longFreeList
		if err := tx.Commit(); err != nil {
			return err
		}
		s.freeListUnsaved = s.db.NoFreelistSync
		return nil
	})
}

func (s *fileStore) explainWrite(err error) error {
	if err == nil || errors.Is(err, errDamaged) {
		return err
	}
	return fmt.Errorf("cannot write to %s (%w): check that its disk has room", s.path, err)
}

// Replace fills a second bucket bit by bit, and moves it into place at the end.
func (s *fileStore) Replace(ctx context.Context, entries iter.Seq2[Entry, error]) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if len(s.snapshots) > 0 {
		return fmt.Errorf("%s is being exported: try again when that is done", s.path)
	}
	s.tally = nil
	if err := s.update(tidy); err != nil {
		return s.explainWrite(err)
	}
	err := s.replace(ctx, entries)
	if err != nil {
		// If this fails too, the next OpenFile or Replace removes the staged entries.
		_ = s.update(tidy)
	}
	return err
}

func (s *fileStore) replace(ctx context.Context, entries iter.Seq2[Entry, error]) error {
	if err := inBatches(ctx, entries, s.stage); err != nil {
		return err
	}
	return s.explainWrite(s.update(func(tx *bolt.Tx) (bool, error) {
		if err := tx.DeleteBucket([]byte(dataBucket)); err != nil {
			return false, err
		}
		if err := tx.MoveBucket([]byte(dataBucket), tx.Bucket([]byte(stagingBucket)), nil); err != nil {
			return false, err
		}
		return true, tx.DeleteBucket([]byte(stagingBucket))
	}))
}

func (s *fileStore) stage(batch []Entry) error {
	return s.explainWrite(s.update(func(tx *bolt.Tx) (bool, error) {
		staging, err := tx.CreateBucketIfNotExists([]byte(stagingBucket))
		if err != nil {
			return false, err
		}
		b, err := staging.CreateBucketIfNotExists([]byte(dataBucket))
		if err != nil {
			return false, err
		}
		b.FillPercent = 0.9 // the keys come in order, so no page needs room in the middle
		for _, e := range batch {
			if err := b.Put([]byte(e.Key), e.Value); err != nil {
				return false, err
			}
		}
		return true, nil
	}))
}
