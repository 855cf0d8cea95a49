package kit

import (
	"image/color"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/canvas"
)

const pieceRadius = 52

// Disc is a flat counter with a mark of up to two letters or digits, which tells it
// from other colours. It is named after its stand-in, so it can be a seat's symbol.
func Disc(plain string, body color.Color, mark string) games.Piece {
	return drawn(plain, plain, func(c *canvas.Canvas) {
		c.Shadow(canvas.Middle, pieceRadius)
		c.Counter(canvas.Middle, pieceRadius, body)
		c.Label(canvas.Middle, pieceRadius, mark, body)
	})
}

// Stone is a glossy stone, for a game of dark against light. It is named as a [Disc] is.
func Stone(plain string, body color.Color) games.Piece {
	return drawn(plain, plain, func(c *canvas.Canvas) {
		c.Shadow(canvas.Middle, pieceRadius)
		c.Ball(canvas.Middle, pieceRadius, body)
	})
}

// Square is an empty cell, which joins its neighbours in a ruled board. It is named
// after its stand-in.
func Square(plain string, ground color.Color) games.Piece {
	return drawn(plain, plain, func(c *canvas.Canvas) {
		c.Fill(canvas.Darken(ground, 0.3))
		c.RoundRect(canvas.Pt(3, 3), canvas.Pt(canvas.PieceSize-3, canvas.PieceSize-3), 8, ground)
	})
}

// On is a piece that lies on another, such as a [Square]. It keeps its stand-in.
func On(ground, piece games.Piece) games.Piece {
	return drawn(piece.Name+" on "+ground.Name, piece.Plain, func(c *canvas.Canvas) {
		c.Paste(ground.Draw())
		c.Paste(piece.Draw())
	})
}

// Highlight is a piece in a gold ring, for the last move, a winning line or a hint.
func Highlight(plain string, piece games.Piece) games.Piece {
	return drawn(piece.Name+" highlighted as "+plain, plain, func(c *canvas.Canvas) {
		c.Paste(piece.Draw())
		c.Ring(canvas.Middle, pieceRadius+1, 21, canvas.Ink)
		c.Ring(canvas.Middle, pieceRadius+2, 13, canvas.Gold)
	})
}

func drawn(name, plain string, paint func(*canvas.Canvas)) games.Piece {
	return games.Piece{Name: name, Plain: plain, Draw: canvas.Piece(paint)}
}
