package needle

import (
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/parlor/parlor/internal/chat/canvas"
)

// The picture's measures, in pixels.
const (
	plotSide               = 520
	labelMargin, farMargin = 60, 28
	pictureSide            = labelMargin + plotSide + farMargin
	badgeRadius            = 17
)

// plot draws a square window of the field.
type plot struct {
	*canvas.Canvas
	window area
}

// at places a position of the field, where a point's middle is a whole number.
func (p plot) at(east, north float64) canvas.Point {
	unit := plotSide / float64(p.window[x].size())
	return canvas.Pt(labelMargin+(east-float64(p.window[x].low)+0.5)*unit, farMargin+(float64(p.window[y].high)-north+0.5)*unit)
}

func (p plot) point(at point) canvas.Point { return p.at(float64(at[x]), float64(at[y])) }

func (p plot) corners(a area) (canvas.Point, canvas.Point) {
	a = a.within(p.window)
	return p.at(float64(a[x].low)-0.5, float64(a[y].high)+0.5), p.at(float64(a[x].high)+0.5, float64(a[y].low)-0.5)
}

// picture draws the whole hunt if n is 0, and otherwise closes in on the nth
// guess. Each answer adds a layer of gold to what it left.
func (h hunt) picture(n int) image.Image {
	first, last, window := max(0, len(h.Guesses)-tableRows), len(h.Guesses), wholeField()
	if n > 0 {
		first, last, window = n-1, n, closeUp(h.leftAfter(n-1), h.Guesses[n-1].At)
	}
	p := plot{canvas.New(pictureSide, pictureSide), window}
	a, b := p.corners(window)
	p.Rect(a, b, canvas.Shade)
	for i := first; i <= last; i++ {
		if left := h.leftAfter(i); i == first || left != h.leftAfter(i-1) {
			a, b := p.corners(left)
			p.Rect(a, b, canvas.Gold.Fade(0.3))
			p.Frame(a, b, 1.5, canvas.Muted)
		}
	}
	p.axes()

	// The path comes in from the guess before, if that is in the window.
	if n > 1 && window.holds(h.Guesses[n-2].At) {
		first--
	}
	var path []canvas.Point
	for _, g := range h.Guesses[first:last] {
		path = append(path, p.point(g.At))
	}
	p.Polyline(path, 3, canvas.Blue)
	needle := p.point(*h.Needle)
	badges := []canvas.Point{needle}
	for i, at := range path {
		crowded := slices.ContainsFunc(badges, func(o canvas.Point) bool { return math.Hypot(o.X-at.X, o.Y-at.Y) < 1.8*badgeRadius })
		if crowded {
			p.Disc(at, 5, canvas.Blue)
			continue
		}
		badges = append(badges, at)
		p.Disc(at, badgeRadius, canvas.Blue)
		p.Text(at, strconv.Itoa(first+i+1), canvas.Font{Size: 22, Bold: true, Align: canvas.Centre}, canvas.Paper)
	}
	p.Polygon([]canvas.Point{needle, canvas.Pt(needle.X+13, needle.Y-19), canvas.Pt(needle.X+19, needle.Y-13)}, canvas.Red)
	p.Ring(canvas.Pt(needle.X+19, needle.Y-19), 5, 3, canvas.Red)
	return p.Image()
}

// closeUp is a window that holds an area and a guess, with some room to spare.
func closeUp(a area, at point) area {
	for axis, s := range a {
		a[axis] = span{min(s.low, at[axis]), max(s.high, at[axis])}
	}
	return a.square(min(side, max(mapSide, max(a[x].size(), a[y].size())*5/4+2)), 1)
}

func (p plot) axes() {
	step := 20
	for _, finer := range []int{10, 5, 2} {
		if p.window[x].size() <= 7*finer {
			step = finer
		}
	}
	a, b := p.corners(p.window)
	for n := 0; n < side; n += step {
		at := p.point(point{n, n})
		if p.window[x].holds(n) {
			p.Line(canvas.Pt(at.X, a.Y), canvas.Pt(at.X, b.Y), 1, canvas.Grid)
			p.Text(canvas.Pt(at.X, b.Y+26), strconv.Itoa(n), canvas.Font{Size: 24, Align: canvas.Centre}, canvas.Muted)
		}
		if p.window[y].holds(n) {
			p.Line(canvas.Pt(a.X, at.Y), canvas.Pt(b.X, at.Y), 1, canvas.Grid)
			p.Text(canvas.Pt(a.X-14, at.Y), strconv.Itoa(n), canvas.Font{Size: 24, Align: canvas.Right}, canvas.Muted)
		}
	}
	p.Frame(a, b, 2, canvas.Muted)
}
