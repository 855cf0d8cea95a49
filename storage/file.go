package storage

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

const (
	// dataBucket holds every entry, and marks a bbolt file as ours.
	dataBucket = "parlor"
	// stagingBucket holds the next dataBucket while Replace fills it.
	stagingBucket = "staging"

	// lockWait lets a process that is shutting down finish before its successor gives up.
	lockWait = 2 * time.Second
)

type fileStore struct {
	path    string
	db      *bolt.DB
	readers readers

	// gate is held for reading while a commit is queued, so that the queue is
	// never closed under a sender.
	gate    sync.RWMutex
	closed  bool
	queue   chan *commit
	stopped chan struct{}

	// writing is held around every write transaction, and guards what the writer keeps true.
	writing   sync.Mutex
	journal   journal
	tally     tally
	snapshots []*snapshot
	// freeListUnsaved is set while the file holds no list of its free pages.
	freeListUnsaved bool

	// journaled has the latest value of each key that is in the journal. It is changed with
	// both writing and reading held.
	reading   sync.RWMutex
	journaled overlay

	// damage is set once a page proves unreadable. Nothing is written after that.
	damage atomic.Pointer[error]
}

// OpenFile opens the bbolt file at path, and creates it and its folder if need
// be. One process at a time can have it open. A file that is damaged or is not
// Parlor's is refused and left as it is. Opening checks only so much of a big
// file: damage that is met later fails that call, and all commits from then on.
func OpenFile(path string) (Store, error) {
	s := &fileStore{path: path, queue: make(chan *commit, maxGroup), stopped: make(chan struct{}), journaled: newOverlay()}
	before, _ := os.Stat(path) // open reports what matters of a failure
	err := s.open()
	if after, _ := os.Stat(path); before != nil && after != nil && !os.SameFile(before, after) {
		// It was compacted while we waited for its lock, so we hold the discarded file.
		if err == nil {
			s.readers.pause()
			_ = s.db.Close()
		}
		return OpenFile(path)
	}
	if err != nil {
		return nil, s.explainOpen(err)
	}
	s.removeUnfinishedCopy()
	go s.writeQueued()
	return s, nil
}

func (s *fileStore) open() error {
	if err := os.MkdirAll(filepath.Dir(s.path), 0o700); err != nil {
		return err
	}
	info, err := os.Stat(s.path)
	if err == nil && !info.Mode().IsRegular() {
		return errors.New("it is a folder or a device")
	}
	fresh := errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0
	if !fresh {
		if err := s.guard(s.vet); err != nil {
			return err
		}
	}
	// Each transaction decides whether to save the free list. As a map, a long
	// list costs a commit no more time than a short one.
	err = s.guard(func() (err error) {
		s.db, err = bolt.Open(s.path, 0o600, &bolt.Options{Timeout: lockWait, NoFreelistSync: true, FreelistType: bolt.FreelistMapType})
		return err
	})
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && fresh && pathErr.Op == "write" {
		// The next start would take half of the first pages for a damaged file.
		_ = os.Truncate(s.path, 0)
	}
	if err != nil {
		return err
	}
	if err = s.recover(); err == nil && !s.journal.used {
		err = s.update(tidy)
	}
	if err != nil {
		s.readers.pause()
		_ = s.db.Close() // the first error is the one to report
	}
	return err
}

// recover takes in the journal that a crash has left.
func (s *fileStore) recover() error {
	path, err := filepath.EvalSymlinks(s.path)
	if err != nil {
		return err
	}
	s.journal.path = path + journalSuffix
	err = s.view(context.Background(), func(b *bolt.Bucket) error {
		if b != nil {
			s.journal.stamp = b.Sequence()
		}
		return nil
	})
	if err != nil {
		return err
	}
	writes, err := s.journal.replay()
	s.remember(writes)
	// On a full disk the writes stay in the journal, and can still be read and exported.
	_ = s.checkpoint()
	return err
}

// tidy readies a new file, and clears away what an interrupted Replace left.
func tidy(tx *bolt.Tx) (changed bool, err error) {
	switch {
	case tx.Bucket([]byte(dataBucket)) == nil:
		_, err = tx.CreateBucket([]byte(dataBucket))
		return true, err
	case tx.Bucket([]byte(stagingBucket)) != nil:
		return true, tx.DeleteBucket([]byte(stagingBucket))
	}
	return false, nil
}

func (s *fileStore) explainOpen(err error) error {
	if errors.Is(err, errDamaged) {
		return err
	}
	if errors.Is(err, bolterrors.ErrTimeout) {
		return fmt.Errorf("%s is in use by another process: stop that Parlor first, or set storage.path to another file", s.path)
	}
	if errors.Is(err, errForeign) {
		return fmt.Errorf("%s is not a Parlor database, or is damaged, and was left as it is: set storage.path to another file, and bring in any export or backup with `parlor import`", s.path)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot open %s (%w): set storage.path to a file that this user can write, on a disk with room", s.path, err)
}

var errDamaged = errors.New("is damaged")

// damaged stops all writing, and returns the error that says why.
func (s *fileStore) damaged(detail string) error {
	err := fmt.Errorf("%s %w (%s) and was left as it is: move it aside, and restore a backup with `parlor import`", s.path, errDamaged, detail)
	s.damage.CompareAndSwap(nil, &err)
	return err
}

// guard runs code that follows the file's pointers. On a bad page bbolt panics,
// or reads beyond the mapped file.
func (s *fileStore) guard(f func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = s.damaged(fmt.Sprintf("%.120v", cause))
		}
	}()
	return f()
}

// stopWriter refuses new commits, and waits for those in the queue.
func (s *fileStore) stopWriter() {
	s.gate.Lock()
	if !s.closed {
		s.closed = true
		close(s.queue)
	}
	s.gate.Unlock()
	<-s.stopped
}

// closeJournal leaves the file whole by itself. Only the first call does anything, since by
// a later one the journal's name may be another process's.
func (s *fileStore) closeJournal() error {
	if s.journal.path == "" {
		return nil
	}
	err := errors.Join(s.checkpoint(), s.journal.close())
	s.journal.path = ""
	return err
}

func (s *fileStore) Close() error {
	s.stopWriter()
	s.writing.Lock()
	defer s.writing.Unlock()
	_ = s.closeJournal() // if this fails, the journal stays for the next start
	s.readers.pause()
	if s.freeListUnsaved && s.damage.Load() == nil {
		s.db.NoFreelistSync, s.freeListUnsaved = false, false
		// If this fails, the next start is slower and nothing is lost.
		_ = s.guard(func() error { return s.db.Update(func(*bolt.Tx) error { return nil }) })
	}
	return s.db.Close()
}
