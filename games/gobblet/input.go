package gobblet

import (
	"regexp"
	"slices"

	"github.com/parlor/parlor/games"
)

// typedCell matches a cell either way round, and typedSize a size.
const typedCell, typedSize = `([a-d][1-4]|[1-4][a-d])`, `([1-4])`

var (
	fillers = regexp.MustCompile(`\b(?:from|to|at|on|in|cell|size|move|new|piece)\b|[\s\p{P}>→]`)
	// typedMove matches a source and a cell. So "2b3" is size 2 to b3, and never b2 and size 3.
	typedMove = regexp.MustCompile(`^(?:` + typedSize + `|` + typedCell + `x?)` + typedCell + `$`)
	// sizeLast matches a cell and then a size.
	sizeLast = regexp.MustCompile(`^([a-d][1-4])` + typedSize + `$`)
)

// Parse takes a cell alone for a new piece, if the cell is empty and only one size is on offer.
func (rules) Parse(s state, _ games.Seat, text string) (games.Move, error) {
	p := s.Position
	m, ok := p.read(text)
	if sizes, t := slices.Compact(p.offers(p.Next)), p.tops(); !ok && len(sizes) == 1 {
		m, ok = p.read(newPiece(sizes[0]).name() + " " + text)
		ok = ok && m.from.offBoard() && !t.atLeast[0].has(m.to)
	}
	if !ok {
		return "", games.Refuse("%s is not a move. Type a size and a cell to bring a piece in, such as `3-b2`, or two cells to move one, such as `b2-c3`.", games.Quote(text))
	}
	return m.name(), nil
}

// read understands a move on this variant's board, legal or not.
func (p position) read(text string) (m move, ok bool) {
	match := typedMove.FindStringSubmatch(sizeLast.ReplaceAllString(fillers.ReplaceAllString(text, ""), "$2$1"))
	if match == nil {
		return m, false
	}
	area := p.layout().area
	m.to, _ = grid.Cell(games.Move(match[3]))
	if match[1] != "" {
		m.from = newPiece(int(match[1][0] - '1'))
		return m, area.has(m.to)
	}
	from, _ := grid.Cell(games.Move(match[2]))
	m.from = source(from)
	return m, area.has(m.to) && area.has(from)
}
