package lines

import (
	"math/bits"

	"github.com/parlor/parlor/games/internal/search"
)

// provable is the most cells that a prover's keys have room for.
const provable = 31

// prover settles small boards exactly, by asking of each player in turn whether
// they can force a line. Sets of cells are bits.
type prover struct {
	lines  []uint32
	run    int
	budget *search.Budget
	// table holds a position's key, with the answer in the top bit.
	table []uint64
}

func newProver(shape *Shape, budget *search.Budget) *prover {
	v := &prover{run: shape.Run, budget: budget, table: make([]uint64, 1<<min(18, shape.Cells-2))}
	for _, line := range shape.Lines {
		var set uint32
		for _, cell := range line {
			set |= 1 << cell
		}
		v.lines = append(v.lines, set)
	}
	return v
}

// forces says whether the attacker can force a line before the defender makes
// one. The answer means nothing once the budget is spent.
func (v *prover) forces(attacker, defender uint32, attackerMoves bool) bool {
	const answer = 1 << 63
	key := uint64(attacker)<<32 | uint64(defender)<<1
	if attackerMoves {
		key |= 1
	}
	slot := &v.table[search.Mix(key)&uint64(len(v.table)-1)]
	if *slot&^answer == key && key != 0 {
		return *slot&answer != 0
	}
	if !v.budget.Spend() {
		return false
	}
	wins := v.expand(attacker, defender, attackerMoves)
	if *slot = key; wins {
		*slot |= answer
	}
	return wins
}

func (v *prover) expand(attacker, defender uint32, attackerMoves bool) bool {
	var (
		heat                    [32]int
		live, threats, counters uint32
		potential               int
	)
	for _, line := range v.lines {
		mine, yours := line&attacker, line&defender
		if mine != 0 && yours != 0 {
			continue
		}
		free := line &^ (mine | yours)
		live |= free
		marks := bits.OnesCount32(mine | yours)
		if marks == v.run-1 && yours == 0 {
			threats |= free
		} else if marks == v.run-1 {
			counters |= free
		}
		gain := 1 << marks
		if yours == 0 {
			potential += gain
			gain *= 3
		}
		for ; free != 0; free &= free - 1 {
			heat[bits.TrailingZeros32(free)&31] += gain
		}
	}
	// By the theorem of Erdős and Selfridge, a defender who moves can block every
	// line if their chances of being filled at random add up to less than 1.
	needed := 1 << v.run
	if attackerMoves {
		threats, counters, needed = counters, threats, needed/2
	}
	// From here, counters are the mover's wins and threats are the other's.
	switch {
	case counters != 0:
		return attackerMoves
	case threats&(threats-1) != 0:
		return !attackerMoves
	case potential < needed:
		return false
	case threats != 0:
		live = threats
	}
	for live != 0 {
		hottest := bits.TrailingZeros32(live)
		for rest := live; rest != 0; rest &= rest - 1 {
			if cell := bits.TrailingZeros32(rest); heat[cell&31] > heat[hottest&31] {
				hottest = cell
			}
		}
		move := uint32(1) << hottest
		live &^= move
		if attackerMoves && v.forces(attacker|move, defender, false) {
			return true
		}
		if !attackerMoves && !v.forces(attacker, defender|move, true) {
			return false
		}
	}
	return !attackerMoves
}

// prove returns the earliest of the moves that has the best result, where the
// player to move has no line to complete. If the budget runs out, it returns the
// earliest that is not known to lose.
func (p *Position) prove(moves []int, budget *search.Budget) search.Result {
	var sets [2]uint32
	for cell, owner := range p.owner {
		if owner != none {
			sets[owner] |= 1 << cell
		}
	}
	v, mine, yours := newProver(p.shape, budget), sets[p.turn], sets[p.turn^1]
	for i, safe := range moves {
		loses := v.forces(yours, mine|1<<safe, true)
		if budget.Spent() {
			return search.Result{Move: safe}
		}
		if loses {
			continue
		}
		for _, move := range moves[i:] {
			if v.forces(mine|1<<move, yours, false) && !budget.Spent() {
				return search.Result{Move: move, Score: search.Decided + 1, Exact: true}
			}
		}
		return search.Result{Move: safe, Exact: !budget.Spent()}
	}
	return search.Result{Move: moves[0], Score: -search.Decided - 1, Exact: true}
}
