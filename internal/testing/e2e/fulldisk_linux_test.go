package e2e

import (
	"fmt"
	"net/http"
	"os"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/parlor/parlor/internal/playground/playtest"
)

// The file cannot grow, so commits fit only as long as its free pages hold them.
func TestHealthFollowsAReallyFullDisk(t *testing.T) {
	s := newSite(t, playtest.Relaxed())
	bot := s.serve("PARLOR_HTTP_LISTEN=127.0.0.1:0")
	health := func() int { status, _ := fetch(t, bot.url()+"/healthz"); return status }
	limit := func(size uint64) {
		if err := unix.Prlimit(bot.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil); err != nil {
			t.Fatal(err)
		}
	}
	board := challenge(s.Alex, s.Sam, 1, 4, 2, 5)
	info, err := os.Stat(s.storage.Path)
	if err != nil {
		t.Fatal(err)
	}
	limit(uint64(info.Size()))
	players := 0
	eventually(t, "a game cannot be started", func() bool {
		players++
		player := s.Alex.In(s.Channel(s.Home.AddChannel(fmt.Sprint("table", players))))
		player.Person = s.AddPerson(fmt.Sprint("player", players), s.Home)
		return player.Slash("needle").Private
	})
	bot.says(`(disk has room)`)
	bot.says(`(the clocks are stopped)`)
	if status := health(); status != http.StatusServiceUnavailable {
		t.Errorf("on a full disk the health check answers %d", status)
	}

	limit(unix.RLIM_INFINITY)
	eventually(t, "the bot is healthy", func() bool { return health() == http.StatusOK })
	mark(s.Alex, board, 3).Public("**Alex** wins")
}
