package tictactoe

import (
	"slices"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/tictactoe/internal/grid"
	"github.com/parlor/parlor/games/tictactoe/internal/lines"
	"github.com/parlor/parlor/internal/locale"
)

// precedence is the form in which each seat makes one secret move, an order of the nine
// cells, and the game then plays itself. A move is the number that its digits spell.
type precedence struct{}

// hiddenOrder stands for an order that has been made, but may not be seen.
const hiddenOrder = "?"

func orderOf(cells []int) (order int) {
	for _, cell := range cells {
		order = order*10 + cell + 1
	}
	return order
}

// order returns a seat's order as it is spelt, or nothing if it has made none.
func (s state) order(seat games.Seat) string {
	if s.Orders == nil {
		return ""
	}
	return s.Orders[seat]
}

func (precedence) cells() int                   { return 9 }
func (precedence) ask(state) (locale.Text, int) { return "Your order of the cells 1 to 9", 513792468 }
func (precedence) spell(order int) games.Move   { return games.Move(strconv.Itoa(order)) }

// read takes eight cells too, since they leave only one for last.
func (precedence) read(_ state, text string) (int, error) {
	cells, missing := readCells(text), grid.All
	if cells == nil {
		return none, games.Refuse("%s is not an order. Type the cells 1 to 9, the one that you want most first, such as `513792468`.", games.Quote(text))
	}
	for _, cell := range cells {
		if !missing.Has(cell) {
			return none, games.Refuse("**%s** is in that order twice. Type each cell once.", digit(cell))
		}
		missing &^= grid.Of(cell)
	}
	if missing.Len() > 1 {
		return none, games.Refuse("That order leaves out **%s**. Type all nine cells.", listCells(missing.Cells(), pad{}.spell))
	}
	return orderOf(append(cells, missing.Cells()...)), nil
}

func (precedence) awaited(s state) []games.Seat {
	return slices.DeleteFunc([]games.Seat{0, 1}, func(seat games.Seat) bool { return s.order(seat) != "" })
}

// redact hides an order until it has been played out, and so for good if the other seat leaves.
func (g precedence) redact(s state, viewer games.Seat) state {
	if waiting := g.awaited(s); len(waiting) == 1 && viewer != 1-waiting[0] {
		s.Orders, s.Log = make([]string, 2), ""
		s.Orders[1-waiting[0]] = hiddenOrder
	}
	return s
}

func (g precedence) play(s *state, order int) error {
	s.Orders = []string{s.order(0), s.order(1)}
	s.Orders[s.Turn] = string(g.spell(order))
	s.pass()
	if turns := g.playOut(*s); turns != nil {
		last := turns[len(turns)-1]
		s.Cells, s.Last, s.Line = last.Cells, last.Last, last.Line
		s.end(last.Winner)
	}
	return nil
}

// playOut returns the board after each turn, or nothing while an order is missing.
func (g precedence) playOut(s state) (turns []state) {
	if len(g.awaited(s)) > 0 {
		return nil
	}
	for board := s.opening(); !board.Over; board.pass() {
		order := readCells(s.order(board.Turn))
		board.Last = order[slices.IndexFunc(order, board.free)]
		board.put(board.Last, lines.Marks[board.Turn])
		if winner, over := board.smallResult(0); over {
			board.Line = finishedLine(board, 0)
			board.end(winner)
		}
		turns = append(turns, board)
	}
	return turns
}
