package gomoku

// A chase is a run of moves that each threaten to win at once, and that ends in a win.
// It hardly branches, so it is seen far beyond the depth of the main search.

// The most threats in a chase at the start of a search, and at each of its ends.
const (
	longChase  = 16
	shortChase = 6
)

// chase returns the first move of a chase by the player to move, and how many moves of
// both players the win takes, or 0 if it finds none. After the first threat, it tries
// only those in line with the last one, which is 0 at first.
func (s *searcher) chase(threats, last int) (first, length int) {
	me := s.turn
	mine := &s.prospects[me]
	forced := s.winsNow(me ^ 1)
	var tries set
	switch {
	case s.winsNow(me):
		s.addWins(&tries, me)
		return s.list(nil, &tries)[0], 1
	case threats == 0:
		return 0, 0
	case forced:
		tries, _ = s.candidates()
	case mine.threats[twoFours] > 0 && !s.captures:
		var room [8]int
		return s.list(room[:0], &mine.byThreat[twoFours])[0], 3
	default:
		s.addThreats(&tries, me, fourAndStart)
		if s.taken[me] == PairsToWin-1 {
			s.add(&tries, &mine.attacking)
		}
	}
	base := len(s.stack)
	defer s.release(base)
	moves := s.push(&tries)
	for i := range moves {
		at := takeHottest(moves[i:])
		made := s.spots[at].threats[me]
		if made < four && !s.captures || !forced && last != 0 && made < fourAndThree && !s.inLine(at, last) {
			continue
		}
		if !s.spend() {
			break
		}
		captured := s.play(at)
		length = s.flee(threats-1, at)
		s.undo(at, captured)
		if length > 0 {
			return at, length + 1
		}
	}
	return 0, 0
}

// flee returns how many moves the player to move lasts in a chase, or 0 if they escape.
func (s *searcher) flee(threats, last int) (length int) {
	if s.winsNow(s.turn) || !s.winsNow(s.turn^1) {
		return 0
	}
	answers, _ := s.candidates()
	var room [8]int
	for _, at := range s.list(room[:0], &answers) {
		if !s.spend() {
			return 0
		}
		captured := s.play(at)
		_, rest := s.chase(threats, last)
		s.undo(at, captured)
		if rest == 0 {
			return 0
		}
		length = max(length, rest+1)
	}
	return length
}

// inLine says whether two spots could be in one five.
func (b *board) inLine(x, y int) bool {
	apart := max(x-y, y-x)
	for _, step := range b.steps {
		if apart <= reach*step && apart%step == 0 {
			return true
		}
	}
	return false
}
