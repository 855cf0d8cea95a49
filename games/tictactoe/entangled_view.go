package tictactoe

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/tictactoe/internal/quantum"
	"github.com/parlor/parlor/internal/chat/canvas"
)

// markName is X1 for a mark that has collapsed, and x1 for one that has not.
func markName(p *quantum.Position, mark int) string {
	letters := "xo"
	if p.Marks()[mark].Len() == 1 {
		letters = "XO"
	}
	return string(letters[p.Owner(mark)]) + digit(mark)
}

func (g entangled) board(s state, v games.Viewer) games.View {
	p, view := g.position(s), g.diagram(s, v, none)
	first := drafted(v)
	if first != none && (!p.Free().Has(first) || p.Singles() != 0) {
		first = none
	}
	view.Text = kit.Paragraph(view.Text, g.lastLine(s, p, v), g.step(s, p, v, first))
	view.Rows = kit.Rows(9, 3, func(cell int) games.Button {
		b := s.button(cell, digit(cell), games.Move(digit(cell)))
		switch {
		case !s.free(cell) || s.Over:
			b.Action, b.Value = "", ""
		case p.Singles().Has(cell):
			b.Style = games.Primary
		case p.Singles() != 0:
			b.Disabled = true
		case first == none:
			b.Action = games.Draft
		case cell == first:
			b.Emoji, b.Style, b.Action, b.Value = "🔗", games.Primary, games.Draft, noDraft
		default:
			b.Value = string(g.spell(quantum.Move(first, cell)))
		}
		return b
	})
	return view
}

func (entangled) lastLine(s state, p *quantum.Position, v games.Viewer) string {
	newest := len(s.Marks) - 1
	if newest < 0 {
		return ""
	}
	cells := s.Marks[newest].Cells()
	if len(cells) == 1 {
		return v.Printer.Sprintf("Last move: **%s** landed in **%s**.", markName(p, newest), digit(cells[0]))
	}
	return v.Printer.Sprintf("Last move: **%s** links **%s** and **%s**.", markName(p, newest), digit(cells[0]), digit(cells[1]))
}

// step says what to do next, or how the game was decided.
func (g entangled) step(s state, p *quantum.Position, v games.Viewer, first int) string {
	printer := v.Printer
	switch {
	case s.Over && s.Line != nil:
		line := winningLine(s, v, pad{}.spell)
		_, older := p.Line(int(s.Winner))
		if other, newer := p.Line(int(1 - s.Winner)); other != 0 {
			return kit.Paragraph(line, printer.Sprintf("Both have a line, but %s was made before %s.", markName(p, older), markName(p, newer)))
		}
		return line
	case s.Over:
		return ""
	case p.Cycle():
		newest := len(s.Marks) - 1
		parts := []string{printer.Sprintf("That closed a cycle, so %s picks where **%s** lands:", symbols[s.Turn], markName(p, newest))}
		for cell := range p.Singles().Each() {
			parts = append(parts, printer.Sprintf("**%s** gives %s.", digit(cell), collapsed(s, p, cell)))
		}
		return kit.Paragraph(parts...)
	case p.Singles() != 0:
		return printer.Sprintf("One cell is left, so this move is a single mark.")
	case first != none:
		return printer.Sprintf("Pick the cell to link with **%s**.", digit(first))
	}
	return printer.Sprintf("Pick two cells to link, one after the other.")
}

// collapsed lists where the marks of a cycle land if the newest takes a cell.
func collapsed(s state, p *quantum.Position, cell int) string {
	p.Play(quantum.Move(cell, cell))
	defer p.Undo(quantum.Move(cell, cell))
	var landed []string
	for mark, cells := range p.Marks() {
		if cells != s.Marks[mark] {
			landed = append(landed, markName(p, mark)+"→"+digit(cells.First()))
		}
	}
	return strings.Join(landed, ", ")
}

func (g entangled) diagram(s state, _ games.Viewer, _ int) games.View {
	const width = len("x1 o2 x3")
	p := g.position(s)
	// Each cell is its number and then its marks, three to a line.
	var cells [9][]string
	for cell := range cells {
		var names []string
		for mark, in := range s.Marks {
			if in.Has(cell) {
				names = append(names, markName(p, mark))
			}
		}
		switch {
		case slices.Contains(s.Line, cell):
			cells[cell] = []string{digit(cell), " [[" + names[0] + "]]"}
		case !p.Free().Has(cell):
			cells[cell] = []string{digit(cell), "  [" + names[0] + "]"}
		default:
			cells[cell] = []string{digit(cell)}
			for three := range slices.Chunk(names, 3) {
				cells[cell] = append(cells[cell], strings.Join(three, " "))
			}
		}
	}
	var bands []string
	for row := range slices.Chunk(cells[:], 3) {
		var band strings.Builder
		for line := range max(2, len(row[0]), len(row[1]), len(row[2])) {
			var parts [3]string
			for i, cell := range row {
				if line < len(cell) {
					parts[i] = cell[line]
				}
			}
			band.WriteString(strings.TrimRight(fmt.Sprintf("%-*s|%-*s|%s", width, parts[0], width, parts[1], parts[2]), " ") + "\n")
		}
		bands = append(bands, band.String())
	}
	return games.View{
		Text:    "```\n" + strings.Join(bands, "--------+--------+--------\n") + "```",
		Picture: func() image.Image { return g.picture(s) },
	}
}

// picture joins each pair of marks with a line, which shows a cycle at a quickEffort.
func (g entangled) picture(s state) image.Image {
	const size, margin = 150, 15
	p, c := g.position(s), canvas.New(3*size+2*margin, 3*size+2*margin)
	corner := func(cell int) canvas.Point {
		return canvas.Pt(float64(margin+cell%3*size), float64(margin+cell/3*size))
	}
	// Each mark has its own place in every cell, so that none overlap.
	place := func(cell, mark int) canvas.Point {
		return offset(corner(cell), float64(42+mark%3*40), float64(42+mark/3*40))
	}
	for cell := range 9 {
		at := corner(cell)
		if slices.Contains(s.Line, cell) {
			c.Rect(at, offset(at, size, size), canvas.Gold)
		}
		c.Text(offset(at, 8, 16), digit(cell), canvas.Font{Size: 20}, canvas.Muted)
	}
	rule(c, corner(0), 3, size)
	for mark, cells := range s.Marks {
		if ends := cells.Cells(); len(ends) == 2 {
			c.Line(place(ends[0], mark), place(ends[1], mark), 4, inks[p.Owner(mark)].Fade(0.45))
		}
	}
	for mark, cells := range s.Marks {
		seat := games.Seat(p.Owner(mark))
		if at := corner(cells.First()); cells.Len() == 1 {
			piece(c, offset(at, size/2, size/2), size*0.85, seat)
			c.Text(offset(at, size-18, size-22), digit(mark), canvas.Font{Size: 28, Bold: true, Align: canvas.Centre}, inks[seat])
			continue
		}
		ground := canvas.Shade
		if mark == len(s.Marks)-1 {
			ground = canvas.Gold
		}
		for cell := range cells.Each() {
			c.Disc(place(cell, mark), 19, ground)
			c.Text(place(cell, mark), markName(p, mark), canvas.Font{Size: 24, Bold: true, Align: canvas.Centre}, inks[seat])
		}
	}
	return c.Image()
}
