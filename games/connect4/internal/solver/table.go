package solver

import "math/bits"

// table remembers bounds on scores. A key is scrambled one to one, and then
// split into a bucket's index and a check, so a hit is never false.
type table struct {
	// The first entry of a bucket keeps the dearer search, the second the later.
	buckets [][2]entry
	shift   uint
	// age tells this search's entries from older ones, which count as empty.
	age uint64
}

// entry packs, from the top: 38 bits of check, 6 of age, 5 for the logarithm of
// the work done, 3 for the best column, and 6 each for the upper and lower bound.
type entry uint64

const (
	keyBits   = 56
	checkBits = 38
	ageBits   = 6
	dataBits  = 64 - checkBits - ageBits
	// offset makes a stored score positive.
	offset = 32
	// noColumn is stored where no move is known to be best.
	noColumn = Columns
	// unknown has the widest bounds, and no column.
	unknown entry = noColumn<<12 | 63<<6
)

func (e entry) lower() int  { return int(e&63) - offset }
func (e entry) upper() int  { return int(e>>6&63) - offset }
func (e entry) column() int { return int(e >> 12 & 7) }
func (e entry) work() int   { return int(e >> 15 & 31) }

func newTable(megabytes int) table {
	const bucketBytes = 16
	indexBits := max(bits.Len(uint(megabytes<<20/bucketBytes))-1, keyBits-checkBits)
	return table{buckets: make([][2]entry, 1<<indexBits), shift: uint(keyBits - indexBits)}
}

func (t *table) forget() {
	if t.age++; t.age == 1<<ageBits {
		clear(t.buckets)
		t.age = 1
	}
}

func (t *table) locate(key uint64) (bucket *[2]entry, tag entry) {
	scrambled := key * 0x9e3779b97f4a7c15 & (1<<keyBits - 1)
	return &t.buckets[scrambled>>(t.shift&63)], entry(scrambled&(1<<checkBits-1)<<ageBits | t.age)
}

func (t *table) get(key uint64) entry {
	bucket, tag := t.locate(key)
	found := unknown
	if e := bucket[1]; e>>dataBits == tag {
		found = e
	}
	if e := bucket[0]; e>>dataBits == tag {
		found = e
	}
	return found
}

func (t *table) put(key uint64, lower, upper, column int, searched int64) {
	bucket, tag := t.locate(key)
	work := min(bits.Len64(uint64(searched)), 31)
	slot := &bucket[1]
	switch first := bucket[0]; {
	case first>>dataBits == tag:
		slot, work = &bucket[0], max(work, first.work())
	case uint64(first>>dataBits)&(1<<ageBits-1) != t.age, work >= first.work():
		slot, bucket[1] = &bucket[0], first
	}
	*slot = tag<<dataBits | entry(work<<15|column<<12|(upper+offset)<<6|(lower+offset))
}
