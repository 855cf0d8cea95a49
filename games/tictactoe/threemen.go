package tictactoe

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/tictactoe/internal/lines"
	"github.com/parlor/parlor/games/tictactoe/internal/morris"
	"github.com/parlor/parlor/internal/locale"
)

// threeMen is the form of morris, with the moves of package morris.
type threeMen struct{}

func (threeMen) cells() int { return 9 }

func (threeMen) position(s state) *morris.Position {
	return &morris.Position{Board: s.small(0), Player: int(s.Turn), Seen: slices.Clone(s.Seen)}
}

func (g threeMen) ask(s state) (locale.Text, int) {
	p := g.position(s)
	if p.Placing() {
		return "Your cell, 1 to 9", p.Moves(nil)[0]
	}
	return "Your piece and where it goes", p.Moves(nil)[0]
}

func (g threeMen) read(s state, text string) (int, error) {
	if g.position(s).Placing() {
		return readCell(text)
	}
	if cells := readCells(text); len(cells) == 2 {
		return morris.Move(cells[0], cells[1]), nil
	}
	_, example := g.ask(s)
	return none, games.Refuse("%s is not a move. All your pieces are placed, so type the cell to leave and the cell to go to, such as `%s`.",
		games.Quote(text), g.spell(example))
}

func (threeMen) spell(move int) games.Move {
	from, to := morris.Split(move)
	if from == morris.Hand {
		return games.Move(digit(to))
	}
	return pair(from, to)
}

func (g threeMen) play(s *state, move int) error {
	p := g.position(*s)
	from, to := morris.Split(move)
	if from != morris.Hand && !p.Board.Mine.Has(from) {
		return games.Refuse("You have no piece in **%s**. Move one of your own %s.", digit(from), symbols[s.Turn])
	}
	if err := s.mark(to, games.Move(digit(to))); err != nil {
		return err
	}
	if from != morris.Hand {
		s.put(from, lines.Empty)
	}
	p.Play(move)
	s.Seen, s.Line = p.Seen, p.Board.Theirs.Line().Cells()
	s.follow(p)
	return nil
}

func (g threeMen) board(s state, v games.Viewer) games.View {
	p, printer := g.position(s), v.Printer
	if s.Over || p.Placing() {
		var note string
		switch {
		case !s.Over:
			note = printer.Sprintf("Place piece %d of 3. After that, pieces move.", p.Board.Mine.Len()+1)
		case s.Winner != games.NoSeat:
			note = verdict(s, v, g.spell)
		case p.Times() >= morris.Repeats:
			note = printer.Sprintf("The same position came up for the third time.")
		default:
			note = locale.Count(printer, morris.MoveLimit, "Nobody made a line in %d move.", "Nobody made a line in %d moves.", morris.MoveLimit)
		}
		return games.View{Text: kit.Paragraph(lastLine(s, v), note), Rows: s.smallButtons(v, 0)}
	}

	from, step := drafted(v), printer.Sprintf("Pick a piece to move.")
	if from != none && p.Board.Mine.Has(from) {
		step = printer.Sprintf("Pick an empty cell for the piece in **%s**.", digit(from))
	} else {
		from = none
	}
	draw := printer.Sprintf("Moves left before a draw: %d.", morris.MoveLimit+1-len(s.Seen))
	if p.Times() == morris.Repeats-1 {
		draw += " " + printer.Sprintf("This position has come up twice, and a third time is a draw.")
	}
	return games.View{Text: kit.Paragraph(lastLine(s, v), step, "-# "+draw), Rows: kit.Rows(9, 3, func(cell int) games.Button {
		b := s.button(v, cell, digit(cell), "")
		switch {
		case cell == from:
			b = games.Button{Emoji: v.Piece(pieces.lit[s.Turn]), Style: games.Success, Action: games.Draft, Value: noDraft}
		case p.Board.Mine.Has(cell):
			b.Action, b.Value = games.Draft, digit(cell)
		case from != none:
			b.Value = string(pair(from, cell))
		default:
			b.Action = ""
		}
		return b
	})}
}

func (threeMen) diagram(s state, v games.Viewer, pointed int) games.View {
	if pointed >= 9 {
		pointed = none // A star cannot show which piece to move.
	}
	return games.View{Text: s.smallTiles(v, 0, pointed, &pieces.numbered)}
}

func (g threeMen) think(ctx context.Context, s state, bot games.Bot, rng *rand.Rand) (int, locale.Text) {
	return search.Pick(ctx, g.position(s), bot.Level, search.Effort{ExpertDepth: 1 + morris.Horizon, Work: s.Variant.work}, rng), ""
}

func (g threeMen) evaluate(ctx context.Context, s state, work int) outlook {
	p, budget := g.position(s), search.NewBudget(ctx, work)
	result := search.Best(p, search.Sensible(p), 1+morris.Horizon, budget)
	// The horizon holds unless a win has to steer round a third repeat.
	unrepeated := len(slices.Compact(slices.Sorted(slices.Values(s.Seen)))) == len(s.Seen)
	result.Exact = result.Exact || unrepeated && !budget.Spent()
	return searched(s, result, 0)
}
