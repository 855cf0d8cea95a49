// Package question makes up quiz questions, works them out and spells them.
//
// A kind of question makes several siblings: questions that differ by a likely slip,
// such as a lost carry. Their answers are the choices, and only then is one sibling
// drawn to be asked. So every choice is as likely to be right as any other, whatever
// its place, its size or its likeness to the rest.
package question

import (
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/internal/locale"
)

// Kind is a kind of question. Its value, and what its terms mean, are stored.
type Kind string

// The kinds. An Estimate has two choices, neither of which need be exact, and the
// others have four.
const (
	Sum      Kind = "sum"
	Product  Kind = "product"
	Sequence Kind = "sequence"
	Roman    Kind = "roman"
	Clock    Kind = "clock"
	Count    Kind = "count"
	Marks    Kind = "marks"
	Prices   Kind = "prices"
	Cups     Kind = "cups"
	Estimate Kind = "estimate"
)

// Kinds lists the nine kinds that have four choices.
func Kinds() []Kind { return []Kind{Sum, Product, Sequence, Roman, Clock, Count, Marks, Prices, Cups} }

// recipe is all that is particular to a kind.
type recipe struct {
	instruction locale.Text
	// siblings returns the terms of some questions with different answers.
	siblings func(*rand.Rand) [][]int
	// solve returns an answer, which is above 0.
	solve func(terms []int) int
	// lines writes the question, with some text in the place of its answer.
	lines    func(terms []int, answer string) []string
	notation notation
}

var recipes = map[Kind]recipe{
	Sum:      {"What is the total?", sums, total, sumLines, decimal},
	Product:  {"What is the product?", products, product, productLines, decimal},
	Sequence: {"Which number comes next?", sequences, nextTerm, sequenceLines, decimal},
	Roman:    {"What is this Roman numeral?", numerals, numeralValue, numeralLines, decimal},
	Clock:    {"What time does this make?", times, total, timeLines, timeOfDay},
	Count:    {"How many of this fruit are there?", baskets, countFruit, basketLines, decimal},
	Marks:    {"Of the fruit in both rows, how many stayed (✓) and how many moved (⇄)?", guesses, mark, guessLines, pegs},
	Prices:   {"What is the last fruit worth?", bills, lastPrice, billLines, decimal},
	Cups:     {"These places swap, in order. Where does the ball end up?", shuffles, followBall, shuffleLines, decimal},
	Estimate: {"Which estimate is nearer?", estimates, roughly, estimateLines, decimal},
}

// Question is a question as it is stored. No method changes it.
type Question struct {
	Kind Kind `json:"k"`
	// Terms are what a player is shown. The function that makes a kind's siblings says what they mean.
	Terms []int `json:"t"`
	// Choices are the answers on offer, from the least.
	Choices []int `json:"c"`
	// Right is the right answer, or 0 once that is redacted.
	Right int `json:"r,omitempty"`
}

// New makes up a question.
func New(kind Kind, rng *rand.Rand) Question {
	r := recipes[kind]
	siblings := r.siblings(rng)
	q := Question{Kind: kind, Terms: pick(rng, siblings...)}
	for _, terms := range siblings {
		q.Choices = append(q.Choices, r.solve(terms))
	}
	slices.Sort(q.Choices)
	q.Right = q.Solve()
	return q
}

// Claim makes up a question with one choice, which is right half the time.
func Claim(kind Kind, rng *rand.Rand) Question {
	q := New(kind, rng)
	wrong := slices.DeleteFunc(q.Choices, func(choice int) bool { return choice == q.Right })
	q.Choices = []int{pick(rng, q.Right, pick(rng, wrong...))}
	return q
}

// Solve works the answer out from the terms alone, as a player does.
func (q Question) Solve() int { return recipes[q.Kind].solve(q.Terms) }

// Instruction says what to do with the question.
func (q Question) Instruction() locale.Text { return recipes[q.Kind].instruction }

// Lines writes the question as markdown with no words. Some text stands in the place of its answer.
func (q Question) Lines(answer string) []string { return recipes[q.Kind].lines(q.Terms, answer) }

// Spell writes an answer.
func (q Question) Spell(answer int) string { return recipes[q.Kind].notation.spell(answer) }

// Read reads an answer that was typed in lower case. It need not be one of the choices.
func (q Question) Read(text string) (answer int, ok bool) { return recipes[q.Kind].notation.read(text) }

func pick[T any](rng *rand.Rand, from ...T) T { return from[rng.IntN(len(from))] }

// between includes both of its ends.
func between(rng *rand.Rand, least, most int) int { return least + rng.IntN(most-least+1) }

// twoSlips makes four siblings: with neither of two slips, with each, and with both.
// A slip is given as 0 or 1.
func twoSlips(terms func(i, j int) []int) [][]int {
	return [][]int{terms(0, 0), terms(0, 1), terms(1, 0), terms(1, 1)}
}

// fourInARow makes a sibling of each of four numbers, counting up from the first.
func fourInARow(first int, terms func(n int) []int) [][]int {
	return twoSlips(func(i, j int) []int { return terms(first + 2*i + j) })
}
