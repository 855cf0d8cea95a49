package tictactoe

import (
	"context"
	"math/rand/v2"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/tictactoe/internal/nested"
	"github.com/parlor/parlor/internal/locale"
)

// nineBoards is the form of ultimate and nine-board. A move is its cell.
type nineBoards struct{ goal nested.Goal }

func (nineBoards) cells() int { return 9 * 9 }

func (g nineBoards) position(s state) *nested.Position {
	sent := nested.Anywhere
	if s.Last != none {
		sent = s.Last % 9
	}
	return nested.New(g.goal, s.Cells, int(s.Turn), sent)
}

func (g nineBoards) ask(s state) (locale.Text, int) {
	return "Your board and cell, each 1 to 9", s.firstFree(g.position(s).Playable().First() * 9)
}

func (g nineBoards) read(s state, text string) (int, error) {
	cells := readCells(text)
	switch playable := g.position(s).Playable(); {
	case len(cells) == 2:
		return cells[0]*9 + cells[1], nil
	case len(cells) == 1 && playable.Len() == 1:
		return playable.First()*9 + cells[0], nil
	case len(cells) == 1:
		return none, games.Refuse("You may play in any open board, so name one too: `5-3` is board 5, cell 3.")
	}
	return none, games.Refuse("%s is not a move. Type a board and a cell, each from 1 to 9 in reading order, such as `5-3`.", games.Quote(text))
}

func (nineBoards) spell(move int) games.Move { return pair(move/9, move%9) }

func (g nineBoards) play(s *state, move int) error {
	p, board := g.position(*s), move/9
	switch playable := p.Playable(); {
	case playable.Has(board):
	case playable.Len() == 1:
		return games.Refuse("This move must be in board %d, not board %d. Pick a cell there.", playable.First()+1, board+1)
	default:
		return games.Refuse("Board %d is finished. Pick a board that is still open.", board+1)
	}
	if err := s.mark(move, g.spell(move)); err != nil {
		return err
	}
	s.Line = cellsOf(board, s.small(board).Mine.Line())
	p.Play(move)
	s.follow(p)
	return nil
}

// follow takes the turn, and any result, from a position.
func (s *state) follow(p search.Position) {
	s.Turn = games.Seat(p.Turn())
	if winner, over := p.Winner(); over {
		s.end(games.Seat(winner))
	}
}

func (g nineBoards) board(s state, v games.Viewer) games.View {
	p, printer := g.position(s), v.Printer
	if s.Over {
		return games.View{Text: kit.Paragraph(g.draw(s, v, p, none, none), lastLine(s, v), g.ending(s, p, v))}
	}
	playable, board := p.Playable(), drafted(v)
	if playable.Len() == 1 {
		board = playable.First()
	}
	if board == none || !playable.Has(board) {
		return games.View{
			Text: kit.Paragraph(g.draw(s, v, p, none, none), lastLine(s, v), printer.Sprintf("Free choice: pick any open board.")),
			Rows: kit.Rows(9, 3, func(board int) games.Button {
				b := games.Button{Label: printer.Sprintf("Board %d", board+1), Action: games.Draft, Value: digit(board)}
				b.Disabled = !playable.Has(board)
				return b
			}),
		}
	}
	rows := kit.Rows(9, 3, func(cell int) games.Button { return s.button(v, board*9+cell, digit(cell), pair(board, cell)) })
	if playable.Len() > 1 {
		rows = append(rows, backRow(printer.Sprintf("Another board")))
	}
	zoomed := printer.Sprintf("Play in **board %d**. Your cell names the next board.", board+1)
	return games.View{Text: kit.Paragraph(g.draw(s, v, p, board, none), lastLine(s, v), zoomed), Rows: rows}
}

func (g nineBoards) ending(s state, p *nested.Position, v games.Viewer) string {
	if g.goal == nested.AnyBoard {
		return verdict(s, v, g.spell)
	}
	if s.Left != nil {
		return ""
	}
	if s.Winner == games.NoSeat {
		return v.Printer.Sprintf("No move is left, and nobody has three boards in a row.")
	}
	var boards []string
	for board := range p.Won(int(s.Winner)).Line().Each() {
		boards = append(boards, digit(board))
	}
	return v.Printer.Sprintf("Winning line: %s boards **%s**.", markOf(v, s.Winner), strings.Join(boards, ", "))
}

// draw shows all nine boards, and numbers the free cells of the active one. In
// ultimate a won board is covered by its winner's mark, except on the move
// that won it.
func (g nineBoards) draw(s state, v games.Viewer, p *nested.Position, active, pointed int) string {
	return tiles(v, 3, func(board, cell int) games.Piece {
		for seat := range 2 {
			switch won := p.Won(seat); {
			case !won.Has(board) || g.goal == nested.AnyBoard || board*9+cell == pointed:
			case won.Line().Has(board):
				return pieces.winning[seat][cell]
			case s.Last/9 != board || s.Over:
				return pieces.won[seat][cell]
			}
		}
		if board == active {
			return s.tile(board*9+cell, pointed, &pieces.numbered)
		}
		return s.tile(board*9+cell, pointed, &pieces.blank)
	})
}

func (g nineBoards) diagram(s state, v games.Viewer, pointed int) games.View {
	return games.View{Text: g.draw(s, v, g.position(s), none, pointed)}
}

func (g nineBoards) think(ctx context.Context, s state, bot games.Bot, rng *rand.Rand) (int, locale.Text) {
	return search.Pick(ctx, g.position(s), bot.Level, search.Effort{MediumDepth: 2, ExpertDepth: search.ToTheEnd, Work: s.Variant.work}, rng), ""
}

func (g nineBoards) evaluate(ctx context.Context, s state, work int) outlook {
	margin := 0
	if g.goal == nested.ThreeBoards {
		margin = nested.Line / 2
	}
	return searched(s, search.Analyze(ctx, g.position(s), work), margin)
}
