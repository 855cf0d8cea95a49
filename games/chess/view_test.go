package chess

import (
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
)

func labels(view games.View) string {
	var all []string
	for _, row := range view.Rows {
		for _, b := range row.Buttons {
			all = append(all, b.Label)
		}
	}
	return strings.Join(all, " ")
}

func TestAPromotionTakesThreeTaps(t *testing.T) {
	t.Parallel()
	r, v := load(t, promotes), newViewer()
	for _, c := range []struct{ draft, labels, text string }{
		{"", "King e1 Bishop e6 Pawn b7 Type a move", "Pick a piece"},
		{"b7", "b8 ×c8 Type a move Back", "8  . (.)(r) .  .  .  .  k \n7  . [P] ."},
		{"b7c8", "Queen Rook Bishop Knight Type a move Back", "8  .  . (r)"},
		{"h8", "King e1 Bishop e6 Pawn b7 Type a move", "Pick a piece"},
	} {
		v.Draft = c.draft
		if view := r.View(v); labels(view) != c.labels || !strings.Contains(view.Text, c.text) {
			t.Errorf("after %q, got %q, want %q and %q in:\n%s", c.draft, labels(view), c.labels, c.text, view.Text)
		}
	}
}

func TestBoardIsTurnedForBlack(t *testing.T) {
	t.Parallel()
	r, v := play(t, load(t, start), "e4 f5 exf5 a6 Qh5"), newViewer()
	for seat, want := range map[games.Seat]string{
		games.NoSeat: "```\n8  r  n  b  q !k! b  n  r \n",
		0:            "1  R  N  B [.] K  B  N  R \n   a  b",
		1:            "```\n1  R  N  B  K [.] B  N  R \n",
	} {
		v.Seat = seat
		if text := r.View(v).Text; !strings.Contains(text, want) || !strings.Contains(text, "⚪ **Ada** `KQRBNP` p +1\n⚫ **Ben** `kqrbnp`") {
			t.Errorf("seat %d does not see %q and the capture:\n%s", seat, want, text)
		}
	}
}

func TestDrawnBoard(t *testing.T) {
	t.Parallel()
	v := newViewer()
	v.Pieces, v.Draft = map[string]string{}, "e6"
	for _, piece := range pieces.all {
		v.Pieces[piece.Name] = "<" + piece.Name + ">"
	}
	text := load(t, promotes, `"taken":"ppq"`).View(v).Text
	for _, want := range []string{
		"<label 8><tile  1 0><tile  0 0><tile r 1 2>", "<tile B 1 1>", "<label 1><tile  0 0>", "<label ><label a>", "<K> **Ada** <q><p>²\n<k> **Ben** +1",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}
