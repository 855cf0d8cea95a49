package lines

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/parlor/parlor/games/internal/search"
)

func TestLineCounts(t *testing.T) {
	for _, c := range [][4]int{
		{3, 2, 3, 8}, {3, 3, 3, 49}, {4, 3, 4, 76}, {5, 3, 5, 109}, {3, 4, 3, 272}, {4, 2, 4, 10},
		{5, 2, 4, 28}, {5, 2, 5, 12}, {10, 2, 5, 192}, {15, 2, 5, 572}, {9, 3, 6, 2092},
	} {
		if got := len(NewShape(c[0], c[1], c[2]).Lines); got != c[3] {
			t.Errorf("side %d in %d dimensions has %d lines of %d, want %d", c[0], c[1], got, c[2], c[3])
		}
	}
}

func empty(shape *Shape, goal Goal) *Position {
	return NewPosition(shape, goal, strings.Repeat(".", shape.Cells), 0)
}

func sign(r search.Result) int { return r.Score / search.Decided }

func TestKnownValues(t *testing.T) {
	for name, c := range map[string]struct {
		shape   *Shape
		opening []int
		// value is for the player to move after the opening.
		value int
	}{
		"3x3":                 {NewShape(3, 2, 3), nil, 0},
		"4x4, three in a row": {NewShape(4, 2, 3), nil, 1},
		"4x4":                 {NewShape(4, 2, 4), nil, 0},
		"5x5 from the centre": {NewShape(5, 2, 4), []int{12}, 0},
		"cube":                {NewShape(3, 3, 3), nil, 1},
		"cube from a corner":  {NewShape(3, 3, 3), []int{0}, 1},
		"cube from a face":    {NewShape(3, 3, 3), []int{4}, 1},
	} {
		p := empty(c.shape, FirstLine)
		for _, cell := range c.opening {
			p.Play(cell)
		}
		if r := p.Best(t.Context(), 800_000, nil); !r.Exact || sign(r) != c.value || c.shape.Cells == 27 && r.Move != 13 {
			t.Errorf("%s: got %+v, want exactly %d", name, r, c.value)
		}
	}
}

// minimax is the result for the player to move, with nothing left out.
func minimax(p *Position) int {
	if winner, over := p.Winner(); over {
		return map[int]int{p.turn: 1, p.turn ^ 1: -1}[winner]
	}
	best := -1
	for cell, owner := range p.owner {
		if owner == none && best < 1 {
			p.Play(cell)
			best = max(best, -minimax(p))
			p.Undo(cell)
		}
	}
	return best
}

func TestEndingsAgreeWithMinimax(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		shape *Shape
		goal  Goal
	}{{NewShape(5, 2, 4), FirstLine}, {NewShape(6, 2, 4), FirstLine}, {NewShape(3, 3, 3), MostLines}, {NewShape(3, 4, 3), MostLines}} {
		for tested := 0; tested < 30; {
			p, over := empty(c.shape, c.goal), false
			for _, cell := range rng.Perm(c.shape.Cells)[7:] {
				p.Play(cell)
				if _, over = p.Winner(); over {
					break
				}
			}
			// A win in one would test little.
			if win, _ := p.threats(p.turn); over || c.goal == FirstLine && win != none {
				continue
			}
			tested++
			r, want := p.Best(t.Context(), 100_000, nil), minimax(p)
			if p.Play(r.Move); !r.Exact || sign(r) != want || -minimax(p) != want {
				t.Fatalf("got %+v for %v, want exactly %d", r, p.owner, want)
			}
		}
	}
}

func TestOpenThree(t *testing.T) {
	const side = 15
	board := []byte(strings.Repeat(".", side*side))
	copy(board[7*side+6:], "XXX")
	board[0], board[side*side-1] = 'O', 'O'
	shape := NewShape(side, 2, 5)
	for turn := range 2 {
		r := NewPosition(shape, FirstLine, string(board), turn).Best(t.Context(), 5000, nil)
		if r.Move != 7*side+5 && r.Move != 7*side+9 || r.Exact != (turn == 0) {
			t.Errorf("player %d finds %+v, want an end of the three", turn, r)
		}
	}
}
