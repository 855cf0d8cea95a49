package connect4

import (
	"context"
	"slices"

	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/connect4/internal/solver"
	"github.com/parlor/parlor/games/kit"
)

const (
	// The most positions searched for a page, for one position of the game, and
	// for the length of a forced win.
	pageWork, positionWork, distanceWork = 3_000_000, 1_500_000, 200_000
	// clearlyBetter is the gap between two estimates that is worth a remark.
	clearlyBetter = 30
)

// analysis is what could be proven about a game. To the coach, a position is the
// number of moves that lead to it.
type analysis struct {
	state
	printer *message.Printer
	// choices has an entry for the position after each number of moves.
	choices []solver.Choice
	// depth is how far estimates look.
	depth int
}

// Review has a summary, and then a page for each move.
func (r rules) Review(ctx context.Context, final state, page int, v games.Viewer) (games.View, int) {
	page = max(0, min(page, len(final.Moves)))
	a := analysis{state: final, printer: v.Printer, choices: make([]solver.Choice, len(final.Moves)+1), depth: expertDepth}
	s, ok := r.solvers.borrow(ctx)
	if ok {
		defer r.solvers.giveBack(s)
	}
	// Working back from the end, each proof shortens the next. Every page does
	// the same work in the same order, so the pages agree.
	for n := len(final.Moves); n >= max(0, page-1); n-- {
		a.choices[n] = a.solve(ctx, s, n)
	}
	if ctx.Err() != nil {
		a.depth = mediumDepth
	}
	steps := make([]kit.Step[int], len(final.Moves))
	for n := range steps {
		steps[n] = kit.Step[int]{Before: n, After: n + 1, Seat: a.mover(n), Move: moveOf(a.column(n))}
	}
	coach := kit.Coach[int]{
		Symbols: discs[:], Remark: a.remark,
		Name:    keycap,
		Diagram: func(n int, better games.Move) games.View { return games.View{Text: a.board(v, n, better)} },
		Evaluate: func(n int) kit.Outlook {
			if n == page && page > 0 {
				return a.outlook(ctx, s, n)
			}
			return a.outlook(ctx, nil, n)
		},
	}
	return coach.Review(ctx, steps, len(steps), page, v)
}

// solve finds the value after n moves. Without a solver it proves what is plain.
func (a analysis) solve(ctx context.Context, s *solver.Solver, n int) solver.Choice {
	p := a.after(n)
	switch {
	case p.Lost():
		return solver.Choice{Value: solver.Loss, Proven: true}
	case p.Over():
		return solver.Choice{Value: solver.Draw, Proven: true}
	case len(p.Wins()) > 0:
		return solver.Choice{Column: p.Wins()[0], Value: solver.Win, Proven: true}
	case n < len(a.Moves) && a.choices[n+1].Proven && a.choices[n+1].Value == solver.Loss:
		return solver.Choice{Column: a.column(n), Value: solver.Win, Proven: true}
	}
	if choice, found := book().Find(p); found || s == nil {
		return choice
	}
	return s.Choose(ctx, p, p.Open(), max(0, min(positionWork, pageWork-s.Searched())))
}

// outlook says where best play leads after n moves, if that is proven. With a
// solver, it also looks for the move on which a win comes.
func (a analysis) outlook(ctx context.Context, s *solver.Solver, n int) kit.Outlook {
	position, choice := a.after(n), a.choices[n]
	if !choice.Proven {
		return kit.Outlook{}
	}
	o := kit.Outlook{Leader: games.NoSeat, Proven: true}
	if !position.Over() {
		o.Best = moveOf(choice.Column)
	}
	if choice.Value == solver.Draw {
		return o
	}
	// next is the winner's next move.
	next := n
	if choice.Value == solver.Loss {
		next++
	}
	o.Leader = a.mover(next)
	if s != nil && !position.Over() {
		if score, ok := s.Score(ctx, position, distanceWork); ok {
			o.WinsOn = 2*(solver.Cells/2-max(score, -score)) + next%2 + 1
		}
	}
	return o
}

// remark comments on a move that is not a proven mistake.
func (a analysis) remark(step kit.Step[int]) kit.Remark {
	n, p := step.Before, a.printer
	position, played, solved := a.after(n), a.column(n), a.choices[n].Proven && a.choices[n+1].Proven
	var r kit.Remark
	if !solved {
		ratings := solver.Rate(position, a.depth)
		own := slices.IndexFunc(ratings, func(r solver.Rating) bool { return r.Column == played })
		if gap := ratings[0].Worth - ratings[own].Worth; gap >= clearlyBetter {
			r.Better, r.Cost = moveOf(ratings[0].Column), gap
		}
	}
	switch wins, safe := position.Wins(), position.Safe(); {
	case slices.Contains(wins, played):
		r.Text = p.Sprintf("That made four in a row.")
	case len(wins) > 0:
		r.Text = p.Sprintf("Column %d would have won at once.", wins[0]+1)
	case len(safe) > 0 && !slices.Contains(safe, played):
		r.Text = p.Sprintf("That allowed a win at once, which column %d would have put off.", safe[0]+1)
		// A side that was losing all along may still have overlooked the four that ended it.
		if solved && n == len(a.Moves)-2 && a.position().Lost() {
			r.Better, r.Cost = moveOf(safe[0]), 1
		}
	case r.Better != "":
		r.Text = p.Sprintf("By estimate, column %s looks stronger.", r.Better)
	case !solved:
		r.Text = p.Sprintf("By estimate, that is a reasonable move.")
	case a.choices[n].Value == solver.Win:
		r.Text = betterMark + " " + p.Sprintf("That keeps the win.")
	case a.choices[n].Value == solver.Draw:
		r.Text = betterMark + " " + p.Sprintf("That holds the draw.")
	default:
		r.Text = p.Sprintf("Every column loses to best play.")
	}
	return r
}
