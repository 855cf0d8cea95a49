package tictactoe

import (
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/tictactoe/internal/grid"
	"github.com/parlor/parlor/games/tictactoe/internal/lines"
)

// none stands for no cell and no move.
const none = -1

// state is a round, as it is stored. Its slices are shared between states, so
// they are replaced and never written to. Cells count from 0.
type state struct {
	Variant *variant   `json:"v"`
	Seats   int        `json:"n"`
	First   games.Seat `json:"f,omitempty"`
	Guest   games.Seat `json:"g,omitempty"`
	Turn    games.Seat `json:"t,omitempty"`
	// Cells has a dot, or a seat's letter from XOAB, for each cell in reading
	// order, one layer or board after another. On the endless board, the cells are
	// those that have been marked, in the order of the log.
	Cells string `json:"c"`
	// Last is the cell that was marked last, or none.
	Last int `json:"l"`
	// Log has the moves as spelt, and !2 where seat 2 left, parted by spaces.
	Log string `json:"m,omitempty"`
	// Left lists the seats that resigned or ran out of time.
	Left []games.Seat `json:"x,omitempty"`

	Over bool `json:"o,omitempty"`
	// Winner is NoSeat for a draw, and means nothing until the round is over.
	Winner games.Seat `json:"w,omitempty"`
	// Line has the cells of the lines that the last move completed.
	Line []int `json:"k,omitempty"`
	// Scores counts grids won in four grids, lines in a hypercube for two, and balls in tactic.
	Scores []int `json:"s,omitempty"`

	// Deal is the order in which the numbers or words are shown, as cells.
	Deal []int `json:"d,omitempty"`
	// Picked lists the four grids in the order picked, and Picker picked the last.
	Picked []int      `json:"p,omitempty"`
	Picker games.Seat `json:"b,omitempty"`
	// Seen is the morris positions that may be repeated. See morris.Position.
	Seen []int `json:"r,omitempty"`
	// Marks has the cells of each quantum mark, as bits.
	Marks []grid.Set `json:"q,omitempty"`
	// Orders has each seat's order of the cells in precedence, as spelt, once either has one.
	Orders []string `json:"e,omitempty"`
	// Cleared counts the finished grids of tactic.
	Cleared int `json:"z,omitempty"`
}

// opening returns the state in which the round began.
func (s state) opening() state {
	start := state{
		Variant: s.Variant, Seats: s.Seats, First: s.First, Guest: s.Guest, Deal: s.Deal,
		Turn: s.First, Last: none, Cells: strings.Repeat(string(lines.Empty), s.Variant.cells()),
	}
	if _, ok := s.Variant.form.(fourGrids); ok {
		start.Turn = s.Guest
	}
	return start
}

// awaited lists the seats that may move in a live round.
func (s state) awaited() []games.Seat {
	if f, ok := s.Variant.form.(secretive); ok {
		return f.awaited(s)
	}
	return []games.Seat{s.Turn}
}

// after returns the state after a move by the seat whose turn it is.
func (s state) after(move int) (state, error) {
	next := s
	if err := s.Variant.play(&next, move); err != nil {
		return s, err
	}
	next.log(string(s.Variant.spell(move)))
	return next, nil
}

// afterText is after, for a move that is typed or spelt.
func (s state) afterText(text string) (state, error) {
	move, err := s.Variant.read(s, text)
	if err != nil {
		return s, err
	}
	return s.after(move)
}

// without returns the state after a seat has left. Its marks stay.
func (s state) without(seat games.Seat) state {
	if slices.Contains(s.Left, seat) {
		return s
	}
	s.Left = append(slices.Clip(s.Left), seat)
	s.log("!" + strconv.Itoa(int(seat)))
	if s.Turn == seat {
		s.pass()
	}
	if len(s.Left) == s.Seats-1 {
		s.Line = nil
		s.end(s.Turn)
	}
	return s
}

func (s *state) log(entry string) {
	if s.Log != "" {
		entry = " " + entry
	}
	s.Log += entry
}

// moves lists the moves so far, as they are spelt.
func (s state) moves() []string {
	return slices.DeleteFunc(strings.Fields(s.Log), func(entry string) bool { return entry[0] == '!' })
}

// mover returns the seat that makes a move, counted from 0, where two strictly take turns.
func (s state) mover(n int) games.Seat { return (s.First + games.Seat(n)) % 2 }

// lastMove returns the latest move as it is spelt, or nothing.
func (s state) lastMove() string {
	for log := s.Log; log != ""; {
		i := strings.LastIndexByte(log, ' ')
		if log[i+1] != '!' {
			return log[i+1:]
		}
		log = log[:max(i, 0)]
	}
	return ""
}

// mark puts the mark of the seat to move in a cell, if it is free.
func (s *state) mark(cell int, name games.Move) error {
	if !s.free(cell) {
		return games.Refuse("**%s** is already taken by %s. Pick a free one.", name, s.symbolAt(cell))
	}
	s.put(cell, lines.Marks[s.Turn])
	s.Last = cell
	return nil
}

func (s *state) put(cell int, mark byte) {
	s.Cells = s.Cells[:cell] + string(mark) + s.Cells[cell+1:]
}

// pass gives the turn to the next seat that has not left.
func (s *state) pass() {
	for ok := false; !ok; ok = !slices.Contains(s.Left, s.Turn) {
		s.Turn = (s.Turn + 1) % games.Seat(s.Seats)
	}
}

func (s *state) end(winner games.Seat) { s.Over, s.Winner = true, winner }

// leader returns the seat with the higher of two scores, or NoSeat.
func (s state) leader() games.Seat {
	switch {
	case s.score(0) > s.score(1):
		return 0
	case s.score(0) < s.score(1):
		return 1
	}
	return games.NoSeat
}

func (s state) score(seat games.Seat) int {
	if s.Scores == nil {
		return 0
	}
	return s.Scores[seat]
}

// award adds points to the score of the seat to move.
func (s *state) award(points int) {
	s.Scores = []int{s.score(0), s.score(1)}
	s.Scores[s.Turn] += points
}

func (s state) free(cell int) bool { return s.Cells[cell] == lines.Empty }

// firstFree returns the lowest empty cell from a given one on.
func (s state) firstFree(from int) int { return from + strings.IndexByte(s.Cells[from:], lines.Empty) }

// small returns one 3x3 board of the state, as the seat to move sees it.
func (s state) small(board int) grid.Board {
	cells := s.Cells[board*9:]
	return grid.Board{Mine: grid.Marked(cells, lines.Marks[s.Turn]), Theirs: grid.Marked(cells, lines.Marks[1-s.Turn])}
}

// smallResult says who has a line on one 3x3 board, or NoSeat, and whether that
// board is finished.
func (s state) smallResult(board int) (winner games.Seat, over bool) {
	switch b := s.small(board); {
	case b.Mine.Line() != 0:
		return s.Turn, true
	case b.Theirs.Line() != 0:
		return 1 - s.Turn, true
	default:
		return games.NoSeat, b.Free() == 0
	}
}

// cellsOf returns the state's numbers for some cells of one of its 3x3 boards.
func cellsOf(board int, set grid.Set) []int {
	var cells []int
	for cell := range set.Each() {
		cells = append(cells, board*9+cell)
	}
	return cells
}

// seatOf returns the seat that makes a mark, or NoSeat for an empty cell.
func seatOf(mark byte) games.Seat { return games.Seat(strings.IndexByte(lines.Marks, mark)) }
