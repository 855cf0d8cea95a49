package stats

import (
	"context"
	"fmt"
	"maps"
	"math"
	"strings"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// Kind is what a leaderboard ranks.
type Kind string

// The kinds.
const (
	Players  Kind = "players" // people, by their matches against people
	Channels Kind = "channels"
	Solo     Kind = "solo" // people, by their games alone
	// Together ranks channels by their games alone, and AgainstBot by those against the bot.
	Together   Kind = "together"
	AgainstBot Kind = "bot"
)

// OfChannels says whether the kind ranks channels.
func (k Kind) OfChannels() bool { return k == Channels || k == Together || k == AgainstBot }

// Averaged says whether the kind ranks by the average score of games played alone.
func (k Kind) Averaged() bool { return k == Solo || k == Together }

// kind is the leaderboard of an owner's matches against its peers.
func (o owner) kind() Kind {
	if o.channel {
		return Channels
	}
	return Players
}

// RankedLevels are the levels that count on an [AgainstBot] leaderboard, strongest first.
var RankedLevels = [...]games.Level{games.Expert, games.Medium, games.Easy}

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
	// Excess is the part of Games and Sum that was beyond the [OverallPairLimit].
	Excess Points `json:"excess,omitzero"`
	// Levels has the half points against the bot at each of the [RankedLevels].
	Levels [len(RankedLevels)]int `json:"levels,omitzero"`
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
	case kind.Averaged():
		return soloOrder(s.Hundredths(), higher, s.Games < MinSoloGames)
	case kind == AgainstBot:
		const most = 99_999
		order := int64(1) // so that all have 16 digits
		for _, halves := range s.Levels {
			order = order*(most+1) + int64(most-min(halves, most))
		}
		return order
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

// placeKey is what the key of a place says.
type placeKey struct {
	owner
	key, span string
	ladder    Ladder
}

// parsePlace reads what follows [ranks] in a key.
func parsePlace(guild, path string) placeKey {
	game, rest, _ := strings.Cut(path, "/")
	variant, rest, _ := strings.Cut(rest, "/")
	kind, rest, _ := strings.Cut(rest, "/")
	span, _, _ := strings.Cut(rest, "/")
	o := owner{guild: guild, id: lastPart(rest), channel: Kind(kind).OfChannels()}
	return placeKey{owner: o, key: ranks(guild) + path, span: span, ladder: Ladder{game, variant}}
}

// sweepPlaces visits the places within a scope. A match may move one behind the
// sweep, so a second sweep takes those that the first missed.
func sweepPlaces(ctx context.Context, store storage.Store, guild string, s Scope, visit func(*records.Tx, placeKey)) error {
	for range 2 {
		err := records.Sweep(ctx, store, ranks(guild)+s.path(), func(tx *records.Tx, rest string) {
			visit(tx, parsePlace(guild, s.path()+rest))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// plus adds another standing's counts.
func (s Standing) plus(more Standing) Standing {
	s.Games, s.Sum, s.Wins = s.Games+more.Games, s.Sum+more.Sum, s.Wins+more.Wins
	s.Excess = Points{s.Excess.Games + more.Excess.Games, s.Excess.Sum + more.Excess.Sum}
	for i, halves := range more.Levels {
		s.Levels[i] += halves
	}
	return s
}

// stand adds one game's counts to the standing of each period, and moves the places
// that this changes.
func (e *entrant) stand(tx *records.Tx, kind Kind, at time.Time, game Standing, higher bool) {
	before, after := e.card.Standings[kind], map[Period]Standing{}
	maps.Copy(after, before)
	for period, last := range map[Period]Period{Month: LastMonth, Week: LastWeek} {
		if before[period].Span == last.span(at) {
			after[last] = before[period]
		} else if !current(before[last].Span, last.span, at) {
			delete(after, last)
		}
	}
	periods := []Period{AllTime, Month, Week}
	if season := records.SeasonsKey(e.guild).Get(tx).Latest(); season.Running(at) {
		periods = append(periods, SeasonPeriod(season.Number))
	}
	for _, period := range periods {
		s := before[period]
		if !current(s.Span, period.span, at) {
			s = Standing{Span: period.span(at)}
		}
		s = s.plus(game)
		s.Order = s.order(kind, period, e.card.Rating, higher)
		after[period] = s
	}
	e.movePlaces(tx, e.ladder, kind, before, after)
	if e.card.Standings == nil {
		e.card.Standings = map[Kind]map[Period]Standing{}
	}
	e.card.Standings[kind] = after
}

// movePlaces touches only the places that differ between two sets of standings.
func (o owner) movePlaces(tx *records.Tx, l Ladder, kind Kind, before, after map[Period]Standing) {
	obsolete := map[records.Key[bool]]bool{}
	for _, s := range before {
		obsolete[o.place(l, kind, s)] = true
	}
	for _, s := range after {
		if place := o.place(l, kind, s); obsolete[place] {
			delete(obsolete, place)
		} else {
			records.AddFlag(tx, place)
		}
	}
	for place := range obsolete {
		records.RemoveFlag(tx, place)
	}
}

// unrank takes a card, if there is one, off every leaderboard but the final
// standings of seasons.
func (o owner) unrank(tx *records.Tx, l Ladder) {
	card, found := o.readCard(tx, l)
	if !found {
		return
	}
	for kind, standings := range card.Standings {
		for period, s := range standings {
			if !final(tx, o.guild, s.Span) {
				o.place(l, kind, s).Delete(tx)
				delete(standings, period)
			}
		}
		if len(standings) == 0 {
			delete(card.Standings, kind)
		}
	}
	card.Rating = nil
	o.card(l).Put(tx, card)
}
