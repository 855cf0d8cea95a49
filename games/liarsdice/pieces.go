package liarsdice

import (
	"image/color"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/canvas"
)

// look is how a die is shown. At a showdown it either counts towards the bid or does not.
type look int

const (
	ordinary look = iota
	counted
	ignored
)

const leather canvas.Color = 0xa8322a

// dieColors has the colours of each look. A die that is ignored is dark with light pips, so
// it differs in more than hue.
var dieColors = [...]struct{ body, rim, pips, star color.Color }{
	ordinary: {canvas.White, canvas.Color(0x8b8678), canvas.Ink, canvas.Red},
	counted:  {canvas.Gold, canvas.Color(0xa86a00), canvas.Ink, canvas.Color(0xb3170b)},
	ignored:  {canvas.Color(0x5d616b), canvas.Color(0x484b53), canvas.Color(0xc9ccd3), canvas.Color(0xc9ccd3)},
}

// pips has each face's, as cells of a 3x3 grid in reading order.
var pips = [...][]int{2: {2, 6}, 3: {2, 4, 6}, 4: {0, 2, 6, 8}, 5: {0, 2, 4, 6, 8}, 6: {0, 2, 3, 5, 6, 8}}

// pieceSet is all the game's pieces.
type pieceSet struct {
	all []games.Piece
	// dice is by look and face, and cups by the number of dice under them.
	dice [len(dieColors)][highestFace + 1]games.Piece
	cups [startingDice + 1]games.Piece
}

var pieces = newPieces()

func newPieces() *pieceSet {
	s := new(pieceSet)
	add := func(name, plain string, paint func(*canvas.Canvas)) games.Piece {
		s.all = append(s.all, games.Piece{Name: name, Plain: plain, Draw: canvas.Piece(paint)})
		return s.all[len(s.all)-1]
	}
	for l, name := range []string{ordinary: "die", counted: "counted die", ignored: "ignored die"} {
		for face := wild; face <= highestFace; face++ {
			digit := strconv.Itoa(face)
			s.dice[l][face] = add(name+" "+digit, digit+"\ufe0f\u20e3", func(c *canvas.Canvas) { drawDie(c, look(l), face) })
		}
	}
	for dice := 1; dice <= startingDice; dice++ {
		s.cups[dice] = add("cup "+strconv.Itoa(dice), "🎲", func(c *canvas.Canvas) { drawCup(c, dice) })
	}
	return s
}

// drawDie draws a star for the one, since it is wild.
func drawDie(c *canvas.Canvas, l look, face int) {
	inks, centre := dieColors[l], canvas.Pt(64, 62)
	c.RoundRect(canvas.Pt(4, 3), canvas.Pt(124, 126), 26, inks.rim)
	c.RoundRect(canvas.Pt(8, 7), canvas.Pt(120, 117), 22,
		canvas.Linear(canvas.Pt(0, 7), canvas.Pt(0, 117), canvas.Lighten(inks.body, 0.08), inks.body, canvas.Darken(inks.body, 0.08)))
	if face == wild {
		c.RoundPolygon(canvas.Star(canvas.Pt(64, 65), 5, 38, 16), 4, inks.star)
	}
	const step = 31
	for _, cell := range pips[face] {
		c.Disc(canvas.Pt(centre.X+step*float64(cell%3-1), centre.Y+step*float64(cell/3-1)), 12.5, inks.pips)
	}
}

// drawCup draws a cup upside down, with the number of dice under it.
func drawCup(c *canvas.Canvas, dice int) {
	outline := []canvas.Point{{X: 35, Y: 12}, {X: 93, Y: 12}, {X: 107, Y: 106}, {X: 21, Y: 106}}
	c.RoundPolygon(outline, 9, canvas.Darken(leather, 0.35))
	c.RoundPolygon(outline, 5, canvas.Linear(canvas.Pt(16, 0), canvas.Pt(112, 0), leather, canvas.Lighten(leather, 0.18), leather, canvas.Darken(leather, 0.25)))
	c.RoundRect(canvas.Pt(4, 106), canvas.Pt(124, 125), 9, canvas.Color(0xd9a441))
	c.Text(canvas.Pt(64, 58), strconv.Itoa(dice), canvas.Font{Size: 96, Bold: true, Align: canvas.Centre}, canvas.White)
}
