package storage

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// serverWait bounds each exchange with the server, the wait for a connection included.
	serverWait = 5 * time.Second

	// lockSpace is the first half of every advisory lock that we take: "parl".
	// It and lockStripes must be the same in all processes on a database.
	lockSpace = 0x7061726c
	// lockStripes is how many locks stand for all the keys. However big the
	// commits, that many fit in the lock table of a server with default settings.
	lockStripes = 2048
	// setupLock is for creating the tables. Commits share runsLock, and whoever
	// adds runs holds it alone. Neither is a stripe.
	setupLock = -1
	runsLock  = -2
)

// Keys are bytea so that they sort by bytes under any locale. Vacuuming early
// keeps the heads of queues free of dead rows, and counts on the index alone.
const createTables = `
CREATE TABLE IF NOT EXISTS parlor (key bytea PRIMARY KEY, value bytea NOT NULL)
WITH (fillfactor = 80, autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_insert_scale_factor = 0.01);
CREATE TABLE IF NOT EXISTS parlor_runs (low bytea PRIMARY KEY, high bytea NOT NULL, keys bigint NOT NULL)
WITH (fillfactor = 50)`

// fixPlans has each statement planned once, and on the index. Planning takes longer
// than most of them run, and a plan made for an empty table must do for a full one.
const fixPlans = `SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off`

// dropDeadClients has the server close a connection whose machine has not answered for
// about 12 s. That ends an export or import, whose transaction spans many messages.
const dropDeadClients = `SET tcp_keepalives_idle = 6; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3; SET tcp_user_timeout = 12000`

type postgresStore struct {
	pool *pgxpool.Pool
	// wait is serverWait, except in tests.
	wait time.Duration

	gets    lanes[*lookup]
	commits lanes[[]Write]

	// cutting is held while runs are being added, which ends with alive.
	cutting sync.Mutex
	alive   context.Context
	end     context.CancelFunc
}

// OpenPostgres connects to PostgreSQL 13 or later, and creates its tables
// if they are missing. Any number of processes may share them. While the server is
// away a new call fails within five seconds, and calls work again once it is
// back. No error holds the password.
func OpenPostgres(ctx context.Context, url string) (Store, error) {
	config, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	// The pool outlives ctx, which is only for opening.
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	if err != nil {
		return nil, explainPostgres(err)
	}
	s := &postgresStore{pool: pool, wait: serverWait}
	s.gets.send, s.gets.fits = s.getAll, fitGets
	s.commits.send, s.commits.fits = s.commitAll, fitCommits
	s.alive, s.end = context.WithCancel(context.Background())
	if err := s.repeatable(ctx, prepareTables); err != nil {
		_ = s.Close() // the first error is the one to report
		return nil, fmt.Errorf("%w; %s", err, remedy(err))
	}
	return s, nil
}

func parseURL(url string) (*pgxpool.Config, error) {
	malformed := errors.New("storage.url should look like postgres://user:password@host:5432/database, with any of @ / ? # % in the password written as %40 %2F %3F %23 %25")
	// A bare one of those would turn part of the password into a host or
	// database name, which errors show.
	_, rest, _ := strings.Cut(url, "://")
	if at := strings.LastIndexByte(rest, '@'); at >= 0 && strings.ContainsAny(rest[:at], "@/?#") {
		return nil, malformed
	}
	config, err := pgxpool.ParseConfig(url)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("storage.url names a file that cannot be read: %w", pathErr)
	} else if err != nil {
		return nil, malformed
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = 16
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = serverWait
	}
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		// The pool goes on connecting after the call that it was for has given up.
		ctx, cancel := context.WithTimeout(ctx, serverWait)
		defer cancel()
		return statement(fixPlans+"; "+dropDeadClients)(ctx, conn)
	}
	return config, nil
}

func prepareTables(ctx context.Context, conn *pgx.Conn) error {
	// Looking first means that only the first start needs the right to create tables.
	var missing bool
	if err := conn.QueryRow(ctx, `SELECT to_regclass('parlor') IS NULL OR to_regclass('parlor_runs') IS NULL`).Scan(&missing); err != nil {
		return err
	}
	if missing {
		// IF NOT EXISTS alone fails when two run at once.
		const create = `BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(%d, %d); %s; COMMIT`
		if _, err := conn.Exec(ctx, fmt.Sprintf(create, lockSpace, setupLock, createTables)); err != nil {
			return err
		}
	}
	_, err := conn.Exec(ctx, `SELECT keys FROM parlor, parlor_runs WHERE key = ''::bytea AND value = ''::bytea AND low = key AND high = key`)
	return err
}

func remedy(err error) string {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	if !ok {
		return "check that the server is running, and the host and port in storage.url"
	}
	switch refusal.Code {
	case "3D000":
		return "create that database, or name another in storage.url"
	case "42501", "3F000":
		return "make this user the owner of the database, or grant it CREATE on a schema in its search_path"
	case "42703", "42883":
		return "the table parlor or parlor_runs is not Parlor's, so name another database in storage.url"
	}
	return "check the user, password and options in storage.url"
}

// postgresError is an error of pgx on one line.
type postgresError struct{ error }

func (e postgresError) Unwrap() error { return e.error }

func (e postgresError) Error() string {
	// pgx gives a line for each attempt to connect, and they tend to be the same.
	lines := slices.Compact(strings.Split(e.error.Error(), "\n\t"))
	return "PostgreSQL: " + strings.Join(strings.Fields(strings.Join(lines, " ")), " ")
}

func explainPostgres(err error) error {
	if err == nil {
		return nil
	}
	return postgresError{err}
}

// exchange is a request to the server, and the reading of its answer.
type exchange func(context.Context, *pgx.Conn) error

// errCut marks a connection that proved to be dead, while there was time left.
var errCut = errors.New("the connection was lost")

// bounded limits f's wait for the server, and explains its failure.
func bounded(ctx context.Context, wait time.Duration, f func(context.Context) error) error {
	limited, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	err := f(limited)
	if ctx.Err() == nil && errors.Is(err, context.DeadlineExceeded) {
		// Not wrapped, or the caller would take it for its own deadline.
		err = noAnswer(wait)
	}
	return explainPostgres(err)
}

func noAnswer(wait time.Duration) error { return fmt.Errorf("no answer within %v", wait) }

// lend runs an exchange on a connection of the pool.
func (s *postgresStore) lend(ctx context.Context, e exchange) error {
	conn, err := s.pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	err = e(ctx, conn.Conn())
	if err != nil && ctx.Err() == nil && conn.Conn().IsClosed() {
		// The pool's other connections are probably dead too, and would each fail a call.
		s.pool.Reset()
		return fmt.Errorf("%w: %w", errCut, err)
	}
	return err
}

// repeatable runs an exchange that does no harm if it happens twice, so that the
// first call after a restart of the server need not fail.
func (s *postgresStore) repeatable(ctx context.Context, e exchange) error {
	return bounded(ctx, s.wait, func(ctx context.Context) error { return s.lendAgain(ctx, e) })
}

// lendAgain is lend, and once more if the connection was dead.
func (s *postgresStore) lendAgain(ctx context.Context, e exchange) error {
	if err := s.lend(ctx, e); !errors.Is(err, errCut) {
		return err
	}
	return s.lend(ctx, e)
}

func (s *postgresStore) Close() error {
	s.end()
	closed := make(chan struct{})
	go func() {
		s.pool.Close()
		close(closed)
	}()
	// By then every commit is over. pgx would go on trying to say goodbye to a silent server.
	select {
	case <-closed:
		return nil
	case <-time.After(s.wait):
		return explainPostgres(fmt.Errorf("no answer within %v while closing", s.wait))
	}
}
