package storage

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"
)

// maxGroup bounds the commits that share a transaction, and so its memory.
const maxGroup = 1024

// For crowdedFor after commits have overlapped, groups start at least
// gatherTime apart. On a quick disk each commit would otherwise get a sync to itself,
// and syncs would be much of the CPU that a move takes.
const (
	gatherTime = 2 * time.Millisecond
	crowdedFor = 25 * time.Millisecond
)

// busyWithin is how soon after one group the next must come to go in the journal. Any other
// goes straight to the file, so on a quiet bot that alone has everything.
const busyWithin = 20 * time.Millisecond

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
		group                 []*commit
		began, ended, crowded time.Time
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
		err := s.writeGroup(group, began.Sub(ended) < busyWithin)
		ended = time.Now()
		if len(group)+len(s.queue) > 1 {
			crowded = ended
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

// writeGroup makes those of the commits that find what they expect. When busy, it puts
// them in the journal if that has room.
func (s *fileStore) writeGroup(group []*commit, busy bool) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if damage := s.damage.Load(); damage != nil {
		return *damage
	}
	writes, err := s.admit(group)
	if err != nil || len(writes) == 0 {
		return err
	}
	for _, open := range s.snapshots {
		open.note(writes)
	}
	if busy && s.journalize(writes) {
		return nil
	}
	// Readers would see the journal's values on top of these newer ones, so it goes first.
	if err := s.checkpoint(); err != nil {
		return s.explainWrite(err)
	}
	if busy && s.journalize(writes) {
		return nil
	}
	return s.explainWrite(s.store(writes))
}

// journalize makes writes durable in the journal, and says whether it could.
func (s *fileStore) journalize(writes []Write) bool {
	if s.journal.append(writes) != nil {
		return false
	}
	s.remember(writes)
	return true
}

// admit returns the changes of the commits that may be made, and gives each of the others
// its reason.
func (s *fileStore) admit(group []*commit) (writes []Write, err error) {
	most := 0
	for _, c := range group {
		most += len(c.writes)
	}
	writes = make([]Write, 0, most)
	changed := make(map[string][]byte, most)
	err = s.read(context.Background(), func(r *reader) error {
		unexpected := func(w Write) bool {
			value, ok := changed[w.Key]
			if !ok {
				value = s.value(r, w.Key)
			}
			return !bytes.Equal(value, w.Old)
		}
		for _, c := range group {
			if c.err = c.ctx.Err(); c.err == nil && slices.ContainsFunc(c.writes, unexpected) {
				c.err = ErrConflict
			}
			for _, w := range c.writes {
				if c.err == nil && !bytes.Equal(w.Old, w.New) {
					writes, changed[w.Key] = append(writes, w), w.New
				}
			}
		}
		return nil
	})
	return writes, err
}

// remember lets readers see writes that are in the journal.
func (s *fileStore) remember(writes []Write) {
	s.reading.Lock()
	defer s.reading.Unlock()
	for _, w := range writes {
		s.journaled.set(w.Key, w.New)
	}
}

// checkpoint moves the journal's writes into the file.
func (s *fileStore) checkpoint() error {
	if !s.journal.used {
		return nil
	}
	writes := make([]Write, 0, s.journaled.len())
	for key, value := range s.journaled.all {
		writes = append(writes, Write{Key: key, New: value})
	}
	if err := s.store(writes); err != nil {
		return err
	}
	s.reading.Lock()
	defer s.reading.Unlock()
	s.journaled.clear()
	return nil
}

// store puts new values in the file, in one transaction.
func (s *fileStore) store(writes []Write) error {
	err := s.update(func(tx *bolt.Tx) (bool, error) {
		b := tx.Bucket([]byte(dataBucket))
		for _, w := range writes {
			if len(s.tally) > 0 {
				s.tally.note(w.Key, presence(w.New)-presence(b.Get([]byte(w.Key))))
			}
			if err := put(b, w); err != nil {
				return false, err
			}
		}
		return true, nil
	})
	if err != nil {
		s.tally = nil
	}
	return err
}

func put(b *bolt.Bucket, w Write) error {
	if w.New == nil {
		return b.Delete([]byte(w.Key))
	}
	return b.Put([]byte(w.Key), w.New)
}

// update runs a write transaction, and commits it only if it changed something. That
// empties the journal, so the transaction must be its checkpoint, or come after one.
func (s *fileStore) update(change func(*bolt.Tx) (changed bool, err error)) error {
	if damage := s.damage.Load(); damage != nil {
		return *damage
	}
	s.readers.pause()
	defer s.readers.resume()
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
		stamp := 1 + rand.Uint64N(math.MaxUint64)
		if err := tx.Bucket([]byte(dataBucket)).SetSequence(stamp); err != nil {
			return err
		}
		s.journal.stamp = 0 // a commit that fails may yet have been made
		if err := tx.Commit(); err != nil {
			return err
		}
		s.journal.follow(stamp)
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
