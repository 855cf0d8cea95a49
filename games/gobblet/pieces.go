package gobblet

import (
	"image/color"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/canvas"
)

// look is how a cell is shown.
type look int

const (
	resting look = iota
	// highlighted is the last move or a winning line, and suggested a better move in a review.
	highlighted
	suggested
	looks
)

const (
	frame canvas.Color = 0x6247c4
	tile               = canvas.PieceSize
)

var (
	grounds = [looks]canvas.Color{resting: 0x261b54, highlighted: 0xf4f0ff, suggested: 0x2fc46b}
	// The seats differ in shape and in lightness, as well as in colour.
	bodies, digits = [2]canvas.Color{0xf03e32, 0xffd233}, [2]canvas.Color{canvas.White, 0x2b1d00}
	// radii is by size. The smallest still holds a digit that reads.
	radii = [maxSizes]float64{33, 42, 51, 60}
)

// pieceSet is all that the game draws. Only the symbols' stand-ins are on a plain board.
type pieceSet struct {
	all []games.Piece
	// loose is by seat and size, for buttons and sentences, and placed also by look.
	loose                 [2][maxSizes]games.Piece
	placed                [2][maxSizes][looks]games.Piece
	empty, better, corner games.Piece
	columns, rows         [maxSide]games.Piece
}

var art = newPieceSet()

func (s *pieceSet) add(name, plain string, paint func(*canvas.Canvas)) games.Piece {
	piece := games.Piece{Name: name, Plain: plain, Draw: canvas.Piece(paint)}
	s.all = append(s.all, piece)
	return piece
}

func newPieceSet() *pieceSet {
	s := new(pieceSet)
	for seat, symbol := range symbols {
		s.add(symbol, symbol, func(c *canvas.Canvas) { drawFace(c, seat) })
		for size := range maxSizes {
			name := spelled(games.Seat(seat), size)
			s.loose[seat][size] = s.add(name, symbol, func(c *canvas.Canvas) { drawPiece(c, seat, size, radii[size]+3) })
			for l, how := range [looks]string{resting: "resting", highlighted: "highlighted", suggested: "suggested"} {
				s.placed[seat][size][l] = s.add(name+" "+how, symbol, func(c *canvas.Canvas) {
					drawGround(c, look(l))
					drawPiece(c, seat, size, radii[size]-2)
				})
			}
		}
	}
	s.empty = s.add("empty", "🔹", func(c *canvas.Canvas) { drawGround(c, resting) })
	s.better = s.add("better", "✅", func(c *canvas.Canvas) {
		drawGround(c, suggested)
		c.Ring(canvas.Middle, 26, 14, canvas.White)
	})
	s.corner = s.add("corner", "#️⃣", label(""))
	for i := range maxSide {
		name := cellName(i * (maxSide + 1))
		s.columns[i] = s.add(name[:1], "🔤", label(name[:1]))
		s.rows[i] = s.add(name[1:], name[1:]+"\ufe0f\u20e3", label(name[1:]))
	}
	return s
}

// label is fainter than a piece's digit, so that a row's number is not taken for a size.
func label(text string) func(*canvas.Canvas) {
	return func(c *canvas.Canvas) {
		c.Fill(frame)
		c.Text(canvas.Middle, text, canvas.Font{Size: 78, Bold: true, Align: canvas.Centre}, canvas.Color(0xd9d0ff))
	}
}

func drawGround(c *canvas.Canvas, l look) {
	c.Fill(frame)
	c.RoundRect(canvas.Pt(3, 3), canvas.Pt(tile-3, tile-3), 12, grounds[l])
}

// drawBody is round for seat 0 and square for seat 1, as their symbols are.
func drawBody(c *canvas.Canvas, seat int, radius float64) {
	m, body := canvas.Middle, bodies[seat]
	fill := func(r float64, ink color.Color) {
		if half := r * 0.88; seat == 1 {
			c.RoundRect(canvas.Pt(m.X-half, m.Y-half), canvas.Pt(m.X+half, m.Y+half), r/6, ink)
		} else {
			c.Disc(m, r, ink)
		}
	}
	fill(radius, canvas.Darken(body, 0.55))
	fill(radius-4, canvas.Linear(canvas.Pt(0, m.Y-radius), canvas.Pt(0, m.Y+radius), canvas.Lighten(body, 0.2), body, canvas.Darken(body, 0.12)))
}

func drawPiece(c *canvas.Canvas, seat, size int, radius float64) {
	drawBody(c, seat, radius)
	c.Text(canvas.Middle, strconv.Itoa(size+1), canvas.Font{Size: 24 + radius*1.1, Bold: true, Align: canvas.Centre}, digits[seat])
}

// drawFace draws a seat's symbol: a piece with eyes and a grin in place of a size.
func drawFace(c *canvas.Canvas, seat int) {
	drawBody(c, seat, 60)
	for _, x := range []float64{46, 82} {
		c.Disc(canvas.Pt(x, 46), 10, digits[seat])
	}
	c.RoundPolygon([]canvas.Point{{X: 38, Y: 74}, {X: 90, Y: 74}, {X: 82, Y: 89}, {X: 64, Y: 96}, {X: 46, Y: 89}}, 4, digits[seat])
}
