package morris

import (
	"testing"

	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/games/tictactoe/internal/grid"
)

// solve finds by backward induction in how many moves best play ends each board.
// An odd number is a win for the player to move, and a draw is absent.
func solve() (ends map[grid.Board]int, next map[grid.Board][]grid.Board) {
	ends, next = map[grid.Board]int{}, map[grid.Board][]grid.Board{}
	for queue := []grid.Board{{}}; len(queue) > 0; queue = queue[1:] {
		p := Position{Board: queue[0]}
		if p.Board.Theirs.Line() != 0 {
			ends[p.Board] = 0
		} else if next[p.Board] == nil {
			for _, move := range p.Moves(nil) {
				p.Play(move)
				next[queue[0]], queue = append(next[queue[0]], p.Board), append(queue, p.Board)
				p.Undo(move)
			}
		}
	}
	for n, grew := 1, true; grew; n++ {
		grew = false
		for b, boards := range next {
			wins, losses := 0, 0
			for _, after := range boards {
				if end, ok := ends[after]; ok && end < n {
					wins, losses = wins+1-end%2, losses+end%2
				}
			}
			if _, known := ends[b]; !known && (wins > 0 || losses == len(boards)) {
				ends[b], grew = n, true
			}
		}
	}
	return ends, next
}

func TestSearchKeepsTheValueOfEveryPosition(t *testing.T) {
	ends, next := solve()
	value := func(b grid.Board) int {
		if end, ok := ends[b]; ok {
			return end%2*2 - 1
		}
		return 0
	}
	for _, b := range next[grid.Board{}] {
		if value(b) != 0 {
			t.Errorf("the opening %v is no draw", b.Theirs.Cells())
		}
	}
	longest := 0
	for b := range next {
		longest = max(longest, ends[b])
		p := &Position{Board: b}
		p.Play(search.Best(p, search.Sensible(p), 1+Horizon, search.NewBudget(t.Context(), 10_000)).Move)
		if -value(p.Board) != value(b) {
			t.Fatalf("%+v is worth %d, and the search leaves %+v", b, value(b), p.Board)
		}
	}
	if longest != Horizon {
		t.Errorf("the longest forced result takes %d moves, but the horizon is %d", longest, Horizon)
	}
}
