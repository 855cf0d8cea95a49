// Package glicko is the arithmetic of Mark Glickman's Glicko-2 rating system.
package glicko

import "math"

const (
	// centre and scale convert between shown ratings and the system's own units.
	centre = 1500
	scale  = 173.7178
	// tau bounds how fast volatility changes.
	tau       = 0.5
	tolerance = 1e-6

	// maxDeviation is that of a newcomer: nobody is ever less known than one.
	maxDeviation = 350
	// maxVolatility keeps a run of thrown games from making a rating swing wildly.
	maxVolatility = 0.1
)

// Rating is what is known of a player's strength.
type Rating struct {
	Value float64 `json:"value"`
	// Deviation is the standard error of Value.
	Deviation float64 `json:"deviation"`
	// Volatility is how far strength drifts in a period, in the system's units.
	Volatility float64 `json:"volatility"`
}

// Newcomer is the rating of someone who has not played.
func Newcomer() Rating { return Rating{Value: centre, Deviation: maxDeviation, Volatility: 0.06} }

// Valid is false for values that no run of games gives, and on which the
// arithmetic could fail.
func (r Rating) Valid() bool {
	const farthest = 3000
	return math.Abs(r.Value-centre) < farthest && r.Deviation > 0 && r.Deviation <= maxDeviation && r.Volatility > 0 && r.Volatility <= maxVolatility
}

// Result is a game against an opponent, rated as before the game.
type Result struct {
	Opponent Rating
	// Score is 1 for a win, 0.5 for a draw and 0 for a loss.
	Score float64
}

// Idle returns the rating after some periods without a game.
func (r Rating) Idle(periods float64) Rating {
	r.Deviation = min(math.Hypot(r.Deviation, scale*r.Volatility*math.Sqrt(max(periods, 0))), maxDeviation)
	return r
}

// After returns the rating after one period with the given results.
func (r Rating) After(results ...Result) Rating {
	if len(results) == 0 {
		return r.Idle(1)
	}
	var information, surprise float64
	for _, result := range results {
		weight := 1 / math.Sqrt(1+3*square(result.Opponent.Deviation/scale/math.Pi))
		expected := 1 / (1 + math.Exp(-weight*(r.Value-result.Opponent.Value)/scale))
		information += square(weight) * expected * (1 - expected)
		surprise += weight * (result.Score - expected)
	}
	volatility := min(r.nextVolatility(1/information, surprise/information), maxVolatility)
	variance := 1 / (1/(square(r.Deviation/scale)+square(volatility)) + information)
	return Rating{
		Value:      r.Value + scale*variance*surprise,
		Deviation:  min(scale*math.Sqrt(variance), maxDeviation),
		Volatility: volatility,
	}
}

// nextVolatility finds the likeliest volatility by the Illinois method. The
// results alone suggest a change of delta, with variance v.
func (r Rating) nextVolatility(v, delta float64) float64 {
	known, start := square(r.Deviation/scale)+v, math.Log(square(r.Volatility))
	f := func(x float64) float64 {
		total := known + math.Exp(x)
		return math.Exp(x)*(square(delta)-total)/(2*square(total)) - (x-start)/square(tau)
	}
	a, b := start, start-tau
	if square(delta) > known {
		b = math.Log(square(delta) - known)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	for fa, fb := f(a), f(b); math.Abs(b-a) > tolerance; {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}

func square(x float64) float64 { return x * x }
