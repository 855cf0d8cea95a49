package stats

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
)

// puzzle is how a person finished a day's puzzle.
type puzzle struct {
	Match  string `json:"match"`
	Solved bool   `json:"solved,omitempty"`
	Score  int    `json:"guesses"`
	// Higher is set if a higher score is the better one.
	Higher bool           `json:"higher,omitempty"`
	Took   records.Millis `json:"took,omitempty"`
	// Run is the length of the streak, up to and with this puzzle.
	Run int `json:"run,omitempty"`
	// Guilds are the servers on whose leaderboards it has been entered, and Reset
	// those of them whose admins have taken it off again.
	Guilds []string `json:"guilds,omitempty"`
	Reset  []string `json:"reset,omitempty"`
}

// order puts the unsolved, as equals, after all others.
func (p puzzle) order() int64 {
	if !p.Solved {
		return soloOrder(0, p.Higher, true)
	}
	return soloOrder(int64(p.Score), p.Higher, false)
}

// listed says whether the puzzle has a place in a server.
func (p puzzle) listed(guild string) bool {
	return slices.Contains(p.Guilds, guild) && !slices.Contains(p.Reset, guild)
}

func puzzles(user string) string     { return records.UserPrefix(user) + "result/" }
func dailyRanks(guild string) string { return records.GuildPrefix(guild) + "daily/" }

func dailyPlaces(guild, game, day string) string { return dailyRanks(guild) + game + "/" + day + "/" }

// puzzleID names one person's attempt at one puzzle.
type puzzleID struct{ user, game, day string }

// parsePuzzle reads a path that starts with a game and a day.
func parsePuzzle(user, path string) puzzleID {
	game, rest, _ := strings.Cut(path, "/")
	day, _, _ := strings.Cut(rest, "/")
	return puzzleID{user, game, day}
}

func (id puzzleID) key() records.Key[puzzle] {
	return records.Key[puzzle](puzzles(id.user) + id.game + "/" + id.day)
}

// place sorts by score, which decides the rank, and then by time.
func (id puzzleID) place(guild string, p puzzle) records.Key[bool] {
	return records.Key[bool](fmt.Sprintf("%s%010d/%s", orderPrefix(dailyPlaces(guild, id.game, id.day), p.order()), p.Took, id.user))
}

// EnterDaily puts a person's finished puzzle on a server's leaderboard for its day.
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

func recordPuzzle(tx *records.Tx, m *records.Match, info games.Info) {
	side := &m.Sides[0]
	id := puzzleID{side.User, m.Game, m.Daily}
	if m.End.Void || id.user == "" {
		return
	}
	if _, again := id.key().Find(tx); again {
		return
	}
	p := puzzle{Match: m.ID, Solved: side.Outcome == games.Win, Score: side.Score, Higher: info.HigherScores, Took: m.End.Took}
	id.key().Put(tx, p)
	EnterDaily(tx, m.Guild(), id.user, id.game, id.day)
	recordStreak(tx, id, m)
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

// DailyRow is a person on the leaderboard of a day's puzzle.
type DailyRow struct {
	// Rank counts from 1, and equal scores share one.
	Rank   int
	User   string
	Solved bool
	Score  int
	// Higher is set if a higher score is the better one.
	Higher bool
}

// DailyRows returns the first limit rows of a server's leaderboard for a day's
// puzzle, and then the viewer's if that is lower. It also counts who played.
func DailyRows(tx *records.Tx, guild, game, day, viewer string, limit int) (rows []DailyRow, played int) {
	prefix := dailyPlaces(guild, game, day)
	first := scanPlaces(tx, prefix, limit)
	var kept []placing
	for _, at := range first {
		id := puzzleID{at.id, game, day}
		p := id.key().Get(tx)
		if !p.listed(guild) || string(id.place(guild, p)) != at.key {
			tx.SetAside(at.key)
			continue
		}
		kept = append(kept, at)
		rows = append(rows, DailyRow{rankAmong(kept, at.order), at.id, p.Solved, p.Score, p.Higher})
	}
	if len(first) < limit {
		return rows, len(rows)
	}
	id := puzzleID{viewer, game, day}
	own := id.key().Get(tx)
	if id.place(guild, own).Exists(tx) && !slices.ContainsFunc(rows, func(row DailyRow) bool { return row.User == viewer }) {
		rows = append(rows, DailyRow{rankAt(tx, prefix, own.order()), viewer, own.Solved, own.Score, own.Higher})
	}
	return rows, tx.Count(records.Under(prefix))
}
