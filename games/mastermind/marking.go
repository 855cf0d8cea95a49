package mastermind

import (
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/mastermind/internal/code"
)

// The guesses at which the bot can take over from the middle.
const firstTrial, lastTrial = 2, 9

// applyMarking makes a move in a round whose code is in the player's head.
func (s *state) applyMarking(move games.Move) error {
	if move == takeBack {
		return s.takeBackMarks()
	}
	b, text := &s.Hunts[0], string(move)
	var err error
	switch s.phase() {
	case pickingTrial:
		var trial int
		trial, err = readTrial(text)
		s.Given = trial - 1
	case recalling:
		guess, marks, both := strings.Cut(text, " ")
		if b.Pending, err = readGuess(s.Rule, guess); err == nil && both {
			err = s.takeMarks(games.Move(marks))
		}
	case marking:
		err = s.takeMarks(move)
	case confirming:
		err = s.takeAnswer(move)
	case revealing:
		s.End = abandoned
		if move != skipReveal {
			b.Code, err = readCode(s.Rule, text)
		}
	default:
		b.Pending, err = readGuess(s.Rule, text)
	}
	return err
}

// takeMarks records the player's marks for the pending guess.
func (s *state) takeMarks(move games.Move) error {
	if move == callRight {
		return s.takeRight()
	}
	b := &s.Hunts[0]
	guess := b.Pending
	marks, err := readMarks(string(move))
	switch {
	case err != nil:
		return err
	case marks.Black == s.Rule.Slots && marks.White == 0 && guess.Colored() == s.Rule.Slots:
		return s.takeRight()
	case marks.Black+marks.White > guess.Colored():
		return games.Refuse("Each coloured peg earns one mark at most, and `%s` has %d. Count the marks again.", guess, guess.Colored())
	case !marks.Possible(s.Rule.Slots):
		return games.Refuse("No guess earns %d black, 1 white: with all the others in place, the last peg has nowhere else to go. "+
			"Count the marks again.", marks.Black)
	case marks.Black == guess.Colored() && len(b.Rows) >= s.Given && s.Rule.Allows(guess) && len(refuting(b.allHints(), guess)) == 0:
		// Blanks never score, so `123b` earns 3 black from `1234` and from itself.
		s.Asking = true
	default:
		s.addMarks(marks)
	}
	return nil
}

// addMarks answers the pending guess, and stops the bot if no code fits any more.
func (s *state) addMarks(marks code.Marks) {
	b := &s.Hunts[0]
	b.Rows, b.Pending = append(b.Rows, row{Guess: b.Pending, Marks: marks}), 0
	if _, fits := s.Rule.Witness(b.allHints()); fits {
		s.endIfDecided()
	} else {
		s.Stuck = true
	}
}

// takeAnswer settles whether the pending guess is the code.
func (s *state) takeAnswer(move games.Move) error {
	s.Asking = false
	switch move {
	case callRight:
		return s.takeRight()
	case callWrong:
		s.addMarks(code.Marks{Black: s.Hunts[0].Pending.Colored()})
		return nil
	}
	return s.unanswered()
}

func (s state) unanswered() error {
	return games.Refuse("Is `%s` your code? Answer `yes` or `no`, or type `undo` to mark it again.", s.Hunts[0].Pending)
}

// canTakeBack says whether the codemaker is awaited, and has given any marks.
func (s state) canTakeBack() bool {
	return s.Role == codemaker && s.phase() != guessing && (s.Asking || len(s.Hunts[0].Rows) > 0)
}

// takeBackMarks asks again for the latest marks, and drops any guess made since.
func (s *state) takeBackMarks() error {
	switch b := &s.Hunts[0]; {
	case !s.canTakeBack():
		return games.Refuse("You have given no marks yet, so there are none to take back.")
	case s.Asking:
		s.Asking = false
	default:
		last := len(b.Rows) - 1
		b.Pending, b.Rows, s.Stuck = b.Rows[last].Guess, b.Rows[:last], false
	}
	return nil
}

// takeRight accepts the pending guess as the code. The bot sometimes makes a
// guess that its hints rule out, so this too can contradict them.
func (s *state) takeRight() error {
	b := &s.Hunts[0]
	if len(b.Rows) < s.Given {
		return games.Refuse("An earlier guess cannot be the code, or the bot has nothing to find. Give it other marks, or end the game.")
	}
	if err := checkCode(s.Rule, b.Pending); err != nil {
		return err
	}
	b.Code, b.Pending = b.Pending, 0
	s.Stuck = len(refuting(b.allHints(), b.Code)) > 0
	b.score(b.Code)
	s.End = solved
	return nil
}

// refuting returns the numbers, from 1, of the hints that rule a code out.
func refuting(hints []code.Hint, c code.Code) []int {
	var numbers []int
	for i, h := range hints {
		if !h.Admits(c) {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}
