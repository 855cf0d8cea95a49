package tictactoe

import (
	"image/color"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/canvas"
)

// Pieces and pictures share one look: bright marks in dark wells, and gold behind what
// stands out. A board brings its own ground, so it is the same in either theme.
const (
	night     canvas.Color = 0x12163a
	wellInk   canvas.Color = 0x1d2352
	frameInk  canvas.Color = 0x5864c4
	openInk   canvas.Color = 0xdfe4ff
	hintGreen canvas.Color = 0x3ddc84
)

var (
	// inks are the seats' colours on a dark ground, and deepInks on a light one. The marks
	// differ in shape too.
	inks     = [...]canvas.Color{0xff5d62, 0x45c8ff, 0x7be36b, 0xdc9bff}
	deepInks = [...]canvas.Color{0xc8102e, 0x0b4fc2, 0x14672b, 0x6a1fb0}
)

func offset(p canvas.Point, x, y float64) canvas.Point { return canvas.Pt(p.X+x, p.Y+y) }

// strokeMark draws a seat's X, O, A or B to fit a cell of some size. The stroke is a
// share of that size.
func strokeMark(c *canvas.Canvas, centre canvas.Point, size, stroke float64, seat games.Seat, ink color.Color) {
	path := func(xy ...float64) {
		var points []canvas.Point
		for i := 0; i < len(xy); i += 2 {
			points = append(points, offset(centre, xy[i]*size, xy[i+1]*size))
		}
		c.Polyline(points, stroke*size, ink)
	}
	switch seat {
	case 0:
		path(-.24, -.24, .24, .24)
		path(-.24, .24, .24, -.24)
	case 1:
		c.Ring(centre, size*.27, stroke*size, ink)
	case 2:
		path(-.25, .27, 0, -.27, .25, .27)
		path(-.17, .14, .17, .14)
	default:
		path(-.18, 0, .08, 0, .17, -.08, .17, -.2, .08, -.28, -.18, -.28, -.18, .28, .12, .28, .21, .2, .21, .08, .08, 0)
	}
}

// weightOf is the stroke of a seat's mark. The letters need a finer one to stay open.
func weightOf(seat games.Seat) float64 { return [...]float64{.18, .16, .13, .12}[seat] }

// drawMark draws a mark for a dark ground, lit from above.
func drawMark(c *canvas.Canvas, centre canvas.Point, size float64, seat games.Seat) {
	ink := canvas.Linear(offset(centre, 0, -size/3), offset(centre, 0, size/3), canvas.Lighten(inks[seat], .3), inks[seat], canvas.Darken(inks[seat], .1))
	strokeMark(c, centre, size, weightOf(seat), seat, ink)
}

// drawDeepMark draws a mark for a light ground.
func drawDeepMark(c *canvas.Canvas, centre canvas.Point, size float64, seat games.Seat) {
	strokeMark(c, centre, size, weightOf(seat), seat, deepInks[seat])
}

// box is a cell of a board, from its top left to its bottom right.
type box struct{ a, b canvas.Point }

func (b box) centre() canvas.Point { return canvas.Pt((b.a.X+b.b.X)/2, (b.a.Y+b.b.Y)/2) }
func (b box) size() float64        { return min(b.b.X-b.a.X, b.b.Y-b.a.Y) }

func (b box) fill(c *canvas.Canvas, ink color.Color) { c.RoundRect(b.a, b.b, min(b.size()/5, 24), ink) }

func (b box) gild(c *canvas.Canvas) {
	b.fill(c, canvas.Linear(b.a, canvas.Pt(b.a.X, b.b.Y), canvas.Lighten(canvas.Gold, .45), canvas.Gold))
}

// mark draws a cell that a seat holds.
func (b box) mark(c *canvas.Canvas, seat games.Seat, highlighted bool) {
	if highlighted {
		b.gild(c)
		drawDeepMark(c, b.centre(), b.size(), seat)
		return
	}
	b.fill(c, wellInk)
	drawMark(c, b.centre(), b.size(), seat)
}

// drawStar points out a better move.
func drawStar(c *canvas.Canvas, centre canvas.Point, size float64) {
	corners := canvas.Star(offset(centre, 0, size/40), 5, size*.36, size*.15)
	c.RoundPolygon(corners, size*.09, night)
	c.RoundPolygon(corners, size*.04, hintGreen)
}

func lettering(size float64) canvas.Font {
	return canvas.Font{Size: size, Bold: true, Align: canvas.Centre}
}
