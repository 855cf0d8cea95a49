package games_test

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/parlor/parlor/games"
)

// planner always gives one plan.
type planner struct {
	echo
	plan games.Plan
}

func (p planner) Plan(games.Request) (games.Plan, error) { return p.plan, nil }

func TestMalformedPlanIsAnErrorThatNamesTheFault(t *testing.T) {
	const contest = games.Contest
	for want, plan := range map[string]games.Plan{
		`the mode "" is unknown`:  {Seats: 2},
		"Seats 0":                 {Mode: games.Watch},
		"Seats 9":                 {Mode: contest, Seats: 9},
		"OpenSeats 9":             {Mode: contest, Seats: 2, OpenSeats: 9},
		"one seat, not 2":         {Mode: games.Solo, Seats: 2},
		"at least two seats":      {Mode: contest, Seats: 1},
		"must be more than Seats": {Mode: contest, Seats: 3, OpenSeats: 3},
		"MinSeats, 1":             {Mode: contest, Seats: 3, MinSeats: 1},
		"MinSeats, 4":             {Mode: contest, Seats: 3, MinSeats: 4},
		"Info.PoorScore":          {Mode: games.Solo, Seats: 1},
		`the variant "huge"`:      {Mode: contest, Seats: 2, Variant: "huge"},
		"2 symbols for 3 seats":   {Mode: contest, Seats: 3, Symbols: []string{"❌", "⭕"}},
		"fully qualified emoji":   {Mode: contest, Seats: 2, Symbols: []string{"❌", "O"}},
		"claims the seat 2":       {Mode: contest, Seats: 2, Claim: new(games.Seat(2))},
		"negative":                {Mode: contest, Seats: 2, TimeLimit: -1},
		"own options are refused": {Mode: contest, Seats: 2, Options: games.Options{"size": "9"}},
	} {
		_, err := games.New(planner{plan: plan}).Plan(games.Request{})
		if _, refusal := errors.AsType[*games.Refusal](err); err == nil || refusal || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want an error with %q that is not a refusal", plan, err, want)
		}
	}
	_, err := games.New(planner{plan: games.Plan{Mode: games.Watch, Seats: 1}}).Plan(games.Request{Contest: true})
	equal(t, "a contest that is not one", err != nil && strings.Contains(err.Error(), "a contest was asked for"), true)
}

func TestContestsHaveTwoToEightSeats(t *testing.T) {
	for seats := 2; seats <= games.MaxSeats; seats++ {
		_, err := games.New(planner{plan: games.Plan{Mode: games.Contest, Seats: seats, MinSeats: 2}}).Plan(games.Request{})
		equal(t, "error", err, nil)
	}
}

// named is a game with another name.
type named struct {
	echo
	name string
}

func (n named) Info() games.Info { return games.Info{Name: n.name} }

func TestRefusalTranslatesTheNameOfTheGame(t *testing.T) {
	equal(t, "error", message.SetString(language.Dutch, "100%% Echo", "100%% Galm"), nil)
	_, err := games.New(named{name: "100% Echo"}).Plan(games.Request{Level: "x"})
	refusal, _ := errors.AsType[*games.Refusal](err)
	equal(t, "English", refusal.Error(), "100% Echo has no difficulty `x`. Pick one from the list.")
	equal(t, "Dutch", strings.HasPrefix(refusal.Text(message.NewPrinter(language.Dutch)), "100% Galm "), true)
}

// letters reads only "n", "ñ" and "5".
type letters struct{ echo }

func (letters) Parse(_ echoState, _ games.Seat, text string) (games.Move, error) {
	if text == "n" || text == "ñ" || text == "5" {
		return games.Move(text), nil
	}
	return "", games.Refuse("%s is unknown.", games.Quote(text))
}

func TestParseCleansWhatTheRulesRefuse(t *testing.T) {
	r, _ := start(letters{})
	for text, want := range map[string]games.Move{"Ñ": "ñ", "ń": "n", "5\u200b": "5", "٥": "5", "5!": "5", "“5”": "5", "5️⃣": "5"} {
		move, _ := r.Parse(0, text)
		equal(t, text, move, want)
	}
	_, err := r.Parse(0, "6\u200b!")
	equal(t, "a refusal", err.Error(), "`6` is unknown.")
}
