package tictactoe

import (
	"fmt"
	"math/rand/v2"

	"github.com/parlor/parlor/games/tictactoe/internal/grid"
	"github.com/parlor/parlor/games/tictactoe/internal/lines"
	"github.com/parlor/parlor/games/tictactoe/internal/nested"
	"github.com/parlor/parlor/internal/locale"
)

// variant is a game of the family. A state stores its id.
type variant struct {
	form
	id         string
	name, help locale.Text
	// work is how many positions the expert may search for a move. It is 0 where
	// the expert looks its move up.
	work      int
	openSeats int
	unrated   bool
	// popular marks the variants that menus show first. The rest are curiosities.
	popular bool
	// plain marks the variants that the textbook and learner bots can play.
	plain bool
	// deal, if set, draws the order in which the cells are shown.
	deal func(*rand.Rand) []int
}

var variants = []*variant{
	{
		id: "classic", name: "Classic", form: threeByThree(pad{grid.LineWins}, grid.LineWins), plain: true, popular: true,
		help: "Three in a row wins: across, down or diagonally. Cells are 1 to 9 in reading order, so `/move 5` or `/move b2` takes the centre.\n" +
			"Two more bots play this board: `textbook` names the rule behind each move, and `learner` starts knowing nothing and learns from this server's games.",
	},
	{
		id: "four-grids", name: "Four grids", form: fourGrids{}, plain: true,
		help: "Four games of 3x3, in grids A to D. Pick a grid, and play it out: its winner gets a point and picks the next. " +
			"After a tie (T), the one who did not pick it picks. The first move alternates from grid to grid, and most grids wins.\n" +
			"For example, `/move b` picks grid B, and then `/move 5` takes its centre.",
	},
	{
		id: "misere", name: "Misère", form: threeByThree(pad{grid.LineLoses}, grid.LineLoses), popular: true,
		help: "Three in a row **loses**, so make your opponent complete a line.\n" +
			"For example, if you hold 1 and 2, then `/move 3` loses the game.",
	},
	{
		id: "ultimate", name: "Ultimate", form: nineBoards{nested.ThreeBoards}, work: 1_000_000, popular: true,
		help: "Nine boards in a 3x3. Three in a row wins a board, and three boards in a row win the game. " +
			"The cell that you play names your opponent's next board; if that one is won or full, they pick any open one.\n" +
			"Boards and cells are 1 to 9 in reading order. For example, `/move 5-3` plays the top right cell of the centre board, and sends your opponent to the top right board.",
	},
	{
		id: "nine-board", name: "Nine-board", form: nineBoards{nested.AnyBoard}, work: 600_000,
		help: "Nine boards in a 3x3, and the first three in a row on **any** board wins. " +
			"The cell that you play names your opponent's next board; if that one is full, they pick any other.\n" +
			"Boards and cells are 1 to 9 in reading order. For example, `/move 5-3` plays the top right cell of the centre board, and sends your opponent to the top right board.",
	},
	{
		id: "4x4", name: "4x4", form: charted(4, 2, 4), work: 200_000, popular: true,
		help: "Four in a row wins, on a board of 4x4.\nColumns are letters and rows are numbers, from the top left. For example, a1, b2, c3 and d4 are a line: start it with `/move b2`.",
	},
	{
		id: "5x5", name: "5x5", form: charted(5, 2, 4), work: 800_000, popular: true,
		help: "Four in a row wins, on a board of 5x5, so three with both ends free cannot be stopped.\nColumns are letters and rows are numbers, from the top left. For example, `/move c3` takes the centre.",
	},
	{
		id: "10x10", name: "10x10", form: charted(10, 2, 5), work: 200_000,
		help: "Five in a row wins, on a board of 10x10. Block three in a row while both its ends are free, or it will be too late.\nPick from the menus, or type a column and a row. For example, `/move e5`.",
	},
	{
		id: "gomoku", name: "Gomoku", form: charted(15, 2, 5), work: 200_000, popular: true,
		help: "Five or more in a row wins, on a board of 15x15. Block three in a row while both its ends are free, or it will be too late.\nPick from the menus, or type a column and a row. For example, `/move h8` takes the centre.",
	},
	{
		id: "cube", name: "Cube", form: charted(3, 3, 3), work: 100_000, unrated: true,
		help: "Three in a row wins in a 3x3x3 cube, drawn as three layers. A line may lie in one layer or run through all three. The first move decides it, so it is unrated.\n" +
			"A cell is a layer, a column and a row. For example, 1a1, 2b2 and 3c3 are a line: start it with `/move 2b2`.",
	},
	{
		id: "qubic", name: "Qubic", form: charted(4, 3, 4), work: 300_000, popular: true,
		help: "Four in a row wins in a 4x4x4 cube, drawn as four layers. A line may lie in one layer or run through all four.\n" +
			"A cell is a layer, a column and a row. For example, 1a1, 2b1, 3c1 and 4d1 are a line: start it with `/move 1a1`.",
	},
	{
		id: "hypercube", name: "Hypercube", form: charted(3, 4, 3).filledByTwo(), work: 40_000, unrated: true, openSeats: 4,
		help: "A 3x3x3x3 hypercube, drawn as nine layers in a 3x3. A line lies in one layer, or takes a cell from each of three layers in a row: the same cell, or a line of cells in order. " +
			"Two players fill it, and the one with more lines wins. With `open`, up to four may play, and then the first line wins. It is unrated.\n" +
			"A cell is a layer, a column and a row. For example, 1a1, 5b1 and 9c1 are a line: start it with `/move 5b1`.",
	},
	{
		id: "morris", name: "Morris", form: threeMen{}, work: 100_000,
		help: "Terni Lapilli, as the Romans played it. Each player places three pieces, and then moves one each turn to any empty cell. Three in a row wins. " +
			"It is a draw when a position comes up for the third time, or 30 moves after the placing.\n" +
			"For example, `/move 5` places a piece in the centre, and later `/move 5-1` moves it to the top left.",
	},
	{
		id: "fifteen", name: "Fifteen", form: threeByThree(fifteen, grid.LineWins), deal: fifteen.deal,
		help: "Take turns to pick a number from 1 to 9. The first to hold **three** that add up to 15 wins. The end shows why it feels familiar.\n" +
			"For example, if you hold 2, 4 and 9, you have won. If you hold 2 and 8, win with `/move 5`.",
	},
	{
		id: "words", name: "Words", form: threeByThree(words, grid.LineWins), deal: words.deal,
		help: "Take turns to pick one of nine words. The first to hold **three** that share a letter wins. The end shows why it feels familiar.\n" +
			"For example, if you hold eat and bee, win on the letter e with `/move less`.",
	},
	{
		id: "quantum", name: "Quantum", form: entangled{}, work: 3_000_000, popular: true,
		help: "A move puts a linked pair of marks in two cells, and the mark will end up in one of them. When links close a cycle, the other player says where the newest mark lands, " +
			"each mark that is pushed out of a cell lands in its other one, and that player then moves. With one free cell left, the move is a single mark. " +
			"Only collapsed marks make lines. If both players get one, the line whose newest mark is older wins.\n" +
			"For example, x1 links `1-5` and o2 links `1-5` too. X answers `/move 1`, so O2 lands in 1 and X1 in 5.",
	},
	{
		id: "5x5-five", name: "5x5, five in a row", form: charted(5, 2, 5), work: 200_000,
		help: "Five in a row wins, on a board of 5x5. It has only 12 lines, so it is a draw unless someone slips.\nColumns are letters and rows are numbers, from the top left. For example, `/move c3` takes the centre.",
	},
	{
		id: "5x5x5", name: "5x5x5", form: stacked(5, 5), work: 200_000,
		help: "Five in a row wins in a 5x5x5 cube, drawn as five layers. A line may lie in one layer or run through all five.\n" +
			"A cell is a layer, a column and a row. For example, 1a1, 2b2, 3c3, 4d4 and 5e5 are a line: start it with `/move 3c3`.",
	},
	{
		id: "gemedet", name: "Gemedet", form: stacked(9, 6), work: 60_000,
		help: "Six in a row wins in a 9x9x9 cube. A line may lie in one layer or run through six. The board shows one layer large, and you can pick any other.\n" +
			"A cell is a layer, a column and a row. For example, 2b5, 3c5, 4d5, 5e5, 6f5 and 7g5 are a line: start it with `/move 5e5`.",
	},
	{
		id: "endless", name: "Endless", form: endless{}, work: 300_000, popular: true,
		help: "Five or more in a row wins, on a board with no edge. A move lies within 4 cells of a mark, and 400 marks are a draw. " +
			"The view follows the play: the arrows move it, and 🎯 brings it back.\n" +
			"A cell is a column and a row, counted rightwards and upwards from where the game began. For example, `/move 0,0` starts there, and `/move 2,-1` is two to the right of it and one down.",
	},
	{
		id: "y", name: "Y", form: lineOrY(), unrated: true,
		help: "Three in a row wins on 3x3, and so does a Y. That is the centre, two neighbouring corners and the side opposite them, any way up. The first move decides it, so it is unrated.\n" +
			"For example, if you hold 1, 3 and 5, then `/move 8` makes a Y.",
	},
	{
		id: "precedence", name: "Precedence", form: precedence{}, unrated: true,
		help: "Each player secretly puts the nine cells in order, and then the game plays itself. Each turn takes the first free cell in that player's order, and three in a row wins. It is unrated.\n" +
			"Cells are 1 to 9 in reading order. For example, `/move 513792468` wants the centre most, then the corners, and then the sides.",
	},
	{
		id: "toss", name: "Toss", form: gamble{toss{}}, unrated: true,
		help: "Throw at any cell of a 3x3, and the cell that you hit turns to X, O or blank, each as likely. " +
			"A throw hits its cell 6 times in 10, hits a neighbour 3 times, and misses once. In Parlor's reading, neighbours share a side. " +
			"A line wins for its owner, whoever threw, and 60 throws are a draw. It is unrated.\n" +
			"For example, if your opponent holds 1 and 2, then `/move 2` may knock one out.",
	},
	{
		id: "tactic", name: "Tactic", form: gamble{tactic{}}, unrated: true,
		help: "Roll at a free cell of a 3x3: your mark lands there 2 times in 3, and otherwise in another free one. " +
			"A line earns a ball and clears the grid, and a full grid only clears. Five balls win, or the most after 15 grids. " +
			"In Parlor's reading, turns go on alternating from one grid to the next. It is unrated.\n" +
			"For example, `/move 5` rolls at the centre.",
	},
}

func findVariant(id string) (*variant, error) {
	for _, v := range variants {
		if v.id == id {
			return v, nil
		}
	}
	return nil, fmt.Errorf("tic-tac-toe has no variant %q", id)
}

// MarshalText stores the id alone.
func (v *variant) MarshalText() ([]byte, error) { return []byte(v.id), nil }

// UnmarshalText fails for a variant that this build does not have.
func (v *variant) UnmarshalText(id []byte) error {
	found, err := findVariant(string(id))
	if err == nil {
		*v = *found
	}
	return err
}

// threeByThree is a game on the 3x3 board, however it is dressed.
func threeByThree(f face, goal grid.Goal) lineGame {
	return lineGame{face: f, shape: lines.NewShape(3, 2, 3), solved: goal}
}

// lineOrY is the 3x3 game in which a Y counts as a line.
func lineOrY() lineGame {
	var ys [][]int
	for _, y := range grid.Ys {
		ys = append(ys, y.Cells())
	}
	return lineGame{face: pad{grid.LineOrYWins}, shape: lines.NewPatterned(ys...), solved: grid.LineOrYWins}
}

// stacked is a game of some run in a row, in a cube too large to show at one size.
func stacked(side, run int) lineGame {
	shape := lines.NewShape(side, 3, run)
	return lineGame{face: stack{newChart(shape)}, shape: shape}
}

// charted is a game of some run in a row, on a board that has coordinates.
func charted(side, dimensions, run int) lineGame {
	shape := lines.NewShape(side, dimensions, run)
	return lineGame{face: newChart(shape), shape: shape}
}
