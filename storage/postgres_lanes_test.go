package storage

import (
	"context"
	"errors"
	"runtime"
	"strconv"
	"sync"
	"testing"

	"github.com/parlor/parlor/internal/testing/pgtest"
)

// jam holds the table until release is called, with a call of fill's in every lane.
// Each of those overtakes the one before.
func jam[T any](t *testing.T, s *postgresStore, l *lanes[T], fill func(int) error) (release func()) {
	tx, err := s.pool.Begin(t.Context())
	must(t, err)
	_, err = tx.Exec(t.Context(), `LOCK parlor`)
	must(t, err)
	var stuck sync.WaitGroup
	awaitLanes(t, l, 0, 0)
	for i := range laneCount {
		l.mu.Lock()
		l.sent = l.sent.Add(-2 * overtakeAfter)
		l.mu.Unlock()
		stuck.Go(func() {
			if err := fill(i); err != nil {
				t.Error(err)
			}
		})
		awaitLanes(t, l, i+1, 0)
	}
	return func() {
		must(t, tx.Rollback(t.Context()))
		stuck.Wait()
	}
}

func awaitLanes[T any](t *testing.T, l *lanes[T], busy, waiting int) {
	for there := false; !there && !t.Failed(); runtime.Gosched() {
		l.mu.Lock()
		there = l.busy == busy && len(l.waiting) == waiting
		l.mu.Unlock()
	}
}

func TestPostgresCommitsThatWaitShareATransaction(t *testing.T) {
	t.Parallel()
	s := openPostgres(t, pgtest.URL(t))
	release := jam(t, s, &s.commits, func(i int) error { return s.Commit(t.Context(), []Write{swap(strconv.Itoa(i), "", "")}) })
	impatient, leave := context.WithCancel(t.Context())
	var waiting, leaving sync.WaitGroup
	for i, c := range []struct {
		writes []Write
		want   error
	}{
		{[]Write{swap("a", "", "1"), swap("b", "", "1")}, nil},
		{[]Write{swap("c", "", "1"), swap("d", "stale", "1")}, ErrConflict},
		{[]Write{swap("e", "", "1")}, context.Canceled},
		{[]Write{swap("f", "", "1")}, nil},
		{[]Write{swap("g", "", "1")}, nil},
	} {
		ctx, group := t.Context(), &waiting
		if errors.Is(c.want, context.Canceled) {
			ctx, group = impatient, &leaving
		}
		group.Go(func() {
			if err := s.Commit(ctx, c.writes); !errors.Is(err, c.want) {
				t.Errorf("%q: got %v, want %v", c.writes, err, c.want)
			}
		})
		awaitLanes(t, &s.commits, laneCount, i+1)
	}
	leave()
	leaving.Wait()
	release()
	waiting.Wait()
	wantContents(t, s, map[string]string{"a": "1", "b": "1", "f": "1", "g": "1"})
	var transactions int
	must(t, s.pool.QueryRow(t.Context(), `SELECT count(DISTINCT xmin::text) FROM parlor`).Scan(&transactions))
	if transactions != 1 {
		t.Errorf("took %d transactions", transactions)
	}
}

func TestPostgresRivalsThatWaitHaveOneWinner(t *testing.T) {
	t.Parallel()
	s := openPostgres(t, pgtest.URL(t))
	release := jam(t, s, &s.commits, func(i int) error { return s.Commit(t.Context(), []Write{swap(strconv.Itoa(i), "", "")}) })
	var (
		wg   sync.WaitGroup
		errs [5]error
	)
	for i := range errs {
		wg.Go(func() {
			errs[i] = s.Commit(t.Context(), []Write{swap("prize", "", "1"), swap(numberedKey(i), "", "won")})
		})
	}
	awaitLanes(t, &s.commits, laneCount, len(errs))
	release()
	wg.Wait()
	want := map[string]string{"prize": "1"}
	for i, err := range errs {
		if !errors.Is(err, ErrConflict) {
			must(t, err)
			want[numberedKey(i)] = "won"
		}
	}
	if wantContents(t, s, want); len(want) != 2 {
		t.Errorf("the outcomes are %v", errs)
	}
}

func TestPostgresGetsThatWaitHaveTheirOwnValues(t *testing.T) {
	t.Parallel()
	s := openPostgres(t, pgtest.URL(t))
	values := map[string]string{"a": "1", "b": "2"}
	commitAll(t, s, swap("a", "", "1"), swap("b", "", "2"))
	release := jam(t, s, &s.gets, func(int) error {
		_, err := s.Get(t.Context(), "a")
		return err
	})
	keys := []string{"b", "absent", "a", "", "b", "a"}
	var wg sync.WaitGroup
	for _, key := range keys {
		wg.Go(func() {
			got, err := s.Get(t.Context(), key)
			if want, found := values[key]; err != nil || string(got) != want || (got != nil) != found {
				t.Errorf("Get(%q) = %q, %v", key, got, err)
			}
			clear(got) // it is the caller's, though another asked for the same key
		})
	}
	awaitLanes(t, &s.gets, laneCount, len(keys))
	release()
	wg.Wait()
}
