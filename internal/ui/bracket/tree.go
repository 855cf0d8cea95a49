package bracket

import (
	"math"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/chat/canvas"
	"github.com/parlor/parlor/internal/play/tournament/format"
)

// stack is the most ties that are drawn above one another in a stage.
const stack = 8

// tree is a bracket, laid out in columns and in rows of one tie each.
type tree struct {
	ties     []format.Tie
	champion format.Entrant
	// first is the earliest round of each stage that is drawn in full.
	first  map[format.Stage]int
	places map[int]place // by tie
	// The lower bracket takes the rows from lowerRow on, if there is one.
	columns, rows, lowerRow float64
}

type place struct{ column, row float64 }

func layOut(s *format.State) *tree {
	t := &tree{ties: s.Bracket(), champion: s.Champion(), first: map[format.Stage]int{}, places: map[int]place{}}
	last := len(t.ties) - 1
	mirrored := s.Kind == format.Knockout && s.Entrants > 2*stack
	shown := min(s.Rounds, 4)
	if mirrored {
		shown = 5
	} else if s.Rounds > shown {
		shown = 3 // which leaves room for the early rounds of both brackets
	}
	t.first[format.Main] = s.Rounds - shown + 1
	mainColumn := func(tie format.Tie) float64 { return float64(tie.Round - t.first[format.Main]) }
	switch {
	case mirrored:
		t.columns = float64(2*shown - 1)
		left := t.arrange(t.ties[last].From[0], mainColumn)
		leftRows := t.rows
		t.rows = 0
		right := t.arrange(t.ties[last].From[1], func(tie format.Tie) float64 { return t.columns - 1 - mainColumn(tie) })
		t.rows = max(t.rows, leftRows)
		for offset, i := range []int{last - 2, last, last - 1} {
			t.places[i] = place{float64(shown - 2 + offset), (left + right) / 2}
		}
	case s.Kind == format.Knockout:
		t.columns = float64(shown)
		t.arrange(last, mainColumn)
	default:
		t.arrangeDouble(s.Rounds, shown)
	}
	return t
}

// arrangeDouble puts the lower bracket under the upper one, and the finals after both.
func (t *tree) arrangeDouble(rounds, shown int) {
	final := slices.IndexFunc(t.ties, func(tie format.Tie) bool { return tie.Stage == format.Final })
	before := float64(max(2*shown-2, 1))
	t.first[format.Lower] = 2*(rounds-shown) + 1
	row := t.arrange(t.ties[final].From[0], func(tie format.Tie) float64 {
		return max(float64(2*(tie.Round-t.first[format.Main])-1), 0) // over the lower round that its losers join
	})
	if lower := t.ties[final].From[1]; lower >= 0 {
		t.rows += 0.3
		t.lowerRow = t.rows
		t.arrange(lower, func(tie format.Tie) float64 { return float64(tie.Round - t.first[format.Lower]) })
	}
	t.columns = before
	for i := final; i < len(t.ties); i++ {
		t.places[i] = place{t.columns, row}
		t.columns++
	}
}

// arrange places a tie level with those that feed it, or else on a new row, and returns its row.
func (t *tree) arrange(i int, column func(format.Tie) float64) float64 {
	var sum, feeders float64
	for _, from := range t.ties[i].From {
		if from >= 0 && t.ties[from].Round >= t.first[t.ties[from].Stage] && !t.bye(from) {
			sum += t.arrange(from, column)
			feeders++
		}
	}
	if feeders == 0 {
		sum, feeders = t.rows, 1
		t.rows++
	}
	t.places[i] = place{column(t.ties[i]), sum / feeders}
	return sum / feeders
}

// bye reports whether nobody was ever going to play in a tie or before it. It is left out.
func (t *tree) bye(i int) bool {
	tie := t.ties[i]
	if tie.Stage == format.Lower && tie.Round == 1 {
		n := i - slices.IndexFunc(t.ties, func(tie format.Tie) bool { return tie.Stage == format.Lower })
		return t.bye(2*n) || t.bye(2*n+1)
	}
	return tie.Stage == format.Main && tie.Round == 1 && tie.B == 0
}

// early lists the rounds of a stage that are too large to draw in full.
func (t *tree) early(stage format.Stage) [][]format.Tie {
	rounds := make([][]format.Tie, max(t.first[stage]-1, 0))
	for i, tie := range t.ties {
		if tie.Stage == stage && tie.Round <= len(rounds) && !t.bye(i) {
			rounds[tie.Round-1] = append(rounds[tie.Round-1], tie)
		}
	}
	return slices.DeleteFunc(rounds, func(round []format.Tie) bool { return len(round) == 0 })
}

func drawTree(s *format.State) *canvas.Canvas {
	t := layOut(s)
	columnWidth := (width - 2*margin) / t.columns
	card := box{w: min(columnWidth*0.76, 150), h: min(max(300/t.rows, 66), 96, columnWidth*1.1)}
	pitch, cup := card.h*1.2, min(columnWidth*1.25, 112)
	last := len(t.ties) - 1

	// The cup stands over the final, and the picture grows upwards if it has to.
	upper, lower := t.early(format.Main), t.early(format.Lower)
	top := margin + barsHeight(upper) + max(cup+12-t.places[last].row*pitch, 0)
	bottom := top + t.rows*pitch
	c := canvas.New(width, int(bottom+barsHeight(lower)+margin))
	if t.lowerRow > 0 {
		from, to := top+t.lowerRow*pitch-10, bottom+barsHeight(lower)+10
		box{width / 2, (from + to) / 2, width - margin, to - from}.round(c, canvas.Shade.Fade(0.7))
	}
	drawBars(c, upper, margin)
	slices.Reverse(lower)
	drawBars(c, lower, bottom+barPitch/2)

	at := func(i int) box {
		p := t.places[i]
		return box{margin + (p.column+0.5)*columnWidth, top + (p.row+0.5)*pitch, card.w, card.h}
	}
	for _, onPath := range []bool{false, true} {
		for i, tie := range t.ties {
			for _, from := range tie.From {
				_, drawn := t.places[from]
				if drawn && onPath == (t.champion != 0 && t.ties[from].Winner() == t.champion) {
					drawLink(c, at(from), at(i), columnWidth, onPath)
				}
			}
		}
	}
	for i, tie := range t.ties {
		if _, drawn := t.places[i]; drawn {
			t.drawTie(c, tie, at(i))
		}
	}
	stand := canvas.Pt(min(at(last).x, width-margin-cup/2), at(last).y-card.h/2-12-cup/2)
	if t.champion == 0 {
		trophy(c, stand, cup, canvas.Shade, canvas.Grid)
	} else {
		trophy(c, stand, cup, canvas.Gold, amber).label(c, seed(t.champion), true, canvas.Ink)
	}
	return c
}

func drawLink(c *canvas.Canvas, from, to box, columnWidth float64, onPath bool) {
	bend := to.x - math.Copysign(columnWidth/2, to.x-from.x)
	line := []canvas.Point{from.centre(), {X: bend, Y: from.y}, {X: bend, Y: to.y}, to.centre()}
	if onPath {
		c.Polyline(line, 6, amber)
	} else {
		c.Polyline(line, 3, canvas.Grid)
	}
}

func (t *tree) drawTie(c *canvas.Canvas, tie format.Tie, card box) {
	if tie.Playing {
		card.grown(4).fill(c, 14, 14, canvas.Green)
	} else {
		card.grown(2).fill(c, 12, 12, canvas.Grid)
	}
	for side, e := range []format.Entrant{tie.A, tie.B} {
		half := box{card.x, card.y + (float64(side)-0.5)*card.h/2, card.w, card.h / 2}
		ground, ink := white, canvas.Ink
		switch {
		case e == 0:
			ground = canvas.Paper
		case e == tie.Winner() && e == t.champion:
			ground = canvas.Gold
		case e == tie.Winner():
			ground, ink = canvas.Blue, white
		case tie.Settled:
			ink = canvas.Muted
		}
		half.fill(c, float64(10*(1-side)), float64(10*side), ground)
		if e == 0 {
			continue
		}
		half.label(c, seed(e), ink != canvas.Muted, ink)
		if tie.Absent(e) {
			half.strike(c)
		}
	}
	c.Rect(canvas.Pt(card.x-card.w/2, card.y-0.5), canvas.Pt(card.x+card.w/2, card.y+0.5), canvas.Grid)
	if tie.Playing {
		playMark(c, canvas.Pt(card.x+card.w/2+2, card.y), min(card.w/6, 14))
	}
	// A dot on the edge for each drawn game.
	draws := strings.Count(tie.Results, string(rune(format.Draw)))
	for i := range draws {
		dot := canvas.Pt(card.x-card.w/2-1, card.y+(float64(i)-float64(draws-1)/2)*13)
		c.Disc(dot, 6, canvas.Muted)
		c.Disc(dot, 4, white)
	}
}

const barPitch = 24

func barsHeight(rounds [][]format.Tie) float64 {
	if len(rounds) == 0 {
		return 0
	}
	return (float64(len(rounds)) + 0.5) * barPitch
}

// drawBars shows how far the early rounds are, a line to a round. A tie's mark grows
// when it starts, and again when it is settled.
func drawBars(c *canvas.Canvas, rounds [][]format.Tie, y float64) {
	for _, round := range rounds {
		pitch := min(640/float64(len(round)), 20)
		for i, tie := range round {
			mark, ink := box{width/2 + (float64(i)-float64(len(round)-1)/2)*pitch, y + barPitch/2, pitch * 0.75, 4}, canvas.Grid
			if tie.Settled {
				mark.h, ink = 16, canvas.Blue
			} else if tie.Playing {
				mark.h, ink = 9, canvas.Green
			}
			mark.round(c, ink)
		}
		y += barPitch
	}
}
