package canvas

import "image/color"

// Color is an opaque colour, as 0xRRGGBB.
type Color uint32

// The palette. A picture brings its own light ground, so it looks the same on a
// dark theme and a light one. Text in Ink, Muted, Blue, Red or Green reads on
// Paper, and Blue, Red and Gold differ in lightness, so they part in greyscale.
const (
	Paper Color = 0xf7f4ec // the ground
	Shade Color = 0xe6e1d3 // panels, and what is ruled out
	Grid  Color = 0xbdb7a6 // rules and axes
	Muted Color = 0x666256 // labels
	Ink   Color = 0x1f2023 // text
	Blue  Color = 0x173f8f
	Red   Color = 0xcc3326
	Green Color = 0x1d7044
	Gold  Color = 0xffcf4d // a highlight to draw on
	White Color = 0xffffff
	Black Color = 0x000000
)

// RGBA makes a Color a [color.Color].
func (c Color) RGBA() (r, g, b, a uint32) { return c.Fade(1).RGBA() }

// Fade returns the colour with an opacity from 0 to 1.
func (c Color) Fade(opacity float64) color.Color {
	return color.NRGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: uint8(opacity*255 + 0.5)}
}
