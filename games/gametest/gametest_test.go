package gametest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/parlor/parlor/games"
)

func TestSoundGamePasses(t *testing.T) {
	game := games.New(toy{})
	Run(t, game, games.Request{Contest: true, Level: games.Easy})
	Golden(t, game, games.Request{Contest: true}, "testdata/toy.txt")
}

func firstBreach(game games.Game) error {
	return attempt(func() {
		for _, s := range survey(game, nil) {
			if err := s.check(); err != nil {
				failf("%v", err)
			}
		}
	})
}

func TestFaultsAreCaught(t *testing.T) {
	for fault, want := range map[string]string{
		"id":                  "Info.ID",
		"long help":           "help page",
		"no upgrader":         "not an Upgrader",
		"host's option":       `"pace" appears twice`,
		"no poor score":       "PoorScore",
		"no variant":          "a bare command",
		"drifting plan":       "another plan",
		"global chance":       "equal seeds",
		"unsaved field":       "saved and loaded",
		"example":             "example",
		"unstable move":       "unchanged",
		"plain error":         "not a Refusal",
		"unquoted":            "games.Quote",
		"no timeout":          "!timeout by the seat 0 is refused",
		"winning forfeit":     "does not lose",
		"panic":               "panicked",
		"trusting":            "takes the junk",
		"mutation":            "changed a state",
		"shared append":       "share memory",
		"endless":             "has not ended",
		"moving secret":       "the secret changed",
		"open secret":         "still holds the secret",
		"trace of the secret": "redact to different bytes",
		"open move":           "the hidden move",
		"long text":           "over 1300",
		"heavy text":          "over 160",
		"echo":                "draft",
		"garbled":             "garbled",
		"picture":             "draws nothing",
		"menu":                "is in a menu",
		"missing button":      "no button, menu or form",
		"no way in":           "Seat:-1",
		"emoji":               "fully qualified",
		"wide row":            "a row has 6",
		"five rows":           "too many rows",
		"slow":                "ignored the end of its context",
		"illegal easy":        `"44"`,
		"spoiler":             "gives the secret",
		"review with rows":    "no rows",
		"memory in place":     "Learn changed",
	} {
		t.Run(fault, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				if err := firstBreach(games.New(toy{fault})); err == nil || !strings.Contains(err.Error(), want) {
					t.Errorf("got %.300v, want a breach with %q", err, want)
				}
			})
		})
	}
}

func TestGoldenFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "golden.txt")
	check := func(text string) error { return attempt(func() { compare(text, path) }) }
	t.Setenv(updateVariable, "")
	if err := check("a\n"); err == nil || !strings.Contains(err.Error(), updateVariable) {
		t.Errorf("a missing file gives %v, want advice", err)
	}
	t.Setenv(updateVariable, "1")
	if err := check("a\n"); err != nil {
		t.Fatal(err)
	}
	t.Setenv(updateVariable, "")
	if check("b\n") == nil {
		t.Error("a changed transcript passes")
	}
	if err := os.WriteFile(path, []byte("a\r\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := check("a\n"); err != nil {
		t.Errorf("Windows line ends fail: %v", err)
	}
}

func TestButtonEmoji(t *testing.T) {
	for _, good := range strings.Fields("⬅️ ➡️ ↗️ ▶️ ♟️ 7️⃣ 🔟 ✅ ❌ ⭕ 🔴 🟡 🟤 🎲 ⭐ 🌸 💎 ⚫ ⬛ ⏩ 🏳️ 🗺️ ⌨️ ❓ ➕ 🔶 🆗") {
		if !isButtonEmoji(good) {
			t.Errorf("%+q is refused", good)
		}
	}
	for _, bad := range append(strings.Fields("⬅ ♟ 🏳 7 7⃣ x ✓ ✕ ★ ← ● ♔ ⚀ ┼ 漢 :x: ❌❌ ✓\ufe0f ⭐\ufe0f 🪡 🇫"), "") {
		if isButtonEmoji(bad) {
			t.Errorf("%+q is taken", bad)
		}
	}
}
