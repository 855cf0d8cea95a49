package kit

import (
	"context"
	"slices"

	"github.com/parlor/parlor/games"
)

// listedMistakes is how many of the last mistakes fit under the largest diagram.
const listedMistakes = 4

// Coach reviews a round of a game in which seats take turns. P stands for a
// position: a pointer to one, say, or the number of moves that lead to it.
type Coach[P comparable] struct {
	// Symbols has an emoji for each seat.
	Symbols []string
	// Evaluate judges a position, once for each page that needs it. It should give
	// every position the same work, so that the pages agree.
	Evaluate func(P) Outlook
	// Diagram draws a position without controls, and points out a move unless that is empty.
	Diagram func(position P, better games.Move) games.View

	// Play, if set, lets the coach check an estimated best move by making it.
	Play func(P, games.Move) P
	// Name, if set, is how a sentence names a move. Otherwise the move is in bold.
	Name func(games.Move) string
	// Remark, if set, comments on a move in which the coach finds no mistake.
	Remark func(Step[P]) Remark
}

// Step is a move that was made.
type Step[P comparable] struct {
	Before, After P
	Seat          games.Seat
	Move          games.Move
}

// Outlook is where a position leads. The zero value says that nothing is known.
type Outlook struct {
	// Best is the move to make. It is empty once the round is over.
	Best games.Move
	// Leader wins with best play, or has won. It is [games.NoSeat] if nobody does.
	Leader games.Seat
	// Proven is set unless this is an estimate.
	Proven bool
	// WinsOn, if known, is the number of the round's move on which the leader wins.
	WinsOn int
}

// Remark is a game's own comment on a move.
type Remark struct {
	// Text is whole sentences, printed for the viewer.
	Text string
	// Better, if set, would have been stronger, by a Cost above 0 on any scale. Where
	// no mistake decided the round, the summary shows the costliest such move.
	Better games.Move
	Cost   int
}

// worth is 1, 0 or -1 as a seat stands to win, draw or lose.
func (o Outlook) worth(seat games.Seat) int {
	switch o.Leader {
	case seat:
		return 1
	case games.NoSeat:
		return 0
	}
	return -1
}

// Review draws a page for [games.Reviewer]: first a summary with the turning
// point, and then a page for each step. Final is the position that ended the round.
func (c Coach[P]) Review(ctx context.Context, steps []Step[P], final P, page int, v games.Viewer) (view games.View, pages int) {
	r := review[P]{Coach: c, steps: steps, viewer: v, outlooks: map[P]Outlook{}}
	if page = min(page, len(steps)); page > 0 {
		view = r.movePage(page - 1)
	} else {
		view = r.summary(final)
	}
	for _, o := range r.outlooks {
		if !o.Proven && ctx.Err() != nil {
			view.Text = Paragraph(view.Text, "-# "+v.Printer.Sprintf("The analysis ran out of time, so this is a rough estimate."))
			break
		}
	}
	return view, 1 + len(steps)
}

// Unreplayable draws the only page of a review whose moves today's rules no longer accept.
func (c Coach[P]) Unreplayable(final P, v games.Viewer) (view games.View, pages int) {
	view = c.Diagram(final, "")
	view.Text = Paragraph(view.Text, v.Printer.Sprintf("The moves of this game can no longer be replayed. This is how it ended."))
	return view, 1
}

// review is the work on one page. Its methods count steps from 0.
type review[P comparable] struct {
	Coach[P]
	steps    []Step[P]
	viewer   games.Viewer
	outlooks map[P]Outlook
}

func (r review[P]) outlook(position P) Outlook {
	o, known := r.outlooks[position]
	if !known {
		o = r.Evaluate(position)
		r.outlooks[position] = o
	}
	return o
}

func (r review[P]) name(move games.Move) string {
	if r.Name != nil {
		return r.Name(move)
	}
	return "**" + string(move) + "**"
}

func (r review[P]) player(seat games.Seat) string {
	if int(seat) < len(r.viewer.Names) {
		return r.viewer.Symbol(r.Symbols[seat]) + " " + r.viewer.Names[seat]
	}
	return r.viewer.Symbol(r.Symbols[seat])
}

func (r review[P]) solved(n int) bool {
	return r.outlook(r.steps[n].After).Proven && r.outlook(r.steps[n].Before).Proven
}

// mistake says what a step threw away, and which move was better. It is empty if nothing was.
func (r review[P]) mistake(n int) Remark {
	step := r.steps[n]
	after, before := r.outlook(step.After), r.outlook(step.Before)
	could, got := before.worth(step.Seat), after.worth(step.Seat)
	if before.Best == "" || before.Best == step.Move || after == (Outlook{}) || got >= could {
		return Remark{}
	}
	// A search one move further on sees further, and may find that the best move
	// was no better after all.
	if r.Play != nil && !before.Proven {
		could = min(could, r.outlook(r.Play(step.Before, before.Best)).worth(step.Seat))
	}
	p, better, remark := r.viewer.Printer, r.name(before.Best), Remark{Better: before.Best}
	switch solved := r.solved(n); {
	case got >= could:
		return Remark{}
	case !solved && could > 0:
		remark.Text = p.Sprintf("By estimate, that let a win slip: %s looks stronger.", better)
	case !solved:
		remark.Text = p.Sprintf("By estimate, that gave the game away: %s looks stronger.", better)
	case could == 0:
		remark.Text = p.Sprintf("That threw away a draw: %s would have held it.", better)
	case got == 0:
		remark.Text = p.Sprintf("That turned a win into a draw: %s would have won.", better)
	default:
		remark.Text = p.Sprintf("That turned a win into a loss: %s would have won.", better)
	}
	return remark
}

func (r review[P]) movePage(n int) games.View {
	p, step, mistake := r.viewer.Printer, r.steps[n], r.mistake(n)
	comment := mistake.Text
	if comment == "" && r.Remark != nil {
		comment = r.Remark(step).Text
	}
	view := r.Diagram(step.After, mistake.Better)
	heading := p.Sprintf("**Move %d of %d:** %s played %s.", n+1, len(r.steps), r.player(step.Seat), r.name(step.Move))
	view.Text = Paragraph(heading, view.Text, comment, r.prospect(r.outlook(step.After)))
	return view
}

func (r review[P]) prospect(o Outlook) string {
	switch p := r.viewer.Printer; {
	case o.Best == "":
		return ""
	case !o.Proven && o.Leader == games.NoSeat:
		return p.Sprintf("By estimate, it is still open.")
	case !o.Proven:
		return p.Sprintf("By estimate, %s is winning.", r.viewer.Symbol(r.Symbols[o.Leader]))
	case o.Leader == games.NoSeat:
		return p.Sprintf("With best play from here, it is a draw.")
	case o.WinsOn > 0:
		return p.Sprintf("With best play from here, %s wins on move %d.", r.player(o.Leader), o.WinsOn)
	default:
		return p.Sprintf("With best play from here, %s wins.", r.viewer.Symbol(r.Symbols[o.Leader]))
	}
}

// line tells of a step in a summary.
func (r review[P]) line(n int, comment string) string {
	return r.viewer.Printer.Sprintf("Move %d: %s played %s.", n+1, r.player(r.steps[n].Seat), r.name(r.steps[n].Move)) + " " + comment
}

func (r review[P]) summary(final P) games.View {
	p := r.viewer.Printer
	var (
		mistakes []int
		lines    []string
		unsolved int
	)
	// From the end, where the round was decided and positions are cheap, in case time runs out.
	for n := range slices.Backward(r.steps) {
		if !r.solved(n) {
			unsolved++
		}
		if mistake := r.mistake(n); mistake.Text != "" {
			mistakes, lines = append(mistakes, n), append(lines, r.line(n, mistake.Text))
		}
	}
	if earlier := len(lines) - listedMistakes; earlier > 0 {
		lines = append(lines[:listedMistakes], p.Sprintf("Earlier mistakes, shown on their own pages: %d.", earlier))
	}
	if unsolved > 0 {
		lines = append(lines, "-# "+p.Sprintf("Moves with only an estimate: %d of %d. The rest are solved exactly.", unsolved, len(r.steps)))
	}

	view, found := r.turningPoint(mistakes)
	if !found {
		var verdict string
		switch {
		case len(r.steps) == 0:
			verdict = p.Sprintf("The game ended before its first move.")
		case len(mistakes) > 0:
			verdict = p.Sprintf("No turning point was found.")
		case unsolved > 0:
			verdict = p.Sprintf("By estimate, no single move threw the game away.")
		default:
			verdict = p.Sprintf("No move threw away a win or a draw.")
		}
		view = r.Diagram(final, "")
		view.Text = Paragraph(view.Text, verdict)
	}
	view.Text = Paragraph(view.Text, Paragraph(lines...))
	return view
}

func (r review[P]) byWinner(n int) bool {
	end := r.outlook(r.steps[len(r.steps)-1].After)
	return end.Proven && end.Best == "" && end.Leader == r.steps[n].Seat
}

// turningPoint draws the position before the move that decided the round. That is
// the last of the mistakes, which come latest first, unless the winner made it.
// Failing that, it is the move that the game's remarks find costliest.
func (r review[P]) turningPoint(mistakes []int) (view games.View, found bool) {
	p := r.viewer.Printer
	at, remark := 0, Remark{}
	decisive := len(mistakes) > 0 && !r.byWinner(mistakes[0])
	if decisive {
		at, remark.Better = mistakes[0], r.outlook(r.steps[mistakes[0]].Before).Best
	} else if r.Remark != nil {
		for n, step := range r.steps {
			if r.byWinner(n) || slices.Contains(mistakes, n) {
				continue
			}
			if other := r.Remark(step); other.Cost > remark.Cost {
				at, remark = n, other
			}
		}
	}
	if remark.Better == "" {
		return view, false
	}
	var heading, comment string
	switch solved := r.solved(at); {
	case !solved:
		heading = p.Sprintf("**The likely turning point**, before move %d:", at+1)
		if !decisive {
			comment = r.line(at, p.Sprintf("By estimate, %s looks stronger.", r.name(remark.Better)))
		}
	case decisive:
		heading = p.Sprintf("**The turning point**, before move %d:", at+1)
	default:
		heading, comment = p.Sprintf("**The last chance**, before move %d:", at+1), r.line(at, remark.Text)
	}
	view = r.Diagram(r.steps[at].Before, remark.Better)
	view.Text = Paragraph(heading, view.Text, comment)
	return view, true
}
