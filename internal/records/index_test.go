package records

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/storage"
)

// change saves match m as edit leaves it. A match that is not there starts empty.
func change(t *testing.T, store storage.Store, edit func(*Match)) {
	t.Helper()
	update(t, store, func(tx *Tx) {
		m := MatchKey("m").Get(tx)
		before := m.Entries()
		if m == nil {
			m = &Match{ID: "m"}
		}
		edit(m)
		SaveMatch(tx, m, before)
	})
}

// wantIndex checks everything but the match itself.
func wantIndex(t *testing.T, store storage.Store, want ...string) {
	t.Helper()
	got := slices.DeleteFunc(dump(t, store), func(entry string) bool { return strings.HasPrefix(entry, "match/") })
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestIndexFollowsAMatch(t *testing.T) {
	store := newStore(t)
	change(t, store, func(m *Match) {
		m.Phase, m.Creator, m.Code, m.Expires = Invited, "ann", "CODE", 500
		m.Sides = []Side{{Kind: Person, User: "ann", Guild: "g"}, {Kind: Person, User: "bob", Guild: "g", Awaited: true}}
		m.Boards = []Board{{Guild: "g", Channel: "c"}}
	})
	// An invitation does not count against the person who is invited.
	wantIndex(t, store, `code/CODE="m"`, "due/match/00000000000500/m=true", "guild/g/live/m=true", "guild/g/match/m=true", `live/c=["m"]`,
		`user/ann/live=["m"]`, "user/ann/match/m=true", "user/bob/invited/00000000000000/m=true", "user/bob/match/m=true")

	change(t, store, func(m *Match) {
		m.Phase, m.Code, m.Expires, m.Sides[1].Awaited = Live, "", 0, false
		m.Turns = []Turn{{Deadline: 400, Warn: 300}}
	})
	wantIndex(t, store, "due/match/00000000000300/m=true", "guild/g/live/m=true", "guild/g/match/m=true", `live/c=["m"]`,
		`user/ann/live=["m"]`, "user/ann/match/m=true", `user/bob/live=["m"]`, "user/bob/match/m=true")

	change(t, store, func(m *Match) { m.Phase, m.Turns, m.Expires, m.Wake = Over, nil, 9000, 0 })
	wantIndex(t, store, "due/match/00000000009000/m=true", "guild/g/match/m=true", "user/ann/match/m=true", "user/bob/match/m=true")
}

func TestWakeIsNeverLate(t *testing.T) {
	for name, set := range map[string]func(*Match, Instant){
		"next round": func(m *Match, at Instant) { m.NextRound = at },
		"expiry":     func(m *Match, at Instant) { m.Expires = at },
		"delivery":   func(m *Match, at Instant) { m.Deliver = at },
		"deadline":   func(m *Match, at Instant) { m.Turns[1].Deadline = at },
		"warning":    func(m *Match, at Instant) { m.Turns[1].Warn = at },
		"thinking":   func(m *Match, at Instant) { m.Turns[1].Think = at },
		"vote":       func(m *Match, at Instant) { m.Turns[1].Vote = &Vote{Closes: at} },
	} {
		t.Run(name, func(t *testing.T) {
			store := newStore(t)
			change(t, store, func(m *Match) { m.Turns = []Turn{{Deadline: 900}, {}} })
			change(t, store, func(m *Match) { set(m, 100) })
			wantIndex(t, store, "due/match/00000000000100/m=true")
			change(t, store, func(m *Match) { set(m, 200) })
			wantIndex(t, store, "due/match/00000000000100/m=true")
			change(t, store, func(m *Match) { m.Wake = 0 })
			wantIndex(t, store, "due/match/00000000000200/m=true")
		})
	}
}

func randomMatch(rng *rand.Rand) Match {
	pick := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
	m := Match{
		ID: "m", Phase: Phase(pick("invited", "live", "live", "over")), Creator: pick("ann", "bob"),
		Code: pick("", "X", "Y"), Daily: pick("", "", "", "2030-01-01"), Expires: Instant(rng.IntN(3)),
		Terms: Terms{Mode: []games.Mode{"", games.Watch}[rng.IntN(2)]},
	}
	for range 1 + rng.IntN(3) {
		side := Side{User: pick("", "ann", "bob", "cy"), Guild: pick("", "g", "h"), Awaited: rng.IntN(4) == 0, Left: rng.IntN(4) == 0}
		side.Voters = map[string]int{pick("ann", "dee", "eve"): 1}
		m.Sides = append(m.Sides, side)
		m.Boards = append(m.Boards, Board{Guild: side.Guild, Channel: pick("c", "d")})
	}
	return m
}

// Whatever a match was before, its index is as if it had been saved only once.
func TestIndexHasNoHistory(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	worn, fresh := newStore(t), newStore(t)
	for range 100 {
		next := randomMatch(rng)
		change(t, worn, func(m *Match) { *m = next })
		change(t, fresh, func(m *Match) { *m = next })
		wantDump(t, worn, dump(t, fresh)...)
		update(t, fresh, func(tx *Tx) { DeleteMatch(tx, "m", MatchKey("m").Get(tx).Entries()) })
		wantDump(t, fresh)
	}
}

func TestSetAsideKeepsTheText(t *testing.T) {
	store := newStore(t)
	putRaw(t, store, "match/m", `{"id":`)
	for range 2 {
		update(t, store, func(tx *Tx) { tx.SetAside("match/m") })
		wantDump(t, store, `damaged/m="{\"id\":"`)
	}
}

func TestMeetKeepsTheChosenName(t *testing.T) {
	store := newStore(t)
	update(t, store, func(tx *Tx) {
		member := Meet(tx, "", "1", "Ann", "ann")
		member.Chosen = "Ace"
		MemberKey("", "1").Put(tx, member)
	})
	update(t, store, func(tx *Tx) { Meet(tx, "", "1", "Anne", "anne") })
	wantDump(t, store, `guild/dm/member/1={"name":"Anne","username":"anne","chosen":"Ace"}`, "user/1/guild/dm=true")
}
