package mastermind

import (
	"image"
	"strings"

	"github.com/parlor/parlor/internal/chat/canvas"
)

// The picture's measures, in pixels.
const (
	pitch      = 34
	pegRadius  = 14
	labelWidth = 48
	marksWidth = 84
	margin     = 12
)

// picture draws records in two columns: a duel's sides, or the halves of a long game.
func (sc screen) picture(sections []section) func() image.Image {
	return func() image.Image {
		first, second := sections[0].entries, sections[len(sections)-1].entries
		// Names are markdown, so a duel's columns are known by their place in the text.
		titles, top := []string{sc.Printer.Sprintf("Upper record"), sc.Printer.Sprintf("Lower record")}, margin+pitch
		if len(sections) == 1 {
			half := (len(first) + 1) / 2
			first, second, titles, top = first[:half], first[half:], nil, margin
		}
		width := labelWidth + sc.Rule.Slots*pitch + marksWidth
		c := canvas.New(2*width, top+max(len(first), len(second))*pitch+margin)
		for column, title := range titles {
			c.Text(canvas.Pt(float64(column*width+width/2), margin+pitch/2), title, canvas.Font{Size: 18, Align: canvas.Centre}, canvas.Muted)
		}
		for column, entries := range [][]entry{first, second} {
			for i, e := range entries {
				sc.paint(c, canvas.Pt(float64(column*width), float64(top+i*pitch+pitch/2)), e)
			}
		}
		c.Line(canvas.Pt(float64(width), margin), canvas.Pt(float64(width), float64(c.Image().Bounds().Dy()-margin)), 1, canvas.Grid)
		return c.Image()
	}
}

// paint draws an entry from the middle of its left edge.
func (sc screen) paint(c *canvas.Canvas, edge canvas.Point, e entry) {
	at := func(x int) canvas.Point { return canvas.Pt(edge.X+float64(x), edge.Y) }
	c.Text(at(labelWidth-8), strings.TrimSpace(e.label), canvas.Font{Size: 18, Align: canvas.Right}, canvas.Muted)
	for slot := range sc.Rule.Slots {
		p, centre := e.guess.At(slot), at(labelWidth+slot*pitch+pitch/2)
		c.Disc(centre, pegRadius, looks[p].paint)
		if p != 0 {
			c.Text(centre, p.String(), canvas.Font{Size: 19, Bold: true, Align: canvas.Centre}, looks[p].ink)
		}
	}
	c.Text(at(labelWidth+sc.Rule.Slots*pitch+8), sc.verdict(e), canvas.Font{Size: 19, Bold: true}, either(e.told != nil, canvas.Red, canvas.Ink))
}
