package chess

import (
	"image/color"
	"math"
	"slices"

	"github.com/corentings/chess/v2"

	"github.com/parlor/parlor/internal/chat/canvas"
)

const (
	ivory   canvas.Color = 0xfffdf6
	ebony   canvas.Color = 0x26242b
	outline canvas.Color = 0x17130f

	outlineWidth = 5.5
)

// path is a line through points.
type path []canvas.Point

// figure is the shape of a chessman.
type figure struct {
	// parts are filled and outlined together.
	parts []path
	// cuts are lines within it.
	cuts []path
}

var figures = map[chess.PieceType]figure{
	chess.Pawn: {
		parts: []path{circle(64, 42, 15), mirrored(78, 58, 80, 64, 72, 66, 74, 80, 81, 93, 91, 102, 93, 113)},
	},
	chess.Rook: {
		parts: []path{mirrored(69, 19, 69, 33, 83, 33, 83, 19, 96, 19, 96, 42, 85, 51, 88, 90, 97, 98, 101, 103, 101, 113)},
		cuts:  []path{points(46, 50, 82, 50), points(43, 93, 85, 93)},
	},
	chess.Knight: {
		parts: []path{points(
			38, 113, 40, 101, 47, 90, 59, 78, 65, 67, 64, 60, 55, 66, 45, 69, 36, 79, 27, 79, 18, 72, 17, 65, 27, 50, 34, 36, 43, 28,
			43, 13, 56, 23, 62, 13, 68, 25, 81, 30, 93, 42, 101, 59, 105, 82, 106, 113,
		)},
		cuts: []path{points(46, 42, 43, 46), points(76, 41, 85, 53, 90, 70, 92, 92)},
	},
	chess.Bishop: {
		parts: []path{circle(64, 16, 6), mirrored(66, 24, 77, 34, 86, 47, 89, 59, 86, 71, 78, 80, 81, 89, 72, 95, 80, 102, 100, 104, 105, 113)},
		cuts:  []path{points(76, 40, 63, 59), points(52, 81, 76, 81)},
	},
	chess.Queen: {
		parts: []path{
			mirrored(64, 22, 73, 62, 88, 28, 89, 66, 111, 42, 96, 84, 91, 95, 97, 104, 98, 113),
			circle(64, 17, 6), circle(39, 24, 6), circle(89, 24, 6), circle(15, 39, 6), circle(113, 39, 6),
		},
		cuts: []path{points(41, 94, 87, 94)},
	},
	chess.King: {
		parts: []path{
			mirrored(67, 9, 67, 19, 78, 19, 78, 26, 67, 26, 67, 42, 74, 50, 86, 45, 99, 46, 108, 54, 110, 65, 104, 78, 92, 90, 91, 96, 97, 104, 98, 113),
		},
		cuts: []path{points(41, 94, 87, 94), points(54, 53, 64, 70, 74, 53), points(64, 70, 64, 92)},
	},
}

// points reads pairs of coordinates.
func points(xy ...float64) (p path) {
	for pair := range slices.Chunk(xy, 2) {
		p = append(p, canvas.Pt(pair[0], pair[1]))
	}
	return p
}

// mirrored completes the right half of a shape, given from top to bottom.
func mirrored(xy ...float64) path {
	p := points(xy...)
	for _, point := range slices.Backward(p) {
		p = append(p, canvas.Pt(side-point.X, point.Y))
	}
	return p
}

func circle(x, y, radius float64) path {
	p := make(path, 16)
	for i := range p {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(p)))
		p[i] = canvas.Pt(x+radius*cos, y+radius*sin)
	}
	return p
}

func drawMan(c *canvas.Canvas, piece chess.Piece) {
	f := figures[piece.Type()]
	cut, shades := color.Color(outline), []color.Color{ivory, ivory, canvas.Color(0xd9d0bd)}
	if piece.Color() == chess.Black {
		cut, shades = canvas.Lighten(ebony, 0.7), []color.Color{canvas.Lighten(ebony, 0.2), ebony, ebony}
	}
	for _, part := range f.parts {
		c.RoundPolygon(part, outlineWidth+1, outline)
	}
	body := canvas.Linear(canvas.Pt(30, 0), canvas.Pt(100, 0), shades...)
	for _, part := range f.parts {
		c.Polygon(part, body)
	}
	for _, line := range f.cuts {
		c.Polyline(line, outlineWidth, cut)
	}
}
