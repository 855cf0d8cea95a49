package pente

import (
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/gomoku"
	"github.com/parlor/parlor/games/kit"
)

const (
	side   = 15
	cells  = side * side
	centre = cells / 2
	// run is how many stones in a row win.
	run = 5
	// barredReach is how far from the centre the first player's second stone may not go.
	barredReach = 2
)

var grid = kit.NewGrid(side, side)

// position is a [kit.Position].
type position struct {
	// Cells has a dot, an X for seat 0 or an O for seat 1 for each cell, in reading order.
	Cells string     `json:"c"`
	Next  games.Seat `json:"n,omitempty"`
	// Pairs counts each seat's captures.
	Pairs [2]int `json:"p,omitzero"`
	// Last is the cell of the newest stone, and Captured has the cells that it emptied.
	Last     int   `json:"l"`
	Captured []int `json:"x,omitempty"`
}

// opening has the first player's stone in the centre.
func opening(first games.Seat) position {
	return position{Cells: strings.Repeat(string(gomoku.Empty), cells), Next: first}.place(centre)
}

func (p position) holder(cell int) games.Seat {
	return games.Seat(strings.IndexByte(gomoku.Stones, p.Cells[cell]))
}

func (p position) stones() int { return cells - strings.Count(p.Cells, string(gomoku.Empty)) }

// secondStone says whether the first player is to place their second stone.
func (p position) secondStone() bool { return p.Pairs == [2]int{} && p.stones() == 2 }

// barred says whether a cell is too near the centre for the next stone.
func (p position) barred(cell int) bool {
	x, y := cell%side-side/2, cell/side-side/2
	return max(x, -x, y, -y) <= barredReach && p.secondStone()
}

// open lists the cells that the next stone may take.
func (p position) open() []int {
	open := make([]int, 0, cells)
	for cell := range cells {
		if p.Cells[cell] == gomoku.Empty && !p.barred(cell) {
			open = append(open, cell)
		}
	}
	return open
}

// place puts a stone on an open cell, and takes the pairs that it captures.
func (p position) place(cell int) position {
	me, you, board := p.Next, 1-p.Next, []byte(p.Cells)
	board[cell] = gomoku.Stones[me]
	p.Captured = nil
	for _, ray := range grid.Rays(cell) {
		if len(ray) > 2 && p.holder(ray[0]) == you && p.holder(ray[1]) == you && p.holder(ray[2]) == me {
			board[ray[0]], board[ray[1]] = gomoku.Empty, gomoku.Empty
			p.Captured = append(p.Captured, ray[:2]...)
			p.Pairs[me]++
		}
	}
	p.Cells, p.Next, p.Last = string(board), you, cell
	return p
}

// lines returns each row of five or more that the last stone made, from end to end.
func (p position) lines() (lines [][]int) {
	rays := grid.Rays(p.Last)
	matching := func(ray []int) []int {
		if end := slices.IndexFunc(ray, func(cell int) bool { return p.Cells[cell] != p.Cells[p.Last] }); end >= 0 {
			return ray[:end]
		}
		return ray
	}
	for i, ray := range rays[:4] {
		if ahead, behind := matching(ray), matching(rays[i+4]); len(ahead)+1+len(behind) >= run {
			lines = append(lines, slices.Sorted(slices.Values(slices.Concat(ahead, behind, []int{p.Last}))))
		}
	}
	return lines
}

// won says whether the last stone won the round.
func (p position) won() bool { return p.Pairs[1-p.Next] >= gomoku.PairsToWin || p.lines() != nil }

func (p position) over() bool { return p.won() || p.stones() == cells }

func (p position) Turn() games.Seat { return p.Next }

func (p position) Moves() []games.Move {
	if p.won() {
		return nil
	}
	return names(p.open())
}

func names(cells []int) []games.Move {
	moves := make([]games.Move, len(cells))
	for i, cell := range cells {
		moves[i] = grid.Name(cell)
	}
	return moves
}

func (p position) Play(move games.Move) position {
	cell, _ := grid.Cell(move)
	return p.place(cell)
}

// Score gives only the result, since the bot has its own estimate.
func (p position) Score() int {
	if !p.won() {
		return 0
	}
	return 2*int(p.Next) - 1
}
