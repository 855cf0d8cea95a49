package lines

import (
	"iter"
	"math/bits"
	"strings"

	"github.com/parlor/parlor/games/internal/search"
)

// Goal is how a game of lines is won.
type Goal int

// The goals.
const (
	// FirstLine ends the game with a win for whoever makes a line.
	FirstLine Goal = iota
	// MostLines fills the board, and then counts.
	MostLines
)

const (
	none   = -1
	maxRun = 6
	// beam is how many moves a search tries where the board is too big to try
	// them all.
	beam = 12
	// emptyHeat is what a line with no marks adds to each of its cells.
	emptyHeat = 2
)

// lineSet has a bit for each line of a shape.
type lineSet []uint64

func (s lineSet) flip(line int) { s[line>>6] ^= 1 << (line & 63) }

func (s lineSet) each() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(i<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Position is a [search.Position] whose moves are cells.
type Position struct {
	shape *Shape
	goal  Goal
	// owner has the player in each cell, or none.
	owner      []int8
	turn, free int
	key        uint64

	// marks counts each player's marks in each line.
	marks [][2]uint8
	// open has the lines in which a player has some number of marks above 0 and
	// the other has none, and count has how many those are.
	open  [2][maxRun + 1]lineSet
	count [2][maxRun + 1]int
	// worth is what an open line is worth, by its number of marks.
	worth [maxRun + 1]int
	// heat is where Hottest rates each cell.
	heat []int

	// narrowed is set once Moves has left out a move that might matter.
	narrowed bool
	chaser   chaser
}

// NewPosition prepares a board for the player whose turn it is. The shape's
// lines have at most 6 cells each.
func NewPosition(shape *Shape, goal Goal, board string, turn int) *Position {
	p := &Position{
		shape: shape, goal: goal, free: shape.Cells,
		owner: make([]int8, shape.Cells), marks: make([][2]uint8, len(shape.Lines)),
		worth: [...]int{0, 5, 22, 90, 300, 300, 300}, heat: make([]int, shape.Cells),
	}
	switch {
	case goal == MostLines:
		// Each mark doubles the chance that a line filled at random is one's own.
		p.worth = [...]int{1, 2, 4, 8, 16, 32, 64}
	case shape.Run == maxRun:
		p.worth = [...]int{0, 5, 22, 90, 300, 900, 900}
	}
	for player := range p.open {
		for marks := 1; marks <= shape.Run; marks++ {
			p.open[player][marks] = make(lineSet, (len(shape.Lines)+63)/64)
		}
	}
	for cell := range shape.Cells {
		p.owner[cell] = none
		if p.turn = strings.IndexByte(Marks, board[cell]); p.turn >= 0 {
			p.Play(cell)
		}
	}
	p.turn = turn
	return p
}

// Turn is the player to move.
func (p *Position) Turn() int { return p.turn }

// Key hashes the board, from which the turn follows.
func (p *Position) Key() uint64 { return p.key }

// Play marks a free cell.
func (p *Position) Play(cell int) {
	for _, line := range p.shape.through[cell] {
		p.recount(line, 1)
		p.marks[line][p.turn]++
	}
	p.owner[cell] = int8(p.turn)
	p.key ^= search.Mix(uint64(cell*2 + p.turn))
	p.free--
	p.turn ^= 1
}

// Undo empties the cell that was marked last.
func (p *Position) Undo(cell int) {
	p.turn ^= 1
	p.free++
	p.key ^= search.Mix(uint64(cell*2 + p.turn))
	p.owner[cell] = none
	for _, line := range p.shape.through[cell] {
		p.marks[line][p.turn]--
		p.recount(line, -1)
	}
}

// recount updates open and count for a line in which the player to move has
// gained (1) or lost (-1) a mark.
func (p *Position) recount(line, sign int) {
	me, you := p.turn&1, p.turn&1^1
	mine, yours := p.marks[line][me], p.marks[line][you]
	switch {
	case yours == 0:
		if mine > 0 {
			p.open[me][mine].flip(line)
			p.count[me][mine] -= sign
		}
		p.open[me][mine+1].flip(line)
		p.count[me][mine+1] += sign
	case mine == 0:
		p.open[you][yours].flip(line)
		p.count[you][yours] -= sign
	}
}

// Winner says whether the game is over, and who won.
func (p *Position) Winner() (int, bool) {
	lead := p.count[0][p.shape.Run] - p.count[1][p.shape.Run]
	switch {
	case p.free > 0 && (lead == 0 || p.goal == MostLines):
		return search.Nobody, false
	case lead > 0:
		return 0, true
	case lead < 0:
		return 1, true
	}
	return search.Nobody, true
}

// threats returns up to two different cells in which a player would make a line.
func (p *Position) threats(player int) (first, second int) {
	first = none
	if p.count[player][p.shape.Run-1] == 0 {
		return none, none
	}
	for line := range p.open[player][p.shape.Run-1].each() {
		for _, cell := range p.shape.Lines[line] {
			if p.owner[cell] != none || cell == first {
				continue
			}
			if first != none {
				return first, cell
			}
			first = cell
		}
	}
	return first, none
}

// Moves appends a win or a block if there is one, and else the hottest cells.
func (p *Position) Moves(list []int) []int {
	if p.goal == FirstLine {
		for _, player := range [...]int{p.turn, p.turn ^ 1} {
			if cell, _ := p.threats(player); cell != none {
				return append(list, cell)
			}
		}
	}
	p.narrowed = p.narrowed || p.free > beam
	return p.Hottest(list, beam)
}

// Hottest appends up to n free cells: those that do most for the lines of the
// player to move and against the other's, the more central of equals first.
func (p *Position) Hottest(list []int, n int) []int {
	heat := p.heat
	clear(heat)
	for line, marks := range p.marks {
		mine, yours := marks[p.turn&1], marks[p.turn&1^1]
		// Every line counts as empty below, so this is the difference from that.
		gain := -emptyHeat
		switch {
		case mine == 0 && yours == 0:
			continue
		case mine == 0:
			gain += p.worth[yours]
		case yours == 0 && p.goal == FirstLine:
			gain += p.worth[mine] * 5 / 4
		case yours == 0:
			gain += p.worth[mine]
		}
		for _, cell := range p.shape.Lines[line] {
			heat[cell] += gain
		}
	}
	base := len(list)
	for cell, owner := range p.owner {
		if owner != none {
			continue
		}
		heat[cell] = (heat[cell]+len(p.shape.through[cell])*emptyHeat)<<10 - p.shape.remoteness[cell]
		if len(list) < base+n {
			list = append(list, cell)
		} else if heat[cell] <= heat[list[len(list)-1]] {
			continue
		}
		i := len(list) - 1
		for ; i > base && heat[list[i-1]] < heat[cell]; i-- {
			list[i] = list[i-1]
		}
		list[i] = cell
	}
	return list
}

// Score weighs the open lines, once forced moves have been played out.
func (p *Position) Score() int {
	me, you := p.turn, p.turn^1
	score := 0
	for marks := 1; marks <= p.shape.Run; marks++ {
		score += p.worth[marks] * (p.count[me][marks] - p.count[you][marks])
	}
	if p.goal == MostLines {
		return score
	}
	if _, moves := p.chase(quickEffort); moves > 0 {
		return search.Won - moves
	}
	switch block, second := p.threats(you); {
	case second != none:
		return -search.Won + 2
	case block != none && p.free > 1:
		p.Play(block)
		defer p.Undo(block)
		return -p.Score()
	}
	// Lines two short of whole are worth more to the player who can use them.
	return score + p.worth[p.shape.Run-2]*p.count[me][p.shape.Run-2]/2
}
