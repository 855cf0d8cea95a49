package bot

import (
	"net/http"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
)

func TestARestartRegistersNothing(t *testing.T) {
	s := open(t)
	s.AddEntryPoint()
	s.restart()
	if n := s.Stats().Registrations; n != 1 {
		t.Errorf("the same commands were registered %d times", n)
	}
}

func TestTheBotPlaysWhileItsCommandsCannotBeRegistered(t *testing.T) {
	for name, fault := range map[string]playground.Fault{
		"rate limited": {Limit: playground.RouteLimit, RetryAfter: 3500 * time.Millisecond},
		"down":         {Status: http.StatusServiceUnavailable},
		"blocked":      {Status: http.StatusForbidden},
		"silent":       {Hang: true},
	} {
		t.Run(name, func(t *testing.T) {
			s := open(t)
			s.AddEntryPoint()
			board := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4)
			s.prepare = append(s.prepare, func(bot *service) { bot.hosted = bot.hosted[:1] })
			s.failAll(fault, playground.RouteCommands)
			s.restart()
			s.logged("not registered yet")
			if board = alternate(s.Alex, s.Sam, board, 2, 5, 3); !board.Has("wins") {
				t.Errorf("the board is\n%s", board)
			}
			s.SetFault(nil)
			s.logged("the commands are registered")
			if _, err := s.Alex.Person.Slash(s.General.Channel, "needle", nil); err == nil {
				t.Error("a game that is no longer hosted still has its command")
			}
		})
	}
}
