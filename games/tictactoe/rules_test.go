package tictactoe

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/tictactoe/internal/lines"
)

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

// begin starts a round in which X moves first, and O picks the first grid.
func begin(variant string, seats int) state {
	return rules{}.Start(games.Setup{Options: games.Options{"variant": variant}, Seats: seats, Guest: 1}, seeded(1))
}

func submit(s state, text string) (state, error) {
	move, err := rules{}.Parse(s, s.Turn, text)
	if err != nil {
		return s, err
	}
	return rules{}.Apply(s, s.Turn, move, seeded(len(s.Log)))
}

// then plays moves, parted by spaces, each for the seat whose turn it is.
func then(tb testing.TB, s state, moves string) state {
	tb.Helper()
	for text := range strings.FieldsSeq(moves) {
		var err error
		if s, err = submit(s, text); err != nil {
			tb.Fatalf("%s after %q: %v", text, s.Log, err)
		}
	}
	return s
}

func wantOutcomes(t *testing.T, s state, want ...games.Outcome) {
	t.Helper()
	if result := (rules{}).Status(s).Result; result == nil || !slices.Equal(result.Outcomes, want) {
		t.Errorf("%s after %q: got %+v, want %v", s.Variant.id, s.Log, result, want)
	}
}

func TestEveryClassicGame(t *testing.T) {
	type ending struct {
		winner games.Seat
		moves  int
	}
	known := map[string]map[ending]int{}
	var count func(state) map[ending]int
	count = func(s state) map[ending]int {
		if known[s.Cells] != nil {
			return known[s.Cells]
		}
		endings, free := map[ending]int{}, lines.Free(s.Cells)
		if s.Over {
			endings[ending{s.Winner, 9 - len(free)}], free = 1, nil
		}
		for _, cell := range free {
			for e, n := range count(then(t, s, digit(cell))) {
				endings[e] += n
			}
		}
		known[s.Cells] = endings
		return endings
	}
	// These add up to 255,168 games.
	want := map[ending]int{{0, 5}: 1440, {1, 6}: 5328, {0, 7}: 47952, {1, 8}: 72576, {0, 9}: 81792, {games.NoSeat, 9}: 46080}
	if got := count(begin("classic", 2)); !maps.Equal(got, want) || len(known) != 5478 {
		t.Errorf("got %v over %d positions, want %v over 5478", got, len(known), want)
	}
}

func TestPlan(t *testing.T) {
	for symbol, seat := range map[string]games.Seat{"X": 0, "O": 1} {
		plan, err := New().Plan(games.Request{Options: games.Options{"symbol": symbol}, Level: games.Expert})
		if err != nil || plan.Claim == nil || *plan.Claim != seat || !plan.Quick || plan.Learns {
			t.Errorf("symbol %s plans %+v, %v", symbol, plan, err)
		}
	}
	for _, v := range variants {
		for _, level := range []games.Level{textbook, learner} {
			plan, err := New().Plan(games.Request{Options: games.Options{"variant": v.id}, Level: level})
			if v.id == "classic" || v.id == "four-grids" {
				if err != nil || plan.Learns != (level == learner) {
					t.Errorf("%s at %s plans %+v, %v", v.id, level, plan, err)
				}
			} else if err == nil || !strings.Contains(err.Error(), "3x3") {
				t.Errorf("%s at %s gives %v, want the reason for a refusal", v.id, level, err)
			}
		}
	}
}

func TestUnknownVariantDoesNotLoad(t *testing.T) {
	if _, err := New().Load(1, []byte(`{"v":"toroidal"}`)); err == nil || !strings.Contains(err.Error(), "toroidal") {
		t.Errorf("got %v, want an error that names the variant", err)
	}
}

func TestTyping(t *testing.T) {
	for _, c := range []struct{ variant, before, want, texts string }{
		{"classic", "", "6", "6|c2|C2|2c|c 2|(c, 2)|６|6️⃣|6\u200b|c\u00a02|٦|6!|“c2”|:six:"},
		{"four-grids", "", "B", "b|B|2|grid b"},
		{"gomoku", "", "b12", "b12|B12|12b|b 12|b-12|ｂ１２|b–12|b۱۲"},
		{"qubic", "", "2b3", "2b3|2 b3|2 3b|layer 2, B3"},
		{"ultimate", "5-3", "3-7", "7|a3|37|3 7|3-7|board 3 cell 7|3 a3"},
		{"morris", "1 2 3 5 8 7", "1-4", "14|1 4|1 to 4|1->4|1–4|1→4|a1 a2"},
		{"quantum", "", "1-9", "19|9 1|1 and 9|c3,a1"},
		{"words", "", "soda", "soda|SODA"},
		{"gemedet", "", "9i7", "9i7|9 I7|layer 9, 7i"},
		{"endless", "", "3,-2", "3,-2|3 -2|3-2|(3, -2)|x=3 y=-2|x3y-2|+3;−2|3, - 2|３，－２|3,-2."},
		{"endless", "", "-12,10", "-12,10|-12 10|-12+10"},
		{"precedence", "", "513792468", "513792468|5 1 3 7 9 2 4 6 8|5, 1, 3, 7, 9, 2, 4, 6|b2 a1 c1 a3 c3 b1 a2 c2 b3"},
		{"toss", "", "6", "6|c2"},
	} {
		round, err := New().Start(games.Setup{Options: games.Options{"variant": c.variant}, Seats: 2}, seeded(1)), error(nil)
		for move := range strings.FieldsSeq(c.before) {
			if round, err = round.Apply(round.Status().Turns[0].Seat, games.Move(move), nil); err != nil {
				t.Fatal(err)
			}
		}
		for text := range strings.SplitSeq(c.texts, "|") {
			if got, err := round.Parse(0, text); string(got) != c.want {
				t.Errorf("%s reads %q as %q (%v), want %q", c.variant, text, got, err, c.want)
			}
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for _, c := range []struct{ variant, before, text, want string }{
		{"classic", "5", "5", "already taken by ❌"},
		{"classic", "", "10", "not a cell"},
		{"classic", "", "-5", "not a cell"},
		{"classic", "", "d1", "not a cell"},
		{"classic", "1 4 2 5 3", "9", "is over"},
		{"four-grids", "a 5", "5", "**5** is already taken"},
		{"four-grids", "a 1 4 2 5 3", "a", "Grid A has been played"},
		{"four-grids", "", "5", "not a grid"},
		{"gomoku", "", "p1", "from a to o"},
		{"gomoku", "", "a16", "from 1 to 15"},
		{"cube", "", "b2", "a layer from 1 to 3"},
		{"ultimate", "", "5", "name one too"},
		{"ultimate", "5-3", "4-1", "must be in board 3"},
		{"ultimate", "1-2 2-1 1-3 3-1 1-1", "1-5", "Board 1 is finished"},
		{"morris", "1 2 3 5 8 7", "4", "All your pieces are placed"},
		{"morris", "1 2 3 5 8 7", "2-4", "no piece in **2**"},
		{"morris", "1 2 3 5 8 7", "1-2", "already taken"},
		{"fifteen", "9", "9", "**9** is already taken"},
		{"words", "", "cat", "not one of the words"},
		{"gemedet", "", "5j1", "a column from a to i"},
		{"gemedet", "9i9", "9i9", "**9i9** is already taken"},
		{"endless", "", "12", "not a cell"},
		{"endless", "", "5,0", "within 4 cells of `0,0`"},
		{"endless", "4,4", "-1,4", "within 4 cells of a mark"},
		{"endless", "4,4", "9999,-9999", "**9999,-9999** is too far out"},
		{"endless", "4,4 8,8", "4,4", "**4,4** is already taken by ❌"},
		{"precedence", "", "510", "not an order"},
		{"precedence", "", "5 1 5", "**5** is in that order twice"},
		{"precedence", "", "1234567", "leaves out **8, 9**"},
		{"toss", "", "5:5x", "not a cell"},
		{"quantum", "", "5-5", "two different cells"},
		{"quantum", "1-5 1-5", "9", "links 1 and 5"},
		{"quantum", "1-5 1-5 1", "1-2", "collapsed ⭕"},
	} {
		_, err := submit(then(t, begin(c.variant, 2), c.before), c.text)
		if _, ok := errors.AsType[*games.Refusal](err); !ok || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %q after %q gives %v, want a refusal with %q", c.variant, c.text, c.before, err, c.want)
		}
	}
}
