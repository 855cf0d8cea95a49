// Package storage is an ordered key-value store with atomic commits, kept in a
// bbolt file or in PostgreSQL.
//
// Reads lock nothing. A caller reads, computes, and commits writes that each
// name the value they expect to replace; on [ErrConflict] it starts again.
package storage

import (
	"context"
	"errors"
	"iter"
)

// ErrConflict reports a commit in which a key did not hold the expected value.
var ErrConflict = errors.New("storage: a value changed since it was read")

// Store is safe for concurrent use. Keys are 1 to 1,024 bytes of UTF-8 without
// NUL and sort by their bytes. Values are never empty, and nil stands for no
// value. What a Store returns belongs to the caller.
type Store interface {
	// Get returns a key's value, or nil.
	Get(ctx context.Context, key string) ([]byte, error)
	// Scan returns the first entries of a range, at most limit, in key order.
	Scan(ctx context.Context, r Range, limit int) ([]Entry, error)
	// Count returns the number of keys in a range.
	Count(ctx context.Context, r Range) (int, error)
	// Commit makes all the writes or none, and they are durable on return. A key
	// appears at most once. If the disk or the connection fails at the last
	// moment, a commit that reports an error may yet have been made, whole.
	Commit(ctx context.Context, writes []Write) error
	// Snapshot yields every entry as of one moment, in key order, while commits
	// go on. An error is the last thing that it yields.
	Snapshot(ctx context.Context) iter.Seq2[Entry, error]
	// Replace swaps the whole contents for the entries, which must come in key
	// order and need not fit in memory. If they yield an error or the process
	// dies, the contents stay as they were. Other calls may wait until it is done,
	// and it may fail while a snapshot is being read.
	Replace(ctx context.Context, entries iter.Seq2[Entry, error]) error
	// Close waits for commits in flight.
	Close() error
}

// snapshotPage is how many entries a snapshot reads at a time.
const snapshotPage = 1000

// Both stores count long ranges by runs of keys, whose sizes they remember.
const (
	// runKeys is the length of a run when it is first counted. One that leaves the
	// lengths from leastRun to mostRun is forgotten, and cut afresh.
	runKeys  = 512
	leastRun = runKeys / 4
	mostRun  = runKeys * 4
	// runsAtOnce bounds the new runs that are counted while commits wait.
	runsAtOnce = 32
	// shortRange keys are quicker to visit than to hold up commits for.
	shortRange = 8 * runKeys
)

// Range is the keys from From up to, but not including, To. An empty To has no
// upper bound.
type Range struct{ From, To string }

// Entry is a key and its value.
type Entry struct {
	Key   string
	Value []byte
}

// Write replaces the value Old with New. A nil Old expects the key to be absent,
// and a nil New deletes it. Equal values only check the key.
type Write struct {
	Key      string
	Old, New []byte
}
