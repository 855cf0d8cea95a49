// Package search looks ahead in a game of two players, 0 and 1, by alpha-beta
// with iterative deepening. It stops by work done, so that results repeat, and
// its memory is one table of at most 2 MiB for each search.
package search

import (
	"math/bits"
	"slices"
)

// Position is a game in progress. A move is a number from 0. The search
// is quickest if all are below 256, since its table remembers only that much of one.
type Position interface {
	// Turn is the player to move, who may be the one that just moved.
	Turn() int
	// Moves appends the moves worth trying, likeliest first. A game that is not
	// over has at least one, and they include any win and any block of one.
	Moves(list []int) []int
	Play(move int)
	// Undo takes back the latest move.
	Undo(move int)
	// Winner says whether the game is over, and who won it, or Nobody or Circling.
	Winner() (player int, over bool)
	// Score estimates the game for the player to move. It lies beyond ±Decided
	// only if a forced result is proven, as Won less the moves that it takes.
	Score() int
	// Key is a well-mixed hash of all that bears on the rest of the game.
	Key() uint64
}

const (
	// Nobody is the winner of a draw.
	Nobody = -1
	// Circling is the winner of a draw that depends on the moves before, as one by
	// repetition does. A result that rests on it is not exact.
	Circling = -2
)

// The scale of scores.
const (
	Won     = 1 << 28
	Decided = Won - 1000
)

// Result is what a search found.
type Result struct {
	Move  int
	Score int
	// Exact says that Score is the result of best play among the moves that the
	// position offers: a win, a loss or 0.
	Exact bool
}

// bottomless is the depth of a search that met the end of the game everywhere.
const bottomless = 127

type entry struct {
	key          uint64
	score        int32
	move         uint8
	depth        int8
	lower, upper bool
}

type searcher struct {
	Position
	budget *Budget
	table  []entry
	// moves is a stack that holds the list of each ply.
	moves   []int
	killers [256]int // by ply, which forced moves may not take beyond its length
	// guesses counts the scores that rest on an estimate.
	guesses int
}

// Best picks among the given moves, the earliest of equals, looking at most
// depth moves ahead. With no budget it returns the first.
func Best(p Position, moves []int, depth int, budget *Budget) Result {
	size := 1 << min(17, bits.Len(uint(max(budget.left, 0)/4)))
	s := searcher{Position: p, budget: budget, table: make([]entry, size)}
	moves = slices.Clone(moves)
	best := Result{Move: moves[0]}
	for d := 1; d <= min(depth, bottomless-1) && !best.Exact; d++ {
		s.guesses = 0
		alpha := -Won
		for i, move := range moves {
			// Deepening meets short wins first, so any win will do.
			score := s.after(move, d-1, 0, alpha, Decided+1)
			if budget.Spent() {
				return best
			}
			if score > alpha {
				alpha, best = score, Result{Move: move, Score: score}
				promote(moves[:i+1], move)
			}
			if alpha > Decided {
				break
			}
		}
		best.Exact = s.guesses == 0 || max(alpha, -alpha) > Decided
	}
	return best
}

// after scores a move for the player who makes it.
func (s *searcher) after(move, depth, ply, alpha, beta int) int {
	player := s.Turn()
	s.Play(move)
	var score int
	switch winner, over := s.Winner(); {
	case over && winner == Nobody:
	case over && winner == Circling:
		s.guesses++
	case over && winner == player:
		score = Won - ply - 1
	case over:
		score = -Won + ply + 1
	case s.Turn() == player:
		score = s.search(depth, ply+1, alpha, beta)
	default:
		score = -s.search(depth, ply+1, -beta, -alpha)
	}
	s.Undo(move)
	return score
}

func (s *searcher) search(depth, ply, alpha, beta int) int {
	if !s.budget.Spend() {
		return 0
	}
	if depth == 0 || ply == len(s.killers) {
		s.guesses++
		return later(s.Score(), ply)
	}
	key := s.Key()
	slot := &s.table[key&uint64(len(s.table)-1)]
	known := slot.key == key
	if score := later(int(slot.score), ply); known && int(slot.depth) >= depth &&
		(slot.lower || score <= alpha) && (slot.upper || score >= beta) {
		if slot.depth != bottomless {
			s.guesses++
		}
		return score
	}

	base, guesses := len(s.moves), s.guesses
	s.moves = s.Moves(s.moves)
	moves := s.moves[base:]
	promote(moves, s.killers[ply])
	if known {
		promote(moves, int(slot.move))
	}
	next := depth - 1
	if len(moves) == 1 {
		next = depth // A forced move is free.
	}
	best, choice := -Won, moves[0]
	for _, move := range moves {
		if score := s.after(move, next, ply, max(alpha, best), beta); score > best {
			best, choice = score, move
		}
		if best >= beta {
			s.killers[ply] = move
			break
		}
	}
	s.moves = s.moves[:base]

	if s.guesses == guesses {
		depth = bottomless
	}
	*slot = entry{
		key: key, score: int32(later(best, -ply)), move: uint8(choice), depth: int8(depth),
		lower: best > alpha, upper: best < beta,
	}
	return best
}

// later puts a forced result off by some moves, and leaves an estimate alone.
func later(score, moves int) int {
	switch {
	case score > Decided:
		return score - moves
	case score < -Decided:
		return score + moves
	}
	return score
}

// promote brings a move to the front of a list that has it.
func promote(moves []int, move int) {
	if i := slices.Index(moves, move); i > 0 {
		copy(moves[1:i+1], moves[:i])
		moves[0] = move
	}
}

// Sensible returns the moves that win at once or, failing those, the moves that
// do not lose by the next one or, failing those too, all that are worth trying.
func Sensible(p Position) []int {
	player, moves := p.Turn(), p.Moves(nil)
	var wins, safe []int
	for _, move := range moves {
		p.Play(move)
		switch winner, over := p.Winner(); {
		case over && winner == player:
			wins = append(wins, move)
		case over && winner != 1-player, !over && (p.Turn() == player || !winsAtOnce(p)):
			safe = append(safe, move)
		}
		p.Undo(move)
	}
	if len(wins) > 0 {
		return wins
	}
	if len(safe) > 0 {
		return safe
	}
	return moves
}

func winsAtOnce(p Position) bool {
	player := p.Turn()
	return slices.ContainsFunc(p.Moves(nil), func(move int) bool {
		p.Play(move)
		defer p.Undo(move)
		winner, over := p.Winner()
		return over && winner == player
	})
}

// Mix scatters the bits of a number, for keys. It is SplitMix64's last step.
func Mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
