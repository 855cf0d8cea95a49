package pente

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/gomoku"
	"github.com/parlor/parlor/games/kit"
)

const (
	noCell = -1
	// spacedColumns is how many columns of a code block fit a narrow phone, with a space each.
	spacedColumns = 13
)

func (rules) View(s state, v games.Viewer) games.View {
	p := s.Position
	view := p.Draw(v, "")
	view.Text = kit.Paragraph(view.Text, p.lastMove(v), p.ending(v))
	if over(s) {
		return view
	}
	if p.secondStone() {
		view.Text = kit.Paragraph(view.Text, v.Printer.Sprintf("The second stone of %s goes outside the marked square.", v.Symbol(symbols[p.Next])))
	}
	view.Rows = p.menus(v)
	return view
}

// Draw is a picture, or else a code block, and the count of captures.
func (p position) Draw(v games.Viewer, better games.Move) games.View {
	pointed, ok := grid.Cell(better)
	if !ok {
		pointed = noCell
	}
	view := games.View{Alt: p.describe(v, better), Picture: func() image.Image { return p.picture(pointed) }}
	marks := [2]string{v.Symbol(symbols[0]), v.Symbol(symbols[1])}
	if !v.Pictures {
		view.Text = "```\n" + p.sketch(pointed) + "\n```"
		marks = [2]string{marks[0] + " X", "O " + marks[1]}
	}
	view.Text = kit.Paragraph(view.Text, v.Printer.Sprintf("Pairs captured: %s **%d** – **%d** %s", marks[0], p.Pairs[0], p.Pairs[1], marks[1]))
	return view
}

func (p position) lastMove(v games.Viewer) string {
	mover, cell := v.Symbol(symbols[1-p.Next]), grid.Name(p.Last)
	switch {
	case p.Captured != nil:
		return v.Printer.Sprintf("Last move: %s **%s**, capturing %s.", mover, cell, list(slices.Sorted(slices.Values(p.Captured))))
	case p.stones() == 1:
		return v.Printer.Sprintf("%s has the centre stone. Five in a row or five captures win.", mover)
	}
	return v.Printer.Sprintf("Last move: %s **%s**.", mover, cell)
}

// ending says what ended the round, if a move did.
func (p position) ending(v games.Viewer) string {
	switch lines, mover := p.lines(), v.Symbol(symbols[1-p.Next]); {
	case lines != nil:
		return v.Printer.Sprintf("%s has a line from **%s** to **%s**.", mover, grid.Name(slices.Min(lines[0])), grid.Name(slices.Max(lines[0])))
	case p.won():
		return v.Printer.Sprintf("%s has captured five pairs.", mover)
	case p.over():
		return v.Printer.Sprintf("The board is full, with no line.")
	}
	return ""
}

func list(cells []int) string {
	var text []string
	for _, name := range names(cells) {
		text = append(text, string(name))
	}
	return strings.Join(text, ", ")
}

// menus is the grid's, in two rows that leave a phone room for the board.
func (p position) menus(v games.Viewer) []games.Row {
	rows := grid.Menus(p.open(), p.Last, v)
	near, columns, third := rows[0], rows[1], rows[2]
	columns.Buttons = slices.Concat(rows[len(rows)-1].Buttons, columns.Buttons)
	if third.Menu != "" {
		return []games.Row{columns, third} // The cells of the column that was picked.
	}
	columns.Menu = v.Printer.Sprintf("Or pick a column, or type")
	return []games.Row{near, columns}
}

// describe is the position in words.
func (p position) describe(v games.Viewer, better games.Move) string {
	parts := []string{v.Printer.Sprintf("A board of %d by %d.", side, side)}
	for seat := range games.Seat(2) {
		var held []int
		for cell := range cells {
			if p.holder(cell) == seat {
				held = append(held, cell)
			}
		}
		if held != nil {
			parts = append(parts, v.Printer.Sprintf("%s holds %s.", symbols[seat], strings.ReplaceAll(list(held), ",", "")))
		}
	}
	if better != "" {
		parts = append(parts, v.Printer.Sprintf("A star marks %s.", better))
	}
	return strings.Join(parts, " ")
}

// sketch draws the board in characters, with brackets round the last stone and any line.
// It leaves out empty columns at the sides. If that is not enough, it leaves out the
// spaces, and capitals take the place of the brackets.
func (p position) sketch(pointed int) string {
	marks, highlighted := []byte(p.Cells), append(slices.Concat(p.lines()...), p.Last)
	left, right := side, 0
	for cell, mark := range marks {
		switch {
		case mark != gomoku.Empty:
		case cell == pointed:
			marks[cell] = '*'
		case slices.Contains(p.Captured, cell):
			marks[cell] = '_'
		case p.barred(cell):
			marks[cell] = '#'
		default:
			continue
		}
		left, right = min(left, cell%side), max(right, cell%side)
	}
	if right-left >= spacedColumns {
		tight := bytes.ToLower(marks)
		for _, cell := range highlighted {
			tight[cell] = marks[cell]
		}
		rows := []string{"   abcdefghijklmno"}
		for row := range slices.Chunk(tight, side) {
			rows = append(rows, fmt.Sprintf("%2d %s", len(rows), row))
		}
		return kit.Paragraph(rows...)
	}
	// Column b comes first unless a stone needs another, so that the board seldom shifts.
	first := min(max(1, right+1-spacedColumns), left)
	rows := strings.Split(grid.DrawText(func(cell int) (byte, bool) { return marks[cell], slices.Contains(highlighted, cell) }), "\n")
	for i, row := range rows {
		const margin = len("15")
		rows[i] = strings.TrimRight(row[:margin]+(row + " ")[margin+2*first:][:2*spacedColumns+1], " ")
	}
	return kit.Paragraph(rows...)
}
