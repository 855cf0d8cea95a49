package needle

import (
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/canvas"
)

// Hay is light and the mown field dark, so that they part in greyscale.
const (
	hayGold canvas.Color = 0xf0bf45
	mown    canvas.Color = 0x3d7a45
	hedge   canvas.Color = 0x1c3524
	steel   canvas.Color = 0xe9eef5
	thread  canvas.Color = 0xe0322b
)

// pieceSet is all the game's pieces.
type pieceSet struct {
	all      []games.Piece
	hay, cut games.Piece
	// The answers are by [direction.index]: loose in a line of text, and on the map as
	// an earlier guess or the latest.
	loose, earlier, latest [len(answers)]games.Piece
}

var pieces = newPieces()

func newPieces() *pieceSet {
	s := new(pieceSet)
	add := func(name, plain string, ground color.Color, paint func(*canvas.Canvas)) games.Piece {
		s.all = append(s.all, games.Piece{Name: name, Plain: plain, Draw: canvas.Piece(func(c *canvas.Canvas) {
			c.Fill(ground)
			paint(c)
		})})
		return s.all[len(s.all)-1]
	}
	s.hay = add("hay", hayMark, hayGold, func(c *canvas.Canvas) { strew(c, 40, 44, 7) })
	s.cut = add("cut", emptyMark, mown, func(c *canvas.Canvas) {
		for _, lean := range []float64{-16, 0, 16} {
			c.Line(canvas.Pt(64+lean/2, 78), canvas.Pt(64+lean, 52), 7, canvas.Lighten(mown, 0.18))
		}
	})
	for i, answer := range answers {
		mark := func(latest bool) func(*canvas.Canvas) {
			return func(c *canvas.Canvas) {
				if d := (direction{i%3 - 1, i/3 - 1}); d != (direction{}) {
					drawAnswer(c, canvas.Middle, 58, d, latest)
					return
				}
				c.Disc(canvas.Middle, 62, hayGold)
				drawNeedle(c, canvas.Pt(20, 108), 122)
			}
		}
		s.loose[i] = add(answer.arrow, answer.arrow, color.Transparent, mark(true))
		s.earlier[i] = add(answer.arrow+" earlier", answer.arrow, mown, mark(false))
		s.latest[i] = add(answer.arrow+" latest", answer.arrow, mown, mark(true))
	}
	return s
}

// strew scatters straws over a whole canvas, the same way every time.
func strew(c *canvas.Canvas, straws int, length, width float64) {
	rng, size := rand.New(rand.NewPCG(1, 2)), c.Image().Rect.Size()
	shades := []color.Color{canvas.Color(0xc98f24), canvas.Color(0xdca635), canvas.Color(0xf9d873), canvas.Color(0xffe9a3)}
	for i := range straws {
		at := canvas.Pt(rng.Float64()*float64(size.X), rng.Float64()*float64(size.Y))
		sin, cos := math.Sincos(rng.NormFloat64()*0.7 - 0.6)
		c.Line(canvas.Pt(at.X-cos*length/2, at.Y-sin*length/2), canvas.Pt(at.X+cos*length/2, at.Y+sin*length/2), width, shades[i%len(shades)])
	}
}

// drawBadge draws the disc of a guess, and returns the ink that reads on it.
func drawBadge(c *canvas.Canvas, centre canvas.Point, radius float64, latest bool) color.Color {
	body, ink := canvas.Paper, hedge
	if latest {
		body, ink = thread, canvas.White
	}
	c.Disc(centre, radius, ink)
	c.Disc(centre, radius*0.88, body)
	return ink
}

// drawAnswer draws a guess with an arrow towards the needle.
func drawAnswer(c *canvas.Canvas, centre canvas.Point, radius float64, d direction, latest bool) {
	ink := drawBadge(c, centre, radius, latest)
	sin, cos := math.Sincos(math.Atan2(float64(-d[y]), float64(d[x])))
	var arrow []canvas.Point
	for _, p := range []canvas.Point{{X: 0.7}, {X: 0.02, Y: 0.55}, {X: 0.02, Y: 0.18}, {X: -0.6, Y: 0.18}, {X: -0.6, Y: -0.18}, {X: 0.02, Y: -0.18}, {X: 0.02, Y: -0.55}} {
		arrow = append(arrow, canvas.Pt(centre.X+radius*(p.X*cos-p.Y*sin), centre.Y+radius*(p.X*sin+p.Y*cos)))
	}
	c.Polygon(arrow, ink)
}

// drawNeedle draws a threaded needle that leans to the right from its tip.
func drawNeedle(c *canvas.Canvas, tip canvas.Point, length float64) {
	at := func(along, across float64) canvas.Point {
		return canvas.Pt(tip.X+length*(along+across)/math.Sqrt2, tip.Y+length*(across-along)/math.Sqrt2)
	}
	shaft := []canvas.Point{at(0, 0), at(0.3, -0.025), at(0.88, -0.045), at(0.96, 0), at(0.88, 0.045), at(0.3, 0.025)}
	c.RoundPolygon(shaft, length*0.05, canvas.Ink)
	c.RoundPolygon(shaft, length*0.015, steel)
	c.Line(at(0.76, 0), at(0.88, 0), length*0.04, canvas.Ink)
	var loop []canvas.Point
	for t := 0.0; t <= 1; t += 0.05 {
		loop = append(loop, at(0.83-0.45*t*t+0.06*math.Sin(7*t), 0.42*t))
	}
	c.Polyline(loop, length*0.05, thread)
}
