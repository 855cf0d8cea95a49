package liarsdice

import "github.com/parlor/parlor/games"

const mostDice = games.MaxSeats * startingDice

// spread has the chance of each number of matching dice, from none up.
type spread []float64

// plus is the spread of two independent sets of dice together.
func (s spread) plus(other spread) spread {
	sum := make(spread, len(s)+len(other)-1)
	for i, p := range s {
		for j, q := range other {
			sum[i+j] += p * q
		}
	}
	return sum
}

// tail has the chance of at least each number of matching dice, from none up.
type tail []float64

func (s spread) tail() tail {
	t, sum := make(tail, len(s)), 0.0
	for n := len(s) - 1; n >= 0; n-- {
		sum += s[n]
		t[n] = sum
	}
	return t
}

func (t tail) atLeast(n int) float64 {
	switch {
	case n <= 0:
		return 1
	case n >= len(t):
		return 0
	}
	return t[n]
}

// unseen has the tail of each number of dice of which nothing is known. With ones wild,
// each matches one time in three.
var unseen = func() (tails [mostDice + 1]tail) {
	s := spread{1}
	for dice := range tails {
		tails[dice], s = s.tail(), s.plus(spread{2.0 / 3, 1.0 / 3})
	}
	return tails
}()

// odds is the chance that a bid holds, for a seat that goes by its own dice alone.
func (r roll) odds(seat games.Seat, b bid) float64 {
	own := r.Hands[seat]
	return unseen[r.dice()-len(own)].atLeast(b.Count - own.matches(b.Face))
}
