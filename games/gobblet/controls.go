package gobblet

import (
	"cmp"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

const (
	noSource source = -1
	// noDraft names no source, and so leads back to the first tap.
	noDraft = "."
)

// controls are the board as buttons, with a further column for the pieces to bring in.
// One tap chooses a piece, and a second its cell.
type controls struct {
	position
	tops   tops
	viewer games.Viewer
	// chosen is the source that the viewer's draft names, if it has a move.
	chosen source
}

func newControls(p position, v games.Viewer) *controls {
	c := &controls{position: p, tops: p.tops(), viewer: v, chosen: noSource}
	for from := range source(sources) {
		if from.name() == v.Draft && c.tops.targets(p, from) != 0 {
			c.chosen = from
		}
	}
	return c
}

func (c *controls) prompt() string {
	p := c.viewer.Printer
	switch {
	case c.chosen != noSource:
		size, _ := c.tops.lifted(c.position, c.chosen)
		piece := c.viewer.Piece(art.loose[c.Next][size])
		if plain(c.viewer) {
			piece = "`" + spelled(c.Next, size) + "`"
		}
		return p.Sprintf("Pick a cell, or tap %s to put it back.", piece)
	case len(c.offers(c.Next)) == 0:
		return p.Sprintf("Pick a piece to move.")
	}
	return p.Sprintf("Pick a piece, on the board or beside it.")
}

// rows has one button for each size on offer, the largest at the top.
func (c *controls) rows() []games.Row {
	side := c.layout().side
	rows := kit.Rows(side*side, side, func(i int) games.Button { return c.cell(i/side*maxSide + i%side) })
	for row := range rows {
		if size := side - 1 - row; c.onOffer(c.Next, size) > 0 {
			b := c.choose(c.face(c.Next, size), newPiece(size))
			b.Style = cmp.Or(b.Style, games.Primary)
			rows[row].Buttons = append(rows[row].Buttons, b)
		}
	}
	return rows
}

// cell offers no other piece on the board once one is chosen. A tap on a smaller one of the
// player's own covers it, so a tap on a larger one must not seem to change the choice.
func (c *controls) cell(cell int) games.Button {
	b := games.Button{Label: cellName(cell)}
	if owner, size := c.tops.at(cell); owner != games.NoSeat {
		b = c.face(owner, size)
	}
	switch from := source(cell); {
	case c.chosen == noSource, c.chosen == from:
		return c.choose(b, from)
	case c.tops.targets(c.position, c.chosen).has(cell):
		b.Action, b.Value = games.Play, string(move{c.chosen, cell}.name())
	}
	return b
}

// choose makes a button pick a piece up, or put it back. It stays disabled if the piece has no move.
func (c *controls) choose(b games.Button, from source) games.Button {
	switch {
	case from == c.chosen:
		b.Action, b.Value, b.Style = games.Draft, noDraft, games.Success
	case c.tops.targets(c.position, from) != 0:
		b.Action, b.Value = games.Draft, from.name()
	}
	return b
}

func (c *controls) face(owner games.Seat, size int) games.Button {
	if plain(c.viewer) {
		return games.Button{Label: spelled(owner, size)}
	}
	return games.Button{Emoji: c.viewer.Piece(art.loose[owner][size])}
}
