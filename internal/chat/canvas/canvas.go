// Package canvas draws the antialiased shapes and text of Parlor's pictures.
//
// Coordinates are pixels, with y downwards, and anything outside the picture is
// clipped. Canvases share nothing that changes, so any number can be drawn at
// once; each one belongs to a single goroutine.
package canvas

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/vector"
)

// Point is a position in pixels.
type Point struct{ X, Y float64 }

// Pt returns the point (x, y).
func Pt(x, y float64) Point { return Point{x, y} }

// Canvas is a picture being drawn.
type Canvas struct {
	img    *image.RGBA
	raster vector.Rasterizer
	faces  map[Font]font.Face
}

// New returns a canvas filled with [Paper].
func New(width, height int) *Canvas {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.NewUniform(Paper), image.Point{}, draw.Src)
	return &Canvas{img: img, faces: map[Font]font.Face{}}
}

// Image returns the picture, which later drawing still changes.
func (c *Canvas) Image() *image.RGBA { return c.img }

// Rect fills the rectangle with opposite corners a and b.
func (c *Canvas) Rect(a, b Point, ink color.Color) {
	c.Polygon([]Point{a, {b.X, a.Y}, b, {a.X, b.Y}}, ink)
}

// Frame strokes the rectangle with opposite corners a and b.
func (c *Canvas) Frame(a, b Point, width float64, ink color.Color) {
	c.Polyline([]Point{a, {b.X, a.Y}, b, {a.X, b.Y}, a}, width, ink)
}

// Polygon fills the shape with the given corners.
func (c *Canvas) Polygon(corners []Point, ink color.Color) { c.fill(ink, corners) }

// Line strokes from a to b, with round ends.
func (c *Canvas) Line(a, b Point, width float64, ink color.Color) {
	c.Polyline([]Point{a, b}, width, ink)
}

// Polyline strokes through the points, with round ends and joints.
func (c *Canvas) Polyline(points []Point, width float64, ink color.Color) {
	var capsules [][]Point
	for i := 1; i < len(points); i++ {
		a, b := points[i-1], points[i]
		side := math.Atan2(b.Y-a.Y, b.X-a.X) + math.Pi/2
		capsules = append(capsules, append(arc(a, width/2, side, math.Pi), arc(b, width/2, side+math.Pi, math.Pi)...))
	}
	c.fill(ink, capsules...)
}

// Disc fills a circle.
func (c *Canvas) Disc(centre Point, radius float64, ink color.Color) {
	c.fill(ink, arc(centre, radius, 0, 2*math.Pi))
}

// Ring strokes a circle. The radius reaches the middle of the stroke.
func (c *Canvas) Ring(centre Point, radius, width float64, ink color.Color) {
	c.fill(ink, arc(centre, radius+width/2, 0, 2*math.Pi), arc(centre, max(radius-width/2, 0), 0, -2*math.Pi))
}

// arc returns enough points to stay within a twentieth of a pixel of the curve.
func arc(centre Point, radius, from, sweep float64) []Point {
	steps := 2 + int(math.Abs(sweep)*math.Sqrt(max(radius, 0)*2.5))
	points := make([]Point, steps+1)
	for i := range points {
		sin, cos := math.Sincos(from + sweep*float64(i)/float64(steps))
		points[i] = Point{centre.X + radius*cos, centre.Y + radius*sin}
	}
	return points
}

// fill paints closed outlines at once: those that wind the same way merge, and
// one that winds the other way cuts a hole. Only their bounding box is
// rasterised, so a small shape is cheap on a large picture.
func (c *Canvas) fill(ink color.Color, outlines ...[]Point) {
	var box image.Rectangle
	for _, outline := range outlines {
		for _, p := range outline {
			x, y := int(math.Floor(p.X)), int(math.Floor(p.Y))
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if box = box.Intersect(c.img.Rect); box.Empty() {
		return
	}
	c.raster.Reset(box.Dx(), box.Dy())
	for _, outline := range outlines {
		for i, p := range outline {
			x, y := float32(p.X-float64(box.Min.X)), float32(p.Y-float64(box.Min.Y))
			if i == 0 {
				c.raster.MoveTo(x, y)
			} else {
				c.raster.LineTo(x, y)
			}
		}
		c.raster.ClosePath()
	}
	c.raster.Draw(c.img, box, source(ink), box.Min)
}
