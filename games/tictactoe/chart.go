package tictactoe

import (
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/tictactoe/internal/lines"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/locale"
)

// chart is the face of a board with coordinates: one or more square layers, with
// lettered columns and rows numbered from the top.
type chart struct {
	side, layers, run int
	// grid is one layer.
	grid *kit.Grid
}

func newChart(shape *lines.Shape) chart {
	return chart{side: shape.Side, layers: shape.Cells / (shape.Side * shape.Side), run: shape.Run, grid: kit.NewGrid(shape.Side, shape.Side)}
}

func (c chart) area() int { return c.side * c.side }

// hypercube says whether the layers are those of a 3x3x3x3, which lie in a square.
func (c chart) hypercube() bool { return c.layers == c.area() }

func columnName(column int) string { return string(rune('a' + column)) }

// spell gives b7, or with a layer 2b3.
func (c chart) spell(cell int) games.Move {
	if c.layers > 1 {
		return games.Move(digit(cell/c.area())) + c.grid.Name(cell%c.area())
	}
	return c.grid.Name(cell)
}

func (c chart) ask(s state) (locale.Text, int) {
	if c.layers > 1 {
		return "Your layer, column and row", s.firstFree(0)
	}
	return "Your column and row", s.firstFree(0)
}

func (c chart) read(_ state, text string) (int, error) {
	layer, name := 0, stripFiller(text)
	if c.layers > 1 && name != "" {
		layer, name = int(name[0])-'1', name[1:]
	}
	if cell, ok := c.grid.Cell(games.Move(name)); ok && layer >= 0 && layer < c.layers {
		return layer*c.area() + cell, nil
	}
	example := c.spell(c.layers * c.area() / 2)
	if c.layers > 1 {
		return none, games.Refuse("%s is not a cell. Type a layer from 1 to %d, a column from a to %s and a row from 1 to %d, such as `%s`.",
			games.Quote(text), c.layers, columnName(c.side-1), c.side, example)
	}
	return none, games.Refuse("%s is not a cell. Type a column from a to %s and a row from 1 to %d, such as `%s`.",
		games.Quote(text), columnName(c.side-1), c.side, example)
}

func (c chart) board(s state, v games.Viewer) games.View {
	var view games.View
	switch buttons := c.layers == 1 && c.side <= chat.MaxButtons; {
	case buttons && (!s.Over || c.side < chat.MaxButtons): // A finished board has room for only four rows.
		view.Rows = c.layerButtons(s, v, 0)
	case s.Over:
		view = c.diagram(s, v, none)
	case c.hypercube():
		view = games.View{Text: c.cards(s, v, drafted(v), none), Rows: c.layerControls(s, v)}
	case c.layers > 1:
		view = c.diagram(s, v, none)
		view.Rows = c.layerControls(s, v)
	default:
		view = c.diagram(s, v, none)
		view.Rows = c.menus(s, v)
	}
	view.Text = kit.Paragraph(view.Text, lastLine(s, v), c.standing(s, v), c.step(s, v))
	return view
}

// menus is the grid's, in two rows that leave a phone room for the board. The cells of
// a picked column take the place of those near the last move.
func (c chart) menus(s state, v games.Viewer) []games.Row {
	rows := c.grid.Menus(lines.Free(s.Cells), s.Last, v)
	near, columns, form := rows[0], rows[1], rows[len(rows)-1]
	columns.Buttons = append(form.Buttons, columns.Buttons...)
	if picked := rows[2]; picked.Menu != "" {
		return []games.Row{columns, picked}
	}
	columns.Menu = v.Printer.Sprintf("Or pick a column, or type")
	return []games.Row{near, columns}
}

// standing says what it takes to win, how the count stands, or what won.
func (c chart) standing(s state, v games.Viewer) string {
	p := v.Printer
	counted := c.hypercube() && s.Seats == 2
	switch {
	case counted && s.Last == none:
		return p.Sprintf("Fill the board. Whoever has more lines of three wins.")
	case counted && s.drawn():
		return p.Sprintf("The board is full, and the lines are level at **%d** each.", s.score(0))
	case counted:
		return p.Sprintf("Lines: %s **%d** – **%d** %s", markOf(v, 0), s.score(0), s.score(1), markOf(v, 1))
	case s.Over:
		return verdict(s, v, c.spell)
	case s.Left != nil:
		var gone []string
		for _, seat := range s.Left {
			gone = append(gone, markOf(v, seat))
		}
		return p.Sprintf("Out of the game, but still in the way: %s", strings.Join(gone, " "))
	case strings.Count(s.Cells, string(lines.Empty)) > len(s.Cells)-s.Seats:
		return p.Sprintf("The first line of %d wins.", c.run)
	}
	return ""
}

func (c chart) step(s state, v games.Viewer) string {
	switch layer := drafted(v); {
	case s.Over || c.layers == 1:
		return ""
	case layer == none || layer >= c.layers:
		return v.Printer.Sprintf("Pick a layer, and then a cell.")
	default:
		return v.Printer.Sprintf("The buttons are **layer %d**.", layer+1)
	}
}

func (c chart) layerButtons(s state, v games.Viewer, layer int) []games.Row {
	return kit.Rows(c.area(), c.side, func(i int) games.Button {
		cell := layer*c.area() + i
		b := s.button(v, cell, string(c.grid.Name(i)), c.spell(cell))
		if cell == s.Last {
			b.Emoji = v.Piece(pieces.lit[seatOf(s.Cells[cell])])
		}
		return b
	})
}

// layerControls offers the layers, and then the cells of the one picked.
func (c chart) layerControls(s state, v games.Viewer) []games.Row {
	if layer := drafted(v); layer != none && layer < c.layers {
		return append(c.layerButtons(s, v, layer), backRow(v.Printer.Sprintf("Another layer")))
	}
	return append(kit.Rows(c.layers, c.across(), func(layer int) games.Button {
		return games.Button{
			Label: v.Printer.Sprintf("Layer %d", layer+1), Action: games.Draft, Value: digit(layer),
			Disabled: !strings.ContainsRune(s.Cells[layer*c.area():][:c.area()], lines.Empty),
		}
	}), games.Row{Buttons: []games.Button{{Label: v.Printer.Sprintf("Type a move"), Action: games.Form}}})
}
