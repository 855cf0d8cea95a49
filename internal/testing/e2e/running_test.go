package e2e

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/testing/pgtest"
)

const servingAt = `serving HTTP" address=(\S+)`

// healthy waits until a bot passes its health check.
func (s *site) healthy(env ...string) {
	s.t.Helper()
	eventually(s.t, "the bot is healthy", func() bool { return s.launch(env, "health").wait() == 0 })
}

func TestExportWorksWhileTheBotRuns(t *testing.T) {
	for name, path := range map[string]string{"a short path": "parlor.db", "a path too long for a socket": strings.Repeat("deep/", 30) + "parlor.db"} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, playtest.Relaxed())
			here := []string{"PARLOR_STORAGE_PATH=" + path}
			bot := s.serve(here...)
			board := challenge(s.Alex, s.Sam, 1, 4)
			// What a crash leaves is no obstacle, to an export or to the next start.
			bot.kill()
			requireAll(t, s.run(here, "export").stdout.String(), `"key":"match/`)
			bot = s.serve(here...)

			s.run(here, "export", "live.jsonl.gz")
			requireAll(t, s.run(here, "export").stdout.String(), `"key":"match/`, `{"end":true`)
			for _, private := range []string{path + ".live", "live.jsonl.gz"} {
				if info, err := os.Stat(filepath.Join(s.dir, private)); err != nil || info.Mode().Perm()&0o077 != 0 {
					t.Errorf("%s is not its owner's alone: %v, %v", private, info, err)
				}
			}
			for _, args := range [][]string{{"compact"}, {"import", "--replace", "live.jsonl.gz"}} {
				s.launch(here, args...).fails("in use by the running bot")
			}
			if bot.stop(); s.holds(path + ".live") {
				t.Error("the socket outlives the bot")
			}

			s.run([]string{"PARLOR_STORAGE_PATH=copy.db"}, "import", "live.jsonl.gz")
			s.serve("PARLOR_STORAGE_PATH=copy.db")
			alternate(s.Alex, s.Sam, board, 2, 5, 3)
			s.General.WaitOn(board, playtest.Has("**Alex** wins"))
		})
	}
}

func TestDoctorPassesOnAHealthyRunningBot(t *testing.T) {
	for _, store := range []string{"bbolt", "PostgreSQL"} {
		t.Run(store, func(t *testing.T) {
			s := newSite(t, playtest.Relaxed())
			if store == "PostgreSQL" {
				s.env = append(s.env, "PARLOR_STORAGE_URL="+pgtest.URL(t))
			}
			bot := s.serve("PARLOR_HTTP_LISTEN=127.0.0.1:0")
			listen := []string{"PARLOR_HTTP_LISTEN=" + bot.says(servingAt)}
			s.healthy(listen...)
			requireAll(t, s.run(listen, "doctor").stdout.String(), "ok    storage", "served by the running bot")
			bot.stop()
			s.launch(nil, "health").fails("no bot is found running")
		})
	}
}

func TestDoctorFailsOnAnUnhealthyBotOrAnotherServer(t *testing.T) {
	s := newSite(t, playtest.Relaxed())
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer other.Close()
	doctor := s.launch([]string{"PARLOR_HTTP_LISTEN=" + other.Listener.Addr().String()}, "doctor")
	doctor.fails("1 of the checks failed")
	requireAll(t, doctor.stdout.String(), "FAIL  http", "change http.listen")

	held, _ := s.hold(func(c playground.Call) bool { return strings.Contains(c.Path, "/gateway") })
	s.launch(nil, "serve")
	<-held
	s.launch(nil, "health").fails("not connected to Discord")
	doctor = s.launch(nil, "doctor")
	doctor.fails("1 of the checks failed")
	requireAll(t, doctor.stdout.String(), "FAIL  storage", "not connected to Discord")
}

func TestTheLogAndTheMetricsDescribeTheBot(t *testing.T) {
	s := newSite(t, playtest.Relaxed())
	bot := s.serve("PARLOR_HTTP_LISTEN=127.0.0.1:0", "PARLOR_BACKUP_DIR=backups", "PARLOR_BACKUP_EVERY=1s")
	shows := func(patterns ...string) {
		t.Helper()
		for _, pattern := range patterns {
			eventually(t, "the metrics hold "+pattern, func() bool {
				_, page := fetch(t, "http://"+bot.says(servingAt)+"/metrics")
				return regexp.MustCompile("(?m)^" + pattern + "$").MatchString(page)
			})
		}
	}
	shows(`parlor_build_info\{version="v1.2.3"\} 1`, "parlor_servers 2", "parlor_matches_live 0", `parlor_store_bytes [1-9]\S+`,
		"parlor_last_backup_timestamp_seconds 0")
	board := challenge(s.Alex, s.Sam, 1, 4)
	across(s.Riley, s.Kai, "me")
	shows("parlor_matches_live 2", `parlor_last_backup_timestamp_seconds \d\.\d+e\+09`)
	alternate(s.Alex, s.Sam, board, 2, 5, 3)
	shows("parlor_matches_live 1")
	bot.stop()
	requireAll(t, bot.stderr.String(), "msg=started version=v1.2.3 store="+s.storage.Path, "msg=stopped")
}

func TestDotenvAndShellSyntaxReachTheBot(t *testing.T) {
	s := newSite(t, playtest.Relaxed())
	s.env = []string{"PARLOR_DISCORD_API_URL=" + s.APIURL(), "PARLOR_BOARDS_STYLE=plain", "HOME=" + filepath.Join(s.dir, "home")}
	s.write(".env", []byte("BOT_SECRET="+playground.Token+"\nPARLOR_STORAGE_PATH=~/parlor.db # on the volume\n"))
	s.write("config.toml", []byte("[discord]\ntoken = \"${BOT_SECRET}\"\n"))
	if s.serve().stop(); !s.holds("home/parlor.db") || s.holds("~") {
		t.Fatal("the store is not in the home folder")
	}

	if err := os.Rename(filepath.Join(s.dir, "home"), filepath.Join(s.dir, "~")); err != nil {
		t.Fatal(err)
	}
	bot := s.serve()
	if bot.stop(); s.holds("home") {
		t.Error("the store at the literal path was passed over")
	}
	requireAll(t, bot.stderr.String(), "level=WARN", "storage.path is taken literally")
}
