package question

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// fruits differ in shape. A term names one by its place here.
var fruits = [...]string{"🍎", "🍌", "🍇", "🍒", "🍍", "🍉", "🍐"}

// fruitRow spells some fruit, with a text between each two.
func fruitRow(terms []int, between string) string {
	row := make([]string, len(terms))
	for i, fruit := range terms {
		row[i] = fruits[fruit]
	}
	return strings.Join(row, between)
}

const basketSize, basketWidth = 24, 8

// baskets have as terms the fruit to count, and then all those in the basket.
func baskets(rng *rand.Rand) [][]int {
	sorts := rng.Perm(len(fruits))
	wanted, others := sorts[0], sorts[1:4]
	return fourInARow(between(rng, 4, 8), func(n int) []int {
		basket := slices.Repeat([]int{wanted}, n)
		for len(basket) < basketSize {
			basket = append(basket, pick(rng, others...))
		}
		rng.Shuffle(len(basket), func(i, j int) { basket[i], basket[j] = basket[j], basket[i] })
		return append([]int{wanted}, basket...)
	})
}

func countFruit(terms []int) (n int) {
	for _, fruit := range terms[1:] {
		if fruit == terms[0] {
			n++
		}
	}
	return n
}

func basketLines(terms []int, answer string) (lines []string) {
	for row := range slices.Chunk(terms[1:], basketWidth) {
		lines = append(lines, fruitRow(row, ""))
	}
	return append(lines, fruits[terms[0]]+" × "+answer)
}

const (
	codeLength = 4
	// placedMark is what a fruit in the same place adds to an answer. One that has moved adds 1.
	placedMark = 10
)

// guesses have as terms the fruit of a Mastermind code, and then those of a guess. Neither
// repeats a fruit, so nobody needs the rule for repeats.
func guesses(rng *rand.Rand) [][]int {
	code := rng.Perm(len(fruits))[:codeLength]
	// Some guess earns each of these, and also one more mark of either sort or of both.
	least := pick(rng, 1, 2, placedMark, placedMark+1)
	return twoSlips(func(i, j int) []int {
		for {
			terms := slices.Concat(code, rng.Perm(len(fruits))[:codeLength])
			if mark(terms) == least+placedMark*i+j {
				return terms
			}
		}
	})
}

func mark(terms []int) (marks int) {
	code := terms[:codeLength]
	for place, fruit := range terms[codeLength:] {
		if fruit == code[place] {
			marks += placedMark
		} else if slices.Contains(code, fruit) {
			marks++
		}
	}
	return marks
}

func guessLines(terms []int, answer string) []string {
	return []string{fruitRow(terms[:codeLength], " "), fruitRow(terms[codeLength:], " ") + " → " + answer}
}

// billLine is how many terms a line of a bill has.
const billLine = 3

// bills have three terms for each of three lines: a new fruit, how many of it there are,
// and what they cost together with one fruit of the line above.
func bills(rng *rand.Rand) [][]int {
	sorts := rng.Perm(len(fruits))
	counts := [...]int{between(rng, 2, 3), between(rng, 1, 2), between(rng, 1, 2)}
	first, second := between(rng, 3, 9), between(rng, 2, 9)
	return fourInARow(between(rng, 2, 8), func(last int) (terms []int) {
		above := 0
		for i, price := range []int{first, second, last} {
			terms = append(terms, sorts[i], counts[i], above+counts[i]*price)
			above = price
		}
		return terms
	})
}

func lastPrice(terms []int) (price int) {
	for line := range slices.Chunk(terms, billLine) {
		price = (line[2] - price) / line[1]
	}
	return price
}

func billLines(terms []int, answer string) (lines []string) {
	var above []int
	for line := range slices.Chunk(terms, billLine) {
		bought := slices.Concat(above, slices.Repeat(line[:1], line[1]))
		lines = append(lines, fmt.Sprintf("%s = %d", fruitRow(bought, " + "), line[2]))
		above = line[:1]
	}
	return append(lines, fruits[above[0]]+" = "+answer)
}
