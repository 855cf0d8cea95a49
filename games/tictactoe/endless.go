package tictactoe

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/tictactoe/internal/lines"
	"github.com/parlor/parlor/games/tictactoe/internal/plane"
	"github.com/parlor/parlor/internal/locale"
)

// endless is the form of five in a row with no edge. A move is the number of a point. The
// state's cells are only the marked ones, and the log says where each lies.
type endless struct{}

// span is more than the width of all that can be typed.
const span = 20_000

func numberOf(p plane.Point) int { return (p.Y+span/2)*span + p.X + span/2 }

func numberedPoint(move int) plane.Point {
	return plane.Point{X: move%span - span/2, Y: move/span - span/2}
}

var (
	// typedPoint is a column and a row: "3,-2", "3 -2", "3-2", "(3, -2)" or "x=3 y=-2".
	typedPoint = regexp.MustCompile(`^[( ]*(?:x[ =:]*)?([-+]? ?\d{1,4})(?:[ ,;/]*y[ =:]*|[ ,;/]+|\b)([-+]? ?\d{1,4})[ )]*$`)
	minusSigns = strings.NewReplacer("−", "-", "–", "-")
)

func readPoint(text string) (plane.Point, bool) {
	parts := typedPoint.FindStringSubmatch(minusSigns.Replace(text))
	if parts == nil {
		return plane.Point{}, false
	}
	return plane.Point{X: coordinate(parts[1]), Y: coordinate(parts[2])}, true
}

// coordinate reads a number that is known to be well formed.
func coordinate(text string) int {
	n, _ := strconv.Atoi(strings.ReplaceAll(text, " ", ""))
	return n
}

func (endless) position(s state) plane.Board {
	moves := s.moves()
	points := make([]plane.Point, len(moves))
	for i, move := range moves {
		x, y, _ := strings.Cut(move, ",")
		points[i] = plane.Point{X: coordinate(x), Y: coordinate(y)}
	}
	return plane.NewBoard(points)
}

func (endless) cells() int                { return 0 }
func (endless) spell(move int) games.Move { return games.Move(numberedPoint(move).String()) }

func (g endless) ask(s state) (locale.Text, int) {
	return "Your column and row", numberOf(g.position(s).Around(1)[0])
}

func (endless) read(_ state, text string) (int, error) {
	if p, ok := readPoint(text); ok {
		return numberOf(p), nil
	}
	return none, games.Refuse("%s is not a cell. Type the number of a column and then of a row, such as `2,-1`.", games.Quote(text))
}

func (g endless) play(s *state, move int) error {
	b, p := g.position(*s), numberedPoint(move)
	switch cell, taken := b.At(p); {
	case taken:
		return games.Refuse("**%s** is already taken by %s. Pick a free one.", g.spell(move), s.symbolAt(cell))
	case b.Reaches(p):
	case s.Last == none:
		return games.Refuse("**%s** is too far out. The first move lies within 4 cells of `0,0`.", g.spell(move))
	default:
		return games.Refuse("**%s** is too far out. Play within 4 cells of a mark.", g.spell(move))
	}
	s.Last, s.Line = len(s.Cells), b.Completes(p)
	s.Cells += string(lines.Marks[s.Turn])
	if s.Line != nil {
		s.end(s.Turn)
	} else if len(s.Cells) == plane.Marks {
		s.end(games.NoSeat)
	}
	s.pass()
	return nil
}

// cropped returns what a window shows, as the state of a flat board of that size.
func cropped(s state, b plane.Board, w plane.Window) state {
	cells := []byte(strings.Repeat(string(lines.Empty), w.Columns()*w.Rows()))
	flat := state{Last: none}
	for i, p := range b.Points {
		if !w.Has(p) {
			continue
		}
		cells[w.Cell(p)] = s.Cells[i]
		if s.highlighted(i) {
			flat.Line = append(flat.Line, w.Cell(p))
		}
	}
	flat.Cells = string(cells)
	return flat
}
