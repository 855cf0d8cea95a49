package lines

import "slices"

// wins returns the free cells in which a mark completes a line.
func (s *Shape) wins(board string, mark byte) []int {
	return slices.DeleteFunc(Free(board), func(cell int) bool { return s.Completes(board, cell, mark) == nil })
}

// RankForMany ranks the moves in a race to the first line among any number of
// players, whose marks are given in turn order from the one to move. If there is
// a win, or else a threat to block, it returns only that.
func (s *Shape) RankForMany(board, order string) []int {
	for _, mark := range []byte(order) {
		if wins := s.wins(board, mark); len(wins) > 0 {
			return wins
		}
	}
	heat := make([]int, s.Cells)
	for _, line := range s.Lines {
		gain := 1
		for _, cell := range line {
			if board[cell] == order[0] {
				gain *= 8
			} else if board[cell] != Empty {
				gain = 0
			}
		}
		for _, cell := range line {
			heat[cell] += gain
		}
	}
	moves := Free(board)
	slices.SortStableFunc(moves, func(a, b int) int { return heat[b] - heat[a] })
	return moves
}
