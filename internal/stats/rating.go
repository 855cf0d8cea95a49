package stats

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats/glicko"
)

const (
	// settled is the deviation up to which a rating is not provisional.
	settled = 110
	// idlePeriod is the time away that counts as a rating period without games.
	// A settled rating of deviation 60 is provisional again after about a year.
	idlePeriod = 112 * time.Hour
	// maxTrend bounds a card, which is rewritten at the end of every match.
	maxTrend = 32
)

// Rating is a Glicko-2 rating, as of the last rated match, and its past.
type Rating struct {
	glicko.Rating
	Peak int `json:"peak"`
	// Trend runs from before the first rated match to after the last, thinned
	// out evenly once it is long.
	Trend []Point `json:"trend"`
}

// Point is a rating at one time. It is an array to be short when stored.
type Point [3]int64

// Matches is how many rated matches had been played.
func (p Point) Matches() int { return int(p[0]) }

// Time is when the last of them ended, to the hour.
func (p Point) Time() time.Time { return time.Unix(p[1]*3600, 0).UTC() }

// Value is the rating.
func (p Point) Value() int { return int(p[2]) }

// Shown is the rating as a whole number.
func (r *Rating) Shown() int { return int(math.Round(r.Value)) }

// Provisional says whether too little is known yet to trust the rating.
func (r *Rating) Provisional() bool { return r.Deviation > settled }

// Latest is the end of the trend.
func (r *Rating) Latest() Point { return r.Trend[len(r.Trend)-1] }

// proven is what a leaderboard sorts by: the rating, less twice the deviation
// that it has yet to lose. A few lucky or arranged wins then top no leaderboard, and
// settled ratings stand in their plain order.
func (r *Rating) proven() int { return r.Shown() - int(2*max(r.Deviation-settled, 0)) }

func (r *Rating) plot(matches int, at time.Time) {
	hour := at.Unix() / 3600
	for i := range r.Trend {
		r.Trend[i][1] = min(r.Trend[i][1], hour) // a wrong clock may have dated it ahead
	}
	r.Trend = append(r.Trend, Point{int64(matches), hour, int64(r.Shown())})
	if len(r.Trend) <= maxTrend {
		return
	}
	gap := func(i int) int { return r.Trend[i+1].Matches() - r.Trend[i-1].Matches() }
	densest := 1
	for i := 2; i < len(r.Trend)-1; i++ {
		if gap(i) < gap(densest) {
			densest = i
		}
	}
	r.Trend = slices.Delete(r.Trend, densest, densest+1)
}

// rate rates a match as a rating period of its own, in which each side has played
// one game against each of its opponents.
func rate(opponents map[*entrant][]*entrant, at time.Time) {
	before := map[*entrant]glicko.Rating{}
	for e := range opponents {
		if e.card.Rating == nil {
			e.card.Rating = &Rating{Rating: glicko.Newcomer()}
			e.card.Rating.plot(0, at)
		}
		r := e.card.Rating
		before[e] = r.Idle(float64(at.Sub(r.Latest().Time()) / idlePeriod))
	}
	for e, others := range opponents {
		results := make([]glicko.Result, len(others))
		for i, other := range others {
			results[i] = glicko.Result{Opponent: before[other], Score: float64(halfPoints(Against(e.side, other.side))) / 2}
		}
		r := e.card.Rating
		was := r.Shown()
		r.Rating = before[e].After(results...)
		r.Peak = max(r.Peak, was, r.Shown())
		r.plot(r.Latest().Matches()+1, at)
		e.side.Rating = &records.RatingChange{Before: was, After: r.Shown(), Provisional: r.Provisional()}
	}
}

// RatingOf returns the rating of a side's person or channel on a ladder of the side's
// server, as it is shown. Whoever has none gets a newcomer's.
func RatingOf(tx *records.Tx, side records.Side, l Ladder) int {
	o := owner{guild: side.Guild, id: side.User}
	if side.Kind == records.Team {
		o = owner{guild: side.Guild, id: cmp.Or(side.Parent, side.Channel), channel: true}
	}
	if card, _ := o.readCard(tx, l); card.Rating != nil {
		return card.Rating.Shown()
	}
	return int(glicko.Newcomer().Value)
}
