package chess

import (
	"context"
	"strings"

	"github.com/corentings/chess/v2"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/chess/internal/engine"
	"github.com/parlor/parlor/games/kit"
)

const (
	// A review shares the work of reviewMoves of the expert's moves among a game's
	// positions, as if there were at least fewestPositions.
	reviewMoves, fewestPositions = 2, 30
	// In hundredths of a pawn: the lead that counts as winning, the least loss that
	// can be called a mistake, and the lead beyond which more makes no difference.
	winningLead, leastMistake, crushingLead = 300, 100, 1000
)

// Review is the coach's pages, and then the game as PGN.
func (r rules) Review(ctx context.Context, final state, page int, v games.Viewer) (games.View, int) {
	steps, ok := replay(final)
	pgn := final.pgnPages(v.Names)
	a := analysis{
		ctx: ctx, viewer: v, work: r.work * reviewMoves / max(len(steps), fewestPositions),
		found: map[*state]engine.Result{}, played: map[*state]kit.Step[*state]{}, advice: map[games.Move]engine.Result{},
	}
	coach := kit.Coach[*state]{Symbols: make([]string, 2), Evaluate: a.evaluate, Diagram: a.diagram, Remark: a.remark}
	for _, color := range []chess.Color{chess.White, chess.Black} {
		coach.Symbols[final.seat(color)] = symbol(v, color)
	}
	for _, step := range steps {
		a.played[step.Before] = step
	}
	var (
		view    games.View
		coached = 1 + len(steps)
	)
	switch {
	case page >= coached:
		part := min(page-coached, len(pgn)-1)
		heading := v.Printer.Sprintf("**The game as PGN**, part %d of %d:", part+1, len(pgn))
		if len(pgn) == 1 {
			heading = v.Printer.Sprintf("**The game as PGN**, for any chess program:")
		}
		view.Text = kit.Paragraph(heading, "```pgn", pgn[part], "```")
	case !ok:
		view, _ = coach.Unreplayable(&final, v)
	default:
		view, _ = coach.Review(ctx, steps, &final, page, v)
	}
	if page == 0 {
		view.Text = kit.Paragraph(view.Text, "-# "+v.Printer.Sprintf("The game's PGN is at the end of the review."))
	}
	return view, coached + len(pgn)
}

// replay returns a round's moves and marks, named with their numbers, or false if one is not legal.
func replay(final state) (steps []kit.Step[*state], ok bool) {
	now := new(newState(final.White, final.Grid != nil))
	for entry := range strings.FieldsSeq(final.Moves) {
		step := kit.Step[*state]{Before: now, Seat: now.seat(now.actor())}
		if cell, marks := cellOf(entry); marks && now.Marking {
			step.After, step.Move = new(now.mark(cell)), now.caption(games.Move(entry))
		} else if m, legal := now.Position.find(func(m move) bool { return m.san == entry }); legal {
			step.After, step.Move = new(now.play(m)), now.caption(m.name)
		} else {
			return nil, false
		}
		steps, now = append(steps, step), step.After
	}
	return steps, true
}

// caption is what a review calls a move or a mark from this state: "3… a6" or "4. X5".
func (s state) caption(name games.Move) games.Move {
	if s.Marking {
		return games.Move(s.Position.numberedBefore(markLetters[index(s.actor())] + string(name)))
	}
	return games.Move(s.Position.numbered(string(name)))
}

// analysis is the engine's work on one page of a review.
type analysis struct {
	ctx    context.Context
	viewer games.Viewer
	work   int
	found  map[*state]engine.Result
	// played has the step that was made from each state.
	played map[*state]kit.Step[*state]
	// advice has the engine's choices, by their captions.
	advice map[games.Move]engine.Result
}

// best is the engine's choice in a state that is not over, and its caption.
func (a analysis) best(s *state) (engine.Result, games.Move) {
	found, known := a.found[s]
	if !known {
		found = s.search(a.ctx, engine.Limits{Work: a.work}, nil)
		a.found[s] = found
	}
	caption := s.caption(s.nameOf(found))
	a.advice[caption] = found
	return found, caption
}

// lead is how far a seat is ahead, up to crushingLead.
func (a analysis) lead(s *state, seat games.Seat) int {
	how, leader := s.ending()
	score := crushingLead
	if how == unfinished {
		found, _ := a.best(s)
		leader, score = s.seat(s.actor()), max(-crushingLead, min(found.Score, crushingLead))
	}
	switch leader {
	case games.NoSeat:
		return 0
	case seat:
		return score
	}
	return -score
}

// cost is how much worse a step was than the engine's choice.
func (a analysis) cost(step kit.Step[*state]) int {
	if _, best := a.best(step.Before); best == step.Move {
		return 0
	}
	return a.lead(step.Before, step.Seat) - a.lead(step.After, step.Seat)
}

func (a analysis) evaluate(s *state) kit.Outlook {
	if how, winner := s.ending(); how != unfinished {
		return kit.Outlook{Leader: winner, Proven: true}
	}
	found, best := a.best(s)
	// The engine tries only one mark for each capture, so it proves nothing with a grid.
	outlook := kit.Outlook{Best: best, Leader: games.NoSeat, Proven: found.Plies > 0 && s.Grid == nil}
	switch actor := s.seat(s.actor()); {
	case found.Score >= winningLead:
		outlook.Leader = actor
	case found.Score <= -winningLead:
		outlook.Leader = 1 - actor
	}
	// A move that is about as good as the best is no mistake, even if it crosses winningLead.
	if step, ok := a.played[s]; ok && a.cost(step) < leastMistake {
		outlook.Best = step.Move
	}
	return outlook
}

// remark points out a loss that did not change who is winning, or a mate that was missed.
func (a analysis) remark(step kit.Step[*state]) kit.Remark {
	p := a.viewer.Printer
	_, best := a.best(step.Before)
	switch cost := a.cost(step); {
	case best == step.Move:
		return kit.Remark{Text: p.Sprintf("That is the engine's choice too.")}
	case strings.HasSuffix(string(best), "#") && !strings.HasSuffix(string(step.Move), "#"):
		return kit.Remark{Text: p.Sprintf("That missed a checkmate: **%s**.", best), Better: best, Cost: max(cost, 1)}
	case cost >= leastMistake:
		return kit.Remark{Text: p.Sprintf("By estimate, that cost %.1f pawns: **%s** looks stronger.", float64(cost)/100, best), Better: best, Cost: cost}
	}
	return kit.Remark{}
}

func (a analysis) diagram(s *state, better games.Move) games.View {
	l := s.looks(nil)
	l.light(a.advice[better].Move, target)
	return games.View{Text: strings.TrimSpace(s.board(a.viewer, l) + "\n\n" + s.grid(a.viewer))}
}
