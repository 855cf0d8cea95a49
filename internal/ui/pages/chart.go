package pages

import (
	"image"
	"strconv"
	"time"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/internal/chat/canvas"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/stats"
)

func extent(trend []stats.Point) (low, high int) {
	low, high = trend[0].Value(), trend[0].Value()
	for _, at := range trend {
		low, high = min(low, at.Value()), max(high, at.Value())
	}
	return low, high
}

// sparkline draws a trend, which has two points or more, as a short row of bars.
func sparkline(trend []stats.Point) string {
	const maxBars = 16
	bars := []rune("▁▂▃▄▅▆▇█")
	low, high := extent(trend)
	line := make([]rune, min(len(trend), maxBars))
	for i := range line {
		at := trend[i*(len(trend)-1)/(len(line)-1)]
		line[i] = bars[(at.Value()-low)*(len(bars)-1)/max(high-low, 1)]
	}
	return string(line)
}

// ratingChart is a chart with its alt text, and a line that says what it shows.
type ratingChart struct {
	image        image.Image
	alt, caption string
}

func chartOf(p *message.Printer, title string, r *stats.Rating) *ratingChart {
	low, high := extent(r.Trend)
	matches := r.Latest().Matches()
	return &ratingChart{chart(r), p.Sprintf("A chart of the rating in %s, from %s to %s. Its lowest point is %s and its highest %s.",
		title, strconv.Itoa(r.Trend[0].Value()), strconv.Itoa(r.Latest().Value()), strconv.Itoa(low), strconv.Itoa(high)),
		locale.Count(p, matches, "-# The chart shows %s over %d rated match.", "-# The chart shows %s over %d rated matches.", title, matches)}
}

// chart draws a rating over time. Each match takes the same width, so that an
// evening's play is not one upright stroke. The lettering is large because a
// phone shows the picture at less than half its size. It holds no words.
func chart(r *stats.Rating) image.Image {
	const (
		width, height            = 720, 400
		left, right, top, bottom = 92, width - 32, 84, height - 56
	)
	first, last := r.Trend[0], r.Latest()
	low, high := extent(r.Trend)
	step := 25
	for high-low > 4*step {
		step *= 2
	}
	low, high = low-(low%step+step)%step, high+step-(high%step+step)%step
	y := func(value int) float64 { return bottom - float64(value-low)/float64(high-low)*(bottom-top) }

	c := canvas.New(width, height)
	c.Text(canvas.Pt(right, 38), rating(r.Shown(), r.Provisional()), canvas.Font{Size: 34, Bold: true, Align: canvas.Right}, canvas.Blue)
	label := func(x, y float64, text string, align canvas.Align) {
		c.Text(canvas.Pt(x, y), text, canvas.Font{Size: 22, Align: align}, canvas.Muted)
	}
	for value := low; value <= high; value += step {
		c.Line(canvas.Pt(left, y(value)), canvas.Pt(right, y(value)), 1, canvas.Grid)
		label(left-14, y(value), strconv.Itoa(value), canvas.Right)
	}
	label(left, bottom+30, first.Time().Format(time.DateOnly), canvas.Left)
	label(right, bottom+30, last.Time().Format(time.DateOnly), canvas.Right)

	line := make([]canvas.Point, len(r.Trend))
	for i, at := range r.Trend {
		line[i] = canvas.Pt(left+float64(at.Matches())/float64(last.Matches())*(right-left), y(at.Value()))
	}
	c.Polygon(append([]canvas.Point{{X: right, Y: bottom}, {X: left, Y: bottom}}, line...), canvas.Blue.Fade(0.12))
	c.Polyline(line, 4, canvas.Blue)
	c.Disc(line[len(line)-1], 9, canvas.Blue)
	c.Disc(line[len(line)-1], 5, canvas.Gold)
	return c.Image()
}
