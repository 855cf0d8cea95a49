package liarsdice

import (
	"math"
	"strconv"

	"github.com/parlor/parlor/games"
)

// holding is a hand as the bidding sees it.
type holding struct {
	dice int
	// matches is by face, with the wild dice counted in.
	matches [highestFace + 1]int
}

func holdingOf(h hand) holding {
	held := holding{dice: len(h)}
	for face := lowestFace; face <= highestFace; face++ {
		held.matches[face] = h.matches(face)
	}
	return held
}

// holdings lists all that each number of dice can hold, and chances how often each is thrown.
var holdings, chances = func() (all [startingDice + 1][]holding, chances [startingDice + 1][]float64) {
	// The hand ends with run dice that show face, and is extended by dice that are no lower.
	var extend func(h hand, face, run int, chance float64)
	extend = func(h hand, face, run int, chance float64) {
		n := len(h)
		all[n], chances[n] = append(all[n], holdingOf(h)), append(chances[n], chance)
		for ; n < startingDice && face <= highestFace; face, run = face+1, 0 {
			extend(h+hand(strconv.Itoa(face)), face, run+1, chance*float64(n+1)/float64(run+1)/highestFace)
		}
	}
	extend("", wild, 0, 1)
	return all, chances
}()

// style is a model of how someone plays: mostly by the odds, and with a liking for the faces
// that they hold.
type style struct {
	// bluffs is the share of their bids whose face has nothing to do with their dice.
	bluffs float64
	// trust is how far they credit the last bidder with one more of the face.
	trust float64
	// doubt is how much worse a call's odds may be than the best raise's, for them still to call.
	doubt float64
}

// styles are those that the expert tells apart. It assumes the first until it sees otherwise.
var styles = func() []style {
	all := []style{{0.3, 0.3, 0.1}}
	for _, bluffs := range []float64{0.05, 0.4, 0.9} {
		for _, trust := range []float64{0, 0.7} {
			all = append(all, style{bluffs, trust, 0}, style{bluffs, trust, 0.25})
		}
	}
	return all
}()

const (
	// A model makes a raise in proportion to exp(sharpness × its odds + liking × the dice in
	// hand that match it).
	sharpness, liking = 10.0, 0.6
	// slips is the chance of a call or a raise that the odds do not explain.
	slips = 0.02
	// firstImpression is the log-likelihood by which another style must beat the first.
	firstImpression = 1.5
)

// reply has the chance of a call, and of a raise on each face.
type reply struct {
	call  float64
	raise [highestFace + 1]float64
}

// reply is what someone of this style does about a bid, with so many dice on the table.
func (st style) reply(held holding, standing bid, dice int) reply {
	others := unseen[dice-held.dice]
	odds := func(b bid) float64 {
		need := b.Count - held.matches[b.Face]
		if b.Face != standing.Face {
			return others.atLeast(need)
		}
		return (1-st.trust)*others.atLeast(need) + st.trust*others.atLeast(need-1)
	}
	var (
		r                   reply
		best, total, raises float64
	)
	for face := lowestFace; face <= highestFace; face++ {
		if b := standing.likely(face, dice); b.Count <= dice {
			chance := odds(b)
			r.raise[face] = math.Exp(sharpness*chance + liking*float64(held.matches[face]))
			best, total, raises = max(best, chance), total+r.raise[face], raises+1
		}
	}
	if raises == 0 {
		return reply{call: 1}
	}
	if standing.Count > 0 {
		r.call = slips + (1-2*slips)/(1+math.Exp(sharpness*(best-st.doubt-(1-odds(standing)))))
	}
	for face, weight := range r.raise {
		if weight > 0 {
			r.raise[face] = (1 - r.call) * ((1-st.bluffs)*weight/total + st.bluffs/raises)
		}
	}
	return r
}

// styleOf returns the style that best explains what a seat did with the dice that it was shown to have.
func styleOf(seat games.Seat, shown []roll) style {
	best, bestFit := 0, math.Inf(-1)
	for i, st := range styles {
		fit := 0.0
		if i == 0 {
			fit = firstImpression
		}
		for _, r := range shown {
			fit += math.Log(st.likelihood(r, seat, holdingOf(r.Hands[seat])))
		}
		if fit > bestFit {
			best, bestFit = i, fit
		}
	}
	return styles[best]
}

// likelihood is the chance that a seat with this style and holding would have played a roll as it did.
func (st style) likelihood(r roll, seat games.Seat, held holding) float64 {
	chance, dice := 1.0, r.dice()
	for n, b := range r.Bids {
		if b.Seat == seat {
			chance *= st.reply(held, r.before(n).bid, dice).raise[b.Face]
		}
	}
	if r.Caller != nil && *r.Caller == seat {
		chance *= st.reply(held, r.standing().bid, dice).call
	}
	return chance
}

// belief has a weight for each of the [holdings] of a seat.
type belief []float64

// read infers a seat's dice from its bids, by Bayes' rule. The weights add up to 1.
func (st style) read(r roll, seat games.Seat) belief {
	dice := len(r.Hands[seat])
	weights, total := make(belief, len(holdings[dice])), 0.0
	for i, held := range holdings[dice] {
		weights[i] = chances[dice][i] * st.likelihood(r, seat, held)
		total += weights[i]
	}
	for i := range weights {
		weights[i] /= total
	}
	return weights
}

// spread is how many of a face a seat with so many dice is believed to hold.
func (weights belief) spread(dice, face int) spread {
	s := make(spread, dice+1)
	for i, held := range holdings[dice] {
		s[held.matches[face]] += weights[i]
	}
	return s
}
