package gomoku

// pressure is how far the other player's threats narrow the choice of a move.
type pressure int

const (
	calm pressure = iota
	// pressed is facing an open three, or anything else that leads to twoFours.
	pressed
	// forced is facing a win on the next move.
	forced
)

// winsNow says whether a player has a move that wins.
func (b *board) winsNow(player int) bool {
	p := &b.prospects[player]
	if p.threats[five] > 0 {
		return true
	}
	if b.taken[player]+p.captures < PairsToWin {
		return false
	}
	var wins set
	b.addWins(&wins, player)
	return wins != set{}
}

// addWins adds the spots at which a player wins.
func (b *board) addWins(to *set, player int) {
	p := &b.prospects[player]
	b.add(to, &p.byThreat[five])
	if b.taken[player]+p.captures < PairsToWin {
		return
	}
	var room [16]int
	for _, at := range b.list(room[:0], &p.capturing) {
		if b.taken[player]+b.spots[at].captured(player) >= PairsToWin && !to.has(at) {
			to.flip(at)
		}
	}
}

// addThreats adds the spots at which a player makes at least some threat.
func (b *board) addThreats(to *set, player int, least threat) {
	p := &b.prospects[player]
	for t := least; t < threatKinds; t++ {
		if p.threats[t] > 0 {
			b.add(to, &p.byThreat[t])
		}
	}
}

// candidates returns the moves worth trying. There are none only if no stone can
// become part of a five or a capture.
func (b *board) candidates() (moves set, under pressure) {
	me, you := b.turn, b.turn^1
	mine, yours := &b.prospects[me], &b.prospects[you]
	switch {
	case b.winsNow(me):
		b.addWins(&moves, me)
		return moves, forced
	case b.winsNow(you):
		// A capture may break the four, or take the stone that flanks a pair.
		b.addWins(&moves, you)
		b.add(&moves, &mine.capturing)
		return moves, forced
	case yours.threats[twoFours] > 0:
		// Any cell that spoils a coming four is one where the other player would make a four.
		b.addThreats(&moves, you, four)
		b.addThreats(&moves, me, four)
		under = pressed
	default:
		b.addThreats(&moves, me, link)
		b.addThreats(&moves, you, link)
	}
	if b.captures {
		b.add(&moves, &mine.capturing)
		b.add(&moves, &mine.attacking)
		b.add(&moves, &yours.capturing)
	}
	return moves, under
}

// heat is how good a move looks at first sight.
func (b *board) heat(at int) int {
	s, me := &b.spots[at], b.turn&1
	heat := int(b.crosses[s.shapes[me]].attack + b.crosses[s.shapes[me^1]].defence)
	if s.pairs != [2]uint16{} {
		heat += captureHeat*s.captured(me) + rescueHeat*s.captured(me^1)
		if s.pairs[me]&attackBits != 0 {
			heat += pairAttackHeat
		}
		if b.taken[me^1]+s.captured(me^1) >= PairsToWin {
			heat += int(defenceHeat.threats[five])
		}
	}
	return heat
}
