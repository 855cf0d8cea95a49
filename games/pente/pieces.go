package pente

import (
	"image/color"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/canvas"
)

// The stones are glass: a light diamond of amber, and a dark round one of blue.
const (
	amber canvas.Color = 0xffa51f
	blue  canvas.Color = 0x2253dc
)

var (
	symbols = [2]string{"🔶", "🔵"}
	pieces  = []games.Piece{piece(0), piece(1)}
)

func piece(seat games.Seat) games.Piece {
	return games.Piece{Name: symbols[seat], Plain: symbols[seat], Draw: canvas.Piece(func(c *canvas.Canvas) {
		drawStone(c, canvas.Middle, 52, seat)
	})}
}

func offset(p canvas.Point, x, y float64) canvas.Point { return canvas.Pt(p.X+x, p.Y+y) }

// silhouette fills the shape of a seat's stone.
func silhouette(c *canvas.Canvas, at canvas.Point, radius float64, seat games.Seat, ink color.Color) {
	if seat == 1 {
		c.Disc(at, radius, ink)
		return
	}
	c.RoundPolygon(canvas.Star(at, 2, radius*.88, radius*.88), radius*.28, ink)
}

func drawStone(c *canvas.Canvas, at canvas.Point, radius float64, seat games.Seat) {
	if seat == 1 {
		c.Shadow(at, radius)
		c.Ball(at, radius, blue)
		return
	}
	c.Shadow(at, radius*.8)
	silhouette(c, at, radius, seat, canvas.Darken(amber, .55))
	// Four facets, clockwise from the top right and lit from the top left, round a flat top.
	corners := canvas.Star(at, 2, radius*1.02, radius*1.02)
	for i, ink := range []color.Color{amber, canvas.Darken(amber, .22), canvas.Darken(amber, .08), canvas.Lighten(amber, .5)} {
		c.Polygon([]canvas.Point{at, corners[i], corners[(i+1)%4]}, ink)
	}
	top := canvas.Linear(offset(at, -radius/3, -radius/3), offset(at, radius/3, radius/3), canvas.Lighten(canvas.Gold, .7), canvas.Gold)
	c.Polygon(canvas.Star(at, 2, radius*.56, radius*.56), top)
}
