package storage

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/internal/testing/pgtest"
)

// backends each make an empty database, and return a way to open it.
var backends = map[string]func(testing.TB) func() Store{
	"file": func(t testing.TB) func() Store {
		path := filepath.Join(t.TempDir(), "parlor.db")
		return func() Store { return openFile(t, path) }
	},
	"postgres": func(t testing.TB) func() Store {
		url := pgtest.URL(t)
		return func() Store { return openPostgres(t, url) }
	},
}

func TestStores(t *testing.T) {
	suite := map[string]func(*testing.T, Store){
		"Conflicts":          testConflicts,
		"BadWrites":          testBadWrites,
		"MatchesAMap":        testMatchesAMap,
		"Ownership":          testOwnership,
		"Cancelled":          testCancelled,
		"CrossingCommits":    testCrossingCommits,
		"CountsStayTrue":     testCountsStayTrue,
		"BigCommit":          testBigCommit,
		"Snapshot":           testSnapshot,
		"SnapshotsUnderLoad": testSnapshotsUnderLoad,
		"Replace":            testReplace,
		"Linearizable":       testLinearizable,
	}
	for backend, create := range backends {
		for name, test := range suite {
			t.Run(backend+"/"+name, func(t *testing.T) {
				t.Parallel()
				test(t, create(t)())
			})
		}
		t.Run(backend+"/Close", func(t *testing.T) {
			t.Parallel()
			testClose(t, create(t))
		})
	}
}

func openFile(t testing.TB, path string) *fileStore {
	t.Helper()
	s, err := OpenFile(path)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s.(*fileStore)
}

func openPostgres(t testing.TB, url string) *postgresStore {
	t.Helper()
	s, err := OpenPostgres(t.Context(), url)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s.(*postgresStore)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantLine checks that an error is one line that holds all the parts.
func wantLine(t testing.TB, err error, parts ...string) {
	t.Helper()
	if err == nil || strings.Contains(err.Error(), "\n") {
		t.Fatalf("got %v, want one line with %q", err, parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("%q lacks %q", err, part)
		}
	}
}

// swap is a write in which "" stands for no value.
func swap(key, old, next string) Write {
	w := Write{Key: key}
	if old != "" {
		w.Old = []byte(old)
	}
	if next != "" {
		w.New = []byte(next)
	}
	return w
}

func commitAll(t testing.TB, s Store, writes ...Write) {
	t.Helper()
	must(t, s.Commit(t.Context(), writes))
}

func contents(t testing.TB, s Store) map[string]string {
	t.Helper()
	all := map[string]string{}
	for e, err := range s.Snapshot(t.Context()) {
		must(t, err)
		all[e.Key] = string(e.Value)
	}
	return all
}

func wantContents(t testing.TB, s Store, want map[string]string) {
	t.Helper()
	if got := contents(t, s); !maps.Equal(got, want) {
		t.Fatalf("contents (-want +got):\n%.2000s", cmp.Diff(want, got))
	}
}

func numberedKey(i int) string { return fmt.Sprintf("n/%08d", i) }

// numbered yields n entries with values of a size, and then any more that it is given.
func numbered(n, size int, more ...Entry) iter.Seq2[Entry, error] {
	value := []byte(strings.Repeat("v", size))
	return func(yield func(Entry, error) bool) {
		for i := range n {
			if !yield(Entry{numberedKey(i), value}, nil) {
				return
			}
		}
		for _, e := range more {
			if !yield(e, nil) {
				return
			}
		}
	}
}

func testConflicts(t *testing.T, s Store) {
	commitAll(t, s)
	commitAll(t, s, swap("a", "", "1"), swap("b", "", "2"))
	for _, stale := range []Write{
		swap("a", "", "9"), swap("a", "0", "9"), swap("a", "0", ""), swap("a", "0", "0"), swap("a", "", ""),
		swap("z", "1", "9"), swap("z", "1", ""), swap("z", "1", "1"),
	} {
		if err := s.Commit(t.Context(), []Write{swap("b", "2", ""), stale, swap("c", "", "3")}); !errors.Is(err, ErrConflict) {
			t.Errorf("%q: got %v, want a conflict", stale, err)
		}
	}
	wantContents(t, s, map[string]string{"a": "1", "b": "2"})
	commitAll(t, s, swap("a", "1", "1"), swap("z", "", ""), swap("b", "2", ""), swap("c", "", "\x00\xff"))
	wantContents(t, s, map[string]string{"a": "1", "c": "\x00\xff"})
}

func testBadWrites(t *testing.T, s Store) {
	for _, bad := range []Write{
		swap("", "", "1"), swap("a\x00", "", "1"), swap("\xff", "", "1"), swap(strings.Repeat("k", maxKey+1), "", "1"),
		swap("fine", "", "2"), {Key: "k", New: []byte{}}, {Key: "k", Old: []byte{}, New: []byte("1")},
	} {
		if err := s.Commit(t.Context(), []Write{swap("fine", "", "1"), bad}); err == nil || errors.Is(err, ErrConflict) {
			t.Errorf("%.40q: got %v, want a refusal", bad, err)
		}
		// People's typing reaches Get, which finds nothing rather than failing.
		if value, err := s.Get(t.Context(), bad.Key); value != nil || err != nil {
			t.Errorf("Get(%.40q) = %q, %v", bad.Key, value, err)
		}
	}
	longest := strings.Repeat("k", maxKey)
	commitAll(t, s, swap(longest, "", "1"))
	wantContents(t, s, map[string]string{longest: "1"})
}

// testMatchesAMap uses keys that any locale would put in another order.
func testMatchesAMap(t *testing.T, s Store) {
	rng := rand.New(rand.NewPCG(1, 2))
	letters := []string{"a", "B", "/", "0", "_", " ", "%", `\`, "é", "\uffff", "😀"}
	key := func() string {
		return letters[rng.IntN(len(letters))] + strings.Repeat(letters[rng.IntN(len(letters))], rng.IntN(2))
	}
	bound := func() string { return []string{"", key(), key(), key() + "\x00"}[rng.IntN(4)] }
	model := map[string]string{}
	for step := range 60 {
		writes := map[string]Write{}
		for range 4 {
			k := key()
			writes[k] = swap(k, model[k], []string{"", strconv.Itoa(step), "x"}[rng.IntN(3)])
		}
		commitAll(t, s, slices.Collect(maps.Values(writes))...)
		for k, w := range writes {
			if model[k] = string(w.New); w.New == nil {
				delete(model, k)
			}
			if got, err := s.Get(t.Context(), k); err != nil || !cmp.Equal(got, w.New) {
				t.Fatalf("Get(%q) = %q, %v, want %q", k, got, err, w.New)
			}
		}
		for range 3 {
			r, limit := Range{bound(), bound()}, rng.IntN(30)-1
			var want []Entry
			for _, k := range slices.Sorted(maps.Keys(model)) {
				if k >= r.From && (r.To == "" || k < r.To) {
					want = append(want, Entry{k, []byte(model[k])})
				}
			}
			if n, err := s.Count(t.Context(), r); err != nil || n != len(want) {
				t.Fatalf("Count(%q) = %d, %v, want %d", r, n, err, len(want))
			}
			want = append([]Entry(nil), want[:max(0, min(limit, len(want)))]...)
			if got, err := s.Scan(t.Context(), r, limit); err != nil || !cmp.Equal(got, want) {
				t.Fatalf("Scan(%q, %d) = %q, %v, want %q", r, limit, got, err, want)
			}
		}
	}
	wantContents(t, s, model)
}

func testOwnership(t *testing.T, s Store) {
	w := swap("a", "", "1")
	commitAll(t, s, w)
	got, err := s.Get(t.Context(), "a")
	must(t, err)
	scanned, err := s.Scan(t.Context(), Range{}, 1)
	must(t, err)
	w.New[0], got[0], scanned[0].Value[0] = 'x', 'y', 'z'
	wantContents(t, s, map[string]string{"a": "1"})
}

func testCancelled(t *testing.T, s Store) {
	commitAll(t, s, swap("a", "", "1"))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for name, err := range callEach(ctx, s) {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	wantContents(t, s, map[string]string{"a": "1"})
}

// callEach calls every method but Close, and returns their errors.
func callEach(ctx context.Context, s Store) map[string]error {
	errs := map[string]error{"Snapshot": nil}
	_, errs["Get"] = s.Get(ctx, "a")
	_, errs["Scan"] = s.Scan(ctx, Range{}, 1)
	_, errs["Count"] = s.Count(ctx, Range{})
	errs["Commit"] = s.Commit(ctx, []Write{swap("b", "", "2")})
	for _, err := range s.Snapshot(ctx) {
		errs["Snapshot"] = err
	}
	errs["Replace"] = s.Replace(ctx, numbered(1, 1))
	return errs
}

// testCrossingCommits has writers name the same keys in different orders.
func testCrossingCommits(t *testing.T, s Store) {
	const writers, rounds = 8, 5
	var wg sync.WaitGroup
	for range writers {
		wg.Go(func() {
			for done := 0; done < rounds; {
				seen, err := s.Get(t.Context(), "a")
				var writes []Write
				for _, i := range rand.Perm(4) {
					writes = append(writes, swap("abcd"[i:i+1], string(seen), string(seen)+"+"))
				}
				if err = errors.Join(err, s.Commit(t.Context(), writes)); err == nil {
					done++
				} else if !errors.Is(err, ErrConflict) {
					t.Error(err)
					return
				}
			}
		})
	}
	wg.Wait()
	all := strings.Repeat("+", writers*rounds)
	wantContents(t, s, map[string]string{"a": all, "b": all, "c": all, "d": all})
}

// testBigCommit has more keys than a default PostgreSQL has locks.
func testBigCommit(t *testing.T, s Store) {
	writes := []Write{swap("big", "", strings.Repeat("b", 1<<20))}
	for i := range 15_000 {
		writes = append(writes, swap(numberedKey(i), "", "v"))
	}
	commitAll(t, s, writes...)
	if all := contents(t, s); len(all) != len(writes) || len(all["big"]) != 1<<20 {
		t.Errorf("got %d entries, and a value of %d bytes", len(all), len(all["big"]))
	}
}

// testSnapshot changes keys behind, at and ahead of the place that it has reached.
func testSnapshot(t *testing.T, s Store) {
	const n = 3*snapshotPage + 10
	must(t, s.Replace(t.Context(), numbered(n, 1)))
	model, rng := contents(t, s), rand.New(rand.NewPCG(8, 9))
	i := 0
	for e, err := range s.Snapshot(t.Context()) {
		must(t, err)
		if e.Key != numberedKey(i) || string(e.Value) != "v" {
			t.Fatalf("entry %d is %q", i, e)
		}
		if i%(snapshotPage/4) == 0 {
			var writes []Write
			for _, j := range rng.Perm(2 * n)[:n/3] {
				k := numberedKey(j/2) + strings.Repeat("+", j%2)
				next := []string{"", strconv.Itoa(i)}[rng.IntN(2)]
				writes, model[k] = append(writes, swap(k, model[k], next)), next
			}
			commitAll(t, s, writes...)
		}
		i++
	}
	if i != n {
		t.Errorf("got %d entries, want %d", i, n)
	}
	for _, err := range s.Snapshot(t.Context()) {
		must(t, err)
		break // if this left anything open, Replace would fail
	}
	must(t, s.Replace(t.Context(), numbered(0, 1)))
	wantContents(t, s, map[string]string{})
}

// testSnapshotsUnderLoad moves a token from end to end of the store. Every
// snapshot must have it exactly once.
func testSnapshotsUnderLoad(t *testing.T, s Store) {
	const n = 2 * snapshotPage
	must(t, s.Replace(t.Context(), numbered(n, 1, Entry{"z", []byte("1")})))
	ctx, stop := context.WithCancel(t.Context())
	var wg sync.WaitGroup
	wg.Go(func() {
		defer stop()
		from, to := "z", "a"
		for range 40 {
			if err := s.Commit(ctx, []Write{swap(from, "1", ""), swap(to, "", "1")}); err != nil {
				t.Error(err)
			}
			from, to = to, from
		}
	})
	defer wg.Wait()
	for ctx.Err() == nil {
		if all := contents(t, s); len(all) != n+1 {
			t.Fatalf("got %d entries, a=%q, z=%q", len(all), all["a"], all["z"])
		}
	}
}

func testReplace(t *testing.T, s Store) {
	commitAll(t, s, swap("old", "", "1"))
	const n, size = 45, 100_000 // more than one batch
	broken := errors.New("broken")
	err := s.Replace(t.Context(), func(yield func(Entry, error) bool) {
		numbered(n, size)(yield)
		yield(Entry{}, broken)
	})
	if !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
	for _, bad := range []Entry{{numberedKey(1), []byte("again")}, {"a", []byte("early")}, {"z", nil}, {"z\x00", []byte("1")}} {
		wantLine(t, s.Replace(t.Context(), numbered(2, 1, bad)), strconv.Quote(bad.Key))
	}
	wantContents(t, s, map[string]string{"old": "1"})

	must(t, s.Replace(t.Context(), numbered(n, size)))
	if all := contents(t, s); len(all) != n || len(all[numberedKey(n-1)]) != size {
		t.Errorf("got %d entries, want %d", len(all), n)
	}
	must(t, s.Replace(t.Context(), numbered(1, 1)))
	commitAll(t, s, swap("old", "", "2"))
	wantContents(t, s, map[string]string{numberedKey(0): "v", "old": "2"})
}

// testClose closes a store under its writers. What was acknowledged is there
// afterwards, and nothing else.
func testClose(t *testing.T, open func() Store) {
	s := open()
	var (
		wg, busy sync.WaitGroup
		mu       sync.Mutex
		made     = map[string]string{}
	)
	for writer := range 4 {
		busy.Add(1)
		wg.Go(func() {
			started := sync.OnceFunc(busy.Done)
			defer started()
			for i := writer; s.Commit(t.Context(), []Write{swap(numberedKey(i), "", "1")}) == nil; i += 4 {
				mu.Lock()
				made[numberedKey(i)] = "1"
				mu.Unlock()
				started()
			}
		})
	}
	busy.Wait()
	must(t, s.Close())
	wg.Wait()
	for name, err := range callEach(t.Context(), s) {
		if err == nil {
			t.Errorf("%s works after Close", name)
		}
	}
	if len(made) < 4 {
		t.Errorf("only %d commits were made", len(made))
	}
	wantContents(t, open(), made)
}
