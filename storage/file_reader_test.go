package storage

import (
	"context"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	bolt "go.etcd.io/bbolt"
)

// A file that grows is mapped again, which waits for every reader and holds up new ones.
func TestReadsGoOnAndAreFreshWhileTheFileGrows(t *testing.T) {
	for range 20 {
		s := openFile(t, tempPath(t))
		ctx, stop := context.WithCancel(t.Context())
		var reading sync.WaitGroup
		for range 16 {
			reading.Go(func() {
				// Each yields with its transaction open, as a reader that is preempted does.
				for s.view(ctx, func(*bolt.Bucket) error { runtime.Gosched(); return nil }) == nil {
					runtime.Gosched()
				}
			})
		}
		for i, was := 0, ""; i < 6; i++ {
			group := []*commit{{ctx: ctx, writes: []Write{swap("n", was, strconv.Itoa(i)), swap(fmt.Sprint("big", i), "", strings.Repeat("x", 32<<10<<i))}}}
			must(t, s.writeGroup(group, false))
			was = strconv.Itoa(i)
			if got, err := s.Get(ctx, "n"); string(got) != was {
				t.Errorf("after writing %s, a read finds %q (%v)", was, got, err)
			}
		}
		stop()
		reading.Wait()
	}
}
