package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/parlor/parlor/internal/playground/playtest"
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
