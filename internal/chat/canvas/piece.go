package canvas

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
)

// PieceSize is the width and the height of an emoji, in pixels. One is seen at 22, so
// a stroke needs about 10 to show.
const PieceSize = 128

// Middle is the centre of a piece.
var Middle = Pt(PieceSize/2, PieceSize/2)

// Piece returns the drawing of a game's piece, which begins on a transparent canvas.
func Piece(paint func(*Canvas)) func() image.Image {
	return func() image.Image {
		c := &Canvas{img: image.NewRGBA(image.Rect(0, 0, PieceSize, PieceSize)), faces: map[Font]font.Face{}}
		paint(c)
		return c.img
	}
}

// Fill paints the whole picture.
func (c *Canvas) Fill(ink color.Color) {
	draw.Draw(c.img, c.img.Rect, source(ink), image.Point{}, draw.Over)
}

// Paste lays a picture over this one, with their top left corners together.
func (c *Canvas) Paste(picture image.Image) {
	draw.Draw(c.img, c.img.Rect, picture, picture.Bounds().Min, draw.Over)
}

// RoundRect fills a rectangle with rounded corners, from its top left to its bottom right.
func (c *Canvas) RoundRect(a, b Point, radius float64, ink color.Color) {
	radius = min(radius, (b.X-a.X)/2, (b.Y-a.Y)/2)
	var outline []Point
	for i, centre := range []Point{{b.X - radius, b.Y - radius}, {a.X + radius, b.Y - radius}, {a.X + radius, a.Y + radius}, {b.X - radius, a.Y + radius}} {
		outline = append(outline, arc(centre, radius, float64(i)*math.Pi/2, math.Pi/2)...)
	}
	c.fill(ink, outline)
}

// RoundPolygon fills a shape and a margin round it, which rounds its corners. The ink
// should be opaque.
func (c *Canvas) RoundPolygon(corners []Point, margin float64, ink color.Color) {
	c.Polygon(corners, ink)
	c.Polyline(append([]Point{corners[len(corners)-1]}, corners...), 2*margin, ink)
}

// Star returns the corners of a star with one point straight up. With two points it is
// a diamond.
func Star(centre Point, points int, outer, inner float64) []Point {
	corners := make([]Point, 2*points)
	for i := range corners {
		sin, cos := math.Sincos(float64(i) * math.Pi / float64(points))
		radius := [2]float64{outer, inner}[i%2]
		corners[i] = Pt(centre.X+radius*sin, centre.Y-radius*cos)
	}
	return corners
}

// Shadow draws the soft shadow of a round thing of that centre and radius.
func (c *Canvas) Shadow(centre Point, radius float64) {
	centre.Y += radius / 14
	c.Disc(centre, radius*1.1, Radial(centre, radius*0.85, radius*1.1, Black.Fade(0.5), color.Transparent))
}

// Ball draws a glossy stone or peg, lit from the top left. Its rim parts it from a
// ground of its own colour.
func (c *Canvas) Ball(centre Point, radius float64, body color.Color) {
	rim := Darken(body, 0.4)
	if Lightness(body) < 0.2 {
		rim = Lighten(body, 0.3)
	}
	light := Pt(centre.X-radius*0.35, centre.Y-radius*0.4)
	c.Disc(centre, radius, rim)
	c.Disc(centre, radius*0.94, Radial(light, 0, radius*1.5, Lighten(body, 0.35), body, Darken(body, 0.22)))
}

// Counter draws a flat disc with a raised edge, lit from above.
func (c *Canvas) Counter(centre Point, radius float64, body color.Color) {
	top, bottom := Pt(centre.X, centre.Y-radius), Pt(centre.X, centre.Y+radius)
	c.Disc(centre, radius, Darken(body, 0.35))
	c.Disc(centre, radius*0.95, Linear(top, bottom, Lighten(body, 0.3), body, Darken(body, 0.15)))
	c.Disc(centre, radius*0.74, Linear(top, bottom, Darken(body, 0.3), Lighten(body, 0.3)))
	c.Disc(centre, radius*0.68, body)
}

// Label writes a character or two in the middle of a round thing, in black or white,
// whichever reads better on its colour.
func (c *Canvas) Label(centre Point, radius float64, text string, ground color.Color) {
	ink := White
	if Lightness(ground) > 0.55 {
		ink = Ink
	}
	f := Font{Size: radius * 1.5, Bold: true, Align: Centre}
	f.Size *= min(1, radius*1.4/max(c.Width(text, f), 1))
	c.Text(centre, text, f, ink)
}
