package records

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/storage"
)

const a, b Key[int] = "test/a", "test/b"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newStore(t *testing.T) storage.Store {
	t.Helper()
	store, err := storage.OpenFile(filepath.Join(t.TempDir(), "parlor.db"))
	must(t, err)
	t.Cleanup(func() { must(t, store.Close()) })
	return store
}

func update(t *testing.T, store storage.Store, change func(*Tx)) {
	t.Helper()
	must(t, Update(t.Context(), store, func(tx *Tx) error { change(tx); return nil }))
}

func putRaw(t *testing.T, store storage.Store, key, value string) {
	t.Helper()
	must(t, store.Commit(t.Context(), []storage.Write{{Key: key, New: []byte(value)}}))
}

// dump lists what a store holds, as key=value.
func dump(t *testing.T, store storage.Store) []string {
	t.Helper()
	var all []string
	for e, err := range store.Snapshot(t.Context()) {
		must(t, err)
		all = append(all, e.Key+"="+string(e.Value))
	}
	return all
}

func wantDump(t *testing.T, store storage.Store, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, dump(t, store)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestReadsSeeOwnWritesButScansDoNot(t *testing.T) {
	store := newStore(t)
	update(t, store, func(tx *Tx) { a.Put(tx, 1) })
	update(t, store, func(tx *Tx) {
		a.Delete(tx)
		b.Put(tx, 0)
		_, foundA := a.Find(tx)
		_, foundB := b.Find(tx)
		if foundA || !foundB {
			t.Errorf("found a: %v, b: %v", foundA, foundB)
		}
		if got := tx.Scan(Under("test/"), 9); len(got) != 1 || got[0].Key != string(a) || tx.Count(Under("test/")) != 1 {
			t.Errorf("scanned %q", got)
		}
	})
	wantDump(t, store, "test/b=0")
}

func TestRefusalsAndViewsWriteNothing(t *testing.T) {
	store, refused := newStore(t), errors.New("refused")
	if err := Update(t.Context(), store, func(tx *Tx) error { a.Put(tx, 1); return refused }); !errors.Is(err, refused) {
		t.Errorf("got %v", err)
	}
	must(t, View(t.Context(), store, func(tx *Tx) error { a.Put(tx, 1); return nil }))
	wantDump(t, store)
}

func TestOnlyWrittenKeysConflict(t *testing.T) {
	for meddled, want := range map[Key[int]]struct {
		runs int
		dump []string
	}{
		a: {2, []string{"test/a=11"}},
		b: {1, []string{"test/a=1", "test/b=10"}},
	} {
		store, runs := newStore(t), 0
		update(t, store, func(tx *Tx) {
			a.Put(tx, a.Get(tx)+b.Get(tx)+1)
			if runs++; runs == 1 {
				putRaw(t, store, string(meddled), "10")
			}
		})
		if runs != want.runs {
			t.Errorf("after a change to %s: %d runs", meddled, runs)
		}
		wantDump(t, store, want.dump...)
	}
}

func TestConcurrentUpdatesAllCount(t *testing.T) {
	store := newStore(t)
	var wg sync.WaitGroup
	for range 20 {
		wg.Go(func() {
			if err := Update(t.Context(), store, func(tx *Tx) error { a.Put(tx, a.Get(tx)+1); return nil }); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	wantDump(t, store, "test/a=20")
}

func TestEndlessConflictEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, runs := newStore(t), 0
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		lose := func(tx *Tx) error {
			a.Put(tx, -1)
			if runs++; runs == maxAttempts+3 {
				cancel()
			}
			update(t, store, func(rival *Tx) { a.Put(rival, runs) })
			return nil
		}
		if err := Update(ctx, store, lose); !errors.Is(err, storage.ErrConflict) || runs != maxAttempts {
			t.Errorf("got %v after %d runs", err, runs)
		}
		if err := Update(ctx, store, lose); !errors.Is(err, context.Canceled) || runs != maxAttempts+3 {
			t.Errorf("got %v after %d runs", err, runs)
		}
	})
}

func TestFirstFailureSticks(t *testing.T) {
	store := newStore(t)
	putRaw(t, store, string(formatKey), "{")
	putRaw(t, store, string(b), "2")
	err := Update(t.Context(), store, func(tx *Tx) error {
		if _, found := formatKey.Find(tx); found || b.Get(tx) != 0 || tx.Count(storage.Range{}) != 0 || tx.Scan(storage.Range{}, 1) != nil {
			t.Error("something was found after the failure")
		}
		b.Put(tx, 3)
		return errors.New("a refusal that rests on what could not be read")
	})
	if !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), string(formatKey)) {
		t.Errorf("got %v", err)
	}
	wantDump(t, store, "meta/format={", "test/b=2")

	must(t, store.Close())
	if _, err := b.Read(t.Context(), store); err == nil || errors.Is(err, ErrDamaged) {
		t.Errorf("a closed store gives %v", err)
	}
}

func TestUnderIsExactlyThePrefix(t *testing.T) {
	store := newStore(t)
	for _, key := range []string{"user/1", "user/1.", "user/1/", "user/1/😀", "user/10", "user/10/a"} {
		putRaw(t, store, key, "1")
	}
	got, err := store.Scan(t.Context(), Under("user/1/"), 9)
	if err != nil || len(got) != 2 || got[0].Key != "user/1/" || got[1].Key != "user/1/😀" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestListKeepsOrderAndVanishesWhenEmpty(t *testing.T) {
	store, list := newStore(t), List("list")
	update(t, store, func(tx *Tx) {
		for _, id := range []string{"z", "a", "z", "m"} {
			list.Add(tx, id)
		}
		list.Remove(tx, "a")
		list.Remove(tx, "never there")
	})
	wantDump(t, store, `list=["z","m"]`)
	update(t, store, func(tx *Tx) {
		list.Remove(tx, "z")
		list.Remove(tx, "m")
	})
	wantDump(t, store)
}

func TestQueueSortsByTime(t *testing.T) {
	store := newStore(t)
	update(t, store, func(tx *Tx) {
		for id, at := range map[string]Instant{"late": 4e12, "b": 10, "a": 10, "with/slash": 9, "moved": 1, "gone": 2} {
			MatchQueue.Move(tx, id, 0, at)
		}
		Queue("matches").Move(tx, "of another queue", 0, 1)
	})
	update(t, store, func(tx *Tx) {
		MatchQueue.Move(tx, "moved", 1, 100)
		MatchQueue.Move(tx, "gone", 2, 0)
		MatchQueue.Move(tx, "a", 10, 10)
	})
	want := []Wakeup{{9, "with/slash"}, {10, "a"}, {10, "b"}, {100, "moved"}, {4e12, "late"}}
	update(t, store, func(tx *Tx) {
		if all, first := MatchQueue.Next(tx, 9), MatchQueue.Next(tx, 2); !slices.Equal(all, want) || !slices.Equal(first, want[:2]) {
			t.Errorf("got %v, and %v first", all, first)
		}
	})
}

func TestFormat(t *testing.T) {
	store, current := newStore(t), strconv.Itoa(Format)
	must(t, Check(t.Context(), store))
	wantDump(t, store)
	for range 2 {
		must(t, Prepare(t.Context(), store))
		wantDump(t, store, "meta/format="+current)
	}
	must(t, CheckEntry("meta/format", []byte(current)))
	must(t, CheckEntry("test/a", []byte("99")))

	for stored, want := range map[string]string{strconv.Itoa(Format + 1): "newer Parlor", `"1"`: "meta/format"} {
		store := newStore(t)
		putRaw(t, store, "meta/format", stored)
		for _, err := range []error{Prepare(t.Context(), store), Check(t.Context(), store), CheckEntry("meta/format", []byte(stored))} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("format %s: got %v", stored, err)
			}
		}
		wantDump(t, store, "meta/format="+stored)
	}
}
