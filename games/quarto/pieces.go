package quarto

import (
	"image/color"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/canvas"
)

// In greyscale the ground lies halfway between the two shades.
const (
	frame  canvas.Color = 0x2f5c5a
	ground canvas.Color = 0x55968e
	hint   canvas.Color = 0x12683a

	edge = canvas.PieceSize
)

var (
	// bodies and rims are by shade. A rim parts a piece from a theme of its own shade.
	bodies = [2]canvas.Color{0x1f2c78, 0xfff8e6}
	rims   = [2]canvas.Color{0x8fa6ff, 0x6b4a1e}
	// reach is half a piece's width, by size and shape. A square looks larger than a circle as wide.
	reach = [2][2]float64{{55, 49}, {35, 31}}
	holes = [2]float64{23, 14}
)

// gallery is all that the game draws. Of the stand-ins, none is ever on a board.
type gallery struct {
	all []games.Piece
	// A piece is loose in a sentence or on a button, and placed or marked on the board.
	loose, placed, marked [pieces]games.Piece
	empty, better, corner games.Piece
	columns, rows         [side]games.Piece
}

var art = newGallery()

func newGallery() *gallery {
	g := new(gallery)
	add := func(name, plain string, paint func(*canvas.Canvas)) games.Piece {
		g.all = append(g.all, games.Piece{Name: name, Plain: plain, Draw: canvas.Piece(paint)})
		return g.all[len(g.all)-1]
	}
	for p := range piece(pieces) {
		name, standIn := string(names[p]), [2][2]string{{"⚫", "⬛"}, {"⚪", "⬜"}}[p.value(shade)][p.value(shape)]
		rim := [2]color.Color{bodies[0], rims[1]}[p.value(shade)]
		g.loose[p] = add(name, standIn, func(c *canvas.Canvas) { drawPiece(c, p, 1.12, rims[p.value(shade)]) })
		g.placed[p] = add(name+" placed", standIn, func(c *canvas.Canvas) {
			drawCell(c, ground)
			drawPiece(c, p, 1, rim)
		})
		g.marked[p] = add(name+" marked", standIn, func(c *canvas.Canvas) {
			c.Fill(canvas.Gold)
			drawPiece(c, p, 1, rim)
		})
	}
	g.empty = add("empty", "🔹", func(c *canvas.Canvas) { drawCell(c, ground) })
	g.better = add("better", "✅", func(c *canvas.Canvas) {
		drawCell(c, hint)
		c.Polyline([]canvas.Point{{X: 34, Y: 66}, {X: 56, Y: 88}, {X: 95, Y: 40}}, 17, canvas.White)
	})
	g.corner = add("corner", "#️⃣", func(c *canvas.Canvas) { c.Fill(frame) })
	for i := range side {
		letter, number := string(rune('a'+i)), strconv.Itoa(i+1)
		g.columns[i] = add(letter, "🔤", func(c *canvas.Canvas) { drawLabel(c, letter) })
		g.rows[i] = add(number, number+"\ufe0f\u20e3", func(c *canvas.Canvas) { drawLabel(c, number) })
	}
	return g
}

func drawLabel(c *canvas.Canvas, text string) {
	c.Fill(frame)
	c.Text(canvas.Middle, text, canvas.Font{Size: 84, Bold: true, Align: canvas.Centre}, canvas.Lighten(ground, 0.7))
}

func drawCell(c *canvas.Canvas, ink color.Color) {
	c.Fill(frame)
	c.RoundRect(canvas.Pt(3, 3), canvas.Pt(edge-3, edge-3), 12, ink)
}

// drawPiece draws a piece from above. Its hole has the other shade, so that it shows on any ground.
func drawPiece(c *canvas.Canvas, p piece, scale float64, rim color.Color) {
	m, body := canvas.Middle, bodies[p.value(shade)]
	outline := func(half float64, ink color.Color) {
		if p.value(shape) == 0 {
			c.Disc(m, half, ink)
		} else {
			c.RoundRect(canvas.Pt(m.X-half, m.Y-half), canvas.Pt(m.X+half, m.Y+half), 4, ink)
		}
	}
	half := reach[p.value(size)][p.value(shape)] * scale
	outline(half, rim)
	outline(half-6, canvas.Linear(canvas.Pt(0, m.Y-half), canvas.Pt(0, m.Y+half), canvas.Lighten(body, 0.1), body, canvas.Darken(body, 0.08)))
	if p.value(centre) == 0 {
		c.Disc(m, holes[p.value(size)]*scale, bodies[1-p.value(shade)])
	}
}
