package tictactoe

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/tictactoe/internal/quantum"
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
	view.Text = kit.Paragraph(view.Text, g.news(s, p, v), g.step(s, p, v, first))
	if s.Over {
		return view
	}
	if singles := p.Singles().Cells(); singles != nil {
		view.Rows = kit.Rows(len(singles), 2, func(i int) games.Button {
			return games.Button{Label: digit(singles[i]), Style: games.Primary, Action: games.Play, Value: digit(singles[i])}
		})
		return view
	}
	view.Rows = kit.Rows(9, 3, func(cell int) games.Button {
		b := s.button(v, cell, digit(cell), games.Move(digit(cell)))
		switch {
		case !s.free(cell):
			b.Action, b.Value = "", ""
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

// lastCollapse returns the collapse that the latest player chose, if they chose one. They
// go on to make a mark, at once if they are the bot, so it may be the move before last.
func (g entangled) lastCollapse(s state) (step kit.Step[*state], ok bool) {
	steps, _ := replay(s)
	for _, step := range steps[max(len(steps)-2, 0):] {
		if g.position(*step.Before).Cycle() {
			return step, true
		}
	}
	return step, false
}

// news tells of the latest collapse and the newest mark.
func (g entangled) news(s state, p *quantum.Position, v games.Viewer) string {
	step, ok := g.lastCollapse(s)
	if !ok {
		return g.lastLine(s, p, v)
	}
	landings := collapsed(*step.Before, g.position(*step.Before), strings.Index("123456789", string(step.Move)))
	collapse := v.Printer.Sprintf("%s collapsed the cycle: %s.", markOf(v, step.Seat), landings)
	if len(s.Marks) == len(step.After.Marks) {
		return collapse
	}
	return kit.Paragraph(collapse, g.lastLine(s, p, v))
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
		line := verdict(s, v, pad{}.spell)
		_, older := p.Line(int(s.Winner))
		if other, newer := p.Line(int(1 - s.Winner)); other != 0 {
			return kit.Paragraph(line, printer.Sprintf("Both have a line, but %s was made before %s.", markName(p, older), markName(p, newer)))
		}
		return line
	case s.Over:
		return verdict(s, v, pad{}.spell)
	case p.Cycle():
		newest := len(s.Marks) - 1
		parts := []string{printer.Sprintf("That closed a cycle, so %s picks where **%s** lands:", markOf(v, s.Turn), markName(p, newest))}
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

func (g entangled) diagram(s state, v games.Viewer, _ int) games.View {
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
	sketch := strings.TrimSuffix(strings.Join(bands, "--------+--------+--------\n"), "\n")
	return games.View{Text: unlessPictured(v, sketch), Alt: g.describe(s, p, v), Picture: func() image.Image {
		var landed []int
		if step, ok := g.lastCollapse(s); ok {
			landed = (g.position(*step.Before).Free() &^ g.position(*step.After).Free()).Cells()
		}
		return g.picture(s, landed)
	}}
}

// describe is the position in words.
func (entangled) describe(s state, p *quantum.Position, v games.Viewer) string {
	parts := []string{v.Printer.Sprintf("A board of %d by %d.", 3, 3)}
	for mark, in := range s.Marks {
		if cells := in.Cells(); len(cells) == 1 {
			parts = append(parts, v.Printer.Sprintf("%s is in %s.", markName(p, mark), digit(cells[0])))
		} else {
			parts = append(parts, v.Printer.Sprintf("%s links %s and %s.", markName(p, mark), digit(cells[0]), digit(cells[1])))
		}
	}
	return strings.Join(parts, " ")
}
