package tictactoe

import (
	"strings"

	"github.com/parlor/parlor/games"
)

// filler is what people put around the parts of a move.
var filler = strings.NewReplacer(
	" ", "", ",", "", ".", "", "-", "", ":", "", "/", "", "+", "", "&", "", ">", "", "→", "", "(", "", ")", "",
	"layer", "", "board", "", "grid", "", "cell", "", "from", "", "to", "", "and", "",
)

// stripFiller leaves the letters and digits that matter. A negative number is kept
// as it is, so that it is not taken for a cell.
func stripFiller(text string) string {
	if strings.HasPrefix(text, "-") {
		return text
	}
	return filler.Replace(text)
}

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isLetter(c byte) bool { return c >= 'a' && c <= 'z' }

// readCells reads any number of cells of a 3x3 board, each as 5, b2 or 2b. It
// returns none of them if it cannot read all of the text.
func readCells(text string) []int {
	var cells []int
	for rest := stripFiller(text); rest != ""; {
		padded := rest + "  "
		column, row := padded[0], padded[1]
		switch {
		case isLetter(column):
		case isLetter(row) && !isDigit(padded[2]):
			column, row = row, column
		case column >= '1' && column <= '9':
			cells, rest = append(cells, int(column-'1')), rest[1:]
			continue
		}
		if column < 'a' || column > 'c' || row < '1' || row > '3' {
			return nil
		}
		cells, rest = append(cells, int(row-'1')*3+int(column-'a')), rest[2:]
	}
	return cells
}

// readCell reads one cell of a 3x3 board.
func readCell(text string) (int, error) {
	if cells := readCells(text); len(cells) == 1 {
		return cells[0], nil
	}
	return none, games.Refuse("%s is not a cell. Type a number from 1 to 9, counted in reading order, or a column and a row such as `b2`.", games.Quote(text))
}

// digit spells a cell or a board of a 3x3.
func digit(cell int) string { return "123456789"[cell : cell+1] }

// pair spells a move that has two of them.
func pair(a, b int) games.Move { return games.Move(digit(a) + "-" + digit(b)) }

// drafted returns the cell, board or layer that the viewer has begun a move
// with, or none.
func drafted(v games.Viewer) int {
	if len(v.Draft) != 1 {
		return none
	}
	return strings.Index("123456789", v.Draft)
}
