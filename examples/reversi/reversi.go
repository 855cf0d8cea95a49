package main

import (
	"image/color"
	"math/rand/v2"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

var rules = kit.TwoPlayer[position]{
	About: games.Info{
		ID: "reversi", Name: "Reversi", Emoji: "⚫", Series: true, Pieces: append(tiles, black, white, hint),
		Summary: "Trap your opponent's discs to turn them over",
		Help:    "Place a disc to trap a line of your opponent's and turn them over: `/move d3`. With no move, you pass. Most discs wins.",
	},
	Symbols: [2]string{"⚫", "⬜"}, Margin: 30,
	Opening: func(setup games.Setup, _ *rand.Rand) position {
		edge := strings.Repeat(".", 27)
		return position{Cells: edge + [2]string{"10......01", "01......10"}[setup.First] + edge, Next: setup.First}
	},
}

var (
	grid         = kit.NewGrid(8, 8)
	felt         = kit.Square("🔹", color.RGBA{R: 30, G: 140, B: 80, A: 255})
	black, white = kit.Stone("⚫", color.Gray{Y: 24}), kit.Stone("⬜", color.White)
	tiles        = []games.Piece{felt, kit.On(felt, black), kit.On(felt, white)}
	hint         = kit.Highlight("⭐", felt)
)

// position has a dot or a seat's digit for each cell.
type position struct {
	Cells string
	Next  games.Seat
}

// trapped lists the discs that a disc in a cell would turn over.
func (p position) trapped(cell int) (discs []int) {
	for _, ray := range grid.Rays(cell) {
		n := 0
		for n < len(ray) && p.Cells[ray[n]] == "10"[p.Next] {
			n++
		}
		if n < len(ray) && p.Cells[ray[n]] == "01"[p.Next] {
			discs = append(discs, ray[:n]...)
		}
	}
	return discs
}

func (p position) Turn() games.Seat { return p.Next }

func (p position) Moves() (moves []games.Move) {
	for cell, disc := range p.Cells {
		if disc == '.' && len(p.trapped(cell)) > 0 {
			moves = append(moves, grid.Name(cell))
		}
	}
	return moves
}

func (p position) Play(move games.Move) position {
	cell, _ := grid.Cell(move)
	cells := []byte(p.Cells)
	for _, turned := range append(p.trapped(cell), cell) {
		cells[turned] = "01"[p.Next]
	}
	if next := (position{string(cells), 1 - p.Next}); len(next.Moves()) > 0 {
		return next
	}
	return position{string(cells), p.Next} // The other seat passes.
}

// Score values corners and moves during the game, and discs at its end.
func (p position) Score() int {
	lead := func(cells string) int { return strings.Count(cells, "0") - strings.Count(cells, "1") }
	black, white := len(position{p.Cells, 0}.Moves()), len(position{p.Cells, 1}.Moves())
	if black+white == 0 {
		return lead(p.Cells)
	}
	return 20*lead(p.Cells[:1]+p.Cells[7:8]+p.Cells[56:57]+p.Cells[63:]) + black - white
}

func (p position) Draw(v games.Viewer, better games.Move) games.View {
	board := grid.Draw(func(cell int) string {
		if grid.Name(cell) == better {
			return v.Piece(hint)
		}
		return v.Piece(tiles[strings.IndexByte(".01", p.Cells[cell])])
	})
	score := v.Printer.Sprintf("Discs: %s %d, %s %d.", v.Piece(black), strings.Count(p.Cells, "0"), v.Piece(white), strings.Count(p.Cells, "1"))
	return games.View{Text: board + "\n" + score}
}
