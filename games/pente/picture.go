package pente

import (
	"image"
	"slices"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/gomoku"
	"github.com/parlor/parlor/internal/chat/canvas"
)

const (
	frameInk canvas.Color = 0x4a1626
	matInk   canvas.Color = 0xf6ead0
	ruleInk  canvas.Color = 0x8a6a48
	haloInk  canvas.Color = 0x19b36b
)

// The picture is the mat, with labels above it and to its left, and a tray of captured
// pairs for each seat to its right, where it adds no height. Sizes are in pixels.
const (
	pitch     = 40.0
	matStart  = 44.0
	matEnd    = matStart + side*pitch
	gap       = 10.0
	trayWidth = 48.0
	stoneSize = pitch * .45
)

// crossing is where a cell's lines meet.
func crossing(cell int) canvas.Point {
	return canvas.Pt(matStart+pitch*(float64(cell%side)+.5), matStart+pitch*(float64(cell/side)+.5))
}

func (p position) picture(pointed int) image.Image {
	c := canvas.New(matEnd+2*gap+trayWidth, matEnd+gap)
	drawMat(c)
	if p.secondStone() {
		drawBarred(c)
	}
	p.drawHalo(c, pitch*.68, haloInk)
	p.drawHalo(c, pitch*.56, canvas.White)
	for cell := range cells {
		switch at := crossing(cell); {
		case p.holder(cell) != games.NoSeat:
			drawStone(c, at, stoneSize, p.holder(cell))
		case cell == pointed:
			star := canvas.Star(at, 5, pitch*.44, pitch*.18)
			c.RoundPolygon(star, 4, canvas.Ink)
			c.RoundPolygon(star, 1.5, canvas.Lighten(haloInk, .3))
		case slices.Contains(p.Captured, cell):
			drawCaptured(c, at, p.Next)
		}
	}
	for seat := range games.Seat(2) {
		drawTray(c, seat, p.Pairs[seat])
	}
	return c.Image()
}

// drawHalo fills the surround of the last stone, and of any line that it made.
func (p position) drawHalo(c *canvas.Canvas, radius float64, ink canvas.Color) {
	c.Disc(crossing(p.Last), radius, ink)
	for _, line := range p.lines() {
		c.Line(crossing(line[0]), crossing(line[len(line)-1]), 2*radius, ink)
	}
}

func drawMat(c *canvas.Canvas) {
	c.Fill(frameInk)
	c.RoundRect(canvas.Pt(matStart, matStart), canvas.Pt(matEnd, matEnd), gap, matInk)
	font := canvas.Font{Size: 26, Bold: true, Align: canvas.Centre}
	for i := range side {
		top, left, half := crossing(i), crossing(i*side), 1.0
		if i == side/2 {
			half = 1.75
		}
		c.Rect(offset(top, -half, -1), offset(crossing(cells-side+i), half, 1), ruleInk.Fade(.65))
		c.Rect(offset(left, -1, -half), offset(crossing(i*side+side-1), 1, half), ruleInk.Fade(.65))
		c.Text(canvas.Pt(top.X, matStart/2-2), string(rune('a'+i)), font, matInk)
		c.Text(canvas.Pt(matStart/2, left.Y), strconv.Itoa(i+1), font, matInk)
	}
	// The dots are as near to the centre as the first player's second stone may go.
	for _, ray := range grid.Rays(centre) {
		c.Disc(crossing(ray[barredReach]), 5, ruleInk)
	}
}

// drawBarred hatches the square in which the next stone may not go.
func drawBarred(c *canvas.Canvas) {
	const half, stripes = (barredReach + .5) * pitch, 10
	a, b := offset(crossing(centre), -half, -half), offset(crossing(centre), half, half)
	c.Rect(a, b, canvas.Red.Fade(.14))
	for i := 1; i < 2*stripes; i++ {
		along := float64(i) * 2 * half / stripes
		near, far := max(0, along-2*half), min(along, 2*half)
		c.Line(offset(a, near, far), offset(a, far, near), 2, canvas.Red.Fade(.4))
	}
	c.Frame(a, b, 4, canvas.Red)
}

// drawCaptured draws the trace of a seat's stone, crossed out.
func drawCaptured(c *canvas.Canvas, at canvas.Point, seat games.Seat) {
	const arm = stoneSize * .42
	silhouette(c, at, stoneSize*.92, seat, canvas.Mix(matInk, [...]canvas.Color{amber, blue}[seat], .3))
	c.Line(offset(at, -arm, -arm), offset(at, arm, arm), 4.5, canvas.Red)
	c.Line(offset(at, -arm, arm), offset(at, arm, -arm), 4.5, canvas.Red)
}

// drawTray draws a seat's stone over a slot for each pair that it needs.
func drawTray(c *canvas.Canvas, seat games.Seat, pairs int) {
	const height = (matEnd - matStart - gap) / 2
	const slot = (height - trayWidth) / gomoku.PairsToWin
	corner := canvas.Pt(matEnd+gap, matStart+float64(seat)*(height+gap))
	c.RoundRect(corner, offset(corner, trayWidth, height), gap, matInk)
	drawStone(c, offset(corner, trayWidth/2, trayWidth/2), stoneSize*.95, seat)
	for i := range gomoku.PairsToWin {
		at := offset(corner, trayWidth/2, trayWidth+slot*(float64(i)+.5)-2)
		c.RoundRect(offset(at, -20, 2-slot/2), offset(at, 20, slot/2-2), 8, canvas.Mix(matInk, ruleInk, .3))
		if i < pairs {
			drawStone(c, offset(at, -7, -9), 11, 1-seat)
			drawStone(c, offset(at, 7, 9), 11, 1-seat)
		}
	}
}
