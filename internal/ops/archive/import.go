package archive

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/parlor/parlor/internal/ops/config/textfile"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// ErrNotEmpty refuses an import that would discard what a store holds.
var ErrNotEmpty = errors.New("the store already holds data: import into a new one, or add --replace to discard what is there")

// maxLine is far above any record, and bounds memory when the file is not an export.
const maxLine = 64 << 20

// Import makes the store hold exactly what an export holds, or else leaves it as
// it was, even if the process dies. Unless replace is set it returns [ErrNotEmpty]
// for a store that has been played on. The export may be gzipped, or resaved by
// an editor. progress is as for [Export].
func Import(ctx context.Context, store storage.Store, r io.Reader, replace bool, progress func(entries int)) error {
	in, err := newReader(r)
	if err != nil {
		return err
	}
	if !replace {
		if err := checkUnused(ctx, store); err != nil {
			return err
		}
	}
	count := meter{report: progress}
	var storeStopped bool
	err = store.Replace(ctx, func(yield func(storage.Entry, error) bool) {
		for {
			e, err := in.entry(count.entries)
			if errors.Is(err, errTrailer) {
				return
			}
			if more := yield(e, err); !more || err != nil {
				storeStopped = err == nil
				return
			}
			count.add()
		}
	})
	if storeStopped {
		err = in.fault("%w", err)
	}
	if err == nil {
		count.finish()
	}
	return err
}

// checkUnused allows the bookkeeping under meta/, which merely starting the bot writes.
func checkUnused(ctx context.Context, store storage.Store) error {
	meta := records.Under("meta/")
	for _, r := range []storage.Range{{To: meta.From}, {From: meta.To}} {
		found, err := store.Scan(ctx, r, 1)
		if err != nil {
			return err
		}
		if len(found) > 0 {
			return ErrNotEmpty
		}
	}
	return nil
}

// line has the fields of the header, of an entry and of the trailer.
type line struct {
	Export  string `json:"export"`
	Version int    `json:"version"`

	Key    string          `json:"key"`
	Value  json.RawMessage `json:"value"`
	Base64 []byte          `json:"base64"`

	End     bool `json:"end"`
	Entries int  `json:"entries"`
}

type reader struct {
	lines *bufio.Scanner
	// number is of the line last read, from 1.
	number int
}

// newReader reads as far as the header.
func newReader(r io.Reader) (*reader, error) {
	buffered := bufio.NewReader(r)
	r = buffered
	magic, err := buffered.Peek(2)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if string(magic) == "\x1f\x8b" {
		if r, err = gzip.NewReader(buffered); err != nil {
			return nil, fmt.Errorf("the gzip file is damaged: %w", err)
		}
	}
	in := &reader{lines: bufio.NewScanner(textfile.NewReader(r))}
	in.lines.Buffer(make([]byte, 64<<10), maxLine)
	in.lines.Split(splitLines)

	text, err := in.next()
	if err != nil {
		return nil, err
	}
	if text == nil {
		return nil, errors.New("the file is empty: give one that `parlor export` or a backup wrote")
	}
	var header line
	err = json.Unmarshal(text, &header)
	if header.Export != product {
		return nil, in.fault("this is not how a Parlor export starts: give a file that `parlor export` or a backup wrote, with one JSON object on each line")
	}
	if err != nil || header.Version < 1 {
		return nil, in.fault(`"version" should be a plain whole number: use the file as it was exported`)
	}
	if header.Version > version {
		return nil, in.fault("the export has version %d and this Parlor reads up to %d: use the newer Parlor that wrote it", header.Version, version)
	}
	return in, nil
}

// splitLines takes LF, CRLF or a lone CR for the end of a line.
func splitLines(data []byte, atEOF bool) (advance int, token []byte, err error) {
	advance, token, err = bufio.ScanLines(data, atEOF)
	searched := token
	if advance == 0 && len(data) > 0 {
		searched = data[:len(data)-1] // a final CR may be half of CRLF
	}
	if i := bytes.IndexByte(searched, '\r'); i >= 0 {
		return i + 1, data[:i], nil
	}
	return advance, token, err
}

func (in *reader) fault(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", in.number, fmt.Errorf(format, args...))
}

// next returns the next line that is not blank, or nil at the end.
func (in *reader) next() ([]byte, error) {
	for in.lines.Scan() && in.lines.Err() == nil {
		in.number++
		if text := bytes.TrimSpace(in.lines.Bytes()); len(text) > 0 {
			return text, nil
		}
	}
	if err := in.lines.Err(); err != nil {
		return nil, fmt.Errorf("the file is damaged or cut off after line %d: %w", in.number, err)
	}
	return nil, nil
}

// errTrailer marks the proper end of an export.
var errTrailer = errors.New("end of the export")

// entry returns the next entry, given how many came before it.
func (in *reader) entry(before int) (storage.Entry, error) {
	text, err := in.next()
	if err != nil {
		return storage.Entry{}, err
	}
	if text == nil {
		return storage.Entry{}, in.fault("the file is cut off here, short of its last line: export or copy it again")
	}
	if !utf8.Valid(text) {
		return storage.Entry{}, in.fault("this is not UTF-8: use the file as it was exported, or save it as UTF-8")
	}
	var l line
	if err := json.Unmarshal(text, &l); err != nil {
		return storage.Entry{}, in.fault("the line is damaged or cut off: %w", err)
	}
	if l.End {
		return storage.Entry{}, in.end(l.Entries, before)
	}
	if l.Key == "" || (l.Value == nil) == (l.Base64 == nil) {
		return storage.Entry{}, in.fault(`an entry should have a "key", and either "value" or "base64"`)
	}
	e := storage.Entry{Key: l.Key, Value: l.Base64}
	if l.Value != nil {
		// A tool that rewrote the line may have put in spaces.
		var compact bytes.Buffer
		if err := json.Compact(&compact, l.Value); err != nil {
			return storage.Entry{}, in.fault("%w", err)
		}
		e.Value = compact.Bytes()
	}
	if err := records.CheckEntry(e.Key, e.Value); err != nil {
		return storage.Entry{}, in.fault("%w", err)
	}
	return e, nil
}

func (in *reader) end(stated, found int) error {
	if stated != found {
		return in.fault("the export should have %d entries and has %d: if you changed it on purpose, put the new number on this line", stated, found)
	}
	// Reading to the very end is also what checks gzip's checksum.
	text, err := in.next()
	if err != nil {
		return err
	}
	if text != nil {
		return in.fault("there is more after the end of the export: import one export at a time")
	}
	return errTrailer
}
