package stats

import (
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/records"
)

const annsCard = "guild/home/player/ann/card/lines/classic"

var damagedCards = []string{
	`{"peers":`, `[1]`, `{"rating":{"value":1500,"deviation":90,"volatility":0.06,"trend":[]}}`,
	`{"rating":{"trend":[[0,1,1500],[1,1,1600]]}}`, `{"standings":{"solo":{"all":{"span":"all"}}}}`,
}

func TestADamagedCardLeavesTheLeaderboardWhole(t *testing.T) {
	for _, text := range damagedCards {
		w := newWorld(t)
		w.beat(classic, "ann", "bob")
		w.finish(w.match(classic, person("cy", games.Draw), person("di", games.Draw)))
		w.putRaw(annsCard, text)
		w.putRaw("guild/home/rank/lines/classic/players/all/!/x", "true")
		same(t, text, w.ranking(home, classic, Players, AllTime), []string{"1 cy", "1 di", "3 bob"})
		bob := read(w, func(tx *records.Tx) Row {
			row, _ := Leaderboard{home, classic, Players, AllTime, w.now}.Find(tx, "bob")
			return row
		})
		same(t, "bob's own rank", bob.Rank, 3)
		same(t, "ann starts afresh", w.beat(classic, "bob", "ann").Sides[1].Rating.Before, 1500)
		same(t, "her old place is not listed", w.ranking(home, classic, Players, Week), []string{"1 bob", "2 cy", "2 di", "4 ann"})
	}
}

func TestDamageDoesNotStopADeletion(t *testing.T) {
	sample, _ := busyWorld(t)
	for _, key := range sample.keysWith("/ann/") {
		if strings.HasPrefix(key, records.Memberships("ann")) {
			continue
		}
		for _, noticed := range []bool{false, true} {
			w, _ := busyWorld(t)
			w.putRaw(key, "{")
			if noticed {
				read(w, records.Key[bool](key).Get)
			}
			w.must(Erase(t.Context(), w.store, "ann", w.now))
			w.must(records.DeleteSetAside(t.Context(), w.store, "ann"))
			same(t, "left after damage to "+key, w.keysWith("/ann"), []string{"guild/home/member/ann", "user/ann/guild/abroad", "user/ann/guild/home"})
		}
	}
}

func (w *world) repair() int {
	mended, err := Repair(w.Context(), w.store)
	w.must(err)
	return mended
}

func TestRepairRebuildsTheIndexes(t *testing.T) {
	w, _ := busyWorld(t)
	w.must(ResetPlayer(t.Context(), w.store, home, "bob"))
	whole := w.keysWith("/")
	same(t, "mended in a sound store", w.repair(), 0)

	lost := slices.Concat(w.keysWith("/rank/"), w.keysWith("/daily/"),
		[]string{"user/ann/guild/abroad", "guild/home/player/cy/vs/ann", "guild/abroad/channel/far/vs/general"})
	stray := []string{"guild/home/rank/lines/classic/players/all/00000001/ann", "guild/home/rank/x", "guild/home/daily/hunt/x/1/ann", "guild/home/player/ann/log/1/gone"}
	w.update(func(tx *records.Tx) {
		for _, key := range lost {
			tx.Delete(key)
		}
		for _, key := range stray {
			records.Key[string](key).Put(tx, "lines/classic")
		}
	})
	same(t, "mended", w.repair(), len(lost)+len(stray))
	same(t, "keys", w.keysWith("/"), whole)
	same(t, "cy against ann", read(w, func(tx *records.Tx) Tally { return HeadToHead(tx, home, "cy", "ann")[cube] }), Tally{Won: 1})
	same(t, "mended again", w.repair(), 0)
}

func TestRepairSetsDamagedCardsAside(t *testing.T) {
	for _, text := range damagedCards {
		w := newWorld(t)
		w.beat(classic, "ann", "bob")
		w.putRaw(annsCard, text)
		same(t, "places removed, and the overall card", w.repair(), 3+1)
		same(t, "the card", w.keysWith(annsCard), []string{"damaged/" + annsCard})
	}
}
