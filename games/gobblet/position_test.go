package gobblet

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/parlor/parlor/games"
)

func countGames(p position, moves int) (n int) {
	if moves == 1 {
		return len(p.Moves())
	}
	for _, move := range p.Moves() {
		n += countGames(p.Play(move), moves-1)
	}
	return n
}

func TestCountsOfGames(t *testing.T) {
	t.Parallel()
	for junior, counts := range map[bool][]int{false: {16, 16 * 15, 16 * 15 * 3 * 14}, true: {27, 9 * (26 + 25 + 24)}} {
		for i, want := range counts {
			if got := countGames(position{Junior: junior}, i+1); got != want {
				t.Errorf("junior %t: there are %d games of %d moves, want %d", junior, got, i+1, want)
			}
		}
	}
}

// table is the rules a second time, with piles of pieces as on a real table.
type table struct {
	side  int
	next  games.Seat
	cells [maxCells][]token
	// stacks holds piles of one piece in the junior game.
	stacks [2][][]token
}

type token struct {
	owner games.Seat
	size  int
}

func newTable(junior bool) *table {
	t := &table{side: 4}
	for seat := range games.Seat(2) {
		for i := range 3 {
			if junior {
				t.side, t.stacks[seat] = 3, append(t.stacks[seat], []token{{seat, i}}, []token{{seat, i}})
			} else {
				t.stacks[seat] = append(t.stacks[seat], []token{{seat, 0}, {seat, 1}, {seat, 2}, {seat, 3}})
			}
		}
	}
	return t
}

func top(pile []token) token {
	if len(pile) == 0 {
		return token{games.NoSeat, noSize}
	}
	return pile[len(pile)-1]
}

// longest is the most pieces that a seat shows in a line through a cell.
func (t *table) longest(seat games.Seat, cell int) int {
	var row, column, down, up int
	x, y := cell%maxSide, cell/maxSide
	shows := func(x, y int, counts bool) int {
		if counts && top(t.cells[y*maxSide+x]).owner == seat {
			return 1
		}
		return 0
	}
	for i := range t.side {
		row, column = row+shows(i, y, true), column+shows(x, i, true)
		down, up = down+shows(i, i, x == y), up+shows(i, t.side-1-i, x+y == t.side-1)
	}
	return max(row, column, down, up)
}

func (t *table) winner() games.Seat {
	for _, seat := range []games.Seat{t.next, 1 - t.next} {
		for cell := range maxCells {
			if t.longest(seat, cell) == t.side {
				return seat
			}
		}
	}
	return games.NoSeat
}

// moves has the pile that each legal move takes from.
func (t *table) moves() map[games.Move]*[]token {
	moves := map[games.Move]*[]token{}
	for to, pile := range t.cells {
		if to%maxSide >= t.side || to/maxSide >= t.side {
			continue
		}
		under := top(pile)
		for from := range t.cells {
			if piece := top(t.cells[from]); piece.owner == t.next && piece.size > under.size {
				moves[moveNames[from][to]] = &t.cells[from]
			}
		}
		open := t.side == 3 || len(pile) == 0 || under.owner != t.next && t.longest(under.owner, to) == 3
		for i, stack := range t.stacks[t.next] {
			if open && top(stack).size > under.size {
				moves[moveNames[newPiece(top(stack).size)][to]] = &t.stacks[t.next][i]
			}
		}
	}
	return moves
}

func TestRandomGamesAgreeWithPilesOnATable(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 0))
	for round := range 100 {
		p, model := position{Junior: round%2 == 0}, newTable(round%2 == 0)
		for model.winner() == games.NoSeat {
			got, want := p.Moves(), model.moves()
			if len(got) != len(want) || slices.ContainsFunc(got, func(m games.Move) bool { return want[m] == nil }) {
				t.Fatalf("%+v has the moves %v, want %v", p, got, want)
			}
			chosen := got[rng.IntN(len(got))]
			if m, ok := p.read(string(chosen)); !ok || m != decode(chosen) || p.check(m) != nil {
				t.Fatalf("%+v does not take %s", p, chosen)
			}
			from, to := want[chosen], &model.cells[decode(chosen).to]
			*to, *from, model.next = append(*to, top(*from)), (*from)[:len(*from)-1], 1-model.next
			p = p.Play(chosen)
		}
		if len(p.Moves()) > 0 || p.Score() != won*(1-2*int(model.winner())) {
			t.Fatalf("seat %d has not won in %+v", model.winner(), p)
		}
	}
}

func TestKeysStayAsTheyAreStored(t *testing.T) {
	t.Parallel()
	if got := (position{}).Play("4-a1").Play("4-b2").Play("3-c3").Key(); got != 9919861334790834706 {
		t.Errorf("the key is %d", got)
	}
}
