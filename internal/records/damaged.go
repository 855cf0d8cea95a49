package records

import (
	"bytes"
	"context"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/parlor/parlor/storage"
)

// damagedPrefix starts the key of every record that has been set aside.
const damagedPrefix = "damaged/"

// asideKey holds the text of the record that was under key. A match goes by its id alone.
func asideKey(key string) Key[string] {
	const longest = 1000 // leaves room for the prefix within the store's limit
	key = strings.ToValidUTF8(key[:min(len(key), longest)], "")
	if id, ok := strings.CutPrefix(key, "match/"); ok && !strings.Contains(id, "/") {
		key = id
	}
	return Key[string](damagedPrefix + key)
}

// SetAside moves a damaged record to damaged/, so that it reads as absent from
// now on. The move is committed even in a [View], or if the transaction is refused.
//
// Reads call it for any value that does not decode. Call it yourself for a
// malformed key, or for a value that decodes but makes no sense.
func (tx *Tx) SetAside(key string) {
	cell := tx.cell(key)
	if cell.New == nil {
		return
	}
	if bytes.Equal(cell.Old, cell.New) {
		tx.damaged = append(tx.damaged, storage.Entry{Key: key, Value: cell.Old})
	}
	asideKey(key).Put(tx, string(cell.New))
	cell.New = nil
}

// setAsideEntry is SetAside for a scanned entry, unless it has changed since the scan.
func (tx *Tx) setAsideEntry(e storage.Entry) {
	if bytes.Equal(tx.cell(e.Key).New, e.Value) {
		tx.SetAside(e.Key)
	}
}

// commitSetAside commits only the moves of damaged records, for a transaction
// whose other writes are discarded.
func (tx *Tx) commitSetAside() {
	if len(tx.damaged) == 0 {
		return
	}
	moves := &Tx{ctx: tx.ctx, store: tx.store}
	for _, e := range tx.damaged {
		moves.setAsideEntry(e)
	}
	if moves.err == nil {
		_ = moves.commit() // the next reader tries again
	}
}

// SetAsideAbout yields the keys of the set-aside records that name a person or
// a server, in their key or their text.
func SetAsideAbout(tx *Tx, id string) iter.Seq[string] {
	separator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return func(yield func(string) bool) {
		for e := range tx.Walk(damagedPrefix) {
			if slices.Contains(strings.FieldsFunc(e.Key+" "+string(e.Value), separator), id) && !yield(e.Key) {
				return
			}
		}
	}
}

// DeleteSetAside deletes the set-aside records that name a person or a server.
// Call it last in a deletion, since the earlier steps may set records aside.
func DeleteSetAside(ctx context.Context, store storage.Store, id string) error {
	return Update(ctx, store, func(tx *Tx) error {
		for key := range SetAsideAbout(tx, id) {
			tx.Delete(key)
		}
		return nil
	})
}
