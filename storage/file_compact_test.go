package storage

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	bolt "go.etcd.io/bbolt"
)

// bytesWritten is the size of all the pages that a file's commits have written,
// but for one header page each.
func bytesWritten(s Store) int64 {
	file, ok := s.(*fileStore)
	if !ok {
		return 0
	}
	stats := file.db.Stats()
	return stats.TxStats.GetPageAlloc()
}

// emptied returns a file of n small entries, and many more free pages than longFreeList.
func emptied(t *testing.T, n int) *fileStore {
	t.Helper()
	s := openFile(t, tempPath(t))
	must(t, s.Replace(t.Context(), numbered(4*longFreeList/16, 16*os.Getpagesize())))
	must(t, s.Replace(t.Context(), numbered(n, 300)))
	return s
}

// crashCopy returns what a crash would now leave of a file.
func crashCopy(t *testing.T, s *fileStore) (path string, data []byte) {
	t.Helper()
	data, err := os.ReadFile(s.path)
	must(t, err)
	path = tempPath(t)
	must(t, os.WriteFile(path, data, 0o600))
	return path, data
}

func wantSound(t *testing.T, s *fileStore) {
	t.Helper()
	must(t, s.db.View(func(tx *bolt.Tx) error {
		for err := range tx.Check() {
			t.Error(err)
		}
		return nil
	}))
}

func TestCommitsStayCheapWithManyFreePages(t *testing.T) {
	t.Parallel()
	cost := func(s *fileStore) int64 {
		before := bytesWritten(s)
		commitAll(t, s, swap("a", "", "1"))
		return bytesWritten(s) - before
	}
	fresh := openFile(t, tempPath(t))
	must(t, fresh.Replace(t.Context(), numbered(100, 300)))
	s := emptied(t, 100)
	if got, usual := cost(s), cost(fresh); got > usual {
		t.Errorf("a commit writes %d bytes, and %d in a fresh file", got, usual)
	}
	want := contents(t, s)

	crashed, _ := crashCopy(t, s)
	must(t, s.Close())
	for path, rebuilt := range map[string]bool{crashed: true, s.path: false} {
		reopened := openFile(t, path)
		if reopened.freeListUnsaved != rebuilt || reopened.db.Stats().FreePageN < 3*longFreeList {
			t.Errorf("rebuilt: %v, want %v, with %d free pages", reopened.freeListUnsaved, rebuilt, reopened.db.Stats().FreePageN)
		}
		wantContents(t, reopened, want)
		commitAll(t, reopened, swap("a", "1", "2"))
		wantSound(t, reopened)
	}
}

// bbolt would crash on the damage while it rebuilds the free list.
func TestDeepDamageIsFoundAfterACrash(t *testing.T) {
	t.Parallel()
	n := (vetPages + 100) * os.Getpagesize() / 300
	s := emptied(t, n)
	commitAll(t, s, swap("a", "", "1"))
	path, data := crashCopy(t, s)
	size := s.db.Info().PageSize
	var last uint64
	must(t, s.view(t.Context(), func(b *bolt.Bucket) error { last = uint64(b.Root()); return nil }))
	for {
		below, _ := children(data[int(last)*size:])
		if len(below) == 0 {
			break
		}
		last = below[len(below)-1]
	}
	clear(data[int(last)*size:][:size])
	must(t, os.WriteFile(path, data, 0o600))
	_, err := OpenFile(path)
	wantLine(t, err, fmt.Sprintf("page %d is unreadable", last), "left as it is")
	wantUntouched(t, path, data)
}

func TestCompact(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs links and permissions")
	}
	t.Parallel()
	s := emptied(t, 100)
	want, path, link := contents(t, s), s.path, filepath.Join(t.TempDir(), "link.db")
	must(t, s.Close())
	must(t, os.Chmod(path, 0o640))
	must(t, os.Symlink(path, link))

	s = openFile(t, link)
	must(t, s.Compact(t.Context()))
	wantLine(t, s.Commit(t.Context(), []Write{swap("lost", "", "1")}), "closed")
	must(t, s.Close())
	info, err := os.Stat(path)
	must(t, err)
	if info.Size() > 64*int64(os.Getpagesize()) || info.Mode().Perm() != 0o640 {
		t.Errorf("the file has %d bytes, and mode %v", info.Size(), info.Mode())
	}
	s = openFile(t, path)
	wantContents(t, s, want)
	wantSound(t, s)
}

func TestInterruptedCompactLosesNothing(t *testing.T) {
	t.Parallel()
	s := openFile(t, tempPath(t))
	commitAll(t, s, swap("a", "", "1"))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	wantLine(t, s.Compact(cancelled), "left as it is")
	must(t, s.Close())
	// A crash would have left part of the copy.
	must(t, os.WriteFile(s.path+compactSuffix, []byte("part"), 0o600))
	wantContents(t, openFile(t, s.path), map[string]string{"a": "1"})
	if left, err := os.ReadDir(filepath.Dir(s.path)); err != nil || len(left) != 1 {
		t.Errorf("the folder holds %v (%v)", left, err)
	}
}
