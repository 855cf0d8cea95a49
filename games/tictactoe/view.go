package tictactoe

import (
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

var (
	symbols = [...]string{"❌", "⭕", "🅰️", "🅱️"}
	// boxed are the symbols that stand out in a board of emoji.
	boxed   = [...]string{"❎", "🅾️", "🅰️", "🅱️"}
	keycaps = [...]string{"1️⃣", "2️⃣", "3️⃣", "4️⃣", "5️⃣", "6️⃣", "7️⃣", "8️⃣", "9️⃣"}
)

const (
	blankTile   = "⬜"
	pointedTile = "⭐"
	// gutter parts boards of emoji. Clients fold a run of plain spaces.
	gutter = "\u2003"
)

func (s state) symbolAt(cell int) string { return symbols[seatOf(s.Cells[cell])] }

// highlighted says whether a cell is to stand out, as the last move or part of a line.
func (s state) highlighted(cell int) bool { return cell == s.Last || slices.Contains(s.Line, cell) }

// tile draws a cell as an emoji. An empty one may show its number.
func (s state) tile(cell, pointed int, numbered bool) string {
	switch seat := seatOf(s.Cells[cell]); {
	case seat != games.NoSeat && s.highlighted(cell):
		return boxed[seat]
	case seat != games.NoSeat:
		return symbols[seat]
	case cell == pointed:
		return pointedTile
	case numbered:
		return keycaps[cell%9]
	}
	return blankTile
}

// tiles lays out a square of 3x3 boards, some number across.
func tiles(across int, tile func(board, cell int) string) string {
	var b strings.Builder
	for row := range across * 3 {
		if row > 0 {
			b.WriteByte('\n')
		}
		if row > 0 && row%3 == 0 {
			b.WriteByte('\n')
		}
		for column := range across * 3 {
			if column > 0 && column%3 == 0 {
				b.WriteString(gutter)
			}
			b.WriteString(tile(row/3*across+column/3, row%3*3+column%3))
		}
	}
	return b.String()
}

// smallTiles draws one 3x3 board of the state, with its free cells numbered.
func (s state) smallTiles(board, pointed int) string {
	return tiles(1, func(_, cell int) string { return s.tile(board*9+cell, pointed, true) })
}

// button draws a cell. A taken one stays live, and Apply refuses it: clients
// dim a disabled button, which would make the marks the faintest thing on the board.
func (s state) button(cell int, label string, move games.Move) games.Button {
	b := games.Button{Action: games.Play, Value: string(move)}
	switch {
	case s.free(cell):
		b.Label = label
	case s.Over && slices.Contains(s.Line, cell):
		// In greyscale a red mark vanishes on a coloured button. A boxed one is white.
		b.Emoji, b.Style = boxed[seatOf(s.Cells[cell])], games.Success
	default:
		b.Emoji = s.symbolAt(cell)
	}
	return b
}

// smallButtons draws one 3x3 board of the state, whose moves are its digits.
func (s state) smallButtons(board int) []games.Row {
	return kit.Rows(9, 3, func(cell int) games.Button {
		return s.button(board*9+cell, digit(cell), games.Move(digit(cell)))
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
	return v.Printer.Sprintf("Last move: %s **%s**.", s.symbolAt(s.Last), s.lastMove())
}

// winningLine names the cells of the line that ended the round, if one did.
func winningLine(s state, v games.Viewer, spell func(cell int) games.Move) string {
	if !s.Over || s.Line == nil {
		return ""
	}
	names := make([]string, len(s.Line))
	for i, cell := range s.Line {
		names[i] = string(spell(cell))
	}
	if seatOf(s.Cells[s.Line[0]]) != s.Winner {
		return v.Printer.Sprintf("Losing line: %s **%s**.", s.symbolAt(s.Line[0]), strings.Join(names, ", "))
	}
	return v.Printer.Sprintf("Winning line: %s **%s**.", symbols[s.Winner], strings.Join(names, ", "))
}
