package tictactoe

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/tictactoe/internal/grid"
	"github.com/parlor/parlor/games/tictactoe/internal/lines"
	"github.com/parlor/parlor/internal/locale"
)

// picks is the face of tic-tac-toe in disguise: nine items to pick from, whose
// winning triples are the lines of a grid that only the end reveals.
type picks struct {
	// items are in the order of the hidden grid.
	items                [9]string
	prompt, rule, reveal locale.Text
}

var (
	fifteen = picks{
		items:  [9]string{"2", "7", "6", "9", "5", "1", "4", "3", "8"},
		prompt: "Your number, 1 to 9",
		rule:   "Hold three numbers that add up to 15.",
		reveal: "It was tic-tac-toe all along: every line of this magic square adds up to 15.",
	}
	words = picks{
		items:  [9]string{"eat", "bee", "less", "air", "bits", "lip", "soda", "book", "lot"},
		prompt: "Your word",
		rule:   "Hold three words that share a letter.",
		reveal: "It was tic-tac-toe all along: the words in every line of this grid share a letter.",
	}
)

func (p picks) numeric() bool { return isDigit(p.items[0][0]) }

// deal returns the order in which to show the cells: numbers by size, and words
// shuffled, with the middle of the grid never in the middle.
func (p picks) deal(rng *rand.Rand) []int {
	order := grid.All.Cells()
	if p.numeric() {
		slices.SortFunc(order, func(a, b int) int { return strings.Compare(p.items[a], p.items[b]) })
		return order
	}
	for order[4] == 4 {
		search.Shuffle(order, rng)
	}
	return order
}

func (p picks) ask(s state) (locale.Text, int) {
	return p.prompt, s.Deal[slices.IndexFunc(s.Deal, s.free)]
}

func (p picks) read(_ state, text string) (int, error) {
	if cell := slices.Index(p.items[:], stripFiller(text)); cell >= 0 {
		return cell, nil
	}
	if p.numeric() {
		return none, games.Refuse("%s is not one of the numbers. Pick one from 1 to 9.", games.Quote(text))
	}
	return none, games.Refuse("%s is not one of the words. Pick one of those on the buttons.", games.Quote(text))
}

func (p picks) spell(cell int) games.Move { return games.Move(p.items[cell]) }

func (p picks) board(s state, v games.Viewer) games.View {
	button := func(cell int) games.Button {
		b := s.button(v, cell, p.items[cell], p.spell(cell))
		// Three words with a mark each are too wide for a narrow phone.
		if p.numeric() {
			b.Label = p.items[cell]
		}
		return b
	}
	if s.Over && !p.numeric() {
		return games.View{Text: kit.Paragraph(p.diagram(s, v, none).Text, lastLine(s, v), p.triple(s, v), p.reveal.In(v.Printer))}
	}
	if s.Over {
		text := kit.Paragraph(p.hand(s, v, 0), p.hand(s, v, 1), lastLine(s, v), p.triple(s, v), p.reveal.In(v.Printer))
		return games.View{Text: text, Rows: kit.Rows(9, 3, button)}
	}
	return games.View{
		Text: kit.Paragraph(p.rule.In(v.Printer), p.hand(s, v, 0), p.hand(s, v, 1), lastLine(s, v)),
		Rows: kit.Rows(9, 3, func(i int) games.Button { return button(s.Deal[i]) }),
	}
}

// held lists the items in some cells, in the order in which they are shown.
func (p picks) held(s state, cells grid.Set) []string {
	var items []string
	for _, cell := range s.Deal {
		if cells.Has(cell) {
			items = append(items, p.items[cell])
		}
	}
	return items
}

func (p picks) hand(s state, v games.Viewer, seat games.Seat) string {
	items := p.held(s, grid.Marked(s.Cells, lines.Marks[seat]))
	if items == nil {
		return ""
	}
	return v.Printer.Sprintf("%s holds %s.", markOf(v, seat), strings.Join(items, ", "))
}

// triple says why the winner's three items win, or why nobody's do.
func (p picks) triple(s state, v games.Viewer) string {
	if s.drawn() {
		return v.Printer.Sprintf("All nine are taken, and nobody holds three that win.")
	}
	if s.Line == nil {
		return ""
	}
	won := grid.Marked(s.Cells, lines.Marks[s.Winner])
	line := grid.Lines[slices.IndexFunc(grid.Lines[:], func(line grid.Set) bool { return line&^won == 0 })]
	items := p.held(s, line)
	if p.numeric() {
		return v.Printer.Sprintf("**%s** = 15.", strings.Join(items, " + "))
	}
	shared := strings.IndexFunc(items[0], func(r rune) bool {
		return strings.ContainsRune(items[1], r) && strings.ContainsRune(items[2], r)
	})
	return v.Printer.Sprintf("**%s** share the letter **%s**.", strings.Join(items, ", "), items[0][shared:shared+1])
}

func (p picks) diagram(s state, v games.Viewer, pointed int) games.View {
	width := len(p.items[2]) // No item is longer.
	var rows [3]string
	for cell, item := range p.items {
		tile := blankTile
		switch seat := seatOf(s.Cells[cell]); {
		case seat != games.NoSeat && s.highlighted(cell):
			tile = v.Piece(pieces.lit[seat])
		case seat != games.NoSeat:
			tile = markOf(v, seat)
		case cell == pointed:
			tile = v.Piece(pieces.star)
		}
		rows[cell/3] += tile + " `" + item + strings.Repeat(" ", width-len(item)) + "` "
	}
	return games.View{Text: kit.Paragraph(rows[:]...)}
}
