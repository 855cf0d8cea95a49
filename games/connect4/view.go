package connect4

import (
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/connect4/internal/solver"
	"github.com/parlor/parlor/games/kit"
)

// Each seat's discs, and those of its winning line. All four differ in shape.
var discs, lineMarks = [2]string{"🔴", "🟨"}, [2]string{"❤️", "⭐"}

const emptyMark, lastMark, betterMark = "🔹", "👆", "✅"

func (rules) View(s state, v games.Viewer) games.View {
	p, n := s.position(), len(s.Moves)
	var view games.View
	switch {
	case p.Lost():
		view.Text = v.Printer.Sprintf("Winning line: %s, drawn as %s.", v.Symbol(discs[s.mover(n-1)]), v.Symbol(lineMarks[s.mover(n-1)]))
	case p.Over():
		view.Text = v.Printer.Sprintf("The board is full, with no line.")
	case n > 0:
		view.Text = v.Printer.Sprintf("Last move: %s column **%d**.", v.Symbol(discs[s.mover(n-1)]), s.column(n-1)+1)
	case s.Left == nil:
		view.Text = v.Printer.Sprintf("Pick a column to drop your disc into.")
	}
	view.Text = kit.Paragraph(s.board(v, n, ""), view.Text)
	if s.over() {
		return view
	}
	view.Rows = kit.Rows(solver.Columns, 4, func(column int) games.Button {
		move := string(moveOf(column))
		return games.Button{Label: move, Action: games.Play, Value: move, Disabled: !p.CanPlay(column)}
	})
	return view
}

// board draws the position after n moves, and numbers the columns. Among
// their numbers it marks the last move, and a better one unless that is empty.
func (s state) board(v games.Viewer, n int, better games.Move) string {
	var b strings.Builder
	b.WriteString(s.grid(v, n))
	for column := range solver.Columns {
		switch move := moveOf(column); {
		case move == better:
			b.WriteString(v.Piece(pieces.better[column]))
		case n > 0 && column == s.column(n-1):
			b.WriteString(v.Piece(pieces.last[column]))
		default:
			b.WriteString(v.Piece(pieces.labels[column]))
		}
	}
	return b.String()
}

// keycap names a move by the number under its column, which is the same in every language.
func keycap(move games.Move) string { return string(move) + "\ufe0f\u20e3" }

func (s state) grid(v games.Viewer, n int) string {
	p := s.after(n)
	var b strings.Builder
	for row := solver.Rows - 1; row >= 0; row-- {
		for column := range solver.Columns {
			b.WriteString(v.Piece(s.cell(p, n, column, row)))
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// cell is the piece for a cell of the position after n moves.
func (s state) cell(p solver.Position, n, column, row int) games.Piece {
	place, top := inside, row == solver.Rows-1
	if top {
		place = placeOf(column)
	}
	switch owner := p.Owner(column, row); {
	case owner < 0:
		return pieces.holes[place]
	case p.InLine(column, row):
		return pieces.cells[place][s.mover(owner)][inLine]
	case column == s.column(n-1) && (top || p.Owner(column, row+1) < 0):
		return pieces.cells[place][s.mover(owner)][justPlayed]
	default:
		return pieces.cells[place][s.mover(owner)][resting]
	}
}
