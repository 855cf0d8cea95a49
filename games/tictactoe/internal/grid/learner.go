package grid

import (
	"bytes"

	"github.com/parlor/parlor/internal/locale"
)

// Memory is the learner's kept games, oldest first, each ended by a newline. A
// game is W or L for the learner's result, and then its cells as the digits 1
// to 9. The winner moved last, which tells whose each move was.
type Memory []byte

// keptGames bounds a memory, at 11 bytes a game.
const keptGames = 1000

// lossWeight makes a loss outweigh a win, so that a move which once won by luck
// is soon given up.
const lossWeight = 2

// Keep returns a new memory with a won or lost game added. A full one forgets
// its oldest game.
func (m Memory) Keep(moves []int, won bool) Memory {
	for excess := bytes.Count(m, []byte{'\n'}) - keptGames; excess >= 0; excess-- {
		m = m[bytes.IndexByte(m, '\n')+1:]
	}
	result := byte('L')
	if won {
		result = 'W'
	}
	kept := append(bytes.Clone(m), result)
	for _, cell := range moves {
		kept = append(kept, byte('1'+cell))
	}
	return append(kept, '\n')
}

// Recall returns the learner's moves after an opening, and a sentence on why.
// It consults the kept games with the longest opening in common, up to
// symmetry, in which it had this turn and played a cell that is now free.
func (m Memory) Recall(opening []int) (Set, locale.Text) {
	free := All
	for _, cell := range opening {
		free &^= Of(cell)
	}
	var merit [9]int
	longest := min(1, len(opening))
	for game := range bytes.Lines(m) {
		won, moves := game[0] == 'W', bytes.TrimSuffix(game[1:], []byte{'\n'})
		if left := len(moves) - len(opening); left < 1 || won != (left%2 == 1) {
			continue
		}
		common, played := align(moves, opening, free)
		if common < longest {
			continue
		}
		if common > longest {
			longest, merit = common, [9]int{}
		}
		for cell := range played.Each() {
			if won {
				merit[cell]++
			} else {
				merit[cell] -= lossWeight
			}
		}
	}
	return choose(free, merit)
}

// align turns a kept game to share as much of the opening as it can. It returns
// how many moves that is, and where the game's move of this turn then falls.
func align(moves []byte, opening []int, free Set) (common int, played Set) {
	if len(bytes.Trim(moves, "123456789")) > 0 {
		return 0, 0
	}
	for _, turned := range &Symmetries {
		next := Of(turned[moves[len(opening)]-'1']) & free
		n := 0
		for n < len(opening) && turned[moves[n]-'1'] == opening[n] {
			n++
		}
		switch {
		case next != 0 && n > common:
			common, played = n, next
		case n == common:
			played |= next
		}
	}
	return common, played
}

func choose(free Set, merit [9]int) (best Set, reason locale.Text) {
	top := merit[free.First()]
	for cell := range free.Each() {
		if merit[cell] > top {
			top, best = merit[cell], 0
		}
		if merit[cell] == top {
			best |= Of(cell)
		}
	}
	switch {
	case top > 0:
		return best, "The learner repeated a move from a game that it won."
	case best != free:
		return best, "The learner avoided a move from a game that it lost."
	}
	return best, "The learner had nothing to go on, and guessed."
}
