package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlor/parlor/games/connect4/internal/solver"
)

// root is a middle game whose lines are quick to solve.
const root = "42212227711661"

func write(t *testing.T, path string) (text string, searched int64) {
	t.Helper()
	m := maker{prover: solver.New(4), easyWork: 20_000}
	if err := m.write(path, root); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(path + ".journal"); err == nil {
		t.Error("the journal outlives the run")
	}
	return string(data), m.prover.Searched()
}

func TestBookIsProvenAndResumed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "book.txt")
	text, searched := write(t, path)
	book, err := solver.ReadBook(text)
	if err != nil || len(book) < 3 || searched == 0 {
		t.Fatalf("got %q after %d positions: %v", text, searched, err)
	}
	judge := solver.New(4)
	for line := range strings.FieldsSeq(text) {
		moves, _, _ := strings.Cut(line, ":")
		p, _ := solver.Parse(moves)
		choice, _ := book.Find(p)
		before, _ := judge.Score(t.Context(), p, 1<<60)
		after, _ := judge.Score(t.Context(), p.Play(choice.Column), 1<<60)
		if int(choice.Value) != max(-1, min(1, before)) || int(choice.Value) != max(-1, min(1, -after)) {
			t.Errorf("%s scores %d, and %d after its move", line, before, -after)
		}
	}
	if err := os.WriteFile(path+".journal", []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	if again, searched := write(t, path); again != text || searched != 0 {
		t.Errorf("with its answers in the journal, a run searched %d positions and wrote:\n%s", searched, again)
	}
}
