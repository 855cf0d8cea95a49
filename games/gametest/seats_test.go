package gametest

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/internal/testing/dicegame"
)

func TestOneToEightSeats(t *testing.T) {
	Run(t, dicegame.New(),
		games.Request{Options: games.Options{"seats": "1"}},
		games.Request{Options: games.Options{"seats": "8", "least": "2"}},
		games.Request{Options: games.Options{"seats": "4", "teams": "on"}},
	)
	Golden(t, dicegame.New(), games.Request{Options: games.Options{"seats": "8"}}, "testdata/dice.txt")
}

func TestEveryNumberOfSeatsIsPlayed(t *testing.T) {
	var played []int
	for _, setup := range accepted(dicegame.New(), games.Request{Options: games.Options{"seats": "5", "least": "3", "most": "7"}}).setups() {
		played = append(played, setup.Seats)
	}
	if got := slices.Compact(slices.Sorted(slices.Values(played))); !slices.Equal(got, []int{3, 4, 5, 6, 7}) {
		t.Errorf("rounds are played with %v seats", got)
	}
}

// faultyDice is the dice game with one fault.
type faultyDice struct {
	dicegame.Rules
	fault string
}

func (g faultyDice) Status(s dicegame.State) games.Status {
	status := g.Rules.Status(s)
	if status.Result != nil {
		switch places := status.Result.Places; g.fault {
		case "a missing place":
			status.Result.Places = places[1:]
		case "places from 0":
			places[slices.Index(places, 1)] = 0
		case "equal places":
			status.Result.Places = slices.Repeat([]int{1}, len(places))
		}
	}
	return status
}

func (g faultyDice) Apply(s dicegame.State, seat games.Seat, move games.Move, rng *rand.Rand) (dicegame.State, error) {
	next, err := g.Rules.Apply(s, seat, move, rng)
	if g.fault == "a leaver returns" && kit.Forfeits(move) && len(next.Left) == 2 {
		next.Waiting = next.Left[:1]
	}
	return next, err
}

func (g faultyDice) Redact(s dicegame.State, seat games.Seat) dicegame.State {
	redacted := g.Rules.Redact(s, seat)
	switch g.fault {
	case "open rolls":
		redacted.Rolled = s.Rolled
	case "nothing hidden after a roll":
		if len(s.Rolled) > 0 {
			return s
		}
	case "only the spelling hidden":
		redacted.Dice, redacted.Dealt = s.Dice, s.Dealt
		redacted.Rolled = []string{"hidden"}
	}
	return redacted
}

func (g faultyDice) Secrets(s dicegame.State) []string {
	switch {
	case g.fault == "only the last roll":
		return s.Rolled[max(0, len(s.Rolled)-1):]
	case g.fault == "spelling" && len(s.Rolled) > 0:
		return []string{"a b"}
	}
	return s.Rolled
}

func (faultyDice) Think(context.Context, dicegame.State, games.Bot, *rand.Rand) games.Thought {
	return games.Thought{Move: dicegame.Roll}
}

func TestFaultsOfManySeatsAreCaught(t *testing.T) {
	for fault, want := range map[string]string{
		"a missing place":             "one for each seat",
		"places from 0":               "from 1 to",
		"equal places":                "not a better place",
		"a leaver returns":            "awaited again",
		"open rolls":                  "still holds the secret",
		"nothing hidden after a roll": "still holds the secret",
		"only the spelling hidden":    "still holds the secret",
		"only the last roll":          "may only grow",
		"spelling":                    "more than letters",
	} {
		wantBreach(t, fault, games.New(faultyDice{fault: fault}), want)
	}
}

func wantBreach(t *testing.T, fault string, game games.Game, want string) {
	t.Helper()
	if err := firstBreach(game); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %.300v, want a breach with %q", fault, err, want)
	}
}

// partners is the dice game for two who win or lose together.
type partners struct {
	dicegame.Rules
	places []int
}

func (partners) Plan(games.Request) (games.Plan, error) {
	return games.Plan{Mode: games.Contest, Variant: "standard", Seats: 2}, nil
}

func (g partners) Status(s dicegame.State) games.Status {
	status := g.Rules.Status(s)
	if status.Result != nil {
		outcome := games.Loss
		if len(s.Left) == 0 && s.Dice[0]+s.Dice[1] > 7 {
			outcome = games.Win
		}
		status.Result = &games.Result{Outcomes: []games.Outcome{outcome, outcome}, Places: g.places}
	}
	return status
}

func TestTwoSeatsLoseTogetherOnlyWithEqualPlaces(t *testing.T) {
	Run(t, games.New(partners{places: []int{1, 1}}))
	wantBreach(t, "no places", games.New(partners{}), "does not let the other win")
}

// pennies is matching pennies, in which the seats choose one after the other.
type pennies struct {
	dicegame.Rules
	hides  bool
	secret string
}

func (g pennies) Plan(req games.Request) (games.Plan, error) { return partners{}.Plan(req) }
func (g pennies) Secret(dicegame.State) string               { return g.secret }
func (pennies) Secrets(dicegame.State) []string              { return nil }

func (pennies) Start(setup games.Setup, _ *rand.Rand) dicegame.State {
	return dicegame.State{Dice: []int{0, 0}, Waiting: []games.Seat{setup.First, 1 - setup.First}}
}

func (g pennies) Status(s dicegame.State) games.Status {
	status := g.Rules.Status(s)
	for i := range status.Turns {
		status.Turns[i].Hidden = g.secret == ""
	}
	return status
}

func (g pennies) Redact(s dicegame.State, seat games.Seat) dicegame.State {
	if g.hides {
		s = g.Rules.Redact(s, seat)
		s.Rolled = nil
	}
	return s
}

func TestRedactThatHidesNothingIsCaught(t *testing.T) {
	Run(t, games.New(pennies{hides: true}))
	wantBreach(t, "hidden turns in sequence", games.New(pennies{}), "Redact hides nothing")
	wantBreach(t, "a secret that is always the same", games.New(pennies{secret: "heads"}), "still holds the secret")
}
