package mill

import (
	"image"
	"image/color"
	"slices"

	"github.com/parlor/parlor/internal/chat/canvas"
)

const (
	boardColor canvas.Color = 0x553722
	frameColor canvas.Color = 0x33200f
	lineColor  canvas.Color = 0xb48d5e
	labelColor canvas.Color = 0xf0dcb8
	offerColor canvas.Color = 0x3ddc84
	takenColor canvas.Color = 0xff9d8f
	pawnColor  canvas.Color = 0x4c9bff

	// haloSize is a halo's radius, in its token's. On a tile it reaches the edges.
	haloSize = float64(side) / 2 / tokenRadius
)

var menColors = [2]canvas.Color{0xfaf3e0, 0xf24a3a}

// fillShape fills a token's outline, which is square for the red side and otherwise round.
func fillShape(c *canvas.Canvas, m canvas.Point, radius float64, t token, ink color.Color) {
	if t == redMan || t == redStar {
		c.RoundRect(canvas.Pt(m.X-radius, m.Y-radius), canvas.Pt(m.X+radius, m.Y+radius), radius*0.42, ink)
	} else {
		c.Disc(m, radius, ink)
	}
}

// drawBlank draws a token without its stamp. One that stands out has a gold halo or, if
// it is a choice, four green corners.
func drawBlank(c *canvas.Canvas, m canvas.Point, radius float64, t token, l look) {
	switch halo := radius * haloSize; l {
	case moved, inLine:
		fillShape(c, m, halo, t, canvas.Gold)
	case offered:
		corners := []float64{-0.86 * halo, 0.86 * halo}
		for _, x := range corners {
			for _, y := range corners {
				c.Polyline([]canvas.Point{{X: m.X + x/2, Y: m.Y + y}, {X: m.X + x, Y: m.Y + y}, {X: m.X + x, Y: m.Y + y/2}}, halo/4, offerColor)
			}
		}
	}
	body := pawnColor
	if t != neutralPawn {
		body = menColors[t%2]
	}
	if t == redMan || t == redStar {
		radius *= 0.94 // A square looks larger than a disc.
	}
	fillShape(c, m, radius, t, canvas.Darken(body, 0.7))
	top, bottom := canvas.Pt(0, m.Y-radius), canvas.Pt(0, m.Y+radius)
	fillShape(c, m, radius*0.88, t, canvas.Linear(top, bottom, canvas.Lighten(body, 0.22), body, canvas.Darken(body, 0.16)))
}

func drawToken(c *canvas.Canvas, m canvas.Point, radius float64, t token, l look) {
	drawBlank(c, m, radius, t, l)
	at := func(x, y float64) canvas.Point { return canvas.Pt(m.X+x*radius, m.Y+y*radius) }
	stamp := [2]color.Color{canvas.Color(0x6b4a1e), canvas.White}[t%2]
	switch {
	case t == neutralPawn:
		c.Disc(at(0, -0.34), radius*0.26, canvas.White)
		c.RoundPolygon([]canvas.Point{at(0, -0.3), at(0.34, 0.48), at(-0.34, 0.48)}, radius*0.07, canvas.White)
	case t == whiteStar || t == redStar:
		c.RoundPolygon(canvas.Star(at(0, 0.03), 5, radius*0.64, radius*0.27), radius*0.05, stamp)
	case l == inLine:
		c.RoundPolygon(canvas.Star(m, 4, radius*0.58, radius*0.2), radius*0.05, stamp)
	default:
		fillShape(c, m, radius*0.5, t, [2]color.Color{canvas.Darken(menColors[0], 0.28), canvas.Lighten(menColors[1], 0.55)}[t])
		fillShape(c, m, radius*0.36, t, menColors[t])
	}
}

// strandColors tell crossing lines apart. Each line is also straight, and ends at its points.
var strandColors = []canvas.Color{0xe9c793, 0x7cc4f5, 0xd9a0f0, 0xf79a5b}

// picture draws a board with numbered points, whose lines may run at any angle.
func (s *scene) picture() image.Image {
	const width, height, margin, radius = 720, 520, 54, 33
	b := s.Rules.board
	pitch := canvas.Pt(float64(width-2*margin)/float64(b.size.X-1), float64(height-2*margin)/float64(b.size.Y-1))
	if b == squareBoard {
		pitch.X = pitch.Y
	}
	centre := func(at point) canvas.Point {
		place := b.places[at]
		return canvas.Pt(width/2+pitch.X*(float64(place.X)-float64(b.size.X-1)/2), margin+pitch.Y*float64(place.Y))
	}
	c := canvas.New(width, height)
	c.Fill(boardColor)
	for _, line := range b.lines {
		along := slices.Collect(line.all())
		from, to := centre(along[0]), centre(along[2])
		ink, thickness := strandColors[slope(from, to)], 8.0
		if s.marked[inLine]&line == line {
			ink, thickness = canvas.Gold, 20
		}
		c.Line(from, to, thickness+8, boardColor)
		c.Line(from, to, thickness, ink)
	}
	for at := range b.every.all() {
		m, t, l, ink := centre(at), s.token(at), s.look(at), labelColor
		switch t {
		case noToken:
			c.Disc(m, radius-4, [looks]canvas.Color{resting: lineColor, moved: canvas.Gold, offered: offerColor}[l])
			c.Disc(m, radius-9, frameColor)
		case whiteMan, redMan:
			drawBlank(c, m, radius, t, l)
			ink = [2]canvas.Color{canvas.Ink, canvas.White}[t]
		default:
			drawToken(c, m, radius, t, l)
			continue
		}
		c.Text(m, b.names[at], canvas.Font{Size: 36, Bold: true, Align: canvas.Centre}, ink)
	}
	return c.Image()
}

// slope sorts a line, given from its top, as straight, falling, rising or steep.
func slope(from, to canvas.Point) int {
	across, down := to.X-from.X, to.Y-from.Y
	switch {
	case across == 0 || down == 0:
		return 0
	case down > max(across, -across):
		return 3
	case across > 0:
		return 1
	}
	return 2
}
