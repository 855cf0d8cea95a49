package tictactoe

import (
	"image"
	"slices"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/canvas"
)

const (
	wood  canvas.Color = 0xe9bd74
	grain canvas.Color = 0x5c3d14
)

// stones are X's and O's.
var stones = [2]canvas.Color{0x1b1c22, 0xfbfaf5}

// layersPicture puts the layers of a cube in one row, where a line through them is
// straight to the eye. A flat board is one layer, with a margin that keeps it low.
func (c chart) layersPicture(s state, pointed int) image.Image {
	const width, label, gap = 900.0, 52.0, 18.0
	size, top := (width-label-gap*float64(c.layers))/float64(c.layers*c.side), 84.0
	left := label
	if c.layers == 1 {
		size, top = 560/float64(c.side), 32
		left = (width - 560) / 2
	}
	length := size * float64(c.side)
	pic := canvas.New(width, int(top+length+label+12))
	pic.Fill(night)
	for i := range c.side {
		pic.Text(canvas.Pt(left-label/2, top+size*(float64(i)+.5)), digit(i), lettering(34), openInk)
	}
	for layer := range c.layers {
		origin := canvas.Pt(left+(length+gap)*float64(layer), top)
		c.drawLayer(pic, s, layer, pointed, origin, size)
		if c.layers > 1 {
			badge := offset(origin, length/2, -top/2)
			pic.Disc(badge, 27, frameInk)
			pic.Text(badge, digit(layer), lettering(40), canvas.White)
		}
		for i := range c.side {
			pic.Text(offset(origin, size*(float64(i)+.5), length+label/2+2), columnName(i), lettering(34), openInk)
		}
	}
	return pic.Image()
}

// drawLayer draws one layer in its frame, from its top left, with cells of some size.
func (c chart) drawLayer(pic *canvas.Canvas, s state, layer, pointed int, origin canvas.Point, size float64) {
	length, inset := size*float64(c.side), min(2.5, size/20)
	pic.RoundRect(offset(origin, -3, -3), offset(origin, length+3, length+3), size/4, frameInk)
	if size < tinyCell {
		c.drawSpecks(pic, s, layer, pointed, origin, size)
		return
	}
	for i := range c.area() {
		cell, corner := layer*c.area()+i, offset(origin, size*float64(i%c.side), size*float64(i/c.side))
		b := box{offset(corner, inset, inset), offset(corner, size-inset, size-inset)}
		if !s.free(cell) {
			b.mark(pic, seatOf(s.Cells[cell]), s.highlighted(cell))
		} else if b.fill(pic, wellInk); cell == pointed {
			drawStar(pic, b.centre(), size)
		}
	}
}

// tinyCell is the size of a cell below which its usual look is a blur on a phone.
const tinyCell = 24

// drawSpecks draws the cells of a tiny layer: a faint grid, bold crosses and solid discs.
func (c chart) drawSpecks(pic *canvas.Canvas, s state, layer, pointed int, origin canvas.Point, size float64) {
	length := size * float64(c.side)
	pic.Rect(origin, offset(origin, length, length), wellInk)
	for i := 1; i < c.side; i++ {
		along := size * float64(i)
		pic.Rect(offset(origin, along-1, 0), offset(origin, along+1, length), frameInk.Fade(.45))
		pic.Rect(offset(origin, 0, along-1), offset(origin, length, along+1), frameInk.Fade(.45))
	}
	for i := range c.area() {
		cell, corner := layer*c.area()+i, offset(origin, size*float64(i%c.side), size*float64(i/c.side))
		b, ink := box{corner, offset(corner, size, size)}, inks
		if s.highlighted(cell) {
			b.fill(pic, canvas.Gold)
			ink = deepInks
		}
		switch seat := seatOf(s.Cells[cell]); {
		case seat == 0:
			strokeMark(pic, b.centre(), size*1.2, .22, seat, ink[seat])
		case seat == 1:
			pic.Disc(b.centre(), size*.42, ink[seat])
		case cell == pointed:
			drawStar(pic, b.centre(), size*1.5)
		}
	}
}

// stonesLabel is the margin of a wooden board that its coordinates take.
const stonesLabel = 44.0

// rule draws the lines and coordinates of a wooden board.
func (c chart) rule(pic *canvas.Canvas, at func(cell int) canvas.Point, _ float64) {
	for i := range c.side {
		column, row := at(i), at(i*c.side)
		pic.Rect(offset(column, -1, -1), offset(at(c.area()-c.side+i), 1, 1), grain.Fade(.6))
		pic.Rect(offset(row, -1, -1), offset(at((i+1)*c.side-1), 1, 1), grain.Fade(.6))
		pic.Text(canvas.Pt(column.X, stonesLabel/2-3), columnName(i), lettering(26), grain)
		pic.Text(canvas.Pt(stonesLabel/2-2, row.Y), strconv.Itoa(i+1), lettering(24), grain)
	}
	near, far := c.side/4, c.side-1-c.side/4
	for _, cell := range []int{near*c.side + near, near*c.side + far, far*c.side + near, far*c.side + far} {
		pic.Disc(at(cell), 5, grain)
	}
}

// stonesPicture is a wooden board, where the marks are stones on the crossings. Rule draws
// what lies under them, given where each cell is and how far apart they are.
func stonesPicture(s state, columns, pointed int, rule func(pic *canvas.Canvas, at func(cell int) canvas.Point, size float64)) image.Image {
	const width, edge = 640, 10.0
	size := (width - stonesLabel - edge) / float64(columns)
	at := func(cell int) canvas.Point {
		return canvas.Pt(stonesLabel+size*(float64(cell%columns)+.5), stonesLabel+size*(float64(cell/columns)+.5))
	}
	pic := canvas.New(width, width-int(size)*(columns-len(s.Cells)/columns))
	pic.Fill(wood)
	rule(pic, at, size)
	// Halos go under all the stones, so that those of a line join up.
	for i, radius := range []float64{.74, .64} {
		for cell := range s.Cells {
			if !s.free(cell) && s.highlighted(cell) {
				pic.Disc(at(cell), size*radius, [2]canvas.Color{canvas.White, deepInks[seatOf(s.Cells[cell])]}[i])
			}
		}
	}
	for cell := range s.Cells {
		if !s.free(cell) {
			drawStone(pic, at(cell), size*.46, seatOf(s.Cells[cell]))
		}
	}
	if pointed != none && s.free(pointed) {
		drawStar(pic, at(pointed), size*1.2)
	}
	return pic.Image()
}

// drawStone draws a stone that bears its seat's mark.
func drawStone(c *canvas.Canvas, centre canvas.Point, radius float64, seat games.Seat) {
	c.Shadow(centre, radius)
	c.Ball(centre, radius, stones[seat])
	strokeMark(c, centre, radius*1.35, .16, seat, [2]canvas.Color{inks[0], deepInks[1]}[seat])
}

// picture joins each pair of marks with a line, which shows a cycle at a glance. The
// cells that stand out are those of the line, or else those given.
func (g entangled) picture(s state, landed []int) image.Image {
	const width, height, margin = 260, 172, 8
	p, c := g.position(s), canvas.New(3*width+2*margin, 3*height+2*margin)
	well := func(cell int) box {
		corner := canvas.Pt(float64(margin+cell%3*width), float64(margin+cell/3*height))
		return box{offset(corner, 5, 5), offset(corner, width-5, height-5)}
	}
	// Each mark has its own place in every cell, so that none overlap. The ninth can
	// link two cells too, and takes the corner under the cell's number.
	place := func(cell, mark int) canvas.Point {
		if mark == 8 {
			return offset(well(cell).a, 28, 128)
		}
		return offset(well(cell).a, float64(68+mark/2*50), float64(44+mark%2*74))
	}
	if s.Line != nil {
		landed = s.Line
	}
	c.Fill(frameInk)
	for cell := range 9 {
		b, ink := well(cell), canvas.Lighten(frameInk, .5)
		if s.free(cell) {
			b.fill(c, wellInk)
		} else {
			b.mark(c, seatOf(s.Cells[cell]), slices.Contains(landed, cell))
		}
		if slices.Contains(landed, cell) {
			ink = wellInk
		}
		c.Text(offset(b.a, 22, 28), digit(cell), lettering(34), ink)
	}
	for mark, cells := range s.Marks {
		if ends := cells.Cells(); len(ends) == 2 {
			c.Line(place(ends[0], mark), place(ends[1], mark), 7, inks[p.Owner(mark)].Fade(.6))
		}
	}
	for mark, cells := range s.Marks {
		seat := p.Owner(mark)
		if cell := cells.First(); cells.Len() == 1 {
			ink := inks[seat]
			if slices.Contains(landed, cell) {
				ink = deepInks[seat]
			}
			c.Text(offset(well(cell).centre(), 84, 40), digit(mark), lettering(54), ink)
			continue
		}
		for cell := range cells.Each() {
			if mark == len(s.Marks)-1 {
				c.Disc(place(cell, mark), 34, canvas.Gold)
				c.Disc(place(cell, mark), 29, wellInk)
			}
			c.Disc(place(cell, mark), 26, inks[seat])
			c.Text(place(cell, mark), markName(p, mark), lettering(33), night)
		}
	}
	return c.Image()
}
