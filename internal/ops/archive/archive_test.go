package archive

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/testing/pgtest"
	"github.com/parlor/parlor/storage"
)

// sampleExport is a stored format: later versions must go on reading it.
const sampleExport = `{"export":"parlor","version":1}
{"key":"code/é\"\u003c","value":"<b>\u003c 😀"}
{"key":"damaged/a","base64":"eyJjdXQiOv8="}
{"key":"damaged/b","base64":"WzEsIDJd"}
{"key":"match/a","value":{"z":1.50,"a":[18446744073709551615]}}
{"key":"meta/format","value":1}
{"key":"user/1/profile","value":null}
{"end":true,"entries":6}
`

var sampleEntries = map[string]string{
	`code/é"<`:       `"<b>\u003c 😀"`,
	"damaged/a":      "{\"cut\":\xff",
	"damaged/b":      "[1, 2]",
	"match/a":        `{"z":1.50,"a":[18446744073709551615]}`,
	"meta/format":    "1",
	"user/1/profile": "null",
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fileStore(t testing.TB, entries map[string]string) storage.Store {
	t.Helper()
	store, err := storage.OpenFile(filepath.Join(t.TempDir(), "parlor.db"))
	must(t, err)
	t.Cleanup(func() { must(t, store.Close()) })
	add(t, store, entries)
	return store
}

func add(t testing.TB, store storage.Store, entries map[string]string) {
	t.Helper()
	var writes []storage.Write
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		writes = append(writes, storage.Write{Key: key, New: []byte(entries[key])})
	}
	must(t, store.Commit(t.Context(), writes))
}

func held(t testing.TB, store storage.Store) map[string]string {
	t.Helper()
	entries, err := store.Scan(t.Context(), storage.Range{}, 1<<30)
	must(t, err)
	all := map[string]string{}
	for _, e := range entries {
		all[e.Key] = string(e.Value)
	}
	return all
}

func wantHeld(t testing.TB, store storage.Store, want map[string]string) {
	t.Helper()
	if got := held(t, store); !maps.Equal(got, want) {
		t.Errorf("the store holds %.1000s, want %.1000s", fmt.Sprint(got), fmt.Sprint(want))
	}
}

func exported(t testing.TB, store storage.Store) string {
	t.Helper()
	var out strings.Builder
	must(t, Export(t.Context(), store, &out, nil))
	return out.String()
}

// restore checks the format, and not the records, which here are made up.
func restore(t *testing.T, store storage.Store, export io.Reader) error {
	return store.Replace(t.Context(), Read(export, records.CheckEntry, nil))
}

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	if _, err := io.WriteString(w, text); errors.Join(err, w.Close()) != nil {
		panic("a buffer cannot fail")
	}
	return out.String()
}

func TestExportFormat(t *testing.T) {
	if got := exported(t, fileStore(t, sampleEntries)); got != sampleExport {
		t.Errorf("got\n%s", got)
	}
}

func TestImportAsResaved(t *testing.T) {
	wide := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, err := unicode.UTF16(order, mark).NewEncoder().String(strings.ReplaceAll(sampleExport, "\n", "\r\n"))
		must(t, err)
		return text
	}
	for name, text := range map[string]string{
		"clean":            sampleExport,
		"BOM":              "\ufeff" + sampleExport,
		"CRLF":             strings.ReplaceAll(sampleExport, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(sampleExport, "\n", "\r"),
		"blank lines":      "\n" + strings.ReplaceAll(sampleExport, "\n", " \n\n\t"),
		"no final newline": strings.TrimSpace(sampleExport),
		"spaced":           strings.NewReplacer(`":`, `": `, `,"`, `, "`).Replace(sampleExport),
		"UTF-16LE":         wide(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":         wide(unicode.BigEndian, unicode.UseBOM),
		"gzipped":          gzipped(sampleExport),
		"gzipped UTF-16":   gzipped(wide(unicode.LittleEndian, unicode.UseBOM)),
	} {
		t.Run(name, func(t *testing.T) {
			store := fileStore(t, nil)
			must(t, restore(t, store, iotest.OneByteReader(strings.NewReader(text))))
			wantHeld(t, store, sampleEntries)
		})
	}
}

// badExports has, for each file, what its error must say.
func badExports() map[string]string {
	edit := func(old, with string) string { return strings.Replace(sampleExport, old, with, 1) }
	lines := strings.SplitAfter(sampleExport, "\n")
	zipped := gzipped(sampleExport)
	return map[string]string{
		"":                                     "the file is empty",
		"[discord]\n":                          "line 1: this is not how a Parlor export starts",
		edit(lines[0], ""):                     "line 1: this is not how",
		edit(`"version":1`, `"version":2`):     "line 1: the export has version 2",
		edit(`"version":1`, `"version":"1"`):   `line 1: "version" should be`,
		edit(lines[7], ""):                     "line 7: the file is cut off",
		sampleExport[:len(lines[0])+10]:        "line 2: the line is damaged or cut off",
		edit(lines[2], ""):                     "line 7: the export should have 6 entries and has 5",
		edit(lines[2], lines[2]+lines[2]):      `line 4: the key "damaged/a" is repeated or out of order`,
		edit("match/a", "a"):                   `line 5: the key "a" is repeated or out of order`,
		edit("match/a", `match/\u0000`):        "line 5: the key",
		edit("é", "\xe9"):                      "line 2: this is not UTF-8",
		"{\x00\"\x00e\x00":                     "save as UTF-8",
		edit(`"WzEsIDJd"`, `""`):               `line 4: the key "damaged/b" has an empty value`,
		edit(`"WzEsIDJd"`, `"?"`):              "line 4: the line is damaged",
		edit(`"WzEsIDJd"`, `"AA==","value":1`): `line 4: an entry should have a "key", and either`,
		edit(`"value":null`, `"val":1`):        "line 7: an entry should have",
		edit(`"value":1}`, `"value":99}`):      "line 6: the data has format 99",
		edit(`"value":1}`, `"value":"one"}`):   "line 6: meta/format should be a number",
		sampleExport + sampleExport:            "line 9: there is more after the end",
		zipped[:5]:                             "the gzip file is damaged",
		zipped[:len(zipped)-20]:                "damaged or cut off",
		zipped[:len(zipped)-8] + "wrongsum":    "checksum",
	}
}

func TestBadExportsChangeNothing(t *testing.T) {
	before := map[string]string{"match/old": "1"}
	store := fileStore(t, before)
	for text, want := range badExports() {
		if err := restore(t, store, strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		wantHeld(t, store, before)
	}
	for n := range len(sampleExport) - 1 {
		if restore(t, store, strings.NewReader(sampleExport[:n])) == nil {
			t.Errorf("the first %d bytes pass for the whole", n)
		}
	}
	wantHeld(t, store, before)
}

// endless is a line that never ends, in pieces as small as a pipe gives.
type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, strings.Repeat("a", 4096))
	e.read += n
	return n, nil
}

func TestALongLineIsRefusedAtTheLimit(t *testing.T) {
	var line endless
	header, _, _ := strings.Cut(sampleExport, "\n")
	err := restore(t, fileStore(t, nil), io.MultiReader(strings.NewReader(header+"\n"), &line))
	if err == nil || !strings.Contains(err.Error(), "line 2: it is over the limit of 64 MiB") || line.read > maxLine+64<<10 {
		t.Errorf("got %v after %d bytes", err, line.read)
	}
}

func BenchmarkLongLine(b *testing.B) {
	for _, size := range []int64{maxLine / 8, maxLine / 2} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				if _, err := newReader(io.LimitReader(new(endless), size)); err == nil {
					b.Fatal("the line passed for a header")
				}
			}
		})
	}
}

func TestImportOverData(t *testing.T) {
	for key, want := range map[string]bool{"guild/1/settings": true, "user/1/profile": true, "meta/uptime": false, "due/chore/1/a": false} {
		store := fileStore(t, map[string]string{key: "{}"})
		if used, err := Used(t.Context(), store); used != want || err != nil {
			t.Errorf("%s: used is %v, error %v", key, used, err)
		}
		must(t, restore(t, store, strings.NewReader(sampleExport)))
		wantHeld(t, store, sampleEntries)
	}
}

func TestProgressAndCommitsDuringExport(t *testing.T) {
	entries := map[string]string{}
	for i := range progressStep + 5 {
		entries[fmt.Sprintf("n/%06d", i)] = "1"
	}
	from, to := fileStore(t, entries), fileStore(t, nil)
	var (
		file    bytes.Buffer
		reports []int
	)
	must(t, Export(t.Context(), from, &file, func(n int) {
		reports = append(reports, n)
		add(t, from, map[string]string{fmt.Sprint("z/", n): "1"})
	}))
	must(t, to.Replace(t.Context(), Read(&file, records.CheckEntry, func(n int) { reports = append(reports, n) })))
	wantHeld(t, to, entries)
	if want := slices.Repeat([]int{progressStep, progressStep + 5}, 2); !slices.Equal(reports, want) {
		t.Errorf("progress was %v, want %v", reports, want)
	}
}

func TestBetweenFileAndPostgres(t *testing.T) {
	postgres, err := storage.OpenPostgres(t.Context(), pgtest.URL(t))
	must(t, err)
	defer postgres.Close()
	there := exported(t, fileStore(t, sampleEntries))
	must(t, restore(t, postgres, strings.NewReader(there)))
	wantHeld(t, postgres, sampleEntries)

	for text := range badExports() {
		if restore(t, postgres, strings.NewReader(text)) == nil {
			t.Errorf("%q was imported", text)
		}
	}
	back := fileStore(t, nil)
	must(t, restore(t, back, strings.NewReader(exported(t, postgres))))
	wantHeld(t, back, sampleEntries)
}

func TestExportFileReplacesOnlyAnExport(t *testing.T) {
	dir, store := t.TempDir(), fileStore(t, sampleEntries)
	path := filepath.Join(dir, "out.jsonl")
	for _, c := range []struct {
		before, after string
	}{{"", sampleExport}, {gzipped(sampleExport), sampleExport}, {"[discord]\n", "[discord]\n"}} {
		must(t, os.WriteFile(path, []byte(c.before), 0o600))
		err := ExportFile(t.Context(), store, path, nil)
		got, readErr := os.ReadFile(path)
		if string(got) != c.after || (err == nil) != (c.after == sampleExport) || readErr != nil {
			t.Errorf("over %q: got %q, %v, %v", c.before, got, err, readErr)
		}
	}

	must(t, store.Close())
	must(t, os.WriteFile(path, []byte(sampleExport), 0o600))
	if ExportFile(t.Context(), store, path, nil) == nil {
		t.Error("a closed store was exported")
	}
	if got, err := os.ReadFile(path); string(got) != sampleExport || len(names(t, dir)) != 1 {
		t.Errorf("a failed export left %q (%v) and %v", got, err, names(t, dir))
	}
}

// FuzzImport checks that a file is refused without a trace, or else taken in as
// something that survives another export and import.
func FuzzImport(f *testing.F) {
	f.Add(sampleExport)
	f.Add(gzipped(sampleExport))
	for text := range badExports() {
		f.Add(text)
	}
	store := fileStore(f, sampleEntries)
	f.Fuzz(func(t *testing.T, text string) {
		want := held(t, store)
		if restore(t, store, strings.NewReader(text)) == nil {
			want = held(t, store)
			must(t, restore(t, store, strings.NewReader(exported(t, store))))
		}
		wantHeld(t, store, want)
	})
}

func FuzzValuesComeBackExactly(f *testing.F) {
	for _, value := range []string{
		" 1", "1\n", "\"\u2028\u0085\"", "\"\xff\"", "\x00", `{"a":1,"a":2}`, `1},"key":"b"`,
		strings.Repeat("[", maxDepth) + strings.Repeat("]", maxDepth), strings.Repeat("[", maxDepth+1) + strings.Repeat("]", maxDepth+1),
	} {
		f.Add([]byte(value))
	}
	store := fileStore(f, nil)
	f.Fuzz(func(t *testing.T, value []byte) {
		if len(value) == 0 {
			t.Skip("a store has no empty values")
		}
		must(t, store.Replace(t.Context(), func(yield func(storage.Entry, error) bool) { yield(storage.Entry{Key: "a", Value: value}, nil) }))
		must(t, restore(t, store, strings.NewReader(exported(t, store))))
		wantHeld(t, store, map[string]string{"a": string(value)})
	})
}
