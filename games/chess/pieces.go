package chess

import (
	"fmt"
	"image/color"

	"github.com/corentings/chess/v2"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/canvas"
)

const (
	frameBrown  canvas.Color = 0x4a3526
	lastGold    canvas.Color = 0xf2d14b
	targetGreen canvas.Color = 0x1f8a4c
	checkRed    canvas.Color = 0xe8392b

	side = canvas.PieceSize
)

// woods has the dark square's colour and the light one's.
var woods = [2]canvas.Color{0xb98a5e, 0xf0dcb8}

// look is how a square is shown.
type look int

const (
	resting look = iota
	// lit is a square of the last move, or that of the chosen piece.
	lit
	// target is where the chosen piece can go, or a square of a better move.
	target
	checked
)

// The stand-ins of each side's pieces, and of its marks on the grid, resting or lit.
var (
	discs = [2]string{"⚪", "⚫"}
	marks = [2][2]string{{"❌", "❎"}, {"⭕", "🅾️"}}
)

// tile is what a square of the board shows.
type tile struct {
	piece chess.Piece
	wood  int
	look  look
}

// pieceSet is all the game's pieces.
type pieceSet struct {
	all   []games.Piece
	tiles map[tile]games.Piece
	// men are for buttons and sentences. They bring a ground, or Black's would be lost on a dark theme.
	men          map[chess.Piece]games.Piece
	files, ranks [8]games.Piece
	corner       games.Piece
	// cells are those of the grid, by side and then resting or lit.
	cells    [2][2]games.Piece
	freeCell games.Piece
}

var pieces = newPieces()

func newPieces() *pieceSet {
	s := &pieceSet{tiles: map[tile]games.Piece{}, men: map[chess.Piece]games.Piece{}}
	for piece := chess.NoPiece; piece <= chess.BlackPawn; piece++ {
		plain := "⬜"
		if piece != chess.NoPiece {
			plain = discs[index(piece.Color())]
			s.men[piece] = s.add(fenLetter(piece), plain, func(c *canvas.Canvas) {
				c.RoundRect(canvas.Pt(0, 0), canvas.Pt(side, side), 24, canvas.Mix(woods[0], woods[1], 0.6))
				drawMan(c, piece)
			})
		}
		for l := resting; l < checked || l == checked && piece.Type() == chess.King; l++ {
			for wood := range woods {
				if t := (tile{piece, wood, l}); t == t.simplest() {
					s.tiles[t] = s.add(fmt.Sprint("tile ", fenLetter(piece), " ", wood, l), plain, t.draw)
				}
			}
		}
	}
	label := func(text string) games.Piece {
		return s.add("label "+text, "🟫", func(c *canvas.Canvas) {
			c.Fill(frameBrown)
			c.Text(canvas.Pt(side/2, side/2-4), text, canvas.Font{Size: 80, Bold: true, Align: canvas.Centre}, woods[1])
		})
	}
	for i := range 8 {
		s.files[i], s.ranks[i] = label(chess.File(i).String()), label(chess.Rank(i).String())
	}
	s.corner = label("")
	s.freeCell = s.add("cell", "⬜", func(c *canvas.Canvas) { drawCell(c, woods[1]) })
	for i, mark := range marks {
		for l, ground := range []canvas.Color{resting: woods[1], lit: lastGold} {
			s.cells[i][l] = s.add(mark[l], mark[l], func(c *canvas.Canvas) { drawCell(c, ground); drawMark(c, i) })
		}
	}
	return s
}

func (s *pieceSet) add(name, plain string, paint func(*canvas.Canvas)) games.Piece {
	s.all = append(s.all, games.Piece{Name: name, Plain: plain, Draw: canvas.Piece(paint)})
	return s.all[len(s.all)-1]
}

// simplest returns the tile that is drawn for this one. To save pieces, a highlight
// under a man hides the wood.
func (t tile) simplest() tile {
	if t.piece != chess.NoPiece && t.look != resting {
		t.wood = 1
	}
	return t
}

// draw gives each highlight a shape as well as a colour: a frame for the last move, a
// dot or corners for a target, and a burst for a check.
func (t tile) draw(c *canvas.Canvas) {
	c.Fill(woods[t.wood])
	switch {
	case t.look == lit:
		c.Fill(canvas.Darken(lastGold, 0.35))
		c.Rect(canvas.Pt(7, 7), canvas.Pt(side-7, side-7), canvas.Mix(lastGold, woods[t.wood], 0.2))
	case t.look == target && t.piece == chess.NoPiece:
		c.Disc(canvas.Middle, 32, canvas.White.Fade(0.7))
		c.Disc(canvas.Middle, 26, targetGreen)
	case t.look == target:
		c.Fill(targetGreen)
		c.Disc(canvas.Middle, 58, canvas.Lighten(targetGreen, 0.55))
	case t.look == checked:
		c.Fill(checkRed)
		c.Polygon(canvas.Star(canvas.Middle, 8, 78, 44), canvas.Mix(checkRed, lastGold, 0.6))
	}
	if t.piece != chess.NoPiece {
		drawMan(c, t.piece)
	}
}

func drawCell(c *canvas.Canvas, ground color.Color) {
	c.Fill(frameBrown)
	c.RoundRect(canvas.Pt(5, 5), canvas.Pt(side-5, side-5), 10, ground)
}

// drawMark draws White's cross or Black's ring, in the colours of their men.
func drawMark(c *canvas.Canvas, owner int) {
	if owner == index(chess.Black) {
		c.Ring(canvas.Middle, 33, 20, ebony)
		return
	}
	for i, ink := range []canvas.Color{outline, ivory} {
		width := float64(30 - 14*i)
		c.Line(canvas.Pt(34, 34), canvas.Pt(side-34, side-34), width, ink)
		c.Line(canvas.Pt(side-34, 34), canvas.Pt(34, side-34), width, ink)
	}
}
