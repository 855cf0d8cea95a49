package quiz

import (
	"image/color"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/quiz/internal/question"
	"github.com/parlor/parlor/internal/chat/canvas"
)

// The board is a wall of screens. A free one is pale, so that the marks stand out.
const (
	screen  canvas.Color = 0xeef0fb
	navy    canvas.Color = 0x232a63
	velvet  canvas.Color = 0x6a2bb3
	tickInk canvas.Color = 0x1f9d55
	barInk  canvas.Color = 0xc2410c
)

var seatColors = [2]canvas.Color{0xe0313f, 0x1569e0}

// pieceSet is all the game's pieces. Its pairs are by seat.
type pieceSet struct {
	all                   []games.Piece
	held, newest, winning [2]games.Piece
	kinds                 map[question.Kind]games.Piece
	// atStake is the cell whose question is being asked. A curtain may hide the secret X,
	// and revealed is that X where no line runs through it.
	blank, atStake, curtain, revealed games.Piece
	// right and wrong mark answers, and letters name the choices.
	right, wrong games.Piece
	letters      []games.Piece
}

var pieces = newPieces()

func newPieces() *pieceSet {
	s := &pieceSet{kinds: map[question.Kind]games.Piece{}}
	add := func(name, plain string, paint func(*canvas.Canvas)) games.Piece {
		s.all = append(s.all, games.Piece{Name: name, Plain: plain, Draw: canvas.Piece(paint)})
		return s.all[len(s.all)-1]
	}
	tile := func(name, plain string, rim, face color.Color, paint func(*canvas.Canvas)) games.Piece {
		return add(name, plain, func(c *canvas.Canvas) {
			drawScreen(c, rim, face)
			paint(c)
		})
	}
	for seat, symbol := range symbols {
		body, boxed := seatColors[seat], [2]string{"❎", "🅾️"}[seat]
		s.held[seat] = tile(symbol, symbol, body, body, func(c *canvas.Canvas) { drawMark(c, seat, canvas.White) })
		s.newest[seat] = tile(symbol+" newest", symbol, canvas.Gold, body, func(c *canvas.Canvas) { drawMark(c, seat, canvas.White) })
		s.winning[seat] = tile(symbol+" winning", boxed, canvas.Gold, canvas.Gold, func(c *canvas.Canvas) { drawMark(c, seat, canvas.Darken(body, 0.3)) })
	}
	for _, kind := range question.Kinds() {
		s.kinds[kind] = tile(string(kind), icons[kind].plain, screen, screen, icons[kind].paint)
	}
	s.blank = tile("blank", "⬜", screen, screen, func(*canvas.Canvas) {})
	s.atStake = tile("at stake", "❓", canvas.Gold, canvas.Gold, writing("?", 112, navy))
	s.curtain = tile("curtain", "🔒", velvet, velvet, writing("?", 104, canvas.White))
	s.revealed = tile("revealed", "✖️", canvas.White, velvet, func(c *canvas.Canvas) { drawMark(c, 0, canvas.White) })
	s.right = add("right", "✅", func(c *canvas.Canvas) {
		c.Disc(canvas.Middle, 60, tickInk)
		c.Polyline(path(35, 66, 56, 87, 94, 44), 17, canvas.White)
	})
	s.wrong = add("wrong", "⛔", func(c *canvas.Canvas) {
		c.Disc(canvas.Middle, 60, barInk)
		c.Polyline(path(34, 64, 94, 64), 20, canvas.White)
	})
	for _, letter := range letters {
		name := strings.ToUpper(string(letter))
		s.letters = append(s.letters, add(name, "🔸", func(c *canvas.Canvas) {
			c.Disc(canvas.Middle, 62, canvas.Darken(canvas.Gold, 0.25))
			c.Disc(canvas.Middle, 57, canvas.Gold)
			writing(name, 92, navy)(c)
		}))
	}
	return s
}

// icons show the kinds of question. None has a lone cross or ring, which would pass for a mark.
var icons = map[question.Kind]struct {
	plain string
	paint func(*canvas.Canvas)
}{
	question.Sum: {"➕", func(c *canvas.Canvas) {
		c.Polyline(path(32, 64, 96, 64), 19, canvas.Green)
		c.Polyline(path(64, 32, 64, 96), 19, canvas.Green)
	}},
	question.Product: {"🧮", writing("×7", 92, navy)},
	question.Sequence: {"📈", func(c *canvas.Canvas) {
		for i, top := range []float64{78, 56, 24} {
			left := 23 + 29*float64(i)
			c.RoundRect(canvas.Pt(left, top), canvas.Pt(left+24, 104), 6, canvas.Mix(canvas.Color(0x0e9aa7), navy, 0.3*float64(i)))
		}
	}},
	question.Roman: {"🏛️", func(c *canvas.Canvas) {
		const bronze canvas.Color = 0x7a4a12
		for _, stroke := range [][]canvas.Point{path(22, 30, 106, 30), path(22, 98, 106, 98), path(37, 32, 37, 96), path(58, 32, 77, 96, 96, 32)} {
			c.Polyline(stroke, 12, bronze)
		}
	}},
	question.Clock: {"⏰", func(c *canvas.Canvas) {
		c.Disc(canvas.Middle, 47, navy)
		c.Polyline(path(64, 32, 64, 66, 87, 79), 12, canvas.White)
	}},
	question.Count: {"🍎", func(c *canvas.Canvas) {
		c.Polyline(path(63, 46, 60, 22), 9, navy)
		c.RoundPolygon(path(70, 30, 78, 19, 93, 18, 85, 30), 4, canvas.Green)
		for _, centre := range path(51, 69, 77, 69, 55, 80, 73, 80) {
			c.Disc(centre, 28, canvas.Red)
		}
	}},
	question.Marks: {"🔍", func(c *canvas.Canvas) {
		for i, centre := range path(41, 41, 87, 87, 87, 41, 41, 87) {
			c.Disc(centre, 20, navy)
			if i >= 2 {
				c.Disc(centre, 11, canvas.White)
			}
		}
	}},
	question.Prices: {"⚖️", func(c *canvas.Canvas) {
		c.RoundPolygon(path(64, 78, 48, 103, 80, 103), 4, navy)
		c.Polyline(path(20, 72, 108, 72), 11, navy)
		c.Disc(canvas.Pt(38, 47), 19, barInk)
		c.RoundRect(canvas.Pt(73, 32), canvas.Pt(107, 66), 6, canvas.Green)
	}},
	question.Cups: {"🥤", func(c *canvas.Canvas) {
		c.RoundPolygon(path(36, 28, 70, 28, 82, 99, 24, 99), 5, velvet)
		c.Disc(canvas.Pt(91, 86), 24, screen)
		c.Disc(canvas.Pt(91, 86), 18, barInk)
	}},
}

// path makes points of pairs of coordinates.
func path(xy ...float64) (points []canvas.Point) {
	for i := 0; i < len(xy); i += 2 {
		points = append(points, canvas.Pt(xy[i], xy[i+1]))
	}
	return points
}

func writing(text string, size float64, ink color.Color) func(*canvas.Canvas) {
	return func(c *canvas.Canvas) {
		c.Text(canvas.Middle, text, canvas.Font{Size: size, Bold: true, Align: canvas.Centre}, ink)
	}
}

// drawScreen draws a tile with a dark edge, which parts it from a light ground.
func drawScreen(c *canvas.Canvas, rim, face color.Color) {
	layer := func(inset float64, ink color.Color) {
		c.RoundRect(canvas.Pt(inset, inset), canvas.Pt(canvas.PieceSize-inset, canvas.PieceSize-inset), 28-inset, ink)
	}
	layer(2, canvas.Mix(rim, navy, 0.45))
	layer(6, rim)
	layer(17, face)
}

func drawMark(c *canvas.Canvas, seat int, ink color.Color) {
	if seat == 1 {
		c.Ring(canvas.Middle, 28, 17, ink)
		return
	}
	c.Polyline(path(39, 39, 89, 89), 19, ink)
	c.Polyline(path(39, 89, 89, 39), 19, ink)
}
