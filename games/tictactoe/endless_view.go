package tictactoe

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/tictactoe/internal/lines"
	"github.com/parlor/parlor/games/tictactoe/internal/plane"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/chat/canvas"
)

// viewRadius gives 13 columns, the most that a code block holds on a phone, and 11 rows,
// which leave room for the controls.
var viewRadius = plane.Point{X: 6, Y: 5}

const (
	// viewMargin is how many cells the view keeps on every side of the last move.
	viewMargin = 2
	// columnMark parts a draft's centre from the column picked, if any: "3,-2:5".
	columnMark = ":"
)

// sight is the part of the endless board that a viewer sees.
type sight struct {
	plane.Window
	board plane.Board
	// flat is what lies in the window.
	flat state
}

// following returns the window that has followed the play, and shows any winning line.
func following(s state, b plane.Board) plane.Window {
	w := plane.Window{Radius: viewRadius}
	for _, p := range b.Points {
		w = w.Follow(p, viewMargin)
	}
	for _, mark := range s.Line {
		w = w.Follow(b.Points[mark], 1)
	}
	return w
}

func (g endless) board(s state, v games.Viewer) games.View {
	p, b := v.Printer, g.position(s)
	home := following(s, b)
	w := home
	centre, column, _ := strings.Cut(v.Draft, columnMark)
	if at, ok := readPoint(centre); ok && at.Distance(plane.Point{}) <= plane.Limit+viewRadius.X && !s.Over {
		w.Centre = at
	}
	seen := sight{Window: w, board: b, flat: cropped(s, b, w)}
	view := seen.draw(v, none)
	var note string
	switch hidden := len(seen.hidden()); {
	case s.drawn():
		note = p.Sprintf("That makes 400 marks, and nobody has a line.")
	case s.Over:
		note = verdict(s, v, func(mark int) games.Move { return games.Move("(" + b.Points[mark].String() + ")") })
	case len(b.Points) < 2:
		note = "-# " + p.Sprintf("Five in a row wins. A cell is column, row.")
	case hidden > 0:
		note = "-# " + p.Sprintf("Marks out of view: %d of %d.", hidden, len(b.Points))
	}
	view.Text = kit.Paragraph(view.Text, lastLine(s, v), note)
	if !s.Over {
		view.Rows = append(seen.menus(v, column), seen.arrows(home))
	}
	return view
}

func (g endless) diagram(s state, v games.Viewer, pointed int) games.View {
	b := g.position(s)
	w := following(s, b)
	if pointed != none {
		w = w.Follow(numberedPoint(pointed), 1)
		pointed = w.Cell(numberedPoint(pointed))
	}
	return sight{Window: w, board: b, flat: cropped(s, b, w)}.draw(v, pointed)
}

// hidden lists the marks that are out of view.
func (t sight) hidden() []plane.Point { return slices.DeleteFunc(slices.Clone(t.board.Points), t.Has) }

// menus offers the cells in view: those near the last move in one step, and any by its column.
// The cells of a picked column take the place of the near ones.
func (t sight) menus(v games.Viewer, picked string) []games.Row {
	p := v.Printer
	var open []plane.Point
	for _, cell := range lines.Free(t.flat.Cells) {
		if t.board.Reaches(t.Point(cell)) {
			open = append(open, t.Point(cell))
		}
	}
	slices.SortFunc(open, plane.Compare)
	columns := games.Row{Menu: p.Sprintf("Or pick a column, or type"), Buttons: []games.Button{{Label: p.Sprintf("Type a move"), Action: games.Form}}}
	var cells games.Row
	for x := t.Centre.X - t.Radius.X; x <= t.Centre.X+t.Radius.X; x++ {
		name, inColumn := strconv.Itoa(x), slices.DeleteFunc(slices.Clone(open), func(at plane.Point) bool { return at.X != x })
		if len(inColumn) == 0 {
			continue
		}
		label := p.Sprintf("Column %s", name)
		columns.Buttons = append(columns.Buttons, games.Button{Label: label, Action: games.Draft, Value: t.Centre.String() + columnMark + name})
		if name == picked {
			columns.Menu, cells = label, pointMenu(p.Sprintf("Now pick a cell in column %s", name), inColumn)
		}
	}
	columns.Buttons = append(columns.Buttons, t.jumps(v, chat.MaxItems-len(columns.Buttons))...)
	switch {
	case cells.Menu != "":
		return []games.Row{columns, cells}
	case len(open) == 0:
		return []games.Row{columns}
	}
	// On an open board, these are a square of five by five.
	title, to, most := p.Sprintf("Play near the centre"), t.Centre, chat.MaxItems
	if len(t.board.Points) > 0 && t.Has(t.board.Last()) {
		title, to, most = p.Sprintf("Play near the last move"), t.board.Last(), chat.MaxItems-1
	}
	slices.SortStableFunc(open, func(a, b plane.Point) int { return a.Distance(to) - b.Distance(to) })
	near := slices.SortedFunc(slices.Values(open[:min(len(open), most)]), plane.Compare)
	return []games.Row{pointMenu(title, near), columns}
}

func pointMenu(title string, points []plane.Point) games.Row {
	row := games.Row{Menu: title}
	for _, p := range points {
		row.Buttons = append(row.Buttons, games.Button{Label: p.String(), Action: games.Play, Value: p.String()})
	}
	return row
}

// jumps offers up to n other views that show marks which this one does not, the latest first.
func (t sight) jumps(v games.Viewer, n int) (entries []games.Button) {
	for hidden := t.hidden(); len(hidden) > 0 && len(entries) < n; {
		w := plane.Window{Centre: hidden[len(hidden)-1], Radius: viewRadius}
		entries = append(entries, games.Button{Label: v.Printer.Sprintf("Look round %s", w.Centre.String()), Emoji: "🔍", Action: games.Draft, Value: w.Centre.String()})
		hidden = slices.DeleteFunc(hidden, w.Has)
	}
	return entries
}

// arrows move the view, as far as there are cells within reach, or back to where the play is.
func (t sight) arrows(home plane.Window) games.Row {
	arrow := func(emoji string, direction plane.Point) games.Button {
		beyond := func(mark plane.Point) bool {
			moved := t.Follow(mark, plane.Reach).Centre
			return (moved.X-t.Centre.X)*direction.X+(moved.Y-t.Centre.Y)*direction.Y > 0
		}
		return games.Button{
			Emoji: emoji, Action: games.Draft, Value: t.Centre.Step(direction, plane.Reach).String(),
			Disabled: !slices.ContainsFunc(t.board.Points, beyond),
		}
	}
	return games.Row{Buttons: []games.Button{
		arrow("⬅️", plane.Point{X: -1}), arrow("⬆️", plane.Point{Y: 1}), arrow("⬇️", plane.Point{Y: -1}), arrow("➡️", plane.Point{X: 1}),
		{Emoji: "🎯", Action: games.Draft, Value: home.Centre.String(), Disabled: t.Window == home},
	}}
}

// draw may point out a cell of the window.
func (t sight) draw(v games.Viewer, pointed int) games.View {
	view := games.View{Alt: t.describe(v, pointed), Picture: func() image.Image { return stonesPicture(t.flat, t.Columns(), pointed, t.rule) }}
	if !v.Pictures {
		view.Text = unlessPictured(v, t.sketch(pointed))
	}
	return view
}

func (t sight) describe(v games.Viewer, pointed int) string {
	corner := t.Point(t.Columns() * (t.Rows() - 1))
	board := v.Printer.Sprintf("The endless board, from %s to %s.", corner.String(), t.Point(t.Columns()-1).String())
	return withMarks(board, t.flat, v, pointed, func(cell int) games.Move { return games.Move(t.Point(cell).String()) })
}

// sketch draws the window in characters. A column's number is written downwards, a cell that
// is out of reach is blank, and capitals mark the last move and any line.
func (t sight) sketch(pointed int) string {
	width := func(a, b int) int { return max(len(strconv.Itoa(a)), len(strconv.Itoa(b))) }
	first, last := t.Point(0), t.Point(len(t.flat.Cells)-1)
	margin, height := width(first.Y, last.Y), width(first.X, last.X)
	var rows []string
	add := func(label string, at func(column int) string) {
		row := fmt.Sprintf("%*s", margin, label)
		for column := range t.Columns() {
			row += " " + at(column)
		}
		rows = append(rows, strings.TrimRight(row, " "))
	}
	for i := range height {
		add("", func(column int) string { return fmt.Sprintf("%*d", height, first.X+column)[i : i+1] })
	}
	for row := range t.Rows() {
		add(strconv.Itoa(first.Y-row), func(column int) string {
			cell := row*t.Columns() + column
			switch letter := string(t.flat.letter(cell, pointed)); {
			case !t.board.Reaches(t.Point(cell)):
				return " "
			case t.flat.highlighted(cell):
				return letter
			default:
				return strings.ToLower(letter)
			}
		})
	}
	return strings.Join(rows, "\n")
}

// rule draws lines that run off the board, heavier at every fifth, and
// shades what is out of reach.
func (t sight) rule(pic *canvas.Canvas, at func(cell int) canvas.Point, size float64) {
	for cell := range t.flat.Cells {
		if !t.board.Reaches(t.Point(cell)) {
			pic.Rect(offset(at(cell), -size/2, -size/2), offset(at(cell), size/2, size/2), grain.Fade(.22))
		}
	}
	weight := func(n int) float64 {
		if n%5 == 0 {
			return 2
		}
		return 1
	}
	font := func(n int) canvas.Font { return lettering(min(26, 72/float64(len(strconv.Itoa(n))))) }
	for column := range t.Columns() {
		top, x := at(column), t.Point(column).X
		pic.Rect(offset(top, -weight(x), -size/2), offset(top, weight(x), size*float64(t.Rows())), grain.Fade(.6))
		pic.Text(canvas.Pt(top.X, stonesLabel/2), strconv.Itoa(x), font(x), grain)
	}
	for row := range t.Rows() {
		left, y := at(row*t.Columns()), t.Point(row*t.Columns()).Y
		pic.Rect(offset(left, -size/2, -weight(y)), offset(left, size*float64(t.Columns()), weight(y)), grain.Fade(.6))
		pic.Text(canvas.Pt(stonesLabel/2, left.Y), strconv.Itoa(y), font(y), grain)
	}
}
