package mastermind

import (
	"fmt"
	"image/color"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/mastermind/internal/code"
	"github.com/parlor/parlor/internal/chat/canvas"
	"github.com/parlor/parlor/internal/chat/markup"
)

const (
	slate  canvas.Color = 0x36405c
	rail   canvas.Color = 0x262d43
	socket canvas.Color = 0x151a29
	// The key pegs' plate is midway between black and white, so that both stand out.
	plate canvas.Color = 0xc4935a
	ivory canvas.Color = 0xf1ead8

	side = canvas.PieceSize
	// keysPerTile is how many key pegs can be told apart on one piece.
	keysPerTile = 4
	// countedSlots is the length at which a row has room for only one piece of marks.
	countedSlots = code.MaxSlots
)

// keys is the key pegs on one piece, and the number of its holes.
type keys struct {
	code.Marks
	holes int
}

// pieceSet is all the game's pieces. Those of the board are tiles, which join up.
type pieceSet struct {
	all []games.Piece
	// longest is a [games.Viewer.Pieces] to measure with.
	longest map[string]string
	// pegs are on the board, and loose ones on buttons. Both are by display.
	pegs, loose map[games.Preference]*[code.Blank + 1]games.Piece
	// The labels of rows are by the guess's number.
	numbers, latest [maxGuesses + 1]games.Piece
	given           [lastTrial]games.Piece
	keys            map[keys]games.Piece

	hole, nextHole, won games.Piece
	// The top row is the code under its cover, between a lock and an edge.
	covered, locked, unlocked, edge games.Piece
}

var pieces = newPieces()

func newPieces() *pieceSet {
	s := &pieceSet{
		pegs: map[games.Preference]*[code.Blank + 1]games.Piece{}, loose: map[games.Preference]*[code.Blank + 1]games.Piece{},
		keys: map[keys]games.Piece{}, longest: map[string]string{},
	}
	s.hole = s.tile("hole", looks[0].emoji, slate, func(c *canvas.Canvas) { drawHole(c, canvas.Middle, 19, slate) })
	s.nextHole = s.tile("next hole", looks[0].emoji, slate, func(c *canvas.Canvas) {
		drawHole(c, canvas.Middle, 19, slate)
		c.Ring(canvas.Middle, 45, 10, canvas.Gold)
	})
	s.addPegs()
	s.addLabels()
	s.addKeys()
	s.covered = s.tile("covered", "❔", rail, func(c *canvas.Canvas) {
		c.Ball(canvas.Middle, 54, canvas.Lighten(slate, 0.15))
		c.Text(canvas.Middle, "?", canvas.Font{Size: 84, Bold: true, Align: canvas.Centre}, canvas.Gold)
	})
	s.locked = s.tile("locked", "🔒", rail, func(c *canvas.Canvas) { drawLock(c, 64, canvas.Lighten(slate, 0.55)) })
	s.unlocked = s.tile("unlocked", "🔓", rail, func(c *canvas.Canvas) { drawLock(c, 34, canvas.Gold) })
	s.edge = s.tile("edge", "▪️", rail, func(*canvas.Canvas) {})
	return s
}

// tile adds a piece. Its ground is flat, or the rows would show as stripes.
func (s *pieceSet) tile(name, plain string, ground color.Color, paint func(*canvas.Canvas)) games.Piece {
	piece := games.Piece{Name: name, Plain: plain, Draw: canvas.Piece(func(c *canvas.Canvas) {
		c.Fill(ground)
		paint(c)
	})}
	s.longest[name] = markup.Custom(fmt.Sprintf("p%04d", len(s.all)), strings.Repeat("1", 20))
	s.all = append(s.all, piece)
	return piece
}

func (s *pieceSet) addPegs() {
	for _, display := range []games.Preference{games.ShowBoth, games.ShowColors, games.ShowDigits} {
		s.pegs[display], s.loose[display] = &[code.Blank + 1]games.Piece{s.hole}, new([code.Blank + 1]games.Piece)
		for p := code.Peg(1); p <= code.Blank; p++ {
			name := fmt.Sprintf("%s in %s", p, display)
			s.pegs[display][p] = s.tile(name, looks[p].emoji, slate, func(c *canvas.Canvas) {
				c.Shadow(canvas.Middle, 56)
				drawPeg(c, p, 56, display)
			})
			if display != games.ShowDigits {
				s.loose[display][p] = s.tile("loose "+name, looks[p].emoji, color.Transparent, func(c *canvas.Canvas) { drawPeg(c, p, 63, display) })
			}
		}
	}
}

func (s *pieceSet) addLabels() {
	write := func(c *canvas.Canvas, text string, ink color.Color) {
		c.Text(canvas.Middle, text, canvas.Font{Size: 72, Bold: true, Align: canvas.Centre}, ink)
	}
	for n := 1; n <= maxGuesses; n++ {
		number, faint := strconv.Itoa(n), canvas.Lighten(slate, 0.55)
		s.numbers[n] = s.tile("row "+number, "▪️", rail, func(c *canvas.Canvas) { write(c, number, faint) })
		s.latest[n] = s.tile("latest row "+number, "▶️", rail, func(c *canvas.Canvas) {
			c.RoundPolygon([]canvas.Point{{X: 16, Y: 26}, {X: 94, Y: 26}, {X: 116, Y: 64}, {X: 94, Y: 102}, {X: 16, Y: 102}}, 10, canvas.Gold)
			write(c, number, canvas.Ink)
		})
		if n < len(s.given) {
			s.given[n] = s.tile("given row "+number, "▪️", rail, func(c *canvas.Canvas) { write(c, "("+number+")", faint) })
		}
	}
}

func (s *pieceSet) addKeys() {
	for _, holes := range []int{1, 2, 3, keysPerTile, countedSlots} {
		for black := range holes + 1 {
			for white := range holes - black + 1 {
				k := keys{code.Marks{Black: black, White: white}, holes}
				s.keys[k] = s.tile(fmt.Sprintf("%d black and %d white of %d", black, white, holes), strconv.Itoa(black)+"\ufe0f\u20e3", plate,
					func(c *canvas.Canvas) { either(holes == countedSlots, drawCounts, drawKeys)(c, k) })
			}
		}
	}
	s.won = s.tile("won", "🎉", canvas.Gold, func(c *canvas.Canvas) {
		c.RoundPolygon(canvas.Star(canvas.Pt(side/2, side/2+4), 5, 48, 21), 5, canvas.Ink)
	})
}

// markTiles is how many pieces the marks of a row take.
func markTiles(slots int) int { return either(slots > keysPerTile && slots < countedSlots, 2, 1) }

// marks returns the pieces that show a row's marks, black ones first.
func (s *pieceSet) marks(m code.Marks, slots int) []games.Piece {
	if markTiles(slots) == 1 {
		return []games.Piece{s.keys[keys{m, slots}]}
	}
	first := code.Marks{Black: min(m.Black, keysPerTile)}
	first.White = min(m.White, keysPerTile-first.Black)
	rest := code.Marks{Black: m.Black - first.Black, White: m.White - first.White}
	return []games.Piece{s.keys[keys{first, keysPerTile}], s.keys[keys{rest, slots - keysPerTile}]}
}

func drawHole(c *canvas.Canvas, centre canvas.Point, radius float64, ground color.Color) {
	c.Disc(canvas.Pt(centre.X, centre.Y+radius/5), radius*1.1, canvas.Lighten(ground, 0.2))
	c.Disc(centre, radius, canvas.Mix(ground, socket, 0.85))
}

// drawPeg draws a blank as an empty ring, since it is no colour.
func drawPeg(c *canvas.Canvas, p code.Peg, radius float64, display games.Preference) {
	body := either(display == games.ShowDigits, ivory, looks[p].paint)
	if p == code.Blank {
		body = socket
		c.Disc(canvas.Middle, radius, canvas.Lighten(slate, 0.5))
		c.Disc(canvas.Middle, radius-9, body)
	} else {
		c.Ball(canvas.Middle, radius, body)
	}
	if display != games.ShowColors {
		c.Label(canvas.Middle, radius, p.String(), body)
	} else if p != code.Blank {
		glint := canvas.Pt(side/2-radius*0.33, side/2-radius*0.38)
		c.Disc(glint, radius*0.3, canvas.Radial(glint, 0, radius*0.3, canvas.White.Fade(0.8), color.Transparent))
	}
}

// drawKeys fills the holes column by column, so that a second piece goes on from the first.
func drawKeys(c *canvas.Canvas, k keys) {
	const near, apart, radius = 35, 58, 26
	c.Rect(canvas.Pt(0, side-3), canvas.Pt(side, side), canvas.Darken(plate, 0.45))
	c.Rect(canvas.Pt(0, 0), canvas.Pt(side, 3), canvas.Darken(plate, 0.45))
	for i := range k.holes {
		switch at := canvas.Pt(float64(near+i/2*apart), float64(near+i%2*apart)); {
		case i < k.Black:
			c.Disc(at, radius, canvas.Black)
			c.Disc(canvas.Pt(at.X-8, at.Y-9), 6, canvas.White.Fade(0.35))
		case i < k.Black+k.White:
			c.Disc(at, radius+1, canvas.Darken(plate, 0.55))
			c.Disc(at, radius-2, canvas.White)
		default:
			c.Disc(at, 8, canvas.Darken(plate, 0.28))
		}
	}
}

// drawCounts writes the number of black marks on black, and of white ones on white.
func drawCounts(c *canvas.Canvas, k keys) {
	for i, n := range []int{k.Black, k.White} {
		left, shades := float64(3+i*62), [2]canvas.Color{canvas.Black, canvas.White}
		c.RoundRect(canvas.Pt(left, 10), canvas.Pt(left+60, side-10), 26, shades[i])
		c.Text(canvas.Pt(left+30, side/2), strconv.Itoa(n), canvas.Font{Size: 82, Bold: true, Align: canvas.Centre}, shades[1-i])
	}
}

// drawLock draws a padlock, whose shackle is centred on shackleX.
func drawLock(c *canvas.Canvas, shackleX float64, ink color.Color) {
	c.Ring(canvas.Pt(shackleX, 46), 20, 11, ink)
	c.Rect(canvas.Pt(0, 58), canvas.Pt(side, side), rail)
	c.RoundRect(canvas.Pt(30, 54), canvas.Pt(98, 108), 10, ink)
	c.Disc(canvas.Pt(side/2, 80), 9, rail)
}
