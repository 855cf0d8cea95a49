package storage

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// groupKeys bounds the keys of commits that share a transaction. The more stripes
// it locks, the likelier it is to hold up another.
const groupKeys = 256

// beDurable overrides a server that is set to answer before it has synced.
const beDurable = `SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'`

// applyWrites makes the commits whose keys are all as expected, and returns the
// numbers of the others. It keeps the runs true, and forgets one that has left the
// sizes from $5 to $6. Runs are locked in order, which rules out deadlock.
const applyWrites = `
WITH writes AS (
	SELECT * FROM unnest($1::int[], $2::bytea[], $3::bytea[], $4::bytea[]) AS w (number, key, was, becomes)
), stale AS (
	SELECT ARRAY(
		SELECT number FROM writes WHERE was IS DISTINCT FROM (SELECT value FROM parlor WHERE key = writes.key)
	) AS numbers
), made AS (
	SELECT key, was, becomes FROM writes, stale WHERE number <> ALL (numbers) AND becomes IS DISTINCT FROM was
), deleted AS (
	DELETE FROM parlor WHERE key = ANY (ARRAY(SELECT key FROM made WHERE becomes IS NULL))
), stored AS (
	INSERT INTO parlor SELECT key, becomes FROM made WHERE becomes IS NOT NULL
	ON CONFLICT (key) DO UPDATE SET value = excluded.value
), changes AS (
	SELECT low, sum(CASE WHEN was IS NULL THEN 1 ELSE -1 END) AS change
	FROM made, LATERAL (SELECT low, high FROM parlor_runs WHERE low <= key ORDER BY low DESC LIMIT 1) AS run
	WHERE (was IS NULL OR becomes IS NULL) AND key < high GROUP BY low
), runs AS (
	SELECT low, keys + (SELECT change FROM changes WHERE low = parlor_runs.low) AS keys FROM parlor_runs
	WHERE low = ANY (ARRAY(SELECT low FROM changes WHERE change <> 0)) ORDER BY low FOR UPDATE
), forgotten AS (
	DELETE FROM parlor_runs WHERE low = ANY (ARRAY(SELECT low FROM runs WHERE keys NOT BETWEEN $5 AND $6))
), recounted AS (
	UPDATE parlor_runs SET keys = (SELECT keys FROM runs WHERE low = parlor_runs.low)
	WHERE low = ANY (ARRAY(SELECT low FROM runs WHERE keys BETWEEN $5 AND $6))
)
SELECT DISTINCT unnest(numbers) FROM stale`

// lockKeys takes the locks of a commit. Row locks cannot hold a key that is absent,
// so these are advisory locks, in ascending order, which rules out deadlock.
const lockKeys = `SELECT count(pg_advisory_xact_lock($1, stripe)) FROM unnest($2::int[]) AS stripe`

// shareRunsLock keeps runs from being added during a commit.
const shareRunsLock = `SELECT pg_advisory_xact_lock_shared($1, $2)`

// inDoubt marks a commit that the server may have made, or may still make.
type inDoubt struct{ error }

func (e inDoubt) Unwrap() error { return e.error }
func (inDoubt) InDoubt()        {}

func (s *postgresStore) Commit(ctx context.Context, writes []Write) error {
	if err := checkWrites(writes); err != nil || len(writes) == 0 {
		return err
	}
	err := s.commits.do(ctx, s.wait, writes)
	_, refused := errors.AsType[*pgconn.PgError](err)
	if err == nil || refused || errors.Is(err, ErrConflict) || errors.Is(err, ctx.Err()) {
		return err
	}
	return inDoubt{err}
}

// fitCommits ends a group before a commit that shares a key with it, since all
// of a group is checked against the store as it was before.
func fitCommits(waiting []*request[[]Write]) int {
	keys := make(map[string]bool)
	for i, r := range waiting {
		if i > 0 && (len(keys)+len(r.what) > groupKeys || slices.ContainsFunc(r.what, func(w Write) bool { return keys[w.Key] })) {
			return i
		}
		for _, w := range r.what {
			keys[w.Key] = true
		}
	}
	return len(waiting)
}

// commitAll makes a group of commits in one transaction and one round trip.
func (s *postgresStore) commitAll(ctx context.Context, group []*request[[]Write]) error {
	return s.lend(ctx, func(ctx context.Context, conn *pgx.Conn) error {
		var (
			numbers, stripes  []int
			keys, was, become [][]byte
		)
		for i, r := range group {
			if !r.claim() {
				continue
			}
			for _, w := range r.what {
				numbers, stripes = append(numbers, i), append(stripes, int(crc32.ChecksumIEEE([]byte(w.Key))%lockStripes))
				keys, was, become = append(keys, []byte(w.Key)), append(was, w.Old), append(become, w.New)
			}
		}
		slices.Sort(stripes)
		stale, err := transact(ctx, conn,
			sqlCall{sql: beDurable},
			sqlCall{shareRunsLock, fmt.Sprintf("(%d, %d)", lockSpace, runsLock)},
			sqlCall{lockKeys, fmt.Sprintf("(%d, %s)", lockSpace, intArray(slices.Compact(stripes)))},
			sqlCall{applyWrites, fmt.Sprintf("(%s, %s, %s, %s, %d, %d)", intArray(numbers), byteaArray(keys), byteaArray(was), byteaArray(become), leastRun, mostRun)},
		)
		for _, row := range stale {
			i, err := strconv.Atoi(string(row[0]))
			if err != nil {
				return err
			}
			group[i].err = ErrConflict
		}
		return err
	})
}

// sqlCall is a statement, and its arguments as SQL literals in brackets.
type sqlCall struct{ sql, args string }

// transact runs statements in one transaction, and returns the rows of the last.
// Each sees all that was committed before it began, and so before the locks that
// an earlier one took.
//
// The transaction is one message, which the server runs only once it has all of
// it. In a pipeline of messages, a link that fails midway leaves the server holding
// the locks while it waits for the rest, and no timeout of PostgreSQL 15 ends that wait.
func transact(ctx context.Context, conn *pgx.Conn, calls ...sqlCall) (rows [][][]byte, err error) {
	statements := []string{`BEGIN ISOLATION LEVEL READ COMMITTED`}
	for _, c := range calls {
		// pgx prepares it once for each connection, and names it by a hash of its text.
		prepared, err := conn.Prepare(ctx, c.sql, c.sql)
		if err != nil {
			return nil, err
		}
		statements = append(statements, "EXECUTE "+prepared.Name+c.args)
	}
	results, err := conn.PgConn().Exec(ctx, strings.Join(append(statements, `COMMIT`), ";")).ReadAll()
	if err != nil {
		return nil, err
	}
	return results[len(calls)].Rows, nil
}

func intArray(numbers []int) string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = strconv.Itoa(n)
	}
	return "'{" + strings.Join(texts, ",") + "}'"
}

// byteaArray spells values in hex, so that none of their bytes can be taken for
// SQL. Dollar quotes read the same under any setting of the server.
func byteaArray(values [][]byte) string {
	text := []byte("$${")
	for i, value := range values {
		if i > 0 {
			text = append(text, ',')
		}
		if value == nil {
			text = append(text, "NULL"...)
		} else {
			text = hex.AppendEncode(append(text, `\\x`...), value)
		}
	}
	return string(append(text, "}$$"...))
}
