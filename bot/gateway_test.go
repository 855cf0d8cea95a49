package bot

import (
	"errors"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/testing/clocktest"
)

func TestAMatchOutlastsTheGatewaysTroubles(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		trouble    func(*stage)
		identifies int
	}{
		"a drop":                 {func(s *stage) { s.DropGateway() }, 1},
		"a request to reconnect": {func(s *stage) { s.RequestReconnect() }, 1},
		"a request in mid-handshake": {func(s *stage) {
			s.SpoilHandshakes(playground.Handshake{ReconnectForHello: true})
			s.RequestReconnect()
		}, 1},
		"silence":            {func(s *stage) { s.SilenceGateway() }, 1},
		"an invalid session": {func(s *stage) { s.InvalidateSessions(false) }, 2},
	} {
		t.Run(name, func(t *testing.T) {
			s := open(t, standIn(func(o *playground.Options) {
				if name == "silence" {
					o.Heartbeat = 500 * time.Millisecond
				}
			}))
			board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4)
			c.trouble(s)
			// A session that resumes is told of the clicks that it missed.
			s.Until(func(now playground.Stats) bool {
				return now.Identifies == c.identifies && (c.identifies == 1 || now.Ready)
			})
			if board = alternate(s.Alex, s.Sam, board, 2, 5, 3); !board.Has("**Alex** wins") {
				t.Errorf("the board is\n%s", board)
			}
			if got := s.Stats(); got.Identifies != c.identifies || got.Identifies+got.Resumes < 2 || got.Registrations != 1 {
				t.Errorf("the stand-in counts %+v", got)
			}
		})
	}
}

func TestAFatalCloseCodeStopsTheBotWithTheRemedy(t *testing.T) {
	s := open(t)
	board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4)
	s.stop()
	s.DropGateway()
	bot := newService(s.bot.cfg, s.bot.hosted)
	bot.log, bot.out = s.bot.log, io.Discard
	failed := make(chan error, 1)
	go func() { failed <- bot.run(t.Context()) }()
	s.Ready()
	mark(s.Alex, board, 2).Public()

	s.CloseGateway(4004)
	if err := <-failed; !errors.Is(err, discord.ErrBadToken) || !strings.Contains(err.Error(), "DISCORD_TOKEN") {
		t.Errorf("the bot stopped with %v", err)
	}
	if dials := s.Stats().Dials; dials != 2 {
		t.Errorf("the gateway was dialled %d times, want once by each run", dials)
	}
	s.start()
	alternate(s.Sam, s.Alex, board, 5, 3)
	s.General.WaitOn(board, has("**Alex** wins"))
}

// This test is not parallel, so that every new goroutine is its own.
func TestNoGoroutineOutlivesTheBot(t *testing.T) {
	s := &stage{t: t, clock: new(clocktest.Clock), log: new(logBook), path: filepath.Join(t.TempDir(), "parlor.db")}
	s.World = playtest.Start(t, playtest.Relaxed())
	s.prepare = append(s.prepare, func(bot *service) {
		bot.cfg.HTTP.Listen, bot.cfg.Backup.Dir = anyPort, t.TempDir()
	})
	before := goleak.IgnoreCurrent()
	s.start()
	defer s.stop()

	// At the stop a bot thinks, a receipt waits, and a post is being retried.
	s.failAll(playground.Fault{Limit: playground.RouteLimit, RetryAfter: time.Millisecond}, playground.RouteSend)
	s.Riley.In(s.Red).Slash("versus channel game:tictactoe", Args{"opponent": s.Blue.ID}).Public()
	s.Kai.ClickAt(s.Kai.Slash("connect4 difficulty:expert").Public(), 0, 0)
	alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4)
	s.stop()

	// The stand-in's side of each connection ends a moment after the bot's.
	left := goleak.Find(before)
	for deadline := time.Now().Add(20 * time.Second); left != nil && time.Now().Before(deadline); {
		left = goleak.Find(before)
	}
	if left != nil {
		t.Error(left)
	}
}
