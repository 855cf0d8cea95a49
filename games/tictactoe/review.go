package tictactoe

import (
	"context"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/tictactoe/internal/grid"
)

// reviewMoves is how many of the expert's moves a whole review may cost.
const reviewMoves = 5

// coached is a form in which a position is won, drawn or lost, as [kit.Coach] needs.
type coached interface {
	form
	// diagram draws the position without controls. It may point out a move.
	diagram(s state, v games.Viewer, pointed int) games.View
	// evaluate judges a live position, searching at most work positions.
	evaluate(ctx context.Context, s state, work int) outlook
}

// selfReviewed is any other form. It draws a summary and then a page for each move by itself.
type selfReviewed interface {
	review(final state, page int, v games.Viewer) (view games.View, pages int)
}

// replay plays the log again. It fails if today's rules make something else of it.
func replay(final state) (steps []kit.Step[*state], ok bool) {
	s := new(final.opening())
	for entry := range strings.FieldsSeq(final.Log) {
		if s.Over {
			return nil, false
		}
		if len(entry) == 2 && entry[0] == '!' {
			s = new(s.without(games.Seat(entry[1] - '0')))
			continue
		}
		next, err := s.afterText(entry)
		if err != nil {
			return nil, false
		}
		steps, s = append(steps, kit.Step[*state]{Before: s, After: &next, Seat: s.Turn, Move: games.Move(entry)}), &next
	}
	return steps, s.Over && s.Winner == final.Winner && s.Cells == final.Cells
}

// Review has a summary, and then a page for each move.
func (rules) Review(ctx context.Context, final state, page int, v games.Viewer) (games.View, int) {
	if f, ok := final.Variant.form.(selfReviewed); ok {
		return f.review(final, page, v)
	}
	steps, ok := replay(final)
	form, work := final.Variant.form.(coached), final.Variant.work*reviewMoves/max(len(steps), reviewMoves)
	// advised has the number of each move that the coach may point out.
	advised := map[games.Move]int{"": none}
	coach := kit.Coach[*state]{
		Symbols: symbols[:],
		Diagram: func(s *state, better games.Move) games.View { return form.diagram(*s, v, advised[better]) },
		Play: func(s *state, move games.Move) *state {
			next, _ := s.after(advised[move]) // An advised move is legal.
			return &next
		},
		Evaluate: func(s *state) kit.Outlook {
			if _, byGrid := form.(fourGrids); s.Over && !byGrid {
				return kit.Outlook{Leader: s.Winner, Proven: true}
			}
			o := form.evaluate(ctx, *s, work)
			if o.best == none {
				return kit.Outlook{Leader: o.leader, Proven: o.exact}
			}
			advised[form.spell(o.best)] = o.best
			return kit.Outlook{Best: form.spell(o.best), Leader: o.leader, Proven: o.exact}
		},
	}
	if !ok {
		return coach.Unreplayable(&final, v)
	}
	if page <= 0 {
		v.Names = nil // Under the largest boards, a summary has no room for names.
	}
	return coach.Review(ctx, steps, &final, page, v)
}

// outlook is a [kit.Outlook] whose move is a number, or none.
type outlook struct {
	best   int
	leader games.Seat
	exact  bool
}

func evaluateSmall(s state, board int, goal grid.Goal) outlook {
	b := s.small(board)
	return outlook{best: goal.Expert(b).First(), leader: search.Leader(s.Turn, goal.Value(b), 1), exact: true}
}

// searched reads a search's result, with the margin of [search.Leader].
func searched(s state, r search.Result, margin int) outlook {
	return outlook{best: r.Move, leader: search.Leader(s.Turn, r.Score, margin), exact: r.Exact}
}
