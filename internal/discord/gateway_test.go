package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/gorilla/websocket"

	"github.com/parlor/parlor/internal/chat"
)

// scripted is a gateway whose every frame the test writes.
type scripted struct {
	*fixture
	peers  chan *peer
	events chan string
	ended  chan error
	cancel context.CancelFunc

	mu                             sync.Mutex
	shards, concurrency, remaining int
}

type peer struct {
	t    *testing.T
	url  string
	conn *websocket.Conn
}

// sent is a frame from the bot.
type sent struct {
	Op int
	D  json.RawMessage
}

type greeting struct {
	Token     string
	Intents   int
	Compress  bool
	Shard     []int
	SessionID string `json:"session_id"`
	Seq       int
}

func newScripted(t *testing.T) *scripted {
	t.Parallel()
	s := &scripted{peers: make(chan *peer, 100), events: make(chan string, 100), ended: make(chan error, 1), shards: 1, concurrency: 1, remaining: 1000}
	s.fixture = newFixture(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/api/v10/gateway/bot" {
			s.mu.Lock()
			defer s.mu.Unlock()
			fmt.Fprintf(w, `{"url":"ws://%s/first","shards":%d,"session_start_limit":{"total":1000,"remaining":%d,"reset_after":20,"max_concurrency":%d}}`,
				r.Host, s.shards, s.remaining, s.concurrency)
			return
		}
		if conn, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
			_ = conn.SetReadDeadline(time.Now().Add(patience))
			s.peers <- &peer{t, r.URL.String(), conn}
		}
	})
	return s
}

func (s *scripted) listen(shards Shards) {
	ctx, cancel := context.WithCancel(context.Background())
	s.cancel = cancel
	note := func(words ...any) { s.events <- strings.TrimSpace(fmt.Sprintln(words...)) }
	done := make(chan struct{})
	go func() {
		defer close(done)
		s.ended <- s.Listen(ctx, shards, Events{
			Interaction: func(ix *chat.Interaction) {
				if ix.CustomID == "panic" {
					panic("a bug")
				}
				note(ix.Kind, ix.ID)
			},
			ChannelGone: func(guild, channel string) { note("gone", guild, channel) },
			GuildLeft:   func(guild string) { note("left", guild) },
			Connected:   func(up bool) { note("connected", up) },
		})
	}()
	s.t.Cleanup(func() { cancel(); receive(s.t, done) })
}

func (s *scripted) accept() *peer {
	s.t.Helper()
	p := receive(s.t, s.peers)
	s.t.Cleanup(func() { p.conn.Close() })
	return p
}

func (s *scripted) expect(events ...string) {
	s.t.Helper()
	for _, want := range events {
		if got := receive(s.t, s.events); got != want {
			s.t.Fatalf("event %q, want %q", got, want)
		}
	}
}

// connect plays the first handshake, which ends at sequence 1.
func (s *scripted) connect(intervalMS int) *peer {
	s.t.Helper()
	s.listen(Shards{})
	p := s.accept()
	p.hello(intervalMS, 2)
	s.ready(p)
	s.expect("connected true")
	return p
}

func (s *scripted) ready(p *peer) {
	p.dispatch(1, "READY", `{"session_id":"s1","resume_gateway_url":"ws`+strings.TrimPrefix(s.url, "http")+`/again","guilds":[]}`)
}

// resumed accepts a connection, and requires it to resume at that sequence.
func (s *scripted) resumed(sequence int) *peer {
	s.t.Helper()
	p := s.accept()
	if g := p.hello(slowBeat, 6); g.SessionID != "s1" || g.Seq != sequence || p.url != "/again?v=10&encoding=json" {
		s.t.Fatalf("resumed %q from %d at %s, want s1 from %d at /again", g.SessionID, g.Seq, p.url, sequence)
	}
	return p
}

const slowBeat = 600_000 // ms

func (p *peer) send(frame string) {
	p.t.Helper()
	if err := p.conn.WriteMessage(websocket.TextMessage, []byte(frame)); err != nil {
		p.t.Fatal(err)
	}
}

func (p *peer) dispatch(sequence int, event, data string) {
	p.t.Helper()
	p.send(fmt.Sprintf(`{"t":%q,"s":%d,"op":0,"d":%s}`, event, sequence, data))
}

func (p *peer) next(op int) json.RawMessage {
	p.t.Helper()
	var f sent
	if err := p.conn.ReadJSON(&f); err != nil || f.Op != op {
		p.t.Fatalf("got op %d, %v; want op %d", f.Op, err, op)
	}
	return f.D
}

func (p *peer) hello(intervalMS, wantOp int) (g greeting) {
	p.t.Helper()
	p.send(fmt.Sprintf(`{"op":10,"d":{"heartbeat_interval":%d}}`, intervalMS))
	if err := json.Unmarshal(p.next(wantOp), &g); err != nil {
		p.t.Fatal(err)
	}
	return g
}

func (p *peer) close(code int) {
	p.t.Helper()
	if err := p.conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(code, "")); err != nil {
		p.t.Fatal(err)
	}
}

// closeCode reads to the end.
func (p *peer) closeCode() int {
	for {
		if _, _, err := p.conn.ReadMessage(); err != nil {
			if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
				return closed.Code
			}
			return 0
		}
	}
}

func TestIdentifyAsksForGuildsAlone(t *testing.T) {
	s := newScripted(t)
	s.listen(Shards{})
	p := s.accept()
	if diff := cmp.Diff(greeting{Token: "Bot " + botToken, Intents: 1}, p.hello(slowBeat, 2)); diff != "" || p.url != "/first?v=10&encoding=json" {
		t.Error(p.url, diff)
	}
}

func TestEventsArriveInOrderAndFaultsStayLocal(t *testing.T) {
	s := newScripted(t)
	p := s.connect(slowBeat)
	p.next(1)
	for i, e := range [][2]string{
		{"GUILD_CREATE", `{"id":"7","channels":[{"id":"8"}],"roles":[null],"name":"` + strings.Repeat("x", 2*keptBytes) + `"}`},
		{"INTERACTION_CREATE", click("21", "a")},
		{"INTERACTION_CREATE", click("22", "panic")},
		{"INTERACTION_CREATE", `{"type":"new","id":"23","token":"` + ixToken + `"}`},
		{"INTERACTION_CREATE", `{"type":3}`},
		{"INTERACTION_CREATE", `{"broken`},
		{"GUILD_CREATE", `null`},
		{"NEWLY_INVENTED", `[1]`},
		{"CHANNEL_DELETE", `{"id":"8","guild_id":"7","type":0}`},
		{"THREAD_DELETE", `{"id":"9","guild_id":"7","type":11}`},
		{"GUILD_DELETE", `{"id":"7","unavailable":true}`},
		{"GUILD_DELETE", `{"id":"6"}`},
	} {
		p.send("null")
		p.dispatch(i+2, e[0], e[1])
	}
	s.expect("click 21", "unreadable 23", "gone 7 8", "gone 7 9", "left 6")
	p.send(`{"op":1}`)
	if got := string(p.next(1)); got != "13" {
		t.Errorf("heartbeat at sequence %s, want 13", got)
	}
}

func TestResumesWherePossible(t *testing.T) {
	for name, fault := range map[string]func(*peer){
		"dropped":        func(p *peer) { p.conn.Close() },
		"op 7":           func(p *peer) { p.send(`{"op":7,"d":null}`) },
		"op 9 resumable": func(p *peer) { p.send(`{"op":9,"d":true}`) },
		"1001":           func(p *peer) { p.close(1001) },
		"4000":           func(p *peer) { p.close(4000) },
		"4008":           func(p *peer) { p.close(4008) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newScripted(t)
			p := s.connect(slowBeat)
			p.dispatch(2, "INTERACTION_CREATE", click("21", "a"))
			s.expect("click 21")
			fault(p)
			if code := p.closeCode(); code == 1000 || code == 1001 {
				t.Errorf("closed with %d, which voids the session", code)
			}
			p = s.resumed(2)
			p.dispatch(3, "INTERACTION_CREATE", click("22", "a"))
			p.dispatch(4, "RESUMED", "null")
			s.expect("connected false", "click 22", "connected true")
			if got := string(p.next(1)); got != "4" {
				t.Errorf("heartbeat at sequence %s, want 4", got)
			}
		})
	}
}

func TestIdentifiesWhenTheSessionIsGone(t *testing.T) {
	for name, fault := range map[string]func(*peer){
		"op 9": func(p *peer) { p.send(`{"op":9,"d":false}`) },
		"4003": func(p *peer) { p.close(4003) },
		"4007": func(p *peer) { p.close(4007) },
		"4009": func(p *peer) { p.close(4009) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newScripted(t)
			p := s.connect(slowBeat)
			p.dispatch(50, "TYPING_START", "{}")
			fault(p)
			p = s.accept()
			p.hello(slowBeat, 2)
			s.ready(p)
			s.expect("connected false", "connected true")
			p.close(4000)
			s.resumed(1) // the new session's count, not the old one's
		})
	}
}

func TestSurvivesFramesOutOfTurn(t *testing.T) {
	s := newScripted(t)
	s.listen(Shards{})
	s.accept().send(`{"op":7}`) // in place of Hello
	p := s.accept()
	p.hello(slowBeat, 2)
	p.send(`{"op":7}`) // in place of READY
	p = s.accept()
	p.send(`{"op":11}`)
	p.send(`{"op":1}`)
	p.hello(slowBeat, 2)
	p.send(`{"op":11}`)
	p.send(`{"op":1}`)
	if got := string(p.next(1)); got != "null" {
		t.Errorf("heartbeat at sequence %s before any event", got)
	}
	s.ready(p)
	s.expect("connected true")
	p.send(`{"op":7}`)
	s.resumed(1).send(`{"op":7}`) // in place of RESUMED
	s.resumed(1).dispatch(2, "RESUMED", "{}")
	s.expect("connected false", "connected true")
}

func TestHeartbeatsLastUntilOneIsNotAcknowledged(t *testing.T) {
	s := newScripted(t)
	p := s.connect(500)
	for range 7 {
		p.next(1)
		p.send(`{"op":11}`)
	}
	if code := p.closeCode(); code != websocket.CloseServiceRestart {
		t.Errorf("closed with %d", code)
	}
	s.resumed(1)
}

func TestSilentHandshakeIsAbandoned(t *testing.T) {
	s := newScripted(t)
	s.waits.handshake, s.waits.identify = 200*time.Millisecond, time.Hour // no identify is sent, so none is paced
	s.listen(Shards{})
	if code := s.accept().closeCode(); code != websocket.CloseServiceRestart {
		t.Errorf("closed with %d", code)
	}
	s.accept()
}

func TestFailingResumesTryTheMainAddressThenIdentify(t *testing.T) {
	s := newScripted(t)
	s.connect(slowBeat).close(4000)
	for range maxFailedResumes {
		s.resumed(1).conn.Close()
	}
	for range maxFailedResumes {
		p := s.accept()
		if p.hello(slowBeat, 6); !strings.HasPrefix(p.url, "/first") {
			t.Errorf("resumed at %s", p.url)
		}
		p.conn.Close()
	}
	s.accept().hello(slowBeat, 2)
}

func TestFlappingBacksOff(t *testing.T) {
	s := newScripted(t)
	s.waits.reconnect = 10 * time.Millisecond
	p := s.connect(slowBeat)
	for n, least := range []time.Duration{0, 10, 20, 40, 80} {
		start := time.Now()
		p.close(4000)
		p = s.resumed(n + 1)
		if took := time.Since(start); took < least*time.Millisecond {
			t.Errorf("reconnection %d came after %v, want at least %d ms", n, took, least)
		}
		p.dispatch(n+2, "RESUMED", "{}")
	}
}

func TestFatalCloseCodesSayTheRemedy(t *testing.T) {
	for code, remedy := range map[int]string{
		4004: "DISCORD_TOKEN", 4010: "discord.shard_ids", 4011: "raise discord.shard_count", 4012: "upgrade", 4013: "upgrade", 4014: "portal",
	} {
		for _, early := range []bool{true, false} {
			t.Run(fmt.Sprint(code, early), func(t *testing.T) {
				s := newScripted(t)
				s.listen(Shards{})
				p := s.accept()
				p.hello(slowBeat, 2)
				if !early {
					s.ready(p)
				}
				p.close(code)
				err := receive(t, s.ended)
				if err == nil || !strings.Contains(err.Error(), remedy) || errors.Is(err, ErrBadToken) != (code == 4004) || len(s.peers) > 0 {
					t.Errorf("got %v and %d more connections", err, len(s.peers))
				}
			})
		}
	}
}

func TestShardsIdentifyInTurn(t *testing.T) {
	s := newScripted(t)
	s.shards, s.concurrency, s.waits.identify = 4, 2, 60*time.Millisecond
	s.listen(Shards{})
	var readied time.Time
	for _, want := range [][]int{{0, 1}, {2, 3}} {
		pair := []*peer{s.accept(), s.accept()} // both connect before either is ready
		var got []int
		for _, p := range pair {
			shard := p.hello(slowBeat, 2).Shard
			if got = append(got, shard[0]); shard[1] != 4 {
				t.Errorf("identified as %v", shard)
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) || time.Since(readied) < s.waits.identify || len(s.events) > 0 {
			t.Fatalf("shards %v after %v and %d events, want %v", got, time.Since(readied), len(s.events), want)
		}
		readied = time.Now()
		s.ready(pair[0])
		s.ready(pair[1])
	}
	s.expect("connected true")
}

func TestRunsOnlyItsOwnShards(t *testing.T) {
	s := newScripted(t)
	s.listen(Shards{Count: 3, IDs: []int{2}})
	p := s.accept()
	if shard := p.hello(slowBeat, 2).Shard; !slices.Equal(shard, []int{2, 3}) {
		t.Errorf("identified as %v", shard)
	}
	s.ready(p)
	s.expect("connected true")

	for _, bad := range []Shards{{Count: -1}, {IDs: []int{0}}, {2, []int{2}}, {2, []int{-1}}, {2, []int{1, 1}}} {
		if err := s.Listen(t.Context(), bad, Events{}); err == nil || !strings.Contains(err.Error(), "discord.shard_") {
			t.Errorf("%v: %v", bad, err)
		}
	}
}

func TestWaitsOutASpentQuota(t *testing.T) {
	s := newScripted(t)
	s.remaining = 0
	s.listen(Shards{})
	s.logged.await(t, "daily quota", 2)
	if len(s.peers) > 0 {
		t.Fatal("connected with the quota spent")
	}
	s.mu.Lock()
	s.remaining = 1000
	s.mu.Unlock()
	s.accept().hello(slowBeat, 2)
}

func TestShardsDoNotShareTheLastIdentify(t *testing.T) {
	s := newScripted(t)
	s.shards, s.concurrency, s.remaining = 2, 2, 1
	s.listen(Shards{})
	s.accept().hello(slowBeat, 2)
	s.logged.await(t, "daily quota", 3)
	if len(s.peers) > 0 {
		t.Error("both connected")
	}
}

func TestListenEndsWithItsContext(t *testing.T) {
	for name, reach := range map[string]func(*scripted){
		"before Hello": func(s *scripted) { s.listen(Shards{}); s.accept() },
		"before READY": func(s *scripted) { s.listen(Shards{}); s.accept().hello(slowBeat, 2) },
		"ready":        func(s *scripted) { s.connect(slowBeat) },
		"in a queue":   func(s *scripted) { s.listen(Shards{Count: 2}); s.accept() },
		"backing off": func(s *scripted) {
			s.waits.reconnect = time.Hour
			p := s.connect(slowBeat)
			p.send(`{"op":9,"d":false}`)
			p.closeCode()
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScripted(t)
			reach(s)
			s.cancel()
			if err := receive(t, s.ended); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestListenEndsDuringASilentUpgrade(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	f := newFixture(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/socket" {
			cancel()
			<-r.Context().Done()
		}
		fmt.Fprintf(w, `{"url":"ws://%s/socket","session_start_limit":{"total":1000,"remaining":1000}}`, r.Host)
	})
	ended := make(chan error)
	go func() { ended <- f.Listen(ctx, Shards{}, Events{}) }()
	if err := receive(t, ended); err != nil {
		t.Error(err)
	}
}

func TestListenOutlastsAnOutageButNotABadToken(t *testing.T) {
	f := newFixture(t, inTurn(append(slices.Repeat([]answer{{status: 503}}, 2*maxAttempts), badToken)...))
	if err := f.Listen(t.Context(), Shards{}, Events{}); !errors.Is(err, ErrBadToken) {
		t.Error(err)
	}
}
