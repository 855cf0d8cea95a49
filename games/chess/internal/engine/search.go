package engine

import (
	"context"
	"math"
)

const (
	maxPly = 64
	// win is the score of a game that is won now. Each ply until then takes 1 off.
	win      = 30_000
	decided  = win - 2*maxPly
	infinite = win + 1
	// fiftyMoves is the clock at which a game is drawn.
	fiftyMoves = 100
	// pollEvery is how many positions are searched between looks at the context.
	pollEvery = 1024
)

// searcher is one principal-variation search, with all that it remembers.
type searcher struct {
	ctx    context.Context
	limits Limits
	nodes  int
	// stopped makes every score meaningless. It is only set once mayStop is.
	stopped, mayStop bool
	table            table
	// keys has the game's positions and then the searched line's. The root is at index root.
	keys    []uint64
	root    int
	line    [maxPly + 1]Position
	statics [maxPly]int
	lists   [maxPly]moveList
	killers [maxPly][2]move
	// gestures has the move that led to each ply. See historyOf for it and the next two.
	gestures  [maxPly + 1]int
	history   [2][64 * 64]int16
	followUps []int16
}

// visit counts the position at a ply, and gives its score if the search ends there.
func (s *searcher) visit(p *Position, ply int) (score int, over bool) {
	s.nodes++
	if s.mayStop && (s.nodes >= s.limits.Work || s.nodes%pollEvery == 0 && s.ctx.Err() != nil) {
		s.stopped = true
	}
	s.keys[s.root+ply] = p.Key()
	switch {
	case p.ticTac && p.grid.Line(p.turn^1) != 0:
		return ply - win, true
	case s.stopped || p.dead() || s.repeats(p, ply):
		return 0, true
	case p.clock >= fiftyMoves && (!p.InCheck() || len(p.legal()) > 0):
		return 0, true
	case ply == maxPly:
		return p.evaluate(), true
	}
	return 0, false
}

// repeats says whether a position stands for the third time, or for the second
// within the search, where whoever repeated it once can do so again.
func (s *searcher) repeats(p *Position, ply int) bool {
	now, seen := s.root+ply, false
	for i := now - 4; i >= max(now-p.clock, 0); i -= 2 {
		if s.keys[i] == s.keys[now] {
			if seen || i >= s.root {
				return true
			}
			seen = true
		}
	}
	return false
}

// search scores the position at a ply for the side to move. A score outside the
// window from alpha to beta is only a bound.
func (s *searcher) search(alpha, beta, depth, ply int) int {
	p := &s.line[ply]
	inCheck := p.InCheck()
	if inCheck {
		depth++
	}
	if depth <= 0 {
		return s.quiesce(alpha, beta, ply, false)
	}
	if score, over := s.visit(p, ply); over {
		return score
	}
	alpha, beta = max(alpha, ply-win), min(beta, win-ply-1)
	if alpha >= beta {
		return alpha
	}
	key, principal := p.Key(), beta-alpha > 1
	known, score := s.table.find(key, ply)
	if !principal && int(known.depth) >= depth && known.settles(score, alpha, beta) {
		return score
	}
	if known.best == 0 && depth >= 4 {
		depth-- // With no move to try first, a full search would be dear.
	}

	static, guess := -infinite, -infinite
	if !inCheck {
		static, guess = p.estimate(known, score)
	}
	s.statics[ply] = static
	improving := ply < 3 || static > s.statics[ply-2]
	// Near a line on the grid, the material says too little to prune by.
	calm := !principal && !inCheck && (!p.ticTac || p.grid.prospect().threat == [2]bool{})
	if calm && guess >= beta && abs(beta) < decided {
		if depth <= 6 && guess-85*depth >= beta {
			return guess
		}
		if depth >= 3 && s.holdsAfterPass(beta, depth-min((guess-beta)/200, 2), ply) {
			return beta
		}
	}

	best, bestMove, tried, result := -infinite, move(0), 0, atMost
	list, next := s.list(p, ply, known.best, true), &s.line[ply+1]
	for i := range list.moves {
		m, rank := list.pick(i)
		late := tried > 0 && rank < rankKiller && !inCheck
		if late && calm && best > -decided {
			if depth <= 5 && tried >= enoughMoves(depth, improving) {
				break
			}
			if p.futile(m, depth, alpha-static) {
				continue
			}
		}
		*next = *p
		if !next.play(m) {
			continue
		}
		tried++
		s.gestures[ply+1] = p.gesture(m)
		reduction := 0
		if late && !next.InCheck() {
			reduction = lateReduction(depth, tried, rank, principal, improving)
		}
		score := s.reply(alpha, beta, depth-1, reduction, ply+1, tried == 1)
		if s.stopped {
			return 0
		}
		best = max(best, score)
		if score > alpha {
			alpha, bestMove, result = score, m, exact
		}
		if score >= beta {
			if p.quiet(m) {
				s.reward(p, m, list.moves[:i], depth, ply)
			}
			result = atLeast
			break
		}
	}
	if tried == 0 {
		return noMoves(inCheck, ply)
	}
	s.table.store(entry{key: key, static: int16(static), best: bestMove, depth: int8(depth), bound: result}, best, ply)
	return best
}

func noMoves(inCheck bool, ply int) int {
	if inCheck {
		return ply - win
	}
	return 0
}

// reply scores the move that led to a ply, for the side that made it. Any move but
// the first must beat alpha in a narrow and perhaps reduced search to get a full one.
func (s *searcher) reply(alpha, beta, depth, reduction, ply int, first bool) int {
	if !first {
		score := -s.search(-alpha-1, -alpha, depth-reduction, ply)
		if score > alpha && reduction > 0 {
			score = -s.search(-alpha-1, -alpha, depth, ply)
		}
		if score <= alpha || score >= beta {
			return score
		}
	}
	return -s.search(-beta, -alpha, depth, ply)
}

// holdsAfterPass says whether the side to move reaches beta even by a null move. That
// is not tried with one minor piece or none, where having to move is often what loses.
func (s *searcher) holdsAfterPass(beta, depth, ply int) bool {
	p, next := &s.line[ply], &s.line[ply+1]
	if justPassed := p.pieces == s.line[ply-1].pieces; justPassed || p.force(p.turn) < 2 {
		return false
	}
	*next = *p
	next.pass()
	s.gestures[ply+1] = 0
	return -s.search(-beta, 1-beta, depth-4-depth/4, ply+1) >= beta
}

// estimate returns the evaluation, and the best guess at the score, which an entry may know better.
func (p *Position) estimate(known entry, score int) (static, guess int) {
	if known.bound == 0 {
		static = p.evaluate()
		return static, static
	}
	static = int(known.static)
	if abs(score) < decided && known.settles(score, static, static) {
		return static, score
	}
	return static, static
}

// enoughMoves is how many moves are tried near the horizon before the rest are dropped.
func enoughMoves(depth int, improving bool) int {
	if improving {
		return 6 + 2*depth*depth
	}
	return 4 + depth*depth
}

// futile says whether a late move near the horizon is too unlikely to make up a deficit.
func (p *Position) futile(m move, depth, deficit int) bool {
	mover := p.board[m.from()]
	switch {
	case depth > 5:
		return false
	case !p.quiet(m):
		return depth <= 2
	case mover != pawn && attacks(mover, m.to(), p.occupied())&p.of(p.turn^1, king) != 0:
		return false
	}
	return deficit > 70+90*depth || depth <= 3 && p.losesMaterial(m)
}

// logarithms has ten times the natural logarithm of each index.
var logarithms = func() (all [64]int) {
	for n := 1; n < len(all); n++ {
		all[n] = int(10 * math.Log(float64(n)))
	}
	return all
}()

// lateReduction is how many plies less a move gets for coming late in the order.
func lateReduction(depth, tried, rank int, principal, improving bool) int {
	if depth < 3 || tried < 3 {
		return 0
	}
	hundredths := 70 + logarithms[min(depth, 63)]*logarithms[min(tried, 63)]*2/5
	if rank > rankBadCapture/2 {
		hundredths -= 200 * rank / maxHistory
	}
	if principal {
		hundredths -= 100
	}
	if !improving {
		hundredths += 50
	}
	return min(max(hundredths/100, 0), depth-2)
}

// quiesce plays out the captures, and the ways out of check, until the position can be evaluated.
func (s *searcher) quiesce(alpha, beta, ply int, inCheck bool) int {
	p := &s.line[ply]
	if score, over := s.visit(p, ply); over {
		return score
	}
	found := entry{key: p.Key(), bound: atMost}
	known, score := s.table.find(found.key, ply)
	if known.settles(score, alpha, beta) {
		return score
	}
	static, best := -infinite, ply-win
	if !inCheck {
		static, best = p.estimate(known, score)
		if best >= beta || s.limits.Careless {
			return best
		}
	}
	list, next := s.list(p, ply, known.best, inCheck), &s.line[ply+1]
	for i := range list.moves {
		m, rank := list.pick(i)
		if best > -decided && rank < rankKiller {
			break
		}
		if hope := static + exchangeValues[p.victim(m)] + 200; hope <= alpha && !inCheck && !p.ticTac && m.promotion() == none {
			best = max(best, hope)
			continue
		}
		*next = *p
		if !next.play(m) {
			continue
		}
		best = max(best, -s.quiesce(-beta, -max(alpha, best), ply+1, next.InCheck()))
		if best >= beta {
			found.best, found.bound = m, atLeast
			break
		}
	}
	found.static = int16(static)
	s.table.store(found, best, ply)
	return best
}
