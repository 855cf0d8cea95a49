package format

import (
	"cmp"
	"slices"
)

// advanceSwiss pairs the next round once the last has ended. The tournament ends early
// if those who remain cannot all be paired anew.
func (s *State) advanceSwiss() {
	round := 1
	if len(s.Meetings) > 0 {
		round = s.Meetings[len(s.Meetings)-1].Number + 1
	}
	if round > s.Rounds || s.Entrants-len(s.Left) < 2 || slices.ContainsFunc(s.Meetings, s.playing) {
		return
	}
	field, met := s.swissField(), s.met()
	// Nobody starts over two games more, or fewer, than their opponents did, unless
	// no pairing allows that.
	for slack := 2; slack <= max(round, 2); slack++ {
		pairs := matchAll(len(field), func(i, j int) bool {
			a, b := field[i], field[j]
			fair := min(a.lead, b.lead) < slack && max(a.lead, b.lead) > -slack
			return !met[a.Entrant][b.Entrant] && (fair || a.Entrant == 0 || b.Entrant == 0)
		}, func(i int, free []int) { rankOpponents(field, i, free) })
		for _, pair := range pairs {
			a, b := field[pair[0]], field[pair[1]]
			if a.Entrant == 0 || !a.startsAgainst(b.starts, s.lot(0) != (len(s.Meetings)%2 == 0)) {
				a, b = b, a
			}
			m := Meeting{Number: round, A: a.Entrant, B: b.Entrant}
			s.forfeit(&m)
			s.Meetings = append(s.Meetings, m)
		}
		if pairs != nil {
			return
		}
	}
}

// starts is what decides who starts a game.
type starts struct {
	lead int // games started, less games not started
	last int // 1 after starting, -1 after not
}

// startsAgainst gives the start to whoever has had it less, then less lately.
func (a starts) startsAgainst(b starts, otherwise bool) bool {
	order := cmp.Or(a.lead-b.lead, a.last-b.last)
	return order < 0 || order == 0 && otherwise
}

// due is above 0 for someone who should start next, and below 0 for someone who should not.
func (a starts) due() int { return -cmp.Or(a.lead, a.last) }

type contender struct {
	Entrant
	starts
	points float64
}

// swissField lists who is to be paired, by points and then seed. If their number is odd,
// nobody heads the list: to meet nobody is the bye.
func (s *State) swissField() []contender {
	all := make([]contender, s.Entrants+1)
	for _, row := range s.tally() {
		all[row.Entrant] = contender{Entrant: row.Entrant, points: row.Points}
	}
	for _, m := range s.Meetings {
		if m.Last().Played() {
			all[m.A].starts = starts{all[m.A].lead + 1, 1}
			all[m.B].starts = starts{all[m.B].lead - 1, -1}
		}
	}
	field := slices.DeleteFunc(all, func(c contender) bool { return !s.present(c.Entrant) })
	slices.SortStableFunc(field, func(a, b contender) int { return cmp.Compare(b.points, a.points) })
	if len(field)%2 == 1 {
		field = slices.Insert(field, 0, contender{})
	}
	return field
}

// rankOpponents sorts the free places, which all lie below i, from the best opponent to
// the worst: nearest in points, then due the other side, then half a score group down.
// The bye goes as low as it can.
func rankOpponents(field []contender, i int, free []int) {
	top := field[i]
	if top.Entrant == 0 {
		slices.Reverse(free)
		return
	}
	peers := 0
	for peers < len(free) && field[free[peers]].points == top.points {
		peers++
	}
	ideal := free[max(peers-1, 0)/2]
	clash := func(j int) int { return min(max(top.due()*field[j].due(), 0), 1) }
	slices.SortStableFunc(free, func(a, b int) int {
		return cmp.Or(cmp.Compare(field[b].points, field[a].points), clash(a)-clash(b), abs(a-ideal)-abs(b-ideal))
	})
}

func abs(n int) int { return max(n, -n) }
