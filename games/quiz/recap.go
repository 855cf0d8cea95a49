package quiz

import (
	"context"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

// detail is how much of a question is shown with its answer.
type detail int

const (
	// brief is the last line, which has the answer. Most kinds have no other.
	brief detail = iota
	whole
	// explained adds the instruction.
	explained
)

// recap tells of the latest answers. The bot's turn is shown together with the move before
// it, so that may take two. The earlier is left out if it earned a move, since it was shown
// while that was picked, and a cell's question has the screen to itself.
func (s state) recap(v games.Viewer) string {
	now, latest := s.current(), len(s.Turns)-1
	if !now.answered() {
		latest--
	}
	if latest < 0 || !s.Turns[latest].answered() || now.asking() && now.Cell != 0 {
		return ""
	}
	if latest == 0 || s.Variant == secretX || !s.Turns[latest].finished() || s.Variant == teacher && s.Turns[latest-1].right() {
		return s.account(latest, v, explained)
	}
	// The player has seen the earlier question, so it is worth its height only to check a mistake.
	earlier, later := brief, explained
	if now.asking() {
		later = whole // or three questions would not fit a phone
	} else if s.Turns[latest-1].wrong() {
		earlier = whole
	}
	return kit.Paragraph(s.account(latest-1, v, earlier), s.account(latest, v, later))
}

// account tells of a turn that has a question: the answer given, what came of it, and the
// question with its right answer.
func (s state) account(n int, v games.Viewer, d detail) string {
	q := s.Turns[n].Question
	lines := q.Lines("**" + q.Spell(q.Right) + "**")
	switch d {
	case brief:
		lines = lines[len(lines)-1:]
	case explained:
		lines = slices.Insert(lines, 0, q.Instruction().In(v.Printer))
	}
	return strings.TrimSpace(s.verdict(n, v)+" "+s.consequence(n, v)) + "\n> -# " + strings.Join(lines, "\n> -# ")
}

func (s state) verdict(n int, v games.Viewer) string {
	t, p, name := s.Turns[n], v.Printer, v.Names[s.mover(n)]
	if !t.answered() {
		return p.Sprintf("%s gave no answer.", name)
	}
	// Either judgement is of the only choice.
	given := t.Question.Spell(t.Question.Choices[max(0, slices.Index(letters, t.Answer))])
	tick, bar := v.Piece(pieces.right), v.Piece(pieces.wrong)
	switch {
	case t.Answer == agree && t.right():
		return p.Sprintf("%s %s rightly agreed with **%s**.", tick, name, given)
	case t.Answer == agree:
		return p.Sprintf("%s %s fell for the bluff **%s**.", bar, name, given)
	case t.Answer == disagree && t.right():
		return p.Sprintf("%s %s saw through the bluff **%s**.", tick, name, given)
	case t.Answer == disagree:
		return p.Sprintf("%s %s wrongly doubted **%s**.", bar, name, given)
	case t.right():
		return p.Sprintf("%s %s rightly said **%s**.", tick, name, given)
	}
	return p.Sprintf("%s %s wrongly said **%s**.", bar, name, given)
}

// consequence says what became of a turn's cell, if it has one.
func (s state) consequence(n int, v games.Viewer) string {
	t, p := s.Turns[n], v.Printer
	switch owner := s.boardAfter(n + 1).owner(t.Cell); {
	case t.Cell == 0 || !t.answered():
		return ""
	case owner != games.NoSeat:
		return p.Sprintf("%s gets cell %d.", v.Symbol(symbols[owner]), t.Cell)
	case s.Variant == bluff:
		return p.Sprintf("A winning cell must be earned.")
	}
	return p.Sprintf("Cell %d stays free.", t.Cell)
}

// questionsPerPage keeps a page of the longest questions within a view's limit on emoji.
const questionsPerPage = 3

// Review lists the questions, under each seat's tally.
func (rules) Review(_ context.Context, s state, page int, v games.Viewer) (games.View, int) {
	var asked []int
	var right, answered [2]int
	for n, t := range s.Turns {
		if t.Question != nil {
			asked = append(asked, n)
		}
		if t.answered() {
			answered[s.mover(n)]++
		}
		if t.right() {
			right[s.mover(n)]++
		}
	}
	if asked == nil {
		return games.View{Text: v.Printer.Sprintf("No question was asked.")}, 1
	}
	var parts []string
	for seat := range answered {
		if answered[seat] > 0 {
			parts = append(parts, v.Printer.Sprintf("-# Right answers by %s: %d of %d.", v.Names[seat], right[seat], answered[seat]))
		}
	}
	pages := slices.Collect(slices.Chunk(asked, questionsPerPage))
	for _, n := range pages[max(0, min(page, len(pages)-1))] {
		parts = append(parts, s.account(n, v, explained))
	}
	return games.View{Text: kit.Paragraph(parts...)}, len(pages)
}
