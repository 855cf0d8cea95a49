package hub

import (
	"bytes"
	"image"
	"image/png"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/connect4"
	"github.com/parlor/parlor/games/mastermind"
	"github.com/parlor/parlor/games/needle"
	"github.com/parlor/parlor/games/tictactoe"
	"github.com/parlor/parlor/internal/match/catalog"
	"github.com/parlor/parlor/internal/testing/dicegame"
	"github.com/parlor/parlor/internal/ui/board"
)

type faulty struct{ games.Game }

func (faulty) Start(games.Setup, *rand.Rand) games.Round { panic("no start") }

// PARLOR_TEST_SHOTS names a folder for the pictures.
func TestEveryVariantHasACover(t *testing.T) {
	var log bytes.Buffer
	all := catalog.Catalog{tictactoe.New(), mastermind.New(), needle.New(), connect4.New(), dicegame.New()}
	a := New(&board.Artist{Catalog: all}, Links{}, slog.New(slog.NewTextHandler(&log, nil)))
	for value, draw := range a.covers {
		picture, err := png.Decode(bytes.NewReader(draw()))
		if err != nil || picture.Bounds() != image.Rect(0, 0, coverSize, coverSize) || len(draw()) > 64<<10 {
			t.Errorf("the cover of %s takes %d bytes: %v", value, len(draw()), err)
		}
		if folder := os.Getenv("PARLOR_TEST_SHOTS"); folder != "" {
			if err := os.WriteFile(filepath.Join(folder, "cover-"+strings.ReplaceAll(value, "/", "-")+".png"), draw(), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	if log.Len() > 0 {
		t.Errorf("the log has\n%s", &log)
	}
}

func TestAFaultyGameGetsAnEmblem(t *testing.T) {
	var log bytes.Buffer
	a := New(&board.Artist{Catalog: catalog.Catalog{faulty{needle.New()}}}, Links{}, slog.New(slog.NewTextHandler(&log, nil)))
	if _, err := png.Decode(bytes.NewReader(a.covers["needle/standard"]())); err != nil || !strings.Contains(log.String(), "no start") {
		t.Errorf("the cover gives %v, and the log has %q", err, &log)
	}
}

func TestABoardIsFoundAmongWords(t *testing.T) {
	text := strings.NewReplacer("X", "<:piece:1>", "O", "<:piece:2>").Replace("X against O\nXOX 3\nOOX 2\n`1` XXO\nlast move: X")
	if got, want := inText(text), (grid{{0, 1, 0}, {1, 1, 0}, {0, 0, 1}}); !reflect.DeepEqual(got, want) {
		t.Errorf("the board is %v", got)
	}
}
