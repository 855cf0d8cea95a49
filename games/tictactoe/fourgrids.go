package tictactoe

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/tictactoe/internal/grid"
	"github.com/parlor/parlor/games/tictactoe/internal/lines"
	"github.com/parlor/parlor/internal/locale"
)

// fourGrids is the form of four 3x3 games in a row. A move is a cell of the grid
// in play, from 0 to 8, or firstPick plus the grid to play next.
type fourGrids struct{}

const (
	firstPick = 9
	gridNames = "ABCD"
)

func gridName(board int) string { return gridNames[board : board+1] }

// gridInPlay returns the grid in play, or none while one is to be picked.
func gridInPlay(s state) int {
	if len(s.Picked) > 0 {
		board := s.Picked[len(s.Picked)-1]
		if _, over := s.smallResult(board); !over {
			return board
		}
	}
	return none
}

func unpicked(s state) []int {
	return slices.DeleteFunc([]int{0, 1, 2, 3}, func(board int) bool { return slices.Contains(s.Picked, board) })
}

func (fourGrids) cells() int { return 4 * 9 }

func (fourGrids) ask(s state) (locale.Text, int) {
	if board := gridInPlay(s); board != none {
		return "Your cell, 1 to 9", s.firstFree(board*9) % 9
	}
	return "The next grid, A to D", firstPick + unpicked(s)[0]
}

func (fourGrids) read(s state, text string) (int, error) {
	name := stripFiller(text)
	if gridInPlay(s) != none {
		return readCell(text)
	}
	if len(name) == 1 {
		if i := strings.Index("abcdABCD1234", name); i >= 0 {
			return firstPick + i%4, nil
		}
	}
	return none, games.Refuse("%s is not a grid. Pick the next one with a letter from A to D.", games.Quote(text))
}

func (fourGrids) spell(move int) games.Move {
	if move >= firstPick {
		return games.Move(gridName(move - firstPick))
	}
	return games.Move(digit(move))
}

func (g fourGrids) play(s *state, move int) error {
	if move >= firstPick {
		return g.pick(s, move-firstPick)
	}
	board := gridInPlay(*s)
	if err := s.mark(board*9+move, g.spell(move)); err != nil {
		return err
	}
	switch winner, over := s.smallResult(board); {
	case !over:
		s.pass()
		return nil
	case winner == games.NoSeat:
		s.Turn = 1 - s.Picker
	default:
		s.Line = cellsOf(board, s.small(board).Mine.Line())
		s.award(1)
	}
	if len(s.Picked) == len(gridNames) {
		s.end(s.leader())
	}
	return nil
}

func (fourGrids) pick(s *state, board int) error {
	if slices.Contains(s.Picked, board) {
		return games.Refuse("Grid %s has been played. Pick one that is still empty.", gridName(board))
	}
	s.award(0)
	s.Picker, s.Turn = s.Turn, (s.First+games.Seat(len(s.Picked)))%2
	s.Picked, s.Last, s.Line = append(slices.Clip(s.Picked), board), none, nil
	return nil
}

func (g fourGrids) board(s state, v games.Viewer) games.View {
	p, board := v.Printer, gridInPlay(s)
	score := p.Sprintf("Grids won: %s **%d** – **%d** %s", markOf(v, 0), s.score(0), s.score(1), markOf(v, 1))
	if board == none || s.Over {
		var result, next string
		if board == none && len(s.Picked) > 0 {
			result = gridResult(s, v, s.Picked[len(s.Picked)-1])
		}
		if s.drawn() {
			next = p.Sprintf("All four are played, and neither side won more.")
		} else if !s.Over {
			next = p.Sprintf("%s picks a grid to play.", markOf(v, s.Turn))
		}
		return games.View{
			Text: kit.Paragraph(g.overview(s, v), score, result, next),
			Rows: kit.Rows(4, 2, func(board int) games.Button { return g.gridButton(s, v, board) }),
		}
	}

	// A bot picks and moves at once, so the grid just finished stays in sight
	// until both sides have moved in the new one.
	var previous string
	if n := len(s.Picked); n > 1 && s.small(board).Free().Len() > 7 {
		done := s
		done.Line = finishedLine(s, s.Picked[n-2])
		previous = kit.Paragraph(gridResult(s, v, s.Picked[n-2]), done.smallTiles(v, s.Picked[n-2], none, &pieces.blank))
	}
	heading := p.Sprintf("Zoomed in on **grid %s**, game %d of 4, picked by %s.", gridName(board), len(s.Picked), markOf(v, s.Picker))
	return games.View{Text: kit.Paragraph(previous, score, heading, lastLine(s, v)), Rows: s.smallButtons(v, board)}
}

func finishedLine(s state, board int) []int {
	b := s.small(board)
	return cellsOf(board, b.Mine.Line()|b.Theirs.Line())
}

// overview draws the main board, with every line that won a grid.
func (fourGrids) overview(s state, v games.Viewer) string {
	s.Last, s.Line = none, nil
	for _, board := range s.Picked {
		s.Line = append(s.Line, finishedLine(s, board)...)
	}
	return tiles(v, 2, func(board, cell int) games.Piece { return s.tile(board*9+cell, none, &pieces.blank) })
}

func gridResult(s state, v games.Viewer, board int) string {
	if winner, _ := s.smallResult(board); winner != games.NoSeat {
		return v.Printer.Sprintf("%s won grid %s.", markOf(v, winner), gridName(board))
	}
	return v.Printer.Sprintf("Grid %s was a tie.", gridName(board))
}

func (g fourGrids) gridButton(s state, v games.Viewer, board int) games.Button {
	b := games.Button{Action: games.Play, Value: string(g.spell(firstPick + board)), Disabled: true}
	switch winner, over := s.smallResult(board); {
	case !over:
		b.Label, b.Style, b.Disabled = v.Printer.Sprintf("Grid %s", gridName(board)), games.Primary, false
	case winner == games.NoSeat:
		b.Label = v.Printer.Sprintf("%s: T", gridName(board))
	default:
		b.Label = v.Printer.Sprintf("%s: %c", gridName(board), lines.Marks[winner])
	}
	return b
}

func (g fourGrids) diagram(s state, v games.Viewer, pointed int) games.View {
	if len(s.Picked) == 0 || s.Over && pointed == none {
		return games.View{Text: g.overview(s, v)}
	}
	board := s.Picked[len(s.Picked)-1]
	if pointed != none {
		pointed += board * 9
	}
	return games.View{Text: kit.Paragraph(v.Printer.Sprintf("Grid %s", gridName(board)), s.smallTiles(v, board, pointed, &pieces.numbered))}
}

func (fourGrids) think(_ context.Context, s state, bot games.Bot, rng *rand.Rand) (int, locale.Text) {
	if board := gridInPlay(s); board != none {
		return thinkSmall(s, board, grid.LineWins, bot, rng)
	}
	left := unpicked(s)
	return firstPick + left[rng.IntN(len(left))], ""
}

// evaluate judges the latest grid alone, since no grid bears on the next.
func (fourGrids) evaluate(_ context.Context, s state, _ int) outlook {
	if board := gridInPlay(s); board != none {
		return evaluateSmall(s, board, grid.LineWins)
	}
	o := outlook{best: none, leader: games.NoSeat, exact: true}
	if len(s.Picked) > 0 {
		o.leader, _ = s.smallResult(s.Picked[len(s.Picked)-1])
	}
	return o
}
