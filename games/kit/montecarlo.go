package kit

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/search"
)

const (
	// maxPlayout is the number of moves at which a playout is called a draw.
	maxPlayout = 1000
	// mediumShare is how many times less the medium bot works than the expert.
	mediumShare = 100
	// exploration weighs trying a move again against its results so far, which are from 0 to 1.
	exploration = 0.7
)

// MonteCarlo is a bot for a game with chance, secrets or more than two seats. It
// plays many rounds out by the game's own rules, in which every seat learns, from
// what it may see, to play for its best place or outcome.
type MonteCarlo[S any] struct {
	// Rules are the game's. The bot calls Status, Apply and Redact.
	Rules games.Rules[S]
	// Moves lists an awaited seat's legal moves, or those worth trying: at least
	// one, chosen by what that seat may know.
	Moves func(S, games.Seat) []games.Move

	// Guess, for a game with secrets, fills in at random what was redacted for a seat.
	Guess func(redacted S, seat games.Seat, rng *rand.Rand) S
	// Work, if set, is how many moves the expert plays out for one of its own, in
	// place of 50,000. Aim at under a second.
	Work int
}

// decision has the results of each move that a seat can make in one situation.
type decision struct {
	seat  games.Seat
	moves []games.Move
	tries []float64
	gains []float64
	total float64
}

// choice is a move of a decision that a playout took.
type choice struct {
	*decision
	move int
}

// Think is [games.Rules.Think]. Easy makes two moves in three at random.
func (m MonteCarlo[S]) Think(ctx context.Context, s S, bot games.Bot, rng *rand.Rand) games.Thought {
	root := m.decide(s, bot.Seat, rng)
	if len(root.moves) == 1 || search.Careless(bot.Level, rng) {
		return games.Thought{Move: root.moves[0]}
	}
	work := cmp.Or(m.Work, defaultWork)
	if bot.Level != games.Expert {
		work = max(work/mediumShare, len(root.moves))
	}
	known := map[uint64]*decision{}
	for work > 0 && ctx.Err() == nil {
		guess := s
		if m.Guess != nil {
			guess = m.Guess(s, bot.Seat, rng)
		}
		work -= m.playOut(guess, root, known, rng)
	}
	// The most tried move is the surest, and among equals the one that did best.
	best := 0
	for i := range root.moves {
		if cmp.Or(cmp.Compare(root.tries[i], root.tries[best]), cmp.Compare(root.gains[i], root.gains[best])) > 0 {
			best = i
		}
	}
	return games.Thought{Move: root.moves[best]}
}

// decide starts a decision, with its moves in a random order.
func (m MonteCarlo[S]) decide(s S, seat games.Seat, rng *rand.Rand) *decision {
	moves := slices.Clone(m.Moves(s, seat))
	rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	return &decision{seat: seat, moves: moves, tries: make([]float64, len(moves)), gains: make([]float64, len(moves))}
}

// playOut follows the known decisions, adds one, and plays on at random. It
// credits the result to each choice, and returns the number of moves made.
func (m MonteCarlo[S]) playOut(s S, root *decision, known map[uint64]*decision, rng *rand.Rand) (moves int) {
	var (
		path   []choice
		result *games.Result
	)
	for seat, next, added := root.seat, root, false; result == nil && moves < maxPlayout; moves++ {
		if next == nil && !added {
			key := m.situation(s, seat)
			if known[key] == nil {
				known[key], added = m.decide(s, seat, rng), true
			}
			next = known[key]
		}
		var move games.Move
		if next != nil {
			i := next.try()
			path, move, next = append(path, choice{next, i}), next.moves[i], nil
		} else {
			all := m.Moves(s, seat)
			move = all[rng.IntN(len(all))]
		}
		var err error
		if s, err = m.Rules.Apply(s, seat, move, rng); err != nil {
			panic(fmt.Errorf("kit: MonteCarlo.Moves listed %q, which Apply refuses: %w", move, err))
		}
		status := m.Rules.Status(s)
		if result = status.Result; result == nil {
			seat = status.Turns[0].Seat
		}
	}
	for _, c := range path {
		c.gains[c.move] += gain(result, c.seat)
	}
	return moves
}

// situation hashes what a seat knows.
func (m MonteCarlo[S]) situation(s S, seat games.Seat) uint64 {
	hash := fnv.New64a()
	if err := json.NewEncoder(hash).Encode(m.Rules.Redact(s, seat)); err != nil {
		panic(fmt.Errorf("kit: a state cannot be saved: %w", err))
	}
	return hash.Sum64() + uint64(seat)
}

// try picks an untried move, or else the one with the highest upper confidence bound.
func (d *decision) try() int {
	best := slices.Index(d.tries, 0)
	if best < 0 {
		highest, spread := -1.0, math.Log(d.total)
		for i, tries := range d.tries {
			if bound := d.gains[i]/tries + exploration*math.Sqrt(spread/tries); bound > highest {
				best, highest = i, bound
			}
		}
	}
	d.tries[best]++
	d.total++
	return best
}

// gain is what a result is worth to a seat, from 0 to 1. With places it is the
// share of the other seats that the seat beat, a tie counting half.
func gain(result *games.Result, seat games.Seat) float64 {
	switch {
	case result == nil:
		return 0.5
	case len(result.Places) > 0 && slices.Max(result.Places) > 1:
		lead := 0
		for _, place := range result.Places {
			lead += cmp.Compare(place, result.Places[seat])
		}
		return 0.5 + float64(lead)/float64(2*(len(result.Places)-1))
	case result.Outcomes[seat] == games.Win:
		return 1
	case result.Outcomes[seat] == games.Loss:
		return 0
	}
	return 0.5
}
