package kit_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
	"github.com/parlor/parlor/games/kit"
)

// walk is a token that either seat moves up or down, or marks, which is progress.
// Seat 0 is ahead by estimate wherever it is, and wins at Goal.
type walk struct {
	At, Goal, Marks int
	Next            games.Seat
}

func (w walk) Turn() games.Seat { return w.Next }
func (w walk) Score() int       { return 100 }
func (w walk) Key() uint64      { return uint64(((w.At+1000)*1000+w.Marks)*2 + int(w.Next)) }

func (w walk) Moves() []games.Move {
	if w.At == w.Goal {
		return nil
	}
	return []games.Move{"u", "d", "m"}[:3-min(1, w.Marks)]
}

func (w walk) Play(move games.Move) walk {
	w.At, w.Next = w.At+map[games.Move]int{"u": 1, "d": -1}[move], 1-w.Next
	if move == "m" {
		w.Marks++
	}
	return w
}

func (w walk) Draw(v games.Viewer, _ games.Move) games.View {
	return games.View{Text: v.Printer.Sprintf("At %d", w.At), Rows: kit.Taps(w.Moves(), v, func(move games.Move) []kit.Tap {
		return []kit.Tap{{Label: string(move), Prompt: "Step"}}
	})}
}

var walking = kit.TwoPlayer[walk]{
	About:    games.Info{ID: "walk", Name: "Walk", Emoji: "🚶", Summary: "Go nowhere", Help: "Step."},
	Symbols:  [2]string{"🔴", "🟨"},
	Opening:  func(setup games.Setup, _ *rand.Rand) walk { return walk{Goal: 500, Next: setup.First} },
	Progress: func(before, after walk) bool { return before.Marks != after.Marks },
	Work:     2000,
}

func walked(t *testing.T, goal int, moves string) kit.State[walk] {
	t.Helper()
	s := kit.State[walk]{Opening: walk{Goal: goal}, Position: walk{Goal: goal}}
	for _, move := range moves {
		var err error
		if s, err = walking.Apply(s, s.Position.Next, games.Move(move), nil); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func TestAGameThatCanStallKeepsTheContract(t *testing.T) { gametest.Run(t, games.New(walking)) }

func TestARoundThatGetsNowhereIsDrawn(t *testing.T) {
	up := func(n int) string { return strings.Repeat("u", n) }
	for _, c := range []struct {
		goal    int
		moves   string
		outcome games.Outcome
		note    string
	}{
		{500, "ud", "", "comes up again"},
		{500, "udud", games.Draw, "third time"},
		{500, "udmud", "", "comes up again"},
		{500, up(49), "", "before a draw: 1."},
		{500, up(50), games.Draw, "for 50 moves"},
		{500, up(49) + "m" + up(49), "", "before a draw: 1."},
		{50, up(50), games.Win, "At 50\nLast move"},
	} {
		s := walked(t, c.goal, c.moves)
		var outcome games.Outcome
		if result := walking.Status(s).Result; result != nil {
			outcome = result.Outcomes[0]
		}
		view := walking.View(s, viewer)
		if outcome != c.outcome || !strings.Contains(view.Text, c.note) {
			t.Errorf("%s gives %q, want %q with %q:\n%s", c.moves, outcome, c.outcome, c.note, view.Text)
		}
		if _, err := walking.Apply(s, s.Position.Next, "d", nil); (err != nil) != (c.outcome != "") {
			t.Errorf("after %s, another move gives %v", c.moves, err)
		}
	}
}

func TestTheBotTakesADrawOnlyWhenBehind(t *testing.T) {
	for seed := range 10 {
		for _, c := range []struct {
			moves string
			draws bool
		}{{"udu", true}, {"mudu", false}} {
			s := walked(t, 500, c.moves)
			move := walking.Think(t.Context(), s, games.Bot{Seat: s.Position.Next, Level: games.Medium}, seeded(seed)).Move
			if (move == "d") != c.draws {
				t.Errorf("after %s the bot plays %s", c.moves, move)
			}
		}
	}
}
