package tictactoe

import (
	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/canvas"
)

// card is one look of a cell, for each of the nine places in a 3x3 board. Nine such
// pieces join up as a rounded board, which stands a little apart from the next.
type card [9]games.Piece

// pieceSet is all the family's pieces. Its arrays are by seat.
type pieceSet struct {
	all []games.Piece
	// mark and lit stand alone, in a sentence or on a button.
	mark, lit [len(symbols)]games.Piece
	star      games.Piece
	// ball is a point in tactic, and socket is the place for one.
	ball, socket games.Piece

	held, highlighted [len(symbols)]card
	// numbered and lettered are the free cells of the board that the buttons play in.
	blank, pointed, numbered, lettered card
	// won is one large mark across a board, and winning is such a board in a line.
	won, winning [2]card
}

var pieces = newPieces()

func newPieces() *pieceSet {
	s := new(pieceSet)
	add := func(name, plain string, paint func(*canvas.Canvas)) games.Piece {
		s.all = append(s.all, games.Piece{Name: name, Plain: plain, Draw: canvas.Piece(paint)})
		return s.all[len(s.all)-1]
	}
	s.star = add("star", pointedTile, func(c *canvas.Canvas) { drawStar(c, canvas.Middle, 140) })
	s.ball = add("ball", "🟡", func(c *canvas.Canvas) { c.Ball(canvas.Middle, 54, canvas.Gold) })
	s.socket = add("socket", "▫️", func(c *canvas.Canvas) { c.Disc(canvas.Middle, 18, canvas.Color(0x8b8fa3)) })
	for i, symbol := range symbols {
		seat := games.Seat(i)
		s.mark[seat] = add(symbol, symbol, func(c *canvas.Canvas) {
			// The outline carries it on a light ground, and the body on a dark one.
			strokeMark(c, canvas.Middle, 156, weightOf(seat)+.05, seat, canvas.Darken(deepInks[seat], .15))
			drawMark(c, canvas.Middle, 156, seat)
		})
		s.lit[seat] = add(symbol+" lit", boxed[seat], func(c *canvas.Canvas) {
			c.RoundRect(canvas.Pt(0, 0), canvas.Pt(canvas.PieceSize, canvas.PieceSize), 30, canvas.Darken(canvas.Gold, .4))
			box{canvas.Pt(6, 6), canvas.Pt(canvas.PieceSize-6, canvas.PieceSize-6)}.mark(c, seat, true)
		})
	}
	for place := range 9 {
		cell := func(name, plain string, paint func(*canvas.Canvas, box)) games.Piece {
			return add(name+" at "+digit(place), plain, func(c *canvas.Canvas) { paint(c, drawCard(c, place)) })
		}
		open := func(text string, size float64) func(*canvas.Canvas, box) {
			return func(c *canvas.Canvas, b box) {
				b.fill(c, openInk)
				c.Text(b.centre(), text, lettering(size), wellInk)
			}
		}
		s.blank[place] = cell("blank", blankTile, func(c *canvas.Canvas, b box) { b.fill(c, wellInk) })
		s.numbered[place] = cell("numbered", keycaps[place], open(digit(place), 84))
		s.lettered[place] = cell("lettered", openTile, open(columnName(place%3)+digit(place/3), 70))
		s.pointed[place] = cell("pointed", pointedTile, func(c *canvas.Canvas, b box) {
			b.fill(c, wellInk)
			drawStar(c, b.centre(), b.size()*1.1)
		})
		for i, symbol := range symbols {
			seat := games.Seat(i)
			s.held[seat][place] = cell(symbol, symbol, func(c *canvas.Canvas, b box) { b.mark(c, seat, false) })
			s.highlighted[seat][place] = cell(symbol+" lit", boxed[seat], func(c *canvas.Canvas, b box) { b.mark(c, seat, true) })
			if i < len(s.won) {
				s.won[seat][place] = cell(symbol+" won", symbol, func(c *canvas.Canvas, _ box) { drawWon(c, place, seat, false) })
				s.winning[seat][place] = cell(symbol+" winning", boxed[seat], func(c *canvas.Canvas, _ box) { drawWon(c, place, seat, true) })
			}
		}
	}
	return s
}

// onCard returns a box of a whole 3x3 board, as the piece at one of its places sees it.
func onCard(place int, left, top, right, bottom float64) box {
	origin := canvas.Pt(-float64(place%3*canvas.PieceSize), -float64(place/3*canvas.PieceSize))
	return box{offset(origin, left, top), offset(origin, right, bottom)}
}

// drawCard draws a ninth of a board's frame, and returns where its cell goes.
func drawCard(c *canvas.Canvas, place int) box {
	frame := onCard(place, 9, 9, 375, 375)
	c.RoundRect(frame.a, frame.b, 34, frameInk)
	from, to := [3]float64{20, 138, 256}, [3]float64{128, 246, 364}
	return onCard(place, from[place%3], from[place/3], to[place%3], to[place/3])
}

// drawWon draws a ninth of a board that a seat has won. The colours are flat, or a
// client that parts its lines of emoji would show them as stripes.
func drawWon(c *canvas.Canvas, place int, seat games.Seat, inLine bool) {
	b := onCard(place, 20, 20, 364, 364)
	ground, ink := canvas.Mix(wellInk, deepInks[seat], .3), inks[seat]
	if inLine {
		ground, ink = canvas.Gold, deepInks[seat]
	}
	b.fill(c, ground)
	strokeMark(c, b.centre(), b.size(), .15, seat, ink)
}
