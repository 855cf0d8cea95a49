package stats

import (
	"context"
	"maps"
	"slices"

	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// MaxChampions is how many people, or channels, can share a season's title.
const MaxChampions = 5

// SeasonChampions returns the people, and then the channels, that lead a season's
// overall leaderboards with any points. More than [MaxChampions] of either are none.
func SeasonChampions(tx *records.Tx, guild string, season int) (champions []records.Champion) {
	for _, kind := range []Kind{Players, Channels} {
		rows, _ := Leaderboard{Guild: guild, Ladder: Overall, Kind: kind, Period: SeasonPeriod(season)}.Rows(tx, 0, MaxChampions+1)
		rows = slices.DeleteFunc(rows, func(row Row) bool { return row.Rank > 1 || row.Sum == 0 })
		if len(rows) > MaxChampions {
			continue
		}
		for _, row := range rows {
			if kind == Channels {
				champions = append(champions, records.Champion{Channel: row.ID, ChannelName: row.ChannelName})
			} else {
				champions = append(champions, records.Champion{User: row.ID})
			}
		}
	}
	return champions
}

// DropSeason removes the standings of a season that is over.
func DropSeason(ctx context.Context, store storage.Store, guild string, season int) error {
	period := SeasonPeriod(season)
	return sweepPlaces(ctx, store, guild, Scope{}, func(tx *records.Tx, p placeKey) {
		if p.span != string(period) {
			return
		}
		tx.Delete(p.key)
		if card, found := p.readCard(tx, p.ladder); found {
			for _, standings := range card.Standings {
				delete(standings, period)
			}
			maps.DeleteFunc(card.Standings, func(_ Kind, s map[Period]Standing) bool { return len(s) == 0 })
			p.card(p.ladder).Put(tx, card)
		}
	})
}

// final says whether a span is that of a season whose champions have been named.
func final(tx *records.Tx, guild, span string) bool {
	number := Period(span).Season()
	if number == 0 {
		return false
	}
	season, _ := records.SeasonsKey(guild).Get(tx).Numbered(number)
	return season.Closed
}

// LastSeason is the highest number among a server's titles of seasons. It keeps
// numbers from being used twice if the record of the seasons was damaged.
func LastSeason(tx *records.Tx, guild string) (last int) {
	for _, t := range records.Values[records.Title](tx, records.TitleRecords(guild)) {
		last = max(last, t.Season)
	}
	return last
}
