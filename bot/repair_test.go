package bot

import (
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

// playedStore returns the store of a bot that has stopped with matches in every phase.
func playedStore(t *testing.T) storage.Store {
	s := open(t)
	s.settled(alternate(s.Alex, s.Sam, s.challenge(s.Alex, s.Sam), 1, 4, 2, 5, 3))
	s.settled(s.challenge(s.Riley, s.Jordan))
	s.Alex.Slash("connect4 opponent:Sam").Public()
	s.Kai.Slash("mastermind role:watch").Public()
	s.stop()
	store, err := records.Open(t.Context(), s.bot.cfg.Storage)
	must(t, err)
	t.Cleanup(func() { must(t, store.Close()) })
	return store
}

func storeContents(t *testing.T, store storage.Store) map[string]string {
	t.Helper()
	all := map[string]string{}
	for e, err := range store.Snapshot(t.Context()) {
		must(t, err)
		all[e.Key] = string(e.Value)
	}
	return all
}

func putText(t *testing.T, store storage.Store, key, text string) {
	t.Helper()
	old, err := store.Get(t.Context(), key)
	must(t, err)
	must(t, store.Commit(t.Context(), []storage.Write{{Key: key, Old: old, New: []byte(text)}}))
}

func TestRepairLeavesASoundStoreAlone(t *testing.T) {
	store := playedStore(t)
	want := storeContents(t, store)
	report, err := records.Repair(t.Context(), store)
	if diff := cmp.Diff(want, storeContents(t, store)); err != nil || report != (records.Report{Checked: len(want)}) || diff != "" {
		t.Errorf("got %+v, %v, and the store changed by:\n%s", report, err, diff)
	}
}

func TestRepairRebuildsEveryIndexOfMatches(t *testing.T) {
	store := playedStore(t)
	want := storeContents(t, store)
	damage := map[string]string{
		"match/cut": `{"id":`, "match/null": "null", "due/match/soon/x": "true", "due/chore/1": "true",
		"guild/9/settings": `{"channels":7}`, "user/9/profile": "\"\xff\"", "newer/kind": "{",
	}
	for key := range want {
		if strings.HasPrefix(key, "due/match/") || strings.Contains(key, "/live") || strings.Contains(key, "/match/") || strings.HasSuffix(key, "/shows") {
			damage[key] = "{"
		}
	}
	stale := map[string]string{"live/9": `["cut","gone"]`, "code/ABC": `"gone"`, "user/9/match/cut": "true", "due/match/00000000000001/gone": "true"}
	for key, text := range damage {
		putText(t, store, key, text)
	}
	for key, text := range stale {
		putText(t, store, key, text)
	}

	report, err := records.Repair(t.Context(), store)
	must(t, err)
	got := storeContents(t, store)
	all := len(got)
	maps.DeleteFunc(got, func(key, _ string) bool { return strings.HasPrefix(key, "damaged/") })
	if report.SetAside != len(damage) || all-len(got) != len(damage) || report.Reindexed < len(stale) {
		t.Errorf("got %+v and %d copies, for %d damaged records", report, all-len(got), len(damage))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// An index that Repair does not know would keep its entries for a match that is gone.
func TestRepairRemovesEveryTraceOfALostLiveMatch(t *testing.T) {
	store := playedStore(t)
	var lost []string
	for key, text := range storeContents(t, store) {
		if id, ok := strings.CutPrefix(key, "match/"); ok && !strings.Contains(text, `"phase":"over"`) {
			putText(t, store, key, "{")
			lost = append(lost, id)
		}
	}
	report, err := records.Repair(t.Context(), store)
	if err != nil || report.SetAside != 3 {
		t.Fatalf("got %+v, %v", report, err)
	}
	for key, text := range storeContents(t, store) {
		for _, id := range lost {
			if key != "damaged/"+id && !strings.HasSuffix(key, "/current") && strings.Contains(key+text, id) {
				t.Errorf("%s still holds %s", key, text)
			}
		}
	}
}
