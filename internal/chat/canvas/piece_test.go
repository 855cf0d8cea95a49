package canvas

import (
	"image/color"
	"testing"
)

func TestAPieceIsTransparentBeyondItsShapesAndShadedWithin(t *testing.T) {
	picture := Piece(func(c *Canvas) {
		c.RoundRect(Pt(32, 32), Pt(96, 96), 20, Linear(Pt(0, 40.5), Pt(0, 80.5), Black, White))
		c.Disc(Pt(112, 112), 12, Radial(Pt(112.5, 112.5), 4, 8, Red, color.Transparent))
	})()
	for p, want := range map[[2]int]color.RGBA{
		{0, 0}: {}, {33, 33}: {}, {94, 94}: {}, {121, 112}: {},
		{64, 33}: {0, 0, 0, 255}, {64, 60}: {128, 128, 128, 255}, {64, 94}: {255, 255, 255, 255},
		{114, 112}: {0xcc, 0x33, 0x26, 255},
	} {
		if got := picture.At(p[0], p[1]); got != want {
			t.Errorf("at %v the colour is %v, want %v", p, got, want)
		}
	}
}
