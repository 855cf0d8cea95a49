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
		view.Text = v.Printer.Sprintf("Winning line: %s, drawn as %s.", discs[s.mover(n-1)], lineMarks[s.mover(n-1)])
	case p.Over():
		view.Text = v.Printer.Sprintf("The board is full, with no line.")
	case n > 0:
		view.Text = v.Printer.Sprintf("Last move: %s column **%d**.", discs[s.mover(n-1)], s.column(n-1)+1)
	case s.Left == nil:
		view.Text = v.Printer.Sprintf("Pick a column to drop your disc into.")
	}
	view.Text = kit.Paragraph(s.board(n, ""), view.Text)
	if s.over() {
		return view
	}
	view.Rows = kit.Rows(solver.Columns, 4, func(column int) games.Button {
		move := string(moveOf(column))
		return games.Button{Label: move, Action: games.Play, Value: move, Disabled: !p.CanPlay(column)}
	})
	return view
}

// board draws the position after n moves, and numbers the columns. In place of
// their numbers it marks the last move, and a better one unless that is empty.
func (s state) board(n int, better games.Move) string {
	var b strings.Builder
	b.WriteString(s.grid(n))
	for column := range solver.Columns {
		switch move := moveOf(column); {
		case move == better:
			b.WriteString(betterMark)
		case n > 0 && column == s.column(n-1):
			b.WriteString(lastMark)
		default:
			b.WriteString(keycap(move))
		}
	}
	return b.String()
}

// keycap names a move by the number under its column, which is the same in every language.
func keycap(move games.Move) string { return string(move) + "\ufe0f\u20e3" }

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
