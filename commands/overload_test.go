package commands

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/discord"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/ui/live"
	"github.com/parlor/parlor/internal/wiring"
)

// A refusal that took an acknowledgement first would add to the overload.
func TestAClickThatIsTurnedAwayTakesAtMostOneCall(t *testing.T) {
	const privateReply = 4
	for name, c := range map[string]struct {
		overload func(*gate)
		outcome  wiring.Outcome
		calls    []int
	}{
		"busy":     {func(g *gate) { g.handling.Add(maxHandling) }, wiring.Busy, []int{privateReply}},
		"hopeless": {func(g *gate) { g.line.waiting.Add(shortLine) }, wiring.Unanswered, nil},
	} {
		t.Run(name, func(t *testing.T) {
			r, calls := recordedRouter(t)
			outcome := make(chan wiring.Outcome, 1)
			r.observe = func(_ chat.Kind, o wiring.Outcome, _ time.Duration) { outcome <- o }
			release := r.gate.line.hold(t)
			go r.handle(t.Context(), &chat.Interaction{
				ID: "1", Token: "token", Kind: chat.KindClick, MessageID: "2", Received: time.Now().Add(-time.Minute),
			})
			for r.gate.line.waiting.Load() == 0 {
				runtime.Gosched()
			}
			c.overload(&r.gate)
			release()
			if got := <-outcome; got != c.outcome || !slices.Equal(calls(), c.calls) {
				t.Errorf("%s after callbacks of types %v, want %s after %v", got, calls(), c.outcome, c.calls)
			}
		})
	}
}

// recordedRouter has no handlers. It calls a server that notes each callback's type.
func recordedRouter(t *testing.T) (r *router, calls func() []int) {
	var (
		mu    sync.Mutex
		types []int
	)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		var callback struct{ Type int }
		if err := json.NewDecoder(req.Body).Decode(&callback); err != nil {
			t.Error(err)
		}
		mu.Lock()
		defer mu.Unlock()
		types = append(types, callback.Type)
		_, _ = w.Write([]byte(`{"interaction":{"response_message_id":"3"}}`))
	}))
	t.Cleanup(server.Close)
	client, err := discord.New(discord.Options{Token: "token", APIURL: server.URL})
	if err != nil {
		t.Fatal(err)
	}
	log := slog.New(slog.DiscardHandler)
	courier := live.New(live.Options{Client: client, Clock: clock.System{}, Log: log, Patience: time.Second})
	return &router{courier: courier, clock: clock.System{}, log: log}, func() []int {
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(types)
	}
}
