package pente

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/games/internal/strength"
)

var viewer = games.Viewer{Printer: message.NewPrinter(language.English), Names: []string{"Ada", "Ben"}}

func TestContract(t *testing.T) {
	t.Parallel()
	gametest.Run(t, New())
	gametest.Golden(t, New(), games.Request{}, "testdata/standard.txt")
}

// play makes some moves after seat 0's stone in the centre.
func play(t *testing.T, moves string) games.Round {
	t.Helper()
	r := New().Start(games.Setup{Seats: 2}, nil)
	for move := range strings.FieldsSeq(moves) {
		var err error
		if r, err = r.Apply(r.Status().Turns[0].Seat, games.Move(move), nil); err != nil {
			t.Fatalf("%s in %q: %v", move, moves, err)
		}
	}
	return r
}

// arrange sets out each seat's stones, with seat 0 to move. Seat 1's last is the newest.
func arrange(mine, yours string, pairs [2]int) position {
	board, p := []byte(strings.Repeat(".", cells)), position{Pairs: pairs}
	for seat, stones := range []string{mine, yours} {
		for name := range strings.FieldsSeq(stones) {
			p.Last, _ = grid.Cell(games.Move(name))
			board[p.Last] = "XO"[seat]
		}
	}
	p.Cells = string(board)
	return p
}

func TestOpening(t *testing.T) {
	t.Parallel()
	for first := range games.Seat(2) {
		p := opening(first)
		if p.holder(centre) != first || p.Next == first || len(p.Moves()) != 224 {
			t.Fatalf("seat %d starts with %+v", first, p)
		}
		// 200 cells lie outside the middle 5x5, and the reply may have taken one.
		count := 0
		for _, reply := range p.Moves() {
			count += len(p.Play(reply).Moves())
		}
		if want := 24*200 + 200*199; count != want {
			t.Errorf("got %d ways to place three stones, want %d", count, want)
		}
		if n := len(p.Play("h9").Play("k8").Moves()); n != cells-3 {
			t.Errorf("the second player's second stone has %d cells", n)
		}
	}
}

func TestCapturesAndWins(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, mine, yours string
		pairs             int
		move              games.Move
		captured, ending  string
	}{
		{"a pair", "e8", "f8 g8", 0, "h8", "g8, f8", ""},
		{"a pair in the corner", "d4", "b2 c3", 0, "a1", "b2, c3", ""},
		{"two pairs", "e8 h5", "f8 g8 h6 h7", 0, "h8", "h7, h6, g8, f8", ""},
		{"one stone", "f8 a1", "g8", 0, "h8", "", ""},
		{"three stones", "d8", "e8 f8 g8", 0, "h8", "", ""},
		{"against the edge", "o7", "a8 b8", 0, "c8", "", ""},
		{"moving in", "f8", "e8 h8", 0, "g8", "", ""},
		{"the fourth pair", "e8", "f8 g8", 3, "h8", "g8, f8", ""},
		{"the fifth pair", "e8", "f8 g8", 4, "h8", "g8, f8", "five pairs"},
		{"a sixth pair too", "e8 h5", "f8 g8 h6 h7", 4, "h8", "h7, h6, g8, f8", "five pairs"},
		{"four", "a1 b1 c1", "o15", 0, "d1", "", ""},
		{"five", "a5 b4 d2 e1", "o15", 0, "c3", "", "**e1** to **a5**"},
		{"six", "a1 a2 a3 a5 a6", "o15", 0, "a4", "", "**a1** to **a6**"},
		{"five that a capture could break", "d8 e8 f8 g8 e9", "e7", 0, "h8", "", "**d8** to **h8**"},
		{"five round the edge", "m1 n1 o1 a2", "o15", 0, "b2", "", ""},
	} {
		before := arrange(c.mine, c.yours, [2]int{c.pairs})
		p := before.Play(c.move)
		if list(p.Captured) != c.captured || p.Pairs != [2]int{c.pairs + len(p.Captured)/2} || p.stones() != before.stones()+1-len(p.Captured) {
			t.Errorf("%s: captured %q, for %v pairs, want %q", c.name, list(p.Captured), p.Pairs, c.captured)
		}
		won := c.ending != ""
		if !strings.Contains(p.ending(viewer), c.ending) || won != (p.Score() > 0) || won != (len(p.Moves()) == 0) {
			t.Errorf("%s: ends with %q and the score %d, want %q", c.name, p.ending(viewer), p.Score(), c.ending)
		}
	}
}

func TestAFullBoardIsADraw(t *testing.T) {
	t.Parallel()
	board := make([]byte, cells)
	for cell := range board {
		board[cell] = "XXXXOOOO"[(cell%side+cell/side*4)%8]
	}
	board[0] = '.'
	s := state{Position: position{Cells: string(board), Last: 1}.Play("a1")}
	if result := (rules{}).Status(s).Result; result == nil || result.Outcomes[0] != games.Draw || !strings.Contains(rules{}.View(s, viewer).Text, "full") {
		t.Errorf("got %+v:\n%s", result, rules{}.View(s, viewer).Text)
	}
}

func TestTyping(t *testing.T) {
	t.Parallel()
	r := play(t, "h9")
	for typed, want := range map[string]string{
		"k12": "k12", "K12": "k12", "12k": "k12", "(k, 12)": "k12", "e8": "e8", "k11": "k11",
		"h9": "h9 is taken", "j10": "j10 is too near the centre", "f8": "f8 is too near the centre",
		"p1": "from a to o", "a16": "from 1 to 15", "": "is not a cell",
	} {
		move, err := r.Parse(0, typed)
		if err == nil {
			_, err = r.Apply(0, move, nil)
		}
		if err == nil && string(move) != want || err != nil && (len(want) <= 3 || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q gives %q and %v, want %q", typed, move, err, want)
		}
	}
}

func TestPlainBoard(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ moves, want string }{
		{"h9", " 9 . . . . # #[O]# # . . . ."},
		{"h9", "goes outside the marked square"},
		{"h9 k8 h10 h11", "10 . . . . . . _ . . . . . ."},
		{"h9 k8 h10 h11", "🔶 X **1** – **0** O 🔵\nLast move: 🔶 **h11**, capturing h9, h10."},
		{"a1", "   a b c d e f g h i j k l m\n 1[O]. ."},
		{"o15", "15 . . . . . . . . . . . .[O]\n"},
		{"a1 o1", "   abcdefghijklmno\n 1 o.............X\n"},
	} {
		if text := play(t, c.moves).View(viewer).Text; !strings.Contains(text, c.want) {
			t.Errorf("%q lacks %q:\n%s", c.moves, c.want, text)
		}
	}
}

func TestTheBotUnderstandsCaptures(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, mine, yours string
		pairs             [2]int
		want              games.Move
	}{
		{"takes the fifth pair", "e8", "a1 a2 a3 a4 f8 g8", [2]int{4, 0}, "h8"},
		{"saves the fifth pair", "f8 g8 c3 d3 e3", "e8", [2]int{0, 4}, "h8"},
		{"breaks an open four", "f7", "e8 f8 g8 h8 f9", [2]int{}, "f10"},
		{"attacks two pairs at once", "a1", "f8 g8 h6 h7", [2]int{4, 0}, "h8"},
	} {
		s := state{Position: arrange(c.mine, c.yours, c.pairs)}
		for _, level := range []games.Level{games.Medium, games.Expert} {
			move := rules{}.Think(t.Context(), s, games.Bot{Level: level}, rand.New(rand.NewPCG(1, 1))).Move
			if move != c.want {
				t.Errorf("%s: %s plays %s, want %s", c.name, level, move, c.want)
			}
		}
	}
}

// TestProvenWinsAreWon holds the engine to the rules here: once it has proven a win, it
// wins in time against any reply.
func TestProvenWinsAreWon(t *testing.T) {
	t.Parallel()
	var wins func(p position, moves int) bool
	wins = func(p position, moves int) bool {
		p = p.place(p.engine().Best(t.Context(), 4000, nil).Move)
		return p.won() || moves > 1 && !slices.ContainsFunc(p.open(), func(reply int) bool {
			next := p.place(reply)
			return next.won() || !wins(next, moves-2)
		})
	}
	rng, proven := rand.New(rand.NewPCG(1, 1)), 0
	for proven < 8 {
		for p := opening(0); !p.over(); {
			if found := p.engine().Best(t.Context(), 300, nil); found.Exact && found.Score > 0 && found.Score < search.Won-1 {
				if proven++; !wins(p, search.Won-found.Score) {
					t.Fatalf("%+v does not win:\n%s", found, p.sketch(noCell))
				}
				break
			}
			p = p.Play(rules{}.Think(t.Context(), state{Position: p}, games.Bot{Level: games.Easy}, rng).Move)
		}
	}
}

func TestReview(t *testing.T) {
	t.Parallel()
	r := play(t, "a1 k8 a3 j8 a5 i8 g8 l8")
	for page, want := range map[int]string{5: "gave the game away", 6: "With best play from here, 🔶 wins.", 8: "**Move 8 of 8:**"} {
		if view, pages := r.Review(t.Context(), page, viewer); pages != 9 || !strings.Contains(view.Text, want) {
			t.Errorf("page %d of %d lacks %q:\n%s", page, pages, want, view.Text)
		}
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if view, _ := r.Review(ended, 0, viewer); !strings.Contains(view.Text, "ran out of time") {
		t.Errorf("with no time:\n%s", view.Text)
	}
}

func BenchmarkStrength(b *testing.B) { strength.Ladder(b, New(), strength.Outscores) }
