package needle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
)

const (
	// mapSide is the map's width and height in squares.
	mapSide = 8

	hayMark, emptyMark, needleMark = "🟨", "🔹", "🪡"
)

// zoom picks the part of the field to map, and the side of one square. It keeps
// a margin round what is left, where the guesses that bound it lie. At the largest
// scale, the last squares reach past the field.
func zoom(left area) (window area, scale int) {
	longer := max(left[x].size(), left[y].size())
	for _, scale = range []int{1, 2, 3, 5, 8, 13} {
		if 4*longer <= 3*mapSide*scale {
			break
		}
	}
	return left.square(mapSide*scale, scale).within(wholeField()), scale
}

// drawMap stands in for the picture. It labels each row with its lowest y.
func (h hunt) drawMap(v games.Viewer, over bool) string {
	left := h.left()
	window, scale := zoom(left)
	var b strings.Builder
	for row := mapSide - 1; row >= 0; row-- {
		south := window[y].low + row*scale
		for column := range mapSide {
			west := window[x].low + column*scale
			b.WriteString(v.Piece(h.mark(area{{west, west + scale - 1}, {south, south + scale - 1}}, left, over)))
		}
		fmt.Fprintf(&b, " %d\n", south)
	}
	b.WriteString("-# " + v.Printer.Sprintf("x %d–%d across, y up · %d×%d a square", window[x].low, window[x].high, scale, scale))
	return b.String()
}

func (h hunt) mark(square, left area, over bool) games.Piece {
	if over && square.holds(*h.Needle) {
		return pieces.latest[direction{}.index()]
	}
	// The latest guess may share a square with points that are still possible.
	// Its arrow is drawn there, unless those are the only points left.
	if n := len(h.Guesses); n > 0 && square.holds(h.Guesses[n-1].At) && square.within(left) != left {
		return pieces.latest[h.Guesses[n-1].Answer.index()]
	}
	if square.within(left).points() > 0 {
		return pieces.hay
	}
	for _, g := range slices.Backward(h.Guesses[max(0, len(h.Guesses)-recent):]) {
		if square.holds(g.At) {
			return pieces.earlier[g.Answer.index()]
		}
	}
	return pieces.cut
}
