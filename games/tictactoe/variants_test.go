package tictactoe

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/games/tictactoe/internal/grid"
	"github.com/parlor/parlor/games/tictactoe/internal/lines"
)

// TestLineOnTheVeryLastCell checks that a full board is not called a draw before
// its last move has been looked at, for the line that ends in the last cell too.
func TestLineOnTheVeryLastCell(t *testing.T) {
	for _, v := range variants {
		g, ok := v.form.(lineGame)
		if !ok {
			continue
		}
		s := begin(v.id, max(2, v.openSeats))
		last := g.shape.Cells - 1
		line := g.shape.Completes(strings.Repeat("X", last+1), last, 'X')[0]
		s.Cells = strings.Repeat("O", last+1)
		for _, cell := range line {
			s.put(cell, 'X')
		}
		s.put(last, lines.Empty)
		want := games.Seat(0)
		if v.id == "misere" {
			want = 1
		}
		if s = then(t, s, string(g.spell(last))); !s.Over || s.Winner != want || !slices.Equal(s.Line, line) {
			t.Errorf("%s: got the winner %d by %v, want %d by %v", v.id, s.Winner, s.Line, want, line)
		}
	}
	const tie, open = "XOXXOOOXX", "XOXOXOOX."
	for variant, cells := range map[string]string{
		"nine-board": strings.Repeat(tie, 8) + open,
		"ultimate":   strings.Repeat(tie, 6) + strings.Repeat("XXXOO....", 2) + open,
	} {
		s := begin(variant, 2)
		s.Cells = cells
		wantOutcomes(t, then(t, s, "9-9"), games.Win, games.Loss)
	}
	wantOutcomes(t, then(t, begin("quantum", 2), "1-2 1-2 2 3-4 3-4 4 5-6 5-6 6 8-7 8-7 7 9"), games.Win, games.Loss)
}

func TestLineCountsOfVariants(t *testing.T) {
	for variant, want := range map[string]int{"5x5-five": 12, "5x5x5": 109, "gemedet": 2092} {
		g, won := begin(variant, 2).Variant.form.(lineGame), map[string]bool{}
		for _, line := range g.shape.Lines {
			s := begin(variant, 2)
			for _, cell := range line[1:] {
				s.put(cell, 'X')
			}
			if s = then(t, s, string(g.spell(line[0]))); s.Over && s.Winner == 0 {
				won[listCells(s.Line, g.spell)] = true
			}
		}
		if len(won) != want {
			t.Errorf("%s is won by %d lines, want %d", variant, len(won), want)
		}
	}
}

func TestValuesOfY(t *testing.T) {
	// values are for X, by plain minimax over the rules.
	values := map[string]int{}
	var value func(state) int
	value = func(s state) int {
		if s.Over {
			return map[games.Seat]int{0: 1, 1: -1}[s.Winner]
		}
		if _, known := values[s.Cells]; !known {
			sign, best := 1-2*int(s.Turn), -1
			for _, next := range successors(s) {
				best = max(best, sign*value(next))
			}
			values[s.Cells] = sign * best
		}
		return values[s.Cells]
	}
	for cell, want := range []int{0, -1, 0, -1, 1, -1, 0, -1, 0} {
		if got := value(then(t, begin("y", 2), digit(cell))); got != want {
			t.Errorf("opening in %s is worth %d, want %d", digit(cell), got, want)
		}
	}
	if text := (rules{}).View(then(t, begin("y", 2), "1 2 3 4 5 6 8"), viewer()).Text; !strings.Contains(text, "Winning Y: ❌ **1, 3, 5, 8**.") {
		t.Errorf("got:\n%s", text)
	}
}

// tappable returns the moves that buttons and menus lead to, without the form.
func tappable(s state) map[string]bool {
	moves, seen, v := map[string]bool{}, map[string]bool{}, viewer()
	v.Pictures = true
	for queue := []string{""}; len(queue) > 0; queue = queue[1:] {
		v.Draft = queue[0]
		for _, row := range (rules{}).View(s, v).Rows {
			for _, b := range row.Buttons {
				if b.Action == games.Play {
					moves[b.Value] = true
				} else if b.Action == games.Draft && !b.Disabled && !seen[b.Value] {
					seen[b.Value], queue = true, append(queue, b.Value)
				}
			}
		}
	}
	return moves
}

func TestEveryCellOfACubeCanBeTapped(t *testing.T) {
	for _, variant := range []string{"5x5x5", "gemedet"} {
		// The first layer is full, and the second has ten cells left.
		s := begin(variant, 2)
		taken := 2*s.Variant.form.(lineGame).face.(stack).area() - 10
		for _, s.Cells = range []string{s.Cells, strings.Repeat("XO", taken/2) + s.Cells[taken:]} {
			want := map[string]bool{}
			for _, cell := range lines.Free(s.Cells) {
				want[string(s.Variant.spell(cell))] = true
			}
			if got := tappable(s); !maps.Equal(got, want) {
				t.Errorf("%s offers %d cells, want the %d free ones", variant, len(got), len(want))
			}
		}
	}
}

func TestGomokuCountsSixInARow(t *testing.T) {
	s := then(t, begin("gomoku", 2), "a1 a3 b1 b3 c1 c3 e1 e5 f1 f5 d1")
	if wantOutcomes(t, s, games.Win, games.Loss); len(s.Line) != 6 {
		t.Errorf("the line is %v", s.Line)
	}
}

func TestFourGrids(t *testing.T) {
	const (
		starterWins = " 1 4 2 5 3"
		secondWins  = " 1 4 2 5 9 6"
		tie         = " 1 2 3 5 4 6 8 7 9"
	)
	s := begin("four-grids", 2)
	for i, c := range []struct {
		pick, moves     string
		picker, starter games.Seat
	}{
		{"c", starterWins, 1, 0},
		{"a", tie, 0, 1},
		{"d", secondWins, 1, 0},
		{"b", secondWins, 1, 1},
	} {
		picked := then(t, s, c.pick)
		if s.Turn != c.picker || picked.Turn != c.starter {
			t.Errorf("grid %d is picked by %d and started by %d, want %d and %d", i+1, s.Turn, picked.Turn, c.picker, c.starter)
		}
		s = then(t, picked, c.moves)
	}
	if wantOutcomes(t, s, games.Win, games.Loss); !slices.Equal(s.Scores, []int{2, 1}) {
		t.Errorf("the scores are %v", s.Scores)
	}
	if got, want := string(rules{}.Learn(s, 1, nil)), "L14253\nW142596\nL142596\n"; got != want {
		t.Errorf("the learner keeps %q, want %q", got, want)
	}
	level := then(t, begin("four-grids", 2), "a"+starterWins+" b"+starterWins+" c"+tie+" d"+tie)
	wantOutcomes(t, level, games.Draw, games.Draw)
}

func TestUltimateEndsWithADrawnBoard(t *testing.T) {
	const x, o = "XXXOO....", "OOOXX...."
	s := begin("ultimate", 2)
	// The last board would give X the right-hand column, but it is drawn.
	s.Cells = x + o + x + o + o + x + x + x + "XOXXOOOX."
	wantOutcomes(t, then(t, s, "9-9"), games.Draw, games.Draw)
}

func TestNineBoardEndsAtTheFirstLine(t *testing.T) {
	wantOutcomes(t, then(t, begin("nine-board", 2), "1-2 2-1 1-3 3-1 1-1"), games.Win, games.Loss)
}

func TestQuantumCollapseGivesBothALine(t *testing.T) {
	// One collapse makes X1 X3 X5 along the top and O2 O4 O6 along the middle.
	const cycle = "1-4 4-2 2-5 5-3 3-6 6-1"
	s := then(t, begin("quantum", 2), cycle)
	if s.Turn != 0 || s.Over {
		t.Fatalf("O closed the cycle, but the turn is %d", s.Turn)
	}
	for choice, line := range map[string][]int{"6": {0, 1, 2}, "1": {3, 4, 5}} {
		end := then(t, s, choice)
		wantOutcomes(t, end, games.Win, games.Loss)
		if text := (rules{}).View(end, viewer()).Text; !slices.Equal(end.Line, line) || !strings.Contains(text, "X5 was made before O6") {
			t.Errorf("landing in %s wins by %v:\n%s", choice, end.Line, text)
		}
	}
	// Here X's line needs X7, so O's is the older.
	wantOutcomes(t, then(t, begin("quantum", 2), "8-9 1-4 4-2 2-5 5-3 3-6 6-1 6"), games.Loss, games.Win)
}

func TestHypercubeForTwoIsFilled(t *testing.T) {
	s := begin("hypercube", 2)
	for _, cell := range seeded(1).Perm(81) {
		s = then(t, s, string(s.Variant.spell(cell)))
	}
	want := []int{0, 0}
	for _, l := range s.Variant.form.(lineGame).shape.Lines {
		if s.Cells[l[0]] == s.Cells[l[1]] && s.Cells[l[1]] == s.Cells[l[2]] {
			want[seatOf(s.Cells[l[0]])]++
		}
	}
	if !s.Over || !slices.Equal(s.Scores, want) || s.Scores[s.Winner] <= s.Scores[1-s.Winner] {
		t.Errorf("the winner is %d with %v, and the board has %v", s.Winner, s.Scores, want)
	}
}

func TestOneOfFourLeaves(t *testing.T) {
	leave := func(s state, seat games.Seat) state {
		s, err := rules{}.Apply(s, seat, games.Timeout, nil)
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	s := leave(then(t, begin("hypercube", 4), "1a1 2a1 3a1 4a1 1b1"), 1)
	if s.Over || s.Turn != 2 || s.Cells[9] != 'O' {
		t.Fatalf("after O leaves on its turn: %+v", s)
	}
	wantOutcomes(t, leave(leave(s, 3), 2), games.Win, games.Loss, games.Loss, games.Loss)
	end := then(t, s, "3b1 4b1 9c3 3c1")
	wantOutcomes(t, end, games.Loss, games.Loss, games.Win, games.Loss)
	if view, _ := (rules{}).Review(t.Context(), end, 0, viewer()); !strings.Contains(view.Text, "**1c1** looks stronger") {
		t.Errorf("the review misses X's win:\n%s", view.Text)
	}
}

func TestMorrisDraws(t *testing.T) {
	placed := then(t, begin("morris", 2), "1 2 3 5 8 7")
	const shuttle = "1-4 2-6 4-1 6-2 "
	wantOutcomes(t, then(t, placed, shuttle+shuttle), games.Draw, games.Draw)

	s, moves := placed, 0
	for ; !s.Over; moves++ {
		options := threeMen{}.position(s).Moves(nil)
		search.Shuffle(options, seeded(moves))
		for _, move := range options {
			if next, _ := s.after(move); next.Line == nil && !slices.Contains(s.Seen, next.Seen[moves+1]) {
				s = next
				break
			}
		}
	}
	if wantOutcomes(t, s, games.Draw, games.Draw); moves != 30 {
		t.Errorf("the game is drawn %d moves after the placing, want 30", moves)
	}
}

func TestDisguisesAreTicTacToe(t *testing.T) {
	for triple := range grid.All {
		if triple.Len() != 3 {
			continue
		}
		sum, letters := 0, ^0
		for cell := range triple.Each() {
			n, _ := strconv.Atoi(fifteen.items[cell])
			has := 0
			for _, r := range words.items[cell] {
				has |= 1 << (r - 'a')
			}
			sum, letters = sum+n, letters&has
		}
		if line := triple.Line() != 0; line != (sum == 15) || line != (letters != 0) {
			t.Errorf("the cells %v add up to %d and share the letters %b", triple.Cells(), sum, letters)
		}
	}
}
