// Package operate has the commands with which an operator looks after the bot
// from outside: doctor, export and import.
package operate

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/parlor/parlor/internal/ops/archive"
	"github.com/parlor/parlor/internal/ops/config"
	"github.com/parlor/parlor/internal/records"
)

// standardStream is the file name for standard input or output.
const standardStream = "-"

// absent says whether the store is a file that has yet to be made.
func absent(cfg config.Storage) bool {
	_, err := os.Stat(cfg.Path)
	return cfg.URL == "" && errors.Is(err, fs.ErrNotExist)
}

func progress(verb string) func(int) {
	return func(entries int) { fmt.Fprintf(os.Stderr, "%s %d entries\n", verb, entries) }
}

// Export writes the store to a file, and its progress to standard error.
func Export(ctx context.Context, cfg config.Storage, file string) (err error) {
	if absent(cfg) {
		return fmt.Errorf("there is no store at %s: run this where the bot runs, or set storage.path", cfg.Path)
	}
	store, err := records.Open(ctx, cfg)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	if file == standardStream {
		return archive.Export(ctx, store, os.Stdout, progress("exported"))
	}
	return archive.ExportFile(ctx, store, file, progress("exported"))
}

// Import loads a file into the store, and writes its progress to standard error.
func Import(ctx context.Context, cfg config.Storage, file string, replace bool) (err error) {
	in := os.Stdin
	if file != standardStream {
		if in, err = os.Open(file); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, in.Close()) }()
	}
	made := absent(cfg)
	store, err := records.Open(ctx, cfg)
	if err != nil {
		return err
	}
	err = archive.Import(ctx, store, in, replace, progress("imported"))
	closing := store.Close()
	if err != nil && made {
		// An empty file would pass for the store that was to be restored.
		closing = errors.Join(closing, os.Remove(cfg.Path))
	}
	return errors.Join(err, closing)
}
