package storage

import (
	"sync"

	bolt "go.etcd.io/bbolt"
)

// reader is a read transaction of the file. One goroutine uses it at a time.
type reader struct {
	tx *bolt.Tx
	// bucket and cursor are nil in a file that has yet to be readied.
	bucket *bolt.Bucket
	cursor *bolt.Cursor
	// era is that of the readers when it began.
	era int
}

// get is what a key holds in the file. It is valid only until the reader is released.
func (r *reader) get(key string) []byte {
	if found, value := r.cursor.Seek([]byte(key)); string(found) == key {
		return value
	}
	return nil
}

// readers keeps one reader open between two writes of the file, since beginning a
// transaction costs as much as finding a key. None is kept during a write: it would hold
// on to old pages, and stop the file from growing.
type readers struct {
	mu    sync.Mutex
	spare *reader
	// era rises whenever a write begins or ends, so it is odd during one.
	era int
}

func (rs *readers) take(db *bolt.DB) (*reader, error) {
	rs.mu.Lock()
	r, era := rs.spare, rs.era
	rs.spare = nil
	rs.mu.Unlock()
	if r != nil {
		return r, nil
	}
	tx, err := db.Begin(false)
	return &reader{tx: tx, era: era}, err
}

// open finds the bucket, which may panic on a damaged page.
func (r *reader) open() {
	if r.bucket != nil {
		return
	}
	if r.bucket = r.tx.Bucket([]byte(dataBucket)); r.bucket != nil {
		r.cursor = r.bucket.Cursor()
	}
}

// close ends a reader, if there is one. It may wait for a write, which waits for the other
// readers, so the caller must not hold the readers' mutex.
func (r *reader) close() {
	if r != nil {
		_ = r.tx.Rollback() // it fails only if the transaction is over
	}
}

func (rs *readers) release(r *reader) {
	rs.mu.Lock()
	if r.era == rs.era && rs.era%2 == 0 {
		rs.spare, r = r, rs.spare
	}
	rs.mu.Unlock()
	r.close()
}

// pause comes before the file is written or closed, and resume after a write.
func (rs *readers) pause() {
	rs.mu.Lock()
	r := rs.spare
	rs.spare, rs.era = nil, rs.era|1
	rs.mu.Unlock()
	r.close()
}

func (rs *readers) resume() {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	rs.era++
}
