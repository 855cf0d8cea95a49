package stats

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
)

// busyWorld has ann in every kind of match, at home and abroad.
func busyWorld(t *testing.T) (*world, []*records.Match) {
	w := newWorld(t)
	played := []*records.Match{w.beat(classic, "ann", "bob"), w.beat(cube, "cy", "ann"), w.finish(w.soloGame("ann", 6))}
	w.now = w.now.Add(40 * oneDay)
	played = append(played,
		w.beat(classic, "bob", "cy"), w.puzzle("ann", monday, 4), w.puzzle("bob", monday, 5),
		w.finish(w.match(classic, team(home, "general", games.Win, "bob"), team(abroad, "far", games.Loss, "ann"))))
	w.update(func(tx *records.Tx) { EnterDaily(tx, abroad, "ann", "hunt", day(monday)) })
	return w, played
}

func TestExpireLeavesNothingThatPointsAtAMatch(t *testing.T) {
	w, played := busyWorld(t)
	places := w.keysWith("/rank/")
	for _, m := range played {
		if len(w.keysWith(m.ID)) == 0 {
			t.Errorf("nothing points at %s", m.ID)
		}
		w.update(func(tx *records.Tx) { Expire(tx, m) })
		same(t, "pointing at "+m.ID, w.keysWith(m.ID), nil)
	}
	same(t, "daily places", w.keysWith("/daily/"), nil)
	same(t, "places", w.keysWith("/rank/"), places)
}

func TestEraseLeavesOnlyWhatIsNotStats(t *testing.T) {
	w, _ := busyWorld(t)
	w.update(func(tx *records.Tx) {
		for i := range records.Batch + 1 {
			Record(tx, w.match(classic, person("ann", games.Win), person(fmt.Sprint(i), games.Loss)), infos["lines"])
		}
	})
	bob := w.card(home, "bob", classic)
	w.must(Erase(t.Context(), w.store, "ann", w.now))
	same(t, "left", w.keysWith("ann/"), []string{"user/ann/guild/abroad", "user/ann/guild/home"})
	same(t, "elsewhere", slices.DeleteFunc(w.keysWith("/ann"), func(key string) bool { return strings.HasPrefix(key, "user/") }),
		[]string{"guild/home/member/ann"})
	same(t, "bob", w.card(home, "bob", classic), bob)
	w.checkPlaces()
}

func TestExportHasAPersonsOwnKeysInEveryServer(t *testing.T) {
	w, _ := busyWorld(t)
	entries, err := Export(t.Context(), w.store, "ann")
	w.must(err)
	var keys []string
	for _, e := range entries {
		keys = append(keys, e.Key)
	}
	same(t, "keys", keys, w.keysWith("/player/ann/"))
}

func TestResetPlayerStaysInItsServer(t *testing.T) {
	w, _ := busyWorld(t)
	kept := w.keysWith("guild/abroad/")
	w.must(ResetPlayer(t.Context(), w.store, home, "ann"))
	w.update(func(tx *records.Tx) { EnterDaily(tx, home, "ann", "hunt", day(monday)) })
	same(t, "at home", slices.DeleteFunc(w.keysWith("/ann"), func(key string) bool { return !strings.HasPrefix(key, "guild/home/") }),
		[]string{"guild/home/member/ann"})
	same(t, "abroad", w.keysWith("guild/abroad/"), kept)
	same(t, "streak", w.streak(monday).Current, 1)
	w.checkPlaces()
}

func TestResetLeaderboards(t *testing.T) {
	w, _ := busyWorld(t)
	w.update(func(tx *records.Tx) {
		for i := range records.Batch {
			Record(tx, w.match(classic, person("di", games.Win), person(fmt.Sprint(i), games.Loss)), infos["lines"])
		}
	})
	for _, c := range []struct{ game, variant, gone, kept string }{
		{"lines", "classic", "home/rank/lines/classic/", "home/rank/lines/cube/"},
		{"lines", "", "home/rank/lines/", "home/rank/hunt/"},
		{"", "", "home/rank/", "abroad/rank/"},
	} {
		w.must(ResetLeaderboards(t.Context(), w.store, home, Scope{c.game, c.variant}))
		same(t, c.gone, w.keysWith(c.gone), nil)
		if len(w.keysWith(c.kept)) == 0 {
			t.Errorf("%s went with %s", c.kept, c.gone)
		}
		w.checkPlaces()
	}
	same(t, "rating afterwards", w.beat(classic, "ann", "bob").Sides[0].Rating.Before, 1500)
	same(t, "wins", w.card(home, "ann", classic).Peers.Won, 2)
}

func TestDepartLeavesNothingOutsideTheServersPrefix(t *testing.T) {
	w, _ := busyWorld(t)
	w.update(func(tx *records.Tx) { records.Meet(tx, abroad, "idle", "Idle", "idle") })
	w.must(Depart(t.Context(), w.store, abroad))
	outside := slices.DeleteFunc(w.keysWith(abroad), func(key string) bool { return strings.HasPrefix(key, records.GuildPrefix(abroad)) })
	same(t, "outside", strings.Join(outside, " "), "")
	same(t, "home", w.ranking(home, classic, Channels, AllTime), []string{"1 general"})
}
