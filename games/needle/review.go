package needle

import (
	"context"
	"image"
	"strings"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

// tableRows is how many guesses a summary lists.
const tableRows = 20

// Review gives each hunt a summary and then a page for each guess, starting with
// the viewer's own hunt. All of it is exact.
func (rules) Review(_ context.Context, final state, page int, v games.Viewer) (games.View, int) {
	// The hunts of a duel are equally long.
	each := 1 + len(final.Hunts[0].Guesses)
	pages := each * len(final.Hunts)
	page = max(0, min(page, pages-1))
	seat := (page/each + int(max(v.Seat, 0))) % len(final.Hunts)
	h, n := final.Hunts[seat], page%each

	view, paint := games.View{Alt: describe(v.Printer, []hunt{h}, true)}, hunt.paintWhole
	if n == 0 {
		view.Text = h.summary(v.Printer)
	} else {
		view.Text, paint = h.coach(v, n), func(h hunt, p plot) { h.paintGuess(p, n) }
	}
	view.Picture = func() image.Image { return picture([]hunt{h}, paint) }
	if final.duel() {
		view.Text = kit.Paragraph(v.Printer.Sprintf("The hunt of **%s**", v.Names[seat]), view.Text)
	}
	return view, pages
}

func (h hunt) summary(p *message.Printer) string {
	opening := p.Sprintf("The needle was at %s.", *h.Needle)
	if len(h.Guesses) == 0 {
		return opening
	}
	var table strings.Builder
	table.WriteString("```\n # " + p.Sprintf("Guess   Left  Worst   Best") + "\n")
	var costliest int
	var costliestCost float64
	left := wholeField()
	for i, g := range h.Guesses {
		worst, cost := left.split(g.At)
		best, _ := left.split(left.middle())
		if cost > costliestCost {
			costliest, costliestCost = i+1, cost
		}
		left = left.after(g)
		if i < tableRows {
			table.WriteString(p.Sprintf("%2d %2d %2d %6d %6d %6d", i+1, g.At[x], g.At[y], g.pointsLeft(left), worst, best) + "\n")
		} else if i == tableRows {
			table.WriteString(" …\n")
		}
	}
	table.WriteString("```")
	verdict := p.Sprintf("No other guesses would have done better on average.")
	if costliest > 0 {
		verdict = p.Sprintf("Guess %d lost the most: %.2f guesses on average.", costliest, max(costliestCost, 0.01))
	}
	return kit.Paragraph(opening, table.String(),
		"-# "+p.Sprintf("Left: points left after the guess. Worst: the most that it could have left. Best: the same for the best split."),
		verdict, p.Sprintf("Always taking the middle finds this needle on guess %d.", halving(*h.Needle)))
}

// pointsLeft counts what there is still to search, given the area after g.
func (g guess) pointsLeft(after area) int {
	if g.Answer == (direction{}) {
		return 0
	}
	return after.points()
}

// halving counts the guesses needed to find a needle by always guessing the middle.
func halving(needle point) int {
	n := 1
	for left := wholeField(); left.middle() != needle; n++ {
		left = left.after(guess{left.middle(), left.middle().towards(needle)})
	}
	return n
}

// coach judges the nth guess, counted from 1.
func (h hunt) coach(v games.Viewer, n int) string {
	p, g, before := v.Printer, h.Guesses[n-1], h.leftAfter(n-1)
	worst, cost := before.split(g.At)
	best, _ := before.split(before.middle())
	var verdict string
	switch {
	case before.points() == 1 && cost == 0:
		verdict = p.Sprintf("That was the only point left.")
	case cost == 0:
		verdict = p.Sprintf("No guess does better on average.")
	default:
		verdict = p.Sprintf("The best split was %s. This one costs %.2f more guesses on average.", before.middle(), max(cost, 0.01))
	}
	var ruledOut, split string
	if !before.holds(g.At) {
		by := 1
		for wholeField().after(h.Guesses[by-1]).holds(g.At) {
			by++
		}
		ruledOut = p.Sprintf("The answer to guess %d had already ruled this point out.", by)
	}
	if worst > best {
		split = p.Sprintf("It could have left %d, and the best split at most %d.", worst, best)
	}
	return kit.Paragraph(p.Sprintf("**Guess %d of %d**", n, len(h.Guesses)), g.sentence(v),
		p.Sprintf("Points left: %d before, %d after.", before.points(), g.pointsLeft(before.after(g))), split, ruledOut, verdict)
}
