package gametest

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

// dressed is the toy with a piece, and a change to its views.
type dressed struct {
	toy
	pieces []games.Piece
	change func(*games.View, games.Viewer)
}

func (d dressed) Info() games.Info {
	info := d.toy.Info()
	info.Pieces = d.pieces
	return info
}

func (d dressed) View(s toyState, v games.Viewer) games.View {
	view := d.toy.View(s, v)
	if d.change != nil {
		d.change(&view, v)
	}
	return view
}

func TestFaultyPiecesAreCaught(t *testing.T) {
	stone := kit.Stone("⚫", color.Black)
	drawing := func(draw func() image.Image) []games.Piece {
		return []games.Piece{{Name: "a", Plain: "⚫", Draw: draw}}
	}
	using := func(change func(*games.View, games.Viewer)) dressed {
		return dressed{pieces: []games.Piece{stone}, change: change}
	}
	var shade uint8
	for want, game := range map[string]dressed{
		"":                  using(func(view *games.View, v games.Viewer) { view.Text += strings.Repeat(v.Piece(stone), 90) }),
		"appears twice":     {pieces: []games.Piece{stone, stone}},
		"a Name and a Draw": {pieces: drawing(nil)},
		"fully qualified":   {pieces: []games.Piece{kit.Stone("x", color.Black)}},
		"128 pixels":        {pieces: drawing(func() image.Image { return image.NewRGBA(image.Rect(0, 0, 64, 64)) })},
		"differently":       {pieces: drawing(func() image.Image { shade += 50; return kit.Stone("⚫", color.Gray{Y: shade}).Draw() })},
		"over 3300":         using(func(view *games.View, v games.Viewer) { view.Text += strings.Repeat(v.Piece(stone), 120) }),
		"not show in code":  using(func(view *games.View, v games.Viewer) { view.Text += "\n`" + v.Piece(stone) + "`" }),
		"do other things": using(func(view *games.View, v games.Viewer) {
			if len(v.Pieces) > 0 {
				view.Rows = nil
			}
		}),
	} {
		if err := firstBreach(games.New(game)); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
