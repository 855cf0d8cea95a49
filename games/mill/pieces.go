package mill

import (
	"fmt"
	"image"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/canvas"
)

// symbols has the seats' men, and standIns every token. They differ in shape.
var (
	symbols  = [2]string{"⚪", "🟥"}
	standIns = [noToken]string{symbols[0], symbols[1], "⭐", "✴️", "🔷"}
)

// tileStandIn is never shown, since a plain board is a code block.
const tileStandIn = "🟫"

const (
	side        = canvas.PieceSize
	morrisSide  = 7
	lineWidth   = 14
	tokenRadius = 50
)

// tile is what a cell of the morris board shows.
type tile struct {
	arms    arms
	isPoint bool
	token   token
	look    look
}

// pointTile leaves out the arms where a halo would hide them, which saves most of the tiles.
func pointTile(a arms, t token, l look) tile {
	if t != noToken && (l == moved || l == inLine) {
		a = 0
	}
	return tile{arms: a, isPoint: true, token: t, look: l}
}

// pieceSet is all the game's pieces.
type pieceSet struct {
	all []games.Piece
	// bare and lit go on buttons and in sentences. A lit token has just moved, or has won.
	bare, lit [noToken]games.Piece
	tiles     map[tile]games.Piece
	// The rest frame the morris board.
	corners       [2][2]games.Piece // by row and column
	columns, rows [morrisSide]games.Piece
}

var pieces = newPieces()

func newPieces() *pieceSet {
	s := &pieceSet{tiles: map[tile]games.Piece{}}
	for t := range noToken {
		s.bare[t] = s.add(standIns[t], standIns[t], func(c *canvas.Canvas) { drawToken(c, canvas.Middle, 58, t, resting) })
		s.lit[t] = s.add(standIns[t]+" lit", standIns[t], func(c *canvas.Canvas) { drawToken(c, canvas.Middle, tokenRadius, t, moved) })
	}
	for i := range 4 {
		// Each is a quarter of a square that is two tiles wide.
		x, y := float64(-i%2*side), float64(-i/2*side)
		s.corners[i/2][i%2] = s.add("corner "+strconv.Itoa(i), tileStandIn, func(c *canvas.Canvas) {
			c.RoundRect(canvas.Pt(x, y), canvas.Pt(x+2*side, y+2*side), side/2, frameColor)
		})
	}
	for i := range morrisSide {
		s.columns[i], s.rows[i] = s.addLabel(string(rune('a'+i))), s.addLabel(strconv.Itoa(i+1))
	}
	for i := range morrisSide * morrisSide {
		c := morrisCells[image.Pt(i%morrisSide, i/morrisSide)]
		if c.at == nowhere {
			s.addTile(tile{arms: c.arms, token: noToken})
			if c.line != 0 {
				s.addTile(tile{arms: c.arms, token: noToken, look: inLine})
			}
			continue
		}
		for _, l := range []look{resting, moved, taken, offered} {
			s.addTile(pointTile(c.arms, noToken, l))
		}
		for _, l := range []look{resting, moved, inLine, offered} {
			s.addTile(pointTile(c.arms, whiteMan, l))
			s.addTile(pointTile(c.arms, redMan, l))
		}
	}
	return s
}

func (s *pieceSet) add(name, plain string, paint func(*canvas.Canvas)) games.Piece {
	piece := games.Piece{Name: name, Plain: plain, Draw: canvas.Piece(paint)}
	s.all = append(s.all, piece)
	return piece
}

func (s *pieceSet) addLabel(text string) games.Piece {
	return s.add("label "+text, tileStandIn, func(c *canvas.Canvas) {
		c.Fill(frameColor)
		c.Text(canvas.Pt(side/2, side/2-2), text, canvas.Font{Size: 92, Bold: true, Align: canvas.Centre}, labelColor)
	})
}

func (s *pieceSet) addTile(t tile) {
	if _, known := s.tiles[t]; !known {
		s.tiles[t] = s.add(fmt.Sprintf("tile %+v", t), tileStandIn, t.draw)
	}
}

// draw keeps the ground flat, or the tiles would show as stripes.
func (t tile) draw(c *canvas.Canvas) {
	c.Fill(boardColor)
	ink, width := lineColor, float64(lineWidth)
	if t.look == inLine {
		ink, width = canvas.Gold, 2.6*lineWidth
	}
	for i, step := range directions {
		if t.arms&(1<<i) != 0 {
			c.Line(canvas.Middle, canvas.Pt(side/2+float64(step.X*side), side/2+float64(step.Y*side)), width, ink)
		}
	}
	switch {
	case t.token != noToken:
		drawToken(c, canvas.Middle, tokenRadius, t.token, t.look)
	case t.isPoint:
		drawFreePoint(c, t.look)
	}
}

func drawFreePoint(c *canvas.Canvas, l look) {
	m := canvas.Middle
	switch l {
	case moved:
		c.Disc(m, 36, canvas.Gold)
		c.Disc(m, 22, boardColor)
	case taken:
		c.Disc(m, 52, frameColor)
		for _, lean := range []float64{-26, 26} {
			c.Line(canvas.Pt(m.X-lean, m.Y-26), canvas.Pt(m.X+lean, m.Y+26), 18, takenColor)
		}
	case offered:
		c.RoundPolygon(canvas.Star(m, 2, 44, 44), 8, offerColor)
		c.Disc(m, 13, frameColor)
	default:
		c.Disc(m, 22, lineColor)
	}
}
