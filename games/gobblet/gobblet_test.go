package gobblet

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
	"github.com/parlor/parlor/internal/locale"
)

var (
	game   = New()
	viewer = games.Viewer{Printer: locale.Printer(""), Seat: games.NoSeat}
)

const (
	// three has seat 1 to move, against 4, 3 and 2 in row 1.
	three = "4-a1 4-a4 3-b1 4-b3 2-c1"
	// pinned has seat 1 to move, whose 4 on c1 covers part of a full row of 4, 3, 2 and 1.
	pinned = three + " 4-c1 1-d1"
)

// played makes some moves from the start, with seat 0 first. They may begin with "junior".
func played(t *testing.T, moves string) games.Round {
	t.Helper()
	setup := games.Setup{Seats: 2}
	if rest, ok := strings.CutPrefix(moves, juniorID); ok {
		moves, setup.Options = rest, games.Options{"variant": juniorID}
	}
	round := game.Start(setup, nil)
	for move := range strings.FieldsSeq(moves) {
		var err error
		if round, err = round.Apply(toMove(round), games.Move(move), nil); err != nil {
			t.Fatalf("%s in %s: %v", move, moves, err)
		}
	}
	return round
}

func toMove(round games.Round) games.Seat { return round.Status().Turns[0].Seat }

func TestContract(t *testing.T) {
	t.Parallel()
	gametest.Run(t, game)
	for _, variant := range game.Info().Variants {
		gametest.Golden(t, game, games.Request{Options: variant.Options}, "testdata/"+variant.ID+".txt")
	}
}

func TestEndings(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, moves string
		outcome     games.Outcome
		says        string
	}{
		{"a line", three + " 4-d4 1-d1", games.Win, "1 (4)* (3)* (2)* (1)*"},
		{"a line by covering", three + " 3-d1 4-d2 3-c4 d2-d1", games.Win, "Winning line: 🔴 **a1, b1, c1, d1**."},
		{"a line uncovered", pinned + " c1-c2", games.Win, "The last move uncovered it."},
		{"a line uncovered and covered again", pinned + " c1-d1", "", "1 (4)  (3)  (2)  [4]*"},
		{"both lines", "junior 1-a1 3-a1 2-b1 2-a3 2-c1 2-b3 1-b2 a1-c3", games.Win, "🔴 **a1, b1, c1**"},
		{"a second repeat", "4-a1 4-d4 a1-a2 d4-d3 a2-a1 d3-d4", "", "comes up again"},
		{"a third repeat", "4-a1 4-d4" + strings.Repeat(" a1-a2 d4-d3 a2-a1 d3-d4", 2), games.Draw, "third time"},
	} {
		round := played(t, c.moves)
		view := round.View(viewer)
		var outcome games.Outcome
		if result := round.Status().Result; result != nil {
			outcome = result.Outcomes[0]
		}
		if outcome != c.outcome || !strings.Contains(view.Text, c.says) || (len(view.Rows) == 0) != (outcome != "") {
			t.Errorf("%s gives %q with %d rows, want %q with %q:\n%s", c.name, outcome, len(view.Rows), c.outcome, c.says, view.Text)
		}
	}
}

func TestOnlyANewPieceIsProgress(t *testing.T) {
	t.Parallel()
	for moves, counting := range map[string]bool{"junior 1-a1 2-a1": false, "junior 1-a1 2-b1 a1-c1 b1-c1": true} {
		if saved, _ := played(t, moves).Save(); strings.Contains(string(saved), `"s":`) != counting {
			t.Errorf("after %s the state is %s", moves, saved)
		}
	}
}

func TestTypingAndRefusals(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ moves, typed, move, refusal string }{
		{moves: "", typed: "4b2", move: "4-b2"},
		{moves: "", typed: "Size 4 to B2.", move: "4-b2"},
		{moves: "", typed: "b2 4", move: "4-b2"},
		{moves: "", typed: "[4] 2b", move: "4-b2"},
		{moves: "", typed: "b2", move: "4-b2"},
		{moves: "4-a1 4-d4", typed: "a1b2", move: "a1-b2"},
		{moves: "4-a1 4-d4", typed: "from 1a -> 2b", move: "a1-b2"},
		{moves: three, typed: "b3xc1", move: "b3-c1"},
		{moves: three, typed: "3 c1", move: "3-c1"},
		{moves: "junior 1-a1", typed: "2-a1", move: "2-a1"},
		{moves: "junior 1-a1 1-c3", typed: "3-a1", move: "3-a1"},
		{moves: "4-a1 4-d4", typed: "b2", refusal: "is not a move. Type a size and a cell"},
		{moves: "", typed: "4-e1", refusal: "is not a move"},
		{moves: "junior", typed: "3-d1", refusal: "is not a move"},
		{moves: "junior", typed: "4-a1", refusal: "no piece of size 4"},
		{moves: "", typed: "3-a1", refusal: "No stack of yours has size 3 on top."},
		{moves: pinned, typed: "4-d4", refusal: "no piece of size 4"},
		{moves: three, typed: "a1-d4", refusal: "No piece of yours shows in `a1`."},
		{moves: three, typed: "b3-b3", refusal: "in `b3` already"},
		{moves: three, typed: "3-b1", refusal: "has size 3, so one of size 3 cannot cover it"},
		{moves: "4-a1 4-a4 3-b1", typed: "4-b1", refusal: "one of three in a line"},
		{moves: three + " 3-d4", typed: "4-c1", refusal: "one of three in a line"},
	} {
		round := played(t, c.moves)
		move, err := round.Parse(toMove(round), c.typed)
		if err == nil {
			_, err = round.Apply(toMove(round), move, nil)
		}
		if c.move != "" && (err != nil || string(move) != c.move) || !strings.Contains(fmt.Sprint(err), c.refusal) {
			t.Errorf("after %q, %q gives %q and %v, want %q", c.moves, c.typed, move, err, c.move+c.refusal)
		}
	}
}

// The two rounds differ in which of seat 0's pieces is under each of seat 1's.
func TestNothingTellsWhatIsCovered(t *testing.T) {
	t.Parallel()
	a := played(t, "junior 1-a1 3-a1 2-b1 3-b1 3-c3")
	b := played(t, "junior 2-a1 3-a1 1-b1 3-b1 3-c3")
	drawn := viewer
	drawn.Pieces = map[string]string{}
	for _, piece := range art.all {
		drawn.Pieces[piece.Name] = piece.Name
	}
	for from := range source(sources) {
		for _, v := range []games.Viewer{viewer, drawn} {
			if v.Draft = from.name(); !reflect.DeepEqual(a.View(v), b.View(v)) {
				t.Errorf("the draft %s shows\n%+v\nand\n%+v", v.Draft, a.View(v), b.View(v))
			}
		}
		for _, move := range moveNames[from] {
			_, errA := a.Apply(1, move, nil)
			if _, errB := b.Apply(1, move, nil); fmt.Sprint(errA) != fmt.Sprint(errB) {
				t.Errorf("%s gives %v and %v", move, errA, errB)
			}
		}
	}
}

func TestTheReviewPointsOutABetterMove(t *testing.T) {
	t.Parallel()
	view, pages := played(t, three+" 4-d4 1-d1").Review(t.Context(), 6, viewer)
	if pages != 8 || !strings.Contains(view.Text, "gave the game away") {
		t.Errorf("page 6 of %d is:\n%s", pages, view.Text)
	}
	p := position{Junior: true}.Play("3-b2").Play("1-a1")
	for better, want := range map[games.Move]int{"b2-a1": 2, "2-c3": 1} {
		if text := p.Draw(viewer, better).Text; strings.Count(text, "+") != want {
			t.Errorf("%s is not marked in %d cells:\n%s", better, want, text)
		}
	}
}
