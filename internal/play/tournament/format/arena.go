package format

import (
	"cmp"
	"slices"
)

// arena keeps totals and no history, so that it does not grow with the games played.
type arena struct {
	Players []player `json:"players"` // by seed, from 1
	Games   int      `json:"games,omitempty"`
	Closed  bool     `json:"closed,omitempty"`
}

type player struct {
	Points   int     `json:"p,omitempty"`
	Wins     int     `json:"w,omitempty"`
	Draws    int     `json:"d,omitempty"`
	Losses   int     `json:"l,omitempty"`
	Absences int     `json:"a,omitempty"`
	Streak   int     `json:"s,omitempty"`
	Lead     int     `json:"f,omitempty"` // games started, less games not started
	Latest   int     `json:"g,omitempty"` // the id of their latest game
	Opponent Entrant `json:"o,omitempty"` // in that game
	Repeats  int     `json:"r,omitempty"` // games in a row against that opponent
	Paused   bool    `json:"z,omitempty"`
}

const (
	// hotStreak is how many wins in a row double the points of the next game.
	hotStreak = 2
	// maxRepeats is how often two may meet in a row while others are playing. Without it
	// the first pairs would never part, as each frees only its own two players.
	maxRepeats = 2
)

// Join adds an entrant to an arena and returns their number, or 0 if the arena is full,
// its time is up, or this is another format.
func (s *State) Join() Entrant {
	if s.Arena == nil || s.Arena.Closed || s.Entrants == s.Kind.Limit() {
		return 0
	}
	s.Entrants++
	s.Arena.Players = append(s.Arena.Players, player{})
	s.advance()
	return Entrant(s.Entrants)
}

// Pause stops pairing an arena's entrant, whose open game still counts, and says whether
// that changed anything. Whoever misses a game is paused too.
func (s *State) Pause(e Entrant) bool { return s.setPaused(e, true) }

// Resume undoes a pause, and says whether that changed anything.
func (s *State) Resume(e Entrant) bool { return s.setPaused(e, false) }

func (s *State) setPaused(e Entrant, paused bool) bool {
	if s.Arena == nil || s.Arena.Closed || !s.present(e) || s.player(e).Paused == paused {
		return false
	}
	s.player(e).Paused = paused
	s.advance()
	return true
}

// TimeUp ends an arena's pairing, and says whether that changed anything. The open games
// still count, and the arena is over when they are.
func (s *State) TimeUp() bool {
	if s.Arena == nil || s.Arena.Closed {
		return false
	}
	s.Arena.Closed = true
	return true
}

func (s *State) player(e Entrant) *player { return &s.Arena.Players[e-1] }

func (s *State) advanceArena() {
	for _, m := range s.Meetings {
		if s.settled(m) {
			s.player(m.A).score(m, m.A)
			s.player(m.B).score(m, m.B)
		}
	}
	s.Meetings = slices.DeleteFunc(s.Meetings, s.settled)
	if s.Arena.Closed {
		return
	}
	var waiting []Entrant
	for e, busy := range s.busy() {
		if !busy && s.present(Entrant(e)) && !s.player(Entrant(e)).Paused {
			waiting = append(waiting, Entrant(e))
		}
	}
	// Whoever has waited longest chooses first: someone new, and then the nearest in points.
	slices.SortStableFunc(waiting, func(a, b Entrant) int { return s.player(a).Latest - s.player(b).Latest })
	for len(waiting) > 1 {
		a := waiting[0]
		gap := func(b Entrant) int { return abs(s.player(a).Points - s.player(b).Points) }
		b := slices.MinFunc(waiting[1:], func(b, c Entrant) int {
			return cmp.Or(s.repeats(a, b)-s.repeats(a, c), gap(b)-gap(c))
		})
		if s.repeats(a, b) >= maxRepeats && slices.ContainsFunc(s.Meetings, s.freesSomeone) {
			return
		}
		s.pairInArena(a, b)
		waiting = slices.DeleteFunc(waiting, func(e Entrant) bool { return e == a || e == b })
	}
}

func (s *State) freesSomeone(m Meeting) bool { return !s.player(m.A).Paused || !s.player(m.B).Paused }

// repeats is how many games in a row a and b have just played with each other.
func (s *State) repeats(a, b Entrant) int {
	if s.player(a).Opponent != b || s.player(b).Opponent != a {
		return 0
	}
	return s.player(a).Repeats
}

func (s *State) pairInArena(a, b Entrant) {
	s.Arena.Games++
	id, repeats := s.Arena.Games, s.repeats(a, b)+1
	if !(starts{lead: s.player(a).Lead}).startsAgainst(starts{lead: s.player(b).Lead}, s.lot(id)) {
		a, b = b, a
	}
	m := Meeting{Number: id, A: a, B: b}
	s.player(a).Lead++
	s.player(b).Lead--
	for _, e := range []Entrant{a, b} {
		p := s.player(e)
		p.Latest, p.Opponent, p.Repeats = id, m.Opponent(e), repeats
	}
	s.Meetings = append(s.Meetings, m)
}

func (p *player) score(m Meeting, e Entrant) {
	worth := 1
	if p.Streak >= hotStreak {
		worth = 2
	}
	switch {
	case m.Winner() == e:
		p.Points += 2 * worth
		p.Wins++
		p.Streak++
		return
	case m.Last() == Draw:
		p.Points += worth
		p.Draws++
	case m.Absent(e):
		p.Losses++
		p.Absences++
		p.Paused = true
	default:
		p.Losses++
	}
	p.Streak = 0
}
