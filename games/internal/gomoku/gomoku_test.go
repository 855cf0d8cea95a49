package gomoku

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games/internal/search"
)

// drawn puts some rows in the top left corner of a board, with X to move. It also
// returns the cells that a star marks, which are free.
func drawn(side int, rows string) (p Position, starred []int) {
	cells := []byte(strings.Repeat(".", side*side))
	for y, row := range strings.Fields(rows) {
		copy(cells[y*side:], row)
	}
	for cell, mark := range cells {
		if mark == '*' {
			cells[cell], starred = Empty, append(starred, cell)
		}
	}
	return Position{Side: side, Cells: string(cells)}, starred
}

func TestShapes(t *testing.T) {
	t.Parallel()
	for row, want := range map[string]shape{
		"XX*XX": fiveInRow, "XXX*XX": fiveInRow, ".XX*X.": openFour, "X.X*X.X": openFour, "XX*X.": closedFour, "OXX*.X": closedFour,
		"..X*X..": wideThree, "O.X*X..": openThree, ".X.*X.": openThree, "O.X*X.O": closedThree, "X.*.X": closedThree,
		"...X*...": wideTwo, ".X..*.": openTwo, "X*": closedTwo, "*": single, "OXX*XO": dead, "XX*XO": dead,
	} {
		p, starred := drawn(15, row)
		b := newBoard(p)
		if got := shape(b.spots[b.spot(starred[0])].lines[0] & 15); got != want {
			t.Errorf("%s has the shape %d, want %d", row, got, want)
		}
	}
}

// position reads a board back.
func (b *board) position() Position {
	cells := make([]byte, b.side*b.side)
	for cell := range cells {
		cells[cell] = ".XO"[b.spots[b.spot(cell)].stone]
	}
	return Position{Side: b.side, Cells: string(cells), Turn: b.turn, Captures: b.captures, Taken: b.taken}
}

// makesFive walks the four lines through a cell.
func makesFive(p Position, cell, player int) bool {
	return slices.ContainsFunc([][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}}, func(step [2]int) bool {
		stones := 1
		for _, way := range []int{-1, 1} {
			for n := way; ; n += way {
				x, y := cell%p.Side+n*step[0], cell/p.Side+n*step[1]
				if min(x, y) < 0 || max(x, y) >= p.Side || p.Cells[y*p.Side+x] != Stones[player] {
					break
				}
				stones++
			}
		}
		return stones >= 5
	})
}

// TestUpdatesAgreeWithAFreshBoard fills boards at random, and empties them again.
func TestUpdatesAgreeWithAFreshBoard(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 2))
	for _, side := range []int{5, 9, 15, MaxSide} {
		start, _ := drawn(side, "")
		start.Captures = side != 9
		b := newBoard(start)
		var undos []func()
		for i, cell := range rng.Perm(side * side) {
			at, me := b.spot(cell), b.turn
			if want := makesFive(b.position(), cell, me); want != (b.spots[at].threats[me] == five) {
				t.Fatalf("cell %d of %+v: a five is %v", cell, b.position(), want)
			}
			want := b.taken[me] + b.spots[at].captured(me)
			captured := b.play(at)
			if b.taken[me] != want {
				t.Fatalf("cell %d of %+v: want %d pairs", cell, b.position(), want)
			}
			undos = append(undos, func() { b.undo(at, captured) })
			if i%side == 0 {
				checkSame(t, b, newBoard(b.position()))
			}
		}
		for _, undo := range slices.Backward(undos) {
			undo()
		}
		checkSame(t, b, newBoard(start))
	}
}

func checkSame(t *testing.T, got, want *board) {
	t.Helper()
	if !slices.Equal(got.spots, want.spots) || got.prospects != want.prospects || got.hash() != want.hash() {
		t.Fatalf("the updates went astray in %+v", got.position())
	}
}

func TestBest(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, rows  string
		work, score int
	}{
		{"a win before a block", "XX*XX. . .OOOO.", 0, search.Won - 1},
		{"a block", "XOOOO* . .XXX.", 0, 0},
		{"an open four", "O.XXX*. . . .OOO.", 100, search.Won - 3},
		{"a four and a three", ". OXXX*. ....X ....X", 1000, search.Won - 5},
		{"two threes", ". . ....X ....X ..XX*..", 5000, 0},
		{"an answer to a three", ". . X*OOO** . ...X", 5000, 0},
		{"an open four to lose to", "*OOOO*", 1000, 2 - search.Won},
	} {
		for _, side := range []int{10, MaxSide} {
			p, starred := drawn(side, c.rows)
			got := p.Best(t.Context(), c.work, nil)
			if !slices.Contains(starred, got.Move) || c.score != 0 && (got.Score != c.score || !got.Exact) {
				t.Errorf("%s, on a side of %d: got %+v, want one of %v", c.name, side, got, starred)
			}
		}
	}
}

func TestRanked(t *testing.T) {
	t.Parallel()
	for _, rows := range []string{"*XXXX* . OOOO", "XOO*OO", ". . **OOO**", ". . . ...*"} {
		p, starred := drawn(7, rows)
		if got := slices.Sorted(slices.Values(p.Ranked(nil))); !slices.Equal(got, starred) {
			t.Errorf("%s: got %v, want %v", rows, got, starred)
		}
	}
}

func TestBarredCellsAndDeadBoards(t *testing.T) {
	t.Parallel()
	p, starred := drawn(5, "XXOOX OOXXO XX*OX OOXXO XXOO*")
	for i, cell := range starred {
		p.Barred = starred[1-i : 2-i]
		if got := p.Best(t.Context(), 100, nil); got.Move != cell || got.Score != 0 {
			t.Errorf("got %+v, want a draw by %d", got, cell)
		}
	}
}

func TestSearchStops(t *testing.T) {
	t.Parallel()
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	p, _ := drawn(15, ". . ...XO ....X ...O")
	for ctx, most := range map[context.Context]int{t.Context(): 5100, ended: 100} {
		s := newSearcher(ctx, newBoard(p), 5000)
		if s.best(s.firstMoves(p, nil)); s.done > most {
			t.Errorf("searched %d positions, want at most %d", s.done, most)
		}
		checkSame(t, s.board, newBoard(p))
	}
}
