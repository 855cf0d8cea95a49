package tictactoe

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/tictactoe/internal/grid"
)

func ordered(t *testing.T, s state, seat games.Seat, order games.Move) state {
	t.Helper()
	s, err := rules{}.Apply(s, seat, order, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestPrecedencePlaysOutWhoeverOrdersFirst(t *testing.T) {
	const x, o = "517392846", "519732864"
	start := begin("precedence", 2)
	for _, end := range []state{ordered(t, ordered(t, start, 0, x), 1, o), ordered(t, ordered(t, start, 1, o), 0, x)} {
		if wantOutcomes(t, end, games.Win, games.Loss); end.Cells != "O.X.X.X.O" {
			t.Errorf("the board is %s", end.Cells)
		}
	}
	start.First = 1
	end := ordered(t, ordered(t, start, 0, x), 1, o)
	const story = "1. ⭕ takes **5**.\n2. ❌ skips ~~5~~ and takes **1**.\n3. ⭕ skips ~~1~~ and takes **9**.\n4. ❌ takes **7**.\n5. ⭕ skips ~~7~~ and takes **3**."
	if text := (rules{}).View(end, viewer()).Text; !strings.Contains(text, story) {
		t.Errorf("when O starts:\n%s", text)
	}
	if _, err := (rules{}).Apply(ordered(t, start, 0, x), 0, o, nil); err == nil {
		t.Error("X made a second order")
	}
}

func TestAnOrderStaysSecret(t *testing.T) {
	const order = "517392846"
	half := ordered(t, begin("precedence", 2), 1, order)
	for _, s := range []state{half, half.without(0), half.without(1)} {
		for _, seat := range []games.Seat{games.NoSeat, 0, 1} {
			redacted := rules{}.Redact(s, seat)
			if known := strings.Contains(redacted.Log+redacted.order(1), order); known != (seat == 1) {
				t.Errorf("the seat %d gets %+v", seat, redacted)
			}
		}
	}
}

func TestTheKeypadIsPublicOnlyWithNothingToHide(t *testing.T) {
	start := begin("precedence", 2)
	for _, c := range []struct {
		s            state
		own, private bool
		want         games.Button
	}{
		{start, false, false, games.Button{Action: games.Draft, Value: "#"}},
		{start, true, false, games.Button{Action: games.Peek, Value: "#"}},
		{start, true, true, games.Button{Action: games.Draft, Value: "#5+1"}},
		{ordered(t, start, 1, "517392846"), true, false, games.Button{Action: games.Draft, Value: "#5+1"}},
	} {
		v := viewer()
		v.Seat, v.Own, v.Private, v.Draft = 0, c.own, c.private, "#5"
		if got := (rules{}).View(c.s, v).Rows[0].Buttons[0]; got.Action != c.want.Action || got.Value != c.want.Value {
			t.Errorf("own %t, private %t: the first button is %+v, want %+v", c.own, c.private, got, c.want)
		}
	}
}

func TestQuickTapsBuildOneOrder(t *testing.T) {
	for _, c := range [][3]string{
		{"", "#5+1", "#51"}, {"#51", "#+3", "#513"}, {"#51", "#5+1", "#51"}, {"#513", "#5+<", "#51"}, {"", "#+<", "#"},
		{"#51", "#", "#"}, {"#51", "5c", "5c"}, {"3", "3+2", "3+2"},
	} {
		if got := (rules{}).Redraft(c[0], c[1]); got != c[2] {
			t.Errorf("%q after %q gives %q, want %q", c[1], c[0], got, c[2])
		}
	}
}

// duelOfOrders is a play-out against an order that is known, as its opponent sees it.
type duelOfOrders struct {
	grid.Board
	order []int
	share float64
}

func (d *duelOfOrders) reply() {
	if i := slices.IndexFunc(d.order, d.Free().Has); i >= 0 {
		d.Theirs |= grid.Of(d.order[i])
	}
}

// bestAgainst tries every order of some cells, and returns the most that one gains: wins less losses.
func bestAgainst(duels []duelOfOrders, cells grid.Set) float64 {
	if len(duels) == 0 || cells == 0 {
		return 0
	}
	best, live := -1.0, make([]duelOfOrders, 0, len(duels))
	for cell := range cells.Each() {
		gain, live := 0.0, live
		for _, d := range duels {
			if d.Free().Has(cell) {
				d.Mine |= grid.Of(cell)
				d.reply()
			}
			switch {
			case d.Mine.Line() != 0:
				gain += d.share
			case d.Theirs.Line() != 0:
				gain -= d.share
			default:
				live = append(live, d)
			}
		}
		best = max(best, gain+bestAgainst(live, cells&^grid.Of(cell)))
	}
	return best
}

// BenchmarkPrecedenceEquilibrium finds the least that the expert's first mix scores against any
// order, and the most that any order scores against its second. The game's value lies between.
func BenchmarkPrecedenceEquilibrium(b *testing.B) {
	var gains [2]float64
	for b.Loop() {
		for role, mix := range equilibrium {
			total := 0
			for _, o := range mix {
				total += o.weight * len(grid.Symmetries)
			}
			var duels []duelOfOrders
			for _, o := range mix {
				for _, symmetry := range grid.Symmetries {
					d := duelOfOrders{share: float64(o.weight) / float64(total)}
					for _, cell := range readCells(strconv.Itoa(o.order)) {
						d.order = append(d.order, symmetry[cell])
					}
					if role == 0 {
						d.reply()
					}
					duels = append(duels, d)
				}
			}
			gains[role] = bestAgainst(duels, grid.All)
		}
	}
	least, most := 50*(1-gains[0]), 50*(1+gains[1])
	b.ReportMetric(least, "%-least")
	b.ReportMetric(most, "%-most")
	if least > most || most-least > .25 {
		b.Errorf("the first player's score lies between %.2f%% and %.2f%%", least, most)
	}
}
