package nested

import (
	"sync"

	"github.com/parlor/parlor/games/tictactoe/internal/grid"
)

// certain is a chance of 1. Integers keep seeded games the same on every processor.
const certain = 1 << 9

// Line is the score of a certain line of boards.
const Line = certain * certain

// prospects estimates, for each small board, the chance that its Mine side wins
// it. Turns do not alternate there, so either side is as likely to move next, and
// since a move also sends the opponent, each picks the best cell only half the time.
var prospects = sync.OnceValue(func() *[grid.Boards]int32 {
	var (
		table [grid.Boards]int32
		known [grid.Boards]bool
		rate  func(grid.Board) int32
	)
	rate = func(b grid.Board) int32 {
		i := b.Index()
		switch {
		case known[i]:
		case b.Mine.Line() != 0:
			table[i] = certain
		case !b.Over():
			var sum, best, worst int32 = 0, 0, certain
			for cell := range b.Free().Each() {
				mine, theirs := rate(b.Play(cell).Swap()), rate(b.Swap().Play(cell))
				sum, best, worst = sum+mine+theirs, max(best, mine), min(worst, theirs)
			}
			table[i] = (sum/int32(b.Free().Len()) + best + worst) / 4
		}
		known[i] = true
		return table[i]
	}
	rate(grid.Board{})
	return &table
})

// Score compares the players' chances of a line of boards, or of any one board.
func (p *Position) Score() int {
	table := prospects()
	var mine, theirs [9]int
	lead := 0
	for board := range 9 {
		b := grid.Board{Mine: p.marks[p.turn][board], Theirs: p.marks[p.turn^1][board]}
		mine[board], theirs[board] = int(table[b.Index()]), int(table[b.Swap().Index()])
		lead += mine[board] - theirs[board]
	}
	if p.goal == AnyBoard {
		return lead * certain / 9
	}
	lead = (rows(&mine) - rows(&theirs)) / certain
	if p.Playable().Len() > 1 {
		lead += Line / 12 // A free choice of board.
	}
	return lead
}

// rows adds up the chances of the eight lines.
func rows(c *[9]int) int {
	return c[4]*(c[0]*c[8]+c[1]*c[7]+c[2]*c[6]+c[3]*c[5]) +
		c[0]*(c[1]*c[2]+c[3]*c[6]) + c[8]*(c[2]*c[5]+c[6]*c[7])
}
