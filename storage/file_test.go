package storage

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"
)

func tempPath(t testing.TB) string { return filepath.Join(t.TempDir(), "parlor.db") }

func TestFileIsCreatedPrivateAndSmall(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "folder", "parlor.db")
	s := openFile(t, path)
	commitAll(t, s, swap("a", "", "1"))
	info, err := os.Stat(path)
	must(t, err)
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 || info.Size() > 128<<10 {
		t.Errorf("mode %v, size %d", info.Mode(), info.Size())
	}
	if s.db.NoSync || s.db.NoGrowSync || s.db.NoFreelistSync {
		t.Error("something is not synced")
	}
}

func TestFileInUse(t *testing.T) {
	t.Parallel()
	path := tempPath(t)
	openFile(t, path)
	_, err := OpenFile(path)
	wantLine(t, err, path, "in use", "stop that Parlor")
}

func TestFileAtABadPath(t *testing.T) {
	dir := t.TempDir()
	_, err := OpenFile(dir)
	wantLine(t, err, dir, "folder", "storage.path")
	must(t, os.WriteFile(filepath.Join(dir, "file"), nil, 0o600))
	_, err = OpenFile(filepath.Join(dir, "file", "parlor.db"))
	wantLine(t, err, dir, "storage.path")
}

func TestGroupSharesOneTransaction(t *testing.T) {
	s := openFile(t, tempPath(t))
	transaction := func() (id int) {
		must(t, s.view(t.Context(), func(b *bolt.Bucket) error { id = b.Tx().ID(); return nil }))
		return id
	}
	before := transaction()
	// The writer takes this conflict, which writes nothing, and waits while the rest queue up.
	s.writing.Lock()
	var group []*commit
	for i, writes := range [][]Write{
		{swap("a", "0", "1")},
		{swap("a", "", "1")},
		{swap("b", "", "lost"), swap("a", "", "2")},
		{swap("a", "1", "3")},
	} {
		group = append(group, &commit{ctx: t.Context(), writes: writes, done: make(chan struct{})})
		must(t, s.enqueue(group[i]))
		for i == 0 && len(s.queue) > 0 {
			runtime.Gosched()
		}
	}
	s.writing.Unlock()
	for i, c := range group {
		<-c.done
		if want := []error{ErrConflict, nil, ErrConflict, nil}[i]; !errors.Is(c.err, want) {
			t.Errorf("commit %d: got %v, want %v", i, c.err, want)
		}
	}
	wantContents(t, s, map[string]string{"a": "3"})
	// The writer may have picked up one or two of the rest along with the first.
	if n := transaction() - before; n > 2 {
		t.Errorf("took %d transactions", n)
	}
}

// sample is a closed file of three levels with some free pages, and where things are in it.
type sample struct {
	data                   []byte
	pageSize               int
	root, leaf, free, used int // page numbers, and the count of pages
}

func newSample(t testing.TB, entries int) sample {
	path := tempPath(t)
	s := openFile(t, path)
	must(t, s.Replace(t.Context(), numbered(entries, 300)))
	commitAll(t, s, swap("a", "", "1"))
	f := sample{pageSize: s.db.Info().PageSize}
	must(t, s.view(t.Context(), func(b *bolt.Bucket) error {
		f.root, f.used = int(b.Root()), int(b.Tx().Size())/f.pageSize
		for id := range f.used {
			page, err := b.Tx().Page(id)
			must(t, err)
			if page.Type == "freelist" {
				f.free = id
			}
		}
		return nil
	}))
	must(t, s.Close())
	var err error
	f.data, err = os.ReadFile(path)
	must(t, err)
	f.leaf = bytes.Index(f.data, []byte(numberedKey(entries-1)+"v")) / f.pageSize
	return f
}

// with returns the file with some bytes of a page overwritten.
func (f sample) with(page, offset int, patch []byte) []byte {
	data := slices.Clone(f.data)
	copy(data[page*f.pageSize+offset:], patch)
	return data
}

func wantUntouched(t testing.TB, path string, want []byte) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the file was changed (%v)", err)
	}
}

func TestBadFilesAreRefusedUntouched(t *testing.T) {
	t.Parallel()
	other := tempPath(t)
	db, err := bolt.Open(other, 0o600, &bolt.Options{NoFreelistSync: true})
	must(t, err)
	must(t, db.Update(func(tx *bolt.Tx) error { _, err := tx.CreateBucket([]byte("invoices")); return err }))
	must(t, db.Close())
	foreign, err := os.ReadFile(other)
	must(t, err)

	f := newSample(t, 300)
	number := func(n int) []byte { return binary.NativeEndian.AppendUint64(nil, uint64(n)) }
	ones := bytes.Repeat([]byte{0xff}, 14)
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"a line of text":      {[]byte("hello\n"), "not a Parlor database"},
		"an export":           {bytes.Repeat([]byte(`{"key":"a","value":1}`+"\n"), 1000), "not a Parlor database"},
		"another program's":   {foreign, "not a Parlor database"},
		"no headers":          {f.with(0, 0, make([]byte, 2*f.pageSize)), "not a Parlor database"},
		"one page":            {f.data[:f.pageSize], "damaged"},
		"cut short":           {f.data[:f.used/2*f.pageSize], "cut short"},
		"a zeroed root":       {f.with(f.root, 0, make([]byte, f.pageSize)), "is damaged"},
		"a zeroed leaf":       {f.with(f.leaf, 0, make([]byte, f.pageSize)), "is damaged"},
		"a wild leaf":         {f.with(f.leaf, pageHeader+4, ones), "is damaged"},
		"a loop":              {f.with(f.root, pageHeader+8, number(f.root)), "out of place"},
		"a wild child":        {f.with(f.root, pageHeader+8, number(1<<30)), "out of place"},
		"a zeroed free list":  {f.with(f.free, 0, make([]byte, f.pageSize)), "is damaged"},
		"a huge free list":    {f.with(f.free, 10, ones), "is damaged"},
		"a used page as free": {f.with(f.free, pageHeader, number(f.leaf)), "out of place"},
	} {
		t.Run(name, func(t *testing.T) {
			path := tempPath(t)
			must(t, os.WriteFile(path, c.data, 0o600))
			_, err := OpenFile(path)
			wantLine(t, err, path, c.want, "left as it is", "parlor import")
			wantUntouched(t, path, c.data)
		})
	}
}

// FuzzDamage overwrites part of a file, which must then be refused, or read
// and written without a crash.
func FuzzDamage(f *testing.F) {
	file := newSample(f, 100)
	rng := rand.New(rand.NewPCG(5, 6))
	for range 60 {
		f.Add(uint16(rng.Uint32()), uint16(rng.IntN(64)), []byte{byte(rng.Uint32()), byte(rng.Uint32())})
	}
	f.Fuzz(func(t *testing.T, page, offset uint16, patch []byte) {
		path, data := tempPath(t), file.with(int(page)%file.used, int(offset)%file.pageSize, patch)
		must(t, os.WriteFile(path, data, 0o600))
		s, err := OpenFile(path)
		if err != nil {
			wantLine(t, err, "left as it is")
			wantUntouched(t, path, data)
			return
		}
		for name, err := range callEach(t.Context(), s) {
			if err != nil && !errors.Is(err, errDamaged) {
				t.Errorf("%s: %v", name, err)
			}
		}
		must(t, s.Close())
	})
}

// TestDeepDamage also shows that opening does not read all of a big file.
func TestDeepDamage(t *testing.T) {
	t.Parallel()
	n := (vetPages + 100) * os.Getpagesize() / 300
	f := newSample(t, n)
	path, data := tempPath(t), f.with(f.leaf, 0, make([]byte, f.pageSize))
	must(t, os.WriteFile(path, data, 0o600))
	s := openFile(t, path)
	wantLine(t, s.Commit(t.Context(), []Write{swap("a", "1", "2"), swap(numberedKey(n-1), "", "1")}), path, "is damaged")
	_, err := s.Get(t.Context(), numberedKey(n-1))
	wantLine(t, err, path, "is damaged")
	for _, err = range s.Snapshot(t.Context()) {
		if err != nil {
			break
		}
	}
	wantLine(t, err, "is damaged")
	wantLine(t, s.Commit(t.Context(), []Write{swap("a", "1", "2")}), "is damaged")
	if value, err := s.Get(t.Context(), "a"); err != nil || string(value) != "1" {
		t.Errorf("a sound page gives %q, %v", value, err)
	}
	wantUntouched(t, path, data)
}

func TestCopyMadeByBboltOpens(t *testing.T) {
	s, path := openFile(t, tempPath(t)), tempPath(t)
	for i := range 2 { // the newest transaction is even once, and odd once
		commitAll(t, s, swap(numberedKey(i), "", "1"))
		must(t, s.checkpoint())
		must(t, s.db.View(func(tx *bolt.Tx) error { return tx.CopyFile(path, 0o600) }))
		duplicate := openFile(t, path)
		wantContents(t, duplicate, contents(t, s))
		must(t, duplicate.Close())
	}
}

// TestKilledWhileReplacing runs itself as the process to be killed.
func TestKilledWhileReplacing(t *testing.T) {
	const variable = "PARLOR_TEST_VICTIM"
	if path := os.Getenv(variable); path != "" {
		s := openFile(t, path)
		commitAll(t, s, swap("old", "", "1"))
		must(t, s.Replace(t.Context(), func(yield func(Entry, error) bool) {
			numbered(50, 100_000)(yield)
			fmt.Println("staged")
			_, err := os.Stdin.Read(make([]byte, 1))
			yield(Entry{}, err)
		}))
	}
	t.Parallel()
	path := tempPath(t)
	victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestKilledWhileReplacing$")
	victim.Env = append(os.Environ(), variable+"="+path)
	_, err := victim.StdinPipe()
	must(t, err)
	out, err := victim.StdoutPipe()
	must(t, err)
	must(t, victim.Start())
	if line, err := bufio.NewReader(out).ReadString('\n'); !strings.HasPrefix(line, "staged") {
		t.Fatalf("got %q, %v", line, err)
	}
	must(t, victim.Process.Kill())
	wantLine(t, victim.Wait())

	s := openFile(t, path)
	wantContents(t, s, map[string]string{"old": "1"})
	must(t, s.Replace(t.Context(), numbered(1, 1)))
	wantContents(t, s, map[string]string{numberedKey(0): "v"})
}

// A bbolt transaction that stayed open would pin every page that is freed meanwhile.
func TestSlowSnapshotDoesNotSwellTheFile(t *testing.T) {
	t.Parallel()
	s := openFile(t, tempPath(t))
	must(t, s.Replace(t.Context(), numbered(100, 300)))
	commitAll(t, s, swap("a", "", "0"))
	size := func() int64 {
		info, err := os.Stat(s.path)
		must(t, err)
		return info.Size()
	}
	before := size()
	for _, err := range s.Snapshot(t.Context()) {
		must(t, err)
		for i := range 200 {
			commitAll(t, s, swap("a", fmt.Sprint(i), fmt.Sprint(i+1)))
		}
		break
	}
	if after := size(); after > 2*before {
		t.Errorf("the file grew from %d to %d bytes", before, after)
	}
}
