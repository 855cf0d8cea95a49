package storage

import (
	"bytes"

	"github.com/google/btree"
)

// overlay holds values that stand in for the file's. A nil value stands for a key that
// is absent. Most uses are of one key, so only a new key goes into the tree.
type overlay struct {
	values map[string][]byte
	keys   *btree.BTreeG[string]
}

func newOverlay() overlay {
	const degree = 16
	return overlay{map[string][]byte{}, btree.NewOrderedG[string](degree)}
}

func (o overlay) len() int { return len(o.values) }

func (o overlay) get(key string) (value []byte, ok bool) {
	value, ok = o.values[key]
	return value, ok
}

// set keeps a copy of the value.
func (o overlay) set(key string, value []byte) {
	if _, ok := o.values[key]; !ok {
		o.keys.ReplaceOrInsert(key)
	}
	o.values[key] = bytes.Clone(value)
}

func (o overlay) delete(key string) {
	delete(o.values, key)
	o.keys.Delete(key)
}

func (o overlay) clear() {
	clear(o.values)
	o.keys.Clear(true)
}

// all yields the entries in key order.
func (o overlay) all(yield func(key string, value []byte) bool) {
	o.keys.Ascend(func(key string) bool { return yield(key, o.values[key]) })
}

// first returns up to limit of the entries in a range that have a value, and those
// without one that lie among them, in key order.
func (o overlay) first(r Range, limit int) (entries []Entry) {
	o.keys.AscendGreaterOrEqual(r.From, func(key string) bool {
		if limit <= 0 || r.To != "" && key >= r.To {
			return false
		}
		value := o.values[key]
		if entries = append(entries, Entry{key, value}); value != nil {
			limit--
		}
		return true
	})
	return entries
}
