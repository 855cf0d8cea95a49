package bot

import (
	"net/http"
	"strings"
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
	t.Parallel()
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

func TestARefusedTokenFailsTheHealthCheckOfHTTPInteractions(t *testing.T) {
	s := open(t)
	s.log.expect("token was refused")
	s.balance(1)
	health := s.served(0) + "/healthz"
	if status, body := s.fetch(health); status != http.StatusOK {
		t.Fatalf("before the refusal: %d %s", status, body)
	}
	s.failAll(playground.Fault{Status: http.StatusUnauthorized}, playground.RouteSend)
	s.Riley.In(s.Red).Slash("versus channel game:tictactoe", Args{"opponent": s.Blue.ID}).Public()
	s.eventually("the health check names the token", func() bool {
		status, body := s.fetch(health)
		return status == http.StatusServiceUnavailable && strings.Contains(body, "token")
	})
}
