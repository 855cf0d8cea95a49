package connect4

import (
	"context"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/connect4/internal/solver"
)

const (
	// The most positions searched for a page, for one position of the game, and
	// for the length of a forced win.
	pageWork, positionWork, distanceWork = 3_000_000, 1_500_000, 200_000
	// clearlyBetter is the gap between two estimates that is worth a remark.
	clearlyBetter = 30
	// listedMistakes is how many of the last mistakes a summary names.
	listedMistakes = 5
)

// analysis is what could be proven about a game.
type analysis struct {
	state
	viewer games.Viewer
	// choices has an entry for the position after each number of moves.
	choices []solver.Choice
	// depth is how far estimates look.
	depth int
}

// Review has a summary, and then a page for each move.
func (r rules) Review(ctx context.Context, final state, page int, v games.Viewer) (games.View, int) {
	page = max(0, min(page, len(final.Moves)))
	a := analysis{state: final, viewer: v, choices: make([]solver.Choice, len(final.Moves)+1)}
	s, ok := r.solvers.borrow(ctx)
	if ok {
		defer r.solvers.giveBack(s)
	}
	// Working back from the end, each proof shortens the next. Every page does
	// the same work in the same order, so the pages agree.
	for n := len(final.Moves); n >= max(0, page-1); n-- {
		a.choices[n] = a.solve(ctx, s, n)
	}
	if a.depth = expertDepth; ctx.Err() != nil {
		a.depth = mediumDepth
	}
	if page == 0 {
		return games.View{Text: a.summary()}, len(final.Moves) + 1
	}
	heading := v.Printer.Sprintf("**Move %d of %d:** %s played column **%d**.", page, len(final.Moves), a.player(page-1), a.column(page-1)+1)
	text := strings.Join([]string{heading, final.board(page), a.verdict(page - 1), a.outlook(ctx, s, page)}, "\n")
	return games.View{Text: strings.TrimSpace(text)}, len(final.Moves) + 1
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

// player names who makes a move, counted from 0.
func (a analysis) player(move int) string {
	return discs[a.mover(move)] + " " + a.viewer.Names[a.mover(move)]
}

func (a analysis) solved(move int) bool { return a.choices[move].Proven && a.choices[move+1].Proven }

// mistake says how a move is proven to have lost value, or is empty.
func (a analysis) mistake(move int) string {
	before, after, p := a.choices[move], -a.choices[move+1].Value, a.viewer.Printer
	switch {
	case !a.solved(move), after == before.Value:
		return ""
	case before.Value == solver.Draw:
		return p.Sprintf("That threw away a draw: column %d would have held it.", before.Column+1)
	case after == solver.Draw:
		return p.Sprintf("That turned a win into a draw: column %d would have won.", before.Column+1)
	}
	return p.Sprintf("That turned a win into a loss: column %d would have won.", before.Column+1)
}

// estimate returns the column that looks best, and its lead over the one played.
func (a analysis) estimate(move int) (column, gap int) {
	ratings := solver.Rate(a.after(move), a.depth)
	played := slices.IndexFunc(ratings, func(r solver.Rating) bool { return r.Column == a.column(move) })
	return ratings[0].Column, ratings[0].Worth - ratings[played].Worth
}

func (a analysis) verdict(move int) string {
	position, p := a.after(move), a.viewer.Printer
	switch wins, safe := position.Wins(), position.Safe(); {
	case slices.Contains(wins, a.column(move)):
		return p.Sprintf("That made four in a row.")
	case a.mistake(move) != "":
		return "❌ " + a.mistake(move)
	case len(wins) > 0:
		return p.Sprintf("Column %d would have won at once.", wins[0]+1)
	case len(safe) > 0 && !slices.Contains(safe, a.column(move)):
		return p.Sprintf("That allowed a win at once, which column %d would have put off.", safe[0]+1)
	case !a.solved(move):
		if better, gap := a.estimate(move); gap >= clearlyBetter {
			return p.Sprintf("By estimate, column %d looks stronger.", better+1)
		}
		return p.Sprintf("By estimate, that is a reasonable move.")
	case a.choices[move].Value == solver.Win:
		return betterMark + " " + p.Sprintf("That keeps the win.")
	case a.choices[move].Value == solver.Draw:
		return betterMark + " " + p.Sprintf("That holds the draw.")
	}
	return p.Sprintf("Every column loses to best play.")
}

// outlook says where best play leads after n moves, if that is known.
func (a analysis) outlook(ctx context.Context, s *solver.Solver, n int) string {
	position, choice, p := a.after(n), a.choices[n], a.viewer.Printer
	if position.Over() || !choice.Proven {
		return ""
	}
	if choice.Value == solver.Draw {
		return p.Sprintf("With best play from here, it is a draw.")
	}
	// next is the winner's next move.
	next := n
	if choice.Value == solver.Loss {
		next++
	}
	if s != nil {
		if score, ok := s.Score(ctx, position, distanceWork); ok {
			last := 2*(solver.Cells/2-max(score, -score)) + next%2
			return p.Sprintf("With best play from here, %s wins on move %d.", a.player(next), last+1)
		}
	}
	return p.Sprintf("With best play from here, %s wins.", a.player(next))
}

func (a analysis) played(move int) string {
	return a.viewer.Printer.Sprintf("Move %d: %s played column %d.", move+1, a.player(move), a.column(move)+1)
}

func (a analysis) summary() string {
	p := a.viewer.Printer
	var mistakes, unsolved []int
	for move := range len(a.Moves) {
		if a.mistake(move) != "" {
			mistakes = append(mistakes, move)
		}
		if !a.solved(move) {
			unsolved = append(unsolved, move)
		}
	}
	var lines []string
	// A mistake of the winner's must have been outdone by a later, unsolved one.
	if n := len(mistakes); n > 0 && !a.byWinner(mistakes[n-1]) {
		last := mistakes[n-1]
		lines = []string{p.Sprintf("**The turning point**, before move %d:", last+1), a.grid(last) + keys(a.choices[last].Column, betterMark)}
	} else {
		lines = a.suspect(unsolved)
	}
	for _, move := range slices.Backward(mistakes[max(0, len(mistakes)-listedMistakes):]) {
		lines = append(lines, a.played(move)+" "+a.mistake(move))
	}
	if earlier := len(mistakes) - listedMistakes; earlier > 0 {
		lines = append(lines, p.Sprintf("Earlier mistakes, shown on their own pages: %d.", earlier))
	}
	if len(unsolved) > 0 {
		lines = append(lines, "-# "+p.Sprintf("Moves with only an estimate: %d of %d. The rest are solved exactly.", len(unsolved), len(a.Moves)))
	}
	return strings.Join(lines, "\n")
}

func (a analysis) byWinner(move int) bool {
	return a.position().Lost() && a.mover(move) == a.mover(len(a.Moves)-1)
}

// lastChance sums up a game in which no move changed the outlook. Its loser may
// still have overlooked the four that ended it.
func (a analysis) lastChance() []string {
	p := a.viewer.Printer
	if move := len(a.Moves) - 2; a.position().Lost() {
		if safe := a.after(move).Safe(); len(safe) > 0 {
			return []string{
				p.Sprintf("**The last chance**, before move %d:", move+1), a.grid(move) + keys(safe[0], betterMark),
				a.played(move) + " " + a.verdict(move),
			}
		}
	}
	return []string{a.board(len(a.Moves)), p.Sprintf("No turning point was found.")}
}

// suspect sums up a game with no proven turning point, by the unsolved move that
// looks worst among those of a side that did not win.
func (a analysis) suspect(unsolved []int) []string {
	p := a.viewer.Printer
	worst, better, widest := -1, 0, clearlyBetter-1
	for _, move := range unsolved {
		if a.byWinner(move) {
			continue
		}
		if column, gap := a.estimate(move); gap > widest {
			worst, better, widest = move, column, gap
		}
	}
	if worst < 0 {
		return a.lastChance()
	}
	return []string{
		p.Sprintf("**The likely turning point**, before move %d:", worst+1), a.grid(worst) + keys(better, betterMark),
		a.played(worst) + " " + p.Sprintf("By estimate, column %d looks stronger.", better+1),
	}
}
