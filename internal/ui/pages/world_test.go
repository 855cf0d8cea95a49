package pages

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/locale"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/ops/clock"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/internal/stats"
	"github.com/parlor/parlor/storage"
)

// declared is a game that is never played: pages read only what it declares.
type declared struct {
	games.Rules[int]
	info games.Info
}

func (d declared) Info() games.Info { return d.info }

func (d declared) Plan(games.Request) (games.Plan, error) {
	if d.info.PoorScore != 0 || d.info.HigherScores {
		return games.Plan{Mode: games.Solo, Seats: 1}, nil
	}
	return games.Plan{Mode: games.Contest, Seats: 2}, nil
}

var (
	classic = stats.Ladder{Game: "lines", Variant: "classic"}
	cube    = stats.Ladder{Game: "lines", Variant: "cube"}
	hunt    = stats.Ladder{Game: "hunt", Variant: "classic"}
	stack   = stats.Ladder{Game: "stack", Variant: "classic"}
	monday  = time.Date(2026, time.March, 30, 12, 0, 0, 0, time.UTC)
)

const home, abroad, mondayDate = "home", "abroad", "2026-03-30"

// stoppedClock shows the time that a test sets.
type stoppedClock struct {
	clock.Clock
	now time.Time
}

func (c *stoppedClock) Now() time.Time { return c.now }

// world is a real store, and the pages drawn from it.
type world struct {
	*testing.T
	pages *Pages
	clock stoppedClock
}

func newWorld(t *testing.T) *world {
	w := &world{T: t, clock: stoppedClock{now: monday}}
	store, err := storage.OpenFile(filepath.Join(t.TempDir(), "pages.db"))
	w.must(err)
	t.Cleanup(func() { w.must(store.Close()) })
	variants := []games.Variant{{ID: "classic", Name: "Classic"}, {ID: "cube", Name: "Cube", Unrated: true}}
	w.pages = &Pages{Store: store, Clock: &w.clock, BotName: "Parlor", Catalog: catalog.Catalog{
		games.New[int](declared{info: games.Info{ID: "lines", Name: "Lines", Emoji: "⭕", Variants: variants}}),
		games.New[int](declared{info: games.Info{ID: "hunt", Name: "Hunt", Emoji: "📍", PoorScore: 12, Variants: []games.Variant{{ID: "classic", Unrated: true}}}}),
		games.New[int](declared{info: games.Info{ID: "stack", Name: "Stack", Emoji: "🧱", HigherScores: true, Variants: variants[:1]}}),
	}}
	return w
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (w *world) update(change func(*records.Tx)) {
	w.Helper()
	w.must(records.Update(w.Context(), w.pages.Store, func(tx *records.Tx) error { change(tx); return nil }))
}

func viewer(guild, user string) Viewer {
	return Viewer{Printer: locale.Printer(""), Guild: guild, Channel: chat.Channel{ID: "general"}, User: chat.User{ID: user}}
}

func (w *world) look(v Viewer, draw func(reader)) {
	w.Helper()
	v.Instant = records.Unix(w.clock.now)
	w.must(records.View(w.Context(), w.pages.Store, func(tx *records.Tx) error { draw(w.pages.reader(tx, v)); return nil }))
}

// person is a side at home, whose name and username are their id.
func person(id string, outcome games.Outcome) records.Side {
	return records.Side{Kind: records.Person, User: id, Name: id, Guild: home, Outcome: outcome}
}

func team(guild, channel string, outcome games.Outcome, voters ...string) records.Side {
	side := records.Side{Kind: records.Team, Guild: guild, GuildName: guild, Channel: channel, ChannelName: channel, Outcome: outcome}
	if len(voters) > 0 {
		side.Voters = map[string]int{voters[0]: 0}
	}
	return side
}

// match returns a contest that ends a second after the last.
func (w *world) match(l stats.Ladder, sides ...records.Side) *records.Match {
	w.clock.now = w.clock.now.Add(time.Second)
	versus := sides[0].Kind == records.Team || sides[0].Guild != sides[len(sides)-1].Guild
	return &records.Match{
		ID: fmt.Sprint("m", w.clock.now.Unix()), Phase: records.Over, Sides: sides, Began: records.Unix(monday),
		Terms: records.Terms{Game: l.Game, Variant: l.Variant, Mode: games.Contest, Versus: versus},
		End:   &records.End{Cause: records.Played, At: w.clock.now, Took: records.ToMillis(w.clock.now.Sub(monday))},
	}
}

// finish records matches in one commit, and returns the first.
func (w *world) finish(matches ...*records.Match) *records.Match {
	w.Helper()
	w.update(func(tx *records.Tx) {
		for _, m := range matches {
			for _, side := range m.Sides {
				if side.User != "" {
					records.Meet(tx, side.Guild, side.User, side.Name, side.User)
				}
			}
			stats.Record(tx, m, w.pages.Catalog.Game(m.Game).Info())
			records.MatchKey(m.ID).Put(tx, m)
		}
	})
	return matches[0]
}

func (w *world) beat(l stats.Ladder, winner, loser string) *records.Match {
	return w.finish(w.match(l, person(winner, games.Win), person(loser, games.Loss)))
}

func (w *world) botMatch(level games.Level, outcome games.Outcome) *records.Match {
	opposite := map[games.Outcome]games.Outcome{games.Win: games.Loss, games.Draw: games.Draw, games.Loss: games.Win}
	m := w.match(classic, person("ann", outcome), records.Side{Kind: records.Bot, Guild: home, Outcome: opposite[outcome]})
	m.Level = level
	return m
}

// soloGame is solved with a score or, if that is negative, given up.
func (w *world) soloGame(user string, score int) *records.Match {
	side := person(user, games.Win)
	if side.Score = max(score, -score); score < 0 {
		side.Outcome = games.Loss
	}
	m := w.match(hunt, side)
	m.Mode = games.Solo
	return m
}

func (w *world) solo(user string, scores ...int) {
	for _, score := range scores {
		w.finish(w.soloGame(user, score))
	}
}

func (w *world) puzzle(user string, on time.Time, score int) {
	m := w.soloGame(user, score)
	m.Daily = on.Format(time.DateOnly)
	w.finish(m)
}
