package bot

import (
	"context"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/storage"
)

const anyPort = "127.0.0.1:0"

var listening = eachRun(func(s *service) { s.cfg.HTTP.Listen = anyPort })

var servedAddress = regexp.MustCompile(`"serving HTTP" address=(\S+)`)

// served waits until the nth HTTP server of the stage is up, and returns its URL.
func (s *stage) served(n int) string {
	s.t.Helper()
	var all [][]string
	s.eventually("HTTP is served", func() bool {
		all = servedAddress.FindAllStringSubmatch(s.log.String(), -1)
		return len(all) > n
	})
	return "http://" + all[n][1]
}

func (s *stage) fetch(url string) (status int, body string) {
	s.t.Helper()
	resp, err := http.Get(url)
	if err != nil {
		s.t.Fatal(err)
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	return resp.StatusCode, string(data)
}

// borrowed is a store that someone else closes.
type borrowed struct{ storage.Store }

func (borrowed) Close() error { return nil }

// balance starts more bots on the stage's store, which take its interactions in
// turn over HTTP.
func (s *stage) balance(bots int) (stop func()) {
	s.t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	stop = func() { cancel(); running.Wait() }
	s.t.Cleanup(stop)
	var urls []string
	for n := range bots {
		bot := newService(s.bot.cfg, s.bot.hosted)
		bot.cfg.HTTP.Listen, bot.cfg.Discord.PublicKey = anyPort, s.PublicKey()
		bot.clock, bot.log, bot.out = s.clock, s.bot.log, io.Discard
		bot.open = func(context.Context, StorageConfig) (storage.Store, error) { return borrowed{s.bot.store}, nil }
		running.Go(func() {
			if err := bot.run(ctx); err != nil {
				s.t.Errorf("a further bot failed: %v", err)
			}
		})
		urls = append(urls, s.served(n)+"/interactions")
	}
	if err := s.SetEndpoints(urls...); err != nil {
		s.t.Fatal(err)
	}
	return stop
}

func TestHealthFollowsTheGatewayAndTheStore(t *testing.T) {
	var disk disk
	s := open(t, listening, on(&disk))
	health := s.served(0) + "/healthz"
	becomes := func(want int, text string) {
		t.Helper()
		s.eventually("the health check says "+text, func() bool {
			status, body := s.fetch(health)
			return status == want && strings.Contains(body, text)
		})
	}
	becomes(http.StatusOK, "ok")

	s.SpoilHandshakes(playground.Handshake{Silent: true})
	dials := s.Stats().Dials
	s.DropGateway()
	becomes(http.StatusServiceUnavailable, "not connected")
	s.Until(func(now playground.Stats) bool { return now.Dials > dials })
	s.DropGateway()
	becomes(http.StatusOK, "ok")

	s.log.expect(syscall.ENOSPC.Error())
	disk.full.Store(true)
	becomes(http.StatusServiceUnavailable, "store")
	disk.full.Store(false)
	becomes(http.StatusOK, "ok")

	if status, _ := s.fetch(s.served(0) + "/interactions"); status != http.StatusNotFound {
		t.Errorf("with no public key, /interactions answers %d", status)
	}
}

func TestMetricsCountPlayAndNoTokenGetsOut(t *testing.T) {
	s := open(t, listening)
	won := alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4, 2, 5, 3)
	mark(s.Riley, s.challenge(s.Alex, s.Sam), 1).Refused("someone else's")
	s.Riley.Click(won, "Rematch").Refused("someone else's")

	// A broken connection gives errors that quote the URL, with the token in it.
	s.failAll(playground.Fault{Drop: true}, playground.RouteCallback, playground.RouteTokenEdit)
	lost := s.started(s.Kai.Person.Slash(s.Lobby.Channel, "needle", nil))
	lost.Excuse()
	s.logged("could not be answered")
	s.SetFault(nil)
	s.soleBoard(s.Lobby, has("Needle"))

	var page string
	for _, line := range []string{
		"parlor_connected 1",
		`parlor_interactions_total{kind="click",outcome="done"} 7`,
		`parlor_interactions_total{kind="click",outcome="refused"} 2`,
		`parlor_interactions_total{kind="command",outcome="unanswered"} 1`,
		`parlor_matches_finished_total{cause="played",game="tictactoe"} 1`,
		`parlor_discord_calls_total{route="callback",status="0"} `,
		"parlor_answer_seconds_count 12",
		"go_goroutines ",
	} {
		s.eventually("the metrics hold "+line, func() bool {
			_, page = s.fetch(s.served(0) + "/metrics")
			return strings.Contains(page, "\n"+line)
		})
	}
	s.stop()
	// All the stand-in's interaction tokens start alike.
	for _, secret := range []string{playground.Token, lost.Token[:16]} {
		if all := page + s.log.String(); strings.Contains(all, secret) {
			t.Errorf("%s is in the metrics or the log:\n%s", secret, all)
		}
	}
}

func TestAnInteractionThatReachesTwoBotsTakesEffectOnce(t *testing.T) {
	s := open(t)
	stop := s.balance(2)
	invitation := s.Alex.Slash("tictactoe symbol:X opponent:Sam")
	again := func(action *playground.Action) {
		t.Helper()
		before := s.countCalls(playground.RouteCallback)
		action.Redeliver()
		s.eventually("the other bot has answered", func() bool { return s.countCalls(playground.RouteCallback) > before })
	}
	again(invitation.Action)
	s.Sam.Click(invitation.Public(), "Accept")
	again(s.Alex.Slash("move text:1").Action)
	board := s.soleBoard(s.General, showing(1, 0))
	again(mark(s.Sam, board, 5).Action)
	s.skip(2 * time.Second)
	s.settled(board)
	stop()
	s.soleBoard(s.General, showing(1, 1))
}
