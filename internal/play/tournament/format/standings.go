package format

import (
	"cmp"
	"slices"
)

// Standing is an entrant's row in the table.
type Standing struct {
	Entrant Entrant
	Place   int // from 1; shared only in a bracket, by those who got equally far
	// Points are 1 for a win or a Swiss bye and a half for a draw, except in an arena.
	Points float64
	// Wins and Losses count walkovers, and Absences are the losses that were. In a
	// bracket they count whole ties.
	Wins, Draws, Losses, Absences, Byes int

	Buchholz        float64 // the points of all opponents
	SonnebornBerger float64 // the points of opponents beaten, and half of those drawn with

	Playing bool // in an open game
	Left    bool
	Out     bool // of a bracket
	Paused  bool // in an arena
	Doubled bool // in an arena: their next result counts twice
}

// Standings lists everyone, best first. A bracket ranks by how far each got. A table
// puts those who left last, and ranks by points, Buchholz (in a Swiss), Sonneborn-Berger,
// the games among those still level, wins and seed.
func (s *State) Standings() []Standing {
	rows := s.tally()
	if s.Kind.Eliminates() {
		s.rankBracket(rows)
		return rows
	}
	order := func(a, b Standing) int {
		buchholz := 0
		if s.Kind == Swiss {
			buchholz = cmp.Compare(b.Buchholz, a.Buchholz)
		}
		return cmp.Or(falseFirst(a.Left, b.Left), cmp.Compare(b.Points, a.Points), buchholz, cmp.Compare(b.SonnebornBerger, a.SonnebornBerger))
	}
	direct := make([]float64, s.Entrants+1)
	for _, m := range s.Meetings {
		if m.B != 0 && order(rows[m.A-1], rows[m.B-1]) == 0 {
			direct[m.A] += m.Points(m.A)
			direct[m.B] += m.Points(m.B)
		}
	}
	slices.SortStableFunc(rows, func(a, b Standing) int {
		return cmp.Or(order(a, b), cmp.Compare(direct[b.Entrant], direct[a.Entrant]), b.Wins-a.Wins)
	})
	for i := range rows {
		rows[i].Place = i + 1
	}
	return rows
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

func (s *State) rankBracket(rows []Standing) {
	exits := s.exits()
	for i := range rows {
		rows[i].Out = exits[rows[i].Entrant] > 0
	}
	order := func(a, b Standing) int { return cmp.Or(falseFirst(a.Out, b.Out), exits[b.Entrant]-exits[a.Entrant]) }
	slices.SortStableFunc(rows, order)
	for i := range rows {
		rows[i].Place = i + 1
		if i > 0 && order(rows[i-1], rows[i]) == 0 {
			rows[i].Place = rows[i-1].Place
		}
	}
}

// Points is what a meeting of a Swiss or a round robin gave to one of its sides.
func (m Meeting) Points(e Entrant) float64 {
	switch {
	case m.Winner() == e:
		return 1
	case m.Last() == Draw:
		return 0.5
	}
	return 0
}

// tally returns everyone's row, by seed and without places.
func (s *State) tally() []Standing {
	rows := make([]Standing, s.Entrants+1) // row 0 takes what nobody scores
	for e, busy := range s.busy() {
		rows[e] = Standing{Entrant: Entrant(e), Playing: busy, Left: !s.present(Entrant(e))}
	}
	if s.Arena != nil {
		for i, p := range s.Arena.Players {
			row := &rows[i+1]
			row.Points, row.Wins, row.Draws, row.Losses, row.Absences = float64(p.Points), p.Wins, p.Draws, p.Losses, p.Absences
			row.Paused, row.Doubled = p.Paused, p.Streak >= hotStreak
		}
		return rows[1:]
	}
	for _, m := range s.Meetings {
		if s.settled(m) {
			rows[m.A].count(m)
			rows[m.B].count(m)
		}
	}
	for _, m := range s.Meetings {
		if s.settled(m) && m.A != 0 && m.B != 0 {
			for _, e := range []Entrant{m.A, m.B} {
				theirs := rows[m.Opponent(e)].Points
				rows[e].Buchholz += theirs
				rows[e].SonnebornBerger += theirs * m.Points(e)
			}
		}
	}
	return rows[1:]
}

func (row *Standing) count(m Meeting) {
	row.Points += m.Points(row.Entrant)
	switch {
	case m.Last() == Bye:
		row.Byes++
	case m.Last() == Draw:
		row.Draws++
	case m.Winner() == row.Entrant:
		row.Wins++
	case m.Absent(row.Entrant):
		row.Losses++
		row.Absences++
	default:
		row.Losses++
	}
}
