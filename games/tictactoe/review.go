package tictactoe

import (
	"context"
	"strings"

	"github.com/parlor/parlor/games"
)

const (
	// reviewMoves is how many of the expert's moves a whole review may cost.
	reviewMoves = 5
	// maxTurningPoints is how many fit under the largest diagram.
	maxTurningPoints = 4
)

// step is a move of a replay.
type step struct {
	before, after state
	move          int
}

// replay plays the log again. It fails if today's rules make something else of it.
func replay(final state) (steps []step, ok bool) {
	s := final.opening()
	for entry := range strings.FieldsSeq(final.Log) {
		if s.Over {
			return nil, false
		}
		if len(entry) == 2 && entry[0] == '!' {
			s = s.without(games.Seat(entry[1] - '0'))
			continue
		}
		move, err := s.Variant.read(s, entry)
		if err != nil {
			return nil, false
		}
		next, err := s.after(move)
		if err != nil {
			return nil, false
		}
		steps, s = append(steps, step{before: s, after: next, move: move}), next
	}
	return steps, s.Over && s.Winner == final.Winner && s.Cells == final.Cells
}

// coach judges the moves of one round. It gives every position the same work, so
// that the pages of a review agree with each other.
type coach struct {
	ctx    context.Context
	viewer games.Viewer
	work   int
	// known has the outlooks so far, by the log that leads to them.
	known map[string]outlook
}

func (c coach) weigh(s state) outlook {
	if _, byGrid := s.Variant.form.(fourGrids); s.Over && !byGrid {
		return outlook{best: none, leader: s.Winner, exact: true}
	}
	o, ok := c.known[s.Log]
	if !ok {
		o = s.Variant.weigh(c.ctx, s, c.work)
		c.known[s.Log] = o
	}
	return o
}

// verdict compares the move played with the best one.
type verdict struct {
	// better is a move that is worth more, or none.
	better int
	// could is what the better move was worth, and got what the one played was.
	could, got int
	exact      bool
}

func (c coach) judge(st step) verdict {
	seat, before, after := st.before.Turn, c.weigh(st.before), c.weigh(st.after)
	v := verdict{better: none, could: before.worth(seat), got: after.worth(seat), exact: before.exact && after.exact}
	if before.best == none || before.best == st.move || v.got >= v.could {
		return v
	}
	// A search one move further on sees further, and may find that the best move
	// was no better after all.
	if instead, err := st.before.after(before.best); err == nil && !before.exact {
		v.could = min(v.could, c.weigh(instead).worth(seat))
	}
	if v.got < v.could {
		v.better = before.best
	}
	return v
}

// fault says what a move threw away, and what was better.
func (c coach) fault(st step, v verdict) string {
	p, better := c.viewer.Printer, st.before.Variant.spell(v.better)
	switch {
	case v.exact && v.could > 0 && v.got < 0:
		return p.Sprintf("That turned a win into a loss: **%s** would have won.", better)
	case v.exact && v.could > 0:
		return p.Sprintf("That threw away a win: **%s** would have won.", better)
	case v.exact:
		return p.Sprintf("That threw away a draw: **%s** would have held it.", better)
	case v.could > 0:
		return p.Sprintf("By estimate, that let a win slip: **%s** looks stronger.", better)
	}
	return p.Sprintf("By estimate, that gave the game away: **%s** looks stronger.", better)
}

func (c coach) prospect(st step) string {
	p, o := c.viewer.Printer, c.weigh(st.after)
	switch {
	case st.after.Over || o.best == none:
		return ""
	case o.exact && o.leader == games.NoSeat:
		return p.Sprintf("With best play from here, it is a draw.")
	case o.exact:
		return p.Sprintf("With best play from here, %s wins.", symbols[o.leader])
	case o.leader == games.NoSeat:
		return p.Sprintf("By estimate, it is still open.")
	}
	return p.Sprintf("By estimate, %s is winning.", symbols[o.leader])
}

// Review has a summary, and then a page for each move.
func (rules) Review(ctx context.Context, final state, page int, v games.Viewer) (games.View, int) {
	steps, ok := replay(final)
	if !ok {
		view := final.Variant.diagram(final, v, none)
		view.Text = paragraph(view.Text, v.Printer.Sprintf("The moves of this game can no longer be replayed. This is how it ended."))
		return view, 1
	}
	c := coach{ctx: ctx, viewer: v, known: map[string]outlook{}, work: final.Variant.work * reviewMoves / max(len(steps), reviewMoves)}
	var view games.View
	if page = min(page, len(steps)); page > 0 {
		view = c.movePage(steps, page)
	} else {
		view = c.summary(final, steps)
	}
	if ctx.Err() != nil && final.Variant.work > 0 {
		view.Text = paragraph(view.Text, "-# "+v.Printer.Sprintf("The analysis ran out of time, so this is a rough estimate."))
	}
	return view, 1 + len(steps)
}

func (c coach) movePage(steps []step, n int) games.View {
	p, st := c.viewer.Printer, steps[n-1]
	seat, form, v := st.before.Turn, st.before.Variant, c.judge(st)
	who := symbols[seat]
	if int(seat) < len(c.viewer.Names) {
		who += " " + c.viewer.Names[seat]
	}
	var comment string
	if v.better != none {
		comment = c.fault(st, v)
	}
	view := form.diagram(st.after, c.viewer, v.better)
	heading := p.Sprintf("**Move %d of %d:** %s played **%s**.", n, len(steps), who, form.spell(st.move))
	view.Text = paragraph(heading, view.Text, comment, c.prospect(st))
	return view
}

func (c coach) summary(final state, steps []step) games.View {
	p := c.viewer.Printer
	var points []string
	exact := true
	// From the end, where the game was decided and positions are cheap, in case
	// time runs out.
	for i := len(steps) - 1; i >= 0; i-- {
		st, v := steps[i], c.judge(steps[i])
		if exact = exact && v.exact; v.better == none {
			continue
		}
		if len(points) == maxTurningPoints {
			points = append([]string{p.Sprintf("Earlier ones are in the replay.")}, points...)
			break
		}
		move := p.Sprintf("Move %d: %s played **%s**.", i+1, symbols[st.before.Turn], final.Variant.spell(st.move))
		points = append([]string{move + " " + c.fault(st, v)}, points...)
	}
	var heading string
	switch {
	case len(steps) == 0:
		heading = p.Sprintf("The game ended before its first move.")
	case points != nil:
		heading = p.Sprintf("**Turning points**")
	case exact:
		heading = p.Sprintf("No move threw away a win or a draw.")
	default:
		heading = p.Sprintf("By estimate, no single move threw the game away.")
	}
	view := final.Variant.diagram(final, c.viewer, none)
	view.Text = paragraph(view.Text, heading, paragraph(points...))
	return view
}
