package engine

// The ranks of moves, in the order in which they are tried. Other quiet moves go by
// their history, which is the sum of three values within maxHistory of 0.
const (
	rankStored     = 1 << 20
	rankCapture    = 1 << 18
	rankKiller     = 1 << 16
	rankBadCapture = -1 << 16
	maxHistory     = 1 << 13
)

// maxFollowUps keeps the history of pairs of moves within the processor's cache.
const maxFollowUps = 1 << 16

// usualMoves is the room that a list starts with. It grows in the rare position with more.
const usualMoves = 64

// moveList hands out a position's moves, the most promising first.
type moveList struct {
	moves []move
	ranks []int
}

// list generates and ranks the moves at a ply, in memory that the ply reuses.
func (s *searcher) list(p *Position, ply int, stored move, quiets bool) *moveList {
	l := &s.lists[ply]
	if l.moves == nil {
		l.moves, l.ranks = make([]move, 0, usualMoves), make([]int, 0, usualMoves)
	}
	l.moves, l.ranks = p.generate(l.moves[:0], quiets), l.ranks[:0]
	for _, m := range l.moves {
		var rank int
		switch {
		case m == stored:
			rank = rankStored
		case !p.quiet(m):
			rank = rankCapture
			// In tic-tac-chess a capture that loses material still earns a mark.
			if m.becomes(pawn) != queen && m.promotion() != none || !p.ticTac && p.losesMaterial(m) {
				rank = rankBadCapture
			}
			rank += 8*int(p.victim(m)+m.promotion()) - int(p.board[m.from()])
		case m == s.killers[ply][0]:
			rank = rankKiller + 1
		case m == s.killers[ply][1]:
			rank = rankKiller
		default:
			for _, h := range s.historyOf(p, m, ply) {
				rank += int(*h)
			}
		}
		l.ranks = append(l.ranks, rank)
	}
	return l
}

// pick brings the best of the moves from i on to i, and returns it.
func (l *moveList) pick(i int) (m move, rank int) {
	best := i
	for j := i + 1; j < len(l.ranks); j++ {
		if l.ranks[j] > l.ranks[best] {
			best = j
		}
	}
	l.moves[i], l.moves[best] = l.moves[best], l.moves[i]
	l.ranks[i], l.ranks[best] = l.ranks[best], l.ranks[i]
	return l.moves[i], l.ranks[i]
}

// gesture numbers a move by its side, its piece and the square that it reaches.
func (p *Position) gesture(m move) int { return (p.turn*8+int(p.board[m.from()]))*64 + m.to() }

// historyOf returns how well a quiet move has done: anywhere, and after each of the
// two moves that led to a ply. Pairs of moves may share a place.
func (s *searcher) historyOf(p *Position, m move, ply int) [3]*int16 {
	gesture, mask := p.gesture(m), len(s.followUps)-1
	return [3]*int16{
		&s.history[p.turn][m&0xfff],
		&s.followUps[(s.gestures[ply]*1009+gesture)&mask],
		&s.followUps[(s.gestures[max(ply-1, 0)]*1009+gesture)&mask],
	}
}

// reward notes that a quiet move refuted a position, and that those tried before it did not.
func (s *searcher) reward(p *Position, m move, before []move, depth, ply int) {
	if killers := &s.killers[ply]; killers[0] != m {
		killers[0], killers[1] = m, killers[0]
	}
	adjust := func(m move, by int) {
		for _, h := range s.historyOf(p, m, ply) {
			*h += int16(by - int(*h)*abs(by)/maxHistory)
		}
	}
	bonus := min(160*depth-60, maxHistory/6)
	adjust(m, bonus)
	for _, other := range before {
		if p.quiet(other) {
			adjust(other, -bonus)
		}
	}
}
