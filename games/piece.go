package games

import "image"

// Piece is a picture of the game's own, which a view uses like an emoji. The host
// uploads the pieces in [Info.Pieces] by itself, and shows their stand-ins until
// all are there, or to whoever prefers plain boards.
type Piece struct {
	// Name tells the piece from the game's others. Nobody sees it, and it is not
	// stored. A piece that is named after one of [Plan.Symbols], such as "🔴", is
	// shown in that symbol's place.
	Name string
	// Plain is the stand-in: one fully qualified Unicode emoji. Pieces may share one.
	Plain string
	// Draw returns the picture, 128 pixels square and the same every time. It is seen
	// at 22 pixels, on a light or a dark ground. What reaches its edges joins up with
	// the pieces around it.
	Draw func() image.Image
}

// Piece spells a piece for [View.Text] or [Button.Emoji], but not for code or a
// label. It takes up to 29 of the text's units, and weighs as one emoji.
func (v Viewer) Piece(p Piece) string {
	if emoji, ok := v.Pieces[p.Name]; ok {
		return emoji
	}
	return p.Plain
}

// Symbol spells one of [Plan.Symbols], as the piece of that name if there is one.
func (v Viewer) Symbol(symbol string) string { return v.Piece(Piece{Name: symbol, Plain: symbol}) }
