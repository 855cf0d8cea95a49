package tictactoe

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/internal/chat/canvas"
)

// across is how many layers fit side by side on a phone.
func (c chart) across() int {
	if c.layers == 4 {
		return 2
	}
	return min(c.layers, 3)
}

// diagram is a code block, in which brackets mark the last move and any line.
func (c chart) diagram(s state, v games.Viewer, pointed int) games.View {
	var bands []string
	for first := 0; first < c.layers; first += c.across() {
		band := c.layerText(s, v, first, pointed)
		for layer := first + 1; layer < first+c.across(); layer++ {
			for i, line := range c.layerText(s, v, layer, pointed) {
				band[i] = fmt.Sprintf("%-*s%s", (layer-first)*(2*c.side+4), band[i], line)
			}
		}
		for i := range band {
			band[i] = strings.TrimRight(band[i], " ")
		}
		bands = append(bands, kit.Paragraph(band...))
	}
	return games.View{
		Text:    "```\n" + strings.Join(bands, "\n\n") + "\n```",
		Picture: func() image.Image { return c.picture(s, v, pointed) },
	}
}

func (c chart) layerText(s state, v games.Viewer, layer, pointed int) []string {
	var text []string
	if c.layers > 1 {
		text = append(text, v.Printer.Sprintf("Layer %d", layer+1))
	}
	drawn := c.grid.DrawText(func(i int) (byte, bool) {
		cell := layer*c.area() + i
		if cell == pointed {
			return '*', s.highlighted(cell)
		}
		return s.Cells[cell], s.highlighted(cell)
	})
	return append(text, strings.Split(drawn, "\n")...)
}

// picture puts the layers of a cube in one row, where a line through them is
// straight to the eye.
func (c chart) picture(s state, v games.Viewer, pointed int) image.Image {
	const label, edge = 36.0, 14.0 // Room for coordinates, and round the picture.
	across, size, title := c.layers, 42.0, 30.0
	if c.layers == 9 {
		across = 3
	}
	if c.layers == 1 {
		size, title = float64(min(64, 630/c.side)), 0
	}
	width, height := label+size*float64(c.side), title+label+size*float64(c.side)
	pic := canvas.New(int(width*float64(across)+edge), int(height*float64(c.layers/across)+edge))
	small := canvas.Font{Size: 22, Align: canvas.Centre}
	for layer := range c.layers {
		origin := canvas.Pt(label+width*float64(layer%across), title+label+height*float64(layer/across))
		if c.layers > 1 {
			heading := canvas.Font{Size: 24, Bold: true, Align: canvas.Centre}
			pic.Text(offset(origin, size*float64(c.side)/2, -label-8), v.Printer.Sprintf("Layer %d", layer+1), heading, canvas.Ink)
		}
		for i := range c.side {
			along := size * (float64(i) + 0.5)
			pic.Text(offset(origin, along, -18), columnName(i), small, canvas.Muted)
			pic.Text(offset(origin, -16, along), strconv.Itoa(i+1), small, canvas.Muted)
		}
		for i := range c.area() {
			s.paint(pic, layer*c.area()+i, pointed, offset(origin, size*float64(i%c.side), size*float64(i/c.side)), size)
		}
		rule(pic, origin, c.side, size)
	}
	return pic.Image()
}

// paint draws a cell whose top left corner is at a point.
func (s state) paint(pic *canvas.Canvas, cell, pointed int, at canvas.Point, size float64) {
	centre := offset(at, size/2, size/2)
	if s.highlighted(cell) {
		pic.Rect(at, offset(at, size, size), canvas.Gold)
	}
	// A frame as well as a colour, for those who cannot tell the colour.
	if slices.Contains(s.Line, cell) || s.Line == nil && cell == s.Last {
		pic.Frame(offset(at, 2, 2), offset(at, size-2, size-2), 2.5, canvas.Ink)
	}
	if !s.free(cell) {
		piece(pic, centre, size, seatOf(s.Cells[cell]))
	} else if cell == pointed {
		star(pic, centre, size*0.42)
	}
}
