package mastermind

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/mastermind/internal/breaker"
	"github.com/parlor/parlor/games/mastermind/internal/code"
	"github.com/parlor/parlor/internal/locale"
)

// Review opens a hunt with its turning point, and then has a page for each guess. A duel
// has the viewer's own hunt first.
func (rules) Review(ctx context.Context, final state, number int, v games.Viewer) (games.View, int) {
	sc := newScreen(final, v)
	rows := len(final.Hunts[0].Rows)
	if rows == 0 || final.End == left && !final.begun() {
		return games.View{Text: sc.Printer.Sprintf("The game ended before its first guess, so there is nothing to review.")}, 1
	}
	pages := (rows + 1) * len(final.Hunts)
	number = min(max(number, 0), pages-1)
	seat, index := games.Seat(number/(rows+1)), number%(rows+1)-1
	if final.Role == duel && v.Seat == 1 {
		seat = 1 - seat
	}
	b := final.Hunts[seat]
	var heading string
	var below []string
	shown := index + 1
	if index < 0 {
		index, below = sc.turningPoint(b)
		heading, shown = sc.Printer.Sprintf("**The turning point: guess %d of %d**", index+1, rows), either(rows <= boardRows, rows, index+1)
	} else {
		heading, below = sc.Printer.Sprintf("**Guess %d of %d**", index+1, rows), sc.coach(ctx, b, index)
	}
	if final.Role == duel {
		heading = sc.Printer.Sprintf("%s by %s", heading, sc.name(seat))
	}
	p := page{above: []string{heading}, sections: []section{{entries: lightOnly(sc.entries(b), index)[:shown], cover: &cover{b.Code}}}, below: below}
	if b.Code != 0 {
		p.above = append(p.above, sc.reveal(sc.Printer.Sprintf("The code was:"), b.Code))
	}
	text, _ := sc.fit(p, screenLines-rowLines)
	return games.View{Text: text}, pages
}

// toldUpTo returns a hunt's hints up to an index, as its guesser had them at the time.
func (sc screen) toldUpTo(b hunt, index int) []code.Hint {
	hints := b.hints(index + 1)
	if index < sc.Corrected {
		for i := range hints {
			hints[i].Marks = b.Rows[i].Marks
		}
	}
	return hints
}

// turningPoint picks the guess that decided a hunt, and says why: the first after which
// no code fitted, or the one after which the code was there for the taking and was
// missed, or else the one that ruled out the largest share of what was left.
func (sc screen) turningPoint(b hunt) (index int, lines []string) {
	counts := []int{sc.Rule.Size()}
	for i := range b.Rows {
		if b.Solved && i == len(b.Rows)-1 {
			break
		}
		counts = append(counts, sc.Rule.Fitting(sc.toldUpTo(b, i)).Len())
	}
	var why string
	switch none, one := slices.Index(counts, 0), slices.Index(counts, 1); {
	case none > 0:
		index, why = none-1, sc.Printer.Sprintf("After it, no code fitted all the hints.")
	case one > 0 && one < len(counts)-1 && !sc.Lying:
		index, why = one-1, sc.Printer.Sprintf("It left only one code, which the next guess missed.")
	case len(counts) == 1:
		return 0, []string{locale.Count(sc.Printer, counts[0], "It hit the code at once, out of %d.", "It hit the one code in %d at once.", counts[0])}
	default:
		for i := range len(counts) - 1 {
			if counts[i]*counts[index+1] > counts[index]*counts[i+1] {
				index = i
			}
		}
		why = sc.Printer.Sprintf("It cut the possible codes from %d to **%d**, the deepest cut of the game.", counts[index], counts[index+1])
	}
	var trail []string
	for i, n := range counts[:min(len(counts), max(index+2, boardRows))] {
		trail = append(trail, either(i == index+1, sc.Printer.Sprintf("**%d**", n), sc.Printer.Sprintf("%d", n)))
	}
	return index, []string{why, "-# " + sc.Printer.Sprintf("Codes still possible: %s", strings.Join(trail, " → "))}
}

// coach judges a guess by what its maker had been told at the time.
func (sc screen) coach(ctx context.Context, b hunt, index int) []string {
	hints := sc.toldUpTo(b, index)
	guess, before := b.Rows[index].Guess, hints[:index]
	had := sc.Rule.Fitting(before).Len()
	if had == 0 {
		return []string{sc.Printer.Sprintf("No code fitted the hints before this guess, so one of them had to be false.")}
	}
	var lines []string
	if b.Solved && index == len(b.Rows)-1 {
		lines = append(lines, either(had == 1, sc.Printer.Sprintf("One code was still possible."),
			locale.Count(sc.Printer, had, "**%d** code was still possible.", "**%d** codes were still possible.", had)))
	} else {
		has := sc.Rule.Fitting(hints).Len()
		lines = append(lines, sc.Printer.Sprintf("Codes still possible: %d → **%d**", had, has))
		if has == 0 && sc.Lying {
			lines = append(lines, sc.Printer.Sprintf("This was the moment to call the error."))
		}
	}
	lines = append(lines, sc.ruledOut(before, guess))
	// The bot needs no advice on its own guesses.
	if index < sc.Given || sc.Role == codebreaker || sc.Role == duel {
		lines = append(lines, sc.advice(ctx, before, guess))
	}
	return lines
}

// ruledOut says why a guess could not have been the code, if it could not.
func (sc screen) ruledOut(hints []code.Hint, guess code.Code) string {
	if at := slices.IndexFunc(hints, func(h code.Hint) bool { return h.Guess == guess }); at >= 0 {
		return sc.Printer.Sprintf("This repeats guess %d.", at+1)
	}
	if !sc.Rule.Allows(guess) {
		return sc.Printer.Sprintf("The settings had already ruled this guess out as the code.")
	}
	numbers := refuting(hints, guess)
	if len(numbers) == 0 {
		return either(len(hints) > 0, sc.Printer.Sprintf("This guess fitted every hint before it."), "")
	}
	first := hints[numbers[0]-1]
	why := sc.Printer.Sprintf("Were it the code, guess %d would have earned %s.", numbers[0], sc.spell(code.Score(guess, first.Guess)))
	if len(numbers) == 1 {
		return sc.Printer.Sprintf("Hint %d had already ruled this guess out.", numbers[0]) + " " + why
	}
	return sc.Printer.Sprintf("Hints %s had already ruled this guess out.", sc.list(numbers)) + " " + why
}

// advice compares a guess with the bot's. Some code must fit the hints.
func (sc screen) advice(ctx context.Context, hints []code.Hint, guess code.Code) string {
	best, _ := breaker.Best(ctx, sc.Rule, hints)
	if best == guess {
		return sc.Printer.Sprintf("The bot would have tried the same.")
	}
	if ctx.Err() != nil {
		return sc.show(sc.Printer.Sprintf("With too little time to be sure, the bot would have tried:"), best)
	}
	means, exact := breaker.Leaves(sc.Rule, hints, guess, best)
	var comparison string
	switch {
	case means[1] == 0:
		comparison = sc.Printer.Sprintf("Nothing else was possible.")
	case means[0] == means[1]:
		comparison = sc.Printer.Sprintf("That leaves as many codes on average as this guess.")
	case !exact:
		comparison = sc.Printer.Sprintf("That leaves about %.0f codes on average, and this guess about %.0f.", roughly(means[1]), roughly(means[0]))
	default:
		comparison = sc.Printer.Sprintf("That leaves %.1f codes on average, and this guess %.1f.", means[1], means[0])
	}
	return sc.show(sc.Printer.Sprintf("The bot would have tried:"), best) + "\n" + comparison
}

// roughly keeps the two leading digits, which is what a sample can vouch for.
func roughly(n float64) float64 {
	unit := math.Pow10(max(int(math.Log10(n))-1, 0))
	return math.Round(n/unit) * unit
}

// The marks of a shared result. They differ in shape, and none is a peg.
const shareBlack, shareWhite, shareNone = "🎯", "🔶", "▫️"

// Share shows the marks alone, which say nothing without their guesses.
func (rules) Share(final state, v games.Viewer) string {
	sc, rows := newScreen(final, v), final.Hunts[0].Rows
	if len(rows) == 0 {
		return ""
	}
	// A grid too large for a message skips the rows before its last.
	room := (maxWeight - 8) / (final.Rule.Slots + 1)
	lines := []string{"-# " + sc.summary()}
	for i, r := range rows {
		switch m := r.Marks; {
		case i < room-1, i == len(rows)-1:
			lines = append(lines, strings.Repeat(shareBlack, m.Black)+strings.Repeat(shareWhite, m.White)+
				strings.Repeat(shareNone, final.Rule.Slots-m.Black-m.White))
		case i == room-1:
			lines = append(lines, "…")
		}
	}
	return kit.Paragraph(append(lines, "-# "+sc.Printer.Sprintf("%s right place · %s wrong place", shareBlack, shareWhite))...)
}
