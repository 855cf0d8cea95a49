package tictactoe

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/tictactoe/internal/lines"
)

// maxEntries is how many entries fit in a menu.
const maxEntries = 25

// chart is the face of a board with coordinates: one or more square layers, with
// lettered columns and rows numbered from the top.
type chart struct {
	side, layers, run int
	// names spells each cell: b7, or with a layer 2b3.
	names []games.Move
}

func newChart(shape *lines.Shape) chart {
	c := chart{side: shape.Side, layers: shape.Cells / (shape.Side * shape.Side), run: shape.Run}
	for cell := range shape.Cells {
		name := c.place(cell)
		if c.layers > 1 {
			name = digit(cell/c.area()) + name
		}
		c.names = append(c.names, games.Move(name))
	}
	return c
}

func (c chart) area() int { return c.side * c.side }

func columnName(column int) string { return string(rune('a' + column)) }

// place names a cell within its layer.
func (c chart) place(cell int) string {
	return columnName(cell%c.side) + strconv.Itoa(cell%c.area()/c.side+1)
}

func (c chart) spell(cell int) games.Move { return c.names[cell] }

func (c chart) ask(s state) (string, int) {
	if c.layers > 1 {
		return "Your layer, column and row", s.firstFree(0)
	}
	return "Your column and row", s.firstFree(0)
}

var (
	rowFirst      = regexp.MustCompile(`^()(\d+)([a-z])$`)
	layerRowFirst = regexp.MustCompile(`^(\d)(\d)([a-z])$`)
)

func (c chart) read(_ state, text string) (int, error) {
	turned := rowFirst
	if c.layers > 1 {
		turned = layerRowFirst
	}
	if cell := slices.Index(c.names, games.Move(turned.ReplaceAllString(squeeze(text), "$1$3$2"))); cell >= 0 {
		return cell, nil
	}
	example := c.spell(len(c.names) / 2)
	if c.layers > 1 {
		return none, games.Refuse("%s is not a cell. Type a layer from 1 to %d, a column from a to %s and a row from 1 to %d, such as `%s`.",
			games.Quote(text), c.layers, columnName(c.side-1), c.side, example)
	}
	return none, games.Refuse("%s is not a cell. Type a column from a to %s and a row from 1 to %d, such as `%s`.",
		games.Quote(text), columnName(c.side-1), c.side, example)
}

func (c chart) board(s state, v games.Viewer) games.View {
	var view games.View
	switch buttons := c.layers == 1 && c.side <= maxButtons; {
	case buttons && (!s.Over || c.side < maxButtons):
		view.Rows = c.layerButtons(s, 0)
	case buttons:
		// A finished board has room for only four rows.
		view.Text = c.tiles(s)
	case s.Over:
		view = c.diagram(s, v, none)
	case c.layers > 1:
		view = c.diagram(s, v, none)
		view.Rows = c.layerControls(s, v)
	default:
		view = c.diagram(s, v, none)
		view.Rows = c.menus(s, v)
	}
	view.Text = paragraph(view.Text, lastLine(s, v), c.standing(s, v), c.step(s, v))
	return view
}

func (c chart) tiles(s state) string {
	rows := make([]string, c.side)
	for cell := range c.area() {
		rows[cell/c.side] += s.tile(cell, none, false)
	}
	return paragraph(rows...)
}

// standing says what it takes to win, how the count stands, or what won.
func (c chart) standing(s state, v games.Viewer) string {
	p := v.Printer
	counted := c.layers == 9 && s.Seats == 2
	switch {
	case counted && s.Last == none:
		return p.Sprintf("Fill the board. Whoever has more lines of three wins.")
	case counted:
		return p.Sprintf("Lines: %s **%d** – **%d** %s", symbols[0], s.score(0), s.score(1), symbols[1])
	case s.Over:
		return winningLine(s, v, c.spell)
	case s.Left != nil:
		var gone []string
		for _, seat := range s.Left {
			gone = append(gone, symbols[seat])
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

func (c chart) layerButtons(s state, layer int) []games.Row {
	return buttonRows(c.area(), c.side, func(i int) games.Button {
		cell := layer*c.area() + i
		b := s.button(cell, c.place(cell), c.spell(cell))
		if cell == s.Last {
			b.Emoji = boxed[seatOf(s.Cells[cell])]
		}
		return b
	})
}

func formRow(v games.Viewer) games.Row {
	return games.Row{Buttons: []games.Button{{Label: v.Printer.Sprintf("Type a move"), Action: games.Form}}}
}

// layerControls offers the layers, and then the cells of the one picked.
func (c chart) layerControls(s state, v games.Viewer) []games.Row {
	if layer := drafted(v); layer != none && layer < c.layers {
		return append(c.layerButtons(s, layer), backRow(v.Printer.Sprintf("Another layer")))
	}
	return append(buttonRows(c.layers, c.across(), func(layer int) games.Button {
		return games.Button{
			Label: v.Printer.Sprintf("Layer %d", layer+1), Action: games.Draft, Value: digit(layer),
			Disabled: !strings.ContainsRune(s.Cells[layer*c.area():][:c.area()], lines.Empty),
		}
	}), formRow(v))
}

// menus offers the cells round the last move in one step, and any cell in two.
func (c chart) menus(s state, v games.Viewer) []games.Row {
	p := v.Printer
	near := games.Row{Menu: p.Sprintf("Play near the last move")}
	if s.Last == none {
		near.Menu = p.Sprintf("Play near the centre")
	}
	cells := nearest(s, c.side, maxEntries-1)
	slices.SortFunc(cells, func(a, b int) int { return cmp.Or(a%c.side-b%c.side, a-b) })
	near.Buttons = c.entries(cells)

	columns, chosen := games.Row{Menu: p.Sprintf("Or pick any column")}, games.Row{}
	free := lines.Free(s.Cells)
	for column := range c.side {
		name := columnName(column)
		open := slices.DeleteFunc(slices.Clone(free), func(cell int) bool { return cell%c.side != column })
		if len(open) == 0 {
			continue
		}
		label := p.Sprintf("Column %s", name)
		columns.Buttons = append(columns.Buttons, games.Button{Label: label, Action: games.Draft, Value: name})
		if v.Draft == name {
			columns.Menu, chosen = label, games.Row{Menu: p.Sprintf("Now pick a cell in column %s", name), Buttons: c.entries(open)}
		}
	}
	if chosen.Menu != "" {
		return []games.Row{near, columns, chosen, formRow(v)}
	}
	return []games.Row{near, columns, formRow(v)}
}

func (c chart) entries(cells []int) []games.Button {
	entries := make([]games.Button, len(cells))
	for i, cell := range cells {
		entries[i] = games.Button{Label: string(c.spell(cell)), Action: games.Play, Value: string(c.spell(cell))}
	}
	return entries
}

// nearest returns up to n free cells of a flat board, closest first to the last
// move or, before any, to the centre.
func nearest(s state, side, n int) []int {
	centre := s.Last
	if centre == none {
		centre = side/2*side + side/2
	}
	distance := func(cell int) int {
		x, y := cell%side-centre%side, cell/side-centre/side
		return x*x + y*y
	}
	free := lines.Free(s.Cells)
	slices.SortFunc(free, func(a, b int) int { return cmp.Or(distance(a)-distance(b), a-b) })
	return free[:min(n, len(free))]
}
