package tictactoe

import (
	"context"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
)

func viewer() games.Viewer {
	return games.Viewer{Printer: message.NewPrinter(language.English), Seat: games.NoSeat, Names: []string{"Ada", "Ben", "Cy", "Di"}}
}

func TestReview(t *testing.T) {
	for _, c := range []struct {
		variant, moves string
		page           int
		want           string
	}{
		{"classic", "1 2 5 9 7 3 4", 0, "Move 2: ⭕ played **2**. That threw away a draw: **5** would have held it."},
		{"classic", "1 2 5 9 7 3 4", 2, "**Move 2 of 7:** ⭕ Ben played **2**.\n❌🅾️3️⃣\n4️⃣⭐6️⃣"},
		{"classic", "1 2 5 9 7 3 4", 3, "With best play from here, ❌ wins."},
		{"classic", "1 4 2 5 9 6", 5, "That turned a win into a loss: **3** would have won."},
		{"classic", "5 1 9 3 2 8 4 6 7", 0, "No move threw away a win or a draw."},
		{"misere", "1 5 2 9 3", 1, "That threw away a draw: **5** would have held it."},
		{"fifteen", "2 7 5 8 4 6 9", 2, "**5** would have held it."},
		{"four-grids", "a 5 1 9 3 2 8 4 6 7 d 1 4 2 5 9 6", 16, "That turned a win into a loss: **3** would have won."},
		{"morris", "1 4 2 5 9 6", 5, "That turned a win into a loss: **3** would have won."},
		{"4x4", "a1 a2 b1 b2 c1 c2 d1", 6, "That threw away a draw: **d1** would have held it."},
		{"cube", "1a1 2b2", 1, "That turned a win into a loss: **2b2** would have won."},
		{"nine-board", "1-2 2-1 1-3 3-1 1-1", 4, "By estimate, that gave the game away"},
		{"gomoku", "h8 a1 i8 a3 j8 a5 k8 g8 l8", 6, "By estimate, that gave the game away"},
		{"gomoku", "h8 a1 i8 a3 j8 a5 k8 g8 l8", 7, "With best play from here, ❌ wins."},
		{"quantum", "1-4 4-2 2-5 5-3 3-6 6-1 6", 6, "With best play from here, ❌ wins."},
		{"y", "2 5", 1, "That turned a win into a loss: **5** would have won."},
		{"5x5-five", "a1 a2 b1 b2 c1 c2 d1 d2 e1", 8, "That threw away a draw: **e1** would have held it."},
		{"gemedet", "2b5 1a1 3c5 1a3 4d5 1a5 5e5 1a7 6f5 1a9 7g5", 10, "**7g5** looks stronger"},
		{"endless", "0,0 0,4 1,0 2,4 2,0 4,4 3,0 4,0 -1,0", 6, "By estimate, that gave the game away"},
		{"ultimate", "5-5", 1, "By estimate, it is still open."},
		{"ultimate", "", 0, "before its first move"},
	} {
		s := begin(c.variant, 2)
		thrifty := *s.Variant
		thrifty.work = min(thrifty.work, 50_000)
		s.Variant = &thrifty
		if s = then(t, s, c.moves); !s.Over {
			s = s.without(0)
		}
		view, pages := rules{}.Review(t.Context(), s, c.page, viewer())
		if pages != 1+len(strings.Fields(c.moves)) || !strings.Contains(view.Text, c.want) {
			t.Errorf("%s %q, page %d of %d, lacks %q:\n%s", c.variant, c.moves, c.page, pages, c.want, view.Text)
		}
	}
}

func TestReviewWithNoTimeSaysSo(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s := then(t, begin("5x5", 2), "c3 a1 b3 a2 d3 a3 e3")
	if view, _ := (rules{}).Review(ctx, s, 1, viewer()); !strings.Contains(view.Text, "ran out of time") || strings.Contains(view.Text, "From here") {
		t.Errorf("got:\n%s", view.Text)
	}
}

func TestReviewOfALogThatNoLongerPlays(t *testing.T) {
	s := then(t, begin("classic", 2), "1 4 2 5 3")
	for _, s.Log = range []string{"1 1", "1 4 2 5 9", "1 4 2 5 3 9", "z"} {
		if view, pages := (rules{}).Review(t.Context(), s, 3, viewer()); pages != 1 || !strings.HasPrefix(view.Text, "❎❎❎") {
			t.Errorf("the log %q gives %d pages:\n%s", s.Log, pages, view.Text)
		}
	}
}
