// Package odds solves the 3x3 games in which a move is only an aim, and chance decides
// where it lands. Boards are as the player to move sees them.
package odds

import "github.com/parlor/parlor/games/tictactoe/internal/grid"

// Chances has, for each cell that a player may aim at, their chance of winning if both
// aim as well as can be from then on. A draw counts as half a win.
type Chances [9]float64

// Tolerance is the least by which two chances differ, other than by rounding.
const Tolerance = 1e-6

// Highest returns the best chance that any of some aims gives.
func (c Chances) Highest(aims grid.Set) (chance float64) {
	for aim := range aims.Each() {
		chance = max(chance, c[aim])
	}
	return chance
}

// Best returns those of some aims that give the best chance.
func (c Chances) Best(aims grid.Set) (best grid.Set) {
	highest := c.Highest(aims)
	for aim := range aims.Each() {
		if c[aim] > highest-Tolerance {
			best |= grid.Of(aim)
		}
	}
	return best
}
