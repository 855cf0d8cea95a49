package discord

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"log"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/parlor/parlor/internal/chat"
)

const (
	botToken = "bot.s3cret"
	ixToken  = "interaction-s3cret"
	// patience is how long a test waits for what should come at once.
	patience = 30 * time.Second
)

// TestMain fails the run if discordgo logs anything or a goroutine is left.
func TestMain(m *testing.M) {
	var library lockedBuffer
	log.SetOutput(&library)
	code := m.Run()
	if strings.Contains(library.String(), "[DG") {
		fmt.Println("discordgo logged:", library.String())
		code = 1
	}
	if flag.Lookup("test.fuzz").Value.String() == "" { // fuzzing leaves a signal handler
		err := goleak.Find()
		for start := time.Now(); err != nil && time.Since(start) < patience; {
			err = goleak.Find()
		}
		if err != nil {
			fmt.Println(err)
			code = 1
		}
	}
	os.Exit(code)
}

type lockedBuffer struct {
	mu      sync.Mutex
	b       bytes.Buffer
	written chan struct{} // closed by the next write
}

func (l *lockedBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.written != nil {
		close(l.written)
		l.written = nil
	}
	return l.b.Write(p)
}

// await waits until a text has been written n times.
func (l *lockedBuffer) await(t *testing.T, text string, n int) {
	t.Helper()
	for {
		written := make(chan struct{})
		l.mu.Lock()
		l.written = written
		seen := strings.Count(l.b.String(), text)
		l.mu.Unlock()
		if seen >= n {
			return
		}
		receive(t, written)
	}
}

func (l *lockedBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.b.String()
}

// fixture is a Client, as if logged in, of a server that the test writes.
type fixture struct {
	*Client
	t      *testing.T
	url    string
	logged lockedBuffer
	// arrivals gains a dot for each request.
	arrivals lockedBuffer

	seenMu sync.Mutex
	seen   []seen
}

type seen struct {
	line, body string // line is the method and the URL after the version
	header     http.Header
	at         time.Time
}

func newFixture(t *testing.T, handle http.HandlerFunc) *fixture {
	f := &fixture{t: t}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		f.seenMu.Lock()
		f.seen = append(f.seen, seen{r.Method + " " + strings.TrimPrefix(r.URL.String(), "/api/v10"), string(body), r.Header, time.Now()})
		f.seenMu.Unlock()
		fmt.Fprint(&f.arrivals, ".")
		handle(w, r)
	}))
	t.Cleanup(server.Close)
	f.url = server.URL
	f.Client = newQuickClient(t, " Bot "+botToken+"\n", server.URL+"/api/", &f.logged)
	f.appID = "1"
	return f
}

// newQuickClient shortens the waits between attempts, and lengthens the limits
// on them so that a slow machine never trips one. It fails a test that logs a token.
func newQuickClient(t *testing.T, token, apiURL string, logged *lockedBuffer) *Client {
	c, err := New(Options{Token: token, APIURL: apiURL, Log: slog.New(slog.NewTextHandler(logged, &slog.HandlerOptions{Level: slog.LevelDebug}))})
	if err != nil {
		t.Fatal(err)
	}
	c.waits = waits{
		callback: time.Hour, call: time.Hour, login: time.Hour, lookup: time.Hour, handshake: time.Hour, stable: time.Hour, ban: time.Minute, patience: patience,
		retry: time.Millisecond, window: time.Millisecond, reconnect: time.Millisecond, identify: time.Millisecond,
	}
	t.Cleanup(func() {
		c.Close()
		if text := logged.String(); strings.Contains(text, c.token) || strings.Contains(text, ixToken) {
			t.Errorf("a token is in the log:\n%s", text)
		}
	})
	return c
}

func (f *fixture) requests() []seen {
	f.seenMu.Lock()
	defer f.seenMu.Unlock()
	return f.seen[:len(f.seen):len(f.seen)]
}

// answer is a scripted response. Status 0 drops the connection, and hang never answers.
type answer struct {
	status int
	body   string
	header map[string]string
	hang   bool
}

var (
	success  = answer{status: 200, body: `{"id":"55","interaction":{"response_message_id":"55"}}`}
	badToken = coded(401, 0)
)

func coded(status, code int) answer {
	return answer{status: status, body: fmt.Sprintf(`{"code":%d,"message":"no"}`, code)}
}

// inTurn gives the answers in order, and then the last for ever.
func inTurn(answers ...answer) http.HandlerFunc {
	var n atomic.Int64
	return func(w http.ResponseWriter, r *http.Request) {
		a := answers[min(int(n.Add(1)), len(answers))-1]
		if a.hang {
			<-r.Context().Done()
		}
		if a.status == 0 {
			panic(http.ErrAbortHandler)
		}
		for name, value := range a.header {
			w.Header().Set(name, value)
		}
		w.WriteHeader(a.status)
		_, _ = io.WriteString(w, a.body)
	}
}

func receive[T any](t *testing.T, c <-chan T) T {
	t.Helper()
	select {
	case v := <-c:
		return v
	case <-time.After(patience):
		t.Fatal("nothing came")
		panic("unreachable")
	}
}

// outlastBan repeats a call until it works. It calls twice for each pause of the
// Client's, so that a call which ignored the pause would show.
func outlastBan(t *testing.T, c *Client, call call) {
	t.Helper()
	for n := range 20 {
		if _, err := call(t.Context(), c); err == nil {
			return
		}
		if n%2 == 1 {
			_ = sleep(t.Context(), c.limits.wait(globalBucket)) // the test's context outlasts it
		}
	}
	t.Fatal("the ban never lifted")
}

// clicked is an interaction with time to spare.
func clicked() *chat.Interaction {
	return &chat.Interaction{
		ID: "2", Token: ixToken, Kind: chat.KindClick, Channel: chat.Channel{ID: "3"}, MessageID: "4", Received: time.Now().Add(patience),
	}
}

func click(id, control string) string {
	return fmt.Sprintf(`{"id":%q,"token":%q,"type":3,"channel":{"id":"3","type":1},"user":{"id":"5"},"message":{"id":"4"},"data":{"custom_id":%q}}`,
		id, ixToken, control)
}
