package question

import (
	"fmt"
	"math/rand/v2"
	"strconv"
)

// sums have the numbers to add as their terms. A negative one is taken away.
func sums(rng *rand.Rand) [][]int {
	first, rest := between(rng, 34, 86), []int{between(rng, 41, 79), -between(rng, 13, 39)}
	if rng.IntN(2) == 0 {
		first, rest = between(rng, 230, 780), []int{pick(rng, 1, -1) * between(rng, 56, 189)}
	}
	units := between(rng, 1, 2)
	return twoSlips(func(i, j int) []int { return append([]int{first + 10*i + units*j}, rest...) })
}

func total(terms []int) (sum int) {
	for _, term := range terms {
		sum += term
	}
	return sum
}

func sumLines(terms []int, answer string) []string { return addition(terms, strconv.Itoa, answer) }

func addition(terms []int, spell func(int) string, answer string) []string {
	line := spell(terms[0])
	for _, term := range terms[1:] {
		if term < 0 {
			line += " − " + spell(-term)
		} else {
			line += " + " + spell(term)
		}
	}
	return []string{line + " = " + answer}
}

// products have their two factors as terms.
func products(rng *rand.Rand) [][]int {
	large, small := 10*between(rng, 1, 4)+between(rng, 2, 8), between(rng, 4, 8)
	return twoSlips(func(i, j int) []int { return []int{large + i, small + j} })
}

func product(terms []int) int { return terms[0] * terms[1] }

func productLines(terms []int, answer string) []string {
	return []string{fmt.Sprintf("%d × %d = %s", terms[0], terms[1], answer)}
}

const minutesPerHour = 60

// times are sums of minutes: a time of day, and a span. They never cross midnight.
func times(rng *rand.Rand) [][]int {
	start := between(rng, 6, 17)*minutesPerHour + 5*between(rng, 1, 11)
	span := pick(rng, 1, 1, -1) * (between(rng, 1, 3)*minutesPerHour + 5*between(rng, 5, 11))
	minutes := pick(rng, 10, 20)
	return twoSlips(func(i, j int) []int { return []int{start + minutesPerHour*i + minutes*j, span} })
}

func timeLines(terms []int, answer string) []string { return addition(terms, timeOfDay.spell, answer) }

// The operations of an estimate. Their numbers are stored.
const (
	multiplied = 0
	divided    = 1
	percentOf  = 2
)

// estimates have an operation and its two numbers as terms. The two siblings are 14%
// to 22% apart, so a rough answer to one is far from the exact answer to the other.
func estimates(rng *rand.Rand) [][]int {
	operation, large := pick(rng, multiplied, divided, percentOf), between(rng, 2100, 8000)
	if operation == multiplied {
		large /= 10
	}
	small := 10*between(rng, 1, 7) + between(rng, 2, 8)
	return [][]int{{operation, large, small}, {operation, large * between(rng, 115, 122) / 100, small}}
}

// roughly works an estimate out to two significant figures.
func roughly(terms []int) int {
	numerator, denominator := terms[1]*terms[2], 1
	switch terms[0] {
	case divided:
		numerator, denominator = terms[1], terms[2]
	case percentOf:
		denominator = 100
	}
	unit := 1
	for numerator >= 100*unit*denominator {
		unit *= 10
	}
	return (2*numerator + unit*denominator) / (2 * unit * denominator) * unit
}

func estimateLines(terms []int, answer string) []string {
	layout := [...]string{multiplied: "%d × %d ≈ %s", divided: "%d ÷ %d ≈ %s", percentOf: "%d × %d%% ≈ %s"}[terms[0]]
	return []string{fmt.Sprintf(layout, terms[1], terms[2], answer)}
}
