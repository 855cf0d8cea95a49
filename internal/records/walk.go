package records

import (
	"context"
	"iter"
	"strings"

	"github.com/parlor/parlor/storage"
)

// Batch is how many entries are read at once, and swept in one commit.
const Batch = 200

// beyond returns what is left of a range after some entries from its start.
func beyond(r storage.Range, entries []storage.Entry) storage.Range {
	r.From = entries[len(entries)-1].Key + "\x01" // keys hold no NUL
	return r
}

// Walk yields every stored entry under a prefix, a batch at a time.
func (tx *Tx) Walk(prefix string) iter.Seq[storage.Entry] {
	return func(yield func(storage.Entry) bool) {
		for r := Under(prefix); ; {
			entries := tx.Scan(r, Batch)
			for _, e := range entries {
				if !yield(e) {
					return
				}
			}
			if len(entries) < Batch {
				return
			}
			r = beyond(r, entries)
		}
	}
}

// Values yields the records under a prefix, each with the rest of its key. Those
// that do not decode are set aside and skipped.
func Values[T any](tx *Tx, prefix string) iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		for e := range tx.Walk(prefix) {
			if value, ok := TryDecode[T](tx, e); ok && !yield(e.Key[len(prefix):], value) {
				return
			}
		}
	}
}

// Listed returns what follows the prefix in each key under it.
func Listed(ctx context.Context, store storage.Store, prefix string) (rests []string, err error) {
	err = View(ctx, store, func(tx *Tx) error {
		for e := range tx.Walk(prefix) {
			rests = append(rests, e.Key[len(prefix):])
		}
		return nil
	})
	return rests, err
}

// Sweep visits the keys under a prefix, without that prefix, and commits after
// each batch so that moves are never held up for long.
func Sweep(ctx context.Context, store storage.Store, prefix string, visit func(tx *Tx, rest string)) error {
	return sweepRange(ctx, store, Under(prefix), func(tx *Tx, e storage.Entry) { visit(tx, e.Key[len(prefix):]) }, func(*Tx, []storage.Entry) {})
}

// sweepRange is Sweep for the entries of a range. It calls committed after each batch.
func sweepRange(ctx context.Context, store storage.Store, r storage.Range, visit func(*Tx, storage.Entry), committed func(*Tx, []storage.Entry)) error {
	for {
		var (
			last    *Tx
			entries []storage.Entry
		)
		err := Update(ctx, store, func(tx *Tx) error {
			tx.presuming = false // a sweep cannot expect the indexes to be sound
			last, entries = tx, tx.Scan(r, Batch)
			for _, e := range entries {
				visit(tx, e)
			}
			return nil
		})
		if err != nil {
			return err
		}
		committed(last, entries)
		if len(entries) < Batch {
			return nil
		}
		r = beyond(r, entries)
	}
}

// NextGuild returns the first server after the given one, in key order, of which
// anything is stored. It starts and ends with the empty string.
func NextGuild(tx *Tx, after string) string {
	const root = "guild/"
	r := storage.Range{From: root, To: GuildPrefix("")} // "dm" sorts after every id
	if after != "" {
		r.From = Under(GuildPrefix(after)).To
	}
	for _, e := range tx.Scan(r, 1) {
		guild, _, _ := strings.Cut(e.Key[len(root):], "/")
		return guild
	}
	return ""
}
