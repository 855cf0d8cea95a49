package liarsdice

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/games"
)

func (rules) Think(ctx context.Context, s state, bot games.Bot, rng *rand.Rand) games.Thought {
	switch {
	case bot.Level == games.Easy:
		return games.Thought{Move: byHunch(s.current(), bot.Seat, rng)}
	case bot.Level == games.Expert && ctx.Err() == nil:
		return games.Thought{Move: newExpert(s).choose(bluffRate, rng)}
	}
	return games.Thought{Move: byOdds(s.current(), bot.Seat, rng)}
}

// byHunch calls once a bid is well over a third of the dice, and otherwise raises on any face.
// It looks at its own dice only so as to make no move that they prove wrong.
func byHunch(r roll, seat games.Seat, rng *rand.Rand) games.Move {
	bids := slices.DeleteFunc(r.likelyBids(), func(b bid) bool { return r.odds(seat, b) == 0 })
	standing := r.standing().bid
	odds, tooHigh := r.odds(seat, standing), 3*standing.Count > r.dice()+rng.IntN(6)
	if len(bids) == 0 || odds == 0 || odds < 1 && tooHigh {
		return call
	}
	return bids[rng.IntN(len(bids))].move()
}

// byOdds picks the likely bid or the call that has the best chance of being right, going by
// the seat's own dice.
func byOdds(r roll, seat games.Seat, rng *rand.Rand) games.Move {
	// With no bid to call, this is 0, and any opening bid is better.
	move, best := call, 1-r.odds(seat, r.standing().bid)
	bids := r.likelyBids()
	for _, i := range rng.Perm(len(bids)) {
		if odds := r.odds(seat, bids[i]); odds > best {
			move, best = bids[i].move(), odds
		}
	}
	return move
}
