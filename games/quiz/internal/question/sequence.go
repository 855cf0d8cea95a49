package question

import (
	"math/rand/v2"
	"strconv"
	"strings"
)

// shownTerms is enough for any rule to be seen at work three times.
const shownTerms = 6

// sequenceRule gives a term from the three before it, oldest first.
type sequenceRule func(a, b, c int) int

func alternateSteps(a, b, c int) int { return c + (b - a) }
func growingSteps(a, b, c int) int   { return c + (c - b) + (c - b) - (b - a) }
func doublingSteps(_, b, c int) int  { return c + 2*(c-b) }
func addLastTwo(_, b, c int) int     { return b + c }

// sequences have the numbers that are shown as their terms.
func sequences(rng *rand.Rand) [][]int {
	first, step := between(rng, 1, 20), between(rng, 1, 6)
	var (
		rule sequenceRule
		next int
	)
	switch rng.IntN(5) {
	case 0:
		return twoSlips(func(i, j int) []int {
			a, b := first/4+1+i, step+2+j
			return extend(addLastTwo, a, b, a+b)
		})
	case 1:
		step = 1 + step%2
		rule, next = doublingSteps, 2*step
	case 2:
		rule, next = growingSteps, step+between(rng, 1, 4)
	case 3:
		first, step = first+75, -step
		rule, next = growingSteps, step-between(rng, 1, 2)
	default:
		step += 6
		rule, next = alternateSteps, pick(rng, 1, -1)*between(rng, 2, 5)
	}
	near, far := between(rng, 1, 2), between(rng, 3, 4)
	return twoSlips(func(i, j int) []int {
		a := first + near*i + far*j
		return extend(rule, a, a+step, a+step+next)
	})
}

func (rule sequenceRule) after(terms []int) int {
	last := terms[len(terms)-3:]
	return rule(last[0], last[1], last[2])
}

func (rule sequenceRule) fits(terms []int) bool {
	for n := 3; n < len(terms); n++ {
		if rule.after(terms[:n]) != terms[n] {
			return false
		}
	}
	return true
}

func extend(rule sequenceRule, terms ...int) []int {
	for len(terms) < shownTerms {
		terms = append(terms, rule.after(terms))
	}
	return terms
}

// nextTerm finds the rule, which is not stored.
func nextTerm(terms []int) int {
	for _, rule := range []sequenceRule{alternateSteps, growingSteps, doublingSteps} {
		if rule.fits(terms) {
			return rule.after(terms)
		}
	}
	return sequenceRule(addLastTwo).after(terms)
}

func sequenceLines(terms []int, answer string) []string {
	var line strings.Builder
	for _, term := range terms {
		line.WriteString(strconv.Itoa(term) + ", ")
	}
	return []string{line.String() + answer}
}
