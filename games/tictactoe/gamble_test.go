package tictactoe

import (
	"math"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/tictactoe/internal/lines"
)

// thenShots makes shots as the log spells them.
func thenShots(t *testing.T, s state, log string) state {
	t.Helper()
	for _, sh := range shots(state{Log: log}) {
		var err error
		if s, err = s.after(sh.number()); err != nil {
			t.Fatalf("%+v after %q: %v", sh, s.Log, err)
		}
	}
	return s
}

// likelihoods has the chance of each shot that may come of an aim, worked out from the rules as written.
func likelihoods(s state, aim int) map[shot]float64 {
	all := map[shot]float64{}
	if s.Variant.id == "tactic" {
		free := lines.Free(s.Cells[:9])
		for _, cell := range free {
			all[shot{aim, cell, lines.Marks[s.Turn]}] = 1. / 3 / float64(len(free)-1)
		}
		all[shot{aim, aim, lines.Marks[s.Turn]}] = 2. / 3
		if len(free) == 1 {
			all[shot{aim, aim, lines.Marks[s.Turn]}] = 1
		}
		return all
	}
	var neighbours []int
	for cell := range 9 {
		if x, y := cell%3-aim%3, cell/3-aim/3; x*x+y*y == 1 {
			neighbours = append(neighbours, cell)
		}
	}
	all[shot{aim: aim, hit: none}] = .1
	for _, mark := range []byte("XO.") {
		all[shot{aim, aim, mark}] = .6 / 3
		for _, cell := range neighbours {
			all[shot{aim, cell, mark}] = .3 / 3 / float64(len(neighbours))
		}
	}
	return all
}

func TestShotsFallAsTheRulesSay(t *testing.T) {
	t.Parallel()
	const tries = 10_000
	for _, s := range []state{begin("toss", 2), thenShots(t, begin("tactic", 2), "1:1X 2:9O 3:3X")} {
		g, rng := s.Variant.form.(gamble), seeded(1)
		for aim := range g.aims(s).Each() {
			seen, want := map[shot]float64{}, likelihoods(s, aim)
			for range tries {
				seen[numberedShot(g.roll(s, aim, rng))] += 1. / tries
			}
			for sh, share := range seen {
				if p := want[sh]; len(seen) != len(want) || math.Abs(share-p) > 4*math.Sqrt(p*(1-p)/tries) {
					t.Errorf("%s: %+v is one of %d shots and has the share %.3f, want %d and %.3f", s.Variant.id, sh, len(seen), share, len(want), p)
				}
			}
		}
	}
}

// TestChancesFollowFromTheRules checks, all through some games, that an aim's chance is the
// mean of what each shot leads to.
func TestChancesFollowFromTheRules(t *testing.T) {
	t.Parallel()
	const tie = "1:1X 2:2O 3:3X 5:5O 4:4X 6:6O 8:8X 7:7O 9:9X 1:1O 2:2X 3:3O 5:5X 4:4O 6:6X 8:8O 7:7X 9:9O "
	for _, s := range []state{
		begin("toss", 2), thenShots(t, begin("toss", 2), "1:1X 5:5O 2:2X "+strings.Repeat("5: ", 53)),
		begin("tactic", 2), thenShots(t, begin("tactic", 2), strings.Repeat(tie, 6)),
	} {
		for g, rng := s.Variant.form.(gamble), seeded(2); !s.Over; {
			aim, want := g.aims(s).Draw(rng), 0.0
			for sh, p := range likelihoods(s, aim) {
				switch next, _ := s.after(sh.number()); {
				case !next.Over:
					want += p * (1 - g.chances(next).Highest(g.aims(next)))
				case next.drawn():
					want += p / 2
				case next.Winner == s.Turn:
					want += p
				}
			}
			if got := g.chances(s)[aim]; math.Abs(got-want) > 1e-6 {
				t.Fatalf("%s after %q: aiming at %s gives %f, want %f", s.Variant.id, s.Log, digit(aim), got, want)
			}
			s = then(t, s, digit(aim))
		}
	}
}

func TestTossEndings(t *testing.T) {
	wantOutcomes(t, thenShots(t, begin("toss", 2), "1:1O 2:2O 6:3O"), games.Loss, games.Win)
	late := thenShots(t, begin("toss", 2), "1:1X 2:2X "+strings.Repeat("5: ", 57))
	wantOutcomes(t, thenShots(t, late, "3:3O"), games.Draw, games.Draw)
	wantOutcomes(t, thenShots(t, late, "3:3X"), games.Win, games.Loss)
}

func TestTacticEndings(t *testing.T) {
	const (
		// In each of these X starts the grid, and starts the next.
		ballForO = "1:1X 4:4O 2:2X 5:5O 9:9X 6:6O "
		twoTies  = "1:1X 2:2O 3:3X 5:5O 4:4X 6:6O 8:8X 7:7O 9:9X 1:1O 2:2X 3:3O 5:5X 4:4O 6:6X 8:8O 7:7X 9:9O "
	)
	start := begin("tactic", 2)
	wantOutcomes(t, thenShots(t, start, strings.Repeat(ballForO, 5)), games.Loss, games.Win)
	wantOutcomes(t, thenShots(t, start, ballForO+strings.Repeat(twoTies, 7)), games.Loss, games.Win)
	wantOutcomes(t, thenShots(t, start, strings.Repeat(twoTies, 7)+twoTies[:len(twoTies)/2]), games.Draw, games.Draw)
	if _, err := submit(thenShots(t, start, "1:5X"), "5"); err == nil || !strings.Contains(err.Error(), "**5** is already taken") {
		t.Errorf("a roll at a taken cell gives %v", err)
	}
}

func TestBoardsTellOfBothShots(t *testing.T) {
	for _, c := range []struct{ variant, log, want string }{
		{"toss", "5:5X 1: 9:6.", "⭕ threw at **1**, and missed the board.\n❌ threw at 9 but hit **6**, which came up blank."},
		{"tactic", "1:1X 4:4O 2:2X 5:5O 9:3X 5:5O", "❎❎❎\n⭕⭕⬜\n⬜⬜⬜\n❌ earned a ball in grid 1.\n❌ rolled at 9, but landed in **3**.\n⭕ rolled at **5**, and landed there.\n❌ 🟡▫️"},
	} {
		if text := (rules{}).View(thenShots(t, begin(c.variant, 2), c.log), viewer()).Text; !strings.Contains(text, c.want) {
			t.Errorf("%s after %s:\n%s", c.variant, c.log, text)
		}
	}
}

func TestReviewJudgesTheAimAndNotTheLuck(t *testing.T) {
	s := thenShots(t, begin("toss", 2), "1:1X 2:2X 7: 1: 3:3X")
	for page, want := range map[int]string{0: "**The costliest aim**, at move 3:\n❌❌⭐", 3: "where **3** would have given", 5: "as good as any"} {
		if view, pages := (rules{}).Review(t.Context(), s, page, viewer()); pages != 6 || !strings.Contains(view.Text, want) {
			t.Errorf("page %d of %d lacks %q:\n%s", page, pages, want, view.Text)
		}
	}
}
