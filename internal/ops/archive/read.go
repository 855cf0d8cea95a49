package archive

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/parlor/parlor/storage"
)

const (
	// maxLine is far above any record, and bounds memory when the file is not an export.
	maxLine = 64 << 20
	// maxKey is the limit of [storage.Store].
	maxKey = 1024
)

// Read yields the entries of an export, which may be gzipped, or resaved by an
// editor. A fault in the file, or an entry that check refuses, ends it with an
// error that names the line. progress is as for [Export].
func Read(r io.Reader, check func(key string, value []byte) error, progress func(entries int)) iter.Seq2[storage.Entry, error] {
	return func(yield func(storage.Entry, error) bool) {
		count := meter{report: progress}
		in, err := newReader(r)
		for err == nil {
			var e storage.Entry
			if e, err = in.entry(count.entries); err != nil {
				break
			}
			if refusal := check(e.Key, e.Value); refusal != nil {
				err = in.fault("%w", refusal)
			} else if !yield(e, nil) {
				return
			}
			count.add()
		}
		if errors.Is(err, errTrailer) {
			count.finish()
			return
		}
		yield(storage.Entry{}, err)
	}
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
	// searched is how much of the next line is known to hold no line end.
	searched int
	// previous is the key last read.
	previous string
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
	in := &reader{lines: bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))}
	in.lines.Buffer(make([]byte, 64<<10), maxLine)
	in.lines.Split(in.split)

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

// split takes LF, CRLF or a lone CR for the end of a line. It looks at each byte
// once, however many reads a line takes.
func (in *reader) split(data []byte, atEOF bool) (advance int, token []byte, err error) {
	end := in.searched
	for end < len(data) && data[end] != '\n' && data[end] != '\r' {
		end++
	}
	in.searched = 0
	switch rest := data[end:]; {
	case bytes.HasPrefix(rest, []byte("\r\n")):
		return end + 2, data[:end], nil
	case len(data) == 0, !atEOF && (len(rest) == 0 || string(rest) == "\r"): // CR may be half of CRLF
		in.searched = end
		return 0, nil, nil
	}
	return min(end+1, len(data)), data[:end], nil
}

func (in *reader) fault(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", in.number, fmt.Errorf(format, args...))
}

// next returns the next line that is not blank, or nil at the end.
func (in *reader) next() ([]byte, error) {
	for in.lines.Scan() && in.lines.Err() == nil {
		in.number++
		text := bytes.TrimSpace(in.lines.Bytes())
		if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
			return nil, in.fault("this is not UTF-8: use a file as `parlor export` wrote it, or open it in an editor and save as UTF-8")
		}
		if len(text) > 0 {
			return text, nil
		}
	}
	if err := in.lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return nil, fmt.Errorf("line %d: it is over the limit of %d MiB: an export has one entry on each line", in.number+1, maxLine>>20)
	} else if err != nil {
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
	// A store would refuse these too, but a dry run has none.
	switch {
	case len(e.Key) > maxKey || strings.ContainsRune(e.Key, 0):
		return storage.Entry{}, in.fault("the key %.60q is over %d bytes, or holds NUL", e.Key, maxKey)
	case len(e.Value) == 0:
		return storage.Entry{}, in.fault("the key %q has an empty value", e.Key)
	case e.Key <= in.previous:
		return storage.Entry{}, in.fault("the key %q is repeated or out of order", e.Key)
	}
	in.previous = e.Key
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
