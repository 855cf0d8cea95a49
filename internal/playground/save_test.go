package playground_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/internal/playground/playtest"
)

func TestMessagesOutlastARestart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "messages")
	w := playtest.Start(t, playtest.Relaxed())
	if err := w.LoadMessages(path); err != nil {
		t.Fatal(err)
	}
	saved := make(chan error)
	go func() { saved <- w.SaveMessages(path) }()
	startBot(t, w)
	panel := w.Alex.Slash("panel").Public()
	w.Alex.Click(panel, "More")
	w.Alex.Click(panel, "Secret")
	w.Alex.Click(panel, "File")
	w.Alex.Slash("say " + w.Sam.Mention())
	w.General.DeleteMessage(w.Alex.Slash("say gone").Public().ID)
	want := w.General.Messages()
	w.Close()
	if err := <-saved; err != nil {
		t.Fatal(err)
	}

	w = playtest.Start(t, playtest.Relaxed())
	if err := w.LoadMessages(path); err != nil {
		t.Fatal(err)
	}
	want[len(want)-1].Pinged = nil // nobody is notified again
	if diff := cmp.Diff(want, w.General.Messages()); diff != "" {
		t.Error(diff)
	}
	startBot(t, w)
	w.Alex.Click(panel, "More").Public("Panel++")

	if err := os.WriteFile(path, []byte(`[{"id":`), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := w.LoadMessages(path); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("a damaged file gives %v", err)
	}
}
