package canvas

import (
	"image"
	"image/color"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Align says which part of a text lies at its anchor.
type Align int

// The alignments.
const (
	Left Align = iota
	Centre
	Right
)

// Font is how text is set. The Go fonts cover Latin, Greek and Cyrillic, and
// have no emoji.
type Font struct {
	// Size is the height of the em, in pixels.
	Size  float64
	Bold  bool
	Align Align
}

// Parsed fonts are safe to share. Faces are not, so each canvas makes its own.
var regular, bold = parseOnce(goregular.TTF), parseOnce(gobold.TTF)

func parseOnce(ttf []byte) func() *opentype.Font {
	return sync.OnceValue(func() *opentype.Font { return must(opentype.Parse(ttf)) })
}

// must is for the embedded fonts, which can fail only in a broken build.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (c *Canvas) face(f Font) font.Face {
	f.Align = Left
	if c.faces[f] == nil {
		typeface := regular
		if f.Bold {
			typeface = bold
		}
		c.faces[f] = must(opentype.NewFace(typeface(), &opentype.FaceOptions{Size: f.Size, DPI: 72}))
	}
	return c.faces[f]
}

// Width measures a line of text, in pixels.
func (c *Canvas) Width(text string, f Font) float64 {
	return float64(font.MeasureString(c.face(f), text)) / 64
}

// Text draws a line of text, with capitals and digits centred on the anchor's y.
func (c *Canvas) Text(anchor Point, text string, f Font, ink color.Color) {
	const capHeight = 0.72 // of the Go fonts, in ems
	x := anchor.X - c.Width(text, f)*float64(f.Align)/2
	baseline := math.Round(anchor.Y + f.Size*capHeight/2)
	drawer := font.Drawer{
		Dst: c.img, Src: image.NewUniform(ink), Face: c.face(f),
		Dot: fixed.Point26_6{X: fixed.Int26_6(x * 64), Y: fixed.I(int(baseline))},
	}
	drawer.DrawString(text)
}
