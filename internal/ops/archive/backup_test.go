package archive

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlor/parlor/internal/ops/config"
	"github.com/parlor/parlor/storage"
)

func names(t *testing.T, dir string) []string {
	t.Helper()
	files, err := os.ReadDir(dir)
	must(t, err)
	var all []string
	for _, file := range files {
		all = append(all, file.Name())
	}
	return all
}

func wantNames(t *testing.T, dir string, want ...string) {
	t.Helper()
	if got := names(t, dir); !slices.Equal(got, want) {
		t.Errorf("the folder has %q, want %q", got, want)
	}
}

// runFor is a bot that lives for a while, on synctest's clock, which starts with
// the year 2000. It returns the log.
func runFor(t *testing.T, life time.Duration, store storage.Store, cfg config.Backup) string {
	ctx, cancel := context.WithTimeout(t.Context(), life)
	defer cancel()
	var log strings.Builder
	RunBackups(ctx, store, cfg, slog.New(slog.NewTextHandler(&log, nil)))
	return log.String()
}

func TestBackupsKeepTheirScheduleAndRestore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := fileStore(t, sampleEntries)
		cfg := config.Backup{Dir: filepath.Join(t.TempDir(), "backups"), Every: 24 * time.Hour, Keep: 2}
		for range 5 { // no life is as long as the interval
			runFor(t, 7*time.Hour, store, cfg)
		}
		wantNames(t, cfg.Dir, "parlor-20000101T000000Z.jsonl.gz", "parlor-20000102T000000Z.jsonl.gz")

		add(t, store, map[string]string{"match/new": "{}"})
		time.Sleep(48 * time.Hour) // one that fell due while the bot was down is made at once
		runFor(t, time.Second, store, cfg)
		const newest = "parlor-20000104T110000Z.jsonl.gz"
		wantNames(t, cfg.Dir, "parlor-20000102T000000Z.jsonl.gz", newest)

		file, err := os.Open(filepath.Join(cfg.Dir, newest))
		must(t, err)
		defer file.Close()
		if info, err := file.Stat(); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("got %v, %v", info, err)
		}
		restored := fileStore(t, nil)
		must(t, restore(t, restored, file))
		wantHeld(t, restored, held(t, store))
	})
}

func TestBackupsRemoveOnlyTheirOwn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cfg := config.Backup{Dir: t.TempDir(), Every: time.Hour, Keep: 1}
		const (
			old     = "parlor-19990101T000000Z.jsonl.gz"
			writing = "parlor-19991231T235900Z.jsonl.gz.partial-2"
			future  = "parlor-20990101T000000Z.jsonl.gz"
		)
		for name, age := range map[string]time.Duration{
			"notes.txt": 0, old: 0, old + ".keep": 0, old + ".partial-1": 2 * abandoned, writing: time.Second, future: 0,
		} {
			path := filepath.Join(cfg.Dir, name)
			must(t, os.WriteFile(path, nil, 0o600))
			must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-age)))
		}
		runFor(t, time.Second, fileStore(t, sampleEntries), cfg)
		wantNames(t, cfg.Dir, "notes.txt", old+".keep", writing, "parlor-20000101T000000Z.jsonl.gz", future)
	})
}

func TestFailedBackupsKeepTheOldOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := fileStore(t, sampleEntries)
		cfg := config.Backup{Dir: t.TempDir(), Every: time.Hour, Keep: 1}
		runFor(t, time.Second, store, cfg)
		must(t, store.Close())
		if log := runFor(t, time.Hour+recheck+time.Minute, store, cfg); strings.Count(log, "backup failed") != 2 {
			t.Errorf("want a failure and one more try, got\n%s", log)
		}
		runFor(t, 3*time.Hour, fileStore(t, map[string]string{"meta/format": "1"}), cfg)
		wantNames(t, cfg.Dir, "parlor-20000101T000000Z.jsonl.gz")
	})
}

func TestNoFolderNoBackups(t *testing.T) {
	if log := runFor(t, time.Minute, fileStore(t, sampleEntries), config.Backup{Every: time.Hour, Keep: 1}); log != "" {
		t.Error(log)
	}
}
