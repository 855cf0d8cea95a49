package format

import (
	"math/bits"
	"slices"
)

// Stage is a part of a bracket.
type Stage string

// The stages. Only a double knockout has any but Main.
const (
	Main  Stage = ""
	Lower Stage = "lower" // for those who have lost once
	Final Stage = "final" // its round 2 is played if the lower bracket's winner takes round 1
)

// decider is the game of a drawn tie in which the second player wins a draw.
const decider = 4

// Tie is a place in a bracket. A side is 0 until it is known, and stays 0 if nobody comes.
type Tie struct {
	Meeting
	Stage Stage
	Round int
	// From is, for A and for B, the index of the tie whose winner comes here.
	// It is -1 for a seed, and for a loser who drops from the upper bracket.
	From    [2]int
	Playing bool
	Settled bool
}

// Bracket lists every tie by stage, by round and from top to bottom. The second final
// is listed only once it is needed. A table has no bracket.
func (s *State) Bracket() []Tie {
	var ties []Tie
	for i, n := range s.shape() {
		m := s.Meetings[i]
		if n.replay() && (m.A == 0 || m.B == 0) {
			break
		}
		tie := Tie{Meeting: m, Stage: n.stage, Round: n.round, From: [2]int{-1, -1}, Playing: s.playing(m), Settled: s.settled(m)}
		for side, from := range n.from {
			if from.seed == 0 && !from.loser {
				tie.From[side] = from.tie
			}
		}
		ties = append(ties, tie)
	}
	return ties
}

// source is where a side comes from: a seed, or else the winner or loser of an earlier tie.
type source struct {
	seed  Entrant
	tie   int
	loser bool
}

type node struct {
	stage Stage
	round int
	from  [2]source
}

func (n node) replay() bool { return n.stage == Final && n.round == 2 }

// halvings is how many rounds bring n entrants down to one.
func halvings(n int) int { return bits.Len(uint(n - 1)) }

// seeding orders a full bracket so that the best seeds meet last. The seeds that do
// not exist face the best ones, which are their byes.
func seeding(rounds int) []source {
	order := []source{{seed: 1}}
	for range rounds {
		var next []source
		for _, top := range order {
			next = append(next, top, source{seed: Entrant(2*len(order)+1) - top.seed})
		}
		order = next
	}
	return order
}

// shape lays out the bracket, each tie after those that feed it.
func (s *State) shape() []node {
	if !s.Kind.Eliminates() {
		return nil
	}
	var nodes []node
	rounds := map[Stage]int{}
	play := func(stage Stage, sides []source) (winners, losers []source) {
		rounds[stage]++
		for pair := range slices.Chunk(sides, 2) {
			winners = append(winners, source{tie: len(nodes)})
			losers = append(losers, source{tie: len(nodes), loser: true})
			nodes = append(nodes, node{stage, rounds[stage], [2]source(pair)})
		}
		return winners, losers
	}
	upper := seeding(s.Rounds)
	drops := make([][]source, s.Rounds)
	for round := range drops {
		upper, drops[round] = play(Main, upper)
	}
	if s.Kind == Knockout {
		return nodes
	}
	lower := drops[0]
	for round, dropped := range drops[1:] {
		lower, _ = play(Lower, lower)
		if round%2 == 0 {
			slices.Reverse(dropped) // into the other half, which puts off rematches
		}
		var sides []source
		for i := range lower {
			sides = append(sides, dropped[i], lower[i])
		}
		lower, _ = play(Lower, sides)
	}
	winner, loser := play(Final, append(upper, lower...))
	play(Final, append(winner, loser...))
	return nodes
}

func (s *State) advanceBracket() {
	for i, n := range s.shape() {
		m := &s.Meetings[i]
		if s.settled(*m) {
			continue
		}
		a, knownA := s.arrival(n.from[0])
		b, knownB := s.arrival(n.from[1])
		if n.replay() && b != s.Meetings[i-1].A {
			b = 0 // the loser of the first final had lost before
		}
		m.A, m.B = a, b
		if knownA && knownB {
			s.forfeit(m)
		}
	}
}

// arrival is who comes from a source, once that is known. Nobody comes from a tie that
// both sides missed, and a bye has no loser.
func (s *State) arrival(from source) (e Entrant, known bool) {
	if from.seed != 0 {
		if int(from.seed) > s.Entrants {
			return 0, true
		}
		return from.seed, true
	}
	m := s.Meetings[from.tie]
	e = m.Winner()
	if from.loser && e != 0 {
		e = m.Opponent(e)
	}
	return e, s.settled(m)
}

// bracketPairing is the next game of a tie. Lots give the start of the first game and of
// the decider, and it alternates between them.
func (s *State) bracketPairing(i int, n node) Pairing {
	m := s.Meetings[i]
	game := len(m.Results) + 1
	p := Pairing{ID: i*decider + game, Stage: n.stage, Round: n.round, First: m.A, Second: m.B, Game: game, Decider: game == decider}
	swap := s.lot(i*decider+1) != (game%2 == 0)
	if p.Decider {
		swap = s.lot(p.ID)
	}
	if swap {
		p.First, p.Second = m.B, m.A
	}
	return p
}

// exits says, by entrant, how late each went out of a bracket: from 1 up, or 0 if still in.
func (s *State) exits() []int {
	exits := make([]int, s.Entrants+1)
	for i, n := range s.shape() {
		m := s.Meetings[i]
		depth := n.round
		switch {
		case n.stage == Final:
			depth = 2 * s.Rounds
		case n.stage == Main && s.Kind == DoubleKnockout:
			depth = max(2*n.round-2, 1) // the lower round to which its loser drops
		}
		for _, e := range []Entrant{m.A, m.B} {
			exits[e] = 0 // a later tie overrules a loss
			if s.settled(m) && m.Winner() != e || !s.present(e) {
				exits[e] = depth
			}
		}
	}
	return exits
}
