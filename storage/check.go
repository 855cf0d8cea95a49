package storage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"
)

// maxKey keeps a key well within what a PostgreSQL index can hold.
const maxKey = 1024

var errClosed = errors.New("storage: the store is closed")

func checkKey(key string) error {
	if key == "" || len(key) > maxKey || !utf8.ValidString(key) || strings.ContainsRune(key, 0) {
		return fmt.Errorf("the key %.60q is not 1 to %d bytes of UTF-8 without NUL", key, maxKey)
	}
	return nil
}

func checkWrites(writes []Write) error {
	seen := make(map[string]bool, len(writes))
	for _, w := range writes {
		if err := checkKey(w.Key); err != nil {
			return err
		}
		if w.Old != nil && len(w.Old) == 0 || w.New != nil && len(w.New) == 0 {
			return fmt.Errorf("the key %q has an empty value", w.Key)
		}
		if seen[w.Key] {
			return fmt.Errorf("the key %q is written twice in one commit", w.Key)
		}
		seen[w.Key] = true
	}
	return nil
}

// checkNext vets an entry for Replace, given the key before it.
func checkNext(previous string, e Entry) error {
	if err := checkKey(e.Key); err != nil {
		return err
	}
	if len(e.Value) == 0 {
		return fmt.Errorf("the key %q has an empty value", e.Key)
	}
	if e.Key <= previous {
		return fmt.Errorf("the key %q is repeated or out of order", e.Key)
	}
	return nil
}

// inBatches vets the entries for Replace, and hands them on a few megabytes at
// a time. It calls write at least once. Each entry is vetted before the next is
// asked for, so that the caller can tell which one was refused.
func inBatches(ctx context.Context, entries iter.Seq2[Entry, error], write func([]Entry) error) error {
	const (
		batchBytes = 4 << 20
		overhead   = 128 // roughly what an entry takes in memory besides its bytes
	)
	var (
		batch    []Entry
		size     int
		previous string
	)
	for e, err := range entries {
		if err := cmp.Or(err, ctx.Err(), checkNext(previous, e)); err != nil {
			return err
		}
		previous = e.Key
		batch = append(batch, e)
		if size += len(e.Key) + len(e.Value) + overhead; size >= batchBytes {
			if err := write(batch); err != nil {
				return err
			}
			batch, size = batch[:0], 0
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return write(batch)
}
