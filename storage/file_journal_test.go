package storage

import (
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"
)

// commitBusily makes a commit as the writer does under load.
func commitBusily(t *testing.T, s *fileStore, writes ...Write) {
	t.Helper()
	c := &commit{ctx: t.Context(), writes: writes}
	must(t, s.writeGroup([]*commit{c}, true))
	must(t, c.err)
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// afterACrash opens a file and a journal as a crash would have left them.
func afterACrash(t *testing.T, file, journal []byte) *fileStore {
	t.Helper()
	path := tempPath(t)
	must(t, os.WriteFile(path, file, 0o600))
	must(t, os.WriteFile(path+journalSuffix, journal, 0o600))
	return openFile(t, path)
}

func TestAJournalCutAnywhereGivesWholeCommits(t *testing.T) {
	t.Parallel()
	s := openFile(t, tempPath(t))
	commitAll(t, s, swap("a", "", "1"), swap("b", "", "1"))
	file := readFile(t, s.path)
	states, ends := []map[string]string{contents(t, s)}, []int64{0}
	for _, writes := range [][]Write{
		{swap("a", "1", "2"), swap("c", "", "2")},
		{swap("b", "1", ""), swap("c", "2", "")},
		{swap("b", "", "3")},
	} {
		commitBusily(t, s, writes...)
		states, ends = append(states, contents(t, s)), append(ends, s.journal.end)
	}
	wantUntouched(t, s.path, file)
	journal, whole := readFile(t, s.path+journalSuffix), 0
	for cut := range len(journal) + 1 {
		if whole+1 < len(ends) && int64(cut) == ends[whole+1] {
			whole++
		}
		wantContents(t, afterACrash(t, file, journal[:cut]), states[whole])
	}
	if whole != 3 || !maps.Equal(states[3], map[string]string{"a": "2", "b": "3"}) {
		t.Errorf("%d commits lead to %v", whole, states[whole])
	}
	journal[ends[1]+recordHeader+1] ^= 1
	wantContents(t, afterACrash(t, file, journal), states[1])
}

func TestAJournalCountsOnlyBesideItsOwnFile(t *testing.T) {
	t.Parallel()
	s, other := openFile(t, tempPath(t)), openFile(t, tempPath(t))
	earlier := readFile(t, s.path)
	commitAll(t, s, swap("a", "", "1"))
	must(t, s.checkpoint())
	commitBusily(t, s, swap("a", "1", "2"))
	journal := readFile(t, s.path+journalSuffix)
	must(t, s.writeGroup([]*commit{{ctx: t.Context(), writes: []Write{swap("a", "2", "3")}}}, false))

	wantContents(t, afterACrash(t, earlier, journal), map[string]string{})
	wantContents(t, afterACrash(t, readFile(t, other.path), journal), map[string]string{})
	wantContents(t, afterACrash(t, readFile(t, s.path), journal), map[string]string{"a": "3"})
}

func TestTheJournalIsBoundedAndGoesAtTheEnd(t *testing.T) {
	t.Parallel()
	s, want := openFile(t, tempPath(t)), map[string]string{}
	for i := range 35 {
		want[numberedKey(i)] = fmt.Sprint(i, strings.Repeat("v", journalSize/10))
		commitBusily(t, s, swap(numberedKey(i), "", want[numberedKey(i)]))
	}
	journal := readFile(t, s.path+journalSuffix)
	if len(journal) > journalSize || s.journaled.len() == 0 {
		t.Errorf("the journal has %d bytes, and %d keys", len(journal), s.journaled.len())
	}
	// Records of earlier fillings lie beyond the latest.
	wantContents(t, afterACrash(t, readFile(t, s.path), journal), want)
	must(t, s.Close())
	if _, err := os.Stat(s.path + journalSuffix); !os.IsNotExist(err) {
		t.Errorf("the journal is still there (%v)", err)
	}
	wantContents(t, openFile(t, s.path), want)
}
