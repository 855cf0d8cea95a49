package gametest

import (
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/canvas"
	"github.com/parlor/parlor/internal/chat/markup"
)

// The limits of [games.Info.Pieces], and of [games.View.Text] with them.
const maxPieces, maxTextWithPieces = 200, 3300

func checkPieces(info games.Info) {
	if len(info.Pieces) > maxPieces {
		failf("Info.Pieces has %d pieces, over %d", len(info.Pieces), maxPieces)
	}
	var names []string
	for _, piece := range info.Pieces {
		names = append(names, piece.Name)
		switch {
		case piece.Name == "" || piece.Draw == nil:
			failf("the piece %q with the stand-in %q needs a Name and a Draw", piece.Name, piece.Plain)
		case !markup.IsEmoji(piece.Plain):
			failf("the stand-in of the piece %q, %+q, is not one fully qualified emoji", piece.Name, piece.Plain)
		}
		picture := piece.Draw()
		if picture == nil || picture.Bounds().Size() != image.Pt(canvas.PieceSize, canvas.PieceSize) {
			failf("the piece %q is not %d pixels square", piece.Name, canvas.PieceSize)
		}
		if !reflect.DeepEqual(picture, piece.Draw()) {
			failf("the piece %q is drawn differently each time, so every start would upload it again", piece.Name)
		}
	}
	checkDistinct("the piece", names)
}

// uploaded spells a game's pieces as the host would, at their longest.
func uploaded(info games.Info) map[string]string {
	pieces := make(map[string]string, len(info.Pieces))
	for i, piece := range info.Pieces {
		pieces[piece.Name] = markup.Custom(fmt.Sprintf("p%04d", i), strings.Repeat("1", 20))
	}
	return pieces
}

// checkWithPieces draws a view again with the game's pieces. They may change how it
// looks, but not what its controls do.
func (p *playout) checkWithPieces(plain games.View, v games.Viewer, live bool, draw func(games.Viewer) games.View) {
	if len(p.pieces) == 0 {
		return
	}
	v.Pieces = p.pieces
	view := draw(v)
	checkView(view, v, live)
	if !slices.EqualFunc(controls(plain), controls(view), func(a, b games.Button) bool {
		return a.Action == b.Action && a.Value == b.Value && a.Disabled == b.Disabled
	}) {
		failf("the controls do other things with pieces than without, for %s:\n%s", describe(v), spell(view))
	}
	labels := markup.CodeIn(view.Text)
	for _, row := range view.Rows {
		labels = append(labels, row.Menu)
	}
	for _, b := range controls(view) {
		labels = append(labels, b.Label, b.Value)
	}
	if i := slices.IndexFunc(labels, markup.HasCustom); i >= 0 {
		failf("a piece does not show in code, a label or a value: %q", labels[i])
	}
}
