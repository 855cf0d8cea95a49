package format

// fullRounds is how many rounds let n entrants all meet. With an odd number, each rests once.
func fullRounds(n int) int { return n - 1 + n%2 }

// met says, by entrant and entrant, who has been paired. Those who had a bye have met 0.
func (s *State) met() [][]bool {
	met := make([][]bool, s.Entrants+1)
	for e := range met {
		met[e] = make([]bool, s.Entrants+1)
	}
	for _, m := range s.Meetings {
		met[m.A][m.B], met[m.B][m.A] = true, true
	}
	return met
}

// advanceRoundRobin starts every meeting whose sides are free, earlier rounds first,
// so that one slow game holds up nobody else.
func (s *State) advanceRoundRobin() {
	met, busy := s.met(), s.busy()
	for round := 1; round <= s.Rounds; round++ {
		for _, m := range s.fixtures(round) {
			if met[m.A][m.B] {
				continue
			}
			s.forfeit(&m)
			if s.playing(m) {
				if busy[m.A] || busy[m.B] {
					continue
				}
				busy[m.A], busy[m.B] = true, true
			}
			s.Meetings = append(s.Meetings, m)
		}
	}
}

// fixtures is a round of the circle method: places on the circle meet when their sum is
// the round's, and the one left over meets the entrant outside it, if there is one.
// The top two seeds meet last, and everyone starts half of their games.
func (s *State) fixtures(round int) []Meeting {
	circle := s.Rounds
	meetings := make([]Meeting, 0, s.Entrants/2)
	for i := range circle {
		j := (2*circle + 1 - round - i) % circle
		if j == i {
			j = circle
		}
		if j < i || j >= s.Entrants {
			continue
		}
		m := Meeting{Number: round, A: Entrant(i + 1), B: Entrant(j + 1)}
		if (i+j)%2 == 0 {
			m.A, m.B = m.B, m.A
		}
		meetings = append(meetings, m)
	}
	return meetings
}
