package connect4

import (
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/connect4/internal/solver"
)

// Each seat's discs, and those of its winning line. All four differ in shape.
var discs, lineMarks = [2]string{"🔴", "🟨"}, [2]string{"❤️", "⭐"}

const emptyMark, lastMark, betterMark = "🔹", "👆", "✅"

func (rules) View(s state, v games.Viewer) games.View {
	p, n := s.position(), len(s.Moves)
	var view games.View
	switch {
	case p.Lost():
		view.Text = v.Printer.Sprintf("Winning line: %s, drawn as %s.", discs[s.mover(n-1)], lineMarks[s.mover(n-1)])
	case p.Over():
		view.Text = v.Printer.Sprintf("The board is full, with no line.")
	case n > 0:
		view.Text = v.Printer.Sprintf("Last move: %s column **%d**.", discs[s.mover(n-1)], s.column(n-1)+1)
	case s.Left == nil:
		view.Text = v.Printer.Sprintf("Pick a column to drop your disc into.")
	}
	view.Text = strings.TrimSpace(s.board(n) + "\n" + view.Text)
	if s.over() {
		return view
	}
	buttons := make([]games.Button, solver.Columns)
	for column := range buttons {
		move := string(moveOf(column))
		buttons[column] = games.Button{Label: move, Action: games.Play, Value: move, Disabled: !p.CanPlay(column)}
	}
	for row := range slices.Chunk(buttons, 4) {
		view.Rows = append(view.Rows, games.Row{Buttons: row})
	}
	return view
}

// board draws the position after n moves, and points at the last.
func (s state) board(n int) string {
	if n == 0 {
		return s.grid(n) + keys(-1, "")
	}
	return s.grid(n) + keys(s.column(n-1), lastMark)
}

func (s state) grid(n int) string {
	p := s.after(n)
	var b strings.Builder
	for row := solver.Rows - 1; row >= 0; row-- {
		for column := range solver.Columns {
			switch owner := p.Owner(column, row); {
			case owner < 0:
				b.WriteString(emptyMark)
			case p.InLine(column, row):
				b.WriteString(lineMarks[s.mover(owner)])
			default:
				b.WriteString(discs[s.mover(owner)])
			}
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// keys numbers the columns, with a mark in place of one number.
func keys(marked int, mark string) string {
	var b strings.Builder
	for column := range solver.Columns {
		if column == marked {
			b.WriteString(mark)
		} else {
			b.WriteString(strconv.Itoa(column+1) + "\ufe0f\u20e3")
		}
	}
	return b.String()
}
