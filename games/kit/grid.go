package kit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
)

// Grid is a rectangle of cells, counted from 0 in reading order. Its columns are
// lettered and its rows are numbered from the top, so the first cell is a1.
// A grid never changes, so one can serve every round.
type Grid struct {
	columns, rows int
	names         []games.Move
	// cells has each cell under both of its spellings, "b7" and "7b".
	cells map[string]int
	rays  [][8][]int
}

// directions go clockwise from up, as steps across and down.
var directions = [8][2]int{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

// NewGrid returns a grid. It panics unless each side is 1 to 25 cells long, which
// is as many as a menu holds.
func NewGrid(columns, rows int) *Grid {
	if min(columns, rows) < 1 || max(columns, rows) > chat.MaxItems {
		panic(fmt.Sprintf("kit: a grid cannot be %d by %d", columns, rows))
	}
	g := &Grid{columns: columns, rows: rows, cells: map[string]int{}, rays: make([][8][]int, columns*rows)}
	for cell := range g.rays {
		column, row := letter(cell%columns), strconv.Itoa(cell/columns+1)
		g.names = append(g.names, games.Move(column+row))
		g.cells[column+row], g.cells[row+column] = cell, cell
		for i, step := range directions {
			var ray []int
			for x, y := cell%columns+step[0], cell/columns+step[1]; x >= 0 && x < columns && y >= 0 && y < rows; x, y = x+step[0], y+step[1] {
				ray = append(ray, y*columns+x)
			}
			g.rays[cell][i] = slices.Clip(ray)
		}
	}
	return g
}

func letter(column int) string { return string(rune('a' + column)) }

// Name spells a cell, as "b7".
func (g *Grid) Name(cell int) games.Move { return g.names[cell] }

// Cell reads a cell's name, also as people type it: "B7", "7b" or "(b, 7)".
func (g *Grid) Cell(name games.Move) (cell int, ok bool) {
	if cell, ok = g.cells[string(name)]; !ok {
		cell, ok = g.cells[strings.Join(words(string(name)), "")]
	}
	return cell, ok
}

// Rays returns the cells in each of the eight directions from a cell, nearest
// first. They go clockwise from up, so rays i and i+4 make a line, and the odd
// ones are diagonal. Do not write to them.
func (g *Grid) Rays(cell int) [][]int { return g.rays[cell][:] }

// Nearest returns up to n of some cells, closest first to one cell or, if that is
// negative, to the centre.
func (g *Grid) Nearest(cells []int, to, n int) []int {
	if to < 0 {
		to = g.rows/2*g.columns + g.columns/2
	}
	distance := func(cell int) int {
		x, y := cell%g.columns-to%g.columns, cell/g.columns-to/g.columns
		return x*x + y*y
	}
	cells = slices.SortedFunc(slices.Values(cells), func(a, b int) int { return cmp.Or(distance(a)-distance(b), a-b) })
	return cells[:min(n, len(cells))]
}

// Draw draws an emoji for each cell, with the letters of the columns and the
// numbers of the rows. A phone has room for 10 by 10. Use [Grid.DrawText] for more.
func (g *Grid) Draw(tile func(cell int) string) string {
	var b strings.Builder
	b.WriteString("#️⃣")
	for column := range g.columns {
		// Without a zero-width space, two regional indicators would join as a flag.
		b.WriteString(string(rune('🇦'+column)) + "\u200b")
	}
	for cell := range g.names {
		switch row := cell/g.columns + 1; {
		case cell%g.columns > 0:
		case row == 10:
			b.WriteString("\n🔟")
		default:
			b.WriteString("\n" + strconv.Itoa(row%10) + "\ufe0f\u20e3")
		}
		b.WriteString(tile(cell))
	}
	return b.String()
}

// DrawText draws an ASCII character for each cell, with coordinates, to go in a
// code block. A highlighted cell is put in brackets.
func (g *Grid) DrawText(tile func(cell int) (mark byte, highlighted bool)) string {
	margin := len(strconv.Itoa(g.rows))
	text := []byte(strings.Repeat(" ", margin))
	for column := range g.columns {
		text = append(text, " "+letter(column)...)
	}
	for cell := range g.names {
		if cell%g.columns == 0 {
			text = fmt.Appendf(text, "\n%*d ", margin, cell/g.columns+1)
		}
		mark, highlighted := tile(cell)
		switch before := &text[len(text)-1]; {
		case !highlighted:
			text = append(text, mark, ' ')
			continue
		case *before == ']':
			*before = '=' // Neighbours share one pair of brackets.
		default:
			*before = '['
		}
		text = append(text, mark, ']')
	}
	return string(text)
}

// Menus offers the open cells of a large grid: those round the last move in one
// step, any other by its column, and a form. Before the first move, last is
// negative. At least one cell must be open.
func (g *Grid) Menus(open []int, last int, v games.Viewer) []games.Row {
	p := v.Printer
	entries := func(cells []int) (buttons []games.Button) {
		for _, cell := range cells {
			buttons = append(buttons, playButton(g.names[cell]))
		}
		return buttons
	}
	near := g.Nearest(open, last, chat.MaxItems-1)
	slices.SortFunc(near, func(a, b int) int { return cmp.Or(a%g.columns-b%g.columns, a-b) })
	rows := []games.Row{{Menu: p.Sprintf("Play near the last move"), Buttons: entries(near)}, {Menu: p.Sprintf("Or pick any column")}}
	if last < 0 {
		rows[0].Menu = p.Sprintf("Play near the centre")
	}
	for column := range g.columns {
		cells := slices.DeleteFunc(slices.Clone(open), func(cell int) bool { return cell%g.columns != column })
		if len(cells) == 0 {
			continue
		}
		name := letter(column)
		label := p.Sprintf("Column %s", name)
		rows[1].Buttons = append(rows[1].Buttons, games.Button{Label: label, Action: games.Draft, Value: name})
		if v.Draft == name {
			rows[1].Menu = label
			rows = append(rows, games.Row{Menu: p.Sprintf("Now pick a cell in column %s", name), Buttons: entries(cells)})
		}
	}
	return append(rows, games.Row{Buttons: []games.Button{formButton(v)}})
}
