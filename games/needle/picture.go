package needle

import (
	"image"
	"image/draw"
	"math"
	"slices"
	"strconv"
	"sync"

	"github.com/parlor/parlor/internal/chat/canvas"
)

// The picture's measures, in pixels. It is wider than the field, which is square, so
// that it fills a phone's width and leaves room for the buttons.
const (
	pictureWidth, pictureHeight          = 640, 400
	leftMargin, footMargin, farMargin    = 62, 54, 26
	badgeRadius, needleLength, lettering = 22, 110, 26
)

// straw is hay enough to cover any picture.
var straw = sync.OnceValue(func() image.Image {
	c := canvas.New(pictureWidth, pictureHeight)
	c.Fill(hayGold)
	strew(c, 2200, 30, 2.5)
	return c.Image()
})

// plot draws a window of the field in a frame of the picture.
type plot struct {
	*canvas.Canvas
	frame  image.Rectangle
	window area
}

// picture draws hunts side by side, each as paint has it.
func picture(hunts []hunt, paint func(hunt, plot)) image.Image {
	c, width := canvas.New(pictureWidth, pictureHeight), pictureWidth/len(hunts)
	c.Fill(hedge)
	for i, h := range hunts {
		paint(h, plot{Canvas: c, frame: image.Rect(i*width+leftMargin, farMargin, (i+1)*width-farMargin, pictureHeight-footMargin)})
	}
	return c.Image()
}

// paintLive closes in on what is left, with an arrow at each guess in sight.
func (h hunt) paintLive(p plot) {
	left, n := h.left(), len(h.Guesses)
	p.window = wholeField()
	if n > 0 {
		p.window = closeUp(left, h.Guesses[n-1].At)
	}
	p.mow()
	p.stack(left)
	p.axes()
	var badges []canvas.Point
	for i, g := range slices.Backward(h.Guesses[max(0, n-recent):]) {
		if at := p.point(g.At); p.window.holds(g.At) && !crowded(at, badges) {
			badges = append(badges, at)
			drawAnswer(p.Canvas, at, badgeRadius, g.Answer, i == min(n, recent)-1)
		}
	}
}

// paintWhole draws a finished hunt on the whole field. Each answer lightens what it left.
func (h hunt) paintWhole(p plot) {
	p.window = wholeField()
	p.mow()
	first := max(0, len(h.Guesses)-tableRows)
	for i := first; i <= len(h.Guesses); i++ {
		if left := h.leftAfter(i); i > 0 && left != h.leftAfter(i-1) {
			a, b := p.corners(left)
			p.Rect(a, b, hayGold.Fade(0.4))
		}
	}
	p.stack(h.left())
	p.trail(h, first, len(h.Guesses))
}

// paintGuess closes in on what the nth guess of a finished hunt cut away, and what it left.
func (h hunt) paintGuess(p plot, n int) {
	before, first := h.leftAfter(n-1), n-1
	p.window = closeUp(before, h.Guesses[n-1].At)
	p.mow()
	a, b := p.corners(before)
	p.Rect(a, b, hayGold.Fade(0.4))
	p.stack(h.leftAfter(n))
	// The path comes in from the guess before, if that is in the window.
	if n > 1 && p.window.holds(h.Guesses[n-2].At) {
		first--
	}
	p.trail(h, first, n)
}

// at places a position of the field, where a point's middle is a whole number.
func (p plot) at(east, north float64) canvas.Point {
	return canvas.Pt(
		float64(p.frame.Min.X)+(east-float64(p.window[x].low)+0.5)*float64(p.frame.Dx())/float64(p.window[x].size()),
		float64(p.frame.Min.Y)+(float64(p.window[y].high)-north+0.5)*float64(p.frame.Dy())/float64(p.window[y].size()))
}

func (p plot) point(at point) canvas.Point { return p.at(float64(at[x]), float64(at[y])) }

func (p plot) corners(a area) (canvas.Point, canvas.Point) {
	a = a.within(p.window)
	return p.at(float64(a[x].low)-0.5, float64(a[y].high)+0.5), p.at(float64(a[x].high)+0.5, float64(a[y].low)-0.5)
}

// fill copies a picture into an area, which is far quicker than to paint a shape.
func (p plot) fill(a area, with image.Image) {
	from, to := p.corners(a)
	box := image.Rect(int(from.X), int(from.Y), int(to.X), int(to.Y))
	draw.Draw(p.Image(), box, with, box.Min, draw.Src)
}

// mow draws the ground in a mower's stripes, which widen as the window closes in.
func (p plot) mow() {
	step := max(1, p.step(y)/2)
	for low := p.window[y].low / step * step; low <= p.window[y].high; low += step {
		p.fill(area{p.window[x], {low, low + step - 1}}, image.NewUniform(canvas.Lighten(mown, 0.06*float64(low/step%2))))
	}
}

func (p plot) stack(a area) {
	p.fill(a, straw())
	from, to := p.corners(a)
	p.outline(from, to, 3, canvas.Color(0x7a5212))
}

// outline draws a frame side by side, so that its inside is not rasterised.
func (p plot) outline(a, b canvas.Point, width float64, ink canvas.Color) {
	corners := []canvas.Point{a, {X: b.X, Y: a.Y}, b, {X: a.X, Y: b.Y}, a}
	for i := range 4 {
		p.Line(corners[i], corners[i+1], width, ink)
	}
}

// trail draws the axes, a path through some guesses with their numbers, and the needle.
func (p plot) trail(h hunt, first, last int) {
	p.axes()
	var path []canvas.Point
	for _, g := range h.Guesses[first:last] {
		path = append(path, p.point(g.At))
	}
	p.Polyline(path, 4, canvas.Paper)
	needle := p.point(*h.Needle)
	badges := []canvas.Point{needle}
	for i, at := range path {
		if crowded(at, badges) {
			drawBadge(p.Canvas, at, 7, false)
			continue
		}
		badges = append(badges, at)
		ink := drawBadge(p.Canvas, at, badgeRadius, first+i == last-1)
		p.Text(at, strconv.Itoa(first+i+1), canvas.Font{Size: lettering, Bold: true, Align: canvas.Centre}, ink)
	}
	p.Ring(needle, 13, 5, thread)
	// Near the top or the right, a needle of full length would leave the picture.
	room := min(float64(p.frame.Max.X+farMargin)-needle.X, needle.Y)
	drawNeedle(p.Canvas, needle, min(needleLength, room*1.3))
}

func crowded(at canvas.Point, badges []canvas.Point) bool {
	return slices.ContainsFunc(badges, func(o canvas.Point) bool { return math.Hypot(o.X-at.X, o.Y-at.Y) < 1.8*badgeRadius })
}

// closeUp is a window that holds an area and a guess, with some room to spare.
func closeUp(a area, at point) area {
	for axis, s := range a {
		a[axis] = span{min(s.low, at[axis]), max(s.high, at[axis])}
	}
	return a.square(min(side, max(6, max(a[x].size(), a[y].size())*3/2+2)), 1)
}

// step is the distance between the numbers of an axis, at which they do not touch.
func (p plot) step(axis int) int {
	most := [2]int{p.frame.Dx() / 46, p.frame.Dy() / 40}[axis]
	for _, step := range []int{1, 2, 5, 10} {
		if p.window[axis].size() <= most*step {
			return step
		}
	}
	return 20
}

func (p plot) axes() {
	a, b := p.corners(p.window)
	rule, font := hedge.Fade(0.28), canvas.Font{Size: lettering, Bold: true, Align: canvas.Centre}
	for n := range side {
		at := p.point(point{n, n})
		if p.window[x].holds(n) && n%p.step(x) == 0 {
			p.Line(canvas.Pt(at.X, a.Y), canvas.Pt(at.X, b.Y), 2, rule)
			p.Text(canvas.Pt(at.X, b.Y+32), strconv.Itoa(n), font, canvas.Paper)
		}
		if p.window[y].holds(n) && n%p.step(y) == 0 {
			p.Line(canvas.Pt(a.X, at.Y), canvas.Pt(b.X, at.Y), 2, rule)
			p.Text(canvas.Pt(a.X-34, at.Y), strconv.Itoa(n), font, canvas.Paper)
		}
	}
}
