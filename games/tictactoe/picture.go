package tictactoe

import (
	"math"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/tictactoe/internal/lines"
	"github.com/parlor/parlor/internal/chat/canvas"
)

// inks are the seats' colours. Their pieces differ in shape too.
var inks = [...]canvas.Color{canvas.Red, canvas.Blue, canvas.Green, canvas.Ink}

func offset(p canvas.Point, x, y float64) canvas.Point { return canvas.Pt(p.X+x, p.Y+y) }

// rule draws the lines round a square of cells.
func rule(c *canvas.Canvas, origin canvas.Point, side int, size float64) {
	length := size * float64(side)
	for i := range side + 1 {
		at := size * float64(i)
		c.Rect(offset(origin, at-1, -1), offset(origin, at+1, length+1), canvas.Grid)
		c.Rect(offset(origin, -1, at-1), offset(origin, length+1, at+1), canvas.Grid)
	}
}

// piece draws a seat's mark to fit a cell of some size.
func piece(c *canvas.Canvas, centre canvas.Point, size float64, seat games.Seat) {
	arm, stroke := size*0.23, size*0.12
	switch seat {
	case 0:
		c.Line(offset(centre, -arm, -arm), offset(centre, arm, arm), stroke, inks[seat])
		c.Line(offset(centre, -arm, arm), offset(centre, arm, -arm), stroke, inks[seat])
	case 1:
		c.Ring(centre, size*0.27, stroke, inks[seat])
	default:
		c.Text(centre, lines.Marks[seat:seat+1], canvas.Font{Size: size * 0.8, Bold: true, Align: canvas.Centre}, inks[seat])
	}
}

func star(c *canvas.Canvas, centre canvas.Point, radius float64) {
	corners := make([]canvas.Point, 10)
	for i := range corners {
		sin, cos := math.Sincos(float64(i) * math.Pi / 5)
		reach := radius * (1 - 0.55*float64(i%2))
		corners[i] = offset(centre, reach*sin, -reach*cos)
	}
	c.Polygon(corners, canvas.Green)
}
