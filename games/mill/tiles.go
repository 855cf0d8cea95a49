package mill

import (
	"image"
	"strings"

	"github.com/parlor/parlor/games"
)

// arms says in which of the directions lines leave a cell of the morris board, with a bit for each.
type arms uint8

var directions = [...]image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}

// cell is one of the morris board's 7 by 7 tiles.
type cell struct {
	at   point
	arms arms
	// line is the one that passes through a cell without a point.
	line points
}

var morrisCells = layOutCells(morrisBoard)

// layOutCells returns the cells of a board whose lines all run across or down.
func layOutCells(b *board) map[image.Point]cell {
	cells := map[image.Point]cell{b.size.Div(2): {at: nowhere}}
	for _, line := range b.lines {
		var extent image.Rectangle
		for at := range line.all() {
			extent = extent.Union(image.Rectangle{b.places[at], b.places[at].Add(image.Pt(1, 1))})
		}
		for y := extent.Min.Y; y < extent.Max.Y; y++ {
			for x := extent.Min.X; x < extent.Max.X; x++ {
				place := image.Pt(x, y)
				c := cell{at: b.at(place), arms: cells[place].arms, line: line}
				for i, step := range directions {
					if place.Add(step).In(extent) {
						c.arms |= 1 << i
					}
				}
				cells[place] = c
			}
		}
	}
	return cells
}

// tiles draws the morris board in pieces, in a frame that has its coordinates on every side.
func (s *scene) tiles(v games.Viewer) string {
	var text strings.Builder
	row := func(left games.Piece, middle [morrisSide]games.Piece, right games.Piece) {
		text.WriteString(v.Piece(left))
		for _, piece := range middle {
			text.WriteString(v.Piece(piece))
		}
		text.WriteString(v.Piece(right) + "\n")
	}
	row(pieces.corners[0][0], pieces.columns, pieces.corners[0][1])
	for y, label := range pieces.rows {
		var cells [morrisSide]games.Piece
		for x := range cells {
			cells[x] = pieces.tiles[s.tile(morrisCells[image.Pt(x, y)])]
		}
		row(label, cells, label)
	}
	row(pieces.corners[1][0], pieces.columns, pieces.corners[1][1])
	return strings.TrimSuffix(text.String(), "\n")
}

func (s *scene) tile(c cell) tile {
	switch {
	case c.at != nowhere:
		return pointTile(c.arms, s.token(c.at), s.look(c.at))
	case c.line != 0 && s.marked[inLine]&c.line == c.line:
		return tile{arms: c.arms, token: noToken, look: inLine}
	}
	return tile{arms: c.arms, token: noToken}
}
