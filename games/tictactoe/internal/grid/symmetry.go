package grid

import "sync"

// Symmetries are the board's rotations and reflections, as maps of cells.
var Symmetries = [8][9]int{
	{0, 1, 2, 3, 4, 5, 6, 7, 8}, {2, 5, 8, 1, 4, 7, 0, 3, 6},
	{8, 7, 6, 5, 4, 3, 2, 1, 0}, {6, 3, 0, 7, 4, 1, 8, 5, 2},
	{2, 1, 0, 5, 4, 3, 8, 7, 6}, {6, 7, 8, 3, 4, 5, 0, 1, 2},
	{0, 3, 6, 1, 4, 7, 2, 5, 8}, {8, 5, 2, 7, 4, 1, 6, 3, 0},
}

// Classes bounds [Board.Class].
const Classes = 2862

// Class numbers a board for tables, giving all its rotations and reflections one number.
func (b Board) Class() int { return int(classes()[b.Index()]) }

var classes = sync.OnceValue(func() *[Boards]int16 {
	table, next := new([Boards]int16), int16(1) // The empty board is class 0.
	for mine := range All + 1 {
		for theirs := range All + 1 {
			if mine&theirs != 0 || mine|theirs == 0 || table[Board{mine, theirs}.Index()] != 0 {
				continue
			}
			for _, symmetry := range Symmetries {
				table[Board{mine.mapped(symmetry), theirs.mapped(symmetry)}.Index()] = next
			}
			next++
		}
	}
	return table
})

func (s Set) mapped(to [9]int) (image Set) {
	for cell := range s.Each() {
		image |= Of(to[cell])
	}
	return image
}
