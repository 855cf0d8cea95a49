// Package bracket draws a tournament as a picture: a bracket, or a table.
//
// The pictures hold no words, so they suit every language and script. An entrant is
// their seed number, which the text beside the picture keys to a name. A phone shows
// a picture at less than half its size, so a large field is cut to what stays legible.
package bracket

import (
	"image"
	"image/color"
	"math"
	"strconv"

	"github.com/parlor/parlor/internal/chat/canvas"
	"github.com/parlor/parlor/internal/play/tournament/format"
)

const (
	width  = 720
	margin = 24

	white canvas.Color = 0xffffff
	blush canvas.Color = 0xf9e6e5
	mint  canvas.Color = 0xd2e6da
	amber canvas.Color = 0xc98a00 // gold, dark enough for a line
)

// Picture draws the tournament as it stands.
func Picture(s *format.State) image.Image {
	if s.Kind.Eliminates() {
		return drawTree(s).Image()
	}
	return drawTable(s).Image()
}

// box is a rectangle about its centre.
type box struct{ x, y, w, h float64 }

func (b box) centre() canvas.Point { return canvas.Pt(b.x, b.y) }

func (b box) grown(by float64) box { return box{b.x, b.y, b.w + 2*by, b.h + 2*by} }

// fill paints the box, with its top and its bottom corners rounded by so much.
func (b box) fill(c *canvas.Canvas, top, bottom float64, ink color.Color) {
	const steps = 8
	var outline []canvas.Point
	for quarter, radius := range []float64{bottom, bottom, top, top} {
		dx, dy := []float64{1, -1, -1, 1}[quarter], []float64{1, 1, -1, -1}[quarter]
		for step := range steps + 1 {
			sin, cos := math.Sincos(float64(quarter*steps+step) / steps * math.Pi / 2)
			outline = append(outline, canvas.Pt(b.x+dx*(b.w/2-radius)+radius*cos, b.y+dy*(b.h/2-radius)+radius*sin))
		}
	}
	c.Polygon(outline, ink)
}

func (b box) round(c *canvas.Canvas, ink color.Color) {
	radius := min(b.w/2, b.h/2, 10)
	b.fill(c, radius, radius, ink)
}

// label centres text in the box, as large as fits.
func (b box) label(c *canvas.Canvas, text string, bold bool, ink color.Color) {
	const digitWidth = 0.56 // in ems
	size := math.Floor(min(b.h*0.76, (b.w-8)/digitWidth/float64(len([]rune(text)))))
	c.Text(b.centre(), text, canvas.Font{Size: size, Bold: bold, Align: canvas.Centre}, ink)
}

// strike crosses out whoever is in the box: they left, or did not come.
func (b box) strike(c *canvas.Canvas) {
	reach := min(b.w/2-6, b.h*0.7)
	c.Line(canvas.Pt(b.x-reach, b.y+b.h/6), canvas.Pt(b.x+reach, b.y-b.h/6), 2.5, canvas.Red)
}

func seed(e format.Entrant) string { return strconv.Itoa(int(e)) }

// playMark is the sign of a game in play.
func playMark(c *canvas.Canvas, at canvas.Point, radius float64) {
	c.Disc(at, radius, canvas.Green)
	r := radius / 2
	c.Polygon([]canvas.Point{{X: at.X - r*0.7, Y: at.Y - r}, {X: at.X + r*1.1, Y: at.Y}, {X: at.X - r*0.7, Y: at.Y + r}}, white)
}

// trophy draws a cup that is size high, and returns the place on it for a number.
func trophy(c *canvas.Canvas, at canvas.Point, size float64, body, trim color.Color) box {
	pt := func(x, y float64) canvas.Point { return canvas.Pt(at.X+x*size, at.Y+y*size) }
	c.Ring(pt(-0.35, -0.25), size*0.13, size*0.06, trim)
	c.Ring(pt(0.35, -0.25), size*0.13, size*0.06, trim)
	c.Rect(pt(-0.06, 0.1), pt(0.06, 0.42), trim)
	c.Line(pt(-0.2, 0.44), pt(0.2, 0.44), size*0.12, trim)
	bowl := []canvas.Point{pt(-0.35, -0.47), pt(0.35, -0.47)}
	for step := range 25 {
		sin, cos := math.Sincos(float64(step) / 24 * math.Pi)
		bowl = append(bowl, pt(0.35*cos, -0.2+0.4*sin))
	}
	c.Polygon(bowl, body)
	c.Line(pt(-0.36, -0.47), pt(0.36, -0.47), size*0.06, trim)
	return box{at.X, at.Y - size*0.17, size * 0.66, size * 0.52}
}
