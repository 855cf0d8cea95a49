package format

import "slices"

const unmatched = -1

// matchAll pairs all of n vertices along allowed edges, or returns nil if that cannot be
// done. Each vertex in turn takes the first partner, in the order that rank leaves the
// free ones in, with which all the rest can still be paired.
func matchAll(n int, allowed func(i, j int) bool, rank func(i int, free []int)) [][2]int {
	g := graph{allowed: allowed, mate: slices.Repeat([]int{unmatched}, n), fixed: make([]bool, n)}
	for v := range n {
		if g.mate[v] == unmatched && !g.augment(v) {
			return nil
		}
	}
	var pairs [][2]int
	for v := range n {
		if g.fixed[v] {
			continue
		}
		var free []int
		for w := v + 1; w < n; w++ {
			if !g.fixed[w] {
				free = append(free, w)
			}
		}
		rank(v, free)
		for _, w := range free {
			if allowed(v, w) && g.fix(v, w) {
				pairs = append(pairs, [2]int{v, w})
				break
			}
		}
	}
	return pairs
}

// graph keeps a matching, of which the fixed vertices are no longer part.
type graph struct {
	allowed func(i, j int) bool
	mate    []int
	fixed   []bool
}

// fix takes v and w out as a pair, if the perfect matching can be mended without them.
func (g *graph) fix(v, w int) bool {
	g.fixed[v], g.fixed[w] = true, true
	x, y := g.mate[v], g.mate[w]
	if x == w {
		return true
	}
	g.mate[x], g.mate[y] = unmatched, unmatched
	if g.augment(x) {
		return true
	}
	g.mate[x], g.mate[y] = v, w
	g.fixed[v], g.fixed[w] = false, false
	return false
}

// augment matches root without unmatching anyone, if that can be done. It is Edmonds'
// blossom algorithm: a breadth-first search for an alternating path to another unmatched
// vertex, in which each odd cycle is shrunk to its base.
func (g *graph) augment(root int) bool {
	n := len(g.mate)
	t := tree{mate: g.mate, parent: slices.Repeat([]int{unmatched}, n), base: make([]int, n), outer: make([]bool, n)}
	for v := range t.base {
		t.base[v] = v
	}
	t.visit(root)
	for len(t.queue) > 0 {
		v := t.queue[0]
		t.queue = t.queue[1:]
		for w := range n {
			if !g.fixed[w] && w != root && g.mate[w] == unmatched && g.allowed(v, w) {
				t.parent[w] = v
				t.flip(w)
				return true
			}
		}
		for w := range n {
			switch {
			case g.fixed[w] || t.base[v] == t.base[w] || g.mate[v] == w || !g.allowed(v, w):
			case t.outer[w]:
				t.shrink(v, w)
			case t.parent[w] == unmatched:
				t.parent[w] = v
				t.visit(g.mate[w])
			}
		}
	}
	return false
}

// tree is one search. Outer vertices lie an even way from the root, and wait in queue.
type tree struct {
	mate, parent, base, queue []int
	outer                     []bool
}

func (t *tree) visit(v int) {
	if !t.outer[v] {
		t.outer[v] = true
		t.queue = append(t.queue, v)
	}
}

// flip swaps the matched and unmatched edges on the path from v to the root.
func (t *tree) flip(v int) {
	for v != unmatched {
		up := t.parent[v]
		next := t.mate[up]
		t.mate[v], t.mate[up] = up, v
		v = next
	}
}

// shrink makes one outer vertex of the cycle that the edge from v to w closes.
func (t *tree) shrink(v, w int) {
	base := t.ancestor(v, w)
	inCycle := make([]bool, len(t.base))
	for _, edge := range [][2]int{{v, w}, {w, v}} {
		for at, from := edge[0], edge[1]; t.base[at] != base; at = t.parent[from] {
			t.parent[at] = from
			from = t.mate[at]
			inCycle[t.base[at]], inCycle[t.base[from]] = true, true
		}
	}
	for u := range t.base {
		if inCycle[t.base[u]] {
			t.base[u] = base
			t.visit(u)
		}
	}
}

// ancestor is the first base that the paths from v and w to the root share.
func (t *tree) ancestor(v, w int) int {
	onPath := make([]bool, len(t.base))
	for v = t.base[v]; t.mate[v] != unmatched; v = t.base[t.parent[t.mate[v]]] {
		onPath[v] = true
	}
	onPath[v] = true
	w = t.base[w]
	for !onPath[w] {
		w = t.base[t.parent[t.mate[w]]]
	}
	return w
}
