package storage

import (
	"context"
	"math"
	"slices"
	"sort"

	bolt "go.etcd.io/bbolt"
)

// tally remembers how many keys lie in runs of the file that were counted before, since
// bbolt can only count by visiting each key. The writer keeps it true. Runs are
// in order, and do not overlap.
type tally []run

// run has keys keys, from first to last inclusive.
type run struct {
	first, last string
	keys        int
}

// search returns the index of the first run that does not end before key.
func (t tally) search(key string) int {
	return sort.Search(len(t), func(i int) bool { return t[i].last >= key })
}

// presence is how many keys a value stands for.
func presence(value []byte) int { return min(len(value), 1) }

// note accounts for a key that was added, as 1, or deleted, as -1. A run that has grown
// or shrunk too far is forgotten, so that the next Count cuts it afresh.
func (t *tally) note(key string, added int) {
	i := t.search(key)
	if i == len(*t) || key < (*t)[i].first {
		return
	}
	r := &(*t)[i]
	r.keys += added
	if r.keys < leastRun || r.keys > mostRun {
		*t = slices.Delete(*t, i, i+1)
	}
}

// count counts a range, by whole runs where it can. It learns runs from the keys
// that it visits, and gives up once it has learned runsAtOnce of them.
func (t *tally) count(c *bolt.Cursor, r Range) (total int, done bool) {
	// No run may start at "", which as the end of the gap before it would mean no end.
	from, learned := max(r.From, successor("")), 0
	for i := t.search(from); ; i++ {
		// First the keys that lie before run i, or before the end of the range.
		last := i == len(*t) || r.To != "" && r.To <= (*t)[i].first
		to := r.To
		if !last {
			to = (*t)[i].first
		}
		if to == "" || from < to {
			n, end := walk(c, Range{from, to}, runKeys)
			total += n
			if n == runKeys {
				*t = slices.Insert(*t, i, run{first: from, last: end, keys: n})
				if learned++; learned == runsAtOnce {
					return 0, false
				}
				from = successor(end)
				continue
			}
		}
		if last {
			return total, true
		}
		known := (*t)[i]
		if r.To != "" && r.To <= known.last {
			n, _ := walk(c, Range{max(from, known.first), r.To}, known.keys)
			return total + n, true
		}
		if from > known.first {
			known.keys, _ = walk(c, Range{from, successor(known.last)}, known.keys)
		}
		total += known.keys
		from = successor(known.last)
	}
}

// successor is the least string after key that can be a key.
func successor(key string) string { return key + "\x01" }

// walk counts the keys of a range, up to limit. If it gets that far, it also
// returns the key at which it stopped.
func walk(c *bolt.Cursor, r Range, limit int) (n int, end string) {
	for k, _ := c.Seek([]byte(r.From)); within(k, r.To); k, _ = c.Next() {
		if n++; n == limit {
			return n, string(k)
		}
	}
	return n, ""
}

func (s *fileStore) Count(ctx context.Context, r Range) (n int, err error) {
	var done bool
	err = s.view(ctx, func(b *bolt.Bucket) error {
		n, _ = walk(b.Cursor(), r, shortRange)
		n, done = n+s.addedInJournal(b, r), n < shortRange
		return nil
	})
	for !done && err == nil {
		s.writing.Lock()
		err = s.view(ctx, func(b *bolt.Bucket) error {
			n, done = s.tally.count(b.Cursor(), r)
			n += s.addedInJournal(b, r)
			return nil
		})
		s.writing.Unlock()
	}
	return n, err
}

// addedInJournal is how many more keys a range has than it has in the file.
func (s *fileStore) addedInJournal(b *bolt.Bucket, r Range) (n int) {
	for _, e := range s.journaled.first(r, math.MaxInt) {
		n += presence(e.Value) - presence(b.Get([]byte(e.Key)))
	}
	return n
}
