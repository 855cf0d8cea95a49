package records

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/goccy/go-json"

	"github.com/parlor/parlor/storage"
)

// ErrDamaged marks an entry that fails [CheckRecord]. Reads set such an entry
// aside instead, and return it only for the record of the format.
var ErrDamaged = errors.New("damaged record")

// Key is a key whose value is a T.
type Key[T any] string

// Find returns the value, and whether there is one. A value that does not decode
// is set aside, and counts as none.
func (k Key[T]) Find(tx *Tx) (value T, found bool) {
	data := tx.cell(string(k)).New
	if data == nil {
		return value, false
	}
	value, ok := TryDecode[T](tx, storage.Entry{Key: string(k), Value: data})
	return value, ok && tx.err == nil
}

// Exists says whether there is a value, readable or not.
func (k Key[T]) Exists(tx *Tx) bool { return tx.cell(string(k)).New != nil }

// Raw returns the value as it is encoded, or nil. It must not be written to.
func (k Key[T]) Raw(tx *Tx) []byte { return tx.cell(string(k)).New }

// Get returns the value, or the zero T if there is none.
func (k Key[T]) Get(tx *Tx) T {
	value, _ := k.Find(tx)
	return value
}

// Read is Get outside a transaction.
func (k Key[T]) Read(ctx context.Context, store storage.Store) (value T, err error) {
	err = View(ctx, store, func(tx *Tx) error {
		value = k.Get(tx)
		return nil
	})
	return value, err
}

// Put sets the value.
func (k Key[T]) Put(tx *Tx, value T) {
	data, err := json.Marshal(value)
	tx.Fail(err)
	tx.cell(string(k)).New = data
}

// Delete removes the value, if there is one.
func (k Key[T]) Delete(tx *Tx) { tx.Delete(string(k)) }

// TryDecode reads the value of a scanned entry. If that does not decode, it sets
// the entry aside and returns the zero T and false.
func TryDecode[T any](tx *Tx, e storage.Entry) (value T, ok bool) { return decodeOver(tx, e, value) }

// decodeOver is [TryDecode] into a value that has been given room.
func decodeOver[T any](tx *Tx, e storage.Entry, value T) (T, bool) {
	err := json.Unmarshal(e.Value, &value)
	switch {
	case err == nil:
		return value, true
	case e.Key == string(formatKey):
		// Without its format nothing can safely be read.
		tx.Fail(fmt.Errorf("%w %s: %w", ErrDamaged, e.Key, err))
	default:
		tx.setAsideEntry(e)
	}
	return *new(T), false
}

// Decode is [TryDecode] for a caller to whom the zero T is as good as none.
func Decode[T any](tx *Tx, e storage.Entry) T {
	value, _ := TryDecode[T](tx, e)
	return value
}

// List is a key that holds a few ids, oldest first. It is absent when empty.
type List string

// Get returns the ids.
func (l List) Get(tx *Tx) []string { return Key[[]string](l).Get(tx) }

// Add appends an id that is not yet there.
func (l List) Add(tx *Tx, id string) {
	if ids := l.Get(tx); !slices.Contains(ids, id) {
		Key[[]string](l).Put(tx, append(ids, id))
	}
}

// Remove takes an id out.
func (l List) Remove(tx *Tx, id string) {
	ids := slices.DeleteFunc(l.Get(tx), func(other string) bool { return other == id })
	if len(ids) == 0 {
		tx.Delete(string(l))
		return
	}
	Key[[]string](l).Put(tx, ids)
}
