package chess

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/corentings/chess/v2"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/chat/markup"
)

// brief is the game with an expert that searches little.
var brief = rules{work: 20_000}

func TestReview(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		grid, moves string
		page        int
		want        string
	}{
		{"", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7", 0, "⚫ Ben played **3… Nf6**. By estimate, that gave the game away"},
		{"", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7", 7, "engine's choice too"},
		{"", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7", 8, "[Result \"1-0\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n```"},
		{"", "e4 e5 Bc4 Nc6 Qf3 Qh4 g3 Nd4 Qxf7 Kd8 gxh4 resign", 11, "That missed a checkmate: **6. Qxf8#**"},
		{"", "d4 e5 Bd2 Bb4 Nc3 Bxc3 b2c3 resign", 8, "4. bxc3 1-0"},
		{`"grid":[0,0]`, "e4 d5 exd5 5 Qxd5 1 resign", 4, "⚪ Ada played **2. X5**"},
		{`"grid":[0,0]`, "e4 d5 exd5 5 Qxd5 1 resign", 7, "2. exd5 {X5} 2... Qxd5 {O1} 0-1"},
		{"", "resign", 1, "\n\n0-1\n"},
	} {
		final := stateOf(t, play(t, load(t, start, strings.Fields(c.grid)...), c.moves))
		if view, _ := brief.Review(t.Context(), final, c.page, newViewer()); !strings.Contains(view.Text, c.want) {
			t.Errorf("%s: page %d lacks %q:\n%s", c.moves, c.page, c.want, view.Text)
		}
	}
}

func TestALongGamePagesAsPGNThatTheLibraryReads(t *testing.T) {
	t.Parallel()
	s, rng := newState(1, false), rand.New(rand.NewPCG(2, 0))
	for !s.over() {
		s = s.play(s.Position.moves()[rng.IntN(len(s.Position.moves()))])
	}
	v := newViewer()
	v.Names = []string{markup.Escape("a_b"), markup.Escape("```\"] @all \\")}
	coached := 1 + len(strings.Fields(s.Moves))
	var pgn string
	for page, pages := coached, coached+1; page < pages; page++ {
		var view games.View
		view, pages = brief.Review(t.Context(), s, page, v)
		parts := strings.Split(view.Text, "```")
		if len(parts) != 3 || markup.Length(view.Text) > 1300 || pages < coached+2 {
			t.Fatalf("page %d of %d is not one short block of several:\n%s", page, pages, view.Text)
		}
		pgn += strings.TrimPrefix(parts[1], "pgn\n")
	}
	fenLock.Lock()
	defer fenLock.Unlock()
	read, err := chess.PGN(strings.NewReader(pgn))
	if err != nil {
		t.Fatalf("%v in:\n%s", err, pgn)
	}
	if game := chess.NewGame(read); game.FEN() != s.Position.fen || game.GetTagPair("Black") != "a_b" || game.GetTagPair("White") != "''''] @all /" {
		t.Errorf("the PGN leads to %s, not %s, or has other names:\n%s", game.FEN(), s.Position.fen, pgn)
	}
}
