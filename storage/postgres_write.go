package storage

import (
	"context"
	"hash/crc32"
	"slices"

	"github.com/jackc/pgx/v5"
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
SELECT numbers FROM stale`

func (s *postgresStore) Commit(ctx context.Context, writes []Write) error {
	if err := checkWrites(writes); err != nil || len(writes) == 0 {
		return err
	}
	return s.commits.do(ctx, s.wait, writes)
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

// commitAll takes one round trip. Row locks cannot hold a key that is absent, so it
// takes advisory locks, in ascending order, which rules out deadlock.
func (s *postgresStore) commitAll(ctx context.Context, group []*request[[]Write]) error {
	return s.lend(ctx, func(ctx context.Context, conn *pgx.Conn) error {
		var (
			numbers, stripes, stale []int32
			keys, was, become       [][]byte
		)
		for i, r := range group {
			if !r.claim() {
				continue
			}
			for _, w := range r.what {
				numbers, stripes = append(numbers, int32(i)), append(stripes, int32(crc32.ChecksumIEEE([]byte(w.Key))%lockStripes))
				keys, was, become = append(keys, []byte(w.Key)), append(was, w.Old), append(become, w.New)
			}
		}
		slices.Sort(stripes)

		var batch pgx.Batch
		// At this level, applyWrites sees all that was committed before it had the locks.
		batch.Queue(`BEGIN ISOLATION LEVEL READ COMMITTED`)
		batch.Queue(beDurable)
		batch.Queue(`SELECT pg_advisory_xact_lock_shared($1, $2)`, lockSpace, runsLock)
		batch.Queue(`SELECT count(pg_advisory_xact_lock($1, stripe)) FROM unnest($2::int[]) AS stripe`, lockSpace, slices.Compact(stripes))
		batch.Queue(applyWrites, numbers, keys, was, become, leastRun, mostRun).QueryRow(func(row pgx.Row) error { return row.Scan(&stale) })
		batch.Queue(`COMMIT`)
		err := conn.SendBatch(ctx, &batch).Close()
		for _, i := range stale {
			group[i].err = ErrConflict
		}
		return err
	})
}
