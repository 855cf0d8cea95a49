package mastermind

import (
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/games"
)

func startDuel(chosen settings, drawn []games.Seat, rng *rand.Rand) state {
	s := state{Role: duel, settings: chosen, Hunts: make([]hunt, 2)}
	for seat := range games.Seat(2) {
		if slices.Contains(drawn, seat) {
			target := &s.Hunts[1-seat]
			target.Code, target.Set, target.Drawn = s.Rule.Draw(rng), true, true
			s.Hunts[seat].Disguise = rng.Uint32()
		}
	}
	// Channels can read each other, so with one code each would learn from the
	// other's hints.
	for a, b := &s.Hunts[0], &s.Hunts[1]; a.Drawn && a.Code == b.Code && s.Rule.Size() > 1; {
		b.Code = s.Rule.Draw(rng)
	}
	return s
}

func (s *state) applyDuel(seat games.Seat, move games.Move, rng *rand.Rand) error {
	own, other := &s.Hunts[seat], &s.Hunts[1-seat]
	var err error
	if s.phase() == settingCodes {
		other.Set = true
		if move == pickRandom {
			other.Code = s.Rule.Draw(rng)
		} else {
			other.Code, err = readCode(s.Rule, string(move))
		}
		return err
	}
	if own.Pending, err = s.newGuess(seat, move); err != nil {
		return err
	}
	own.Ready = true
	if other.Ready {
		for _, b := range []*hunt{own, other} {
			b.score(b.Pending)
			b.Pending, b.Ready = 0, false
		}
		s.endIfDecided()
	}
	return nil
}
