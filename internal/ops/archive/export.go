// Package archive moves a whole store to and from a file, and keeps backups.
//
// An export is JSON Lines: a header, each entry in key order, and a trailer
// without which the file counts as cut off.
//
//	{"export":"parlor","version":1}
//	{"key":"meta/format","value":1}
//	{"end":true,"entries":1}
//
// A value that is not compact JSON in UTF-8 has "base64" in place of "value", so
// that even a damaged record comes back byte for byte.
package archive

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode/utf8"

	"github.com/parlor/parlor/storage"
)

const (
	product = "parlor"
	// version is of the file's framing. The entries carry their own format.
	version = 1

	progressStep = 10_000
	// maxDepth is how deeply a value may nest and still be written inline.
	// encoding/json stops at 10,000, and a line adds one.
	maxDepth = 9_999
)

// meter counts entries for a progress function, which may be nil.
type meter struct {
	report  func(entries int)
	entries int
}

func (m *meter) add() {
	if m.entries++; m.report != nil && m.entries%progressStep == 0 {
		m.report(m.entries)
	}
}

func (m *meter) finish() {
	if m.report != nil {
		m.report(m.entries)
	}
}

// Source is a store, or the running bot that has it open.
type Source interface {
	Snapshot(context.Context) iter.Seq2[storage.Entry, error]
}

// Export writes the store as of one moment, while commits go on. Unless progress
// is nil, it gets the count so far every 10,000 entries, and the total on success.
func Export(ctx context.Context, store Source, w io.Writer, progress func(entries int)) error {
	out := bufio.NewWriterSize(w, 64<<10) // it keeps its first error for later writes and Flush
	fmt.Fprintf(out, `{"export":%q,"version":%d}`+"\n", product, version)
	count := meter{report: progress}
	var line, scratch bytes.Buffer
	for e, err := range store.Snapshot(ctx) {
		if err != nil {
			return err
		}
		key, err := json.Marshal(e.Key)
		if err != nil {
			return err
		}
		line.Reset()
		if inline(e.Value, &scratch) {
			fmt.Fprintf(&line, `{"key":%s,"value":%s}`+"\n", key, e.Value)
		} else {
			fmt.Fprintf(&line, `{"key":%s,"base64":"%s"}`+"\n", key, base64.StdEncoding.EncodeToString(e.Value))
		}
		if _, err := line.WriteTo(out); err != nil {
			return err
		}
		count.add()
	}
	fmt.Fprintf(out, `{"end":true,"entries":%d}`+"\n", count.entries)
	if err := out.Flush(); err != nil {
		return err
	}
	count.finish()
	return nil
}

// inline says whether a value would be read back unchanged from within a line.
func inline(value []byte, scratch *bytes.Buffer) bool {
	scratch.Reset()
	return utf8.Valid(value) && json.Compact(scratch, value) == nil && scratch.Len() == len(value) &&
		bytes.Count(value, []byte("["))+bytes.Count(value, []byte("{")) <= maxDepth
}

// partial follows the name of a file that is still being written.
const partial = ".partial-"

// ExportFile is [Export] to a file that only its owner can read, gzipped if the
// name ends in .gz. The file appears whole and synced, or not at all. It replaces
// an earlier export, but no other file, which might be the database itself.
func ExportFile(ctx context.Context, store Source, path string, progress func(entries int)) error {
	if err := checkReplaceable(path); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+partial)
	if err != nil {
		return fmt.Errorf("cannot create %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if strings.HasSuffix(path, ".gz") {
		err = exportGzip(ctx, store, file, progress)
	} else {
		err = Export(ctx, store, file, progress)
	}
	if err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	return syncFolder(filepath.Dir(path))
}

func exportGzip(ctx context.Context, store Source, w io.Writer, progress func(int)) error {
	zipped, err := gzip.NewWriterLevel(w, gzip.BestSpeed) // the bot needs the CPU more
	if err != nil {
		return err
	}
	if err := Export(ctx, store, zipped, progress); err != nil {
		return err
	}
	return zipped.Close()
}

func checkReplaceable(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return nil // there is nothing to lose, or creating the file will say what is wrong
	}
	refusal := fmt.Errorf("%s is there already and is not an export: give another name", path)
	if !info.Mode().IsRegular() {
		return refusal
	}
	if info.Size() == 0 {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := newReader(file); err != nil {
		return refusal
	}
	return nil
}

// syncFolder makes a rename outlast a power cut. Windows has no such call.
func syncFolder(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	defer folder.Close()
	return folder.Sync()
}
