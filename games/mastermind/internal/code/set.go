package code

import (
	"maps"
	"math/rand/v2"
	"slices"
)

// Set is the codes of a rule that fit some hints. It is not safe for concurrent use.
type Set struct {
	join *join
	// The codes are numbered through mixes and their blocks, from 0 to total.
	mixes []countedMix
	total int
	// excluded are the codes among those that were guessed and did not win.
	excluded []Code
}

type countedMix struct {
	mix   Code
	count int
}

// Fitting returns the codes that all the hints admit, of which there may be up to 20.
func (r Rule) Fitting(hints []Hint) *Set {
	s, _ := r.FittingUntil(nil, hints)
	return s
}

// FittingUntil is Fitting, but gives up and returns false once stop is closed.
func (r Rule) FittingUntil(stop <-chan struct{}, hints []Hint) (*Set, bool) {
	s := &Set{join: newJoin(r, hints), excluded: r.excluded(hints)}
	for mix := range s.join.mixes {
		select {
		case <-stop:
			return nil, false
		default:
		}
		if n := s.join.count(mix); n > 0 {
			s.mixes = append(s.mixes, countedMix{mix, n})
			s.total += n
		}
	}
	return s, true
}

// Witness returns a code that all the hints admit, if there is one. It is as
// exact as Fitting, and quicker where many fit.
func (r Rule) Witness(hints []Hint) (Code, bool) {
	j, excluded := newJoin(r, hints), r.excluded(hints)
	var found Code
	for mix := range j.mixes {
		j.blocks(mix, func(lefts, rights []Code) bool {
			for i := range len(lefts) * len(rights) {
				if c := inBlock(lefts, rights, i); !slices.Contains(excluded, c) {
					found = c
					return false
				}
			}
			return true
		})
		if found != 0 {
			return found, true
		}
	}
	return 0, false
}

func inBlock(lefts, rights []Code, i int) Code { return lefts[i/len(rights)] | rights[i%len(rights)] }

func (r Rule) excluded(hints []Hint) []Code {
	var excluded []Code
	for _, h := range hints {
		misses := func(other Hint) bool { return Score(h.Guess, other.Guess) != other.Marks }
		if r.Allows(h.Guess) && !slices.ContainsFunc(hints, misses) && !slices.Contains(excluded, h.Guess) {
			excluded = append(excluded, h.Guess)
		}
	}
	return excluded
}

// Len counts the codes.
func (s *Set) Len() int { return s.total - len(s.excluded) }

// Sample draws n different codes uniformly, or all if there are fewer, in random order.
func (s *Set) Sample(n int, rng *rand.Rand) []Code {
	numbers := distinct(min(n+len(s.excluded), s.total), s.total, rng)
	codes := make([]Code, 0, len(numbers))
	start := 0
	for _, m := range s.mixes {
		if len(numbers) == 0 {
			break
		}
		if numbers[0] < start+m.count {
			at := start
			s.join.blocks(m.mix, func(lefts, rights []Code) bool {
				size := len(lefts) * len(rights)
				for ; len(numbers) > 0 && numbers[0] < at+size; numbers = numbers[1:] {
					if c := inBlock(lefts, rights, numbers[0]-at); !slices.Contains(s.excluded, c) {
						codes = append(codes, c)
					}
				}
				at += size
				return len(numbers) > 0
			})
		}
		start += m.count
	}
	rng.Shuffle(len(codes), func(a, b int) { codes[a], codes[b] = codes[b], codes[a] })
	return codes[:min(n, len(codes))]
}

// distinct draws n different numbers below limit, by Floyd's method, and sorts them.
func distinct(n, limit int, rng *rand.Rand) []int {
	drawn := make(map[int]bool, n)
	for top := limit - n; top < limit; top++ {
		pick := rng.IntN(top + 1)
		if drawn[pick] {
			pick = top
		}
		drawn[pick] = true
	}
	return slices.Sorted(maps.Keys(drawn))
}
