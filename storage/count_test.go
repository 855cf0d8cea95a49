package storage

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/parlor/parlor/internal/testing/pgtest"
)

// runsOf returns the runs that a store remembers, once it is done cutting them.
// On PostgreSQL, last is just beyond its run.
func runsOf(t testing.TB, s Store) []run {
	t.Helper()
	server, ok := s.(*postgresStore)
	if !ok {
		return s.(*fileStore).tally
	}
	server.cutting.Lock()
	defer server.cutting.Unlock()
	rows, err := server.pool.Query(t.Context(), `SELECT low, high, keys FROM parlor_runs ORDER BY low`)
	must(t, err)
	runs, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (r run, err error) {
		var low, high []byte
		err = row.Scan(&low, &high, &r.keys)
		r.first, r.last = string(low), string(high)
		return r, err
	})
	must(t, err)
	return runs
}

func wantCount(t testing.TB, s Store, r Range, want int) {
	t.Helper()
	if got, err := s.Count(t.Context(), r); err != nil || got != want {
		t.Errorf("Count(%q) = %d, %v, want %d", r, got, err, want)
	}
}

// testCountsStayTrue changes keys in and around the runs that Count remembers.
func testCountsStayTrue(t *testing.T, s Store) {
	const n = (runsAtOnce + 8) * runKeys
	must(t, s.Replace(t.Context(), numbered(n, 1)))
	model := map[string]bool{}
	for i := range n {
		model[numberedKey(i)] = true
	}
	rng := rand.New(rand.NewPCG(3, 4))
	bound := func() string {
		if runs := runsOf(t, s); rng.IntN(2) == 0 && len(runs) > 0 {
			r := runs[rng.IntN(len(runs))]
			return []string{r.first, r.last, r.last + "\x00", successor(r.last)}[rng.IntN(4)]
		}
		return []string{"", numberedKey(rng.IntN(n)), numberedKey(rng.IntN(n))}[rng.IntN(3)]
	}
	for range 30 {
		for range 8 {
			r, want := Range{bound(), bound()}, 0
			if r.To != "" && r.To < r.From {
				r.From, r.To = r.To, r.From
			}
			for k := range model {
				if k >= r.From && (r.To == "" || k < r.To) {
					want++
				}
			}
			if got, err := s.Count(t.Context(), r); err != nil || got != want {
				t.Fatalf("Count(%q) = %d, %v, want %d", r, got, err, want)
			}
		}
		// A stretch is emptied or refilled, or one spot is crowded.
		var writes []Write
		start, crowd := rng.IntN(n), rng.IntN(4) == 0
		for i := range 1 + rng.IntN(4*runKeys) {
			k := numberedKey(start + i)
			if crowd {
				k = numberedKey(start) + numberedKey(i)
			}
			if model[k] {
				delete(model, k)
				writes = append(writes, swap(k, "v", ""))
			} else {
				model[k] = true
				writes = append(writes, swap(k, "", "v"))
			}
		}
		commitAll(t, s, writes...)
	}
	if len(runsOf(t, s)) == 0 {
		t.Error("no run was remembered")
	}
	must(t, s.Replace(t.Context(), numbered(n/2, 1)))
	if got, err := s.Count(t.Context(), Range{}); err != nil || got != n/2 {
		t.Errorf("after Replace: %d, %v", got, err)
	}
}

// Writers in two processes move keys from run to run, in every direction, while the
// runs are cut again and again. So the count must never change.
func TestPostgresRunsStayTrueUnderLoad(t *testing.T) {
	t.Parallel()
	const n, writers, keysEach, moves = shortRange + 2*runKeys, 8, 3, 60
	address := pgtest.URL(t)
	stores := []*postgresStore{openPostgres(t, address), openPostgres(t, address)}
	must(t, stores[0].Replace(t.Context(), numbered(n, 1)))
	var placed, writing, counting sync.WaitGroup
	placed.Add(writers)
	for w := range writers {
		writing.Go(func() {
			rng, held := rand.New(rand.NewPCG(5, uint64(w))), []string(nil)
			for move := range moves {
				var writes []Write
				for _, key := range held {
					writes = append(writes, swap(key, "v", ""))
				}
				held = nil
				for i := range keysEach {
					held = append(held, fmt.Sprint(numberedKey(rng.IntN(n)), "/", w, "/", move, "/", i))
					writes = append(writes, swap(held[i], "", "v"))
				}
				if err := stores[w%2].Commit(t.Context(), writes); err != nil {
					t.Error(err)
				}
				if move == 0 {
					placed.Done()
				}
			}
		})
	}
	placed.Wait()
	busy, stop := context.WithCancel(t.Context())
	for _, s := range stores {
		counting.Go(func() {
			for i := 1; busy.Err() == nil; i++ {
				if wantCount(t, s, Range{}, n+writers*keysEach); i%20 == 0 {
					for _, r := range runsOf(t, s) {
						if _, err := s.pool.Exec(t.Context(), `DELETE FROM parlor_runs WHERE low = $1`, []byte(r.first)); err != nil {
							t.Error(err)
						}
					}
				}
			}
		})
	}
	writing.Wait()
	stop()
	counting.Wait()
	for _, s := range stores {
		wantCount(t, s, Range{}, n+writers*keysEach)
		if len(runsOf(t, s)) == 0 {
			t.Error("no run was remembered")
		}
	}
}

func TestPostgresRunsKeepNothingOfDeletedKeys(t *testing.T) {
	t.Parallel()
	s := openPostgres(t, pgtest.URL(t))
	var add, remove []Write
	for i := range shortRange + 1 {
		key := numberedKey(i) + "/person"
		add, remove = append(add, swap(key, "", "v")), append(remove, swap(key, "v", ""))
	}
	commitAll(t, s, add...)
	wantCount(t, s, Range{}, len(add))
	runs := runsOf(t, s)
	if len(runs) != shortRange/runKeys || strings.Contains(fmt.Sprint(runs), "person") {
		t.Errorf("the runs are %v", runs)
	}
	commitAll(t, s, remove...)
	if runs := runsOf(t, s); len(runs) > 0 {
		t.Errorf("an empty store has the runs %v", runs)
	}
}
