package board

import (
	"bytes"
	"cmp"
	"image/png"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
)

// picture encodes a view's picture, if it has one. The text is enough alone.
func (d *drawing) picture(view games.View) []chat.File {
	if view.Picture == nil {
		return nil
	}
	var data bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&data, view.Picture()); err != nil {
		d.Log.Error("a game's picture cannot be encoded", "match", d.m.ID, "error", err)
		return nil
	}
	alt := cmp.Or(view.Alt, d.sprintf("The position in %s", d.Catalog.Title(d.p, d.m.Game, d.m.Variant)))
	return []chat.File{{Name: "board.png", ContentType: "image/png", Data: data.Bytes(), Alt: alt}}
}
