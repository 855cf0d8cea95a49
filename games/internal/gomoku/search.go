package gomoku

import (
	"context"
	"math/bits"
	"slices"

	"github.com/parlor/parlor/games/internal/search"
)

const (
	// wholeMove is the depth that a move costs when nothing forces it.
	wholeMove = 4
	maxDepth  = 30 * wholeMove
	maxPly    = 96

	// swing is the most that the score is expected to change for each whole move of depth.
	swing = 90
	// killerHeat is added to the move that last ended the search of a position at the same ply.
	killerHeat = 40
)

// cost is the depth that a move costs under each pressure.
var cost = [...]int{calm: wholeMove, pressed: wholeMove / 2, forced: 0}

// entry is what the table knows of a position. Lower and upper say which bounds the score is.
type entry struct {
	key          uint64
	score        int32
	move         int16
	depth        int8
	lower, upper bool
}

// move is a spot in its low 16 bits, under its heat, so that moves compare by heat.
type move int

// searcher is a principal variation search with iterative deepening. It looks less far
// after moves that come late in the order of heat, and not at all after the last ones.
type searcher struct {
	*board
	budget *search.Budget
	// work is the size of the budget, and done is how much of it is spent.
	work, done int
	table      []entry
	// stack holds the moves of each ply.
	stack   []move
	killers [maxPly]int
}

func newSearcher(ctx context.Context, b *board, work int) *searcher {
	size := 1 << min(16, bits.Len(uint(max(work, 0)/4)))
	return &searcher{board: b, budget: search.NewBudget(ctx, work), work: work, table: make([]entry, size)}
}

func (s *searcher) spend() bool {
	s.done++
	return s.budget.Spend()
}

// push puts a set of moves on the stack, and returns them.
func (s *searcher) push(moves *set) []move {
	base := len(s.stack)
	for i, word := range moves[:s.words] {
		for ; word != 0; word &= word - 1 {
			at := i<<6 + bits.TrailingZeros64(word)
			s.stack = append(s.stack, move(s.heat(at)<<16|at))
		}
	}
	return s.stack[base:]
}

func (s *searcher) release(base int) { s.stack = s.stack[:base] }

// takeHottest swaps the hottest move to the front, and returns its spot.
func takeHottest(moves []move) int {
	hottest := 0
	for i, m := range moves {
		if m > moves[hottest] {
			hottest = i
		}
	}
	moves[0], moves[hottest] = moves[hottest], moves[0]
	return int(moves[0] & 0xffff)
}

// best picks among some spots, which come likeliest first.
func (s *searcher) best(moves []int) search.Result {
	// Deepening finds the shortest chase, so that each move brings the win nearer.
	for threats := 0; threats <= longChase && s.done <= s.work/8; threats++ {
		if at, length := s.chase(threats, 0); length > 0 && slices.Contains(moves, at) {
			return search.Result{Move: at, Score: search.Won - length, Exact: true}
		}
	}
	length := s.flee(shortChase, 0)
	best := s.deepen(moves) // Even in a lost position, it finds the longest defence.
	if length > 0 {
		best.Score, best.Exact = length-search.Won, true
	}
	return best
}

// deepen looks one move further at a time, until too little work is left for another round.
func (s *searcher) deepen(moves []int) search.Result {
	best := search.Result{Move: moves[0]}
	enough := s.work * 2 / 3
	if len(moves) == 1 {
		enough = s.work / 50 // Only the score is in doubt.
	}
	for depth := wholeMove; depth <= maxDepth && s.done <= enough; depth += wholeMove {
		alpha := -search.Won
		for i, at := range moves {
			score := s.try(at, depth-wholeMove, reduction(depth, i)/2, 0, alpha, search.Won, i == 0)
			if s.budget.Spent() {
				return best
			}
			if score > alpha {
				alpha, best = score, search.Result{Move: at, Score: score}
				copy(moves[1:i+1], moves[:i])
				moves[0] = at
			}
		}
		if max(alpha, -alpha) > search.Decided {
			break
		}
	}
	return best
}

// reduction is how much less deep to look after a move that has some others before it.
func reduction(depth, before int) int {
	if before < 2 {
		return 0
	}
	return bits.Len(uint(before)) * bits.Len(uint(depth/wholeMove))
}

// try scores a move for the player who makes it. Unless it is the first, it must beat
// alpha in a reduced search, and then in a narrow one, to earn a full search.
func (s *searcher) try(at, depth, reduced, ply, alpha, beta int, first bool) int {
	if !s.spend() {
		return 0
	}
	captured := s.play(at)
	var score int
	if !first {
		score = -s.search(depth-reduced, ply+1, -alpha-1, -alpha)
		if score > alpha && reduced > 0 && depth > 0 {
			score = -s.search(depth, ply+1, -alpha-1, -alpha)
		}
	}
	if first || alpha < score && score < beta {
		score = -s.search(depth, ply+1, -beta, -alpha)
	}
	s.undo(at, captured)
	return score
}

// search scores the position for the player to move. The score means nothing once the budget is spent.
func (s *searcher) search(depth, ply, alpha, beta int) int {
	me := s.turn
	threatened := s.winsNow(me ^ 1)
	switch {
	case s.winsNow(me):
		return search.Won - ply - 1
	case !s.captures && s.prospects[me^1].threats[five] > 1:
		return ply + 2 - search.Won
	case !s.captures && !threatened && s.prospects[me].threats[twoFours] > 0:
		return search.Won - ply - 3
	case ply == maxPly:
		return s.score()
	case depth <= 0 && !threatened:
		return s.settle(ply, alpha, beta)
	}

	key := s.hash()
	slot := &s.table[key&uint64(len(s.table)-1)]
	hint := 0
	if slot.key == key {
		hint = int(slot.move)
		score := later(int(slot.score), ply)
		deepEnough := int(slot.depth) >= depth || max(score, -score) > search.Decided
		if deepEnough && (slot.lower && score >= beta || slot.upper && score <= alpha) {
			return score
		}
	}

	candidates, under := s.candidates()
	narrow := beta == alpha+1
	if under == calm && narrow && max(beta, -beta) < search.Decided {
		score, margin := s.score(), swing*depth/wholeMove
		if score-margin >= beta {
			return score - margin
		}
		if score+2*margin <= alpha {
			return s.settle(ply, alpha, beta)
		}
	}
	defer s.release(len(s.stack))
	moves := s.push(&candidates)
	if len(moves) == 0 {
		return 0
	}
	for i, m := range moves {
		switch int(m & 0xffff) {
		case hint:
			moves[i] += 1 << 30
		case s.killers[ply]:
			moves[i] += killerHeat << 16
		}
	}
	best, choice := -search.Won, 0
	width := 4 + depth*3/(2*wholeMove)
	if !narrow {
		width *= 2
	}
	for i := range moves {
		// A position counts as lost only when every move has been tried.
		if under == calm && i >= width && best > -search.Decided {
			break
		}
		at := takeHottest(moves[i:])
		reduced := 0
		if under != forced {
			reduced = reduction(depth, i)
		}
		score := s.try(at, depth-cost[under], reduced, ply, max(alpha, best), beta, i == 0)
		if s.budget.Spent() {
			return 0
		}
		if score > best {
			best, choice = score, at
		}
		if best >= beta {
			s.killers[ply] = at
			break
		}
	}
	if best <= alpha && hint != 0 {
		choice = hint
	}
	*slot = entry{key: key, score: int32(later(best, -ply)), move: int16(choice), depth: int8(depth), lower: best > alpha, upper: best < beta}
	return best
}

// settle scores a position at the end of the search, where the player to move is under
// no threat of a win. They may still chase, or capture.
func (s *searcher) settle(ply, alpha, beta int) int {
	best := s.score()
	if best >= beta {
		return best
	}
	if _, length := s.chase(shortChase, 0); length > 0 {
		return search.Won - ply - length
	}
	var room [8]int
	for _, at := range s.list(room[:0], &s.prospects[s.turn].capturing) {
		if best = max(best, s.try(at, 0, 0, ply, max(alpha, best), beta, true)); best >= beta {
			break
		}
	}
	return best
}

// later puts a forced result off by some moves, and leaves an estimate alone.
func later(score, moves int) int {
	switch {
	case score > search.Decided:
		return score - moves
	case score < -search.Decided:
		return score + moves
	}
	return score
}
