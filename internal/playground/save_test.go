package playground_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"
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

func TestTheBotsThreadsOutlastARestart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "messages")
	w := playtest.Start(t, playtest.Relaxed())
	saved := make(chan error)
	go func() { saved <- w.SaveMessages(path) }()
	session := startBot(t, w)
	starter := w.Alex.Slash("say hello").Public()
	must(session.RequestWithBucketID("POST", discordgo.EndpointChannelMessageThread(w.General.ID, starter.ID), map[string]string{"name": "Round 1"}, ""))
	w.Alex.In(w.Channel(w.General.Threads()[0])).Slash("say inside").Public()
	must(session.RequestWithBucketID("PATCH", discordgo.EndpointChannel(starter.ID), map[string]bool{"archived": true}, ""))
	w.Close()
	if err := <-saved; err != nil {
		t.Fatal(err)
	}

	w = playtest.Start(t, playtest.Relaxed())
	if err := w.LoadMessages(path); err != nil {
		t.Fatal(err)
	}
	threads := w.General.Threads()
	if len(threads) != 1 || threads[0].Name() != "Round 1" || !threads[0].Archived() || len(threads[0].Messages()) != 1 {
		t.Errorf("the thread did not come back as it was; there are %d", len(threads))
	}
}
