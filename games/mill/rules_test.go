package mill

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
)

func TestContract(t *testing.T) {
	t.Parallel()
	gametest.Run(t, New())
}

func TestTranscripts(t *testing.T) {
	t.Parallel()
	for _, v := range New().Info().Variants {
		gametest.Golden(t, New(), games.Request{Options: v.Options}, "testdata/"+v.ID+".txt")
	}
}

// play makes some moves from a state, each for the seat whose turn it is.
func play(tb testing.TB, s state, moves string) state {
	tb.Helper()
	for move := range strings.FieldsSeq(moves) {
		var err error
		if s, err = newRules().Apply(s, s.Position.Next, games.Move(move), nil); err != nil {
			tb.Fatalf("%s of %s: %v", move, moves, err)
		}
	}
	return s
}

// played is a round of a variant that white started.
func played(tb testing.TB, variant, moves string) state {
	tb.Helper()
	return play(tb, newRules().Start(games.Setup{Options: games.Options{"variant": variant}}, nil), moves)
}

// placed is a round of nine men's morris with no men in hand, and white to move.
func placed(white, red string) state {
	p := position{Rules: rulesetNamed("nine-men")}
	for seat, names := range []string{white, red} {
		for name := range strings.FieldsSeq(names) {
			p.Men[seat] |= p.Rules.named(name).set()
		}
	}
	return state{Opening: p, Position: p}
}

// movesFrom spells the legal moves that begin with a prefix, in order.
func movesFrom(s state, prefix string) string {
	var moves []string
	for _, move := range s.Position.Moves() {
		if strings.HasPrefix(string(move), prefix) {
			moves = append(moves, string(move))
		}
	}
	slices.Sort(moves)
	return strings.Join(moves, " ")
}

func TestBoards(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		*board
		points, lines, steps int
	}{{morrisBoard, 24, 16, 32}, {squareBoard, 9, 8, 16}, {checkBoard, 11, 12, 24}} {
		ends := 0
		for _, neighbours := range c.neighbours {
			ends += neighbours.count()
		}
		if lines := len(slices.Compact(slices.Sorted(slices.Values(c.board.lines)))); c.every.count() != c.points || lines != c.lines || ends != 2*c.steps {
			t.Errorf("got %d points, %d lines and %d steps, want %d, %d and %d", c.every.count(), lines, ends/2, c.points, c.lines, c.steps)
		}
		for _, line := range c.board.lines {
			along := slices.Collect(line.all())
			a, b := c.places[along[1]].Sub(c.places[along[0]]), c.places[along[2]].Sub(c.places[along[1]])
			if a.X*b.Y != a.Y*b.X || c.neighbours[along[1]]&line != line&^along[1].set() {
				t.Errorf("%s is not drawn straight, or is not stepped along in order", c.list(line, "-"))
			}
		}
	}
}

func countGames(p position, depth int) (n int) {
	moves := p.Moves()
	if depth == 1 {
		return len(moves)
	}
	for _, move := range moves {
		n += countGames(p.Play(move), depth-1)
	}
	return n
}

func TestGameCounts(t *testing.T) {
	t.Parallel()
	for i, want := range []int{24, 552, 12_144, 255_024} {
		if got := countGames(played(t, "nine-men", "").Position, i+1); got != want {
			t.Errorf("got %d games of %d moves, want %d", got, i+1, want)
		}
	}
}

func BenchmarkGameCount(b *testing.B) {
	for b.Loop() {
		if got := countGames(played(b, "nine-men", "").Position, 5); got != 5_140_800 {
			b.Fatalf("got %d games of 5 moves, want 5,140,800", got)
		}
	}
}

func TestLegalMoves(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name         string
		state        state
		prefix, want string
	}{
		{"a man steps along lines", placed("d2 a1 g7 a7", "d1 b4 f4 c5"), "d2", "d2-b2 d2-d3 d2-f2"},
		{"no line crosses the middle", placed("d3 a1 g7 a7", "d2 c3 e3 c5"), "d3", ""},
		{"a mill spares men in mills", placed("a1 d1 g4 b6", "c3 d3 e3 f6"), "g4-g1", "g4-g1xf6"},
		{"unless all are", placed("a1 d1 g4 b6", "c3 d3 e3"), "g4-g1", "g4-g1xc3 g4-g1xd3 g4-g1xe3"},
		{"a man cannot close the line that he moves along", placed("a1 d1 b6 f6", "c3 d3 e3"), "d1-g1", "d1-g1"},
		{"two mills take one man", played(t, "nine-men", "d1 b2 g1 d3 a4 f6 a7 e4"), "a1", "a1xb2 a1xd3 a1xe4 a1xf6"},
		{"three men fly", placed("a1 d1 c5", "c3 d3 e3 f6"), "c5-g", "c5-g1xf6 c5-g4 c5-g7"},
		{"three men on the board do not fly with more in hand", played(t, "nine-men", "a1 g7 d2 g4 c5 f6"), "a1", ""},
		{"a corner steps to the centre", played(t, "three-men", "1 2 6 3 8 7"), "1-", "1-4 1-5"},
		{"a side does not step to a side", played(t, "three-men", "1 2 6 3 8 7"), "6-", "6-5 6-9"},
		{"only neighbours on a line step", played(t, "check-lines", "1 2 3 4 5 6 7 8 9 10"), "", "5-11"},
		{"a man goes anywhere", played(t, "star", "1 2 3 4 8 6"), "1-", "1-5 1-7 1-9"},
		{"a star swaps, but not with a star", played(t, "star", "1 2 3 4 8 6"), "8-", "8-2 8-4 8-5 8-7 8-9"},
		{"not straight back", played(t, "star", "1 2 3 4 8 6 8-4 6-9"), "4-", "4-2 4-5 4-6 4-7"},
		{"but with that man elsewhere", played(t, "star", "1 2 3 4 8 6 8-4 8-9"), "4-", "4-2 4-5 4-7 4-8 4-9"},
		{"or a turn later", played(t, "star", "1 2 3 4 8 6 8-4 6-9 3-6 9-3"), "4-8", "4-8"},
		{"the pawn blocks, and moves from the start", played(t, "mojo", "1"), "", "2 3 4 5-2 5-3 5-4 5-6 5-7 5-8 5-9 6 7 8 9"},
		{"not twice running", played(t, "mojo", "5-1"), "", "2 3 4 5 6 7 8 9"},
		{"but a turn later", played(t, "mojo", "5-1 2"), "1-9", "1-9"},
	} {
		if got := movesFrom(c.state, c.prefix); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestEndings(t *testing.T) {
	t.Parallel()
	const goesOn games.Outcome = ""
	shuffle := strings.Repeat("a1-a4 g7-g4 a4-a1 g4-g7 ", 2)
	for _, c := range []struct {
		name  string
		state state
		white games.Outcome
		says  string
	}{
		{"two men left", play(t, placed("a1 d1 g4 b6", "c3 d3 f6"), "g4-g1xf6"), games.Win, "🟥 has too few men"},
		{"two on the board, and more in hand", played(t, "nine-men", "a1 b2 d1 b4 g1xb2"), goesOn, "took the man on **b2**"},
		{"blocked", play(t, placed("a4 d2 g4 d6", "a1 d1 g1 a7"), "d6-d7"), games.Win, "🟥 is blocked"},
		{"a third repeat", play(t, placed("a1 b2 c3 d6", "g7 f6 e5 d2"), shuffle), games.Draw, "third time"},
		{"a line in the placing", played(t, "three-men", "1 4 2 5 3"), games.Win, "⚪ **1, 2, 3**"},
		{"one check line", played(t, "check-lines", "1 7 2 8 3"), goesOn, "In hand"},
		{"two check lines", played(t, "check-lines", "1 7 2 8 3 6 5 4 11"), games.Win, "**1, 2, 3**.\nWinning line: ⚪ **1, 5, 11**"},
		{"a swap that makes a line", played(t, "star", "1 3 2 4 8 9 8-3"), games.Win, "⚪ **1, 2, 3**"},
		{"a swap that makes both lines", played(t, "star", "1 3 2 7 8 9 8-3"), games.Loss, "🟥 **7, 8, 9**"},
		{"the pawn is nobody's", played(t, "mojo", "1 2 9"), goesOn, "pawn"},
	} {
		got := goesOn
		if result := newRules().Status(c.state).Result; result != nil {
			got = result.Outcomes[0]
		}
		if text := newRules().View(c.state, viewer).Text; got != c.white || !strings.Contains(text, c.says) {
			t.Errorf("%s: got %q, want %q and the words %q in:\n%s", c.name, got, c.white, c.says, text)
		}
	}
}

func TestOnlyPlacingAndTakingAreProgress(t *testing.T) {
	t.Parallel()
	steps := play(t, placed("a1 d1 g7 b6", "c3 d3 f6 e5"), "g7-g4 f6-f4")
	for want, states := range map[int][]state{
		2: {steps, played(t, "star", "1 2 3 4 8 6 8-4 6-9")},
		1: {played(t, "mojo", "5-1")},
		0: {play(t, steps, "g4-g1xf4"), played(t, "mojo", "5-1 2")},
	} {
		for _, s := range states {
			if len(s.Seen) != want {
				t.Errorf("after %v, %d moves count towards a draw, want %d", s.Moves, len(s.Seen), want)
			}
		}
	}
}

func TestAnUnknownVariantDoesNotLoad(t *testing.T) {
	t.Parallel()
	var p position
	if err := json.Unmarshal([]byte(`{"v":"twelve-men"}`), &p); err == nil {
		t.Errorf("it loads as %+v", p)
	}
}
