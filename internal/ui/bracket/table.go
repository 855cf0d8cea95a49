package bracket

import (
	"strconv"

	"github.com/parlor/parlor/internal/chat/canvas"
	"github.com/parlor/parlor/internal/play/tournament/format"
)

const (
	maxRows   = 12
	rowHeight = 54
	// A row has a place, a seed, what the format shows from fieldLeft to fieldRight, and points.
	fieldLeft, fieldRight = 164, 612
)

type table struct {
	s    *format.State
	rows []format.Standing
}

func drawTable(s *format.State) *canvas.Canvas {
	all, champion := s.Standings(), s.Champion()
	t := table{s: s, rows: all[:min(len(all), maxRows)]}
	field, heading := t.bar, func(*canvas.Canvas, float64) {}
	top := float64(margin + rowHeight)
	switch {
	case s.Kind == format.Swiss:
		field, heading = t.rounds, t.roundNumbers
	case s.Kind == format.RoundRobin && len(all) <= maxRows:
		field, heading = t.crosses, t.opponents
	default:
		top = margin
	}
	lines := max(min(len(all), maxRows+1), 2)
	c := canvas.New(width, int(top)+lines*rowHeight+margin)
	heading(c, top-rowHeight/2)
	for i, row := range t.rows {
		y := top + (float64(i)+0.5)*rowHeight
		band, badge, ink := box{width / 2, y, width - margin, rowHeight - 4}, canvas.Blue, white
		if row.Entrant == champion {
			band.round(c, canvas.Gold.Fade(0.55))
			trophy(c, canvas.Pt(44, y), 38, amber, amber)
		} else {
			band.round(c, white)
			box{44, y, 50, 32}.label(c, strconv.Itoa(row.Place)+".", false, canvas.Muted)
		}
		if row.Left || row.Paused && !s.Over() {
			badge, ink = canvas.Shade, canvas.Muted
		}
		who := box{112, y, 72, 40}
		who.round(c, badge)
		who.label(c, seed(row.Entrant), true, ink)
		if row.Left {
			who.strike(c)
		}
		field(c, row, y)
		c.Text(canvas.Pt(width-margin-4, y), points(row.Points), canvas.Font{Size: 32, Bold: true, Align: canvas.Right}, canvas.Ink)
	}
	if more := len(all) - len(t.rows); more > 0 {
		box{112, top + (maxRows+0.5)*rowHeight, 90, 36}.label(c, "+"+strconv.Itoa(more), false, canvas.Muted)
	}
	return c
}

func points(p float64) string {
	whole := strconv.Itoa(int(p))
	switch p {
	case float64(int(p)):
		return whole
	case 0.5:
		return "½"
	}
	return whole + "½"
}

// cell is the ith of n across the field.
func cell(i, n int, y float64) box {
	pitch := float64(fieldRight-fieldLeft) / float64(n)
	return box{fieldLeft + (float64(i)+0.5)*pitch, y, min(pitch-4, 72), 40}
}

func (t table) roundNumbers(c *canvas.Canvas, y float64) {
	for i := range t.s.Rounds {
		at, now := cell(i, t.s.Rounds, y), i+1 == t.s.Round() && !t.s.Over()
		at.h = 32
		if now {
			c.Line(canvas.Pt(at.x-14, y+19), canvas.Pt(at.x+14, y+19), 4, canvas.Green)
		}
		at.label(c, strconv.Itoa(i+1)+".", now, canvas.Muted)
	}
}

func (t table) opponents(c *canvas.Canvas, y float64) {
	for i, row := range t.rows {
		at := cell(i, len(t.rows), y)
		at.round(c, canvas.Blue)
		at.label(c, seed(row.Entrant), true, white)
	}
}

// rounds shows a result for each round.
func (t table) rounds(c *canvas.Canvas, row format.Standing, y float64) {
	for i := range t.s.Rounds {
		t.result(c, cell(i, t.s.Rounds, y), row.Entrant, func(m format.Meeting) bool { return m.Number == i+1 })
	}
}

// crosses shows a result against each opponent.
func (t table) crosses(c *canvas.Canvas, row format.Standing, y float64) {
	for i, other := range t.rows {
		if other.Entrant != row.Entrant {
			t.result(c, cell(i, len(t.rows), y), row.Entrant, func(m format.Meeting) bool { return m.Opponent(row.Entrant) == other.Entrant })
		}
	}
}

// result shows what e has from the meeting of theirs that is wanted.
func (t table) result(c *canvas.Canvas, at box, e format.Entrant, wanted func(format.Meeting) bool) {
	for _, m := range t.s.Meetings {
		if m.A != e && m.B != e || !wanted(m) {
			continue
		}
		ground, ink := blush, canvas.Red
		switch {
		case m.Results == "":
			playMark(c, at.centre(), 14)
			return
		case m.Winner() == e && m.Last().Played():
			ground, ink = canvas.Green, white
		case m.Winner() == e:
			ground, ink = mint, canvas.Green
		case m.Last() == format.Draw:
			ground, ink = canvas.Shade, canvas.Ink
		}
		at.round(c, ground)
		if m.Absent(e) {
			at.label(c, "–", true, ink)
		} else {
			at.label(c, points(m.Points(e)), true, ink)
		}
		return
	}
	c.Disc(at.centre(), 4, canvas.Grid)
}

// bar shows wins, draws and losses end to end, on the scale of whoever has played most.
func (t table) bar(c *canvas.Canvas, row format.Standing, y float64) {
	const least, mark = 38, 52 // the width that a count needs, and that "×2" does
	most := 1
	for _, other := range t.rows {
		most = max(most, other.Wins+other.Draws+other.Losses)
	}
	x, unit := float64(fieldLeft+4), float64(fieldRight-fieldLeft-4*least-mark)/float64(most)
	for _, part := range []struct {
		count       int
		sign        string
		ground, ink canvas.Color
	}{{row.Wins, "+", canvas.Green, white}, {row.Draws, "=", canvas.Shade, canvas.Ink}, {row.Losses, "−", blush, canvas.Red}} {
		if part.count > 0 {
			w := least + unit*float64(part.count)
			at := box{x + w/2, y, w - 3, 34}
			at.round(c, part.ground)
			at.label(c, part.sign+strconv.Itoa(part.count), true, part.ink)
			x += w
		}
	}
	if row.Playing {
		playMark(c, canvas.Pt(x+16, y), 13)
	}
	if row.Doubled && !t.s.Over() {
		at := box{fieldRight - mark/2 + 6, y, mark - 6, 34}
		at.round(c, canvas.Gold)
		at.label(c, "×2", true, canvas.Ink)
	}
}
