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

// tiles draws the morris board in pieces, under its columns' letters and beside its rows' numbers.
func (s *scene) tiles(v games.Viewer) string {
	var text strings.Builder
	text.WriteString(v.Piece(pieces.corner))
	for _, label := range pieces.columns {
		text.WriteString(v.Piece(label))
	}
	for y, label := range pieces.rows {
		text.WriteString("\n" + v.Piece(label))
		for x := range pieces.columns {
			text.WriteString(v.Piece(pieces.tiles[s.tile(morrisCells[image.Pt(x, y)])]))
		}
	}
	return text.String()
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
