package operate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/parlor/parlor/internal/ops/archive"
	"github.com/parlor/parlor/internal/ops/config"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// standardStream is the file name for standard input or output.
const standardStream = "-"

func progress(verb string) func(int) {
	return func(entries int) { fmt.Fprintf(os.Stderr, "%s %d entries\n", verb, entries) }
}

// withSource reads the store through the running bot, if that has it locked.
func withSource(ctx context.Context, cfg config.Storage, read func(archive.Source) error) error {
	if bot, running := findBot(ctx, cfg); running {
		return read(bot)
	}
	return withStore(ctx, cfg, func(store storage.Store) error { return read(store) })
}

// Export writes the store to a file, and its progress to standard error.
func Export(ctx context.Context, cfg config.Storage, file string) error {
	return withSource(ctx, cfg, func(source archive.Source) error {
		if file == standardStream {
			return archive.Export(ctx, source, os.Stdout, progress("exported"))
		}
		return archive.ExportFile(ctx, source, file, progress("exported"))
	})
}

// ImportOptions are the arguments of `parlor import`.
type ImportOptions struct {
	File                    string
	Replace, DryRun, Repair bool
}

// importer is one run of [Import].
type importer struct {
	ImportOptions
	cfg config.Config
	in  io.Reader
	// read and damaged count entries, and badFile is set at a fault in the file.
	read, damaged int
	badFile       bool
	// done are the sentences that say what was done.
	done []string
}

// Import loads a file into the store, or leaves the store as it was. It says what it
// did on out, and writes its progress to standard error.
func Import(ctx context.Context, out io.Writer, cfg config.Config, options ImportOptions) error {
	im := &importer{ImportOptions: options, cfg: cfg, in: os.Stdin}
	if im.File != standardStream {
		file, err := os.Open(im.File)
		if err != nil {
			return err
		}
		defer file.Close()
		im.in = file
	}
	run := im.load
	if im.DryRun {
		run = im.rehearse
	}
	err := run(ctx)
	for _, sentence := range im.done {
		_, failed := fmt.Fprintln(out, sentence)
		err = cmp.Or(err, failed)
	}
	return err
}

func (im *importer) say(format string, args ...any) {
	im.done = append(im.done, fmt.Sprintf(format, args...))
}

func (im *importer) entries(yield func(storage.Entry, error) bool) {
	for e, err := range archive.Read(im.in, im.check, progress("checked")) {
		im.read++
		im.badFile = err != nil
		if !yield(e, err) {
			return
		}
	}
}

func (im *importer) check(key string, value []byte) error {
	err := records.CheckRecord(key, value)
	switch {
	case !errors.Is(err, records.ErrDamaged):
		return err
	case !im.Repair:
		return fmt.Errorf("%w: use another copy, or add --repair to load the rest and set aside what is damaged", err)
	}
	im.damaged++
	return nil
}

// target names the store, and says whether the import would discard data. It
// refuses to without --replace.
func (im *importer) target(ctx context.Context) (name string, used bool, err error) {
	name = StoreName(im.cfg.Storage)
	if absent(im.cfg.Storage) {
		return "the new store " + name, false, nil
	}
	err = withSource(ctx, im.cfg.Storage, func(source archive.Source) (err error) {
		used, err = archive.Used(ctx, source)
		return err
	})
	if used && !im.Replace {
		err = fmt.Errorf("%s already holds data: import into a new store, or add --replace, which keeps a copy of what it discards", name)
	}
	return name, used, err
}

func (im *importer) rehearse(ctx context.Context) error {
	name, used, err := im.target(ctx)
	if err != nil {
		return err
	}
	for _, err := range im.entries {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
	}
	im.say("Would import %d entries into %s.", im.read, name)
	if used {
		im.say("Would discard what it holds, and keep a copy of that in %s.", filepath.Dir(im.copyPath()))
	}
	if im.damaged > 0 {
		im.say("Would set aside %d damaged records.", im.damaged)
	}
	im.say("Nothing was written.")
	return nil
}

func (im *importer) load(ctx context.Context) (err error) {
	cfg := im.cfg.Storage
	fresh := absent(cfg)
	if !fresh {
		if err := checkIdle(ctx, cfg); err != nil {
			return err
		}
	}
	name, used, err := im.target(ctx)
	if err != nil {
		return err
	}
	store, err := records.Open(ctx, cfg)
	if err != nil {
		return err
	}
	if err := im.replace(ctx, store, used); err != nil {
		err = errors.Join(err, store.Close())
		if fresh { // an empty file would pass for the store that was to be restored
			err = errors.Join(err, os.Remove(cfg.Path))
		}
		return err
	}
	im.say("Imported %d entries into %s.", im.read, name)
	if im.Repair {
		var summary string
		if summary, err = repairStore(ctx, store); err == nil {
			im.say("Repaired it: %s.", summary)
		}
	}
	return errors.Join(err, store.Close())
}

// replace first copies a store that is used, and drops the copy again if a fault in
// the file has left the store as it was.
func (im *importer) replace(ctx context.Context, store storage.Store, used bool) error {
	if !used {
		return store.Replace(ctx, im.entries)
	}
	path := im.copyPath()
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		err = archive.ExportFile(ctx, store, path, nil)
	}
	if err != nil {
		return fmt.Errorf("nothing was replaced, since no copy of the store could be kept: %w", err)
	}
	if err = store.Replace(ctx, im.entries); im.badFile {
		return errors.Join(err, os.Remove(path))
	}
	im.say("Kept a copy of what the store held in %s.", path)
	return err
}

// copyPath is beside the data file, or for PostgreSQL in backup.dir or else here.
func (im *importer) copyPath() string {
	stem := im.cfg.Storage.Path
	if im.cfg.Storage.URL != "" {
		stem = filepath.Join(im.cfg.Backup.Dir, "parlor")
	}
	return absolute(stem + time.Now().UTC().Format(".replaced-20060102T150405.000Z.jsonl.gz"))
}
