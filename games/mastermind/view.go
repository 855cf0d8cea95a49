package mastermind

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/mastermind/internal/code"
	"github.com/parlor/parlor/internal/chat/markup"
	"github.com/parlor/parlor/internal/locale"
)

func (rules) View(s state, v games.Viewer) games.View {
	sc := newScreen(s, v)
	if s.Role == duel && v.Private && v.Draft == peekCode {
		return games.View{Text: cmp.Or(sc.ownCode(), sc.Printer.Sprintf("You have not set a code in this duel."))}
	}
	if sc.unfolded() {
		return games.View{Text: sc.unfold(sc.page().sections), Rows: sc.foldRow()}
	}
	rows := sc.controls(sc.crowded())
	text, _ := sc.fit(sc.page(), sc.linesAbove(rows))
	return games.View{Text: text, Rows: rows}
}

// crowded says whether the board has to fold guesses away, drawn or plain. The controls
// must be the same for both, since the pieces may arrive between two clicks.
func (sc screen) crowded() bool {
	if sc.End != "" || len(sc.Hunts[0].Rows) < 2 {
		return false
	}
	lines := sc.linesAbove(sc.controls(false))
	for _, sc.Pieces = range []map[string]string{nil, pieces.longest} {
		if _, folded := sc.fit(sc.page(), lines); folded {
			return true
		}
	}
	return false
}

// linesAbove is the room for text on a screen with these controls and the host's.
func (sc screen) linesAbove(rows []games.Row) int {
	n, quits := len(rows), false
	for _, row := range rows {
		labels := 0
		for _, b := range row.Buttons {
			labels, quits = labels+markup.Length(b.Label)+buttonPadding, quits || b.Action == games.Quit
		}
		if row.Menu == "" && labels > rowColumns {
			n++
		}
	}
	return screenLines - rowLines*either(quits, n, n+1) - either(sc.Role == duel, lineupLines, 0)
}

func (sc screen) page() page {
	b := sc.Hunts[0]
	p := page{summary: "-# " + sc.summary(), above: []string{sc.panel()}, legend: sc.legend()}
	only := []section{{entries: sc.withOpenRow(0), cover: &cover{b.Code}, spare: sc.End == ""}}
	switch sc.Role {
	case duel:
		p.sections, p.below = sc.duelSections(), sc.duelStatus()
		if sc.End == "" {
			// Below the guesses, the own code would look like the answer to the latest one.
			p.above = append(p.above, sc.ownCode())
		}
	case codemaker:
		p.sections, p.below = only, sc.markingStatus()
	default:
		p.sections, p.below = only, sc.guessingStatus()
		if sc.End == "" && sc.Role == codebreaker && sc.canCall() {
			p.below = append(p.below, "-# "+sc.Printer.Sprintf("Press Error as soon as no code fits every hint: too early or too late loses."))
		}
		if b.Code != 0 && sc.End == "" {
			p.above = append(p.above, sc.reveal(sc.Printer.Sprintf("The code, hidden from the bot:"), b.Code))
		}
	}
	return p
}

// summary lists the settings.
func (sc screen) summary() string {
	r := sc.Rule
	parts := []string{
		either(r.Blanks, sc.Printer.Sprintf("%d slots, at least %d coloured", r.Slots, code.MinColored), locale.Count(sc.Printer, r.Slots, "%d peg", "%d pegs", r.Slots)),
		locale.Count(sc.Printer, r.Colors, "%d colour", "%d colours", r.Colors),
		either(r.Fixed, sc.Printer.Sprintf("in panel order"), sc.Printer.Sprintf("any order")),
		either(r.Limit > 1, sc.Printer.Sprintf("each at most %d times", r.Limit), either(r.Limit == 1, sc.Printer.Sprintf("no repeats"), sc.Printer.Sprintf("any repeats"))),
	}
	if sc.Lying {
		parts = append(parts, sc.Printer.Sprintf("hints may lie"))
	}
	return strings.Join(parts, " · ")
}

// panel shows the pegs in order, on lines that a phone does not wrap, to someone who is
// to choose among them and has no keypad.
func (sc screen) panel() string {
	if sc.End != "" || sc.drafting() || sc.begun() && !sc.entering() {
		return ""
	}
	pegs := sc.Rule.Panel()
	if sc.Display == games.ShowDigits {
		var digits []string
		for _, p := range pegs {
			digits = append(digits, p.String())
		}
		return sc.Printer.Sprintf("Panel: `%s`", strings.Join(digits, " "))
	}
	perLine := either(len(pegs) > either(sc.drawn(), 8, 6), (len(pegs)+1)/2, len(pegs))
	var b strings.Builder
	for i, p := range pegs {
		if i > 0 {
			b.WriteString(either(i%perLine == 0, "\n", " "))
		}
		// Whoever types a guess needs the digits, whatever the display.
		b.WriteString(either(sc.drawn(), sc.Piece(pieces.loose[games.ShowBoth][p]), looks[p].emoji+p.String()))
	}
	return b.String()
}

// legendRows is the number of guesses after which the marks need no more explaining.
const legendRows = 3

// legend goes above the record, so that a phone shows the latest guesses and
// the keys together.
func (sc screen) legend() string {
	if sc.End != "" || sc.phase() == settingCodes || sc.phase() == pickingTrial || len(sc.Hunts[0].Rows)-sc.Given >= legendRows {
		return ""
	}
	legend := "-# " + either(sc.drawn(),
		sc.Printer.Sprintf("Black: right place. White: wrong place."), sc.Printer.Sprintf("Black (B): right place. White (W): wrong place."))
	if sc.Given > 0 {
		legend += " " + sc.Printer.Sprintf("Guesses in brackets were given.")
	}
	return legend
}

// withOpenRow lists a hunt's entries, and then the guess that is being built
// or awaits its marks.
func (sc screen) withOpenRow(index int) []entry {
	b := sc.Hunts[index]
	entries, open := sc.entries(b), entry{number: len(b.Rows) + 1, guess: b.Pending}
	switch {
	case sc.drafting() && (sc.Role != duel || sc.Seat == games.Seat(index)):
		open.guess, open.open = sc.draft(), true
	case b.Pending == 0 || sc.End != "":
		return entries
	case sc.Role == codemaker:
		// The guess to look at is the one to mark.
		entries = append(entries, open)
		return lightOnly(entries, len(entries)-1)
	}
	return append(entries, open)
}

func lightOnly(entries []entry, index int) []entry {
	for i := range entries {
		entries[i].lit = i == index
	}
	return entries
}

// latest spells out the hint that a hunt was last given.
func (sc screen) latest(b hunt) string {
	if len(b.Rows) == 0 || b.Solved {
		return ""
	}
	return sc.Printer.Sprintf("Guess %d earned **%s**.", len(b.Rows), sc.spell(b.allHints()[len(b.Rows)-1].Marks))
}

// instructions says how to make the next guess, and how many are left.
func (sc screen) instructions(b hunt) string {
	var how string
	switch {
	case sc.drafting() && sc.Input == games.UseTyping:
		how = sc.Printer.Sprintf("Pick %d pegs, or type `/guess %s`.", sc.Rule.Slots, example(sc.Rule))
	case sc.drafting():
		how = locale.Count(sc.Printer, sc.Rule.Slots, "Pick %d peg.", "Pick %d pegs.", sc.Rule.Slots)
	case sc.Input == games.UseTyping:
		how = sc.Printer.Sprintf("Type a guess, such as `/guess %s`.", example(sc.Rule))
	default:
		how = sc.Printer.Sprintf("Press Guess, or type `/guess %s`.", example(sc.Rule))
	}
	if n := maxGuesses - len(b.Rows); n > 1 {
		return locale.Count(sc.Printer, n, "%d guess left.", "%d guesses left.", n) + " " + how
	}
	return sc.Printer.Sprintf("This is the last guess.") + " " + how
}

// guessingStatus is the text under the record of a game against the bot's code.
func (sc screen) guessingStatus() []string {
	b := sc.Hunts[0]
	var lines []string
	switch sc.End {
	case "":
		if sc.Corrected == len(b.Rows) && sc.Corrected > 0 {
			lines = append(lines, sc.Printer.Sprintf("**Error, rightly called.** The false hints are corrected, and the rest will be true."))
		}
		if len(b.Rows) == 0 {
			lines = append(lines, sc.Printer.Sprintf("The code is set."))
		}
		lines = append(lines, sc.latest(b))
		if sc.Role != watch {
			lines = append(lines, sc.instructions(b))
		}
		return lines
	case solved:
		lines = append(lines, sc.brokenIn(len(b.Rows)))
	case exhausted:
		lines = append(lines, sc.Printer.Sprintf("All %d guesses are used.", maxGuesses))
	case tooEarly:
		lines = append(lines, sc.show(sc.Printer.Sprintf("**Error was called too early.** This code still fitted every hint:"), sc.Witness))
	case tooLate:
		lines = append(lines, sc.Printer.Sprintf("**Error was called too late.** The call was due after guess %d, when no code fitted any more.", sc.Due))
	}
	if b.Code == 0 {
		return lines
	}
	if sc.Lying {
		lines = append(lines, sc.falseHints(b))
	}
	return append(lines, sc.reveal(sc.Printer.Sprintf("The code was:"), b.Code))
}

func (sc screen) brokenIn(guesses int) string {
	if guesses == 1 {
		return sc.Printer.Sprintf("**Broken at the first guess!**")
	}
	return locale.Count(sc.Printer, guesses, "**Broken in %d guess!**", "**Broken in %d guesses!**", guesses)
}

// falseHints names the rows whose marks were not those of the code.
func (sc screen) falseHints(b hunt) string {
	var numbers []int
	for i, e := range sc.entries(b) {
		if e.told != nil {
			numbers = append(numbers, i+1)
		}
	}
	switch {
	case len(numbers) == 0:
		return sc.Printer.Sprintf("Every hint was true.")
	case sc.Role == codemaker && len(numbers) == 1:
		return sc.Printer.Sprintf("The marks for guess %d were wrong.", numbers[0])
	case sc.Role == codemaker:
		return sc.Printer.Sprintf("The marks for guesses %s were wrong.", sc.list(numbers))
	case len(numbers) == 1:
		return sc.Printer.Sprintf("Hint %d was false.", numbers[0])
	}
	return sc.Printer.Sprintf("Hints %s were false.", sc.list(numbers))
}

// list joins two or more numbers.
func (sc screen) list(numbers []int) string {
	var head []string
	for _, n := range numbers[:len(numbers)-1] {
		head = append(head, strconv.Itoa(n))
	}
	return sc.Printer.Sprintf("%s and %d", locale.List(head), numbers[len(numbers)-1])
}

// markingStatus is the text under the record of a game against the player's code.
func (sc screen) markingStatus() []string {
	b := sc.Hunts[0]
	number := len(b.Rows) + 1
	switch sc.phase() {
	case pickingTrial:
		return []string{sc.Printer.Sprintf("The bot takes over a game that is under way. At which guess does it start? You then enter the earlier ones.")}
	case recalling:
		if sc.drafting() {
			return []string{sc.Printer.Sprintf("Enter earlier guess %d of %d: pick %d pegs, then Submit.", number, sc.Given, sc.Rule.Slots)}
		}
		return []string{sc.Printer.Sprintf("Enter earlier guess %d of %d and its marks, such as `/move %s 1 0`.", number, sc.Given, example(sc.Rule))}
	case guessing:
		return []string{sc.latest(b), either(number == 1, sc.Printer.Sprintf("Think of a code, and keep it in your head."), "")}
	case marking:
		lines := []string{sc.latest(b), sc.Printer.Sprintf("The bot guesses `%s`.", b.Pending)}
		if number <= sc.Given {
			lines[1] = sc.Printer.Sprintf("What did `%s` earn?", b.Pending)
		} else if number == 1 {
			lines[0] = sc.Printer.Sprintf("Think of a code, and keep it in your head.")
		}
		return append(lines, sc.Printer.Sprintf("Pick its marks, or type black and white, such as `/move 1 0`."))
	case confirming:
		return []string{sc.Printer.Sprintf("**Is `%s` your code?** Blanks earn no marks, so the marks alone do not tell.", b.Pending)}
	case revealing:
		return []string{sc.contradiction(b), sc.Printer.Sprintf("Enter your code, and the bot will show which marks were wrong. Or take marks back, and play on.")}
	}
	switch {
	case sc.Stuck && b.Code == 0:
		return []string{sc.contradiction(b)}
	case sc.Stuck:
		return []string{sc.reveal(sc.Printer.Sprintf("**The marks contradict the code**, which was:"), b.Code), sc.falseHints(b)}
	case sc.End == solved:
		return []string{sc.brokenIn(len(b.Rows)), sc.reveal(sc.Printer.Sprintf("The code was:"), b.Code)}
	case sc.End == exhausted:
		return []string{sc.Printer.Sprintf("All %d guesses are used.", maxGuesses)}
	}
	return nil
}

func (sc screen) contradiction(b hunt) string {
	n := len(b.Rows)
	return sc.Printer.Sprintf("**The marks contradict each other.** No code fits once guess %d earns %s.", n, sc.spell(b.Rows[n-1].Marks))
}

// name returns a seat's name, unless two as long would crowd out the largest duel.
func (sc screen) name(seat games.Seat) string {
	if int(seat) < len(sc.Names) && markup.Length(sc.Names[seat]) <= maxName {
		return sc.Names[seat]
	}
	return sc.Printer.Sprintf("Side %d", int(seat)+1)
}

// duelSections puts the viewer's own record last, next to the controls.
func (sc screen) duelSections() []section {
	if sc.phase() == settingCodes {
		return nil
	}
	var sections []section
	for _, seat := range either(sc.Seat == 0, []games.Seat{1, 0}, []games.Seat{0, 1}) {
		b, name := sc.Hunts[seat], sc.name(seat)
		s := section{entries: sc.withOpenRow(int(seat))}
		switch {
		case len(b.Rows) == 0 && sc.End == "" && sc.drawn():
			s.heading, s.cover = sc.Printer.Sprintf("%s guesses:", name), &cover{}
			if len(s.entries) == 0 {
				s.entries = []entry{{number: 1}}
			}
		case b.Solved:
			s.heading = sc.Printer.Sprintf("%s broke the code.", name)
		case len(b.Rows) > 0:
			s.heading = sc.Printer.Sprintf("%s last earned **%s**.", name, sc.spell(b.Rows[len(b.Rows)-1].Marks))
		case len(s.entries) > 0:
			s.heading = sc.Printer.Sprintf("%s guesses:", name)
		}
		if sc.End != "" && !b.Solved && b.Code != 0 {
			s.footing = sc.show(sc.Printer.Sprintf("The code was:"), b.Code)
		}
		sections = append(sections, s)
	}
	return sections
}

// ownCode reminds a duellist of their code, where it has not been redacted.
func (sc screen) ownCode() string {
	if sc.Seat == games.NoSeat || sc.Hunts[1-sc.Seat].Code == 0 {
		return ""
	}
	caption, c := sc.Printer.Sprintf("Your code is:"), sc.Hunts[1-sc.Seat].Code
	// Beside the keypad there is no room for a second line.
	if line := sc.show(caption, c); !sc.drafting() || !strings.Contains(line, "\n") {
		return line
	}
	return caption + " `" + c.String() + "`"
}

func (sc screen) duelStatus() []string {
	if sc.End != "" {
		return sc.duelEnd()
	}
	var lines []string
	if sc.phase() == settingCodes {
		for seat := range games.Seat(2) {
			if sc.Hunts[1-seat].Set {
				lines = append(lines, sc.Printer.Sprintf("🔒 %s has set a code.", sc.name(seat)))
			}
		}
	} else if !sc.begun() {
		lines = append(lines, sc.Printer.Sprintf("🔒 Both codes are set. The guesses of a round are revealed together."))
	}
	switch {
	case !sc.acts():
		return append(lines, sc.Printer.Sprintf("Waiting for the other side."))
	case sc.phase() == settingCodes:
		return append(lines, sc.Printer.Sprintf("Set a secret code for the other side to break. The first to break the other's wins."))
	}
	return append(lines, sc.instructions(sc.Hunts[0]))
}

func (sc screen) duelEnd() []string {
	var lines []string
	switch {
	case sc.End == exhausted:
		lines = append(lines, sc.Printer.Sprintf("Neither code was broken in %d guesses.", maxGuesses))
	case sc.Hunts[0].Solved && sc.Hunts[1].Solved:
		lines = append(lines, sc.Printer.Sprintf("Both codes fell in the same round."))
	}
	if sc.begun() && slices.ContainsFunc(sc.Hunts, func(b hunt) bool { return !b.Solved && b.Code == 0 }) {
		lines = append(lines, "-# "+sc.Printer.Sprintf("Review shows an unbroken code, in private."))
	}
	return lines
}
