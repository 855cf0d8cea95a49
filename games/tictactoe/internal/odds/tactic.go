package odds

import (
	"cmp"
	"sync"

	"github.com/parlor/parlor/games/tictactoe/internal/grid"
)

// The rules of tactic.
const (
	// Balls is how many balls win.
	Balls = 5
	// Grids is how many grids are played at most.
	Grids = 15
	// Lands is how many rolls in three land on their aim. The rest land in another free cell.
	Lands = 2
)

// Tally is how a game of tactic stands for the player to move: each player's balls, and
// the grids that are finished.
type Tally struct{ Mine, Theirs, Cleared int }

// Over says whether the game has ended.
func (t Tally) Over() bool { return max(t.Mine, t.Theirs) == Balls || t.Cleared == Grids }

func (t Tally) swap() Tally { return Tally{Mine: t.Theirs, Theirs: t.Mine, Cleared: t.Cleared} }

// Tactic returns the chances on a grid that is not finished.
func Tactic(b grid.Board, t Tally) Chances {
	return (&tacticGrid{starts: tacticStarts()}).chances(b, t)
}

// starts has the chance of the player who starts a grid, by [Tally.Cleared], Mine and Theirs.
type starts [Grids][Balls][Balls]float64

func (s *starts) at(t Tally) float64 {
	if t.Over() {
		return float64(1+cmp.Compare(t.Mine, t.Theirs)) / 2
	}
	return s[t.Cleared][t.Mine][t.Theirs]
}

var tacticStarts = sync.OnceValue(func() *starts {
	s, g := new(starts), new(tacticGrid)
	for cleared := Grids - 1; cleared >= 0; cleared-- {
		for mine := range Balls {
			for theirs := range min(Balls, cleared-mine+1) {
				*g = tacticGrid{starts: s}
				s[cleared][mine][theirs] = g.chance(grid.Board{}, Tally{Mine: mine, Theirs: theirs, Cleared: cleared})
			}
		}
	}
	return s
})

// tacticGrid solves one grid. Within it, a board says whose turn it is, and so the tally.
type tacticGrid struct {
	starts *starts
	known  [grid.Classes]bool
	best   [grid.Classes]float64
}

func (g *tacticGrid) chance(b grid.Board, t Tally) float64 {
	class := b.Class()
	if !g.known[class] {
		g.known[class], g.best[class] = true, g.chances(b, t).Highest(b.Free())
	}
	return g.best[class]
}

func (g *tacticGrid) chances(b grid.Board, t Tally) (c Chances) {
	sum, free := 0.0, b.Free()
	for cell := range free.Each() {
		c[cell] = g.landed(b.Play(cell), t.swap())
		sum += c[cell]
	}
	if others := float64(free.Len() - 1); others > 0 {
		for aim := range free.Each() {
			c[aim] = (Lands*c[aim] + (3-Lands)*(sum-c[aim])/others) / 3
		}
	}
	return c
}

// landed is the chance of the player who has just rolled, given what the other then sees.
func (g *tacticGrid) landed(b grid.Board, t Tally) float64 {
	if !b.Over() {
		return 1 - g.chance(b, t)
	}
	t.Cleared++
	if b.Theirs.Line() != 0 {
		t.Theirs++
	}
	return 1 - g.starts.at(t)
}
