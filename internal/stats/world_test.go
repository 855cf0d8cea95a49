package stats

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

var (
	classic = Ladder{"lines", "classic"}
	cube    = Ladder{"lines", "cube"}
	hunt    = Ladder{"hunt", "classic"}
	stack   = Ladder{"stack", "classic"}

	infos = map[string]games.Info{
		"lines": {ID: "lines", Variants: []games.Variant{{ID: "classic"}, {ID: "cube", Unrated: true}}},
		"hunt":  {ID: "hunt", PoorScore: 12, Variants: []games.Variant{{ID: "classic", Unrated: true}}},
		"stack": {ID: "stack", HigherScores: true, Variants: []games.Variant{{ID: "classic"}}},
	}

	// monday starts a week, two days before a month starts.
	monday = time.Date(2026, time.March, 30, 12, 0, 0, 0, time.UTC)
)

const home, abroad, oneDay = "home", "abroad", 24 * time.Hour

// world is a real store, to which matches come as the host would bring them.
type world struct {
	testing.TB
	store   storage.Store
	now     time.Time
	matches int
}

func newWorld(t testing.TB) *world {
	store, err := storage.OpenFile(filepath.Join(t.TempDir(), "stats.db"))
	return worldOn(t, store, err)
}

func worldOn(t testing.TB, store storage.Store, err error) *world {
	w := &world{TB: t, store: store, now: monday}
	w.must(err)
	t.Cleanup(func() { w.must(store.Close()) })
	return w
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) update(change func(*records.Tx)) {
	w.Helper()
	w.must(records.Update(w.Context(), w.store, func(tx *records.Tx) error {
		change(tx)
		return nil
	}))
}

// read returns what a function makes of the store.
func read[T any](w *world, f func(*records.Tx) T) (value T) {
	w.Helper()
	w.must(records.View(w.Context(), w.store, func(tx *records.Tx) error {
		value = f(tx)
		return nil
	}))
	return value
}

func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// person is a side at home, whose name is their id.
func person(id string, outcome games.Outcome) records.Side {
	return records.Side{Kind: records.Person, User: id, Name: id, Guild: home, Outcome: outcome}
}

func team(guild, channel string, outcome games.Outcome, voters ...string) records.Side {
	side := records.Side{
		Kind: records.Team, Guild: guild, GuildName: guild, Channel: channel, ChannelName: channel,
		Outcome: outcome, Voters: map[string]int{},
	}
	for _, voter := range voters {
		side.Voters[voter] = 0
	}
	return side
}

// match returns a contest that ends a second after the last.
func (w *world) match(l Ladder, sides ...records.Side) *records.Match {
	w.matches++
	w.now = w.now.Add(time.Second)
	return &records.Match{
		ID: fmt.Sprint("m", w.matches), Phase: records.Over, Sides: sides,
		Terms: records.Terms{
			Game: l.Game, Variant: l.Variant, Mode: games.Contest,
			Versus: sides[0].Kind == records.Team || sides[0].Guild != sides[len(sides)-1].Guild,
		},
		End: &records.End{Cause: records.Played, At: w.now},
	}
}

// finish records matches in one commit, and returns the first.
func (w *world) finish(matches ...*records.Match) *records.Match {
	w.Helper()
	w.update(func(tx *records.Tx) {
		for _, m := range matches {
			w.record(tx, m)
		}
	})
	return matches[0]
}

func (w *world) record(tx *records.Tx, m *records.Match) {
	for _, side := range m.Sides {
		if side.User != "" {
			records.Meet(tx, side.Guild, side.User, side.Name, side.User)
		}
	}
	Record(tx, m, infos[m.Game])
	records.MatchKey(m.ID).Put(tx, m)
}

func (w *world) beat(l Ladder, winner, loser string) *records.Match {
	return w.finish(w.match(l, person(winner, games.Win), person(loser, games.Loss)))
}

func (w *world) botMatch(level games.Level, outcome games.Outcome) *records.Match {
	m := w.match(classic, person("ann", outcome), records.Side{Kind: records.Bot, Guild: home})
	m.Level = level
	return m
}

// soloGame is solved in some guesses or, if they are negative, given up.
func (w *world) soloGame(user string, guesses int) *records.Match {
	m := w.match(hunt, person(user, games.Win))
	m.Mode, m.Sides[0].Score = games.Solo, guesses
	if guesses < 0 {
		m.Sides[0].Outcome, m.Sides[0].Score = games.Loss, -guesses
	}
	return m
}

func (w *world) solo(user string, guesses ...int) {
	for _, n := range guesses {
		w.finish(w.soloGame(user, n))
	}
}

func (w *world) puzzle(user string, on time.Time, guesses int) *records.Match {
	m := w.soloGame(user, guesses)
	m.Daily, m.Began = day(on), records.Unix(on)
	return w.finish(m)
}

func (w *world) card(guild, user string, l Ladder) Card {
	return read(w, owner{guild: guild, id: user}.card(l).Get)
}

// ranking lists a leaderboard as "rank id".
func (w *world) ranking(guild string, l Ladder, kind Kind, period Period) []string {
	return read(w, func(tx *records.Tx) (ranking []string) {
		rows, _ := Leaderboard{guild, l, kind, period, w.now}.Rows(tx, 0, 1000)
		for _, row := range rows {
			ranking = append(ranking, fmt.Sprint(row.Rank, " ", row.ID))
		}
		return ranking
	})
}

// keysWith returns the keys, but for matches, that hold a text or whose values do.
func (w *world) keysWith(text string) (keys []string) {
	for e, err := range w.store.Snapshot(w.Context()) {
		w.must(err)
		if !strings.HasPrefix(e.Key, "match/") && strings.Contains(e.Key+string(e.Value), text) {
			keys = append(keys, e.Key)
		}
	}
	return keys
}

// checkPlaces fails unless the places are exactly those that the cards know of.
func (w *world) checkPlaces() {
	w.Helper()
	var want []string
	for _, key := range w.keysWith("/card/") {
		parts := strings.Split(key, "/")
		o, l := owner{guild: parts[1], id: parts[3], channel: parts[2] == "channel"}, Ladder{parts[5], parts[6]}
		for kind, standings := range read(w, o.card(l).Get).Standings {
			for _, s := range standings {
				want = append(want, string(o.place(l, kind, s)))
			}
		}
	}
	slices.Sort(want)
	same(w, "places", w.keysWith("/rank/"), want)
}

// putRaw stores a value as it is, readable or not.
func (w *world) putRaw(key, value string) {
	w.Helper()
	old, err := w.store.Get(w.Context(), key)
	w.must(err)
	w.must(w.store.Commit(w.Context(), []storage.Write{{Key: key, Old: old, New: []byte(value)}}))
}
