package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/internal/testing/pgtest"
)

func TestVersion(t *testing.T) {
	s := newSite(t, playtest.Relaxed())
	s.write("config.toml", []byte("not a setting"))
	if said := s.run(nil, "version").stdout.String(); said != "parlor v1.2.3\n" {
		t.Errorf("it says %q", said)
	}
}

func TestDoctorSaysHowToAllowUserInstalls(t *testing.T) {
	options := playtest.Relaxed()
	options.NoUserInstalls = true
	requireAll(t, newSite(t, options).run(nil, "doctor").stdout.String(), "user install", "is off", "Installation page")
}

func TestDoctorNamesEachFaultAndItsRemedy(t *testing.T) {
	s := newSite(t, playtest.Relaxed())
	ill := func(env []string, texts ...string) {
		t.Helper()
		p := s.launch(env, "doctor")
		p.fails("of the checks failed")
		requireAll(t, p.stdout.String(), texts...)
	}
	well := s.run([]string{"PARLOR_BACKUP_DIR=backups", "PARLOR_HTTP_LISTEN=127.0.0.1:0"}, "doctor").stdout.String()
	requireAll(t, well, "ok    token", "over the gateway", "client_id="+s.Bot.ID, "integration_type=1", "will be made", "ok    backups", "ok    http")
	if left, err := os.ReadDir(s.dir); err != nil || len(left) > 0 {
		t.Errorf("the check-up left %v (%v)", left, err)
	}

	s.write("file", nil)
	ill([]string{"DISCORD_TOKEN=not.the.token", "PARLOR_BACKUP_DIR=file/backups"},
		"FAIL  token", "developer portal", "ok    storage", "FAIL  backups", "backup.dir")
	ill([]string{"PARLOR_LOG_LEVEL=loud"}, "FAIL  settings", "PARLOR_LOG_LEVEL")
	overHTTP := func(key string) []string {
		return []string{"PARLOR_HTTP_LISTEN=127.0.0.1:0", "PARLOR_DISCORD_PUBLIC_KEY=" + key}
	}
	ill(overHTTP(strings.Repeat("ab", 32)), "FAIL  application", s.PublicKey())
	ill(overHTTP(s.PublicKey()), "FAIL  application", "no Interactions Endpoint URL")

	bot := s.serve()
	challenge(s.Alex, s.Sam)
	s.healthy()
	requireAll(t, s.run(nil, "doctor").stdout.String(), "open in the running bot")
	bot.stop()
	if err := s.SetEndpoints(s.URL()); err != nil {
		t.Fatal(err)
	}
	ill(nil, "FAIL  application", "nothing arrives over the gateway", "matches stored: 1")
}

// entries is an export without its header, which has the time.
func entries(p *process) string {
	_, rest, _ := strings.Cut(p.stdout.String(), "\n")
	return rest
}

func TestAnExportMovesAMatchToAnotherFile(t *testing.T) {
	s := newSite(t, playtest.Relaxed())
	s.launch(nil, "export").fails("no store at parlor.db")
	bot := s.serve()
	board := challenge(s.Alex, s.Sam, 1, 4)
	bot.stop()
	whole := s.run(nil, "export")
	s.run(nil, "export", "all.jsonl.gz")
	s.write("cut.jsonl", []byte(whole.stdout.String()[:len(whole.stdout.String())/2]))

	before := entries(whole)
	s.launch(nil, "import", "all.jsonl.gz").fails("--replace")
	s.launch(nil, "import", "--replace", "cut.jsonl").fails("line")
	s.launch(nil, "import", "absent.jsonl").fails("absent.jsonl")
	if after := entries(s.run(nil, "export")); after != before {
		t.Errorf("refused imports changed the store from\n%s\nto\n%s", before, after)
	}

	elsewhere := []string{"PARLOR_STORAGE_PATH=moved.db"}
	if s.launch(elsewhere, "import", "cut.jsonl").fails("line"); s.holds("moved.db") {
		t.Error("a bad file left an empty store behind")
	}
	s.run(elsewhere, "import", "all.jsonl.gz")
	s.serve(elsewhere...)
	alternate(s.Alex, s.Sam, board, 2, 5, 3)
	s.General.WaitOn(board, playtest.Has("**Alex** wins"))
}

func TestAnExportGoesToPostgreSQLAndBack(t *testing.T) {
	postgres := []string{"PARLOR_STORAGE_URL=" + pgtest.URL(t)}
	s := newSite(t, playtest.Relaxed())
	bot := s.serve()
	board := challenge(s.Alex, s.Sam, 1, 4)
	bot.stop()
	s.run(nil, "export", "there.jsonl")
	s.run(postgres, "import", "there.jsonl")
	if got, want := entries(s.run(postgres, "export")), entries(s.run(nil, "export")); got != want {
		t.Errorf("PostgreSQL holds\n%s\nand the file\n%s", got, want)
	}

	bot = s.serve(postgres...)
	alternate(s.Alex, s.Sam, board, 2, 5, 3)
	s.run(postgres, "export", "back.jsonl")
	bot.stop()
	s.run(nil, "import", "--replace", "back.jsonl")
	s.requireTally(s.Home.ID, s.Alex.ID, stats.Tally{Won: 1})
}

func TestAScheduledBackupRestoresALostFile(t *testing.T) {
	s := newSite(t, playtest.Relaxed())
	bot := s.serve("PARLOR_BACKUP_DIR=backups", "PARLOR_BACKUP_EVERY=1s", "PARLOR_BACKUP_KEEP=2", "PARLOR_LOG_FORMAT=json")
	challenge(s.Alex, s.Sam, 1, 4, 2, 5, 3)
	board := challenge(s.Alex, s.Sam, 1, 4)
	// The first of these may have been begun before the last move.
	written := func() int { return strings.Count(bot.stderr.String(), `"msg":"backup written"`) }
	enough := written() + 3
	eventually(t, "three more backups are written", func() bool { return written() >= enough })
	bot.stop()

	backups, err := filepath.Glob(filepath.Join(s.dir, "backups", "*"))
	if err != nil || len(backups) != 2 {
		t.Fatalf("the backups are %v (%v), want the newest two", backups, err)
	}
	s.write("parlor.db", bytes.Repeat([]byte("lost"), 10_000))
	s.launch(nil).fails("parlor import")
	if err := os.Remove(s.storage.Path); err != nil {
		t.Fatal(err)
	}
	s.run(nil, "import", slices.Max(backups))
	bot = s.serve()
	alternate(s.Alex, s.Sam, board, 2, 5, 3)
	bot.stop()
	s.requireTally(s.Home.ID, s.Alex.ID, stats.Tally{Won: 2})
}
