// Package format holds the rules of each kind of tournament, with no I/O, clock or store.
//
// A [State] is plain data that survives JSON. [State.Open] lists the games that should
// be in play, and every change may add to that list or take from it. Nobody is in two
// open games at once. The same calls on the same seed give the same tournament, and a
// call that is repeated changes nothing, except for [State.Join].
package format

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// Kind names a format. The names are stored.
type Kind string

// The formats.
const (
	Knockout       Kind = "knockout"
	DoubleKnockout Kind = "double-knockout"
	RoundRobin     Kind = "round-robin"
	Swiss          Kind = "swiss"
	Arena          Kind = "arena"
)

// Kinds lists the formats.
func Kinds() []Kind { return []Kind{Knockout, DoubleKnockout, RoundRobin, Swiss, Arena} }

// Limit is the most entrants that the format takes. A round robin of 64 is already
// 63 games for each of them.
func (k Kind) Limit() int {
	if k == RoundRobin {
		return 64
	}
	return 256
}

// Eliminates reports whether the format has a bracket rather than a table.
func (k Kind) Eliminates() bool { return k == Knockout || k == DoubleKnockout }

// Entrant is a seed number: 1 is the strongest, and 0 is nobody.
type Entrant int

// Pairing is one game that should be in play.
type Pairing struct {
	ID            int // from 1, and never used again in the tournament
	Stage         Stage
	Round         int     // from 1 within the stage; 0 in an arena
	First, Second Entrant // First starts
	Game          int     // from 1; above 1 when a knockout replays a draw
	Decider       bool    // Second wins a draw
}

// State is a tournament. Change it only through its methods.
type State struct {
	Kind     Kind      `json:"kind"`
	Seed     uint64    `json:"seed"`
	Entrants int       `json:"entrants"`
	Rounds   int       `json:"rounds,omitempty"` // as planned; of the upper bracket in a double knockout
	Left     []Entrant `json:"left,omitempty"`
	// Meetings is a whole bracket, what a table has paired so far, or an arena's open games.
	Meetings []Meeting `json:"meetings,omitempty"`
	Arena    *arena    `json:"arena,omitempty"`
}

// New starts a tournament of the seeds 1 to entrants. It takes from 2 to kind.Limit()
// of them, and an arena may start with fewer.
func New(kind Kind, entrants int, seed uint64) (*State, error) {
	least := 2
	if kind == Arena {
		least = 0
	}
	if entrants < least || entrants > kind.Limit() {
		return nil, fmt.Errorf("a %s takes %d to %d entrants, not %d", kind, least, kind.Limit(), entrants)
	}
	s := &State{Kind: kind, Seed: seed, Entrants: entrants}
	switch kind {
	case Knockout, DoubleKnockout:
		s.Rounds = halvings(entrants)
		s.Meetings = make([]Meeting, len(s.shape()))
	case RoundRobin:
		s.Rounds = fullRounds(entrants)
	case Swiss:
		s.Rounds = min(max(halvings(entrants), 3), fullRounds(entrants))
	case Arena:
		s.Arena = &arena{Players: make([]player, entrants)}
	default:
		return nil, fmt.Errorf("unknown tournament format %q", kind)
	}
	s.advance()
	return s, nil
}

// Open lists the games that should be in play now, whether they are new or not.
func (s *State) Open() []Pairing {
	var open []Pairing
	nodes := s.shape()
	for i, m := range s.Meetings {
		if s.playing(m) {
			open = append(open, s.pairing(i, nodes))
		}
	}
	return open
}

// Report takes the result of an open game, and says whether it did. It ignores a game
// that is not open, such as one already reported or one whose player has left.
func (s *State) Report(id int, result Result) bool {
	if !slices.Contains([]Result{FirstWon, SecondWon, Draw, FirstAbsent, SecondAbsent, BothAbsent}, result) {
		return false
	}
	nodes := s.shape()
	for i, m := range s.Meetings {
		if !s.playing(m) {
			continue
		}
		p := s.pairing(i, nodes)
		if p.ID != id {
			continue
		}
		if p.Decider && result == Draw {
			result = SecondWon
		}
		if p.First != m.A {
			result = result.swapped()
		}
		s.Meetings[i].add(result)
		s.advance()
		return true
	}
	return false
}

// Withdraw takes entrants out for good, and says whether that changed anything. They
// lose their open games, and all that they were still due to play, by walkover.
// Those who leave in one call gain nothing from each other.
func (s *State) Withdraw(entrants ...Entrant) bool {
	if s.Over() {
		return false
	}
	before := len(s.Left)
	for _, e := range entrants {
		if s.present(e) {
			s.Left = append(s.Left, e)
		}
	}
	for i, m := range s.Meetings {
		if s.playing(m) {
			s.forfeit(&s.Meetings[i])
		}
	}
	s.advance()
	return len(s.Left) > before
}

// Over reports whether nothing is left to play.
func (s *State) Over() bool {
	return !slices.ContainsFunc(s.Meetings, s.playing) && (s.Arena == nil || s.Arena.Closed)
}

// Champion is the winner of a tournament that is over. There is none if everyone left,
// if nobody came to the final, or if nobody who stayed in a table played or scored.
func (s *State) Champion() Entrant {
	if !s.Over() || s.Entrants == 0 {
		return 0
	}
	if s.Kind.Eliminates() {
		return s.Meetings[len(s.Meetings)-1].Winner()
	}
	top := s.Standings()[0]
	if top.Left || top.Points == 0 && top.Losses == top.Absences {
		return 0
	}
	return top.Entrant
}

// Round is the earliest round still in play, or the last one once a table is finished.
// It is 0 in an arena. For a bracket, see the stage and round of each [Tie].
func (s *State) Round() int {
	open := s.Open()
	if len(open) > 0 {
		return slices.MinFunc(open, func(a, b Pairing) int { return a.Round - b.Round }).Round
	}
	if s.Kind == Swiss {
		return s.Meetings[len(s.Meetings)-1].Number
	}
	return s.Rounds
}

// advance settles what needs no play, and pairs whoever can be paired.
func (s *State) advance() {
	switch s.Kind {
	case Knockout, DoubleKnockout:
		s.advanceBracket()
	case RoundRobin:
		s.advanceRoundRobin()
	case Swiss:
		s.advanceSwiss()
	case Arena:
		s.advanceArena()
	}
}

func (s *State) pairing(i int, nodes []node) Pairing {
	m := s.Meetings[i]
	switch {
	case s.Kind.Eliminates():
		return s.bracketPairing(i, nodes[i])
	case s.Kind == Arena:
		return Pairing{ID: m.Number, First: m.A, Second: m.B, Game: 1}
	}
	return Pairing{ID: i + 1, Round: m.Number, First: m.A, Second: m.B, Game: 1}
}

func (s *State) settled(m Meeting) bool {
	return m.Results != "" && (m.Last() != Draw || !s.Kind.Eliminates())
}

func (s *State) playing(m Meeting) bool { return m.A != 0 && m.B != 0 && !s.settled(m) }

func (s *State) present(e Entrant) bool {
	return e >= 1 && int(e) <= s.Entrants && !slices.Contains(s.Left, e)
}

// busy says, by entrant, who is in an open game.
func (s *State) busy() []bool {
	busy := make([]bool, s.Entrants+1)
	for _, m := range s.Meetings {
		if s.playing(m) {
			busy[m.A], busy[m.B] = true, true
		}
	}
	return busy
}

// forfeit settles a meeting that lacks one of its sides or both.
func (s *State) forfeit(m *Meeting) {
	switch a, b := s.present(m.A), s.present(m.B); {
	case a && b:
	case !a && !b:
		m.add(BothAbsent)
	case m.A == 0 || m.B == 0:
		m.add(Bye)
	case a:
		m.add(SecondAbsent)
	default:
		m.add(FirstAbsent)
	}
}

// lot tosses a coin, which always falls the same way for one occasion.
func (s *State) lot(occasion int) bool {
	return rand.NewPCG(s.Seed, uint64(occasion)).Uint64()&1 == 1
}
