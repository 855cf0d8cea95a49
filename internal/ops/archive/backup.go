package archive

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/ops/config"
	"github.com/parlor/parlor/storage"
)

const (
	// backupName is a layout for the time in UTC. The names are the schedule's
	// only memory, which is how it survives a restart.
	backupName = "parlor-20060102T150405Z.jsonl.gz"
	// recheck bounds the wait after a failure, and any one sleep, which does not
	// count the time that a machine is suspended.
	recheck = 5 * time.Minute
	// abandoned is how long a partial file lies untouched before it is removed.
	// Until then another process may be writing it.
	abandoned = time.Hour
)

// RunBackups exports the store to a resolved cfg's folder whenever the newest
// backup there is cfg.Every old, and then removes all but the newest cfg.Keep. It
// logs a failure and tries again. It returns when ctx ends, or at once if cfg
// has no folder.
func RunBackups(ctx context.Context, store storage.Store, cfg config.Backup, log *slog.Logger) {
	for cfg.Dir != "" && ctx.Err() == nil {
		wait, err := backUpIfDue(ctx, store, cfg, log)
		if err != nil && ctx.Err() == nil {
			wait = min(cfg.Every, recheck)
			log.Error("backup failed: check that backup.dir can be written and has room", "error", err, "retry_in", wait)
		}
		select {
		case <-ctx.Done():
		case <-time.After(min(wait, recheck)):
		}
	}
}

// backUpIfDue returns the time until the next backup is due.
func backUpIfDue(ctx context.Context, store storage.Store, cfg config.Backup, log *slog.Logger) (time.Duration, error) {
	if err := os.MkdirAll(cfg.Dir, 0o700); err != nil {
		return 0, err
	}
	now := time.Now().UTC()
	made, err := listBackups(cfg.Dir, now)
	if err != nil {
		return 0, err
	}
	if len(made) > 0 {
		if wait := made[len(made)-1].Add(cfg.Every).Sub(now); wait > 0 {
			return wait, nil
		}
	}
	// Backups of a store that was lost and begun afresh would rotate out the good ones.
	if used, err := Used(ctx, store); !used {
		return cfg.Every, err
	}
	path, entries := backupPath(cfg.Dir, now), 0
	if err := ExportFile(ctx, store, path, func(n int) { entries = n }); err != nil {
		return 0, err
	}
	log.Info("backup written", "file", path, "entries", entries, "took", time.Since(now).Round(time.Millisecond))
	for _, old := range made[:max(0, len(made)+1-cfg.Keep)] {
		if err := remove(backupPath(cfg.Dir, old)); err != nil {
			return 0, err
		}
	}
	return time.Until(now.Add(cfg.Every)), nil
}

// Used says whether a store holds more than the bookkeeping and the wake-ups that
// merely starting the bot writes.
func Used(ctx context.Context, store Source) (bool, error) {
	for e, err := range store.Snapshot(ctx) {
		if err != nil || !strings.HasPrefix(e.Key, "meta/") && !strings.HasPrefix(e.Key, "due/") {
			return err == nil, err
		}
	}
	return false, nil
}

// LastBackup returns when the newest backup in a folder was begun, or the zero time.
func LastBackup(dir string) (time.Time, error) {
	made, err := listBackups(dir, time.Now())
	if len(made) == 0 {
		return time.Time{}, err
	}
	return made[len(made)-1], nil
}

func backupPath(dir string, at time.Time) string { return filepath.Join(dir, at.Format(backupName)) }

// listBackups returns the times of a folder's backups, oldest first, and removes what
// a crash left half written. It passes over backups from the future, so that a
// clock that was once wrong does not stop the schedule.
func listBackups(dir string, now time.Time) ([]time.Time, error) {
	files, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var made []time.Time
	for _, file := range files {
		name, _, unfinished := strings.Cut(file.Name(), partial)
		at, err := time.Parse(backupName, name)
		if err != nil || at.After(now) {
			continue
		}
		if !unfinished {
			made = append(made, at)
		} else if info, err := file.Info(); err == nil && now.Sub(info.ModTime()) > abandoned {
			if err := remove(filepath.Join(dir, file.Name())); err != nil {
				return nil, err
			}
		}
	}
	slices.SortFunc(made, time.Time.Compare)
	return made, nil
}

// remove allows for another process that shares the folder having been quicker.
func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
