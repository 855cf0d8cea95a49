// Package dicegame is a small game for tests of what no built-in game has: up to
// eight seats, places, teams, a higher solo score and secrets drawn in mid-round.
//
// Each seat holds a hidden die. In turn, once each, they keep it or roll it again,
// and then the dice are shown and the higher places first. A seat that leaves is
// placed behind all that stayed longer.
package dicegame

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

// The moves.
const (
	Keep games.Move = "keep"
	Roll games.Move = "roll"
)

// New returns the game, whose command is /dice.
func New() games.Game { return games.New(Rules{}) }

// Rules are the game's rules, for a test to embed and vary.
type Rules struct{}

// State is a round.
type State struct {
	// Dice has each seat's die, or 0 where it is redacted.
	Dice []int
	// Dealt spells the first dice, and Rolled each later one.
	Dealt  string
	Rolled []string
	// Waiting has the seats that are yet to move, in order, and Left those that left.
	Waiting, Left []games.Seat
	Teams         bool
}

// Info declares the options. With teams, even seats play against odd ones.
func (Rules) Info() games.Info {
	return games.Info{
		ID: "dice", Name: "Dice", Emoji: "🎲", Version: 1, Series: true, HigherScores: true,
		Summary: "Hold the highest die",
		Help:    "Keep your die or roll it again. A new roll is 4 or more 50% of the time.",
		Options: []games.Option{
			{Name: "seats", Description: "How many play (default: 3)", Min: 1, Max: games.MaxSeats},
			{Name: "least", Description: "How many are enough to begin", Min: 2, Max: games.MaxSeats},
			{Name: "most", Description: "How many an open challenge takes", Min: 3, Max: games.MaxSeats},
			{Name: "teams", Description: "Even seats against odd seats", Choices: []string{"on"}},
		},
		Variants: []games.Variant{{ID: "standard", Name: "Standard"}},
	}
}

// Plan plays alone with one seat, and otherwise a contest.
func (Rules) Plan(req games.Request) (games.Plan, error) {
	number := func(name string) int {
		n, _ := strconv.Atoi(req.Options[name]) // 0 if it was left out
		return n
	}
	plan := games.Plan{Mode: games.Solo, Options: req.Options, Variant: "standard", Seats: cmp.Or(number("seats"), 3), Quick: true}
	if plan.Seats == 1 && !req.Contest {
		return plan, nil
	}
	plan.Mode, plan.Seats = games.Contest, max(plan.Seats, 2)
	plan.MinSeats = min(number("least"), plan.Seats)
	if number("most") > plan.Seats {
		plan.OpenSeats = number("most")
	}
	return plan, nil
}

// Start deals a die to each seat.
func (Rules) Start(setup games.Setup, rng *rand.Rand) State {
	s := State{Teams: setup.Options["teams"] != ""}
	for i := range setup.Seats {
		s.Dice = append(s.Dice, 1+rng.IntN(6))
		s.Dealt += strconv.Itoa(s.Dice[i])
		s.Waiting = append(s.Waiting, (setup.First+games.Seat(i))%games.Seat(setup.Seats))
	}
	return s
}

// Status places the seats by their dice, or by their team's best die.
func (Rules) Status(s State) games.Status {
	if len(s.Waiting) > 0 {
		return games.Status{Turns: []games.Turn{{Seat: s.Waiting[0], Prompt: "Keep or roll", Example: string(Keep)}}}
	}
	points := slices.Clone(s.Dice)
	for seat, die := range s.Dice {
		for mate := seat % 2; s.Teams && mate < len(points); mate += 2 {
			points[mate] = max(points[mate], die)
		}
	}
	for i, seat := range s.Left {
		points[seat] = i - len(s.Left)
	}
	if len(points) == 1 {
		outcome := games.Win
		if len(s.Left) > 0 {
			outcome = games.Loss
		}
		return games.Status{Result: &games.Result{Outcomes: []games.Outcome{outcome}, Scores: []int{max(points[0], 0)}}}
	}
	return games.Status{Result: kit.Ranked(points)}
}

// Parse reads "keep" and "roll".
func (Rules) Parse(_ State, _ games.Seat, text string) (games.Move, error) {
	if move := games.Move(text); move == Keep || move == Roll {
		return move, nil
	}
	return "", games.Refuse("%s is not a move. Type `keep` or `roll`.", games.Quote(text))
}

// Apply ends the round when all have moved, or only one seat is left.
func (r Rules) Apply(s State, seat games.Seat, move games.Move, rng *rand.Rand) (State, error) {
	switch {
	case kit.Forfeits(move):
		if !slices.Contains(s.Left, seat) {
			s.Left = append(slices.Clip(s.Left), seat)
		}
	case move == Roll:
		s.Dice = slices.Clone(s.Dice)
		s.Dice[seat] = 1 + rng.IntN(6)
		s.Rolled = append(slices.Clip(s.Rolled), strconv.Itoa(s.Dice[seat]))
	case move != Keep:
		_, err := r.Parse(s, seat, string(move))
		return s, err
	}
	s.Waiting = slices.DeleteFunc(slices.Clone(s.Waiting), func(other games.Seat) bool { return other == seat })
	if len(s.Left) > 0 && len(s.Left) >= len(s.Dice)-1 {
		s.Waiting = nil
	}
	return s, nil
}

// Redact leaves a seat its own die until the end.
func (Rules) Redact(s State, seat games.Seat) State {
	if len(s.Waiting) == 0 {
		return s
	}
	dice := make([]int, len(s.Dice))
	if seat != games.NoSeat {
		dice[seat] = s.Dice[seat]
	}
	s.Dice, s.Dealt, s.Rolled = dice, "", make([]string, len(s.Rolled))
	return s
}

// View shows the dice that the viewer may know, and "My die" shows one in private.
func (Rules) View(s State, v games.Viewer) games.View {
	p, faces := v.Printer, make([]string, len(s.Dice))
	for seat, die := range s.Dice {
		faces[seat] = string("?123456"[die])
	}
	view := games.View{Text: p.Sprintf("Dice: %s. Yet to move: %d.", strings.Join(faces, " "), len(s.Waiting))}
	if len(s.Waiting) > 0 {
		view.Rows = []games.Row{{Buttons: []games.Button{
			{Label: p.Sprintf("Keep"), Action: games.Play, Value: string(Keep)},
			{Label: p.Sprintf("Roll"), Action: games.Play, Value: string(Roll)},
			{Label: p.Sprintf("My die"), Action: games.Peek},
		}}}
	}
	return view
}

// Think rolls a die below 4 again.
func (Rules) Think(_ context.Context, s State, bot games.Bot, _ *rand.Rand) games.Thought {
	if s.Dice[bot.Seat] < 4 {
		return games.Thought{Move: Roll}
	}
	return games.Thought{Move: Keep}
}

// Secret spells the dice that were dealt.
func (Rules) Secret(s State) string { return s.Dealt }

// Secrets spells each die that was rolled again.
func (Rules) Secrets(s State) []string { return s.Rolled }

// Review shows the dice.
func (r Rules) Review(_ context.Context, final State, _ int, v games.Viewer) (games.View, int) {
	return r.View(final, v), 1
}
