package quarto

import (
	"image"
	"math"
	"testing"

	"golang.org/x/image/draw"

	"github.com/parlor/parlor/internal/chat/canvas"
)

func TestEveryTraitShowsSmallAndInGreyscale(t *testing.T) {
	t.Parallel()
	const seen = 22
	var small [pieces]*image.Gray
	for p, placed := range art.placed {
		small[p] = image.NewGray(image.Rect(0, 0, seen, seen))
		draw.ApproxBiLinear.Scale(small[p], small[p].Rect, placed.Draw(), image.Rect(0, 0, canvas.PieceSize, canvas.PieceSize), draw.Src, nil)
	}
	for a := range pieces {
		for b := range a {
			apart := 0
			for i, grey := range small[a].Pix {
				if math.Abs(float64(grey)-float64(small[b].Pix[i])) > 40 {
					apart++
				}
			}
			if apart < 12 {
				t.Errorf("%s and %s differ clearly in only %d pixels", names[a], names[b], apart)
			}
		}
	}
}
