package storage

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// PostgreSQL too can only count by visiting each key. So the table parlor_runs has
// the number of keys in runs that were counted before, each from low up to but not
// including high. Runs do not overlap, and every commit keeps them true. Any of them
// may be deleted at any time.

// countKeys returns the number of keys in a range, and the stretches of it that
// have more than $3 and lie in no run.
const countKeys = `
WITH runs AS (
	SELECT * FROM parlor_runs
	WHERE low >= coalesce((SELECT low FROM parlor_runs WHERE low <= $1 ORDER BY low DESC LIMIT 1), $1) AND low < $2 AND high > $1
), stretches AS (
	SELECT coalesce(lag(high) OVER (ORDER BY low), $1) AS low, low AS high, NULL AS keys, true AS bare
	FROM (SELECT low, high FROM runs UNION ALL SELECT $2, $2) AS edges
	UNION ALL
	SELECT greatest(low, $1), least(high, $2), CASE WHEN low >= $1 AND high <= $2 THEN keys END, false FROM runs
), counted AS MATERIALIZED (
	SELECT low, high, bare, coalesce(keys, (SELECT count(*) FROM parlor WHERE key >= low AND key < high)) AS keys
	FROM stretches WHERE low < high
)
SELECT coalesce(sum(keys), 0)::bigint,
	array_agg(low ORDER BY low) FILTER (WHERE bare AND keys > $3), array_agg(high ORDER BY low) FILTER (WHERE bare AND keys > $3)
FROM counted`

// addRuns counts and adds runs, but none that another process has got to first.
const addRuns = `
INSERT INTO parlor_runs
SELECT low, high, (SELECT count(*) FROM parlor WHERE key >= low AND key < high)
FROM unnest($1::bytea[], $2::bytea[]) AS fresh (low, high)
WHERE low >= coalesce((SELECT high FROM parlor_runs WHERE low < fresh.high ORDER BY low DESC LIMIT 1), '')`

func (s *postgresStore) Count(ctx context.Context, r Range) (n int, err error) {
	var lows, highs [][]byte
	from, to := bounds(r)
	err = s.repeatable(ctx, func(ctx context.Context, conn *pgx.Conn) error {
		return conn.QueryRow(ctx, countKeys, from, to, shortRange).Scan(&n, &lows, &highs)
	})
	if err == nil && len(lows) > 0 && s.cutting.TryLock() {
		go func() {
			defer s.cutting.Unlock()
			for i := range lows {
				if s.cut(s.alive, lows[i], highs[i]) != nil {
					return // counts are right all the same, and the next one tries again
				}
			}
		}()
	}
	return n, err
}

// cut makes runs of a stretch, a few at a time, since commits wait meanwhile.
func (s *postgresStore) cut(ctx context.Context, from, to []byte) error {
	for {
		edges := [][]byte{from}
		err := s.repeatable(ctx, func(ctx context.Context, conn *pgx.Conn) error {
			for len(edges) <= runsAtOnce {
				edge, err := endOfRun(ctx, conn, edges[len(edges)-1], to)
				if err != nil {
					return err
				}
				if edge == nil {
					break
				}
				edges = append(edges, edge)
			}
			_, err := transact(ctx, conn,
				// Commits queue behind the wait for the lock, so it is short. Runs need no sync of their own.
				sqlCall{sql: `SELECT set_config('lock_timeout', '250ms', true), set_config('synchronous_commit', 'off', true)`},
				sqlCall{`SELECT pg_advisory_xact_lock($1, $2)`, fmt.Sprintf("(%d, %d)", lockSpace, runsLock)},
				sqlCall{addRuns, fmt.Sprintf("(%s, %s)", byteaArray(edges[:len(edges)-1]), byteaArray(edges[1:]))},
			)
			return err
		})
		if err != nil || len(edges) <= runsAtOnce {
			return err
		}
		from = edges[runsAtOnce]
	}
}

// endOfRun returns where a run that starts at from should end, or nil if too few
// keys are left. That is only as much of a key as tells it from the one before,
// since the rest names a person, who may have it deleted.
func endOfRun(ctx context.Context, conn *pgx.Conn, from, to []byte) ([]byte, error) {
	var pair [][]byte
	err := conn.QueryRow(ctx, `SELECT ARRAY(SELECT key FROM parlor WHERE key >= $1 AND key < $2 ORDER BY key OFFSET $3 LIMIT 2)`,
		from, to, runKeys-1).Scan(&pair)
	if err != nil || len(pair) < 2 {
		return nil, err
	}
	last, next, same := pair[0], pair[1], 0
	for same < len(last) && last[same] == next[same] {
		same++
	}
	return next[:same+1], nil
}
