package format

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/parlor/parlor/internal/testing/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m, 40) }

type game struct {
	Pairing
	result Result
}

// evening plays a tournament at random, and checks what holds for every format.
type evening struct {
	*rapid.T
	s       *State
	results []Result
	leaving int // one step in so many is a withdrawal, or none if 0
	seen    map[int]Pairing
	closed  map[int]bool
	games   []game // as reported
}

func newEvening(t *rapid.T, kind Kind, most int) *evening {
	s, err := New(kind, rapid.IntRange(2, most).Draw(t, "entrants"), rapid.Uint64().Draw(t, "seed"))
	if err != nil {
		t.Fatal(err)
	}
	e := &evening{T: t, s: s, seen: map[int]Pairing{}, closed: map[int]bool{}}
	e.results = rapid.SampledFrom([][]Result{
		{FirstWon, SecondWon, Draw},
		{FirstWon, SecondWon, Draw, FirstWon, SecondWon, FirstAbsent, SecondAbsent, BothAbsent},
		{Draw, Draw, Draw, FirstWon},
		{FirstWon},
		{BothAbsent, BothAbsent, SecondAbsent},
	}).Draw(t, "results")
	e.leaving = rapid.SampledFrom([]int{0, 30, 0, 4}).Draw(t, "leaving")
	return e
}

// flawless reports whether everyone came to every game.
func (e *evening) flawless() bool {
	return len(e.s.Left) == 0 && !slices.Contains(e.results, BothAbsent)
}

func (e *evening) anyone() Entrant {
	return Entrant(rapid.IntRange(1, e.s.Entrants).Draw(e.T, "entrant"))
}

// play steps to the end, and calls check before each step and after the last.
func (e *evening) play(check func()) {
	for check(); !e.s.Over(); check() {
		if len(e.games) > 5000 {
			e.Fatal("it does not end")
		}
		e.step()
	}
	stored, _ := json.Marshal(e.s)
	var back State
	if err := json.Unmarshal(stored, &back); err != nil || !reflect.DeepEqual(back.Standings(), e.s.Standings()) {
		e.Fatalf("%s does not come back from JSON: %v", stored, err)
	}
	if champion := e.s.Champion(); champion != 0 && (!e.s.present(champion) || e.s.Standings()[0].Entrant != champion) {
		e.Fatalf("champion %d left or does not head %+v", champion, e.s.Standings())
	} else if champion == 0 && e.flawless() && len(e.games) > 0 {
		e.Fatal("no champion")
	}
	if e.s.Withdraw(e.anyone()) {
		e.Fatal("someone left after the end")
	}
}

func (e *evening) step() {
	open := e.checkOpen()
	if e.leaving > 0 && rapid.Uint64().Draw(e.T, "leave")%uint64(e.leaving) == 3 {
		who := e.anyone()
		if was := e.s.present(who); e.s.Withdraw(who) != was || e.s.Withdraw(who) {
			e.Fatalf("%d did not leave exactly once", who)
		}
		return
	}
	if len(open) == 0 {
		if e.s.Kind != Arena {
			e.Fatal("stalled")
		}
		return
	}
	g := game{rapid.SampledFrom(open).Draw(e.T, "game"), rapid.SampledFrom(e.results).Draw(e.T, "result")}
	if !e.s.Report(g.ID, g.result) || e.s.Report(g.ID, FirstWon) {
		e.Fatalf("%+v did not count exactly once", g)
	}
	e.games = append(e.games, g)
	e.closed[g.ID] = true
	for _, p := range open {
		if len(open) < 8 && p != g.Pairing && !slices.Contains(e.s.Open(), p) {
			e.Fatalf("another's result closed %+v", p)
		}
	}
}

func (e *evening) checkOpen() []Pairing {
	open, busy := e.s.Open(), map[Entrant]bool{}
	for _, p := range open {
		if before, seen := e.seen[p.ID]; seen && before != p || e.closed[p.ID] || p.ID < 1 {
			e.Fatalf("%+v has the id of %+v", p, before)
		}
		e.seen[p.ID] = p
		for _, who := range []Entrant{p.First, p.Second} {
			if busy[who] || !e.s.present(who) {
				e.Fatalf("%d cannot play %+v", who, p)
			}
			busy[who] = true
		}
	}
	return open
}

func start(t testing.TB, kind Kind, entrants int) *State {
	t.Helper()
	s, err := New(kind, entrants, 1)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// beat reports that a beat b in their open game.
func beat(t *testing.T, s *State, a, b Entrant) {
	t.Helper()
	for _, p := range s.Open() {
		if p.First == a && p.Second == b && s.Report(p.ID, FirstWon) || p.First == b && p.Second == a && s.Report(p.ID, SecondWon) {
			return
		}
	}
	t.Fatalf("%d does not play %d in %+v", a, b, s.Open())
}

func favourite(p Pairing) Result {
	if p.First < p.Second {
		return FirstWon
	}
	return SecondWon
}
