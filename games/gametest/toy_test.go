package gametest

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/games"
)

// toy is a sound game unless it is given a fault. Its seats look for a number
// from 11 to 33, all guessing at once, and a guess takes two clicks.
type toy struct{ fault string }

type toyState struct {
	Secret  int
	Hint    int
	Tried   []int
	Pending []int
	Result  *games.Result
	unsaved int
}

var toyNumbers = []int{11, 12, 13, 21, 22, 23, 31, 32, 33}

// unless returns the sound value, or the faulty one if the toy has the fault.
func unless[T any](g toy, fault string, sound, faulty T) T {
	if g.fault == fault {
		return faulty
	}
	return sound
}

func (g toy) Info() games.Info {
	return games.Info{
		ID: unless(g, "id", "toy", "My Toy"), Name: "Toy", Emoji: "🎲", Summary: "Find a number.",
		Help:      unless(g, "long help", "Guess.", strings.Repeat("x", 1999)),
		Version:   unless(g, "no upgrader", 1, 2),
		Options:   []games.Option{{Name: unless(g, "host's option", "size", "pace"), Description: "Unused.", Min: 1, Max: 2}},
		Variants:  []games.Variant{{ID: "plain", Name: "Plain"}},
		PoorScore: unless(g, "no poor score", 10, 0),
	}
}

func (g toy) Plan(req games.Request) (games.Plan, error) {
	plan := games.Plan{Mode: games.Solo, Seats: 1, Variant: unless(g, "no variant", "plain", ""), Learns: true}
	if req.Contest {
		plan.Mode, plan.Seats = games.Contest, 2
	}
	if g.fault == "drifting plan" && req.Options["size"] != "2" {
		plan.Options = games.Options{"size": "2"}
	}
	return plan, nil
}

func (g toy) Start(setup games.Setup, rng *rand.Rand) toyState {
	secret := toyNumbers[rng.IntN(len(toyNumbers))]
	return toyState{
		Secret: secret, Hint: secret%10 + unless(g, "global chance", 0, rand.Int()),
		Pending: make([]int, setup.Seats), unsaved: unless(g, "unsaved field", 0, 1),
	}
}

func (g toy) Status(s toyState) games.Status {
	status := games.Status{Result: s.Result}
	for seat, guess := range s.Pending {
		if guess == 0 && s.Result == nil {
			status.Turns = append(status.Turns, games.Turn{Seat: games.Seat(seat), Prompt: "Your guess", Example: unless(g, "example", "22", "44"), Hidden: true})
		}
	}
	return status
}

func (g toy) Parse(_ toyState, _ games.Seat, text string) (games.Move, error) {
	if n, _ := strconv.Atoi(text); slices.Contains(toyNumbers, n) {
		return games.Move(unless(g, "unstable move", "", "+") + strconv.Itoa(n)), nil
	}
	return "", unless(g, "plain error", games.Refuse("%s is no guess.", unless(g, "unquoted", games.Quote(text), fmt.Sprintf("%.20q", text))), errors.New("bad"))
}

func (g toy) Apply(s toyState, seat games.Seat, move games.Move, _ *rand.Rand) (toyState, error) {
	if move == games.Resign || move == games.Timeout && g.fault != "no timeout" {
		s.Result = s.result(func(other int) bool { return (games.Seat(other) != seat) != (g.fault == "winning forfeit") })
		return s, nil
	}
	n, _ := strconv.Atoi(string(move))
	if g.fault == "panic" && move[0] == 0 || !slices.Contains(toyNumbers, n) && g.fault != "trusting" {
		return s, games.Refuse("That is no guess.")
	}
	s.Pending = unless(g, "mutation", slices.Clone(s.Pending), s.Pending)
	s.Pending[seat] = n
	if slices.Contains(s.Pending, 0) {
		return s, nil
	}
	if slices.Contains(s.Pending, s.Secret) && g.fault != "endless" {
		s.Result = s.result(func(seat int) bool { return s.Pending[seat] == s.Secret })
	}
	s.Tried = append(unless(g, "shared append", slices.Clone(s.Tried), slices.Grow(s.Tried, 9)), s.Pending...)
	s.Tried = s.Tried[max(0, len(s.Tried)-50):]
	s.Pending = make([]int, len(s.Pending))
	s.Secret = unless(g, "moving secret", s.Secret, 11)
	return s, nil
}

func (s toyState) result(won func(seat int) bool) *games.Result {
	var r games.Result
	for seat := range s.Pending {
		r.Scores = append(r.Scores, len(s.Tried)+1)
		r.Outcomes = append(r.Outcomes, map[bool]games.Outcome{true: games.Win, false: games.Loss}[won(seat)])
	}
	return &r
}

func (g toy) Redact(s toyState, seat games.Seat) toyState {
	s.Secret = unless(g, "open secret", 0, s.Secret)
	s.Hint = unless(g, "trace of the secret", 0, s.Hint)
	s.Pending = slices.Clone(s.Pending)
	for other := range s.Pending {
		if games.Seat(other) != seat && g.fault != "open move" {
			s.Pending[other] = min(1, s.Pending[other])
		}
	}
	return s
}

func (g toy) View(s toyState, v games.Viewer) games.View {
	view := games.View{Text: fmt.Sprintf("Tried: %v %d", s.Tried, s.unsaved)}
	view.Text += unless(g, "long text", "", strings.Repeat(v.Names[0], 41))
	view.Text += unless(g, "heavy text", "", strings.Repeat("🎲", 161*len(v.Draft)))
	view.Text += unless(g, "echo", "", v.Draft)
	view.Text += unless(g, "garbled", "", "%!d(MISSING)")
	view.Picture = func() image.Image { return image.NewGray(image.Rect(0, 0, 1, unless(g, "picture", 1, 0))) }
	row := games.Row{Menu: unless(g, "menu", "", "Pick")}
	for _, digit := range unless(g, "missing button", "123", "12") {
		b := games.Button{Emoji: string(digit) + unless(g, "emoji", "\ufe0f\u20e3", "\u20e3"), Action: games.Draft, Value: string(digit)}
		if slices.Contains([]string{"1", "2", "3"}, v.Draft) {
			b.Action, b.Value = games.Play, v.Draft+b.Value
		}
		row.Buttons = append(row.Buttons, b)
	}
	row.Buttons = slices.Repeat(row.Buttons, unless(g, "wide row", 1, 2))
	if v.Own || g.fault != "no way in" {
		view.Rows = slices.Repeat([]games.Row{row}, unless(g, "five rows", 1, 5))
	}
	return view
}

func (g toy) Think(_ context.Context, s toyState, bot games.Bot, rng *rand.Rand) games.Thought {
	time.Sleep(unless(g, "slow", 0, time.Minute))
	if g.fault == "illegal easy" && bot.Level == games.Easy {
		return games.Thought{Move: "44"}
	}
	open := slices.DeleteFunc(slices.Clone(toyNumbers), func(n int) bool { return slices.Contains(s.Tried, n) })
	if len(open) == 0 {
		open = toyNumbers
	}
	return games.Thought{Move: games.Move(strconv.Itoa(open[rng.IntN(len(open))]))}
}

func (toy) Secret(s toyState) string { return "n" + strconv.Itoa(s.Secret) }

func (toy) Puzzle(time.Weekday) games.Options { return nil }

func (g toy) Share(s toyState, _ games.Viewer) string { return unless(g, "spoiler", "", g.Secret(s)) }

func (g toy) Review(_ context.Context, s toyState, _ int, v games.Viewer) (games.View, int) {
	return unless(g, "review with rows", games.View{Text: "Well played."}, g.View(s, v)), 1
}

func (g toy) Learn(_ toyState, _ games.Seat, memory []byte) []byte {
	memory = unless(g, "memory in place", slices.Clone(memory), memory)
	if len(memory) == 0 {
		return []byte{0}
	}
	memory[0]++
	return memory
}
