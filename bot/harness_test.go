package bot

import (
	"bytes"
	"context"
	"io"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/connect4"
	"github.com/parlor/parlor/games/mastermind"
	"github.com/parlor/parlor/games/needle"
	"github.com/parlor/parlor/games/tictactoe"
	"github.com/parlor/parlor/internal/ops/config"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/testing/clocktest"
	"github.com/parlor/parlor/internal/ui/control"
)

type (
	Message = playtest.Message
	Args    = playtest.Args
)

var has = playtest.Has

// stage is the whole bot, in this process, on a real store and a stand-in for
// Discord that share a clock. A test fails if the bot logs an error that the
// test has not called for with logged.
type stage struct {
	*playtest.World
	t     *testing.T
	clock *clocktest.Clock
	log   *logBook
	// bot is the present run, and prepare adjusts each run before it starts.
	bot     *service
	prepare []func(*service)
	path    string
	stop    func()
}

func usualGames() []games.Game {
	return []games.Game{tictactoe.New(), mastermind.New(), needle.New(), connect4.New()}
}

// setting adjusts a stage before it starts.
type setting func(*stage, *playground.Options)

func standIn(adjust func(*playground.Options)) setting {
	return func(_ *stage, o *playground.Options) { adjust(o) }
}

func eachRun(adjust func(*service)) setting {
	return func(s *stage, _ *playground.Options) { s.prepare = append(s.prepare, adjust) }
}

// deferring has slow handlers deferred as soon as they are in production.
func deferring() setting { return eachRun(func(s *service) { s.patience = patience }) }

// alsoHosting adds games to the usual ones.
func alsoHosting(more ...games.Game) setting {
	return eachRun(func(s *service) { s.hosted = append(s.hosted, more...) })
}

// open starts a stage, and marks the test as parallel.
func open(t *testing.T, settings ...setting) *stage {
	t.Helper()
	t.Parallel()
	return openNow(t, settings...)
}

// openNow starts a stage before the parallel tests run.
func openNow(t *testing.T, settings ...setting) *stage {
	t.Helper()
	s := &stage{t: t, clock: new(clocktest.Clock), log: new(logBook), path: filepath.Join(t.TempDir(), "parlor.db")}
	options := playtest.Relaxed()
	options.Now = s.clock.Now
	for _, adjust := range settings {
		adjust(s, &options)
	}
	s.World = playtest.Start(t, options)
	t.Cleanup(func() {
		s.stop()
		if errors := s.log.unexpected(); len(errors) > 0 {
			t.Errorf("the bot logged errors:\n%s", strings.Join(errors, ""))
		} else if t.Failed() {
			t.Logf("the bot's log:\n%s", s.log)
		}
	})
	s.start()
	return s
}

func (s *stage) start() {
	s.t.Helper()
	s.stop = func() {}
	cfg, err := config.Resolve(Config{
		Discord: DiscordConfig{Token: playground.Token, APIURL: s.APIURL()},
		Storage: StorageConfig{Path: s.path},
		Boards:  BoardsConfig{Style: config.PlainBoards},
	})
	if err != nil {
		s.t.Fatal(err)
	}
	bot := newService(cfg, usualGames())
	bot.clock, bot.log, bot.out = s.clock, newLogger(s.log, LogConfig{Level: "debug"}), io.Discard
	// The stand-in is relaxed, so a loaded machine need not change the kind of an answer,
	// or have one sent again.
	bot.patience, bot.callbackWait = time.Minute, time.Minute
	for _, adjust := range s.prepare {
		adjust(bot)
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := bot.run(ctx); err != nil {
			s.t.Errorf("the bot failed: %v", err)
		}
	}()
	s.bot, s.stop = bot, func() { cancel(); <-done }
	s.Ready()
	s.eventually("the bot is connected", bot.connected.Load)
	// A restart would take a clock that was never stored for a lost one, and set it back.
	s.eventually("the match clock is stored", func() (stored bool) {
		s.read(func(tx *records.Tx) { stored = records.UptimeKey.Exists(tx) })
		return stored
	})
}

// restart stops the bot and starts it again, with nothing left in memory.
func (s *stage) restart() {
	s.t.Helper()
	s.stop()
	s.DropGateway()
	s.start()
}

// skip moves the clock ahead.
func (s *stage) skip(d time.Duration) { s.clock.Skip(d) }

// eventually waits for something that the stand-in cannot see.
func (s *stage) eventually(what string, holds func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("it never came about that %s", what)
		}
	}
}

// read looks into the store.
func (s *stage) read(look func(*records.Tx)) {
	s.t.Helper()
	if err := records.View(s.t.Context(), s.bot.store, func(tx *records.Tx) error { look(tx); return nil }); err != nil {
		s.t.Fatal(err)
	}
}

// matchID reads from a message's controls which match they belong to.
func (s *stage) matchID(m Message) string {
	s.t.Helper()
	controls := m.Controls()
	if len(controls) == 0 {
		s.t.Fatalf("there is no control on\n%s", m)
	}
	id, _ := control.Parse(controls[0].CustomID)
	return id.Arg(0)
}

// stored returns the match of a message as it is on disk, or nil.
func (s *stage) stored(m Message) (match *records.Match) {
	s.t.Helper()
	s.read(func(tx *records.Tx) {
		if match = records.MatchKey(s.matchID(m)).Get(tx); match != nil {
			match.NoteRedrawn(tx)
		}
	})
	return match
}

// settled waits until the match of a message is owed nothing more, and the bot has heard
// back from all its calls. A paint that it has yet to hear of would be followed by another,
// if the match moved on.
func (s *stage) settled(m Message) {
	s.t.Helper()
	s.eventually("the boards are settled", func() bool { return !s.stored(m).Owes() && !s.bot.courier.Busy() })
}

// costOf returns the calls that follow from something done to a match.
func (s *stage) costOf(board Message, do func()) []playground.Call {
	s.t.Helper()
	s.settled(board)
	return s.CallsDuring(func() {
		do()
		s.settled(board)
	})
}

// logged waits for a line of the log, and lets errors that hold the text pass.
func (s *stage) logged(text string) {
	s.t.Helper()
	s.log.expect(text)
	s.eventually("the log says "+text, func() bool { return strings.Contains(s.log.String(), text) })
}

// giveUp confirms the question before a solo game is given up, and returns its final board.
func (s *stage) giveUp(p playtest.Person, question playtest.Answer, board Message) Message {
	s.t.Helper()
	p.Click(question.Privately("Give up your game of"), "Give up").Privately("You have left")
	return p.Here.WaitOn(board, has("gave up"))
}

// challenge starts tic-tac-toe between two people, of whom x moves first.
func (s *stage) challenge(x, o playtest.Person, options ...Args) Message {
	s.t.Helper()
	invitation := x.Slash("tictactoe symbol:X", append(options, Args{"opponent": o.ID})...).Public()
	return o.Click(invitation, "Accept").Public()
}

// mark clicks a cell of a 3x3 board, numbered from 1 in reading order.
func mark(p playtest.Person, board Message, cell int) playtest.Answer {
	return p.ClickAt(board, (cell-1)/3, (cell-1)%3)
}

// alternate has two people mark cells in turn, and returns the last board.
func alternate(first, second playtest.Person, board Message, cells ...int) Message {
	for i, cell := range cells {
		board = mark([]playtest.Person{first, second}[i%2], board, cell).Public()
	}
	return board
}

// logBook gathers the bot's log.
type logBook struct {
	mu       sync.Mutex
	text     bytes.Buffer
	expected []string
}

func (l *logBook) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *logBook) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// expect lets errors that hold the text pass.
func (l *logBook) expect(text string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.expected = append(l.expected, text)
}

func (l *logBook) unexpected() (lines []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for line := range strings.Lines(l.text.String()) {
		wrong := strings.Contains(line, "level=ERROR")
		for _, text := range l.expected {
			wrong = wrong && !strings.Contains(line, text)
		}
		if wrong {
			lines = append(lines, line)
		}
	}
	return lines
}
