package code

import (
	"cmp"
	"math/bits"
	"slices"
)

// join finds the codes that fit some hints, in two steps.
//
// Black and white together depend only on a code's mix: its pegs in panel
// order. There are at most 43,758 mixes, and each is tried against the hints.
//
// Black is a sum over the slots, so the orders of a mix meet in the middle: for
// each way to deal its pegs to a left and a right half, the orders of the left
// are matched with those of the right that supply the missing black marks. The
// work is bounded by the halves, of which there are 14,641 a side at most, and
// never by the number of codes.
type join struct {
	rule    Rule
	hints   []Hint
	guesses []Packed
	// A tally holds the black marks of every hint, as the digits of a number in
	// base MaxSlots+1, which has room for 20 hints.
	earns  [MaxSlots][Blank + 1]uint64
	wanted uint64
	// deals has a bit for each peg of a mix that goes to the left half.
	deals []uint
	// halves holds the orders of each half's mix, once they have been asked for.
	halves [2][][]run
}

// run is the orders of half a mix that agree on the tally of the left half: the
// one that they earn, or on the right, the one that they need.
type run struct {
	tally  uint64
	orders []Code
}

func newJoin(r Rule, hints []Hint) *join {
	j := &join{rule: r, hints: hints}
	unit := uint64(1)
	for _, h := range hints {
		j.guesses = append(j.guesses, Pack(h.Guess))
		for slot := range r.Slots {
			if p := h.Guess.At(slot); p != Blank {
				j.earns[slot][p] += unit
			}
		}
		j.wanted += unit * uint64(h.Marks.Black)
		unit *= MaxSlots + 1
	}
	left := r.Slots / 2
	for deal := range uint(1) << r.Slots {
		// The first deal keeps the mix as it is, which is all that fixed order allows.
		if bits.OnesCount(deal) == left && (!r.Fixed || len(j.deals) == 0) {
			j.deals = append(j.deals, deal)
		}
	}
	for side, slots := range [2]int{left, r.Slots - left} {
		// A half's rank is below that of one with a peg past Blank at its end.
		j.halves[side] = make([][]run, ranks[slots-1][Blank+1])
	}
	return j
}

// ranks numbers the mixes of each length without gaps: a mix's rank is the sum
// of ranks[slot][peg], as in the combinatorial number system.
var ranks = func() (table [MaxSlots / 2][Blank + 2]int) {
	for slot := range table {
		for p := 2; p < len(table[slot]); p++ {
			table[slot][p] = p - 1
			if slot > 0 {
				table[slot][p] = table[slot][p-1] + table[slot-1][p]
			}
		}
	}
	return table
}()

// mixes yields each mix that the rule allows and that earns every hint the right
// number of marks.
func (j *join) mixes(yield func(Code) bool) {
	panel := j.rule.Panel()
	var extend func(mix Packed, slot, from int) bool
	extend = func(mix Packed, slot, from int) bool {
		for i, guess := range j.guesses {
			marks := j.hints[i].Marks
			if short := marks.Black + marks.White - mix.shared(guess); short < 0 || short > j.rule.Slots-slot {
				return true
			}
		}
		if slot == j.rule.Slots {
			return yield(mix.Code)
		}
		for i := from; i < len(panel); i++ {
			longer, p := mix, panel[i]
			for end := slot; end < min(j.rule.Slots, slot+j.rule.most(p)); end++ {
				longer = longer.count(p)
				longer.Code = longer.Code.With(end, p)
				if !extend(longer, end+1, i+1) {
					return false
				}
			}
		}
		return true
	}
	extend(Packed{}, 0, 0)
}

// blocks yields the orders of a mix that earn the right black marks. In each
// block, any left half goes with any right half.
func (j *join) blocks(mix Code, yield func(lefts, rights []Code) bool) {
	var repeats uint
	for slot := 1; slot < j.rule.Slots; slot++ {
		if mix.At(slot) == mix.At(slot-1) {
			repeats |= 1 << slot
		}
	}
	for _, deal := range j.deals {
		// Equal pegs are dealt to the left first, so that no deal comes up twice.
		if deal&^(deal<<1)&repeats != 0 {
			continue
		}
		lefts, rights := j.half(0, mix, deal), j.half(1, mix, ^deal&(1<<j.rule.Slots-1))
		for len(lefts) > 0 && len(rights) > 0 {
			switch l, r := &lefts[0], &rights[0]; {
			case l.tally < r.tally:
				lefts = lefts[1:]
			case l.tally > r.tally:
				rights = rights[1:]
			case !yield(l.orders, r.orders):
				return
			default:
				lefts, rights = lefts[1:], rights[1:]
			}
		}
	}
}

// half returns the orders of the chosen pegs of a mix on one side, by tally.
func (j *join) half(side int, mix Code, chosen uint) []run {
	var pegs [MaxSlots / 2]Peg
	n, rank := 0, 0
	for ; chosen != 0; chosen &= chosen - 1 {
		pegs[n] = mix.At(bits.TrailingZeros(chosen))
		rank += ranks[n][pegs[n]]
		n++
	}
	if j.halves[side][rank] == nil {
		j.halves[side][rank] = j.arrange(side, pegs[:n])
	}
	return j.halves[side][rank]
}

func (j *join) arrange(side int, pegs []Peg) []run {
	type order struct {
		tally uint64
		code  Code
	}
	first := side * (j.rule.Slots / 2)
	orders := make([]order, 0, 24)
	for more := true; more; more = !j.rule.Fixed && permute(pegs) {
		var o order
		for i, p := range pegs {
			o.tally += j.earns[first+i][p]
			o.code = o.code.With(first+i, p)
		}
		if side == 1 {
			o.tally = j.wanted - o.tally
		}
		orders = append(orders, o)
	}
	slices.SortStableFunc(orders, func(a, b order) int { return cmp.Compare(a.tally, b.tally) })

	var runs []run
	codes, start := make([]Code, len(orders)), 0
	for i, o := range orders {
		codes[i] = o.code
		if i+1 == len(orders) || orders[i+1].tally != o.tally {
			runs = append(runs, run{o.tally, codes[start : i+1]})
			start = i + 1
		}
	}
	return runs
}

// permute steps pegs to their next order, and reports whether there was one.
func permute(pegs []Peg) bool {
	i := len(pegs) - 2
	for i >= 0 && pegs[i] >= pegs[i+1] {
		i--
	}
	if i < 0 {
		return false
	}
	k := len(pegs) - 1
	for pegs[k] <= pegs[i] {
		k--
	}
	pegs[i], pegs[k] = pegs[k], pegs[i]
	slices.Reverse(pegs[i+1:])
	return true
}

// count is the number of codes in the blocks of a mix.
func (j *join) count(mix Code) int {
	if len(j.hints) == 0 && !j.rule.Fixed {
		// Every order fits, and this is the case with the most mixes.
		n, alike := 1, 1
		for slot := 1; slot < j.rule.Slots; slot++ {
			if alike++; mix.At(slot) != mix.At(slot-1) {
				alike = 1
			}
			n = n * (slot + 1) / alike
		}
		return n
	}
	n := 0
	j.blocks(mix, func(lefts, rights []Code) bool {
		n += len(lefts) * len(rights)
		return true
	})
	return n
}
