package engine

import "math/bits"

// maxEntries keeps a table within 2 MiB.
const maxEntries = 1 << 17

// bound says how a stored score relates to the true one.
type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exact = atLeast | atMost
)

// entry is what a search found out about a position.
type entry struct {
	key uint64
	// score counts a win's distance from this position, not from the root.
	score int16
	best  move
	depth int8
	bound bound
}

// table is a transposition table, whose length is a power of two.
type table []entry

func newTable(work int) table { return make(table, min(1<<bits.Len(uint(work/4)), maxEntries)) }

func (t table) slot(key uint64) *entry { return &t[key>>32&uint64(len(t)-1)] }

// find returns a position's entry, or else the zero one, with its score as seen from the root.
func (t table) find(key uint64, ply int) (entry, int) {
	e := *t.slot(key)
	if e.key != key {
		return entry{}, 0
	}
	return e, nearer(int(e.score), -ply)
}

func (t table) store(key uint64, best move, score, depth, ply int, b bound) {
	e := t.slot(key)
	if best == 0 && e.key == key {
		best = e.best
	}
	*e = entry{key: key, score: int16(nearer(score, ply)), best: best, depth: int8(depth), bound: b}
}

// nearer brings a forced win or loss some plies nearer, and leaves other scores alone.
func nearer(score, plies int) int {
	switch {
	case score >= decided:
		return score + plies
	case score <= -decided:
		return score - plies
	}
	return score
}
