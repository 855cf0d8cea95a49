package storage

import (
	"context"
	"fmt"
	"iter"

	bolt "go.etcd.io/bbolt"
)

// Replace fills a second bucket bit by bit, and moves it into place at the end.
func (s *fileStore) Replace(ctx context.Context, entries iter.Seq2[Entry, error]) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if len(s.snapshots) > 0 {
		return fmt.Errorf("%s is being exported: try again when that is done", s.path)
	}
	s.tally = nil
	if err := s.checkpoint(); err != nil {
		return s.explainWrite(err)
	}
	if err := s.update(tidy); err != nil {
		return s.explainWrite(err)
	}
	err := s.replace(ctx, entries)
	if err != nil {
		// If this fails too, the next OpenFile or Replace removes the staged entries.
		_ = s.update(tidy)
	}
	return err
}

func (s *fileStore) replace(ctx context.Context, entries iter.Seq2[Entry, error]) error {
	if err := inBatches(ctx, entries, s.stage); err != nil {
		return err
	}
	return s.explainWrite(s.update(func(tx *bolt.Tx) (bool, error) {
		if err := tx.DeleteBucket([]byte(dataBucket)); err != nil {
			return false, err
		}
		if err := tx.MoveBucket([]byte(dataBucket), tx.Bucket([]byte(stagingBucket)), nil); err != nil {
			return false, err
		}
		return true, tx.DeleteBucket([]byte(stagingBucket))
	}))
}

func (s *fileStore) stage(batch []Entry) error {
	return s.explainWrite(s.update(func(tx *bolt.Tx) (bool, error) {
		staging, err := tx.CreateBucketIfNotExists([]byte(stagingBucket))
		if err != nil {
			return false, err
		}
		b, err := staging.CreateBucketIfNotExists([]byte(dataBucket))
		if err != nil {
			return false, err
		}
		b.FillPercent = 0.9 // the keys come in order, so no page needs room in the middle
		for _, e := range batch {
			if err := b.Put([]byte(e.Key), e.Value); err != nil {
				return false, err
			}
		}
		return true, nil
	}))
}
