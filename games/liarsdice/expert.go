package liarsdice

import (
	"math"
	"math/rand/v2"

	"github.com/parlor/parlor/games"
)

// A value is in dice, and losing one is -1.
const (
	// On a share bluffRate of its turns the expert favours a face drawn at random, and gives up
	// as much as bluffCost to bid it.
	bluffRate, bluffCost = 0.25, 0.2
	// wobble is the most by which it misjudges on purpose, so that close choices go either way.
	wobble = 0.03
	// cornered is the value, two-handed, of having to raise once more.
	cornered = -0.2
	// passedOn is the share of another's lost die that it expects at a larger table, once the
	// next player has raised.
	passedOn = 0.6
)

// expert weighs the moves of the seat whose turn it is.
type expert struct {
	roll roll
	dice int
	own  holding
	// gain is the value of a die that someone else loses, which all of the others share.
	gain      float64
	twoHanded bool

	// These are the next player's, whose answer to a bid depends on what they hold.
	style    style
	holdings []holding
	belief   belief
	// rest is what the remaining hands are believed to hold, by face.
	rest [highestFace + 1]tail
}

func newExpert(s state) *expert {
	r, next := s.current(), s.from(s.Turn+1)
	e := &expert{
		roll: r, dice: r.dice(), own: holdingOf(r.Hands[s.Turn]),
		gain: 1 / float64(s.players()-1), twoHanded: s.players() == 2,
		style: styleOf(next, s.finished()), holdings: holdings[len(r.Hands[next])],
	}
	e.belief = e.style.read(r, next)
	var rest [highestFace + 1]spread
	for face := range rest {
		rest[face] = spread{1}
	}
	for seat := range games.Seat(s.seats()) {
		if seat == s.Turn || seat == next {
			continue
		}
		st := styles[0]
		if r.moved(seat) {
			st = styleOf(seat, s.finished())
		}
		weights := st.read(r, seat)
		for face := lowestFace; face <= highestFace; face++ {
			rest[face] = rest[face].plus(weights.spread(len(r.Hands[seat]), face))
		}
	}
	for face := range rest {
		e.rest[face] = rest[face].tail()
	}
	return e
}

// choose picks the best of the call and the likely bids.
func (e *expert) choose(bluffRate float64, rng *rand.Rand) games.Move {
	calling, feint := math.Inf(-1), 0
	if len(e.roll.Bids) > 0 {
		calling = 0
		for i, weight := range e.belief {
			calling += weight * e.stake(1-e.holds(e.roll.standing().bid, e.holdings[i]))
		}
	}
	if rng.Float64() < bluffRate {
		feint = lowestFace + rng.IntN(highestFace-lowestFace+1)
	}
	move, best := call, calling
	for _, b := range e.roll.likelyBids() {
		value := e.bidding(b) + wobble*(2*rng.Float64()-1)
		if b.Face == feint && value > calling {
			value += bluffCost
		}
		if value > best {
			move, best = b.move(), value
		}
	}
	return move
}

// holds is the chance that a bid is true, if the next player has a holding.
func (e *expert) holds(b bid, held holding) float64 {
	return e.rest[b.Face].atLeast(b.Count - e.own.matches[b.Face] - held.matches[b.Face])
}

// stake is the value of a showdown that the expert has some chance of winning.
func (e *expert) stake(chance float64) float64 { return chance*e.gain - (1 - chance) }

// bidding is the value of a bid, over all that the next player may hold and do about it.
func (e *expert) bidding(b bid) (value float64) {
	// For a raise on each face: its chance, and the value of calling it times that chance.
	var chance, calling [highestFace + 1]float64
	for i, held := range e.holdings {
		reply := e.style.reply(held, b, e.dice)
		value += e.belief[i] * reply.call * e.stake(e.holds(b, held))
		for face := lowestFace; face <= highestFace; face++ {
			weight := e.belief[i] * reply.raise[face]
			chance[face] += weight
			calling[face] += weight * e.stake(1-e.holds(b.likely(face, e.dice), held))
		}
	}
	for face := lowestFace; face <= highestFace; face++ {
		switch {
		case !e.twoHanded:
			value += chance[face] * passedOn * e.gain
		case b.likely(face, e.dice).Count == e.dice:
			// A bid on every die leaves next to no room for a raise.
			value += calling[face]
		default:
			value += max(calling[face], chance[face]*cornered)
		}
	}
	return value
}
