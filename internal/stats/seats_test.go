package stats

import (
	"fmt"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
)

// inPlaces seats p0, p1 and so on. Those in the first place win.
func inPlaces(places ...int) (sides []records.Side) {
	for i, place := range places {
		side := person(fmt.Sprint("p", i), games.Loss)
		if side.Place = place; place == 1 {
			side.Outcome = games.Win
		}
		sides = append(sides, side)
	}
	return sides
}

func (w *world) versus(user, other string) Tally {
	return read(w, func(tx *records.Tx) Tally { return HeadToHead(tx, home, user, other)[classic] })
}

func TestRatingsFollowPlaces(t *testing.T) {
	for seats := 2; seats <= 8; seats++ {
		w := newWorld(t)
		var places []int
		var want []string
		for i := range seats {
			places, want = append(places, seats-i), append(want, fmt.Sprint(i+1, " p", seats-1-i))
		}
		m := w.play("", inPlaces(places...)...)
		same(t, "leaderboard", w.ranking(home, classic, Players, AllTime), want)
		for i, side := range m.Sides {
			same(t, "a gain and its opposite", side.Rating.After+m.Sides[seats-1-i].Rating.After, 3000)
		}
		same(t, "the last but one against the last", w.versus("p1", "p0"), Tally{Won: 1, Streak: 1, BestStreak: 1})
		w.checkPlaces()
	}
}

func TestTeammatesAreRatedOnlyAgainstTheOtherTeam(t *testing.T) {
	for _, places := range []bool{true, false} {
		w, sides := newWorld(t), inPlaces(1, 2, 1, 2)
		for i := range sides {
			if !places {
				sides[i].Place = 0
			}
		}
		w.play("", sides...)
		same(t, "leaderboard", w.ranking(home, classic, Players, AllTime), []string{"1 p0", "1 p2", "3 p1", "3 p3"})
		same(t, "head-to-heads", []Tally{w.versus("p0", "p2"), w.versus("p1", "p3"), w.versus("p1", "p2")}, []Tally{{}, {}, {Lost: 1}})
	}
}

func TestAThirdSeatDoesNotLiftAPairsLimit(t *testing.T) {
	w := newWorld(t)
	for range DailyPairLimit {
		w.play("", inPlaces(1, 2)...)
	}
	m := w.play(records.UnratedSomePairs, inPlaces(2, 3, 1)...)
	if second := m.Sides[0].Rating; second.After >= second.Before {
		t.Errorf("losing to a newcomer, and beating someone past the limit, gave %+v", second)
	}
	w.play(records.UnratedSomePairs, inPlaces(1, 2, 1)...)
	same(t, "rated matches of a winner whose only opponent is past the limit", w.card(home, "p0", classic).Rating.Latest().Matches(), 4)
}

func TestHigherScoresRankFirst(t *testing.T) {
	w := newWorld(t)
	play := func(user, daily string, outcome games.Outcome, scores ...int) {
		for _, score := range scores {
			m := w.match(stack, person(user, outcome))
			m.Mode, m.Daily, m.Sides[0].Score = games.Solo, daily, score
			w.finish(m)
		}
	}
	play("low", "", games.Win, -5, -1, -9, -3, -2)
	play("mid", "", games.Win, 10, 90, 20, 20, 20)
	play("huge", "", games.Win, 4e8, 4e8, 4e8, 4e8, 4e8)
	play("lucky", "", games.Win, 9e8)
	play("quitter", "", games.Loss, 9e8)
	for _, period := range []Period{AllTime, Week} {
		same(t, "leaderboard", w.ranking(home, stack, Solo, period), []string{"1 huge", "2 mid", "3 low", "4 lucky", "5 quitter"})
	}
	same(t, "bests", []int{w.card(home, "mid", stack).Solo.Best, w.card(home, "low", stack).Solo.Best}, []int{90, -1})

	play("quitter", day(monday), games.Loss, 500)
	play("low", day(monday), games.Win, -4)
	play("huge", day(monday), games.Win, 4e8)
	rows := read(w, func(tx *records.Tx) []DailyRow {
		rows, _ := DailyRows(tx, home, stack.Game, day(monday), "quitter", 2)
		return rows
	})
	same(t, "the day", rows, []DailyRow{{1, "huge", true, 4e8, true}, {2, "low", true, -4, true}, {3, "quitter", false, 500, true}})
}
