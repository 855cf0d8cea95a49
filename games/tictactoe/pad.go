package tictactoe

import (
	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/tictactoe/internal/grid"
	"github.com/parlor/parlor/internal/locale"
)

// pad is the face of the 3x3 board: nine buttons, numbered as on a telephone.
type pad struct{ goal grid.Goal }

func (pad) ask(s state) (locale.Text, int)         { return "Your cell, 1 to 9", s.firstFree(0) }
func (pad) read(_ state, text string) (int, error) { return readCell(text) }
func (pad) spell(cell int) games.Move              { return games.Move(digit(cell)) }

func (p pad) board(s state, v games.Viewer) games.View {
	var rule string
	switch {
	case s.Over:
	case p.goal == grid.LineLoses:
		rule = v.Printer.Sprintf("Three in a row **loses**.")
	case p.goal == grid.LineOrYWins:
		rule = v.Printer.Sprintf("Three in a row wins, and so does a Y any way up, such as 1, 3, 5 and 8.")
	case s.Last == none:
		rule = v.Printer.Sprintf("Three in a row wins.")
	}
	return games.View{Text: kit.Paragraph(rule, lastLine(s, v), p.verdict(s, v)), Rows: s.smallButtons(v, 0)}
}

// verdict tells a Y from a line by its four cells.
func (p pad) verdict(s state, v games.Viewer) string {
	if len(s.Line) == 4 {
		return v.Printer.Sprintf("Winning Y: %s **%s**.", markOf(v, s.Winner), listCells(s.Line, p.spell))
	}
	return verdict(s, v, p.spell)
}

func (pad) diagram(s state, v games.Viewer, pointed int) games.View {
	return games.View{Text: s.smallTiles(v, 0, pointed, &pieces.numbered)}
}
