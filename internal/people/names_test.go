package people

import (
	"context"
	"path/filepath"
	"slices"
	"testing"

	"github.com/parlor/parlor/internal/chat"
	"github.com/parlor/parlor/internal/records"
	"github.com/parlor/parlor/storage"
)

func TestNamesTellPeopleApart(t *testing.T) {
	for _, c := range []struct{ a, b, chosenByB, wantA, wantB string }{
		{"Robin", "Sam", "", "Robin", "Sam"},
		{"Robin", "Robin", "", "Robin (ann)", "Robin (bob)"},
		{"Robin", "R0bіn 🎲", "", "Robin (ann)", "R0bіn 🎲 (bob)"},
		{"Robin", "Sam", "Robin", "Robin (ann)", "Robin (bob)"},
		{"Peg (bob)", "Sam", "Peg", "Peg (bob) (ann)", "Peg (bob)"},
		{"\u3164", "\u2800 \u200b\u0301", "", "ann", "bob"},
		{"\u3164", "Ann", "", "ann (ann)", "Ann (bob)"},
		{"Parlor", "ParIor Bot", "", "Parlor (ann)", "ParIor Bot (bob)"},
		{"Someone", "Parlor Fan", "", "Someone (ann)", "Parlor Fan"},
		{"🎲", "🎯", "", "🎲", "🎯"},
		{"🎲", "🎲\u3164", "", "🎲 (ann)", "🎲\u3164 (bob)"},
	} {
		a, b := records.Member{Name: c.a, Username: "ann"}, records.Member{Name: c.b, Username: "bob", Chosen: c.chosenByB}
		got := Names([]records.Member{a, b, {}, a}, records.Settings{}, "Parlor")
		if want := []string{c.wantA, c.wantB, "", c.wantA}; !slices.Equal(got, want) {
			t.Errorf("the names are %q, want %q", got, want)
		}
	}
	members := []records.Member{{Name: "Robin", Username: "ann"}, {Name: "Sam", Username: "bob", Chosen: "Robin"}}
	if got := Names(members, records.Settings{NoNames: true}, "Parlor"); !slices.Equal(got, []string{"Robin", "Sam"}) {
		t.Errorf("with chosen names off, the names are %q", got)
	}
}

// countingStore counts reads and commits.
type countingStore struct {
	storage.Store
	reads, commits int
}

func (s *countingStore) Get(ctx context.Context, key string) ([]byte, error) {
	s.reads++
	return s.Store.Get(ctx, key)
}

func (s *countingStore) Commit(ctx context.Context, writes []storage.Write) error {
	s.commits++
	return s.Store.Commit(ctx, writes)
}

func newDirectory(t *testing.T) (*Directory, *countingStore) {
	t.Helper()
	file, err := storage.OpenFile(filepath.Join(t.TempDir(), "parlor.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	store := &countingStore{Store: file}
	return &Directory{Store: store, BotName: "Parlor"}, store
}

func update(t *testing.T, d *Directory, change func(*records.Tx)) {
	t.Helper()
	if err := records.Update(t.Context(), d.Store, func(tx *records.Tx) error { change(tx); return nil }); err != nil {
		t.Fatal(err)
	}
}

func TestRefreshWritesOnlyAStoredMembersNewNames(t *testing.T) {
	d, store := newDirectory(t)
	update(t, d, func(tx *records.Tx) {
		records.MemberKey("9", "1").Put(tx, records.Member{Name: "Ann", Username: "ann", Chosen: "Peg"})
	})
	for i, step := range []struct {
		id, name       string
		reads, commits int
	}{{"2", "Stranger", 1, 0}, {"1", "Ann", 1, 0}, {"1", "Ann", 0, 0}, {"1", "Anne", 1, 1}, {"1", "Ann", 1, 1}} {
		store.reads, store.commits = 0, 0
		changed, err := d.Refresh(t.Context(), &chat.Interaction{GuildID: "9", User: chat.User{ID: step.id, Name: step.name, Username: "ann"}})
		if err != nil || changed != (step.commits > 0) || store.reads != step.reads || store.commits != step.commits {
			t.Errorf("step %d: changed is %v after %d reads and %d commits: %v", i, changed, store.reads, store.commits, err)
		}
	}
	update(t, d, func(tx *records.Tx) {
		if got := ReadNames(tx, "9", d.BotName, "1", "2"); !slices.Equal(got, []string{"Peg (ann)", ""}) {
			t.Errorf("the stored names are %q", got)
		}
	})
}
