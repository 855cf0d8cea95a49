package mastermind

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/mastermind/internal/code"
)

// table is a round under test, played through the game's public face.
type table struct {
	*testing.T
	state
	rng *rand.Rand
}

// options reads "colors:8 length:5".
func options(text string) games.Options {
	o := games.Options{}
	for option := range strings.FieldsSeq(text) {
		name, value, _ := strings.Cut(option, ":")
		o[name] = value
	}
	return o
}

func deal(t *testing.T, req games.Request, seed uint64, drawn ...games.Seat) *table {
	t.Helper()
	plan, err := New().Plan(req)
	if err != nil {
		t.Fatalf("Plan(%v): %v", req, err)
	}
	rng := rand.New(rand.NewPCG(seed, 0))
	return &table{t, rules{}.Start(games.Setup{Options: plan.Options, Seats: plan.Seats, Drawn: drawn}, rng), rng}
}

func alone(t *testing.T, text string, seed uint64) *table {
	t.Helper()
	return deal(t, games.Request{Options: options(text)}, seed)
}

func duelling(t *testing.T, text string) *table {
	t.Helper()
	return deal(t, games.Request{Options: options(text), Contest: true}, 1)
}

func pegs(text string) code.Code {
	c, _ := code.Parse(text)
	return c
}

// miss returns a guess that is not a seat's target, and that the seat has not made.
func (tb *table) miss(seat games.Seat) string {
	b := tb.Hunts[seat]
	for guess := range tb.Rule.Guesses() {
		if guess != b.Code && !slices.ContainsFunc(b.Rows, func(r row) bool { return r.Guess == guess }) {
			return guess.String()
		}
	}
	return ""
}

func (tb *table) try(seat games.Seat, text string) error {
	move, err := rules{}.Parse(rules{}.Redact(tb.state, seat), seat, text)
	if err != nil {
		return err
	}
	next, err := rules{}.Apply(tb.state, seat, move, tb.rng)
	if err == nil {
		tb.state = next
	}
	return err
}

func (tb *table) play(seat games.Seat, texts ...string) {
	tb.Helper()
	for _, text := range texts {
		if err := tb.try(seat, text); err != nil {
			tb.Fatalf("the seat %d plays %q: %v", seat, text, err)
		}
	}
}

// press makes the move of a button on a seat's board.
func (tb *table) press(seat games.Seat, label string) {
	tb.Helper()
	b, _ := button(tb.view(viewer(seat)), label)
	if b.Action != games.Play {
		tb.Fatalf("%q is not a move on the board", label)
	}
	tb.play(seat, b.Value)
}

func (tb *table) refuse(seat games.Seat, text, cause string) {
	tb.Helper()
	wantRefusal(tb.T, tb.try(seat, text), cause)
}

func wantRefusal(t *testing.T, err error, cause string) {
	t.Helper()
	if refusal, ok := errors.AsType[*games.Refusal](err); !ok || !strings.Contains(refusal.Error(), cause) {
		t.Errorf("got the error %v, want a refusal that says %q", err, cause)
	}
}

func (tb *table) think(ctx context.Context, seat games.Seat, level games.Level) string {
	return string(rules{}.Think(ctx, rules{}.Redact(tb.state, seat), games.Bot{Seat: seat, Level: level}, tb.rng).Move)
}

func (tb *table) botPlays(seat games.Seat) {
	tb.Helper()
	tb.play(seat, tb.think(tb.Context(), seat, games.Expert))
}

func viewer(seat games.Seat) games.Viewer {
	return games.Viewer{
		Printer: message.NewPrinter(language.English), Seat: seat, Own: seat != games.NoSeat,
		Names: []string{"Ada", "Ben"}, Display: games.ShowBoth, Input: games.UseButtons,
	}
}

func (tb *table) view(v games.Viewer) games.View {
	return rules{}.View(rules{}.Redact(tb.state, either(v.Private, v.Seat, games.NoSeat)), v)
}

func (tb *table) shows(phrases ...string) {
	tb.Helper()
	wantText(tb.T, tb.view(viewer(games.NoSeat)).Text, phrases...)
}

func wantText(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}

func (tb *table) ended(want games.Result) {
	tb.Helper()
	got := rules{}.Status(tb.state).Result
	if got == nil || !reflect.DeepEqual(*got, want) {
		tb.Errorf("the result is %+v, want %+v", got, want)
	}
}

func scored(outcome games.Outcome, guesses int) games.Result {
	return games.Result{Outcomes: []games.Outcome{outcome}, Scores: []int{guesses}}
}

func placed(first, second games.Outcome) games.Result {
	return games.Result{Outcomes: []games.Outcome{first, second}}
}

func void(r games.Result) games.Result {
	r.Void = true
	return r
}

// button finds a control by its label.
func button(view games.View, label string) (games.Button, bool) {
	for _, row := range view.Rows {
		for _, b := range row.Buttons {
			if b.Label == label {
				return b, true
			}
		}
	}
	return games.Button{}, false
}
