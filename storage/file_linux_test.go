package storage

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
)

// withDiskOf runs f while no file can be written beyond a size. The limit is on
// the whole process, so a test that uses it must not be parallel.
func withDiskOf(t *testing.T, size int64, f func()) {
	t.Helper()
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(size), Max: usual.Max}))
	defer func() { must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)) }()
	f()
}

func TestFullDisk(t *testing.T) {
	path := tempPath(t)
	s := openFile(t, path)
	const n = 10 * runKeys
	must(t, s.Replace(t.Context(), numbered(n, 200)))
	before := contents(t, s)
	wantCount := func(want int) {
		t.Helper()
		if got, err := s.Count(t.Context(), Range{}); err != nil || got != want {
			t.Errorf("Count = %d, %v, want %d", got, err, want)
		}
	}
	info, err := os.Stat(path)
	must(t, err)
	writes := []Write{swap(numberedKey(1)+"a", "", "1"), swap("big", "", strings.Repeat("b", 1<<20))}
	// First the file cannot grow, and then a write fails within it, as in a sparse file.
	for _, room := range []int64{info.Size(), info.Size() / 2} {
		wantCount(n)
		withDiskOf(t, room, func() {
			wantLine(t, s.Commit(t.Context(), writes[:1+room/info.Size()]), path, "disk has room")
			wantLine(t, s.Replace(t.Context(), numbered(20, 100_000)), path, "disk has room")
		})
		wantCount(n)
		wantContents(t, s, before)
	}
	commitAll(t, s, writes...)
	wantCount(n + 2)

	must(t, s.Close())
	s = openFile(t, path)
	wantCount(n + 2)
	tx, err := s.db.Begin(false)
	must(t, err)
	for err := range tx.Check() {
		t.Error(err)
	}
	must(t, tx.Rollback())
}

func TestFullDiskAtFirstStart(t *testing.T) {
	path := tempPath(t)
	withDiskOf(t, 3*int64(os.Getpagesize()), func() {
		_, err := OpenFile(path)
		wantLine(t, err, path, "disk with room")
	})
	commitAll(t, openFile(t, path), swap("a", "", "1"))
}

func TestOpeningDuringCompactGetsTheNewFile(t *testing.T) {
	t.Parallel()
	path := tempPath(t)
	s := openFile(t, path)
	handles := func() (n int) {
		all, _ := filepath.Glob("/proc/self/fd/*") // the pattern is well formed
		for _, fd := range all {
			if target, _ := os.Readlink(fd); target == path {
				n++
			}
		}
		return n
	}
	var waiter sync.WaitGroup
	waiter.Go(func() {
		late, err := OpenFile(path)
		if err == nil {
			err = errors.Join(late.Commit(t.Context(), []Write{swap("a", "", "1")}), late.Close())
		}
		if err != nil {
			t.Error(err)
		}
	})
	for handles() < 2 && !t.Failed() {
		runtime.Gosched()
	}
	must(t, errors.Join(s.Compact(t.Context()), s.Close()))
	waiter.Wait()
	wantContents(t, openFile(t, path), map[string]string{"a": "1"})
}

func TestAFullDiskLosesNothingOfTheJournal(t *testing.T) {
	s := openFile(t, tempPath(t))
	want := map[string]string{"big": strings.Repeat("b", journalSize/2)}
	commitBusily(t, s, swap("big", "", want["big"]))
	withDiskOf(t, int64(len(readFile(t, s.path))), func() {
		wantLine(t, s.Commit(t.Context(), []Write{swap("a", "", "1")}), "disk has room")
		wantContents(t, s, want)
		must(t, s.Close())
		s = openFile(t, s.path)
		wantContents(t, s, want)
	})
	commitAll(t, s, swap("a", "", "1"))
	must(t, s.Close())
	want["a"] = "1"
	wantContents(t, openFile(t, s.path), want)
}
