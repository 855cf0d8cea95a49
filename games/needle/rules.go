// Package needle is Needle in a Haystack: find one point of a 100x100 field from
// the compass directions that wrong guesses earn.
//
// Each seat has a hunt for a needle of its own. A guess is held until every seat
// has one, and then all are answered together; playing alone is the case of one
// seat. What the answers leave is always a rectangle.
package needle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

// New returns the game.
func New() games.Game { return games.New(rules{}) }

type rules struct{}

type state struct {
	Hunts []hunt `json:"h"`
}

type hunt struct {
	// Needle is redacted for everyone until the round is over.
	Needle  *point  `json:"n,omitempty"`
	Guesses []guess `json:"g,omitempty"`
	// Ready says that a guess is held. Held is redacted for the other seat.
	Ready  bool   `json:"r,omitempty"`
	Held   *point `json:"p,omitempty"`
	GaveUp bool   `json:"q,omitempty"`
}

type guess struct {
	At     point     `json:"a"`
	Answer direction `json:"d"`
}

func (h hunt) found() bool {
	return len(h.Guesses) > 0 && h.Guesses[len(h.Guesses)-1].Answer == direction{}
}

// leftAfter is where the needle could be after the first n guesses.
func (h hunt) leftAfter(n int) area {
	left := wholeField()
	for _, g := range h.Guesses[:n] {
		left = left.after(g)
	}
	return left
}

func (h hunt) left() area { return h.leftAfter(len(h.Guesses)) }

func (s state) duel() bool { return len(s.Hunts) > 1 }

func (s state) over() bool {
	return slices.ContainsFunc(s.Hunts, func(h hunt) bool { return h.GaveUp || h.found() })
}

const variantID = "standard"

func (rules) Info() games.Info {
	return games.Info{
		ID: "needle", Name: "Needle in a Haystack", Emoji: "🌾", Version: 1, PoorScore: 12, Pieces: pieces.all,
		Summary: "Find the needle in a 100×100 field in as few guesses as you can",
		Help: "A needle lies on one point of a 100×100 field. (0, 0) is at the bottom left; x grows east and y north, up to 99.\n" +
			"Guess a point, and you are told which way the needle lies. If it is at (25, 17), the guess `72 33` gets Southwest. " +
			"Plain North, South, East or West means that the other coordinate is exact.\n" +
			"Pick x and then y with the buttons, or type any point with **Type a guess** or `/guess 72 33`. " +
			"Fewer guesses are better, and seven are always enough. `/guess -1` gives up.",
		Variants: []games.Variant{{
			ID: variantID, Name: "Standard", Unrated: true,
			Help: "Name an `opponent` for a duel. Each side hunts a needle of its own, and a round's guesses are revealed together. " +
				"The first to find theirs wins; both in one round is a draw.",
		}},
	}
}

func (rules) Plan(req games.Request) (games.Plan, error) {
	if req.Contest {
		return games.Plan{Mode: games.Contest, Variant: variantID, Seats: 2, Quick: true}, nil
	}
	return games.Plan{Mode: games.Solo, Variant: variantID, Seats: 1, Quick: true}, nil
}

func (rules) Start(setup games.Setup, rng *rand.Rand) state {
	s := state{Hunts: make([]hunt, setup.Seats)}
	for i := range s.Hunts {
		s.Hunts[i].Needle = &point{rng.IntN(side), rng.IntN(side)}
	}
	return s
}

func (rules) Status(s state) games.Status {
	if s.over() {
		return games.Status{Result: s.result()}
	}
	var status games.Status
	for seat, h := range s.Hunts {
		if !h.Ready {
			status.Turns = append(status.Turns, games.Turn{
				Seat: games.Seat(seat), Prompt: "Your guess: x and y, 0 to 99", Example: "50 50",
				// The second guess of a round reveals both.
				Hidden: s.duel() && !s.Hunts[1-seat].Ready,
			})
		}
	}
	return status
}

func (s state) result() *games.Result {
	result := &games.Result{Void: !s.duel() && len(s.Hunts[0].Guesses) == 0}
	for seat, h := range s.Hunts {
		outcome := games.Loss
		switch {
		case s.duel() && h.found() && s.Hunts[1-seat].found():
			outcome = games.Draw
		case h.found(), s.duel() && s.Hunts[1-seat].GaveUp:
			outcome = games.Win
		}
		result.Outcomes, result.Scores = append(result.Outcomes, outcome), append(result.Scores, len(h.Guesses))
	}
	return result
}

func (rules) Apply(s state, seat games.Seat, move games.Move, _ *rand.Rand) (state, error) {
	if s.over() {
		return s, games.Refuse("This game is over. Start another with `/needle`.")
	}
	s.Hunts = slices.Clone(s.Hunts)
	if kit.Forfeits(move) {
		s.Hunts[seat].GaveUp = true
		return s, nil
	}
	at, ok := pointOf(move)
	switch {
	case !ok:
		return s, unreadable(string(move))
	case s.Hunts[seat].Ready:
		return s, games.Refuse("Your guess for this round is in. Wait for the other side's.")
	}
	if n := slices.IndexFunc(s.Hunts[seat].Guesses, func(g guess) bool { return g.At == at }); n >= 0 {
		return s, games.Refuse("%s was guess %d already, so it was not counted. Try another point.", at, n+1)
	}
	s.Hunts[seat].Ready, s.Hunts[seat].Held = true, &at
	if slices.ContainsFunc(s.Hunts, func(h hunt) bool { return !h.Ready }) {
		return s, nil
	}
	for i, h := range s.Hunts {
		s.Hunts[i] = hunt{Needle: h.Needle, Guesses: append(slices.Clip(h.Guesses), guess{*h.Held, h.Held.towards(*h.Needle)})}
	}
	return s, nil
}

func (rules) Redact(s state, seat games.Seat) state {
	if s.over() {
		return s
	}
	s.Hunts = slices.Clone(s.Hunts)
	for i := range s.Hunts {
		s.Hunts[i].Needle = nil
		if games.Seat(i) != seat {
			s.Hunts[i].Held = nil
		}
	}
	return s
}

// Secret spells each needle as "x,y", in the order of the seats.
func (rules) Secret(s state) string {
	needles := make([]string, len(s.Hunts))
	for i, h := range s.Hunts {
		needles[i] = fmt.Sprintf("%d,%d", h.Needle[x], h.Needle[y])
	}
	return strings.Join(needles, "/")
}

func (rules) Puzzle(time.Weekday) games.Options { return games.Options{} }

// Share is empty, since even the arrows would give the needle away.
func (rules) Share(state, games.Viewer) string { return "" }
