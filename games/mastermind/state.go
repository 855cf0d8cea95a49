package mastermind

import (
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/mastermind/internal/code"
)

// maxGuesses is how many guesses a side has, given ones included.
const maxGuesses = 18

// state is a round. It is a stored format.
type state struct {
	Role role `json:"role"`
	settings
	// Hunts has one entry, or in a duel one for each seat's guesses.
	Hunts []hunt `json:"boards"`
	// Given is how many of the first guesses come from a start in the middle.
	// As codemaker it is 0 until the player has chosen.
	Given int `json:"given,omitempty"`

	// LieAt has an entry for each false hint still to come: the row, counted
	// from 0, at which it is due.
	LieAt []int `json:"lieAt,omitempty"`
	// Corrected is the number of rows at which an error was rightly called.
	Corrected int `json:"corrected,omitempty"`
	// Witness is a code that still fitted when an error was called too early,
	// and Due the number of rows at which a late call should have come.
	Witness code.Code `json:"witness,omitempty"`
	Due     int       `json:"due,omitempty"`

	// Asking says that the codemaker gave every coloured peg of the pending guess a
	// black mark, and has yet to say whether its blanks are right too.
	Asking bool `json:"asking,omitempty"`
	// Stuck says that the codemaker's marks contradict each other.
	Stuck bool `json:"stuck,omitempty"`

	End ending `json:"end,omitempty"`
	// Leaver is the seat that resigned or ran out of time.
	Leaver games.Seat `json:"leaver,omitempty"`
}

// hunt is one code and the guesses at it.
type hunt struct {
	// Code is 0 where it is unknown or redacted. Set says that a duel has it.
	Code code.Code `json:"code,omitempty"`
	Set  bool      `json:"set,omitempty"`
	// Drawn says that Start drew the code.
	Drawn bool  `json:"drawn,omitempty"`
	Rows  []row `json:"rows,omitempty"`
	// Pending is a guess that awaits its marks. In a duel it is hidden from the
	// other side, who see only Ready.
	Pending code.Code `json:"pending,omitempty"`
	Ready   bool      `json:"ready,omitempty"`
	// Solved says that the last row is the code.
	Solved bool `json:"solved,omitempty"`
	// Disguise varies the strategy of a bot that guesses in a duel.
	Disguise uint32 `json:"disguise,omitempty"`
}

// row is a guess with the marks that it was given, true or not.
type row struct {
	Guess code.Code  `json:"g"`
	Marks code.Marks `json:"m"`
	// Truth is set once false marks have been corrected.
	Truth *code.Marks `json:"t,omitempty"`
}

// ending is why a round is over.
type ending string

const (
	solved    ending = "solved"
	exhausted ending = "exhausted"
	left      ending = "left"
	tooEarly  ending = "early"
	tooLate   ending = "late"
	// abandoned ends a round whose marks contradict each other.
	abandoned ending = "abandoned"
)

// phase is what a live round waits for.
type phase int

const (
	over phase = iota
	guessing
	// settingCodes opens a duel.
	settingCodes
	// The rest are the codemaker's turns.
	pickingTrial
	recalling
	marking
	confirming
	revealing
)

func (s state) phase() phase {
	b := s.Hunts[0]
	switch {
	case s.End != "":
		return over
	case s.Role == duel && (!b.Set || !s.Hunts[1].Set):
		return settingCodes
	case s.Role != codemaker:
		return guessing
	case s.Stuck:
		return revealing
	case s.Middle && s.Given == 0:
		return pickingTrial
	case s.Asking:
		return confirming
	case b.Pending != 0:
		return marking
	case len(b.Rows) < s.Given:
		return recalling
	}
	return guessing
}

// clone returns a state whose hunts can be changed, and their rows appended to.
func (s state) clone() state {
	s.Hunts = slices.Clone(s.Hunts)
	for i := range s.Hunts {
		s.Hunts[i].Rows = slices.Clip(s.Hunts[i].Rows)
	}
	return s
}

// begun says whether anyone has made a guess of their own.
func (s state) begun() bool { return len(s.Hunts[0].Rows) > s.Given }

// huntOf returns the hunt on which a seat guesses or marks.
func (s state) huntOf(seat games.Seat) hunt { return s.Hunts[either(s.Role == duel, seat, 0)] }

// hints returns what the guesser was told by the first n rows, with any
// corrections. None of them may be a winning guess.
func (b hunt) hints(n int) []code.Hint {
	hints := make([]code.Hint, n)
	for i, r := range b.Rows[:n] {
		hints[i] = code.Hint{Guess: r.Guess, Marks: r.Marks}
		if r.Truth != nil {
			hints[i].Marks = *r.Truth
		}
	}
	return hints
}

// allHints is hints for every row of an unsolved hunt.
func (b hunt) allHints() []code.Hint { return b.hints(len(b.Rows)) }

func (rules) Status(s state) games.Status {
	guess := games.Turn{Prompt: "Your guess", Example: example(s.Rule).String()}
	var turns []games.Turn
	switch s.phase() {
	case over:
		return games.Status{Result: s.result()}
	case settingCodes:
		for seat := range games.Seat(2) {
			if !s.Hunts[1-seat].Set {
				turns = append(turns, games.Turn{Seat: seat, Prompt: "Your secret code", Example: guess.Example, Hidden: true})
			}
		}
	case guessing:
		for seat, b := range s.Hunts {
			if !b.Ready {
				guess.Seat = either(s.Role == codemaker, 1, games.Seat(seat))
				// The second guess of a duel's round reveals both, so it needs no hiding.
				guess.Hidden = s.Role == duel && !s.Hunts[1-seat].Ready
				turns = append(turns, guess)
			}
		}
	case pickingTrial:
		turns = []games.Turn{{Prompt: "The guess at which the bot starts (2 to 9)", Example: "3"}}
	case recalling:
		turns = []games.Turn{{Prompt: "The next earlier guess", Example: guess.Example}}
	case marking:
		turns = []games.Turn{{Prompt: "Black and white marks, or: right", Example: "1 0"}}
	case confirming:
		turns = []games.Turn{{Prompt: "Is that your code? Yes or no", Example: "yes"}}
	case revealing:
		turns = []games.Turn{{Prompt: "Your code", Example: guess.Example}}
	}
	return games.Status{Turns: turns}
}

// example returns a code of the rule, with as many colours as it can have.
func example(r code.Rule) code.Code {
	var c code.Code
	for slot := range r.Slots {
		switch {
		case r.Slots <= r.Colors:
			c = c.Append(code.Peg(slot + 1))
		case r.Blanks:
			c = c.Append(either(slot < r.Colors, code.Peg(slot+1), code.Blank))
		default:
			c = c.Append(code.Peg(slot*r.Colors/r.Slots + 1))
		}
	}
	return c
}

func (s state) result() *games.Result {
	first, unplayed := s.Hunts[0], s.End == left && !s.begun()
	if s.Role == codebreaker || s.Role == watch {
		outcome := either(first.Solved, games.Win, games.Loss)
		return &games.Result{Outcomes: []games.Outcome{outcome}, Scores: []int{len(first.Rows)}, Void: unplayed}
	}
	winner := games.NoSeat
	switch {
	case s.Stuck:
	case s.End == left:
		winner = 1 - s.Leaver
	case s.Role == codemaker:
		winner = either[games.Seat](first.Solved, 1, 0)
	case first.Solved != s.Hunts[1].Solved:
		winner = either[games.Seat](first.Solved, 0, 1)
	}
	result := kit.Won(2, winner)
	result.Void = unplayed || s.Stuck
	return result
}

func (rules) Redact(s state, seat games.Seat) state {
	s = s.clone()
	s.LieAt = nil
	for i := range s.Hunts {
		b := &s.Hunts[i]
		if !s.shows(games.Seat(i), seat) {
			b.Code = 0
		}
		if s.Role == duel && seat != games.Seat(i) {
			b.Pending, b.Disguise = 0, 0
		}
	}
	return s
}

// shows says whether an audience may see the code that a seat is to break.
func (s state) shows(guesser, audience games.Seat) bool {
	played := s.End != "" && (s.End != left || s.begun())
	switch s.Role {
	case codemaker:
		return true
	case watch:
		return played || audience == games.NoSeat
	case duel:
		// A drawn code is hidden from its own side too: anyone may walk into a
		// channel and look. A person's code stays out of public even at the end.
		if !s.Hunts[guesser].Drawn {
			return audience == 1-guesser || played && audience != games.NoSeat
		}
	}
	return played
}

// Secret lists the drawn codes by the seat that is to break each.
func (rules) Secret(s state) string {
	var drawn []string
	for _, b := range s.Hunts {
		if b.Drawn {
			drawn = append(drawn, b.Code.String())
		}
	}
	return strings.Join(drawn, "/")
}
