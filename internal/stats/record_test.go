package stats

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
)

func TestFirstMatchRatesBoth(t *testing.T) {
	w := newWorld(t)
	m := w.beat(classic, "ann", "bob")
	same(t, "winner", m.Sides[0].Rating, &records.RatingChange{Before: 1500, After: 1662, Provisional: true})
	same(t, "loser", m.Sides[1].Rating, &records.RatingChange{Before: 1500, After: 1338, Provisional: true})
	for _, period := range []Period{AllTime, Month, Week} {
		same(t, string(period), w.ranking(home, classic, Players, period), []string{"1 ann", "2 bob"})
	}
}

func TestTalliesStreaksAndHeadToHead(t *testing.T) {
	w := newWorld(t)
	for range 3 {
		w.beat(classic, "ann", "bob")
	}
	w.finish(w.match(classic, person("bob", games.Draw), person("ann", games.Draw)))
	w.beat(classic, "cy", "ann")
	w.beat(classic, "ann", "bob")
	same(t, "ann", w.card(home, "ann", classic).Peers, Tally{Won: 4, Drawn: 1, Lost: 1, Streak: 1, BestStreak: 3})
	versus := read(w, func(tx *records.Tx) Tally { return HeadToHead(tx, home, "bob", "ann")[classic] })
	same(t, "bob against ann", versus, Tally{Drawn: 1, Lost: 4})
}

func TestLeaderboardFindsKnownStrengths(t *testing.T) {
	const players, gap = 8, 150
	w, rng := newWorld(t), rand.New(rand.NewPCG(4, 1))
	for range 40 {
		w.now = w.now.Add(oneDay)
		w.update(func(tx *records.Tx) {
			for range 25 {
				pair := rng.Perm(players)[:2]
				if expected := 1 / (1 + math.Pow(10, float64(gap*(pair[0]-pair[1]))/400)); rng.Float64() > expected {
					slices.Reverse(pair)
				}
				m := w.match(classic, person(fmt.Sprint(pair[0]), games.Win), person(fmt.Sprint(pair[1]), games.Loss))
				Record(tx, m, infos["lines"])
			}
		})
	}
	var want []string
	for i := range players {
		want = append(want, fmt.Sprint(i+1, " ", i))
		r := w.card(home, fmt.Sprint(i), classic).Rating
		if truth := 1500 + gap*((players-1)/2.0-float64(i)); r.Provisional() || math.Abs(r.Value-truth) > 2*r.Deviation {
			t.Errorf("player %d of strength %.0f is rated %+v", i, truth, r.Rating)
		}
		if len(r.Trend) != maxTrend || r.Trend[0].Value() != 1500 || r.Latest().Value() != r.Shown() {
			t.Errorf("player %d at %d has the trend %v", i, r.Shown(), r.Trend)
		}
	}
	same(t, "leaderboard", w.ranking(home, classic, Players, AllTime), want)
	w.checkPlaces()
}

func TestTheBotGivesNoRating(t *testing.T) {
	w := newWorld(t)
	for range 20 {
		w.finish(w.botMatch(games.Easy, games.Win))
	}
	w.finish(w.botMatch(games.Expert, games.Loss))
	same(t, "card", w.card(home, "ann", classic), Card{Bot: map[games.Level]Tally{
		games.Easy: {Won: 20, Streak: 20, BestStreak: 20}, games.Expert: {Lost: 1},
	}})
	same(t, "places", w.keysWith("/rank/"), nil)
}

func TestAResigningFriendHardlyHelps(t *testing.T) {
	w := newWorld(t)
	for i := range 24 { // an honest player, who wins two in three against all comers
		pair := []string{"honest", fmt.Sprint("p", i)}
		if i%3 == 0 {
			slices.Reverse(pair)
		}
		w.beat(classic, pair[0], pair[1])
	}
	for i := range 20 {
		for _, l := range []Ladder{classic, cube} {
			if rated := w.beat(l, "farmer", "friend").Sides[0].Rating != nil; rated != (l == classic && i < DailyPairLimit) {
				t.Errorf("match %d on %v: rated = %v", i+1, l, rated)
			}
		}
	}
	same(t, "leader", w.ranking(home, classic, Players, AllTime)[0], "1 honest")
	farmer := w.card(home, "farmer", classic)
	same(t, "wins", farmer.Peers.Won, 20)
	same(t, "half points this week", farmer.Standings[Players][Week].Sum, 2*DailyPairLimit)
	same(t, "wins on an unrated ladder", w.card(home, "farmer", cube).Standings[Players][AllTime].Wins, DailyPairLimit)

	w.now = monday.Add(12*time.Hour - 2*time.Second)
	if w.beat(classic, "friend", "farmer").Sides[0].Rating != nil {
		t.Error("rated a second before midnight")
	}
	if w.beat(classic, "friend", "farmer").Sides[0].Rating == nil {
		t.Error("not rated at midnight")
	}
}

func TestWhatCountsForNothing(t *testing.T) {
	w := newWorld(t)
	void := w.match(classic, person("ann", games.Win), person("bob", games.Loss))
	void.End.Void = true
	practice := w.botMatch(games.Expert, games.Win)
	practice.Mode = games.Practice
	unstarted, puzzle := w.soloGame("ann", 0), w.soloGame("ann", 0)
	unstarted.End.Void, puzzle.End.Void, puzzle.Daily = true, true, day(monday)
	for _, m := range []*records.Match{void, practice, unstarted, puzzle} {
		w.update(func(tx *records.Tx) { Record(tx, m, infos[m.Game]) })
	}
	same(t, "stored", w.keysWith("/"), nil)
	same(t, "totals of a void game", unstarted.Sides[0].Totals, &records.SoloTotals{})
}

func TestSoloTotalsLeaveOutWhatTheLeaderboardCountsAsPoor(t *testing.T) {
	w := newWorld(t)
	w.solo("ann", 6, 6)
	same(t, "totals", w.finish(w.soloGame("ann", -2)).Sides[0].Totals, &records.SoloTotals{Solved: 2, Guesses: 12, Best: 6})
	same(t, "average on the leaderboard", w.card(home, "ann", hunt).Standings[Solo][AllTime].Hundredths(), 800)

	tailored := w.soloGame("ann", 2)
	tailored.Variant = ""
	same(t, "totals of custom settings", w.finish(tailored).Sides[0].Totals, &records.SoloTotals{Solved: 1, Guesses: 2, Best: 2})
	same(t, "places of custom settings", w.keysWith("/rank/hunt/_"), nil)

	w.solo("lucky", 1)
	w.solo("steady", 7, 7, 7, 7, 7)
	w.solo("quitter", 5, 5, 5, -1, -1)
	same(t, "leaderboard", w.ranking(home, hunt, Solo, AllTime), []string{"1 steady", "2 quitter", "3 lucky", "4 ann"})
}

func TestPeriodsStartAfreshAndDoNotPileUp(t *testing.T) {
	w := newWorld(t)
	w.beat(classic, "ann", "bob")
	w.beat(classic, "ann", "bob")
	w.now = monday.Add(2 * oneDay)
	w.finish(w.match(classic, person("cy", games.Draw), person("bob", games.Draw)))
	same(t, "week", w.ranking(home, classic, Players, Week), []string{"1 ann", "2 bob", "2 cy"})
	same(t, "month", w.ranking(home, classic, Players, Month), []string{"1 bob", "1 cy"})
	w.now = monday.Add(7 * oneDay)
	same(t, "next week", w.ranking(home, classic, Players, Week), nil)
	for range 20 {
		w.beat(classic, "cy", "bob")
		w.now = w.now.Add(7 * oneDay)
	}
	// All time, and at most two weeks and two months each.
	same(t, "places", len(w.keysWith("/rank/lines/")), 3+5+5)
	same(t, "overall places", len(w.keysWith("/rank/_/")), 3+5+5)
	same(t, "a week across New Year", Week.span(time.Date(2027, 1, 3, 23, 0, 0, 0, time.UTC)), "2026-W53")
}

func TestFourPlayersRankByWins(t *testing.T) {
	w := newWorld(t)
	w.finish(w.match(cube, person("ann", games.Loss), person("bob", games.Win), person("cy", games.Loss), person("di", games.Loss)))
	same(t, "leaderboard", w.ranking(home, cube, Players, AllTime), []string{"1 bob", "2 ann", "2 cy", "2 di"})
	for other, want := range map[string]Tally{"bob": {Lost: 1}, "cy": {}} {
		same(t, "ann against "+other, read(w, func(tx *records.Tx) Tally { return HeadToHead(tx, home, "ann", other)[cube] }), want)
	}
}

func TestChannelsShareAPoolButNotALeaderboard(t *testing.T) {
	w := newWorld(t)
	w.finish(w.match(classic, team(abroad, "far", games.Win, "zed"), team(abroad, "away", games.Loss)))
	m := w.finish(w.match(classic, team(home, "general", games.Win, "ann", "bob"), team(abroad, "far", games.Loss, "zed")))
	if winner, loser := m.Sides[0].Rating, m.Sides[1].Rating; winner.After <= 1662 || loser.Before != 1662 {
		t.Errorf("beating a proven channel gave %+v and %+v", winner, loser)
	}
	same(t, "home", w.ranking(home, classic, Channels, AllTime), []string{"1 general"})
	same(t, "abroad", w.ranking(abroad, classic, Channels, AllTime), []string{"1 far", "2 away"})
	same(t, "a voter", w.card(home, "bob", classic), Card{Team: Tally{Won: 1, Streak: 1, BestStreak: 1}})
	same(t, "players", w.ranking(home, classic, Players, AllTime), nil)
}

func TestPeopleInDifferentServersAreCountedButNotRated(t *testing.T) {
	for _, guild := range []string{abroad, ""} {
		w := newWorld(t)
		zed := person("zed", games.Loss)
		zed.Guild = guild
		w.finish(w.match(classic, person("ann", games.Win), zed))
		same(t, "ann", w.card(home, "ann", classic), Card{Peers: Tally{Won: 1, Streak: 1, BestStreak: 1}})
		same(t, "zed", w.card(guild, "zed", classic), Card{Peers: Tally{Lost: 1}})
		same(t, "zed at home", slices.ContainsFunc(w.keysWith("zed"), func(key string) bool { return key >= "guild/home/" && key < "guild/home0" }), false)
	}
}

func TestAnOpponentWhoWasDeletedLeavesAnUnratedResult(t *testing.T) {
	w := newWorld(t)
	w.beat(classic, "ann", "")
	same(t, "ann", w.card(home, "ann", classic), Card{Peers: Tally{Won: 1, Streak: 1, BestStreak: 1}})
	same(t, "keys of nobody", w.keysWith("//"), nil)
}

func TestTimeAwayMakesARatingMoveMore(t *testing.T) {
	gain := func(away time.Duration) int {
		w := newWorld(t)
		for i := range 20 {
			w.finish(w.match(classic, person("ann", games.Draw), person(fmt.Sprint(i), games.Draw)))
		}
		w.now = w.now.Add(away)
		return w.beat(classic, "ann", "new").Sides[0].Rating.After - 1500
	}
	if soon, late := gain(0), gain(365*oneDay); late < soon*4/3 {
		t.Errorf("a win gains %d at once, and %d after a year", soon, late)
	}
}

func TestMatchesThatEndAtOnceAreEachCountedOnce(t *testing.T) {
	w := newWorld(t)
	var wg sync.WaitGroup
	for i := range 20 {
		m := w.match(classic, person("ann", games.Win), person(fmt.Sprint("p", i%4), games.Loss))
		wg.Go(func() {
			err := records.Update(t.Context(), w.store, func(tx *records.Tx) error {
				Record(tx, m, infos["lines"])
				return nil
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	ann := w.card(home, "ann", classic)
	same(t, "won", ann.Peers.Won, 20)
	same(t, "rated", ann.Rating.Latest().Matches(), 4*DailyPairLimit)
	w.checkPlaces()
}
