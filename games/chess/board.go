package chess

import (
	"iter"
	"strings"

	"github.com/corentings/chess/v2"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/chess/internal/engine"
)

// looks has the look of each square.
type looks [64]look

// light gives a look to both squares of a move in coordinates, unless that is empty.
func (l *looks) light(coordinates string, as look) {
	if coordinates != "" {
		l[squareOf(coordinates)], l[squareOf(coordinates[2:])] = as, as
	}
}

// looks shows a check, and the last move or else the chosen piece with its targets.
func (s state) looks(chosen []move) (l looks) {
	p := s.Position
	if len(chosen) == 0 {
		l.light(s.Last, lit)
	}
	for _, m := range chosen {
		l[m.from], l[m.to] = lit, target
	}
	if p.engine.InCheck() {
		for square, piece := range p.library.Board().SquareMap() {
			if piece == chess.NewPiece(chess.King, p.turn()) {
				l[square] = checked
			}
		}
	}
	return l
}

// order counts the eight files or ranks up or down.
func order(up bool) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range 8 {
			if !up {
				i = 7 - i
			}
			if !yield(i) {
				return
			}
		}
	}
}

// board draws the position with the viewer's side at the bottom, or else White's.
func (s state) board(v games.Viewer, l looks) string {
	turned := v.Seat == s.seat(chess.Black)
	if len(v.Pieces) == 0 {
		return s.Position.plainBoard(turned, l)
	}
	var b strings.Builder
	for rank := range order(turned) {
		b.WriteString(v.Piece(pieces.ranks[rank]))
		for file := range order(!turned) {
			square := chess.NewSquare(chess.File(file), chess.Rank(rank))
			b.WriteString(v.Piece(pieces.tiles[tile{s.Position.at(square), (file + rank) % 2, l[square]}.simplest()]))
		}
		b.WriteByte('\n')
	}
	b.WriteString(v.Piece(pieces.corner))
	for file := range order(!turned) {
		b.WriteString(v.Piece(pieces.files[file]))
	}
	return b.String()
}

// brackets enclose a square of the plain board.
var brackets = [...]string{resting: "  ", lit: "[]", target: "()", checked: "!!"}

// plainBoard is a code block of letters. Unicode's chessmen differ in width from
// font to font, and a dark theme swaps their colours.
func (p *position) plainBoard(turned bool, l looks) string {
	var b strings.Builder
	b.WriteString("```\n")
	for rank := range order(turned) {
		b.WriteString(chess.Rank(rank).String() + " ")
		for file := range order(!turned) {
			square, letter := chess.NewSquare(chess.File(file), chess.Rank(rank)), "."
			if piece := p.at(square); piece != chess.NoPiece {
				letter = fenLetter(piece)
			}
			b.WriteString(brackets[l[square]][:1] + letter + brackets[l[square]][1:])
		}
		b.WriteByte('\n')
	}
	b.WriteByte(' ')
	for file := range order(!turned) {
		b.WriteString("  " + chess.File(file).String())
	}
	return b.String() + "\n```"
}

// cell is the piece for a cell of the grid. A line is lit, or else the mark just made.
func (s state) cell(cell int) games.Piece {
	_, last := s.lastEntries()
	for owner, cells := range s.Grid {
		switch line := s.Grid.Line(owner); {
		case cells>>cell&1 == 0:
		case line>>cell&1 != 0 || cell == last:
			return pieces.cells[owner][lit]
		default:
			return pieces.cells[owner][resting]
		}
	}
	return pieces.freeCell
}

// grid draws the grid, in the variant that has one.
func (s state) grid(v games.Viewer) string {
	if s.Grid == nil {
		return ""
	}
	var rows [3]string
	for cell := range engine.Cells {
		rows[cell/3] += v.Piece(s.cell(cell))
	}
	// Each side's mark is explained beside the grid.
	for i, color := range []chess.Color{chess.White, chess.Black} {
		rows[i] += "\u2003" + symbol(v, color) + " = " + v.Piece(pieces.cells[i][resting])
	}
	return strings.Join(rows[:], "\n")
}
