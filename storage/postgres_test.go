package storage

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testing/pgtest"
)

func TestPostgresFirstStartsTogether(t *testing.T) {
	t.Parallel()
	address := pgtest.URL(t)
	var wg sync.WaitGroup
	for i := range 6 {
		wg.Go(func() {
			s, err := OpenPostgres(t.Context(), address)
			if err == nil {
				err = errors.Join(s.Commit(t.Context(), []Write{swap(numberedKey(i), "", "1")}), s.Close())
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	if all := contents(t, openPostgres(t, address)); len(all) != 6 {
		t.Errorf("got %v", all)
	}
}

func TestPostgresWithOtherDefaults(t *testing.T) {
	t.Parallel()
	testCrossingCommits(t, openPostgres(t, pgtest.URL(t)+"&default_transaction_isolation=serializable&synchronous_commit=off&standard_conforming_strings=off"))
}

func TestPostgresAddsAMissingTableOfRuns(t *testing.T) {
	t.Parallel()
	address := pgtest.URL(t)
	commitAll(t, openPostgres(t, address), swap("a", "", "1"))
	pgtest.Exec(t, address, "DROP TABLE parlor_runs")
	s := openPostgres(t, address)
	commitAll(t, s, swap("b", "", "2"))
	wantContents(t, s, map[string]string{"a": "1", "b": "2"})
}

func TestPostgresRefusesAnotherTable(t *testing.T) {
	t.Parallel()
	for _, columns := range []string{"id int", "key text, value text"} {
		address := pgtest.URL(t)
		pgtest.Exec(t, address, "CREATE TABLE parlor ("+columns+")")
		_, err := OpenPostgres(t.Context(), address)
		wantLine(t, err, "is not Parlor's")
	}
}

func TestPostgresMalformedURLsKeepThePassword(t *testing.T) {
	for _, address := range []string{
		"postgres://me:hunter2@127.0.0.1:port/db",
		"postgres://me:hunter%zz@127.0.0.1:1/db",
		"postgres://me:a@hunter2@127.0.0.1:1/db",
		"postgres://127.0.0.1:1/hunter2@127.0.0.1:1/db",
		"postgres://127.0.0.1:1?hunter2@127.0.0.1:1/db",
		"postgres://127.0.0.1:1/db?password=hunter2&sslmode=perhaps",
	} {
		_, err := parseURL(address)
		wantLine(t, err, "storage.url", "%40")
		if strings.Contains(err.Error(), "hunter") {
			t.Errorf("%v shows the password", err)
		}
	}
}

func TestPostgresRefusalsKeepThePassword(t *testing.T) {
	t.Parallel()
	address := pgtest.URL(t)
	away := pgtest.NewProxy(t, address)
	away.Cut()
	for remedy, c := range map[string]struct{ address, user string }{
		"server is running": {away.URL, "me"},
		"check the user":    {address, "nobody_of_that_name"},
	} {
		u, err := url.Parse(c.address)
		must(t, err)
		u.User = url.UserPassword(c.user, "hunter@2")
		_, err = OpenPostgres(t.Context(), u.String())
		wantLine(t, err, "PostgreSQL", remedy)
		if strings.Contains(err.Error(), "hunter") {
			t.Errorf("%v shows the password", err)
		}
	}
}

func TestPostgresOutage(t *testing.T) {
	t.Parallel()
	for name, lose := range map[string]func(*pgtest.Proxy){"stopped": (*pgtest.Proxy).Cut, "silent": (*pgtest.Proxy).Silence} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			proxy := pgtest.NewProxy(t, pgtest.URL(t))
			s := openPostgres(t, proxy.URL)
			commitAll(t, s, swap("a", "", "1"))

			lose(proxy)
			s.wait = 100 * time.Millisecond
			for name, err := range callEach(t.Context(), s) {
				if err == nil || errors.Is(err, ErrConflict) || errors.Is(err, context.DeadlineExceeded) {
					t.Errorf("%s: got %v", name, err)
				}
			}

			proxy.Restore()
			s.wait = serverWait
			commitAll(t, s, swap("a", "1", "2"))
			wantContents(t, s, map[string]string{"a": "2"})
		})
	}
}

// A restart of the server leaves the pool full of dead connections.
func TestPostgresReadsSurviveARestart(t *testing.T) {
	t.Parallel()
	proxy := pgtest.NewProxy(t, pgtest.URL(t))
	s := openPostgres(t, proxy.URL)
	testCrossingCommits(t, s)
	proxy.Cut()
	proxy.Restore()
	if n, err := s.Count(t.Context(), Range{}); err != nil || n != 4 {
		t.Errorf("Count = %d, %v", n, err)
	}
	commitAll(t, s, swap("e", "", "1"))
}

func TestPostgresLostWhileReplacing(t *testing.T) {
	t.Parallel()
	proxy := pgtest.NewProxy(t, pgtest.URL(t))
	s := openPostgres(t, proxy.URL)
	commitAll(t, s, swap("old", "", "1"))
	wantLine(t, s.Replace(t.Context(), func(yield func(Entry, error) bool) {
		numbered(50, 100_000)(yield)
		proxy.Cut()
	}), "PostgreSQL")
	proxy.Restore()
	wantContents(t, s, map[string]string{"old": "1"})
}

// The link fails silently at several points within a commit.
func TestPostgresHalfSentCommitHoldsNoLock(t *testing.T) {
	t.Parallel()
	address := pgtest.URL(t)
	survivor := openPostgres(t, address)
	for _, sent := range []int{1, 200, 1400, 4000} {
		proxy := pgtest.NewProxy(t, address)
		victim, key := openPostgres(t, proxy.URL), numberedKey(sent)
		commitAll(t, victim, swap(key, "", "1"))
		proxy.SilenceWithin(sent, key)
		victim.wait = 200 * time.Millisecond
		err := victim.Commit(t.Context(), []Write{swap(key, "1", strings.Repeat("v", 4000))})
		if _, ok := errors.AsType[inDoubt](err); !ok {
			t.Errorf("cut after %d bytes: got %v", sent, err)
		}
		if err := survivor.Commit(t.Context(), []Write{swap(key, "1", "2")}); err != nil {
			t.Errorf("cut after %d bytes, the survivor gets %v", sent, err)
		}
		proxy.Cut()
		victim.wait = serverWait
	}
}

func TestPostgresCompact(t *testing.T) {
	t.Parallel()
	s := openPostgres(t, pgtest.URL(t))
	must(t, s.Replace(t.Context(), numbered(2000, 500)))
	want := contents(t, s)
	before, err := s.Size(t.Context())
	must(t, err)
	must(t, s.Compact(t.Context()))
	if after, err := s.Size(t.Context()); err != nil || after < 2000*500 || after > before {
		t.Errorf("from %d to %d bytes, %v", before, after, err)
	}
	wantContents(t, s, want)
}
