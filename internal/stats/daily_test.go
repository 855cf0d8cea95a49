package stats

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/records"
)

func nth(n int) time.Time { return monday.AddDate(0, 0, n) }

func (w *world) streak(on time.Time) Streak {
	return read(w, func(tx *records.Tx) Streak { return DailyStreak(tx, "ann", "hunt", day(on)) })
}

func (w *world) dailyBoard(guild, viewer string) string {
	return read(w, func(tx *records.Tx) string {
		return DailyBoard(tx, w.reader(guild, viewer).Printer, guild, "hunt", day(monday), viewer)
	})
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

func TestDailyBoard(t *testing.T) {
	w := newWorld(t)
	same(t, "before anyone", w.dailyBoard(home, "ann"), "")
	w.puzzle("quitter", monday, -1)
	w.puzzle("zed", monday, 5)
	w.puzzle("ann", monday, 5)
	w.puzzle("bob", monday, 10)
	w.puzzle("lucky", monday, 1)
	w.puzzle("late", nth(1), 1)
	same(t, "board", w.dailyBoard(home, "ann"),
		"🥇 lucky · 1 guess\n🥈 zed · 5 guesses\n🥈 **ann** · 5 guesses\n` 4.` bob · 10 guesses\n❌ quitter · not solved")

	same(t, "another server", w.dailyBoard(abroad, "ann"), "")
	w.update(func(tx *records.Tx) {
		records.Meet(tx, abroad, "ann", "Annie", "ann")
		EnterDaily(tx, abroad, "ann", "hunt", day(monday))
		EnterDaily(tx, abroad, "late", "hunt", day(monday))
	})
	same(t, "once entered there", w.dailyBoard(abroad, ""), "🥇 Annie · 5 guesses")

	for i := range 10 {
		w.puzzle(fmt.Sprint("p", i), monday, 6)
	}
	same(t, "the end of a long board", strings.Split(w.dailyBoard(home, "bob"), "\n")[pageRows:],
		[]string{"`14.` **bob** · 10 guesses", "-# 15 people played."})
}
