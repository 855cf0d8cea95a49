package tictactoe

import (
	"fmt"
	"image"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/tictactoe/internal/lines"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/markup"
)

// spacedColumns is how many columns of a code block fit a narrow phone, with a space each.
const spacedColumns = 11

// across is how many layers fit side by side on a phone.
func (c chart) across() int {
	if c.layers == 4 || c.layers == 5 {
		return 2
	}
	return min(c.layers, 3)
}

// diagram is pieces for the hypercube. Any other board is a picture, or else a code block.
func (c chart) diagram(s state, v games.Viewer, pointed int) games.View {
	if c.hypercube() {
		return games.View{Text: c.cards(s, v, none, pointed)}
	}
	return games.View{Text: unlessPictured(v, c.sketch(s, v, pointed)), Alt: c.describe(s, v, pointed), Picture: func() image.Image {
		if c.side > chat.MaxButtons {
			return stonesPicture(s, c.side, pointed, c.rule)
		}
		return c.layersPicture(s, pointed)
	}}
}

// cards draws the hypercube, and letters the free cells of its active layer.
func (c chart) cards(s state, v games.Viewer, active, pointed int) string {
	return tiles(v, 3, func(layer, cell int) games.Piece {
		if layer == active {
			return s.tile(layer*9+cell, pointed, &pieces.lettered)
		}
		return s.tile(layer*9+cell, pointed, &pieces.blank)
	})
}

// describe is the position in words.
func (c chart) describe(s state, v games.Viewer, pointed int) string {
	board := v.Printer.Sprintf("A board of %d by %d.", c.side, c.side)
	if c.layers > 1 {
		board = v.Printer.Sprintf("A cube of %d by %d by %d.", c.side, c.side, c.side)
	}
	return withMarks(board, s, v, pointed, c.spell)
}

// withMarks goes on from a sentence about a board to list its marks, as far as they fit a picture's description.
func withMarks(board string, s state, v games.Viewer, pointed int, spell func(cell int) games.Move) string {
	var held [2][]string
	for cell := range s.Cells {
		if seat := seatOf(s.Cells[cell]); seat != games.NoSeat {
			held[seat] = append(held[seat], string(spell(cell)))
		}
	}
	p, parts := v.Printer, []string{board}
	for seat, cells := range held {
		if cells != nil {
			parts = append(parts, p.Sprintf("%c holds %s.", lines.Marks[seat], strings.Join(cells, " ")))
		}
	}
	if pointed != none {
		parts = append(parts, p.Sprintf("A star marks %s.", spell(pointed)))
	}
	return markup.Clip(strings.Join(parts, " "), chat.MaxAlt)
}

// sketch draws the layers in characters. Brackets mark the last move and any line.
func (c chart) sketch(s state, v games.Viewer, pointed int) string {
	if c.side > spacedColumns {
		return c.wideSketch(s, pointed)
	}
	var bands []string
	for first := 0; first < c.layers; first += c.across() {
		band := c.layerText(s, v, first, pointed)
		for layer := first + 1; layer < min(first+c.across(), c.layers); layer++ {
			for i, line := range c.layerText(s, v, layer, pointed) {
				band[i] = fmt.Sprintf("%-*s%s", (layer-first)*(2*c.side+3), band[i], line)
			}
		}
		for i := range band {
			band[i] = strings.TrimRight(band[i], " ")
		}
		bands = append(bands, kit.Paragraph(band...))
	}
	return strings.Join(bands, "\n\n")
}

func (s state) letter(cell, pointed int) byte {
	if cell == pointed {
		return '*'
	}
	return s.Cells[cell]
}

func (c chart) layerText(s state, v games.Viewer, layer, pointed int) []string {
	var text []string
	if c.layers > 1 {
		text = append(text, v.Printer.Sprintf("Layer %d", layer+1))
	}
	drawn := c.grid.DrawText(func(i int) (byte, bool) {
		return s.letter(layer*c.area()+i, pointed), s.highlighted(layer*c.area() + i)
	})
	return append(text, strings.Split(drawn, "\n")...)
}

// wideSketch is for a board with more columns than fit. It leaves out empty ones at the
// sides while it can, and after that the spaces. Capitals mark the last move and any line.
func (c chart) wideSketch(s state, pointed int) string {
	left, right := c.side, -1
	for cell := range s.Cells {
		if s.letter(cell, pointed) != lines.Empty {
			left, right = min(left, cell%c.side), max(right, cell%c.side)
		}
	}
	first, columns, space := 0, c.side, ""
	if right-left < spacedColumns {
		first, columns, space = min(max((left+right+1-spacedColumns)/2, 0), c.side-spacedColumns), spacedColumns, " "
	}
	row := func(label string, at func(column int) string) string {
		cells := make([]string, columns)
		for i := range cells {
			cells[i] = at(first + i)
		}
		return label + strings.Join(cells, space)
	}
	rows := []string{row("   ", columnName)}
	for y := range c.side {
		rows = append(rows, row(fmt.Sprintf("%2d ", y+1), func(x int) string {
			letter := string(s.letter(y*c.side+x, pointed))
			if s.highlighted(y*c.side + x) {
				return letter
			}
			return strings.ToLower(letter)
		}))
	}
	return kit.Paragraph(rows...)
}
