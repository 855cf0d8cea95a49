package e2e

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/ops/config"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/internal/ui/control"
)

// patience bounds every wait. Only a failing test takes this long.
const patience = 3 * time.Minute

// binary builds the program, once, and returns its path. TestMain sets it.
var binary func() (string, error)

func TestMain(m *testing.M) {
	// These tests mostly wait on real clocks, so more can run than there are cores.
	if err := flag.Set("test.parallel", "6"); err != nil {
		panic(err)
	}
	dir, err := os.MkdirTemp("", "parlor-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = sync.OnceValues(func() (string, error) {
		path := filepath.Join(dir, "parlor.exe")
		out, err := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -X main.version=v1.2.3", "-o", path, "../../..").CombinedOutput()
		if err != nil {
			return "", fmt.Errorf("go build: %w\n%s", err, out)
		}
		return path, nil
	})
	m.Run()
}

// site is a folder in which the real program runs, against a stand-in for Discord.
type site struct {
	*playtest.World
	t   *testing.T
	dir string
	// env is the program's whole environment. It always names the stand-in, or
	// else holds no token.
	env     []string
	storage config.Storage
}

// newSite starts a stand-in, and marks the test as parallel.
func newSite(t *testing.T, options playground.Options) *site {
	t.Helper()
	t.Parallel()
	return startSite(t, options)
}

// newPlaygroundSite is a site whose test runs alone. The playground draws every piece as
// it starts, which under the race detector would starve the other tests.
func newPlaygroundSite(t *testing.T) *site {
	t.Helper()
	return startSite(t, playtest.Relaxed())
}

func startSite(t *testing.T, options playground.Options) *site {
	t.Helper()
	s := &site{World: playtest.Start(t, options), t: t, dir: t.TempDir()}
	s.env = []string{"PARLOR_DISCORD_API_URL=" + s.APIURL(), "DISCORD_TOKEN=" + playground.Token, "PARLOR_BOARDS_STYLE=plain"}
	s.storage.Path = filepath.Join(s.dir, "parlor.db")
	return s
}

// process is one run of the program.
type process struct {
	t              *testing.T
	cmd            *exec.Cmd
	stdout, stderr transcript
	done           chan struct{}
}

type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

// launch runs the program with more variables, and does not wait.
func (s *site) launch(env []string, args ...string) *process {
	s.t.Helper()
	path, err := binary()
	if err != nil {
		s.t.Fatal(err)
	}
	p := &process{t: s.t, cmd: exec.Command(path, args...), done: make(chan struct{})}
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = s.dir, &p.stdout, &p.stderr
	p.cmd.Env = slices.Concat([]string{"GORACE=atexit_sleep_ms=0"}, s.env, env)
	if err := p.cmd.Start(); err != nil {
		s.t.Fatal(err)
	}
	go func() {
		defer close(p.done)
		_ = p.cmd.Wait() // ProcessState has the outcome
	}()
	s.t.Cleanup(func() {
		p.kill()
		said := p.stdout.String() + p.stderr.String()
		for _, never := range []string{"DATA RACE", "panic", playground.Token} {
			if strings.Contains(said, never) {
				s.t.Errorf("the output holds %q", never)
			}
		}
		if s.t.Failed() {
			s.t.Logf("parlor %s said:\n%s", strings.Join(args, " "), said)
		}
	})
	return p
}

// serve starts the only bot, and waits until it can be played.
func (s *site) serve(env ...string) *process {
	s.t.Helper()
	s.DropGateway()
	p := s.launch(env, "serve")
	s.Ready()
	return p
}

// run runs a command that must succeed.
func (s *site) run(env []string, args ...string) *process {
	s.t.Helper()
	p := s.launch(env, args...)
	if code := p.wait(); code != 0 {
		s.t.Fatalf("parlor %s ended with %d", strings.Join(args, " "), code)
	}
	return p
}

// fails requires that a run ends within seconds, with one line that holds the texts.
func (p *process) fails(texts ...string) {
	p.t.Helper()
	began := time.Now()
	code, said := p.wait(), p.stderr.String()
	if took := time.Since(began); code != 1 || strings.Count(said, "\n") != 1 || took > 20*time.Second {
		p.t.Errorf("want code 1 and one line at once, got code %d after %v and:\n%s", code, took, said)
	}
	requireAll(p.t, said, texts...)
}

func requireAll(t *testing.T, said string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(said, text) {
			t.Errorf("want %q in:\n%s", text, said)
		}
	}
}

// wait returns the exit code.
func (p *process) wait() int {
	p.t.Helper()
	select {
	case <-p.done:
	case <-time.After(patience):
		p.t.Fatal("the program does not end")
	}
	return p.cmd.ProcessState.ExitCode()
}

// kill is kill -9.
func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may have ended already
	<-p.done
}

// stop is SIGTERM, after which the program must end well.
func (p *process) stop() {
	p.t.Helper()
	if err := p.cmd.Process.Signal(syscall.SIGTERM); err != nil {
		p.t.Fatal(err)
	}
	if code := p.wait(); code != 0 {
		p.t.Errorf("SIGTERM ended the program with %d", code)
	}
}

// says waits until the output matches a pattern, and returns its first group.
func (p *process) says(pattern string) string {
	p.t.Helper()
	var found []string
	re := regexp.MustCompile(pattern)
	eventually(p.t, "the program says "+pattern, func() bool {
		found = re.FindStringSubmatch(p.stdout.String() + p.stderr.String())
		return found != nil
	})
	return found[1]
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never came about that %s", what)
		}
	}
}

// inStore reads or changes the store. A file must not be in use.
func (s *site) inStore(change func(*records.Tx)) {
	s.t.Helper()
	store, err := records.Open(s.t.Context(), s.storage)
	if err != nil {
		s.t.Fatal(err)
	}
	defer store.Close()
	if err := records.Update(s.t.Context(), store, func(tx *records.Tx) error { change(tx); return nil }); err != nil {
		s.t.Fatal(err)
	}
}

// matchOf reads from a message's controls which match they belong to.
func matchOf(m playtest.Message) records.Key[*records.Match] {
	id, _ := control.Parse(m.Controls()[0].CustomID)
	return records.MatchKey(id.Arg(0))
}

func (s *site) stored(m playtest.Message) (match *records.Match) {
	s.t.Helper()
	s.inStore(func(tx *records.Tx) {
		if match = matchOf(m).Get(tx); match != nil {
			match.NoteRedrawn(tx)
		}
	})
	return match
}

// recorded waits until the store names these messages. Until then another process would
// post boards in their place. It reads an export, since a file is in use.
func (s *site) recorded(boards ...playtest.Message) {
	s.t.Helper()
	eventually(s.t, "the boards' messages are stored", func() bool {
		export := s.run(nil, "export").stdout.String()
		return !slices.ContainsFunc(boards, func(m playtest.Message) bool { return !strings.Contains(export, `"message":"`+m.ID+`"`) })
	})
}

// tally sums up how a person has done against people in a server.
func tally(tx *records.Tx, guild, user string) (all stats.Tally) {
	for _, card := range stats.Cards(tx, guild, user) {
		all.Won, all.Drawn, all.Lost = all.Won+card.Peers.Won, all.Drawn+card.Peers.Drawn, all.Lost+card.Peers.Lost
	}
	return all
}

func (s *site) requireTally(guild, user string, want stats.Tally) {
	s.t.Helper()
	var got stats.Tally
	s.inStore(func(tx *records.Tx) { got = tally(tx, guild, user) })
	if got != want {
		s.t.Errorf("the stats are %+v, want %+v", got, want)
	}
}

// hold keeps the calls that meet a condition from arriving, until the test ends
// or they are released, and then drops them. It waits for none.
func (s *site) hold(which func(playground.Call) bool) (held <-chan playground.Call, release func()) {
	ctx, release := context.WithCancel(s.t.Context())
	calls := make(chan playground.Call, 100)
	s.SetFault(func(c playground.Call) playground.Fault {
		if ctx.Err() != nil || !which(c) {
			return playground.Fault{}
		}
		calls <- c
		<-ctx.Done()
		return playground.Fault{Drop: true}
	})
	return calls, release
}

// send makes an action whose answer the test does not wait for.
func (s *site) send(action *playground.Action, err error) *playground.Action {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
	return action
}

// challenge starts tic-tac-toe, which x begins, and makes some moves.
func challenge(x, o playtest.Person, cells ...int) playtest.Message {
	invitation := x.Slash("tictactoe symbol:X", playtest.Args{"opponent": o.ID}).Public()
	return alternate(x, o, o.Click(invitation, "Accept").Public(), cells...)
}

// mark clicks a cell of a 3x3 board, numbered from 1 in reading order.
func mark(p playtest.Person, board playtest.Message, cell int) playtest.Answer {
	return p.ClickAt(board, (cell-1)/3, (cell-1)%3)
}

func alternate(first, second playtest.Person, board playtest.Message, cells ...int) playtest.Message {
	for i, cell := range cells {
		board = mark([]playtest.Person{first, second}[i%2], board, cell).Public()
	}
	return board
}

// marked says of each cell of a 3x3 board whether it is taken. Other messages
// have no cells.
func marked(m playtest.Message) (cells []bool) {
	if controls := m.Controls(); len(controls) >= 9 {
		for _, c := range controls[:9] {
			cells = append(cells, c.Emoji != nil)
		}
	}
	return cells
}

// showing is the condition that a 3x3 board has so many marks.
func showing(marks int) func(playtest.Message) bool {
	return func(m playtest.Message) bool {
		cells := marked(m)
		return cells != nil && len(slices.DeleteFunc(cells, func(taken bool) bool { return !taken })) == marks
	}
}

// seat is someone who plays from a channel of their own, and their board.
type seat struct {
	playtest.Person
	board playtest.Message
}

// across starts tic-tac-toe between two people's channels, for the team "me" or
// "everyone", and returns the side that begins first.
func across(host, guest playtest.Person, team string) (first, second seat) {
	return join(host, guest, invite(host, team))
}

func invite(host playtest.Person, team string) playtest.Message {
	return host.Slash("versus invite game:tictactoe", playtest.Args{"team": team}).Public()
}

// join is the guest's half of [across].
func join(host, guest playtest.Person, invitation playtest.Message) (first, second seat) {
	code := regexp.MustCompile("`([0-9A-Z]{8})`").FindStringSubmatch(invitation.Content)[1]
	second = seat{guest, guest.Slash("versus join", playtest.Args{"code": code}).Public()}
	first = seat{host, host.Here.Wait(showing(0))}
	if second.board.Has(guest.Name()+"** to move") || second.board.Has("everyone here can vote") {
		return second, first
	}
	return first, second
}
