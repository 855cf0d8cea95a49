package bot

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/playground/playtest"
	"github.com/parlor/parlor/internal/records"
)

// brittle is a game that panics in whichever method a test names. Two sides
// count in turn, and whoever says the last number wins.
type brittle struct{ breaks atomic.Value }

type count struct {
	Said   int
	Winner *games.Seat
}

const (
	lastNumber   = 3
	brittlePanic = "brittle broke in "
)

func (b *brittle) enter(method string) {
	if b.breaks.Load() == method {
		panic(brittlePanic + method)
	}
}

func (*brittle) Info() games.Info {
	return games.Info{
		ID: "brittle", Name: "Brittle", Emoji: "🥚", Summary: "Count to three", Help: "Count to three.", Version: 2,
		Variants: []games.Variant{{ID: "plain", Name: "Plain", Help: "Count to three."}},
	}
}

func (b *brittle) Plan(games.Request) (games.Plan, error) {
	b.enter("Plan")
	return games.Plan{Mode: games.Contest, Variant: "plain", Seats: 2, Claim: new(games.Seat), Learns: true}, nil
}

func (b *brittle) Start(games.Setup, *rand.Rand) count { b.enter("Start"); return count{} }
func (b *brittle) Redact(c count, _ games.Seat) count  { b.enter("Redact"); return c }
func (b *brittle) Secret(count) string                 { b.enter("Secret"); return "" }

func (b *brittle) Upgrade(int, []byte) (count, error) { b.enter("Upgrade"); return count{}, nil }

func (b *brittle) Learn(count, games.Seat, []byte) []byte { b.enter("Learn"); return nil }

func (b *brittle) Status(c count) games.Status {
	b.enter("Status")
	if c.Winner == nil {
		return games.Status{Turns: []games.Turn{{Seat: games.Seat(c.Said % 2), Prompt: "Your word", Example: "count"}}}
	}
	outcomes := []games.Outcome{games.Loss, games.Loss}
	outcomes[*c.Winner] = games.Win
	return games.Status{Result: &games.Result{Outcomes: outcomes}}
}

func (b *brittle) Parse(count, games.Seat, string) (games.Move, error) {
	b.enter("Parse")
	return "count", nil
}

func (b *brittle) Apply(c count, seat games.Seat, move games.Move, _ *rand.Rand) (count, error) {
	b.enter("Apply")
	if move != "count" {
		c.Winner = new(1 - seat)
	} else if c.Said++; c.Said == lastNumber {
		c.Winner = &seat
	}
	return c, nil
}

func (b *brittle) View(c count, _ games.Viewer) games.View {
	b.enter("View")
	button := games.Button{Label: "Count", Action: games.Play, Value: "count"}
	return games.View{Text: fmt.Sprint("Said: ", c.Said), Rows: []games.Row{{Buttons: []games.Button{button}}}}
}

func (b *brittle) Think(context.Context, count, games.Bot, *rand.Rand) games.Thought {
	b.enter("Think")
	return games.Thought{Move: "count"}
}

func (b *brittle) Review(context.Context, count, int, games.Viewer) (games.View, int) {
	b.enter("Review")
	return games.View{Text: "Well counted."}, 1
}

// openBrittle starts a stage with a brittle game, and a match of another game
// that must be none the worse for it at the end.
func openBrittle(t *testing.T) (*stage, *brittle) {
	game := new(brittle)
	s := open(t, alsoHosting(games.New[count](game)))
	s.log.expect(brittlePanic)
	other := s.challenge(s.Riley, s.Jordan, Args{"pace": "slow"})
	t.Cleanup(func() {
		if board := alternate(s.Riley, s.Jordan, other, 1, 4, 2, 5, 3); !board.Has("**Riley** wins") {
			t.Errorf("the other match is now\n%s", board)
		}
	})
	return s, game
}

func TestAPanicInARuleFailsOneActionAndChangesNothing(t *testing.T) {
	s, game := openBrittle(t)
	alex := s.Alex.In(s.Games)
	var board Message
	for _, step := range []struct {
		method string
		act    func() playtest.Answer
	}{
		{"Plan", func() playtest.Answer { return alex.Slash("brittle opponent:Sam") }},
		{"Start", func() playtest.Answer { return s.Sam.Click(board, "Accept") }},
		{"Status", func() playtest.Answer { return alex.Click(board, "Count") }},
		{"Apply", func() playtest.Answer { return s.Sam.Click(board, "Count") }},
		{"Parse", func() playtest.Answer { return alex.Slash("move text:count") }},
		{"Start", func() playtest.Answer { return alex.Slash("brittle") }},
		{"", func() playtest.Answer { return alex.Click(board, "Count") }},
		{"Learn", func() playtest.Answer { s.Games.WaitOn(board, has("Said: 2")); return alex.Click(board, "Count") }},
		{"Review", func() playtest.Answer { return alex.Click(board, "Review") }},
	} {
		if step.method != "" {
			game.breaks.Store(step.method)
			failed := step.act()
			failed.Refused("Sorry", failed.Action.ID)
			s.logged("id=" + failed.Action.ID)
			game.breaks.Store("")
			if all := boardsIn(s.Games); len(all) > 0 && all[len(all)-1].ID != board.ID {
				t.Fatalf("after a panic in %s the channel holds:\n%s", step.method, s.Games)
			}
		}
		// Had anything changed, the same action would now be refused.
		if answer := step.act(); step.method == "Review" {
			answer.Privately("Well counted")
		} else {
			board = answer.Public()
		}
	}
	if got := s.against(s.Alex.ID); got.Won != 1 || got.Played() != 1 {
		t.Errorf("Alex has %+v", got)
	}
}

func TestAPanicWhileDrawingLeavesTheMatchPlayable(t *testing.T) {
	s, game := openBrittle(t)
	for _, method := range []string{"View", "Redact", "Secret"} {
		alex := s.Alex.In(s.Channel(s.Home.AddChannel(method)))
		game.breaks.Store("Start")
		invitation := alex.Slash("brittle opponent:Sam").Public("challenges")
		game.breaks.Store(method)
		board := s.Sam.Click(invitation, "Accept").Public("cannot be drawn", "to move")
		s.logged(brittlePanic + method)
		s.Sam.Click(s.Sam.Click(board, "Resign").Privately(), "Resign").Privately("left the match")
		s.soleBoard(alex.Here, has("resigned"))
		s.settled(board)
	}
}

func TestAPanicThatNobodyAskedForSetsTheMatchAside(t *testing.T) {
	s, game := openBrittle(t)
	aside := has("a fault keeps this match from going on", "counts for nothing")

	game.breaks.Store("Think")
	s.Kai.Click(s.Kai.Slash("brittle").Public(), "Count").Public()
	s.soleBoard(s.Lobby, aside)

	game.breaks.Store("Apply")
	s.Noor.In(s.Arena).Slash("brittle").Public()
	s.skip(6 * time.Minute)
	s.soleBoard(s.Arena, aside)

	// An old state that cannot be loaded does not keep others from their matches.
	game.breaks.Store("Upgrade")
	old := s.Alex.Slash("brittle").Public()
	s.settled(old)
	s.spoil(old, func(record []byte) []byte { return bytes.Replace(record, []byte(`"v":2`), []byte(`"v":1`), 1) })
	s.Sam.Slash("board").Privately("Tic-tac-toe", "Brittle")
	s.Alex.Click(old, "Count").Refused("over")
	if end := s.ended(old); end.Cause != records.SetAside {
		t.Errorf("the match ended as %+v", end)
	}
	s.General.WaitOn(old, aside)
}

func TestAnUndecodableInteractionGetsAnApology(t *testing.T) {
	s := open(t)
	s.log.expect("cannot be decoded")
	board := s.challenge(s.Alex, s.Sam)
	for _, fields := range []string{
		`{"type":3,"data":{"custom_id":7}}`,
		`{"data":"tictactoe"}`,
		`{"data":{"name":"move","options":{"text":1}}}`,
		`{"member":null}`,
		`{"channel":[],"channel_id":{}}`,
	} {
		answer := s.Alex.Raw(fields)
		answer.Refused("Sorry", answer.Action.ID)
		s.logged("id=" + answer.Action.ID)
	}
	mark(s.Alex, board, 1).Public()
	s.soleBoard(s.General, showing(1, 0))
}
