package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/testing/pgtest"
)

// releasedExport is what the first release wrote.
func releasedExport(t *testing.T) []byte {
	t.Helper()
	export, err := os.ReadFile("../../../bot/testdata/format-1/export.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	return export
}

func (s *site) files(pattern string) []string {
	s.t.Helper()
	found, err := filepath.Glob(filepath.Join(s.dir, pattern))
	if err != nil {
		s.t.Fatal(err)
	}
	return found
}

func TestImportNamesItsStoreAndKeepsWhatItReplaces(t *testing.T) {
	for _, store := range []string{"bbolt", "PostgreSQL"} {
		t.Run(store, func(t *testing.T) {
			s := newSite(t, playtest.Relaxed())
			name := s.storage.Path
			if store == "PostgreSQL" {
				s.env, name = append(s.env, "PARLOR_STORAGE_URL="+pgtest.URL(t)), "postgres://"
			}
			export := releasedExport(t)
			s.write("old.jsonl", export)
			s.write("cut.jsonl", export[:len(export)/2])
			s.launch(nil, "import", "--dry-run", "cut.jsonl").fails("line")
			requireAll(t, s.run(nil, "import", "--dry-run", "old.jsonl").stdout.String(), "Would import 333 entries", name)
			if s.holds("parlor.db") {
				t.Error("a dry run made the store")
			}

			bot := s.serve()
			challenge(s.Alex, s.Sam, 1, 4)
			s.launch(nil, "import", "--dry-run", "old.jsonl").fails(name, "--replace")
			requireAll(t, s.run(nil, "import", "--dry-run", "--replace", "old.jsonl").stdout.String(), "Would discard")
			bot.stop()
			played := entries(s.run(nil, "export"))
			if s.launch(nil, "import", "--replace", "cut.jsonl").fails("line"); len(s.files("*.replaced-*")) > 0 {
				t.Error("a copy was left of a store that was not replaced")
			}

			replacing := s.run(nil, "import", "--replace", "old.jsonl")
			requireAll(t, replacing.stdout.String(), "Imported 333 entries into "+name)
			if got := s.run(nil, "export").stdout.String(); got != string(export) {
				t.Errorf("the store holds\n%s", got)
			}
			s.run(nil, "import", "--replace", replacing.says(`Kept a copy .* in (\S+)\.\n`))
			if got := entries(s.run(nil, "export")); got != played {
				t.Errorf("the copy restores\n%s\nin place of\n%s", got, played)
			}
		})
	}
}

func TestImportRefusesADamagedRecordUnlessItIsToRepair(t *testing.T) {
	s := newSite(t, playtest.Relaxed())
	export := releasedExport(t)
	match := regexp.MustCompile(`\{"key":"match/([^"]+)",.*`).FindSubmatch(export)
	before, _, _ := bytes.Cut(export, match[0])
	line := 1 + bytes.Count(before, []byte("\n"))
	for _, value := range []string{`"base64":"eyJjdXQiOv8="`, `"value":"not a match"`} {
		s.write("bad.jsonl", bytes.Replace(export, match[0], fmt.Appendf(nil, `{"key":"match/%s",%s}`, match[1], value), 1))
		s.launch(nil, "import", "--dry-run", "bad.jsonl").fails(fmt.Sprint("line ", line), "--repair")
		if s.launch(nil, "import", "bad.jsonl").fails(fmt.Sprint("line ", line), "--repair"); s.holds("parlor.db") {
			t.Error("a damaged export left a store")
		}
	}
	s.run(nil, "import", "--repair", "bad.jsonl")
	s.run(nil, "export", "mended.jsonl")
	if mended := string(s.read("mended.jsonl")); strings.Contains(mended, fmt.Sprintf(`"key":"match/%s"`, match[1])) {
		t.Error("the damaged match is still in place")
	} else {
		requireAll(t, mended, fmt.Sprintf(`"key":"damaged/%s"`, match[1]))
	}
	s.run(nil, "import", "--replace", "mended.jsonl")
}

func TestDoctorRepairsAStore(t *testing.T) {
	s := newSite(t, playtest.Relaxed())
	bot := s.serve()
	challenge(s.Alex, s.Sam, 1, 4)
	bot.stop()
	s.inStore(func(tx *records.Tx) {
		tx.Delete(string(records.UserMatches(s.Alex.ID)))
		tx.Delete(string(records.ChannelMatches(s.General.ID)))
		records.Key[string](records.ProfileKey(s.Sam.ID)).Put(tx, "not a profile")
	})
	requireAll(t, s.run([]string{"DISCORD_TOKEN="}, "doctor", "--repair").stdout.String(), s.storage.Path, "set aside: 1")
	requireAll(t, s.run(nil, "doctor", "--repair").stdout.String(), "set aside: 0", "mended: 0")
	s.serve()
	s.Alex.Slash("move", playtest.Args{"text": "2"})
	s.General.Wait(showing(3))
}

func TestCompactGivesBackTheRoomOfDeletedData(t *testing.T) {
	s := newSite(t, playtest.Relaxed())
	s.launch(nil, "compact").fails("no store at parlor.db")
	s.write("old.jsonl", releasedExport(t))
	s.run(nil, "import", "old.jsonl")
	const bulk records.Key[string] = "bulk"
	s.inStore(func(tx *records.Tx) { bulk.Put(tx, strings.Repeat("x", 8<<20)) })
	s.inStore(bulk.Delete)
	before := entries(s.run(nil, "export"))

	requireAll(t, s.run(nil, "compact").stdout.String(), s.storage.Path, "MiB")
	if size := len(s.read("parlor.db")); size > 2<<20 {
		t.Errorf("the file still has %d bytes", size)
	}
	if after := entries(s.run(nil, "export")); after != before {
		t.Errorf("compacting changed the store from\n%s\nto\n%s", before, after)
	}
}
