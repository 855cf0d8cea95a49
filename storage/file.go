package storage

import (
	"bytes"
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
	path string
	db   *bolt.DB

	// gate is held for reading while a commit is queued, so that the queue is
	// never closed under a sender.
	gate    sync.RWMutex
	closed  bool
	queue   chan *commit
	stopped chan struct{}

	// writing is held around every write transaction, and guards what the writer keeps true.
	writing   sync.Mutex
	tally     tally
	snapshots []*snapshot
	// freeListUnsaved is set while the file holds no list of its free pages.
	freeListUnsaved bool

	// damage is set once a page proves unreadable. Nothing is written after that.
	damage atomic.Pointer[error]
}

// OpenFile opens the bbolt file at path, and creates it and its folder if need
// be. One process at a time can have it open. A file that is damaged or is not
// Parlor's is refused and left as it is. Opening checks only so much of a big
// file: damage that is met later fails that call, and all commits from then on.
func OpenFile(path string) (Store, error) {
	s := &fileStore{path: path, queue: make(chan *commit, maxGroup), stopped: make(chan struct{})}
	before, _ := os.Stat(path) // open reports what matters of a failure
	err := s.open()
	if after, _ := os.Stat(path); before != nil && after != nil && !os.SameFile(before, after) {
		// It was compacted while we waited for its lock, so we hold the discarded file.
		if err == nil {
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
	if err := s.update(tidy); err != nil {
		_ = s.db.Close() // the first error is the one to report
		return err
	}
	return nil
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

func (s *fileStore) view(ctx context.Context, read func(*bolt.Bucket) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return s.guard(func() error {
		return s.db.View(func(tx *bolt.Tx) error { return read(tx.Bucket([]byte(dataBucket))) })
	})
}

func (s *fileStore) Get(ctx context.Context, key string) (value []byte, err error) {
	err = s.view(ctx, func(b *bolt.Bucket) error {
		value = bytes.Clone(b.Get([]byte(key)))
		return nil
	})
	return value, err
}

func (s *fileStore) Scan(ctx context.Context, r Range, limit int) ([]Entry, error) {
	var entries []Entry
	err := s.view(ctx, func(b *bolt.Bucket) error {
		c := b.Cursor()
		for k, v := c.Seek([]byte(r.From)); within(k, r.To) && len(entries) < limit; k, v = c.Next() {
			if n := len(entries); string(k) < r.From || n > 0 && string(k) <= entries[n-1].Key {
				return s.damaged("its keys are out of order")
			}
			entries = append(entries, Entry{Key: string(k), Value: bytes.Clone(v)})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return entries, nil
}

// within says whether a cursor's key is short of the end of a range.
func within(key []byte, to string) bool { return key != nil && (to == "" || string(key) < to) }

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

func (s *fileStore) Close() error {
	s.stopWriter()
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.freeListUnsaved && s.damage.Load() == nil {
		s.db.NoFreelistSync, s.freeListUnsaved = false, false
		// If this fails, the next start is slower and nothing is lost.
		_ = s.guard(func() error { return s.db.Update(func(*bolt.Tx) error { return nil }) })
	}
	return s.db.Close()
}
