package plane

// Window is a part of the plane, whose cells count from 0 in reading order.
type Window struct {
	Centre Point
	// Radius is how many columns lie on each side of the centre, and how many rows.
	Radius Point
}

// Columns is the width.
func (w Window) Columns() int { return 2*w.Radius.X + 1 }

// Rows is the height.
func (w Window) Rows() int { return 2*w.Radius.Y + 1 }

// Has says whether a point lies in the window.
func (w Window) Has(p Point) bool { return w.Follow(p, 0) == w }

// Point returns where a cell lies.
func (w Window) Point(cell int) Point {
	return Point{w.Centre.X - w.Radius.X + cell%w.Columns(), w.Centre.Y + w.Radius.Y - cell/w.Columns()}
}

// Cell numbers a point that lies in the window.
func (w Window) Cell(p Point) int {
	return (w.Centre.Y+w.Radius.Y-p.Y)*w.Columns() + p.X - w.Centre.X + w.Radius.X
}

// Follow moves the window as little as it takes to have some cells on every side of a point.
func (w Window) Follow(p Point, margin int) Window {
	x, y := w.Radius.X-margin, w.Radius.Y-margin
	w.Centre = Point{min(max(w.Centre.X, p.X-x), p.X+x), min(max(w.Centre.Y, p.Y-y), p.Y+y)}
	return w
}
