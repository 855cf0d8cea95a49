// Package records defines what is stored: the keys, the structs under them, and
// the transactions that change them. docs/storage.md describes the format.
//
// Every value is compact JSON. Everything that belongs to one server lies under
// guild/<id>/, and everything that belongs to one person across servers under
// user/<id>/, so that either can be found and removed whole.
package records

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/parlor/parlor/storage"
)

// Tx gathers reads and writes for one commit. It locks nothing: the commit
// fails if a key that it writes has changed since it was first read, so an
// invariant must be guarded by a key that the transaction writes.
//
// The first failure to read sticks. Later reads find nothing, and [Update] or
// [View] returns that failure whatever the function returned. A value that does
// not decode is no failure: it is set aside, and reads as absent.
type Tx struct {
	ctx   context.Context
	store storage.Store
	cells map[string]*storage.Write
	err   error
	// damaged has the stored entries that [Tx.SetAside] has moved.
	damaged []storage.Entry
	// presuming lets [AddFlag] and [RemoveFlag] write without reading.
	presuming bool
	// viewing is set if no commit follows, which would show that a read was out of date.
	viewing bool
}

// maxAttempts is far above what contention needs, since each round of conflicts
// has a winner. It turns a bug that conflicts for ever into an error.
const maxAttempts = 200

// Update runs change and commits what it wrote, unless it returns an error.
// After a conflict it runs change again, so change must have no other effect.
// An error other than [ErrUnsure] means that the change was not committed.
func Update(ctx context.Context, store storage.Store, change func(*Tx) error) error {
	for attempt := 1; ; attempt++ {
		tx := &Tx{ctx: ctx, store: store, presuming: attempt == 1}
		if err := tx.run(change); err != nil {
			tx.commitSetAside()
			return err
		}
		err := tx.commit()
		if !errors.Is(err, storage.ErrConflict) || attempt == maxAttempts {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(rand.N(time.Duration(min(attempt, 20)) * time.Millisecond)):
		}
	}
}

// View runs read, and discards anything that it writes.
func View(ctx context.Context, store storage.Store, read func(*Tx) error) error {
	tx := &Tx{ctx: ctx, store: store, viewing: true}
	err := tx.run(read)
	tx.commitSetAside()
	return err
}

func (tx *Tx) run(f func(*Tx) error) error {
	err := f(tx)
	if tx.err != nil {
		return tx.err
	}
	return err
}

// writes returns the cells that the transaction has changed.
func (tx *Tx) writes() []storage.Write {
	writes := make([]storage.Write, 0, len(tx.cells))
	for _, cell := range tx.cells {
		if !bytes.Equal(cell.Old, cell.New) {
			writes = append(writes, *cell)
		}
	}
	return writes
}

func (tx *Tx) commit() error {
	writes := tx.writes()
	if len(writes) == 0 {
		return nil
	}
	return commitOnce(tx.ctx, tx.store, writes)
}

// Fail makes the transaction fail, unless it has already or err is nil.
func (tx *Tx) Fail(err error) {
	if tx.err == nil {
		tx.err = err
	}
}

// cell reads a key once, and holds what the transaction makes of it.
func (tx *Tx) cell(key string) *storage.Write {
	if cell, ok := tx.cells[key]; ok {
		return cell
	}
	if tx.err != nil {
		return tx.addCell(key, nil)
	}
	value, err := tx.store.Get(tx.ctx, key)
	if err != nil {
		tx.Fail(fmt.Errorf("read %s: %w", key, err))
	}
	return tx.addCell(key, value)
}

// changedSince says whether the store no longer holds what the transaction read at a key.
func (tx *Tx) changedSince(key string) bool {
	read := tx.cell(key).Old
	value, err := tx.store.Get(tx.ctx, key)
	tx.Fail(err)
	return !bytes.Equal(value, read)
}

func (tx *Tx) addCell(key string, stored []byte) *storage.Write {
	cell := &storage.Write{Key: key, Old: stored, New: stored}
	if tx.cells == nil {
		tx.cells = make(map[string]*storage.Write)
	}
	tx.cells[key] = cell
	return cell
}

// Scan returns up to limit stored entries. It does not see the transaction's
// own writes.
func (tx *Tx) Scan(r storage.Range, limit int) []storage.Entry {
	if tx.err != nil {
		return nil
	}
	entries, err := tx.store.Scan(tx.ctx, r, limit)
	tx.Fail(err)
	return entries
}

// Count counts stored keys. It does not see the transaction's own writes.
func (tx *Tx) Count(r storage.Range) int {
	if tx.err != nil {
		return 0
	}
	n, err := tx.store.Count(tx.ctx, r)
	tx.Fail(err)
	return n
}

// Delete removes a key, if it is there.
func (tx *Tx) Delete(key string) { tx.cell(key).New = nil }

// Under is the range of the keys that start with a prefix, which ends in "/".
func Under(prefix string) storage.Range {
	return storage.Range{From: prefix, To: prefix[:len(prefix)-1] + "0"} // '0' follows '/'
}
