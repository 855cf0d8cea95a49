package stats

import (
	"fmt"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/records"
)

func nth(n int) time.Time { return monday.AddDate(0, 0, n) }

func (w *world) streak(on time.Time) Streak {
	return read(w, func(tx *records.Tx) Streak { return StreakNow(tx, "ann", "hunt", on, records.Unix(on)).Streak })
}

func TestStreak(t *testing.T) {
	w := newWorld(t)
	w.puzzle("ann", nth(0), 5)
	w.puzzle("ann", nth(2), 5)
	same(t, "after a gap", w.streak(nth(2)), Streak{Current: 1, Best: 1, Played: 2, Solved: 2})
	w.puzzle("ann", nth(1), 5) // begun before midnight, and finished after the next
	same(t, "with the gap filled", w.streak(nth(2)), Streak{Current: 3, Best: 3, Played: 3, Solved: 3})
	same(t, "while today's is open", w.streak(nth(3)).Current, 3)
	same(t, "after a missed day", w.streak(nth(4)).Current, 0)
	w.puzzle("ann", nth(3), -4)
	w.puzzle("ann", nth(3), 1) // a second go
	same(t, "after giving up", w.streak(nth(3)), Streak{Best: 3, Played: 4, Solved: 3})
	same(t, "cards, histories and ladders", append(w.keysWith("/player/"), w.keysWith("/rank/")...), nil)
}

func TestAStreakOutlivesItsMatches(t *testing.T) {
	w := newWorld(t)
	first := w.puzzle("ann", nth(0), 5)
	w.update(func(tx *records.Tx) { EnterDaily(tx, abroad, "ann", "hunt", first.Daily) })
	w.puzzle("ann", nth(1), 5)
	w.update(func(tx *records.Tx) { Expire(tx, first) })
	same(t, "left of the first day", w.keysWith(first.Daily), nil)
	w.puzzle("ann", nth(2), 5)
	same(t, "streak", w.streak(nth(2)).Current, 3)
}

func TestAStreakHoldsWithin48HoursOfTheMatchClock(t *testing.T) {
	morning := monday.Add(3 * time.Hour) // 07:00 at UTC-8
	for name, c := range map[string]struct {
		gap, down time.Duration
		want      int
	}{
		"the next evening at UTC-8":  {35 * time.Hour, 0, 2},
		"just in time":               {StreakGap - time.Second, 0, 2},
		"too late":                   {StreakGap, 0, 1},
		"over five days of downtime": {6 * oneDay, 5 * oneDay, 2},
		"too late despite downtime":  {6 * oneDay, 3 * oneDay, 1},
	} {
		w := newWorld(t)
		w.puzzle("ann", morning, 5)
		now := morning.Add(c.gap)
		m := w.soloGame("ann", 5)
		m.Daily, m.Began, m.End.Took = day(now), records.Unix(now.Add(-c.down-time.Minute)), records.ToMillis(time.Minute)
		before := read(w, func(tx *records.Tx) LiveStreak { return StreakNow(tx, "ann", "hunt", now, finishedAt(m)) })
		same(t, name+", before the solve", before.Current, c.want-1)
		w.finish(m)
		same(t, name, read(w, func(tx *records.Tx) Streak { return DailyStreak(tx, "ann", "hunt", m.Daily) }),
			Streak{Current: c.want, Best: c.want, Played: 2, Solved: 2})
	}
}

func TestAStreakOfFormat1CarriesOn(t *testing.T) {
	w := newWorld(t)
	w.putRaw("user/ann/result/hunt/2026-03-30", `{"match":"old","solved":true,"guesses":5,"took":60000,"run":7}`)
	w.putRaw("user/ann/streak/hunt", `{"best":7,"played":9,"solved":8}`)
	w.putRaw("match/old", fmt.Sprintf(`{"id":"old","began":%d,"end":{"cause":"played","took":60000}}`, monday.UnixMilli()))
	w.puzzle("ann", monday.Add(40*time.Hour), 5)
	same(t, "streak", w.streak(nth(2)), Streak{Current: 8, Best: 8, Played: 10, Solved: 9})
}

func TestAPuzzleDatedAheadLeavesTheStreakAlone(t *testing.T) {
	w := newWorld(t)
	w.puzzle("ann", nth(0), 5)
	w.puzzle("ann", nth(365), 5)
	w.puzzle("ann", nth(1), 5)
	same(t, "streak", w.streak(nth(1)), Streak{Current: 2, Best: 2, Played: 3, Solved: 3})
	same(t, "after missed days", w.streak(nth(5)).Current, 0)
}
