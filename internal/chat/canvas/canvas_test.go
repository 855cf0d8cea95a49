package canvas

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"sync"
	"testing"
)

// inked returns how many pixels' worth of Ink a canvas holds, and where.
func inked(c *Canvas) (area float64, box image.Rectangle) {
	const paper, ink = float64(Paper >> 16), float64(Ink >> 16)
	for y := range c.img.Rect.Dy() {
		for x := range c.img.Rect.Dx() {
			if share := (paper - float64(c.img.RGBAAt(x, y).R)) / (paper - ink); share > 0 {
				area += share
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area, box
}

func TestShapesCoverTheirArea(t *testing.T) {
	for name, shape := range map[string]struct {
		draw func(*Canvas)
		area float64
	}{
		"rect":      {func(c *Canvas) { c.Rect(Pt(30.5, 20), Pt(10, 10), Ink) }, 205},
		"frame":     {func(c *Canvas) { c.Frame(Pt(10, 10), Pt(60, 60), 2, Ink) }, 400},
		"disc":      {func(c *Canvas) { c.Disc(Pt(50, 50), 20, Ink) }, math.Pi * 400},
		"clipped":   {func(c *Canvas) { c.Disc(Pt(0, 100), 20, Ink) }, math.Pi * 100},
		"outside":   {func(c *Canvas) { c.Disc(Pt(-50, 50), 20, Ink) }, 0},
		"ring":      {func(c *Canvas) { c.Ring(Pt(50, 50), 20, 4, Ink) }, math.Pi * 160},
		"line":      {func(c *Canvas) { c.Line(Pt(10, 10), Pt(40, 50), 6, Ink) }, 300 + math.Pi*9},
		"retraced":  {func(c *Canvas) { c.Polyline([]Point{{10, 10}, {60, 10}, {10, 10}}, 6, Ink) }, 300 + math.Pi*9},
		"no points": {func(c *Canvas) { c.Polyline(nil, 6, Ink) }, 0},
		"faded":     {func(c *Canvas) { c.Rect(Pt(0, 0), Pt(10, 10), Ink.Fade(0.5)) }, 50},
	} {
		c := New(100, 100)
		shape.draw(c)
		if area, _ := inked(c); math.Abs(area-shape.area) > shape.area/50 {
			t.Errorf("%s covers %.1f pixels, want %.1f", name, area, shape.area)
		}
	}
}

func TestTextIsAligned(t *testing.T) {
	for _, align := range []Align{Left, Centre, Right} {
		c := New(200, 100)
		c.Text(Pt(100, 50), "HOH", Font{Size: 30, Align: align}, Ink)
		_, box := inked(c)
		x, y := box.Min.X+box.Dx()*int(align)/2, box.Min.Y+box.Dy()/2
		if x < 97 || x > 103 || y < 49 || y > 51 {
			t.Errorf("alignment %d put the anchor at (%d, %d), want (100, 50)", align, x, y)
		}
	}
}

func TestCanvasesDrawAtOnce(t *testing.T) {
	var pictures [8][]byte
	var wg sync.WaitGroup
	for i := range pictures {
		wg.Go(func() {
			c := New(200, 50)
			c.Text(Pt(5, 25), "Parlor 123", Font{Size: 24, Bold: true}, Blue)
			pictures[i] = c.Image().Pix
		})
	}
	wg.Wait()
	for _, p := range pictures {
		if !bytes.Equal(p, pictures[0]) {
			t.Fatal("equal drawings differ")
		}
	}
}

func TestPaletteReadsInGreyscale(t *testing.T) {
	grey := func(c Color) int { return int(color.GrayModel.Convert(c).(color.Gray).Y) }
	for _, c := range []Color{Ink, Muted, Blue, Red, Green} {
		if grey(Paper)-grey(c) < 128 {
			t.Errorf("%06x is too light for text", uint32(c))
		}
	}
	ladder := []Color{Blue, Red, Gold, Paper}
	for i := 1; i < len(ladder); i++ {
		if grey(ladder[i])-grey(ladder[i-1]) < 32 {
			t.Errorf("%06x and %06x are the same grey", uint32(ladder[i-1]), uint32(ladder[i]))
		}
	}
}
