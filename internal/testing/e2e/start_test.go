package e2e

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
)

func (s *site) write(name string, data []byte) {
	s.t.Helper()
	if err := os.WriteFile(filepath.Join(s.dir, name), data, 0o600); err != nil {
		s.t.Fatal(err)
	}
}

func (s *site) read(name string) []byte {
	s.t.Helper()
	data, err := os.ReadFile(filepath.Join(s.dir, name))
	if err != nil {
		s.t.Fatal(err)
	}
	return data
}

func (s *site) holds(name string) bool {
	_, err := os.Stat(filepath.Join(s.dir, name))
	return err == nil
}

func fetch(t *testing.T, url string) (status int, body string) {
	t.Helper()
	resp, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	if err != nil {
		t.Fatal(err)
	}
	return resp.StatusCode, string(data)
}

func TestBadSettingsEndTheStartWithOneLine(t *testing.T) {
	s := newSite(t, playtest.Relaxed())
	s.launch([]string{"DISCORD_TOKEN=not.the.token"}).fails("token was refused", "developer portal")
	s.launch([]string{"DISCORD_TOKEN="}).fails("DISCORD_TOKEN")
	s.launch(nil, "--config", "absent.toml").fails("absent.toml")

	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	s.launch([]string{"PARLOR_HTTP_LISTEN=" + taken.Addr().String()}).fails("change http.listen")

	s.write("config.toml", []byte("[storage]\npaht = 'games.db'\n"))
	s.launch(nil).fails("config.toml", "2", "paht", "storage.path")
	s.write("config.toml", []byte("[log]\nlevel = 'loud'\n"))
	s.launch(nil).fails("config.toml", "log.level", "debug")
	if s.holds("playground.db") || s.Stats().Dials > 0 {
		t.Error("a start that failed opened the playground or the gateway")
	}
}

func TestAnUnusableDatabaseEndsTheStartAndIsLeftAsItIs(t *testing.T) {
	s := newSite(t, playtest.Relaxed())
	first := s.serve()
	board := challenge(s.Alex, s.Sam, 1, 4)
	s.launch(nil).fails("parlor.db", "in use by another process", "storage.path")
	mark(s.Alex, board, 2).Public()
	first.stop()

	sound := s.read("parlor.db")
	s.inStore(func(tx *records.Tx) { records.Key[int]("meta/format").Put(tx, records.Format+1) })
	scrambled := bytes.Clone(sound)
	for i := 2 * os.Getpagesize(); i < len(scrambled); i++ {
		scrambled[i] ^= 0x5a
	}
	for _, c := range []struct {
		file   []byte
		remedy string
	}{
		{s.read("parlor.db"), "run the newer Parlor"},
		{sound[:3*os.Getpagesize()], "parlor import"},
		{scrambled, "parlor import"},
		{[]byte("a shopping list"), "parlor import"},
	} {
		s.write("parlor.db", c.file)
		s.launch(nil).fails(c.remedy)
		if !bytes.Equal(s.read("parlor.db"), c.file) {
			t.Errorf("the file was changed before the advice %q", c.remedy)
		}
	}
}

func TestATokenAloneServesAndPrintsTheInviteLink(t *testing.T) {
	s := newSite(t, playtest.Relaxed())
	p := s.launch(nil)
	s.Ready()
	if id := p.says(`client_id=(\d+)`); id != s.Bot.ID {
		t.Errorf("the link invites %s", id)
	}
	s.Alex.Slash("help").Privately("/tictactoe", "/mastermind", "/needle", "/connect4")
	p.stop()
}

const playgroundURL = `playground is open at (http://127\.0\.0\.1:\d+\S*)\n`

func TestWithNothingConfiguredThePlaygroundOpens(t *testing.T) {
	s := newPlaygroundSite(t)
	s.env = nil
	p := s.launch(nil)
	if status, _ := fetch(t, p.says(playgroundURL)); status != http.StatusOK {
		t.Errorf("the playground answers %d", status)
	}
	p.stop()
	requireAll(t, p.stdout.String(), "DISCORD_TOKEN")
	if !s.holds("playground.db") || s.holds("parlor.db") {
		t.Error("the playground does not keep to its own data file")
	}

	// A deployment that has lost its token must fail.
	s.launch([]string{"PARLOR_DISCORD_API_URL=" + s.APIURL()}).fails("DISCORD_TOKEN")
	s.write("config.toml", []byte("[discord]\napi_url = '"+s.APIURL()+"'\n"))
	s.launch(nil).fails("DISCORD_TOKEN")
}

func TestAWholeGameInABrowser(t *testing.T) {
	s := newPlaygroundSite(t)
	p := s.launch(nil, "playground", "--listen", "127.0.0.1:0")
	b := playtest.OpenBrowser(t, p.says(playgroundURL))
	b.As("Alex")
	b.Send("/tictactoe opponent:Sam symbol:X")
	b.As("Sam")
	b.Click("Accept")
	for i, cell := range []int{1, 4, 2, 5, 3} {
		name := []string{"Alex", "Sam"}[i%2]
		b.As(name)
		b.WaitText(name + " to move")
		b.ClickAt((cell-1)/3, (cell-1)%3)
	}
	b.WaitText("Alex wins")
	b.Send("/stats")
	b.WaitText("1 won")
	p.stop()
	if calls := s.Stats().Calls; calls > 0 {
		t.Errorf("the playground made %d calls to the Discord of its settings", calls)
	}
}
