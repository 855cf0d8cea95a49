package canvas

import (
	"image"
	"image/color"
	"math"
)

// Gradient is an ink that changes across the picture. Every shape takes one in
// place of a colour.
type Gradient struct {
	// along says how far through the stops a point is, from 0 to 1.
	along func(Point) float64
	stops []color.RGBA64
}

// Linear runs through evenly spaced colours from a to b, and keeps the first and
// the last beyond them.
func Linear(a, b Point, stops ...color.Color) Gradient {
	dx, dy := b.X-a.X, b.Y-a.Y
	return gradient(stops, func(p Point) float64 { return ((p.X-a.X)*dx + (p.Y-a.Y)*dy) / max(dx*dx+dy*dy, 1e-9) })
}

// Radial runs through evenly spaced colours from one distance round a centre to a greater.
func Radial(centre Point, inner, outer float64, stops ...color.Color) Gradient {
	return gradient(stops, func(p Point) float64 {
		return (math.Hypot(p.X-centre.X, p.Y-centre.Y) - inner) / max(outer-inner, 1e-9)
	})
}

func gradient(stops []color.Color, along func(Point) float64) Gradient {
	g := Gradient{along: along}
	for _, stop := range stops {
		g.stops = append(g.stops, wide(stop))
	}
	return g
}

// RGBA makes a Gradient a [color.Color], which is its first.
func (g Gradient) RGBA() (red, green, blue, alpha uint32) { return g.stops[0].RGBA() }

// shading is a gradient as an endless picture.
type shading struct {
	*image.Uniform
	gradient Gradient
}

func (s shading) At(x, y int) color.Color { return s.RGBA64At(x, y) }

func (s shading) RGBA64At(x, y int) color.RGBA64 {
	stops := s.gradient.stops
	at := min(max(s.gradient.along(Pt(float64(x)+0.5, float64(y)+0.5)), 0), 1) * float64(len(stops)-1)
	i := int(at)
	return blend(stops[i], stops[min(i+1, len(stops)-1)], at-float64(i))
}

// source is the picture that an ink paints from.
func source(ink color.Color) image.Image {
	if g, ok := ink.(Gradient); ok {
		return shading{image.NewUniform(color.Transparent), g}
	}
	return image.NewUniform(ink)
}

// Mix returns the colour that lies a share, from 0 to 1, of the way from a to b.
func Mix(a, b color.Color, share float64) color.Color { return blend(wide(a), wide(b), share) }

// Lighten mixes a share of white into a colour.
func Lighten(c color.Color, share float64) color.Color { return Mix(c, White, share) }

// Darken mixes a share of black into a colour.
func Darken(c color.Color, share float64) color.Color { return Mix(c, Black, share) }

// Lightness is how light a colour is in greyscale, from 0 to 1.
func Lightness(c color.Color) float64 {
	r, g, b, _ := c.RGBA()
	return (0.299*float64(r) + 0.587*float64(g) + 0.114*float64(b)) / 0xffff
}

func wide(c color.Color) color.RGBA64 {
	r, g, b, a := c.RGBA()
	return color.RGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: uint16(a)}
}

func blend(a, b color.RGBA64, share float64) color.RGBA64 {
	mix := func(a, b uint16) uint16 { return uint16(float64(a) + (float64(b)-float64(a))*share + 0.5) }
	return color.RGBA64{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: mix(a.A, b.A)}
}
