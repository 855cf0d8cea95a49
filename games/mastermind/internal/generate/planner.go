package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/parlor/parlor/games/mastermind/internal/breaker"
	"github.com/parlor/parlor/games/mastermind/internal/code"
)

const unbounded = math.MaxInt32

// tree is a strategy for some codes.
type tree struct {
	guess code.Code
	// total is the guesses that all the codes take, the winning ones included.
	total int
	// next goes on where three or more codes are left. With fewer, guessing
	// either is best.
	next map[code.Marks]*tree
}

// planner searches for the strategy with the least total, by branch and bound
// over the guesses that look best one step ahead.
type planner struct {
	rule    code.Rule
	width   int
	guesses []code.Packed
	// colors has a bit for each colour in the guess of the same index.
	colors []uint16
	judge  *breaker.Judge
}

func newPlanner(rule code.Rule, width int) *planner {
	p := &planner{rule: rule, width: width, judge: breaker.NewJudge(rule.Size(), true)}
	for guess := range rule.Guesses() {
		p.guesses, p.colors = append(p.guesses, code.Pack(guess)), append(p.colors, colorsOf(guess))
	}
	return p
}

func colorsOf(c code.Code) (colors uint16) {
	for slot := range c.Len() {
		colors |= 1 << (c.At(slot) - 1)
	}
	return colors
}

// floor is a total that n codes cannot beat: each guess wins for one at most,
// and has only so many other answers.
func (p *planner) floor(n int) (total int) {
	answers := p.rule.Slots*(p.rule.Slots+3)/2 - 1
	for won := 1; n > 0; won *= answers {
		total += n
		n -= won
	}
	return total
}

// plan returns the best strategy found with a total below bound, or nil.
func (p *planner) plan(codes []code.Packed, bound int) *tree {
	var best *tree
	for _, guess := range p.shortlist(codes) {
		if t := p.follow(codes, guess, bound); t != nil {
			best, bound = t, t.total
		}
	}
	return best
}

// follow is plan for strategies that begin with a guess.
func (p *planner) follow(codes []code.Packed, guess code.Code, bound int) *tree {
	t := &tree{guess: guess, total: len(codes), next: map[code.Marks]*tree{}}
	parts := map[code.Marks][]code.Packed{}
	for _, c := range codes {
		if c.Code != guess {
			marks := code.Score(c.Code, guess)
			parts[marks] = append(parts[marks], c)
		}
	}
	for _, part := range parts {
		t.total += p.floor(len(part))
	}
	for _, marks := range inOrder(parts) {
		if part := parts[marks]; len(part) > 2 && t.total < bound {
			rest := t.total - p.floor(len(part))
			next := p.plan(part, bound-rest)
			if next == nil {
				return nil
			}
			t.next[marks], t.total = next, rest+next.total
		}
	}
	if t.total >= bound {
		return nil
	}
	return t
}

// shortlist returns the most promising guesses, best first.
func (p *planner) shortlist(codes []code.Packed) []code.Code {
	type candidate struct {
		guess code.Code
		cost  int
		// shape sums up the parts' sizes. Guesses of one shape are nearly always
		// mirror images, so one stands for all.
		shape uint64
	}
	var best []candidate
	consider := func(guess code.Packed) {
		cost, sizes := p.judge.Cost(codes, guess)
		if len(best) == p.width && cost >= best[p.width-1].cost || slices.Contains(sizes, int32(len(codes))) {
			return
		}
		c := candidate{guess: guess.Code, cost: cost}
		for _, n := range sizes {
			c.shape = c.shape*1_000_003 + uint64(n)
		}
		if !slices.ContainsFunc(best, func(other candidate) bool { return other.shape == c.shape }) {
			best = append(best, c)
			slices.SortStableFunc(best, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
			best = best[:min(len(best), p.width)]
		}
	}

	var present uint16
	for _, c := range codes {
		present |= colorsOf(c.Code)
		consider(c)
	}
	// No guess that cannot win does better than a total of twice the codes.
	if t := p.follow(codes, best[0].guess, 2*len(codes)+1); t != nil {
		return []code.Code{t.guess}
	}
	// Colours that no code has are alike, so the first stands for all.
	useful := present | (present + 1)
	for i, guess := range p.guesses {
		if p.colors[i]&^useful == 0 {
			consider(guess)
		}
	}
	guesses := make([]code.Code, len(best))
	for i, c := range best {
		guesses[i] = c.guess
	}
	return guesses
}
