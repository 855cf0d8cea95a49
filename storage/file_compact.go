package storage

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// compactSuffix names the copy that Compact fills, beside the file.
const compactSuffix = ".compacting"

// Size returns the bytes that the file takes.
func (s *fileStore) Size(context.Context) (int64, error) {
	info, err := os.Stat(s.path)
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

// Compact gives the file's free pages back to the disk. It fills a copy and
// renames that over the file, so a crash leaves one or the other whole. From the
// start the store takes no more commits, and afterwards it must be closed.
func (s *fileStore) Compact(ctx context.Context) error {
	s.stopWriter()
	s.writing.Lock()
	err := s.explainWrite(s.closeJournal())
	s.writing.Unlock()
	if err != nil {
		return err
	}
	path, err := filepath.EvalSymlinks(s.path)
	if err != nil {
		return err
	}
	compacted := path + compactSuffix
	defer os.Remove(compacted) // after the rename there is none
	if err := s.copyTo(ctx, compacted); err != nil {
		return fmt.Errorf("%s was left as it is: %w", s.path, err)
	}
	if runtime.GOOS == "windows" {
		// There an open file cannot be replaced, and a folder cannot be synced.
		return errors.Join(s.Close(), os.Rename(compacted, path))
	}
	if err := os.Rename(compacted, path); err != nil {
		return err
	}
	return syncFolder(filepath.Dir(path))
}

// copyTo writes every entry to a new file with the same owner and permissions.
func (s *fileStore) copyTo(ctx context.Context, path string) error {
	info, err := os.Stat(s.path)
	if err != nil {
		return err
	}
	duplicate, err := OpenFile(path)
	if err != nil {
		return err
	}
	err = errors.Join(copyOwner(path, info), os.Chmod(path, info.Mode().Perm()))
	if err == nil {
		err = duplicate.Replace(ctx, s.Snapshot(ctx))
	}
	return errors.Join(err, duplicate.Close())
}

// removeUnfinishedCopy deletes what a crash during Compact left. The caller
// holds the file's lock, so no other process is compacting it.
func (s *fileStore) removeUnfinishedCopy() {
	if path, err := filepath.EvalSymlinks(s.path); err == nil {
		_ = os.Remove(path + compactSuffix) // usually there is none
	}
}
