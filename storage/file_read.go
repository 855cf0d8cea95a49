package storage

import (
	"bytes"
	"context"

	bolt "go.etcd.io/bbolt"
)

// view reads the file, and with it [fileStore.journaled], as of one moment.
func (s *fileStore) view(ctx context.Context, read func(*bolt.Bucket) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	s.reading.RLock()
	defer s.reading.RUnlock()
	return s.guard(func() error {
		return s.db.View(func(tx *bolt.Tx) error { return read(tx.Bucket([]byte(dataBucket))) })
	})
}

// value is what a key holds. It is valid only within the view.
func (s *fileStore) value(b *bolt.Bucket, key string) []byte {
	if value, ok := s.journaled.get(key); ok {
		return value
	}
	return b.Get([]byte(key))
}

// fromJournal is what a key holds, if the journal has it. That takes no transaction.
func (s *fileStore) fromJournal(key string) (value []byte, ok bool) {
	s.reading.RLock()
	defer s.reading.RUnlock()
	return s.journaled.get(key)
}

func (s *fileStore) Get(ctx context.Context, key string) (value []byte, err error) {
	if value, ok := s.fromJournal(key); ok && ctx.Err() == nil {
		return bytes.Clone(value), nil
	}
	err = s.view(ctx, func(b *bolt.Bucket) error {
		value = bytes.Clone(s.value(b, key))
		return nil
	})
	return value, err
}

func (s *fileStore) Scan(ctx context.Context, r Range, limit int) ([]Entry, error) {
	var entries []Entry
	err := s.view(ctx, func(b *bolt.Bucket) error {
		newer, c := s.journaled.first(r, limit), b.Cursor()
		for k, v := c.Seek([]byte(r.From)); len(entries) < limit; {
			var e Entry
			switch inFile := within(k, r.To); {
			case len(newer) > 0 && (!inFile || newer[0].Key <= string(k)):
				if e, newer = newer[0], newer[1:]; inFile && e.Key == string(k) {
					k, v = c.Next()
				}
			case inFile:
				e = Entry{Key: string(k), Value: v}
				k, v = c.Next()
			default:
				return nil
			}
			if n := len(entries); e.Key < r.From || n > 0 && e.Key <= entries[n-1].Key {
				return s.damaged("its keys are out of order")
			}
			if e.Value != nil {
				entries = append(entries, Entry{Key: e.Key, Value: bytes.Clone(e.Value)})
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return entries, nil
}

// within says whether a cursor's key is short of the end of a range.
func within(key []byte, to string) bool { return key != nil && (to == "" || string(key) < to) }
