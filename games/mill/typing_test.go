package mill

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
)

// roundOf loads a state as the host does, which cleans typed text before it is parsed.
func roundOf(t *testing.T, s state) games.Round {
	t.Helper()
	data, err := json.Marshal(s)
	if err != nil {
		t.Fatal(err)
	}
	r, err := New().Load(1, data)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// stepping has a mill for white to close on g1, a blocked man on a1, and a red mill.
func stepping() state { return placed("a1 d1 g4 b6", "c3 d3 e3 f6 a4") }

func TestTypedForms(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		state state
		want  games.Move
		forms []string
	}{
		{played(t, "nine-men", ""), "d2", []string{"d2", "D2", "2d", "d 2", "(d, 2)", "ｄ２", "place on d2", "`d2`."}},
		{played(t, "nine-men", "a1 b2 d1 b4"), "g1xb2", []string{"g1xb2", "g1 b2", "G1 takes B2", "g1×b2", "1g x 2b"}},
		{stepping(), "d1-d2", []string{"d1-d2", "d1d2", "d1 d2", "1d2d", "from d1 to d2", "d1 → d2", "d1->d2", "d1–d2", "d2"}},
		{stepping(), "g4-g1xf6", []string{"g4-g1xf6", "g4g1f6", "g4 g1 f6", "g4 to g1 and take f6", "G4-G1 X F6"}},
		{played(t, "three-men", "1 2 6 3 8 7"), "1-5", []string{"1-5", "15", "1 5", "1 to 5", "1️⃣5️⃣", "١-٥"}},
		{played(t, "check-lines", ""), "11", []string{"11", "#11"}},
		{played(t, "check-lines", "1 2 3 4 5 6 7 8 9 10"), "5-11", []string{"5-11", "511", "5 11", "11"}},
		{played(t, "star", "1 2 3 4 8 6"), "8-4", []string{"8-4", "8x4", "swap 8 with 4"}},
		{played(t, "mojo", ""), "5-9", []string{"5-9", "pawn 9", "pawn to 9"}},
	} {
		r := roundOf(t, c.state)
		for _, text := range c.forms {
			if got, err := r.Parse(c.state.Position.Next, text); got != c.want {
				t.Errorf("%q reads as %q (%v), want %q", text, got, err, c.want)
			}
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		state state
		says  map[string]string
	}{
		{played(t, "nine-men", "a1 b2 d1 b4"), map[string]string{
			"hello": "is not a move", "a1 a4 a7 d7": "is not a move", "d4": "no point `d4`", "h9": "no point `h9`",
			"b2": "**b2** is taken", "a1-a4": "only once all are placed", "g7xb2": "closes no mill",
			"g1": "as in `g1xb2`. You can take b2, b4.",
		}},
		{stepping(), map[string]string{
			"b2-b4": "no man on **b2**", "f6-f4": "Yours are on a1, d1, g4, b6.",
			"a1-a7": "**a1** is blocked", "b6": "Say where", "b6-b2": "can go to b4, d6.", "b6-f6": "**f6** is taken",
			"g1": "Several pieces", "c5": "None of your men",
			"g4-g1": "You can take a4, f6.", "g4-g1xd3": "safe in a mill", "g4-g1xb6": "opponent has no man on **b6**",
		}},
		{played(t, "star", "1 2 3 4 8 6 8-4 6-9"), map[string]string{"4-8": "straight back", "4-9": "with a star", "1-2": "**2** is taken"}},
		{played(t, "mojo", "5-1"), map[string]string{"1-2": "just moved the pawn", "1": "**1** is taken", "10": "no point `10`"}},
		{played(t, "three-men", "1 4 2 5 3"), map[string]string{"6": "This game is over"}},
	} {
		r, seat := roundOf(t, c.state), c.state.Position.Next
		for text, want := range c.says {
			_, typed := r.Parse(seat, text)
			_, pressed := r.Apply(seat, games.Move(text), nil)
			for _, err := range []error{typed, pressed} {
				if err == nil || !strings.Contains(err.Error(), want) {
					t.Errorf("%q gets %v, want %q", text, err, want)
				}
			}
		}
	}
}

func TestReadingAgreesWithTheLegalMoves(t *testing.T) {
	t.Parallel()
	for _, s := range []state{
		stepping(), placed("a1 d1 c5", "c3 d3 e3"), played(t, "nine-men", "a1 b2 d1 b4"),
		played(t, "star", "1 2 3 4 8 6 8-4 6-9"), played(t, "mojo", "1 2"), played(t, "check-lines", "1 2 3 4 5 6 7 8 9 10"),
	} {
		p, accepted := s.Position, 0
		for move, a := range p.Rules.spelling().actions {
			if (a.from != nowhere || p.placing()) && p.checkPath(a) == nil && p.checkTake(a) == nil {
				accepted++
				if got, err := p.read(string(move)); got != move || !strings.Contains(movesFrom(s, string(move))+" ", string(move)+" ") {
					t.Errorf("after %v, %s passes the checks but reads as %q (%v), or is not legal", s.Moves, move, got, err)
				}
			}
		}
		if accepted != len(p.Moves()) {
			t.Errorf("after %v, %d moves pass the checks, of %d", s.Moves, accepted, len(p.Moves()))
		}
	}
}
