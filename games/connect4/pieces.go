package connect4

import (
	"image/color"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/connect4/internal/solver"
	"github.com/parlor/parlor/internal/chat/canvas"
)

const (
	frameBlue canvas.Color = 0x1f5fe0
	holeBlue  canvas.Color = 0x0b1f52
	hintGreen canvas.Color = 0x2fc46b

	side       = canvas.PieceSize
	holeRadius = 50
)

var discColors = [2]canvas.Color{0xff4d42, 0xffd233}

// look is how a disc in the frame is shown.
type look int

const (
	resting look = iota
	justPlayed
	inLine
)

// The top row's outer cells round the frame's corners, as the labels do at its foot.
const inside, leftCorner, rightCorner = 0, 1, 2

// pieceSet is all the game's pieces.
type pieceSet struct {
	all []games.Piece
	// holes is by place in the frame, and cells by place, seat and look.
	holes [3]games.Piece
	cells [3][2][3]games.Piece
	// labels number the columns, and last and better do so for a column that is pointed out.
	labels, last, better [solver.Columns]games.Piece
}

var pieces = newPieces()

func newPieces() *pieceSet {
	s := new(pieceSet)
	add := func(name, plain string, paint func(*canvas.Canvas)) games.Piece {
		s.all = append(s.all, games.Piece{Name: name, Plain: plain, Draw: canvas.Piece(paint)})
		return s.all[len(s.all)-1]
	}
	for seat, symbol := range discs {
		add(symbol, symbol, func(c *canvas.Canvas) { drawDisc(c, 58, seat) })
		add(lineMarks[seat], lineMarks[seat], func(c *canvas.Canvas) { drawWinner(c, seat) })
	}
	for place, where := range []string{"inside", "left", "right"} {
		s.holes[place] = add("hole "+where, emptyMark, func(c *canvas.Canvas) { drawHole(c, place) })
		for seat := range discs {
			for l, how := range []string{resting: "resting", justPlayed: "just played", inLine: "in line"} {
				plain := discs[seat]
				if look(l) == inLine {
					plain = lineMarks[seat]
				}
				s.cells[place][seat][l] = add(discs[seat]+" "+how+" "+where, plain, func(c *canvas.Canvas) { drawCell(c, place, seat, look(l)) })
			}
		}
	}
	for column := range solver.Columns {
		number := strconv.Itoa(column + 1)
		s.labels[column] = add(number, number+"\ufe0f\u20e3", func(c *canvas.Canvas) { drawLabel(c, column, nil, canvas.White) })
		s.last[column] = add(number+" last", lastMark, func(c *canvas.Canvas) { drawLabel(c, column, canvas.White, holeBlue) })
		s.better[column] = add(number+" better", betterMark, func(c *canvas.Canvas) { drawBetter(c, column) })
	}
	return s
}

// placeOf says where a cell of the top row, or a label, lies in the frame.
func placeOf(column int) int {
	switch column {
	case 0:
		return leftCorner
	case solver.Columns - 1:
		return rightCorner
	}
	return inside
}

// drawFrame fills a tile, and rounds its outer corner at the top or at the foot. The
// colour is flat, or the tiles would show as stripes.
func drawFrame(c *canvas.Canvas, place int, foot bool, ink color.Color) {
	const beyond, radius = 2 * side, 44
	a, b := canvas.Pt(-beyond, 0), canvas.Pt(beyond, beyond)
	if foot {
		a.Y, b.Y = -beyond, side
	}
	switch place {
	case leftCorner:
		a.X = 0
	case rightCorner:
		b.X = side
	}
	c.RoundRect(a, b, radius, ink)
}

func drawHole(c *canvas.Canvas, place int) {
	top, bottom := canvas.Pt(0, 8), canvas.Pt(0, side-8)
	drawFrame(c, place, false, frameBlue)
	c.Disc(canvas.Middle, holeRadius+6, canvas.Linear(top, bottom, canvas.Darken(frameBlue, 0.35), canvas.Lighten(frameBlue, 0.3)))
	c.Disc(canvas.Middle, holeRadius, canvas.Linear(top, bottom, canvas.Darken(holeBlue, 0.4), canvas.Lighten(holeBlue, 0.05)))
}

func drawCell(c *canvas.Canvas, place, seat int, l look) {
	drawHole(c, place)
	switch l {
	case resting:
		drawDisc(c, holeRadius+1, seat)
	case justPlayed:
		c.Disc(canvas.Middle, 62, canvas.White)
		drawDisc(c, holeRadius-1, seat)
	case inLine:
		drawWinner(c, seat)
	}
}

// drawDisc stamps a ring on the red disc and a square on the yellow, as their stand-ins
// are round and square.
func drawDisc(c *canvas.Canvas, radius float64, seat int) {
	body, m := discColors[seat], canvas.Middle
	c.Disc(m, radius, canvas.Darken(body, 0.3))
	c.Disc(m, radius-3, canvas.Linear(canvas.Pt(0, m.Y-radius), canvas.Pt(0, m.Y+radius), canvas.Lighten(body, 0.25), body, canvas.Darken(body, 0.12)))
	if seat == 0 {
		c.Ring(m, radius*0.48, radius*0.2, canvas.Darken(body, 0.45))
		return
	}
	half := radius * 0.36
	c.RoundRect(canvas.Pt(m.X-half, m.Y-half), canvas.Pt(m.X+half, m.Y+half), radius/9, canvas.Mix(body, canvas.Color(0xb86a00), 0.7))
}

func drawWinner(c *canvas.Canvas, seat int) {
	m := canvas.Middle
	c.Disc(m, 63, canvas.White)
	c.Disc(m, 53, canvas.Radial(m, 0, 53, canvas.Lighten(discColors[seat], 0.15), discColors[seat]))
	c.RoundPolygon(canvas.Star(canvas.Pt(m.X, m.Y+2), 5, 38, 16), 4, [2]color.Color{canvas.White, canvas.Color(0x7a4200)}[seat])
}

// drawLabel numbers a column on the frame's foot, on a tab if it has a colour for one.
func drawLabel(c *canvas.Canvas, column int, tab, ink color.Color) {
	drawFrame(c, placeOf(column), true, canvas.Darken(frameBlue, 0.3))
	if tab != nil {
		c.RoundRect(canvas.Pt(16, 14), canvas.Pt(side-16, side-14), 32, tab)
	}
	c.Text(canvas.Middle, strconv.Itoa(column+1), canvas.Font{Size: 92, Bold: true, Align: canvas.Centre}, ink)
}

func drawBetter(c *canvas.Canvas, column int) {
	drawLabel(c, column, hintGreen, hintGreen)
	c.Polyline([]canvas.Point{{X: 39, Y: 66}, {X: 57, Y: 85}, {X: 90, Y: 44}}, 16, canvas.White)
}
