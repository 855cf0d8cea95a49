package tictactoe

import (
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

var (
	symbols = [...]string{"❌", "⭕", "🅰️", "🅱️"}
	// boxed are the symbols that stand out on a plain board.
	boxed   = [...]string{"❎", "🅾️", "🅰️", "🅱️"}
	keycaps = [...]string{"1️⃣", "2️⃣", "3️⃣", "4️⃣", "5️⃣", "6️⃣", "7️⃣", "8️⃣", "9️⃣"}
)

const (
	blankTile   = "⬜"
	openTile    = "🟦"
	pointedTile = "⭐"
	// gutter parts plain boards. Clients fold a run of plain spaces.
	gutter = "\u2003"
)

// markOf spells a seat's symbol for a view.
func markOf(v games.Viewer, seat games.Seat) string { return v.Piece(pieces.mark[seat]) }

// symbolAt is for refusals, which have no pieces.
func (s state) symbolAt(cell int) string { return symbols[seatOf(s.Cells[cell])] }

// highlighted says whether a cell is to stand out, as the last move or part of a line.
func (s state) highlighted(cell int) bool { return cell == s.Last || slices.Contains(s.Line, cell) }

// tile is the piece for a cell of a 3x3 board. An empty one is taken from a card.
func (s state) tile(cell, pointed int, empty *card) games.Piece {
	switch seat := seatOf(s.Cells[cell]); {
	case seat != games.NoSeat && s.highlighted(cell):
		return pieces.highlighted[seat][cell%9]
	case seat != games.NoSeat:
		return pieces.held[seat][cell%9]
	case cell == pointed:
		return pieces.pointed[cell%9]
	}
	return empty[cell%9]
}

// tiles lays out a square of 3x3 boards, some number across. Pieces bring their own
// margins, and their stand-ins need space between the boards.
func tiles(v games.Viewer, across int, tile func(board, cell int) games.Piece) string {
	var b strings.Builder
	plain := len(v.Pieces) == 0
	for row := range across * 3 {
		if row > 0 {
			b.WriteByte('\n')
		}
		if plain && row > 0 && row%3 == 0 {
			b.WriteByte('\n')
		}
		for column := range across * 3 {
			if plain && column > 0 && column%3 == 0 {
				b.WriteString(gutter)
			}
			b.WriteString(v.Piece(tile(row/3*across+column/3, row%3*3+column%3)))
		}
	}
	return b.String()
}

// unlessPictured is a sketch as a code block, or nothing where a picture shows the same.
func unlessPictured(v games.Viewer, sketch string) string {
	if v.Pictures {
		return ""
	}
	return "```\n" + sketch + "\n```"
}

// smallTiles draws one 3x3 board of the state.
func (s state) smallTiles(v games.Viewer, board, pointed int, empty *card) string {
	return tiles(v, 1, func(_, cell int) games.Piece { return s.tile(board*9+cell, pointed, empty) })
}

// button draws a cell. A taken one stays live, and Apply refuses it: clients
// dim a disabled button, which would make the marks the faintest thing on the board.
func (s state) button(v games.Viewer, cell int, label string, move games.Move) games.Button {
	b := games.Button{Action: games.Play, Value: string(move)}
	switch seat := seatOf(s.Cells[cell]); {
	case seat == games.NoSeat:
		b.Label = label
	case s.Over && slices.Contains(s.Line, cell):
		// In greyscale a bare mark vanishes on a coloured button.
		b.Emoji, b.Style = v.Piece(pieces.lit[seat]), games.Success
	case cell == s.Last && len(v.Pieces) > 0:
		b.Emoji = v.Piece(pieces.lit[seat])
	default:
		b.Emoji = markOf(v, seat)
	}
	return b
}

// smallButtons draws one 3x3 board of the state, whose moves are its digits.
func (s state) smallButtons(v games.Viewer, board int) []games.Row {
	return kit.Rows(9, 3, func(cell int) games.Button {
		return s.button(v, board*9+cell, digit(cell), games.Move(digit(cell)))
	})
}

// noDraft is a draft that no form reads, and so leads back to the first step.
const noDraft = "0"

func backRow(label string) games.Row {
	return games.Row{Buttons: []games.Button{{Label: label, Emoji: "⬅️", Action: games.Draft, Value: noDraft}}}
}

// lastLine tells of the last move, if there has been one.
func lastLine(s state, v games.Viewer) string {
	if s.Last == none {
		return ""
	}
	return v.Printer.Sprintf("Last move: %s **%s**.", markOf(v, seatOf(s.Cells[s.Last])), s.lastMove())
}

func (s state) drawn() bool { return s.Over && s.Winner == games.NoSeat }

// verdict names the cells of the line that ended the round, or says that none did.
func verdict(s state, v games.Viewer, spell func(cell int) games.Move) string {
	if s.drawn() {
		return v.Printer.Sprintf("The board is full, and nobody has a line.")
	}
	if !s.Over || s.Line == nil {
		return ""
	}
	names := listCells(s.Line, spell)
	if seatOf(s.Cells[s.Line[0]]) != s.Winner {
		return v.Printer.Sprintf("Losing line: %s **%s**.", markOf(v, seatOf(s.Cells[s.Line[0]])), names)
	}
	return v.Printer.Sprintf("Winning line: %s **%s**.", markOf(v, s.Winner), names)
}

func listCells(cells []int, spell func(cell int) games.Move) string {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = string(spell(cell))
	}
	return strings.Join(names, ", ")
}
