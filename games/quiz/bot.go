package quiz

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/quiz/internal/question"
)

// errorPercent is how often each level gives a wrong answer.
var errorPercent = map[games.Level]int{games.Easy: 40, games.Medium: 20, games.Expert: 5}

// Think does too little work to need its context.
func (rules) Think(_ context.Context, s state, bot games.Bot, rng *rand.Rand) games.Thought {
	if t := s.current(); t.asking() {
		return games.Thought{Move: answer(t.Question, bot.Level, rng)}
	}
	return games.Thought{Move: pick(s.candidates(bot), rng).move()}
}

func answer(q *question.Question, level games.Level, rng *rand.Rand) games.Move {
	right := answerFor(q, q.Solve())
	if rng.IntN(100) >= errorPercent[level] {
		return right
	}
	return pick(slices.DeleteFunc(slices.Clone(answers(q)), func(move games.Move) bool { return move == right }), rng)
}

// candidates returns the cells that a bot likes best, and equally.
func (s state) candidates(bot games.Bot) []cell {
	b, v := s.board(), s.Variant
	own, other := b[bot.Seat], b[1-bot.Seat]
	return best(s.open().list(), func(c cell) int {
		switch {
		case v == secretX:
			return coverage(own.with(c), s.Variant.maxTurns()-len(s.Turns))
		case bot.Level == games.Expert:
			return outlooks[v]().ofPicking(board{own, other}, c)
		case v.winning(own.with(c)) != 0:
			return 2
		case bot.Level == games.Medium && v.winning(other.with(c)) != 0:
			return 1
		}
		return 0
	})
}

func best(among []cell, score func(cell) int) (top []cell) {
	var most int
	for _, c := range among {
		switch n := score(c); {
		case top == nil || n > most:
			top, most = []cell{c}, n
		case n == most:
			top = append(top, c)
		}
	}
	return top
}

// coverage counts the places of the secret X that some Xs win with. It adds the same for
// the best use of each of the Xs that may yet be earned.
func coverage(held cells, toCome int) (n int) {
	for _, hidden := range middleColumn.list() {
		if held.with(hidden).inLines().has(hidden) {
			n++
		}
	}
	later := 0
	if toCome > 0 {
		for _, c := range (allCells &^ middleColumn &^ held).list() {
			later = max(later, coverage(held.with(c), toCome-1))
		}
	}
	return n + later
}

const (
	// certainWin is the value of a won board. A lost one has its negative, and a drawn one 0.
	certainWin = 1_000_000
	// assumedPercent is how often the expert expects either side to answer rightly.
	assumedPercent = 85
	// settlingSteps is enough for the value of a board to stop changing, when wrong answers
	// may pass the turn to and fro on it.
	settlingSteps = 5
)

// outlooks are worked out when first needed. The teacher's moves are those of squares: a
// wrong answer passes the turn, whichever cell it was for.
var outlooks = func() map[variant]func() outlook {
	passing := sync.OnceValue(func() outlook { return newOutlook(squares) })
	return map[variant]func() outlook{squares: passing, teacher: passing, bluff: sync.OnceValue(func() outlook { return newOutlook(bluff) })}
}()

// outlook has the expected value of every board under best play, with no limit on questions.
// Seat 0 is always the one to move, and values are for it.
type outlook struct {
	variant variant
	values  map[board]int
}

func (b board) turned() board { return board{b[1], b[0]} }

func newOutlook(v variant) outlook {
	o := outlook{v, map[board]int{}}
	o.solve(board{})
	return o
}

// solve values a board for either side to move, after all the boards that can follow it.
func (o outlook) solve(b board) {
	if _, known := o.values[b]; known {
		return
	}
	for _, side := range []board{b, b.turned()} {
		if o.variant.winning(side[0]) != 0 {
			o.values[side], o.values[side.turned()] = certainWin, -certainWin
			return
		}
	}
	free := b.free().list()
	for _, c := range free {
		o.solve(board{b[0].with(c), b[1]})
		o.solve(board{b[0], b[1].with(c)})
	}
	o.values[b], o.values[b.turned()] = 0, 0
	for step := 0; step < settlingSteps && len(free) > 0; step++ {
		for _, side := range []board{b, b.turned()} {
			value := -certainWin
			for _, c := range free {
				value = max(value, o.ofPicking(side, c))
			}
			o.values[side] = value
		}
	}
}

func (o outlook) ofPicking(b board, c cell) int {
	ifRight, ifWrong := -o.values[o.variant.after(b, 0, c, true).turned()], -o.values[o.variant.after(b, 0, c, false).turned()]
	return (assumedPercent*ifRight + (100-assumedPercent)*ifWrong) / 100
}
