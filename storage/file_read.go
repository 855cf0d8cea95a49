package storage

import (
	"bytes"
	"context"

	bolt "go.etcd.io/bbolt"
)

// read reads the file, and with it [fileStore.journaled], as of one moment.
func (s *fileStore) read(ctx context.Context, read func(*reader) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	s.reading.RLock()
	defer s.reading.RUnlock()
	return s.guard(func() error {
		r, err := s.readers.take(s.db)
		if err != nil {
			return err
		}
		defer s.readers.release(r)
		r.open()
		return read(r)
	})
}

// view is read for those who need only the bucket.
func (s *fileStore) view(ctx context.Context, read func(*bolt.Bucket) error) error {
	return s.read(ctx, func(r *reader) error { return read(r.bucket) })
}

// value is what a key holds. It is valid only within the read.
func (s *fileStore) value(r *reader, key string) []byte {
	if value, ok := s.journaled.get(key); ok {
		return value
	}
	return r.get(key)
}

func (s *fileStore) Get(ctx context.Context, key string) (value []byte, err error) {
	err = s.read(ctx, func(r *reader) error {
		value = bytes.Clone(s.value(r, key))
		return nil
	})
	return value, err
}

func (s *fileStore) Scan(ctx context.Context, r Range, limit int) ([]Entry, error) {
	var entries []Entry
	err := s.read(ctx, func(file *reader) error {
		newer, c := s.journaled.first(r, limit), file.cursor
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
