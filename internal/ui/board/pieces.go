package board

import (
	"strings"

	"github.com/parlor/parlor/games"
)

// dress gives a drawing its game's pieces, unless it is to be plain.
func (d *drawing) dress(plain bool) {
	if !plain && d.Pieces != nil {
		d.pieces = d.Pieces(d.m.Game)
	}
}

// symbol is a seat's, as the piece that the game has for it.
func (d *drawing) symbol(seat games.Seat) string {
	return games.Viewer{Pieces: d.pieces}.Symbol(d.m.Symbols[seat])
}

// undress puts the stand-ins in a text that its pieces make too long.
func (d *drawing) undress(text string) string {
	if d.pieces == nil {
		return text
	}
	var pairs []string
	for _, piece := range d.Catalog.Game(d.m.Game).Info().Pieces {
		if emoji := d.pieces[piece.Name]; emoji != "" {
			pairs = append(pairs, emoji, piece.Plain)
		}
	}
	return strings.NewReplacer(pairs...).Replace(text)
}
