package stats

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
)

// nextSeason closes the season that is running, if any, and starts another.
func (w *world) nextSeason() Period {
	var seasons records.Seasons
	w.update(func(tx *records.Tx) {
		seasons = records.SeasonsKey(home).Get(tx)
		for i := range seasons.Kept {
			seasons.Kept[i].Closed = true
		}
		seasons.Started++
		seasons.Kept = append(seasons.Kept, records.Season{Number: seasons.Started, Began: w.now})
		records.SeasonsKey(home).Put(tx, seasons)
	})
	return SeasonPeriod(seasons.Started)
}

// sums returns the half points on a leaderboard of players at home.
func (w *world) sums(l Ladder, period Period) map[string]int {
	return read(w, func(tx *records.Tx) map[string]int {
		sums := map[string]int{}
		rows, _ := Leaderboard{home, l, Players, period, w.now}.Rows(tx, 0, 1000)
		for _, row := range rows {
			sums[row.ID] = row.Sum
		}
		return sums
	})
}

// The model is a plain list of results, from which each leaderboard is added up afresh.
func TestEveryPeriodAgreesWithAListOfResults(t *testing.T) {
	type result struct {
		at            time.Time
		season        Period
		ladder        Ladder
		winner, loser string
		overall       bool
	}
	w, rng := newWorld(t), rand.New(rand.NewPCG(5, 6))
	ladders, people, periods := []Ladder{classic, cube, hunt}, []string{"ann", "bob", "cy"}, []Period{AllTime, Month, Week, LastMonth, LastWeek}
	var (
		results []result
		season  Period
	)
	met, beyond := map[string]int{}, 0
	for step := range 300 {
		switch rng.IntN(60) {
		case 0:
			season = w.nextSeason()
			periods = append(periods, season)
		case 1, 2:
			w.now = w.now.Add(time.Duration(1+rng.IntN(20)) * oneDay)
		}
		i := rng.IntN(len(people))
		r := result{season: season, ladder: ladders[rng.IntN(len(ladders))], winner: people[i], loser: people[(i+1+rng.IntN(2))%3]}
		r.at = w.beat(r.ladder, r.winner, r.loser).End.At
		pair := day(r.at) + min(r.winner, r.loser) + max(r.winner, r.loser)
		if met[pair+r.ladder.path()]++; met[pair+r.ladder.path()] <= DailyPairLimit {
			met[pair]++
			r.overall = met[pair] <= OverallPairLimit
			results = append(results, r)
			if !r.overall {
				beyond++
			}
		}
		for _, period := range periods {
			l, want := append(ladders, Overall)[step%4], map[string]int{}
			spanOf := map[Period]Period{LastMonth: Month, LastWeek: Week}
			for _, r := range results {
				within := r.season == period
				if period.Season() == 0 {
					within = period.span(w.now) == cmp.Or(spanOf[period], period).span(r.at)
				}
				if within && (r.ladder == l || l == Overall && r.overall) {
					want[r.winner] += 2
					want[r.loser] += 0
				}
			}
			same(t, fmt.Sprint(l, period, " at step ", step), w.sums(l, period), want)
		}
	}
	if beyond == 0 || len(periods) < 7 {
		t.Errorf("the run had %d periods, and %d results beyond the overall limit", len(periods), beyond)
	}
	w.checkPlaces()
	same(t, "mended", w.repair(), 0)
}

func TestLastMonthAndWeekAtTheirEdges(t *testing.T) {
	at := time.Date(2027, time.March, 31, 0, 0, 0, 0, time.UTC)
	same(t, "from a 31st", LastMonth.span(at), "2027-02")
	same(t, "from January", LastMonth.span(at.AddDate(0, -2, 0)), "2026-12")
	same(t, "from a first week", LastWeek.span(time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC)), "2026-W53")
	for _, p := range []Period{"s0", "s-1", "s01", "7", "season", Week} {
		same(t, string(p), p.Season(), 0)
	}
}

func TestAResetKeepsFinalStandingsAndTakesAGameOutOfTheOverall(t *testing.T) {
	w := newWorld(t)
	first := w.nextSeason()
	w.beat(classic, "ann", "bob")
	second := w.nextSeason()
	w.beat(classic, "ann", "bob")
	w.beat(hunt, "bob", "ann")
	w.must(ResetLeaderboards(t.Context(), w.store, home, Scope{Game: "lines"}))
	for _, period := range []Period{AllTime, Week, second} {
		same(t, string(period), w.sums(Overall, period), map[string]int{"bob": 2, "ann": 0})
	}
	w.must(ResetLeaderboards(t.Context(), w.store, home, Scope{}))
	same(t, "the running season", w.ranking(home, Overall, Players, second), nil)
	same(t, "the final standings", w.ranking(home, Overall, Players, first), []string{"1 ann", "2 bob"})
	same(t, "those of the game", w.ranking(home, classic, Players, first), []string{"1 ann", "2 bob"})
	w.checkPlaces()
	same(t, "mended", w.repair(), 0)

	w.must(DropSeason(t.Context(), w.store, home, first.Season()))
	same(t, "what is left of the season", w.keysWith(`"s1"`), nil)
	same(t, "places", w.keysWith("/rank/"), nil)
}

func TestWhoLeadsASeason(t *testing.T) {
	w := newWorld(t)
	season := w.nextSeason().Season()
	champions := func() []records.Champion {
		return read(w, func(tx *records.Tx) []records.Champion { return SeasonChampions(tx, home, season) })
	}
	w.solo("solitary", 1)
	same(t, "with no contest", champions(), nil)
	for i := range MaxChampions {
		w.beat(classic, fmt.Sprint("p", i), "bob")
	}
	same(t, "sharing", len(champions()), MaxChampions)
	w.beat(classic, "ann", "bob")
	same(t, "too many sharing", champions(), nil)
	w.beat(cube, "ann", "bob")
	w.finish(w.match(classic, team(home, "red", games.Win), team(abroad, "far", games.Loss)))
	same(t, "a person and a channel", champions(), []records.Champion{{User: "ann"}, {Channel: "red", ChannelName: "red"}})
}

func TestATitleIsAwardedOnceAndLeavesNothingBehind(t *testing.T) {
	w := newWorld(t)
	cup := records.Title{ID: "cup", At: w.now, Champions: []records.Champion{{User: "ann"}, {User: "bob"}}}
	titles := func() []records.Title {
		return read(w, func(tx *records.Tx) []records.Title { titles, _ := Titles(tx, home, 0, 10); return titles })
	}
	w.update(func(tx *records.Tx) { Award(tx, home, cup) })
	whole := w.keysWith("/")
	w.update(func(tx *records.Tx) { Award(tx, home, records.Title{ID: "cup", At: w.now.Add(time.Hour)}) })
	same(t, "keys after a repeat", w.keysWith("/"), whole)
	same(t, "titles", titles(), []records.Title{cup})

	w.update(func(tx *records.Tx) {
		cup.Listing(home).Delete(tx)
		owner{guild: home, id: "ann"}.title("cup").Delete(tx)
		records.Title{ID: "stray", At: w.now}.Listing(home).Put(tx, true)
		owner{guild: home, id: "ann"}.title("stray").Put(tx, true)
	})
	same(t, "mended", w.repair(), 4)
	same(t, "keys after the repair", w.keysWith("/"), whole)

	w.must(Erase(t.Context(), w.store, "ann", w.now))
	same(t, "champions", titles()[0].Champions, []records.Champion{{}, {User: "bob"}})
	w.update(func(tx *records.Tx) { ExpireTitle(tx, home, "cup", w.now.Add(KeepHonours-time.Second)) })
	same(t, "titles a second before the expiry", len(titles()), 1)
	w.update(func(tx *records.Tx) { ExpireTitle(tx, home, "cup", w.now.Add(KeepHonours)) })
	same(t, "keys", w.keysWith(records.GuildPrefix(home)), nil)
}

func TestRepairAddsUpTheOverallOfEarlierData(t *testing.T) {
	w := newWorld(t)
	w.beat(classic, "ann", "bob")
	w.beat(cube, "ann", "cy")
	for _, key := range w.keysWith(Overall.path()) {
		w.update(func(tx *records.Tx) { tx.Delete(key) })
	}
	w.repair()
	same(t, "overall", w.sums(Overall, AllTime), map[string]int{"ann": 4, "bob": 0, "cy": 0})
}

func TestMatchesOfOnePersonThatFinishAtOnceAllCountOverall(t *testing.T) {
	w := newWorld(t)
	w.nextSeason()
	var finishing sync.WaitGroup
	for i := range 12 {
		m := w.match([]Ladder{classic, cube, hunt}[i%3], person("ann", games.Win), person(fmt.Sprint("p", i), games.Loss))
		finishing.Go(func() {
			if err := records.Update(t.Context(), w.store, func(tx *records.Tx) error { w.record(tx, m); return nil }); err != nil {
				t.Error(err)
			}
		})
	}
	finishing.Wait()
	same(t, "half points", w.sums(Overall, SeasonPeriod(1))["ann"], 24)
	w.checkPlaces()
}

func TestAFinishWritesOnlyItsOwnPlayersKeys(t *testing.T) {
	w := newWorld(t)
	w.nextSeason()
	w.beat(classic, "ann", "bob")
	before := map[string]string{}
	for e, err := range w.store.Snapshot(t.Context()) {
		w.must(err)
		before[e.Key] = string(e.Value)
	}
	w.beat(classic, "cy", "di")
	for e, err := range w.store.Snapshot(t.Context()) {
		w.must(err)
		own := strings.HasPrefix(e.Key, "match/") || slices.ContainsFunc(strings.Split(e.Key, "/"), func(part string) bool { return part == "cy" || part == "di" })
		if !own && before[e.Key] != string(e.Value) {
			t.Errorf("%s was written", e.Key)
		}
	}
}

func TestChannelsThatPlayTogetherHaveBoardsOfTheirOwn(t *testing.T) {
	w := newWorld(t)
	for channel, guesses := range map[string]int{"red": 4, "blue": 6} {
		m := w.match(hunt, team(home, channel, games.Win, "ann", channel+"-fan"))
		m.Mode, m.Versus, m.Sides[0].Score = games.Solo, false, guesses
		w.finish(m)
	}
	same(t, "together", w.ranking(home, hunt, Together, Week), []string{"1 red", "2 blue"})
	same(t, "solo", w.ranking(home, hunt, Solo, Week), nil)
	same(t, "a voter", w.card(home, "ann", hunt), Card{Team: Tally{Won: 2, Streak: 2, BestStreak: 2}})

	play := func(channel string, level games.Level, outcome games.Outcome) records.Unrated {
		m := w.match(classic, team(home, channel, outcome, "ann"), records.Side{Kind: records.Bot, Guild: home})
		m.Level, m.Versus = level, false
		w.finish(m)
		return read(w, func(tx *records.Tx) records.Unrated { return WhyUnrated(tx, m, w.now) })
	}
	for range 9 {
		play("red", games.Easy, games.Win)
	}
	play("green", games.Medium, games.Win)
	play("grey", games.Expert, games.Loss)
	same(t, "a ranked level", play("blue", games.Expert, games.Draw), "")
	same(t, "another level", play("pink", "learner", games.Win), records.UnratedBot)
	same(t, "against the bot", w.ranking(home, classic, AgainstBot, AllTime), []string{"1 blue", "2 green", "3 red", "4 grey"})
	same(t, "against channels", w.ranking(home, Overall, Channels, AllTime), nil)
	same(t, "mended", w.repair(), 0)
	w.must(ResetLeaderboards(t.Context(), w.store, home, Scope{}))
	same(t, "places after a reset", w.keysWith("/rank/"), nil)
	w.checkPlaces()
}

func TestCasualMatchesAndWalkoversAreOnNoLeaderboard(t *testing.T) {
	w := newWorld(t)
	finish := func(m *records.Match) records.Unrated {
		defer w.finish(m)
		return read(w, func(tx *records.Tx) records.Unrated { return WhyUnrated(tx, m, w.now) })
	}
	win := func() *records.Match { return w.match(classic, person("ann", games.Win), person("bob", games.Loss)) }
	walkover := win()
	walkover.End.Walkover = true
	same(t, "a walkover", finish(walkover), records.UnratedWalkover)
	same(t, "cards after it", w.keysWith("/card/"), nil)
	for _, m := range []*records.Match{win(), win(), win(), w.soloGame("ann", 3)} {
		m.Policy.Unrated = true
		same(t, "a casual one", finish(m), records.UnratedCasual)
	}
	same(t, "places", w.keysWith("/rank/"), nil)
	same(t, "wins", w.card(home, "ann", classic).Peers.Won, 3)
	rating := func() int {
		return read(w, func(tx *records.Tx) int { return RatingOf(tx, person("ann", ""), classic) })
	}
	same(t, "rating", rating(), 1500)
	same(t, "they use up no rated match", finish(win()), "")
	same(t, "rating after that", rating(), 1662)
}
