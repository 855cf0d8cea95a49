// Package tictactoe is tic-tac-toe and 23 of its relatives.
//
// Every variant has the same state and the same life: seats take turns, a move
// is a small number with a spelling, and the state keeps the position together
// with a log of the moves. What differs is the variant's form: its rules, its
// drawing and its bot. A form may also leave the effect of a move to chance, or have
// both seats move at once in secret. Seat 0 is X and seat 1 is O, whoever starts.
package tictactoe

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/internal/locale"
)

// New returns the game.
func New() games.Game { return games.New(rules{}) }

// The levels that only the plain 3x3 board has.
const (
	textbook games.Level = "textbook"
	learner  games.Level = "learner"
)

// form is a way to play, which several variants may share.
type form interface {
	// cells is how many cells the state has.
	cells() int
	// ask says what the seat to move should type, and gives a legal move.
	ask(state) (prompt locale.Text, example int)
	// read turns a text into a move, which play may still refuse.
	read(s state, text string) (int, error)
	// spell writes a move so that read gives it back, without spaces.
	spell(move int) games.Move
	// play makes a move that read gave, and passes the turn or ends the round.
	play(s *state, move int) error

	// board draws the position with its controls.
	board(state, games.Viewer) games.View
	think(context.Context, state, games.Bot, *rand.Rand) (move int, reason locale.Text)
}

// chancy is a form in which chance decides what comes of a move.
type chancy interface {
	// roll returns a move that read gave together with what comes of it, for play to make
	// and for spell to log. Read never gives such a move, so nobody can choose their luck.
	roll(s state, move int, rng *rand.Rand) int
}

// secretive is a form in which the seats move at once, and in secret.
type secretive interface {
	// awaited lists the seats that have yet to move.
	awaited(state) []games.Seat
	redact(state, games.Seat) state
}

type rules struct{}

func (rules) Info() games.Info {
	info := games.Info{
		ID: "tictactoe", Name: "Tic-tac-toe", Emoji: "⭕", Version: 1, Series: true,
		Summary: "Three in a row, or one of its many relatives",
		Help: "Take turns to make a mark, and be first to get a line. Press a cell, or type it with `/move`.\n" +
			"`/tictactoe` alone plays the bot. Add `opponent` to challenge someone, `symbol` to be X or O, " +
			"`first_to` for a series, and `variant` for a game with more to it.",
		Levels: []games.Level{textbook, learner}, Pieces: pieces.all,
		Words: []string{"board (a small one)", "grid", "layer"},
	}
	ids := make([]string, len(variants))
	for i, v := range variants {
		ids[i] = v.id
		info.Variants = append(info.Variants, games.Variant{
			ID: v.id, Name: string(v.name), Help: string(v.help), Options: games.Options{"variant": v.id}, Unrated: v.unrated,
			Curiosity: !v.popular,
		})
	}
	info.Options = []games.Option{
		{Name: "variant", Description: "Which game of the family (default: classic)", Choices: ids},
		{Name: "symbol", Description: "Your symbol. X moves first", Choices: []string{"X", "O"}},
	}
	return info
}

func (rules) Plan(req games.Request) (games.Plan, error) {
	v, err := findVariant(cmp.Or(req.Options["variant"], variants[0].id))
	if err != nil {
		return games.Plan{}, err
	}
	if (req.Level == textbook || req.Level == learner) && !v.plain {
		return games.Plan{}, games.Refuse(
			"The `%s` bot knows only the plain 3x3 board, so it plays `classic` and `four-grids`. For `%s`, pick `easy`, `medium` or `expert`.",
			req.Level, v.id)
	}
	plan := games.Plan{
		Mode: games.Contest, Options: games.Options{"variant": v.id}, Variant: v.id,
		Seats: 2, OpenSeats: v.openSeats, Symbols: slices.Clone(symbols[:max(2, v.openSeats)]),
		Quick: v.work == 0 || req.Level != games.Expert, Learns: req.Level == learner,
	}
	if symbol, ok := req.Options["symbol"]; ok {
		plan.Options["symbol"], plan.Claim = symbol, new(seatOf(symbol[0]))
	}
	return plan, nil
}

func (rules) Start(setup games.Setup, rng *rand.Rand) state {
	v, err := findVariant(cmp.Or(setup.Options["variant"], variants[0].id))
	if err != nil {
		panic(err) // The options came from Plan.
	}
	s := state{Variant: v, Seats: max(2, setup.Seats), First: setup.First, Guest: setup.Guest}
	if v.deal != nil {
		s.Deal = v.deal(rng)
	}
	return s.opening()
}

func (rules) Status(s state) games.Status {
	if s.Over {
		result := kit.Won(s.Seats, s.Winner)
		result.Scores = slices.Clone(s.Scores)
		for _, seat := range s.Left {
			result.Outcomes[seat] = games.Loss
		}
		return games.Status{Result: result}
	}
	prompt, example := s.Variant.ask(s)
	_, hidden := s.Variant.form.(secretive)
	var status games.Status
	for _, seat := range s.awaited() {
		status.Turns = append(status.Turns, games.Turn{Seat: seat, Prompt: string(prompt), Example: string(s.Variant.spell(example)), Hidden: hidden})
	}
	return status
}

func (rules) Parse(s state, _ games.Seat, text string) (games.Move, error) {
	move, err := s.Variant.read(s, text)
	if err != nil {
		return "", err
	}
	return s.Variant.spell(move), nil
}

func (rules) Apply(s state, seat games.Seat, text games.Move, rng *rand.Rand) (state, error) {
	switch {
	case s.Over:
		return s, games.Refuse("This game is over. Start another with `/tictactoe`.")
	case kit.Forfeits(text):
		return s.without(seat), nil
	case !slices.Contains(s.awaited(), seat):
		return s, games.Refuse("It is not your turn. Wait for %s to move.", symbols[s.Turn])
	}
	move, err := s.Variant.read(s, string(text))
	if err != nil {
		return s, err
	}
	if f, ok := s.Variant.form.(chancy); ok {
		move = f.roll(s, move, rng)
	}
	s.Turn = seat // Where seats move at once, either may come first.
	return s.after(move)
}

func (rules) Redact(s state, seat games.Seat) state {
	if f, ok := s.Variant.form.(secretive); ok {
		return f.redact(s, seat)
	}
	return s
}

func (rules) View(s state, v games.Viewer) games.View { return s.Variant.board(s, v) }

func (rules) Think(ctx context.Context, s state, bot games.Bot, rng *rand.Rand) games.Thought {
	move, reason := s.Variant.think(ctx, s, bot, rng)
	return games.Thought{Move: s.Variant.spell(move), Reason: string(reason)}
}
