package e2e

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/tictactoe"
	"github.com/parlor/parlor/internal/playground"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
)

var kills = flag.Int("kills", 5, "how often the crash test kills the program")

// pair is two people who play one match after another in a channel of their own.
type pair struct {
	x, o    *playground.Person
	channel *playground.Channel
	rng     *rand.Rand
}

// act does what the oldest open board calls for, or starts a match.
func (p pair) act() (*playground.Action, error) {
	for _, m := range p.channel.Messages() {
		if _, invited := m.Control("Accept"); invited && !m.Private {
			return p.o.Click(m, "Accept")
		}
		if cells := marked(m); cells != nil && m.Has(" to move") {
			cell := p.rng.IntN(len(cells))
			for cells[cell] {
				cell = (cell + 1) % len(cells)
			}
			mover := p.o
			if m.Has(p.x.Name() + "** to move") {
				mover = p.x
			}
			return mover.Click(m, m.Controls()[cell].CustomID)
		}
	}
	return p.x.Slash(p.channel, "tictactoe symbol:X", playtest.Args{"opponent": p.o.ID})
}

func (p pair) play(ctx context.Context) {
	for ctx.Err() == nil {
		// A board that changes under a click is an error, and so is a kill.
		if action, err := p.act(); err == nil {
			_, _ = action.Wait(ctx)
		}
		time.Sleep(time.Duration(p.rng.IntN(5)) * time.Millisecond)
	}
}

// witness notes every mark that the program tries to show.
type witness struct {
	mu    sync.Mutex
	cells map[records.Key[*records.Match]][9]bool
	marks int
}

func (w *witness) see(c playground.Call) playground.Fault {
	type body struct {
		Containers []struct {
			Rows []playground.Row `json:"components"`
		} `json:"components"`
	}
	var sent struct {
		body
		Data body `json:"data"`
	}
	_ = json.Unmarshal(c.Body, &sent) // what is no board has no cells
	var board playtest.Message
	for _, container := range append(sent.Containers, sent.Data.Containers...) {
		board.Rows = append(board.Rows, container.Rows...)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for cell, taken := range marked(board) {
		if seen := w.cells[matchOf(board)]; taken && !seen[cell] {
			seen[cell] = true
			w.cells[matchOf(board)] = seen
			w.marks++
		}
	}
	return playground.Fault{}
}

func (w *witness) count() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.marks
}

// requireStored checks that the store has every mark that was shown.
func (w *witness) requireStored(t *testing.T, tx *records.Tx) {
	w.mu.Lock()
	defer w.mu.Unlock()
	game, viewer := tictactoe.New(), games.Viewer{Printer: message.NewPrinter(language.English), Seat: games.NoSeat, Names: []string{"x", "o"}}
	for key, seen := range w.cells {
		m := key.Get(tx)
		if m == nil {
			t.Fatalf("%s was shown, and is not stored", key)
		}
		round, err := game.Load(m.State.Version, m.State.Data)
		if err != nil {
			t.Fatalf("%s: %v", key, err)
		}
		rows := round.View(viewer).Rows
		for cell, taken := range seen {
			if taken && rows[cell/3].Buttons[cell%3].Emoji == "" {
				t.Fatalf("%s showed a mark in cell %d, and is stored as %s", key, cell+1, m.State.Data)
			}
		}
	}
}

// requireCountedOnce checks the stats against the finished matches, and returns
// how many those are.
func requireCountedOnce(t *testing.T, tx *records.Tx, guild string, pairs []pair) (finished int) {
	want := map[string]stats.Tally{}
	for _, e := range tx.Scan(records.Under("match/"), 1_000_000) {
		m := records.Decode[records.Match](tx, e)
		if m.Phase != records.Over || m.End.Void {
			continue
		}
		finished++
		for _, side := range m.Sides {
			sum := want[side.User]
			*map[games.Outcome]*int{games.Win: &sum.Won, games.Draw: &sum.Drawn, games.Loss: &sum.Lost}[side.Outcome]++
			want[side.User] = sum
		}
	}
	for _, p := range pairs {
		for _, person := range []*playground.Person{p.x, p.o} {
			if got := tally(tx, guild, person.ID); got != want[person.ID] {
				t.Fatalf("%s has the stats %+v, and the matches come to %+v", person.Name(), got, want[person.ID])
			}
		}
	}
	return finished
}

// The long form is: go test -run Crash . -kills 100
func TestCrashesLoseNoMoveAndCountEachMatchOnce(t *testing.T) {
	s := newSite(t, playtest.Relaxed())
	s.Tolerate(playground.Unanswered, playground.Late)
	shown := &witness{cells: map[records.Key[*records.Match]][9]bool{}}
	s.SetFault(shown.see)
	pairs := make([]pair, 12)
	for i := range pairs {
		pairs[i] = pair{
			x: s.AddPerson(fmt.Sprint("x", i), s.Home), o: s.AddPerson(fmt.Sprint("o", i), s.Home),
			channel: s.Home.AddChannel(fmt.Sprint("table", i)), rng: rand.New(rand.NewPCG(1, uint64(i))),
		}
	}
	rng, finished := rand.New(rand.NewPCG(2, 0)), 0
	for round := range *kills {
		if round%4 == 0 {
			starting := s.launch(nil)
			time.Sleep(time.Duration(rng.IntN(40)) * time.Millisecond)
			starting.kill()
		}
		bot := s.serve()
		ctx, cancel := context.WithCancel(t.Context())
		var players sync.WaitGroup
		enough := shown.count() + 30 + rng.IntN(60)
		for _, p := range pairs {
			players.Go(func() { p.play(ctx) })
		}
		eventually(t, "moves are made", func() bool { return shown.count() >= enough })
		time.Sleep(time.Duration(rng.IntN(10_000)) * time.Microsecond)
		bot.kill()
		cancel()
		players.Wait()

		s.inStore(func(tx *records.Tx) {
			shown.requireStored(t, tx)
			finished = requireCountedOnce(t, tx, s.Home.ID, pairs)
		})
		if strings.Contains(bot.stderr.String(), "level=ERROR") {
			t.Fatal("the program logged an error")
		}
	}
	if finished == 0 {
		t.Error("no match was finished")
	}
	t.Logf("%d kills under load, %d moves shown, %d matches finished", *kills, shown.count(), finished)
}
