// Package mastermind is the code-breaking game, for 5 to 10 colours and 3 to 8
// pegs, with blanks, fixed order, repeat limits, a start from the middle and
// hints that lie. A player breaks the bot's code, marks the bot's guesses at a
// code kept in their head, watches the bot, or duels.
//
// Whether any code fits the hints is always decided exactly, never by a time
// budget, since calling an error and catching wrong marks both turn on it.
package mastermind

import (
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/mastermind/internal/code"
)

// New returns the game.
func New() games.Game { return games.New(rules{}) }

type rules struct{}

// The moves that are words.
const (
	callError  games.Move = "error"
	callRight  games.Move = "right"
	pickRandom games.Move = "random"
	callWrong  games.Move = "no"
	takeBack   games.Move = "undo"
	skipReveal games.Move = "skip"
)

func (rules) Start(setup games.Setup, rng *rand.Rand) state {
	options := expand(setup.Options)
	s := state{Role: role(options["role"]), settings: readSettings(options), Hunts: make([]hunt, 1)}
	switch s.Role {
	case codemaker:
		return s
	case demo:
		s.Role, s.settings = watch, drawSettings(options, rng)
	case "":
		if setup.Seats == 2 {
			return startDuel(s.settings, setup.Drawn, rng)
		}
		s.Role = codebreaker
	}
	s.Hunts[0] = hunt{Code: s.Rule.Draw(rng), Drawn: true}
	if s.Lying {
		s.LieAt = planLies(rng)
	}
	if s.Middle {
		s.giveGuesses(rng)
	}
	return s
}

// giveGuesses plays the first guesses as a sensible person might. They never
// conflict, and they stop short of singling the code out where they can.
func (s *state) giveGuesses(rng *rand.Rand) {
	b := &s.Hunts[0]
	isCode := func(c code.Code) bool { return c == b.Code }
	fitting := s.Rule.Fitting(nil)
	for range 2 + s.Rule.Slots/6 {
		guess := b.Code
		if others := slices.DeleteFunc(fitting.Sample(2, rng), isCode); len(others) > 0 {
			guess = others[0]
		}
		// A rule with a single code leaves only guesses that cannot be it.
		for panel := s.Rule.Panel(); isCode(guess); {
			guess = guess.With(rng.IntN(s.Rule.Slots), panel[rng.IntN(len(panel))])
		}
		next := s.clone()
		next.mark(guess, rng)
		fitting = s.Rule.Fitting(next.Hunts[0].allHints())
		if s.Given > 0 && fitting.Len() < 2 {
			return
		}
		b.Rows, s.LieAt = next.Hunts[0].Rows, next.LieAt
		s.Given++
	}
}

func (r rules) Apply(s state, seat games.Seat, move games.Move, rng *rand.Rand) (state, error) {
	s = s.clone()
	awaited := slices.ContainsFunc(r.Status(s).Turns, func(t games.Turn) bool { return t.Seat == seat })
	var err error
	switch {
	case s.End != "":
		err = games.Refuse("This game is over. Start another with `/mastermind`.")
	case kit.Forfeits(move):
		s.End, s.Leaver = left, seat
	case !awaited:
		err = games.Refuse("It is not your turn. Wait for the other side.")
	case s.Role == duel:
		err = s.applyDuel(seat, move, rng)
	case s.Role == codemaker:
		err = s.applyMarking(move)
	case move == callError:
		err = s.judgeCall()
	default:
		err = s.applyGuess(move, rng)
	}
	return s, err
}

func (s *state) applyGuess(move games.Move, rng *rand.Rand) error {
	guess, err := s.newGuess(0, move)
	if err != nil {
		return err
	}
	s.mark(guess, rng)
	s.endIfDecided()
	return nil
}

// newGuess reads a seat's guess, and refuses one that the seat has already made.
// While a hint may be false, a repeat is allowed as a way to test that hint.
func (s state) newGuess(seat games.Seat, move games.Move) (code.Code, error) {
	guess, err := readGuess(s.Rule, string(move))
	if err != nil || s.canCall() {
		return guess, err
	}
	if at := slices.IndexFunc(s.Hunts[seat].Rows, func(r row) bool { return r.Guess == guess }); at >= 0 {
		return 0, games.Refuse("`%s` was guess %d already, so it was not counted. Try another.", guess, at+1)
	}
	return guess, nil
}

// mark answers a guess at the bot's code, falsely if a lie is due.
func (s *state) mark(guess code.Code, rng *rand.Rand) {
	b := &s.Hunts[0]
	if guess != b.Code && len(s.LieAt) > 0 && s.LieAt[0] <= len(b.Rows) {
		if marks, ok := s.lie(guess, rng); ok {
			b.Rows, s.LieAt = append(b.Rows, row{Guess: guess, Marks: marks}), s.LieAt[1:]
			return
		}
	}
	b.score(guess)
}

// score answers a guess truthfully.
func (b *hunt) score(guess code.Code) {
	b.Rows = append(b.Rows, row{Guess: guess, Marks: code.Score(b.Code, guess)})
	b.Solved = guess == b.Code
}

func (s *state) endIfDecided() {
	switch {
	case slices.ContainsFunc(s.Hunts, func(b hunt) bool { return b.Solved }):
		s.End = solved
	case len(s.Hunts[0].Rows) >= maxGuesses:
		s.End = exhausted
	}
}
