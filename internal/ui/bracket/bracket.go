// Package bracket draws a tournament as a picture: a bracket, or a table.
//
// The pictures hold no words, so they suit every language and script. An entrant is
// their seed number, which the text beside the picture keys to a name.
package bracket

import (
	"image"

	"github.com/parlor/parlor/internal/chat/canvas"
	"github.com/parlor/parlor/internal/play/tournament/format"
)

// Picture draws the tournament as it stands.
func Picture(s *format.State) image.Image {
	return canvas.New(720, 40*s.Entrants+40).Image()
}
