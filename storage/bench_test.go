package storage

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// The store of these benchmarks has 100,000 values of about a match's size.
const benchKeys, benchSize = 100_000, 1000

func filled(b *testing.B, open func() Store, n, size int) Store {
	s := open()
	must(b, s.Replace(b.Context(), numbered(n, size)))
	return s
}

// BenchmarkCommit rewrites one value a commit. "emptied" is a file that once
// held all of them, and is now mostly free pages.
func BenchmarkCommit(b *testing.B) {
	for backend, create := range backends {
		b.Run(backend, func(b *testing.B) {
			s := filled(b, create(b), benchKeys, benchSize)
			for _, writers := range []int{1, 16, 256} {
				b.Run(fmt.Sprint("writers=", writers), func(b *testing.B) { benchCommits(b, s, writers, benchKeys) })
			}
			must(b, s.Replace(b.Context(), numbered(100, benchSize)))
			b.Run("emptied", func(b *testing.B) { benchCommits(b, s, 1, 100) })
		})
	}
}

func benchCommits(b *testing.B, s Store, writers, keys int) {
	var (
		wg   sync.WaitGroup
		next atomic.Int64
	)
	before := bytesWritten(s)
	defer func() { b.ReportMetric(float64(bytesWritten(s)-before)/float64(b.N), "file-B/op") }()
	for writer := range writers {
		wg.Go(func() {
			for i := next.Add(1); i <= int64(b.N); i = next.Add(1) {
				key := numberedKey(rand.N(keys/writers)*writers + writer)
				old, err := s.Get(b.Context(), key)
				if err == nil {
					err = s.Commit(b.Context(), []Write{{key, old, []byte(fmt.Sprint(rand.Uint64(), strings.Repeat("v", benchSize-20)))}})
				}
				if err != nil {
					b.Error(err)
					return
				}
			}
		})
	}
	wg.Wait()
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "commits/s")
}

// BenchmarkCommitDuringASnapshot rewrites values while a backup that has read nothing yet
// must remember what each was, which is the worst case. "alone" is the same without one.
func BenchmarkCommitDuringASnapshot(b *testing.B) {
	s := filled(b, backends["file"](b), benchKeys, benchSize)
	b.Run("alone", func(b *testing.B) { benchCommits(b, s, 256, benchKeys) })
	b.Run("during", func(b *testing.B) {
		for _, err := range s.Snapshot(b.Context()) {
			must(b, err)
			benchCommits(b, s, 256, benchKeys)
			break
		}
	})
}

// BenchmarkOpenAndGet opens a store, reads a value and closes it.
func BenchmarkOpenAndGet(b *testing.B) {
	for backend, create := range backends {
		b.Run(backend, func(b *testing.B) {
			open := create(b)
			must(b, filled(b, open, benchKeys, benchSize).Close())
			for b.Loop() {
				s := open()
				_, err := s.Get(b.Context(), numberedKey(rand.N(benchKeys)))
				must(b, err)
				must(b, s.Close())
			}
		})
	}
}

// BenchmarkCount counts nearly a million keys, as for the rank of the last player.
func BenchmarkCount(b *testing.B) {
	const n = 1_000_000
	for backend, create := range backends {
		b.Run(backend, func(b *testing.B) {
			s := filled(b, create(b), n, 4)
			count := func(b *testing.B) {
				want := n - rand.N(1000)
				if got, err := s.Count(b.Context(), Range{To: numberedKey(want)}); err != nil || got != want {
					b.Fatalf("got %d, %v, want %d", got, err, want)
				}
			}
			if file, ok := s.(*fileStore); ok {
				b.Run("first", func(b *testing.B) {
					for b.Loop() {
						file.tally = nil
						count(b)
					}
				})
			}
			b.Run("again", func(b *testing.B) {
				count(b)
				runsOf(b, s)
				for b.Loop() {
					count(b)
				}
			})
		})
	}
}

// BenchmarkOpenAfterACrash opens a file whose free list must be rebuilt.
func BenchmarkOpenAfterACrash(b *testing.B) {
	s := openFile(b, tempPath(b))
	for range 2 {
		must(b, s.Replace(b.Context(), numbered(benchKeys, benchSize)))
	}
	commitAll(b, s, swap("a", "", "1"))
	for b.Loop() {
		s.freeListUnsaved = false // so that Close does not save it
		must(b, s.Close())
		s = openFile(b, s.path)
	}
}
