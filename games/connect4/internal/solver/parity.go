package solver

import "math/bits"

// ceiling bounds the score of a player whose opponent just follows: on top of
// each disc where that takes an even cell, and from one playable even cell to
// another. It returns -1, 0, or Cells if following settles nothing. The
// opponent's threats are in danger, and none of them is playable.
func (p Position) ceiling(danger uint64) int {
	empty, playable := board^p.all, p.playable()
	if p.Discs()%2 == 0 {
		claimed := empty & evenRows &^ playable
		// The game ends at a claimed threat, before anything above it is played.
		reach := p.mine | empty&oddRows&^upwards(danger&claimed)
		if canLine(reach, playable&evenRows) {
			return Cells
		}
		if hasFour(p.theirs() | claimed) {
			return -1
		}
		return 0
	}
	// The first player can follow only with an odd threat. They take the odd
	// cells under it, and the second player runs out of other moves.
	for odd := danger & oddRows; odd != 0; {
		column := columnCells(columnOf(odd))
		under := column & empty & (odd&-odd - 1)
		rest := empty &^ column
		reach := p.mine | under&evenRows | rest&oddRows&^upwards(danger&evenRows)
		if !canLine(reach, playable&(rest&evenRows|under&oddRows)) {
			return -1
		}
		odd &^= column
	}
	return Cells
}

// canLine says whether the cells in reach may make a four, together with one of
// each pair of the shared cells.
func canLine(reach, shared uint64) bool {
	if !hasFour(reach | shared) {
		return false
	}
	if bits.OnesCount64(shared) != 2 {
		return true
	}
	return hasFour(reach|shared&-shared) || hasFour(reach|shared&(shared-1))
}
