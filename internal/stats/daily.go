package stats

import (
	"fmt"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
)

// puzzle is how a person finished a day's puzzle.
type puzzle struct {
	Match   string         `json:"match"`
	Solved  bool           `json:"solved,omitempty"`
	Guesses int            `json:"guesses"`
	Took    records.Millis `json:"took,omitempty"`
	// Run is the days in a row that were solved, up to and with this one.
	Run int `json:"run,omitempty"`
	// Guilds are the servers on whose boards it has been entered.
	Guilds []string `json:"guilds,omitempty"`
}

// order puts the unsolved after all others.
func (p puzzle) order() int {
	if p.Solved {
		return p.Guesses
	}
	return midOrder
}

// Streak sums up a person's daily puzzles of one game.
type Streak struct {
	// Current is the days in a row that were solved, up to today or, while
	// today's is still to be played, yesterday.
	Current int `json:"-"`
	Best    int `json:"best"`
	Played  int `json:"played"`
	Solved  int `json:"solved"`
}

func puzzles(user string) string      { return records.UserPrefix(user) + "result/" }
func streaks(user string) string      { return records.UserPrefix(user) + "streak/" }
func dailyBoards(guild string) string { return records.GuildPrefix(guild) + "daily/" }

// puzzleID names one person's go at one puzzle.
type puzzleID struct{ user, game, day string }

func (id puzzleID) key() records.Key[puzzle] {
	return records.Key[puzzle](puzzles(id.user) + id.game + "/" + id.day)
}

func (id puzzleID) shift(tx *records.Tx, days int) puzzleID {
	t, err := time.Parse(time.DateOnly, id.day)
	tx.Fail(err)
	id.day = day(t.AddDate(0, 0, days))
	return id
}

func dailyPlaces(guild, game, day string) string { return dailyBoards(guild) + game + "/" + day + "/" }

// place sorts by guesses, which decide the rank, and then by time.
func (id puzzleID) place(guild string, p puzzle) records.Key[bool] {
	return records.Key[bool](fmt.Sprintf("%s%010d/%s", orderPrefix(dailyPlaces(guild, id.game, id.day), p.order()), p.Took, id.user))
}

// DailyStreak returns a person's streak at a game, as it stands on a UTC day,
// given as 2006-01-02.
func DailyStreak(tx *records.Tx, user, game, today string) Streak {
	streak := records.Key[Streak](streaks(user) + game).Get(tx)
	id := puzzleID{user, game, today}
	latest, played := id.key().Find(tx)
	if !played {
		latest = id.shift(tx, -1).key().Get(tx)
	}
	streak.Current = latest.Run
	return streak
}

// EnterDaily puts a person's finished puzzle on a server's board for its day.
// It does nothing if they have not finished it, if it has been entered there
// before, or in a DM. The caller stores their name with [records.Meet].
func EnterDaily(tx *records.Tx, guild, user, game, day string) {
	id := puzzleID{user, game, day}
	p, finished := id.key().Find(tx)
	if !finished || guild == "" || slices.Contains(p.Guilds, guild) {
		return
	}
	p.Guilds = append(p.Guilds, guild)
	id.key().Put(tx, p)
	id.place(guild, p).Put(tx, true)
}

func recordPuzzle(tx *records.Tx, m *records.Match) {
	side := &m.Sides[0]
	id := puzzleID{side.User, m.Game, m.Daily}
	if m.End.Void || id.user == "" {
		return
	}
	if _, again := id.key().Find(tx); again {
		return
	}
	p := puzzle{Match: m.ID, Solved: side.Outcome == games.Win, Guesses: side.Score, Took: m.End.Took}
	id.key().Put(tx, p)
	EnterDaily(tx, m.Guild(), id.user, id.game, id.day)

	key := records.Key[Streak](streaks(id.user) + id.game)
	streak := key.Get(tx)
	streak.Played++
	if p.Solved {
		streak.Solved++
		streak.Best = max(streak.Best, extendRun(tx, id))
	}
	key.Put(tx, streak)
}

// extendRun numbers the solved days from one on, and returns the length of their
// run. There are later days if a puzzle was resumed after the next was solved.
func extendRun(tx *records.Tx, id puzzleID) int {
	run := id.shift(tx, -1).key().Get(tx).Run
	for ; ; id = id.shift(tx, 1) {
		p := id.key().Get(tx)
		if !p.Solved {
			return run
		}
		run++
		p.Run = run
		id.key().Put(tx, p)
	}
}

func expirePuzzle(tx *records.Tx, m *records.Match) {
	id := puzzleID{m.Sides[0].User, m.Game, m.Daily}
	if id.key().Get(tx).Match == m.ID {
		id.remove(tx)
	}
}

func (id puzzleID) remove(tx *records.Tx) {
	p := id.key().Get(tx)
	for _, guild := range p.Guilds {
		id.place(guild, p).Delete(tx)
	}
	id.key().Delete(tx)
}
