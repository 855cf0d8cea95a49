package solver

import (
	"cmp"
	"math/bits"
	"slices"
)

// Decisive is less than the rating of any forced win, and more than any other.
const Decisive = 10_000

// Rating is a column's estimated worth to the player who picks it. A threat in
// the right row is worth about 60.
type Rating struct{ Column, Worth int }

// Rate looks the given number of moves beyond each open column of a live
// position, and returns the columns best first. A depth of 6 takes about 2 ms.
func Rate(p Position, depth int) []Rating {
	var ratings []Rating
	for _, column := range p.Open() {
		ratings = append(ratings, Rating{column, -estimate(p.Play(column), depth, -2*Decisive, 2*Decisive)})
	}
	Sort(ratings)
	return ratings
}

// Sort puts the best rating first.
func Sort(ratings []Rating) {
	slices.SortStableFunc(ratings, func(a, b Rating) int { return cmp.Compare(b.Worth, a.Worth) })
}

// Order lists the columns of the ratings.
func Order(ratings []Rating) []int {
	columns := make([]int, len(ratings))
	for i, r := range ratings {
		columns[i] = r.Column
	}
	return columns
}

func estimate(p Position, depth, alpha, beta int) int {
	left := Cells - p.Discs()
	mine, danger := threats(p.mine, p.all), threats(p.theirs(), p.all)
	moves := p.safe(danger)
	switch {
	case p.Lost():
		return -Decisive - left - 3
	case left == 0:
		return 0
	case mine&p.playable() != 0:
		return Decisive + left + 2
	case moves == 0:
		return -Decisive - left - 1
	case depth == 0:
		mineRows, theirRows := oddRows, evenRows
		if p.Discs()%2 == 1 {
			mineRows, theirRows = evenRows, oddRows
		}
		return prospects(p.mine, p.theirs(), mine&^(danger<<up), mineRows) - prospects(p.theirs(), p.mine, danger&^(mine<<up), theirRows)
	}
	for _, column := range centreFirst {
		if cell := moves & columnCells(column); cell != 0 && alpha < beta {
			alpha = max(alpha, -estimate(p.put(cell), depth-1, -beta, -alpha))
		}
	}
	return alpha
}

// prospects weighs a player's threats, and the discs in lines still open to them.
func prospects(discs, others, threats, goodRows uint64) int {
	worth := 15*bits.OnesCount64(threats) + 35*bits.OnesCount64(threats&goodRows)
	for _, shift := range [...]uint{up, falling, across, rising} {
		open := starts(board&^others, shift)
		for i := range uint(4) {
			worth += 2 * bits.OnesCount64(open&(discs>>(i*shift)))
		}
	}
	return worth
}
