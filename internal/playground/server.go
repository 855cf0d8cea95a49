package playground

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"
)

// Token is the only bot token that the stand-in accepts.
const Token = "MTA0ODU3NjAwMDAwMDAwMDAwMA.parlor.stand-in-token-that-is-no-secret"

// Options configures a stand-in. The zero value is as strict as Discord.
type Options struct {
	// Addr must be on loopback. The default is a free port of 127.0.0.1.
	Addr string
	// Now is the clock for ids, token lifetimes and message ages.
	Now func() time.Time
	// AnswerWithin replaces the 3 s that a first answer may take.
	AnswerWithin time.Duration
	// NoRateLimits lifts the limits on REST calls and the pace of identifies.
	NoRateLimits bool
	// Latency is added to each REST round trip, half on either leg, with up to
	// Jitter more, drawn from Seed.
	Latency, Jitter time.Duration
	Seed            uint64

	// Shards is the count that /gateway/bot advises, and MaxConcurrency how many
	// of them may identify at once. Both default to 1.
	Shards, MaxConcurrency int
	// NoUserInstalls switches User Install off, as the developer portal can.
	NoUserInstalls bool
	// IdentifiesUsed is how much of the day's 1,000 is gone at the start.
	IdentifiesUsed int
	// Heartbeat is the interval that the gateway asks for, by default 41.25 s.
	Heartbeat time.Duration

	// History is how many public messages a channel keeps, and how many private
	// ones. The default is 1,000.
	History int
	// NoCallLog leaves Calls empty, for load.
	NoCallLog bool
	// Inspect sees each REST call. An error is recorded as a violation.
	Inspect func(Call) error
	// OnViolation is told of each violation. It must not call the Server.
	OnViolation func(Violation)
}

// Server is a running stand-in.
type Server struct {
	World

	opts    Options
	addr    string
	http    *http.Server
	client  *http.Client
	key     ed25519.PrivateKey
	closing context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup
	visited context.Context
	visit   context.CancelFunc

	// mu guards the rest, and all that changes in a Guild, Channel, Person,
	// Action or session.
	mu       sync.Mutex
	changed  signal
	rand     *rand.Rand
	lastID   uint64
	fixtures uint64

	guilds   []*Guild
	people   []*Person
	guildOf  map[string]*Guild
	personOf map[string]*Person
	channels map[string]*Channel
	// conversations are the DMs between people.
	conversations []*Channel
	commands      map[string][]command // by guild id, or "" for the global ones
	emoji         appEmoji

	grants   recent[*grant]
	nonces   recent[*Message]
	forms    recent[*Action] // open in the web client, by the id of the action
	pending  map[*Action]struct{}
	thinking map[string]*Action // by the id of the placeholder

	crowd *crowd // nil without a [Simulation]

	gateway   gateway
	endpoints []string
	turn      int // the endpoint that is next

	fault      func(Call) Fault
	global     window
	refusals   window
	calls      []Call
	violations []Violation
	stats      Stats
}

// Start listens on loopback and serves until Close.
func Start(opts Options) (*Server, error) {
	opts.Addr = cmp.Or(opts.Addr, "127.0.0.1:0")
	opts.AnswerWithin = cmp.Or(opts.AnswerWithin, 3*time.Second)
	opts.Shards = cmp.Or(opts.Shards, 1)
	opts.MaxConcurrency = cmp.Or(opts.MaxConcurrency, 1)
	opts.Heartbeat = cmp.Or(opts.Heartbeat, 41250*time.Millisecond)
	opts.History = cmp.Or(opts.History, 1000)
	if opts.Now == nil {
		opts.Now = time.Now
	}
	if !isLoopback(opts.Addr) {
		return nil, fmt.Errorf("the playground listens on loopback only, such as 127.0.0.1:8080, not on %q", opts.Addr)
	}
	listener, err := net.Listen("tcp", opts.Addr)
	if err != nil {
		return nil, err
	}
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		listener.Close()
		return nil, fmt.Errorf("make the playground's signing key: %w", err)
	}
	s := &Server{
		opts:     opts,
		addr:     listener.Addr().String(),
		client:   &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 512}},
		key:      key,
		rand:     rand.New(rand.NewPCG(opts.Seed, 0)),
		guildOf:  map[string]*Guild{},
		personOf: map[string]*Person{},
		channels: map[string]*Channel{},
		commands: map[string][]command{},
		grants:   recent[*grant]{limit: 100_000},
		nonces:   recent[*Message]{limit: 10_000},
		forms:    recent[*Action]{limit: 100},
		pending:  map[*Action]struct{}{},
		thinking: map[string]*Action{},
		gateway:  gateway{links: map[*link]struct{}{}, identified: map[int]time.Time{}},
	}
	s.closing, s.stop = context.WithCancel(context.Background())
	s.visited, s.visit = context.WithCancel(context.Background())
	s.populate()

	mux := http.NewServeMux()
	s.routeREST(mux)
	s.routeWeb(mux)
	mux.HandleFunc("GET /gateway", s.serveGateway)
	mux.HandleFunc("GET /gateway/", s.serveGateway)
	s.http = &http.Server{Handler: localOnly(mux), ReadHeaderTimeout: time.Minute}
	s.workers.Go(func() { _ = s.http.Serve(listener) }) // it ends only by Close
	return s, nil
}

// Close stops the stand-in. Interactions that still wait for an answer are
// recorded as unanswered.
func (s *Server) Close() {
	s.mu.Lock()
	s.stop()
	for a := range s.pending {
		s.abandon(a)
	}
	for id, a := range s.thinking {
		if !a.excused {
			s.violate(Unanswered, "%s was left thinking", a.what)
		}
		delete(s.thinking, id)
	}
	for l := range s.gateway.links {
		s.unlink(l)
	}
	s.mu.Unlock()
	s.http.Close()
	s.workers.Wait()
	s.client.CloseIdleConnections()
}

// URL is the address of the web client.
func (s *Server) URL() string { return "http://" + s.addr }

// Visited is closed once the web client has been opened or used.
func (s *Server) Visited() <-chan struct{} { return s.visited.Done() }

// APIURL is the root of the REST API, without a version.
func (s *Server) APIURL() string { return s.URL() + "/api" }

// localOnly keeps other sites out: a foreign Host is DNS rebinding, and a
// foreign Origin is a page that scripts the visitor's browser.
func localOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin := r.Header.Get("Origin")
		if !isLoopback(r.Host) || origin != "" && origin != "http://"+r.Host {
			http.Error(w, "The playground answers only its own page, on a loopback address.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func isLoopback(hostPort string) bool {
	host, _, err := net.SplitHostPort(hostPort)
	if err != nil {
		host = hostPort
	}
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}

// An id holds the milliseconds since epoch above its lowest timeShift bits.
const (
	epoch     = 1420070400000
	timeShift = 22
)

// newID gives a rising id that holds the present time.
func (s *Server) newID() string {
	s.lastID = max(s.lastID+1, uint64(max(0, s.opts.Now().UnixMilli()-epoch))<<timeShift)
	return strconv.FormatUint(s.lastID, 10)
}

// fixedID gives the nth id of things that must be the same in every run.
func fixedID(n uint64) string { return strconv.FormatUint((250_000_000_000+n)<<timeShift, 10) }

// sleep waits for d of real time, or until the stand-in closes.
func (s *Server) sleep(d time.Duration) {
	if d <= 0 {
		return
	}
	select {
	case <-time.After(d):
	case <-s.closing.Done():
	}
}
