package stats

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/records"
)

// Kind is what a leaderboard ranks.
type Kind string

// The kinds.
const (
	Players  Kind = "players" // people, by their matches against people
	Channels Kind = "channels"
	Solo     Kind = "solo" // people, by their games alone
)

// Period is the stretch of time that a leaderboard covers.
type Period string

// The periods. Months and weeks are those of UTC, and a week starts on Monday.
const (
	AllTime Period = "all"
	Month   Period = "month"
	Week    Period = "week"
)

// span names the month or week that holds a time. Later ones sort later.
func (p Period) span(t time.Time) string {
	switch p {
	case Month:
		return t.UTC().Format("2006-01")
	case Week:
		year, week := t.UTC().ISOWeek()
		return fmt.Sprintf("%d-W%02d", year, week)
	}
	return string(AllTime)
}

// MinSoloGames is how many games an average needs to rank among the others.
// Those with fewer are listed after them.
const MinSoloGames = 5

// Standing is what counts towards one leaderboard.
type Standing struct {
	Span  string `json:"span"`
	Games int    `json:"games"`
	// Sum is half points or, alone, scores. Wins is kept in contests only.
	Sum  int `json:"sum,omitempty"`
	Wins int `json:"wins,omitempty"`
	// Order is the part of the place's key that sorts it: less is better, and
	// equals share a rank. It is stored so that the key can always be found.
	Order int64 `json:"order"`
}

// Hundredths is the average of a solo standing, times 100.
func (s Standing) Hundredths() int64 {
	return int64(math.Round(100 * float64(s.Sum) / float64(s.Games)))
}

// midOrder is the middle of the eight digits that an order has in a key.
const midOrder = 50_000_000

// soloOrder sorts a solo score, and with last set, after all that are without.
// Where higher is better, scores may be large or negative, so the order has 16 digits.
func soloOrder(score int64, higher, last bool) int64 {
	const top, widest = 3e15, 1e14
	order, gap := min(max(score, 0), midOrder-1), int64(midOrder)
	if higher {
		order, gap = top-min(max(score, -widest), widest), top
	}
	if last {
		order += gap
	}
	return order
}

func (s Standing) order(kind Kind, period Period, rating *Rating, higher bool) int64 {
	switch {
	case kind == Solo:
		return soloOrder(s.Hundredths(), higher, s.Games < MinSoloGames)
	case period != AllTime:
		return int64(midOrder - s.Sum)
	case rating != nil:
		return int64(midOrder - rating.proven())
	}
	return int64(midOrder - s.Wins)
}

func places(guild string, l Ladder, kind Kind, span string) string {
	return ranks(guild) + l.path() + "/" + string(kind) + "/" + span + "/"
}

func orderPrefix(places string, order int64) string { return fmt.Sprintf("%s%08d/", places, order) }

func (o owner) place(l Ladder, kind Kind, s Standing) records.Key[bool] {
	return records.Key[bool](orderPrefix(places(o.guild, l, kind, s.Span), s.Order) + o.id)
}

// places returns every place that a card has.
func (o owner) places(l Ladder, card Card) []records.Key[bool] {
	var keys []records.Key[bool]
	for kind, standings := range card.Standings {
		for _, s := range standings {
			keys = append(keys, o.place(l, kind, s))
		}
	}
	return keys
}

// parsePlace reads whose a place is, from what follows [ranks] in its key.
func parsePlace(guild, path string) (owner, Ladder) {
	game, rest, _ := strings.Cut(path, "/")
	variant, rest, _ := strings.Cut(rest, "/")
	return owner{guild: guild, id: lastPart(rest), channel: strings.HasPrefix(rest, string(Channels)+"/")}, Ladder{game, variant}
}

// stand adds half points or a solo score to the standing of each period, and moves
// the places that this changes.
func (e *entrant) stand(tx *records.Tx, kind Kind, at time.Time, amount int, higher bool) {
	if e.card.Standings == nil {
		e.card.Standings = map[Kind]map[Period]Standing{}
	}
	if e.card.Standings[kind] == nil {
		e.card.Standings[kind] = map[Period]Standing{}
	}
	for _, period := range []Period{AllTime, Month, Week} {
		old, placed := e.card.Standings[kind][period]
		s := old
		if !current(s.Span, period.span, at) {
			s = Standing{Span: period.span(at)}
		}
		s.Games++
		s.Sum += amount
		if kind != Solo {
			s.Wins += amount / 2
		}
		s.Order = s.order(kind, period, e.card.Rating, higher)
		e.card.Standings[kind][period] = s
		if s.Span == old.Span && s.Order == old.Order {
			continue
		}
		if placed {
			e.place(e.ladder, kind, old).Delete(tx)
		}
		e.place(e.ladder, kind, s).Put(tx, true)
	}
}

// unrank takes a card, if there is one, off every leaderboard.
func (o owner) unrank(tx *records.Tx, l Ladder) {
	card, found := o.readCard(tx, l)
	if !found {
		return
	}
	for _, place := range o.places(l, card) {
		place.Delete(tx)
	}
	card.Rating, card.Standings = nil, nil
	o.card(l).Put(tx, card)
}
