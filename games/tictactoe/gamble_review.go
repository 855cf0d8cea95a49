package tictactoe

import (
	"math"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/tictactoe/internal/odds"
)

// judgedShot is a shot beside the best aim that there was.
type judgedShot struct {
	shot
	before, after state
	best          int
	// had and could are the chances that the aim gave, and that the best one would have.
	had, could float64
}

// cost is what the aim gave up, in whole points of a percentage as the review prints them.
func (j judgedShot) cost() int { return percent(j.could) - percent(j.had) }

func percent(chance float64) int { return int(math.Round(100 * chance)) }

// judge plays the log again, as far as today's rules take it.
func (g gamble) judge(final state) (judged []judgedShot) {
	s := final.opening()
	for _, sh := range shots(final) {
		next, err := s.after(sh.number())
		if err != nil || s.Over {
			break
		}
		c := g.chances(s)
		best := c.Best(g.aims(s)).First()
		judged = append(judged, judgedShot{shot: sh, before: s, after: next, best: best, had: c[sh.aim], could: c[best]})
		s = next
	}
	return judged
}

// review judges each aim by the chances that it gave, whatever came of it.
func (g gamble) review(final state, page int, v games.Viewer) (view games.View, pages int) {
	p, judged := v.Printer, g.judge(final)
	if page = min(page, len(judged)); page <= 0 {
		view.Text = g.summary(final, judged, v)
	} else {
		j := judged[page-1]
		view.Text = kit.Paragraph(p.Sprintf("**Move %d of %d**", page, len(judged)), g.tiles(j.after, v, none), g.tell(v, j.before.Turn, j.shot), j.remark(v))
	}
	view.Text = kit.Paragraph(view.Text, "-# "+p.Sprintf("Chances are exact for best play from then on, and count a draw as half a win."))
	return view, 1 + len(judged)
}

func (j judgedShot) remark(v games.Viewer) string {
	mark := markOf(v, j.before.Turn)
	if j.cost() == 0 {
		return v.Printer.Sprintf("Aiming at **%s** gave %s a chance of %d%%, as good as any.", digit(j.aim), mark, percent(j.had))
	}
	return v.Printer.Sprintf("Aiming at **%s** gave %s a chance of %d%%, where **%s** would have given %d%%.", digit(j.aim), mark, percent(j.had), digit(j.best), percent(j.could))
}

// summary shows the aim that cost most, and how well each seat aimed.
func (g gamble) summary(final state, judged []judgedShot, v games.Viewer) string {
	var aims, good [2]int
	p, worst, highest := v.Printer, none, 0.0
	for n, j := range judged {
		aims[j.before.Turn]++
		if j.cost() == 0 {
			good[j.before.Turn]++
		} else if j.could-j.had > highest+odds.Tolerance {
			worst, highest = n, j.could-j.had
		}
	}
	counts := p.Sprintf("Aims as good as any: %s **%d** of %d, and %s **%d** of %d.", markOf(v, 0), good[0], aims[0], markOf(v, 1), good[1], aims[1])
	if worst == none {
		return kit.Paragraph(g.tiles(final, v, none), counts)
	}
	j := judged[worst]
	j.before.Last = none // Show the grid that was aimed at, and not one that had just been cleared.
	return kit.Paragraph(p.Sprintf("**The costliest aim**, at move %d:", worst+1), g.tiles(j.before, v, j.best), j.remark(v), counts)
}
