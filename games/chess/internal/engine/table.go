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
	// static is the evaluation, unless the side to move is in check.
	static int16
	best   move
	depth  int8
	bound  bound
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

// store keeps an entry with a score as seen from the root, unless a far deeper one has its slot.
func (t table) store(e entry, score, ply int) {
	slot := t.slot(e.key)
	if slot.depth > e.depth+3 && e.bound != exact {
		return
	}
	if e.best == 0 && slot.key == e.key {
		e.best = slot.best
	}
	e.score = int16(nearer(score, ply))
	*slot = e
}

// settles says whether an entry's score answers a search within a window.
func (e entry) settles(score, alpha, beta int) bool {
	return e.bound&atLeast != 0 && score >= beta || e.bound&atMost != 0 && score <= alpha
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
