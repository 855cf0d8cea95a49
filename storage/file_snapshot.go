package storage

import (
	"context"
	"iter"
	"math"
	"slices"
	"strings"
	"sync"
)

// snapshot reads the file page by page as it is now, and undoes what has been
// written since it began. One long bbolt transaction would be simpler, but no page
// could be reused while it lasted: under load the file would swell for good, and
// all commits would stop as soon as it had to be mapped again.
type snapshot struct {
	mu sync.Mutex
	// from is the first key not yet read.
	from string
	// originals has the first value, or nil, of each changed key not yet read.
	originals overlay
}

// note must be called before the writes can be seen.
func (s *snapshot) note(writes []Write) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, w := range writes {
		if _, noted := s.originals.get(w.Key); w.Key >= s.from && !noted {
			s.originals.set(w.Key, w.Old)
		}
	}
}

// undo turns the next page into what its keys held at the start. The last page
// stands for all the keys that remain.
func (s *snapshot) undo(page []Entry, last bool) []Entry {
	s.mu.Lock()
	var read Range
	if !last {
		s.from = successor(page[len(page)-1].Key)
		read.To = s.from
	}
	merged := s.originals.first(read, math.MaxInt)
	for _, e := range merged {
		s.originals.delete(e.Key)
	}
	s.mu.Unlock()
	if len(merged) == 0 {
		return page
	}
	merged = append(merged, page...)
	// Of two entries with one key the original comes first, and is the one kept.
	slices.SortStableFunc(merged, func(a, b Entry) int { return strings.Compare(a.Key, b.Key) })
	merged = slices.CompactFunc(merged, func(a, b Entry) bool { return a.Key == b.Key })
	return slices.DeleteFunc(merged, func(e Entry) bool { return e.Value == nil })
}

func (s *fileStore) Snapshot(ctx context.Context) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		view := &snapshot{originals: newOverlay()}
		s.writing.Lock()
		s.snapshots = append(s.snapshots, view)
		s.writing.Unlock()
		defer func() {
			s.writing.Lock()
			defer s.writing.Unlock()
			s.snapshots = slices.DeleteFunc(s.snapshots, func(other *snapshot) bool { return other == view })
		}()
		for last := false; !last; {
			page, err := s.Scan(ctx, Range{From: view.from}, snapshotPage)
			if err != nil {
				yield(Entry{}, err)
				return
			}
			last = len(page) < snapshotPage
			for _, e := range view.undo(page, last) {
				if !yield(e, nil) {
					return
				}
			}
		}
	}
}
