package storage

import (
	"context"
	"iter"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// bulkWait bounds each step of Snapshot and Replace, which may wait for each other.
const bulkWait = time.Minute

// bulk runs a long transaction. f takes each of its steps through step, which
// bounds the wait for the server, while the time between steps is not bounded.
func (s *postgresStore) bulk(ctx context.Context, begin string, f func(step func(exchange) error) error) error {
	var conn *pgxpool.Conn
	err := bounded(ctx, s.wait, func(ctx context.Context) (err error) {
		if conn, err = s.pool.Acquire(ctx); err != nil {
			return err
		}
		return conn.Ping(ctx)
	})
	if conn != nil {
		// The pool closes a connection that is in mid-transaction, which rolls it back.
		defer conn.Release()
	}
	if err != nil {
		return err
	}
	step := func(e exchange) error {
		return bounded(ctx, bulkWait, func(ctx context.Context) error { return e(ctx, conn.Conn()) })
	}
	if err := step(statement(begin)); err != nil {
		return err
	}
	if err := f(step); err != nil {
		return err
	}
	return step(statement(`COMMIT`))
}

func statement(sql string) exchange {
	return func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, sql)
		return err
	}
}

func (s *postgresStore) Snapshot(ctx context.Context) iter.Seq2[Entry, error] {
	// The lock comes before the snapshot, to which a later TRUNCATE would show as no rows.
	const begin = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; LOCK parlor IN ACCESS SHARE MODE`
	return func(yield func(Entry, error) bool) {
		wanted := true
		err := s.bulk(ctx, begin, func(step func(exchange) error) error {
			for from := ""; ; {
				var page []Entry
				if err := step(func(ctx context.Context, conn *pgx.Conn) (err error) {
					page, err = scanRows(ctx, conn, Range{From: from}, snapshotPage)
					return err
				}); err != nil || len(page) == 0 {
					return err
				}
				for _, e := range page {
					if wanted = yield(e, nil); !wanted {
						return nil
					}
				}
				from = successor(page[len(page)-1].Key)
			}
		})
		if err != nil && wanted {
			yield(Entry{}, err)
		}
	}
}

func (s *postgresStore) Replace(ctx context.Context, entries iter.Seq2[Entry, error]) error {
	// Truncating the runs too could deadlock with a Count, which locks them first.
	return s.bulk(ctx, `BEGIN; `+beDurable+`; TRUNCATE parlor; DELETE FROM parlor_runs`, func(step func(exchange) error) error {
		err := inBatches(ctx, entries, func(batch []Entry) error {
			return step(func(ctx context.Context, conn *pgx.Conn) error {
				rows := pgx.CopyFromSlice(len(batch), func(i int) ([]any, error) { return []any{[]byte(batch[i].Key), batch[i].Value}, nil })
				_, err := conn.CopyFrom(ctx, pgx.Identifier{"parlor"}, []string{"key", "value"}, rows)
				return err
			})
		})
		if err != nil {
			return err
		}
		return step(statement(`ANALYZE parlor`))
	})
}

// Size returns the bytes that the tables and their indexes take.
func (s *postgresStore) Size(ctx context.Context) (size int64, err error) {
	err = s.repeatable(ctx, func(ctx context.Context, conn *pgx.Conn) error {
		return conn.QueryRow(ctx, `SELECT pg_total_relation_size('parlor') + pg_total_relation_size('parlor_runs')`).Scan(&size)
	})
	return size, err
}

// Compact has the server rewrite the tables without their dead rows. Every other
// call, from any process, waits meanwhile.
func (s *postgresStore) Compact(ctx context.Context) error {
	return explainPostgres(s.lend(ctx, statement(`VACUUM (FULL, ANALYZE) parlor, parlor_runs`)))
}
