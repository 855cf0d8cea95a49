package connect4

import (
	"image"
	"math"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/canvas"
)

func TestTheFrameHasNoSeams(t *testing.T) {
	tiles := []games.Piece{pieces.holes[inside]}
	for _, looks := range pieces.cells[inside] {
		tiles = append(tiles, looks[:]...)
	}
	for _, tile := range tiles {
		picture := tile.Draw()
		for i := range side {
			for _, p := range []image.Point{{i, 0}, {i, side - 1}, {0, i}, {side - 1, i}} {
				if got := picture.At(p.X, p.Y); canvas.Mix(got, got, 0) != canvas.Mix(frameBlue, frameBlue, 0) {
					t.Fatalf("%s has the colour %v at its edge, at %v", tile.Name, got, p)
				}
			}
		}
	}
}

func TestCellsDifferInGreyscale(t *testing.T) {
	names, pictures := []string{"hole"}, []image.Image{pieces.holes[inside].Draw()}
	for _, looks := range pieces.cells[inside] {
		for _, tile := range looks {
			names, pictures = append(names, tile.Name), append(pictures, tile.Draw())
		}
	}
	for i, a := range pictures {
		for j, b := range pictures[:i] {
			apart := 0
			for at := range side * side {
				if x, y := at%side, at/side; math.Abs(canvas.Lightness(a.At(x, y))-canvas.Lightness(b.At(x, y))) > 0.25 {
					apart++
				}
			}
			if apart < side*side/8 {
				t.Errorf("%s and %s differ clearly in only %d pixels", names[i], names[j], apart)
			}
		}
	}
}
