package storage

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"slices"
	"strings"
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
	// setupLock is the lock for creating the table, and is no stripe.
	setupLock = -1
)

// Keys are bytea so that they sort by bytes under any locale. Vacuuming early
// keeps the heads of queues free of dead rows, and counts on the index alone.
const createTable = `
CREATE TABLE IF NOT EXISTS parlor (key bytea PRIMARY KEY, value bytea NOT NULL)
WITH (fillfactor = 80, autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_insert_scale_factor = 0.01)`

// applyWrites makes the writes if every key is as expected, and says whether it did.
const applyWrites = `
WITH writes AS (
	SELECT * FROM unnest($1::bytea[], $2::bytea[], $3::bytea[]) AS w (key, was, becomes)
), verdict AS (
	SELECT bool_and(was IS NOT DISTINCT FROM (SELECT value FROM parlor WHERE key = writes.key)) AS ok FROM writes
), deleted AS (
	DELETE FROM parlor
	WHERE (SELECT ok FROM verdict) AND key = ANY (ARRAY(SELECT key FROM writes WHERE becomes IS NULL))
), stored AS (
	INSERT INTO parlor SELECT key, becomes FROM writes
	WHERE (SELECT ok FROM verdict) AND becomes IS NOT NULL AND becomes IS DISTINCT FROM was
	ON CONFLICT (key) DO UPDATE SET value = excluded.value
)
SELECT ok FROM verdict`

// beDurable overrides a server that is set to answer before it has synced.
const beDurable = `SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'`

type postgresStore struct {
	pool *pgxpool.Pool
	// wait is serverWait, except in tests.
	wait time.Duration
}

// OpenPostgres connects to PostgreSQL 13 or later, and creates the table parlor
// if it is missing. Any number of processes may share it. While the server is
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
	if err := s.repeatable(ctx, prepareTable); err != nil {
		_ = s.Close() // the first error says it all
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
		config.MaxConns = 16 // commits that wait for the disk together share a sync
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = serverWait
	}
	return config, nil
}

func prepareTable(ctx context.Context, conn *pgx.Conn) error {
	return pgx.BeginTxFunc(ctx, conn, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		// Looking first spares an established bot the right to create tables.
		var missing bool
		if err := tx.QueryRow(ctx, `SELECT to_regclass('parlor') IS NULL`).Scan(&missing); err != nil {
			return err
		}
		if missing {
			// IF NOT EXISTS alone fails when two run at once.
			if _, err := tx.Exec(ctx, fmt.Sprintf(`SELECT pg_advisory_xact_lock(%d, %d); %s`, lockSpace, setupLock, createTable)); err != nil {
				return err
			}
		}
		_, err := tx.Exec(ctx, `SELECT FROM parlor WHERE key = ''::bytea AND value = ''::bytea`)
		return err
	})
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
		return "the table parlor is not Parlor's, so name another database in storage.url"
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
		err = fmt.Errorf("no answer within %v", wait)
	}
	return explainPostgres(err)
}

// lend runs an exchange on a connection of the pool.
func (s *postgresStore) lend(ctx context.Context, e exchange) error {
	conn, err := s.pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	err = e(ctx, conn.Conn())
	if err != nil && ctx.Err() == nil && conn.Conn().IsClosed() {
		// Its fellows have probably been cut too, and would each fail a call.
		s.pool.Reset()
		return fmt.Errorf("%w: %w", errCut, err)
	}
	return err
}

// repeatable runs an exchange that does no harm if it happens twice, so that the
// first call after a restart of the server need not fail.
func (s *postgresStore) repeatable(ctx context.Context, e exchange) error {
	return bounded(ctx, s.wait, func(ctx context.Context) error {
		if err := s.lend(ctx, e); !errors.Is(err, errCut) {
			return err
		}
		return s.lend(ctx, e)
	})
}

func (s *postgresStore) Get(ctx context.Context, key string) (value []byte, err error) {
	err = s.repeatable(ctx, func(ctx context.Context, conn *pgx.Conn) error {
		return conn.QueryRow(ctx, `SELECT (SELECT value FROM parlor WHERE key = $1)`, []byte(key)).Scan(&value)
	})
	return value, err
}

// bounds gives a range two ends. No key starts with 0xff, which UTF-8 never uses.
func bounds(r Range) (from, to []byte) {
	if r.To == "" {
		r.To = "\xff"
	}
	return []byte(r.From), []byte(r.To)
}

func (s *postgresStore) Scan(ctx context.Context, r Range, limit int) (entries []Entry, err error) {
	err = s.repeatable(ctx, func(ctx context.Context, conn *pgx.Conn) error {
		entries, err = scanRows(ctx, conn, r, limit)
		return err
	})
	return entries, err
}

func scanRows(ctx context.Context, conn *pgx.Conn, r Range, limit int) ([]Entry, error) {
	from, to := bounds(r)
	rows, err := conn.Query(ctx, `SELECT key, value FROM parlor WHERE key >= $1 AND key < $2 ORDER BY key LIMIT $3`, from, to, max(limit, 0))
	if err != nil {
		return nil, err
	}
	return pgx.AppendRows([]Entry(nil), rows, func(row pgx.CollectableRow) (Entry, error) {
		var key, value []byte
		err := row.Scan(&key, &value)
		return Entry{Key: string(key), Value: value}, err
	})
}

func (s *postgresStore) Count(ctx context.Context, r Range) (n int, err error) {
	from, to := bounds(r)
	err = s.repeatable(ctx, func(ctx context.Context, conn *pgx.Conn) error {
		return conn.QueryRow(ctx, `SELECT count(*) FROM parlor WHERE key >= $1 AND key < $2`, from, to).Scan(&n)
	})
	return n, err
}

// Commit takes one round trip. Row locks cannot hold a key that is absent, so it
// takes advisory locks, in ascending order, which rules out deadlock.
func (s *postgresStore) Commit(ctx context.Context, writes []Write) error {
	if err := checkWrites(writes); err != nil || len(writes) == 0 {
		return err
	}
	var (
		stripes           []int32
		keys, was, become [][]byte
		made              bool
	)
	for _, w := range writes {
		stripes = append(stripes, int32(crc32.ChecksumIEEE([]byte(w.Key))%lockStripes))
		keys, was, become = append(keys, []byte(w.Key)), append(was, w.Old), append(become, w.New)
	}
	slices.Sort(stripes)

	var batch pgx.Batch
	// At this level, applyWrites sees all that was committed before it had the locks.
	batch.Queue(`BEGIN ISOLATION LEVEL READ COMMITTED`)
	batch.Queue(beDurable)
	batch.Queue(`SELECT count(pg_advisory_xact_lock($1, stripe)) FROM unnest($2::int[]) AS stripe`, lockSpace, slices.Compact(stripes))
	batch.Queue(applyWrites, keys, was, become).QueryRow(func(row pgx.Row) error { return row.Scan(&made) })
	batch.Queue(`COMMIT`)
	deadline := time.Now().Add(s.wait)
	err := bounded(ctx, s.wait, func(ctx context.Context) error {
		return s.lend(ctx, func(ctx context.Context, conn *pgx.Conn) error {
			// Once it is sent, giving up for the caller's sake would only hide the outcome.
			ctx, cancel := context.WithDeadline(context.WithoutCancel(ctx), deadline)
			defer cancel()
			return conn.SendBatch(ctx, &batch).Close()
		})
	})
	if err == nil && !made {
		return ErrConflict
	}
	return err
}

func (s *postgresStore) Close() error {
	closed := make(chan struct{})
	go func() {
		s.pool.Close()
		close(closed)
	}()
	// By then every commit is over. pgx would go on trying to take leave of a silent server.
	select {
	case <-closed:
		return nil
	case <-time.After(s.wait):
		return explainPostgres(fmt.Errorf("no answer within %v while closing", s.wait))
	}
}
