package stats

import (
	"slices"
	"time"

	"github.com/parlor/parlor/internal/records"
)

// StreakGap is the time between two solves, on the match clock, within which a
// streak holds. So it holds for someone who plays each day in any time zone.
const StreakGap = 48 * time.Hour

// Streak sums up a person's daily puzzles of one game.
type Streak struct {
	// Current is the puzzles solved in a row.
	Current int `json:"-"`
	Best    int `json:"best"`
	Played  int `json:"played"`
	Solved  int `json:"solved"`
}

func streaks(user string) string { return records.UserPrefix(user) + "streak/" }

func (id puzzleID) streak() records.Key[Streak] {
	return records.Key[Streak](streaks(id.user) + id.game)
}

// DailyStreak returns a person's streak at a game as their finished puzzle of a
// UTC day, given as 2006-01-02, left it.
func DailyStreak(tx *records.Tx, user, game, day string) Streak {
	id := puzzleID{user, game, day}
	streak := id.streak().Get(tx)
	streak.Current = id.key().Get(tx).Run
	return streak
}

// LiveStreak is a streak as it stands now.
type LiveStreak struct {
	Streak
	// Today is set once today's puzzle is finished.
	Today bool
	// Guilds are the servers that have been shown the latest puzzle's result.
	Guilds []string
}

// StreakNow returns a person's streak at a game. The instant is now on the match clock.
func StreakNow(tx *records.Tx, user, game string, now time.Time, instant records.Instant) LiveStreak {
	today := puzzleID{user, game, day(now)}
	live := LiveStreak{Streak: today.streak().Get(tx)}
	if live.Played == 0 {
		return live
	}
	if p, finished := today.key().Find(tx); finished {
		live.Today, live.Current, live.Guilds = true, p.Run, p.Guilds
		return live
	}
	latest, _ := today.neighbours(tx)
	live.Current, live.Guilds = latest.carries(tx, today.day, instant), latest.key().Get(tx).Guilds
	return live
}

// neighbours returns the person's stored puzzle before this one, which has no day
// if there is none, and all those after it.
func (id puzzleID) neighbours(tx *records.Tx) (before puzzleID, after []puzzleID) {
	before = puzzleID{user: id.user, game: id.game}
	for e := range tx.Walk(string(before.key())) {
		switch other := (puzzleID{id.user, id.game, lastPart(e.Key)}); {
		case other.day < id.day:
			before = other
		case other.day > id.day:
			after = append(after, other)
		}
	}
	return before, after
}

// carries returns the streak that a puzzle hands on to the next, which is that of
// the given day and is solved at the given instant.
func (id puzzleID) carries(tx *records.Tx, next string, solved records.Instant) int {
	p := id.key().Get(tx)
	date, err := time.Parse(time.DateOnly, id.day)
	if !p.Solved || err != nil {
		return 0
	}
	if day(date.AddDate(0, 0, 1)) == next {
		return p.Run
	}
	if at := finishedAt(records.MatchKey(p.Match).Get(tx)); at != 0 && solved.Sub(at) < StreakGap {
		return p.Run
	}
	return 0
}

// finishedAt is when a puzzle ended on the match clock, or zero if it is gone.
func finishedAt(m *records.Match) records.Instant {
	if m == nil || m.End == nil {
		return 0
	}
	return m.Began.Add(m.End.Took.Duration())
}

// recordStreak counts a finished puzzle, and numbers it within its streak. It also
// renumbers later ones: yesterday's puzzle can be finished after today's.
func recordStreak(tx *records.Tx, id puzzleID, m *records.Match) {
	streak := id.streak().Get(tx)
	streak.Played++
	if id.key().Get(tx).Solved {
		streak.Solved++
	}
	previous, later := id.neighbours(tx)
	for _, next := range slices.Insert(later, 0, id) {
		p, solved := next.key().Get(tx), finishedAt(m)
		if !p.Solved {
			break
		}
		if next != id {
			solved = finishedAt(records.MatchKey(p.Match).Get(tx))
		}
		carried := previous.carries(tx, next.day, solved)
		if next != id && carried == 0 {
			break
		}
		p.Run = carried + 1
		next.key().Put(tx, p)
		streak.Best = max(streak.Best, p.Run)
		previous = next
	}
	id.streak().Put(tx, streak)
}
