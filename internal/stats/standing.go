package stats

import (
	"fmt"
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
	// Sum is half points or, alone, guesses. Wins is kept in contests only.
	Sum  int `json:"sum,omitempty"`
	Wins int `json:"wins,omitempty"`
	// Order is the part of the place's key that sorts it: less is better, and
	// equals share a rank. It is stored so that the key can always be found.
	Order int `json:"order"`
}

// Hundredths is the average of a solo standing, times 100.
func (s Standing) Hundredths() int { return (200*s.Sum + s.Games) / (2 * s.Games) }

// midOrder is the middle of the eight digits that an order has in a key.
const midOrder = 50_000_000

func (s Standing) order(kind Kind, period Period, rating *Rating) int {
	switch {
	case kind == Solo && s.Games < MinSoloGames:
		return midOrder + s.Hundredths()
	case kind == Solo:
		return s.Hundredths()
	case period != AllTime:
		return midOrder - s.Sum
	case rating != nil:
		return midOrder - rating.proven()
	}
	return midOrder - s.Wins
}

func places(guild string, l Ladder, kind Kind, span string) string {
	return ranks(guild) + l.path() + "/" + string(kind) + "/" + span + "/"
}

func orderPrefix(places string, order int) string { return fmt.Sprintf("%s%08d/", places, order) }

func (o owner) place(l Ladder, kind Kind, s Standing) records.Key[bool] {
	return records.Key[bool](orderPrefix(places(o.guild, l, kind, s.Span), s.Order) + o.id)
}

// stand adds half points or guesses to the standing of each period, and moves
// the places that this changes.
func (e *entrant) stand(tx *records.Tx, kind Kind, at time.Time, amount int) {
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
		s.Order = s.order(kind, period, e.card.Rating)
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
	card, found := o.card(l).Find(tx)
	if !found {
		return
	}
	for kind, standings := range card.Standings {
		for _, s := range standings {
			o.place(l, kind, s).Delete(tx)
		}
	}
	card.Rating, card.Standings = nil, nil
	o.card(l).Put(tx, card)
}
