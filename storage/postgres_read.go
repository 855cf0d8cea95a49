package storage

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// lookup is a key, and the value that is found for it.
type lookup struct{ key, value []byte }

func (s *postgresStore) Get(ctx context.Context, key string) ([]byte, error) {
	l := &lookup{key: []byte(key)}
	if err := s.gets.do(ctx, s.wait, l); err != nil {
		return nil, err
	}
	return l.value, nil
}

// fitGets bounds a group, and so the size of its answer.
func fitGets(waiting []*request[*lookup]) int { return min(len(waiting), 256) }

const getValues = `
SELECT ARRAY(
	SELECT (SELECT value FROM parlor WHERE key = wanted.key)
	FROM unnest($1::bytea[]) WITH ORDINALITY AS wanted (key, place) ORDER BY place
)`

func (s *postgresStore) getAll(ctx context.Context, group []*request[*lookup]) error {
	keys := make([][]byte, len(group))
	for i, r := range group {
		keys[i] = r.what.key
	}
	return s.lendAgain(ctx, func(ctx context.Context, conn *pgx.Conn) error {
		var values [][]byte
		if err := conn.QueryRow(ctx, getValues, keys).Scan(&values); err != nil {
			return err
		}
		for i, value := range values {
			group[i].what.value = value
		}
		return nil
	})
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
