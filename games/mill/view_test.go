package mill

import (
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/locale"
)

var viewer = games.Viewer{Printer: locale.Printer(""), Names: []string{"Ada", "Ben"}, Own: true}

// offers spells a view's live controls: a move as it is, and a draft with dots after it.
func offers(view games.View) string {
	var values []string
	for _, row := range view.Rows {
		for _, b := range row.Buttons {
			switch {
			case b.Disabled:
			case b.Action == games.Play:
				values = append(values, b.Value)
			case b.Action == games.Draft:
				values = append(values, b.Value+"…")
			}
		}
	}
	return strings.Join(values, " ")
}

func TestTapsAndTheirMarks(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		state                      state
		draft, offers, marks, says string
	}{
		{stepping(), "", "d1… g4… b6…", "d1 g4 b6", "Pick a man to step"},
		{stepping(), "a1", "d1… g4… b6…", "d1 g4 b6", "Pick a man to step"},
		{stepping(), "g4", "g4-g1x… g4-f4 g4-g7 .…", "g1 f4 g7", "the piece on **g4**"},
		{stepping(), "g4-g1x", "g4-g1xa4 g4-g1xf6 g4…", "a4 f6", "**g4-g1** closes a mill"},
		{played(t, "nine-men", "a1 b2 d1 b4"), "g1x", "g1xb2 g1xb4 .…", "b2 b4", "**g1** closes a mill"},
		{played(t, "check-lines", "1 2 3 4 5 6 7 8 9 10"), "", "5-11", "5", "Pick a man to step"},
		{played(t, "three-men", "1 2 6 3 8 7"), "1", ".… 1-2 1-3 1-4 1-5 6… 1-7 8…", "4 5", "the piece on **1**"},
		{played(t, "mojo", "1"), "", "1 2 3 4 5… 6 7 8 9", "", "or pick the pawn"},
		{played(t, "star", "1 2 3 4"), "", "1 2 3 4 5 6 7 8 9", "", "Place your star ⭐"},
	} {
		v := viewer
		v.Draft = c.draft
		p, view := c.state.Position, newRules().View(c.state, v)
		marks := p.Rules.list(p.drafted(c.draft).marked[offered], " ")
		if got := offers(view); got != c.offers || marks != c.marks || !strings.Contains(view.Text, c.says) {
			t.Errorf("the draft %q offers %q and marks %q, want %q, %q and the words %q in:\n%s", c.draft, got, marks, c.offers, c.marks, c.says, view.Text)
		}
	}
}

func TestARoundThatWasLeftOffersNothing(t *testing.T) {
	t.Parallel()
	s, err := newRules().Apply(stepping(), 0, games.Resign, nil)
	if err != nil {
		t.Fatal(err)
	}
	if view := newRules().View(s, viewer); len(view.Rows) > 0 || strings.Contains(view.Text, "(O)") || strings.Contains(view.Text, "Pick") {
		t.Errorf("it has %d rows, and shows:\n%s", len(view.Rows), view.Text)
	}
}

func TestTheBoardShowsAMillAndItsCatch(t *testing.T) {
	t.Parallel()
	s := play(t, stepping(), "g4-g1xf6")
	text := newRules().View(s, viewer).Text
	for _, want := range []string{"1 {O}------{O}------{O}", "-[·]\n", "->·<", "Men left: ⚪ 4, 🟥 4."} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
	v := viewer
	v.Pieces = map[string]string{}
	for _, piece := range pieces.all {
		v.Pieces[piece.Name] = "_"
	}
	for shape, piece := range pieces.tiles {
		v.Pieces[piece.Name] = [looks]string{resting: ".", moved: "m", inLine: "L", taken: "t", offered: "o"}[shape.look]
	}
	const want = "_________\n_LLLLLLL_\n_......._\n_..ooo.._\n_o.....m_\n_......._\n_.....t._\n_......._\n_________\n"
	if text := newRules().View(s, v).Text; !strings.HasPrefix(text, want) {
		t.Errorf("the tiles have these looks:\n%s\nwant:\n%s", text, want)
	}
}

func TestReviewFindsTheMistake(t *testing.T) {
	t.Parallel()
	view, pages := newRules().Review(t.Context(), played(t, "three-men", "5 1 2 3 8"), 0, viewer)
	if pages != 6 || view.Picture == nil || len(view.Rows) > 0 {
		t.Errorf("got %d pages and %d rows, want 6 with a picture and no rows", pages, len(view.Rows))
	}
	view, _ = newRules().Review(t.Context(), played(t, "three-men", "5 1 2 3 9 8"), 5, viewer)
	if !strings.Contains(view.Text, "**8**") || !strings.Contains(view.Text, "(8)") {
		t.Errorf("the missed win on 8 is not named and marked:\n%s", view.Text)
	}
}
