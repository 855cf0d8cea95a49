package playground_test

import (
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
)

// socket is a gateway client that is driven by hand.
type socket struct {
	t    testing.TB
	conn *websocket.Conn
}

type frame struct {
	Op, S int
	T     string
	D     json.RawMessage
}

func dialOnly(t testing.TB, w *playtest.World) socket {
	t.Helper()
	conn, resp, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(w.URL(), "http")+"/gateway/?v=10&encoding=json", nil)
	if err != nil {
		t.Fatal(err)
	}
	resp.Body.Close()
	t.Cleanup(func() { conn.Close() })
	return socket{t, conn}
}

func dial(t testing.TB, w *playtest.World) socket {
	t.Helper()
	s := dialOnly(t, w)
	s.expect(10, "")
	return s
}

func (s socket) read() (frame, error) {
	var f frame
	err := errors.Join(s.conn.SetReadDeadline(time.Now().Add(time.Minute)), s.conn.ReadJSON(&f))
	return f, err
}

func (s socket) expect(op int, event string) frame {
	s.t.Helper()
	f, err := s.read()
	if err != nil || f.Op != op || f.T != event {
		s.t.Fatalf("got op %d %q (%v), want op %d %q", f.Op, f.T, err, op, event)
	}
	return f
}

func (s socket) expectClose(code int) {
	s.t.Helper()
	_, err := s.read()
	if closed, ok := errors.AsType[*websocket.CloseError](err); !ok || closed.Code != code {
		s.t.Fatalf("got %v, want close code %d", err, code)
	}
}

func (s socket) send(format string, args ...any) socket {
	s.t.Helper()
	if err := s.conn.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, format, args...)); err != nil {
		s.t.Fatal(err)
	}
	return s
}

func (s socket) identify(token string, intents, shard, shards int) socket {
	return s.send(`{"op":2,"d":{"token":%q,"intents":%d,"properties":{"os":"test"},"shard":[%d,%d]}}`, token, intents, shard, shards)
}

// login identifies as shard 0 with no intents, and returns the session's id.
func (s socket) login(shards int) string {
	s.t.Helper()
	var ready struct {
		SessionID string `json:"session_id"`
	}
	if err := json.Unmarshal(s.identify(playground.Token, 0, 0, shards).expect(0, "READY").D, &ready); err != nil {
		s.t.Fatal(err)
	}
	return ready.SessionID
}

func (s socket) resume(session string, seq int) socket {
	return s.send(`{"op":6,"d":{"token":%q,"session_id":%q,"seq":%d}}`, playground.Token, session, seq)
}

func (s socket) expectInteraction(a *playground.Action) frame {
	s.t.Helper()
	a.Excuse()
	f := s.expect(0, "INTERACTION_CREATE")
	equal(s.t, "it is the interaction", strings.Contains(string(f.D), a.Token), true)
	return f
}

func TestResumeReplaysWhatWasMissed(t *testing.T) {
	a, w := startAPI(t, playtest.Relaxed())
	s := dial(t, w)
	session, seq := s.login(1), 1
	for _, fault := range []func(){
		w.DropGateway,
		w.SilenceGateway,
		func() { w.RequestReconnect(); s.expect(7, "") },
		func() { w.InvalidateSessions(true); s.expect(9, "") },
		func() { w.CloseGateway(4000); s.expectClose(4000) },
	} {
		fault()
		equal(t, "ready", w.Stats().Ready, false)
		missed := a.command()
		s = dial(t, w).resume(session, seq)
		equal(t, "sequence", s.expectInteraction(missed).S, seq+1)
		seq = s.expect(0, "RESUMED").S
		s.send(`{"op":1,"d":%d}`, seq).expect(11, "")
		w.RequestHeartbeat()
		s.expect(1, "")
	}
	equal(t, "identifies", w.Stats().Identifies, 1)
}

func TestSomeEndingsForbidResuming(t *testing.T) {
	_, w := startAPI(t, playtest.Relaxed())
	for _, end := range []func(socket){
		func(socket) { w.InvalidateSessions(false) },
		func(socket) { w.CloseGateway(4009) },
		func(s socket) {
			_ = s.conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(1000, ""))
			w.Until(func(s playground.Stats) bool { return !s.Ready })
		},
	} {
		s := dial(t, w)
		session := s.login(1)
		end(s)
		equal(t, "resumable", string(dial(t, w).resume(session, 1).expect(9, "").D), "false")
	}
}

func TestHandshakes(t *testing.T) {
	a, w := startAPI(t, playground.Options{IdentifiesUsed: 999, NoRateLimits: true})
	w.SpoilHandshakes(playground.Handshake{ReconnectForHello: true}, playground.Handshake{ReconnectForReady: true}, playground.Handshake{CloseCode: 4011})
	dialOnly(t, w).expect(7, "")
	dial(t, w).identify(playground.Token, 0, 0, 1).expect(7, "")
	dial(t, w).identify(playground.Token, 0, 0, 1).expectClose(4011)
	dial(t, w).identify("wrong", 0, 0, 1).expectClose(4004)
	dial(t, w).identify(playground.Token, 1<<15, 0, 1).expectClose(4014)
	a.violated("privileged")
	dial(t, w).identify(playground.Token, 0, 2, 2).expectClose(4010)
	a.violated("no shard")

	dial(t, w).login(1)
	equal(t, "the quota is reported", strings.Contains(a.want(200, 0, "GET", "/gateway/bot", "").raw, `"remaining":0`), true)
	dial(t, w).identify(playground.Token, 0, 0, 1).expectClose(4004)
	a.violated("used up")
}

func TestShardsGetTheirOwnServers(t *testing.T) {
	_, w := startAPI(t, playground.Options{Shards: 2, MaxConcurrency: 2, AnswerWithin: time.Minute})
	s := w.Server
	zero, one, hasty := dial(t, w), dial(t, w), dial(t, w)
	zero.login(2)
	hasty.identify(playground.Token, 0, 0, 2).expect(9, "")
	equal(t, "ready with one shard of two", w.Stats().Ready, false)
	one.identify(playground.Token, 1, 1, 2).expect(0, "READY")
	equal(t, "its server", strings.Contains(string(one.expect(0, "GUILD_CREATE").D), "Puzzle Club"), true)
	w.Ready()

	s.Games.Delete() // shard 0 has no intent to hear of it
	one.expectInteraction(must(s.Alex.Slash(s.Lobby, "go", nil)))
	zero.expectInteraction(must(s.Alex.Slash(s.General, "go", nil)))
	zero.expectInteraction(must(s.Kai.Slash(s.Kai.DM(), "go", nil)))
	s.Arena.AddThread("new").Delete()
	s.Arena.Delete()
	s.Away.Remove(s.Bot)
	for _, event := range []string{"THREAD_CREATE", "THREAD_DELETE", "CHANNEL_DELETE", "GUILD_DELETE"} {
		one.expect(0, event)
	}
}

func TestEndpointsTakeTurns(t *testing.T) {
	_, w := startAPI(t, playtest.Relaxed())
	key := ed25519.PublicKey(must(hex.DecodeString(w.PublicKey())))
	endpoint := func(name string, verify bool) *httptest.Server {
		server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
			out.Header().Set("Content-Type", "application/json")
			switch {
			case verify && !discordgo.VerifyInteraction(r, key):
				out.WriteHeader(http.StatusUnauthorized)
			case strings.Contains(string(must(io.ReadAll(r.Body))), `"token":"ping"`):
				fmt.Fprint(out, `{"type":1}`)
			default:
				fmt.Fprintf(out, `{"type":4,"data":{"content":%q,%s}}`, name, silent)
			}
		}))
		t.Cleanup(server.Close)
		return server
	}
	first, second := endpoint("first", true), endpoint("second", true)
	equal(t, "a sound endpoint", w.CheckEndpoint(t.Context(), first.URL), nil)
	equal(t, "a careless endpoint passes", w.CheckEndpoint(t.Context(), endpoint("careless", false).URL) == nil, false)
	equal(t, "setting", w.SetEndpoints(first.URL, second.URL), nil)
	w.Ready()
	w.Alex.Slash("go").Public("first")
	w.Alex.Slash("go").Public("second")
}

// BenchmarkClick is a click and its update, with the cost of a bare client in it.
func BenchmarkClick(b *testing.B) {
	a, w := startAPI(b, playground.Options{NoRateLimits: true, NoCallLog: true, AnswerWithin: time.Minute})
	var rows []string
	for r := range 3 {
		cell := `{"type":2,"style":2,"custom_id":"1:0123456789abcdef:%d:%d","emoji":{"name":"⭕"}}`
		rows = append(rows, fmt.Sprintf(`{"type":1,"components":[`+cell+`,`+cell+`,`+cell+`]}`, r, 0, r, 1, r, 2))
	}
	board := `"content":"## Tic-tac-toe\n❌ **Alex** and ⭕ **Sam**\n<@1> to move <t:1:R>","components":[` + strings.Join(rows, ",") + `]`
	m, s := a.send(w.General.ID, board), dial(b, w)
	s.login(1)
	var draining sync.WaitGroup
	draining.Go(func() {
		for err := error(nil); err == nil; {
			_, _, err = s.conn.NextReader()
		}
	})
	b.ReportAllocs()
	for b.Loop() {
		a.want(204, 0, "POST", callback(must(w.Server.Sam.Click(m, "⭕"))), `{"type":7,"data":{`+board+`,`+silent+`}}`)
	}
	w.Close()
	draining.Wait()
}
