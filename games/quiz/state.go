package quiz

import (
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/quiz/internal/question"
)

type state struct {
	Variant variant    `json:"v"`
	First   games.Seat `json:"f,omitempty"`
	// Kinds has each cell's kind of question, in the variants in which a cell has one.
	Kinds []question.Kind `json:"k,omitempty"`
	// Turns ends with the turn that is being played, or that ended the round.
	Turns []turn `json:"t"`
	// Hidden is the secret X. It is redacted until the round is over.
	Hidden cell `json:"x,omitempty"`
	// Left is the seat that resigned or ran out of time, if any.
	Left *games.Seat `json:"l,omitempty"`
}

// turn is a cell and a question, in either order. The first turn of secret-x has no question.
type turn struct {
	Cell cell `json:"c,omitempty"`
	// Question has its right answer redacted until Answer is given.
	Question *question.Question `json:"q,omitempty"`
	Answer   games.Move         `json:"a,omitempty"`
}

// The answers to a host's claim, and to any other question.
const agree, disagree games.Move = "agree", "disagree"

var letters = []games.Move{"a", "b", "c", "d"}

// answers lists the moves that answer a question.
func answers(q *question.Question) []games.Move {
	if len(q.Choices) == 1 {
		return []games.Move{agree, disagree}
	}
	return letters[:len(q.Choices)]
}

// answerFor returns the move that is right if a question works out to some value.
func answerFor(q *question.Question, value int) games.Move {
	if i := slices.Index(q.Choices, value); i >= 0 {
		return answers(q)[i]
	}
	return disagree
}

func (t turn) asking() bool   { return t.Question != nil && t.Answer == "" }
func (t turn) answered() bool { return t.Answer != "" }
func (t turn) right() bool {
	return t.answered() && t.Answer == answerFor(t.Question, t.Question.Right)
}
func (t turn) wrong() bool    { return t.answered() && !t.right() }
func (t turn) finished() bool { return t.wrong() || t.Cell != 0 && !t.asking() }

func (s state) current() turn { return s.Turns[len(s.Turns)-1] }

// mover counts turns from 0.
func (s state) mover(n int) games.Seat {
	if s.Variant == secretX {
		return 0
	}
	return (s.First + games.Seat(n)) % 2
}

func (s state) toMove() games.Seat { return s.mover(len(s.Turns) - 1) }

// boardAfter replays the first n turns.
func (s state) boardAfter(n int) (b board) {
	for i, t := range s.Turns[:n] {
		if t.finished() {
			b = s.Variant.after(b, s.mover(i), t.Cell, !t.wrong())
		}
	}
	return b
}

func (s state) board() board { return s.boardAfter(len(s.Turns)) }

// open returns the cells that may be picked.
func (s state) open() cells {
	if s.Variant == secretX {
		return s.board().free() &^ middleColumn
	}
	return s.board().free()
}

// over rests on Apply, which follows a finished turn with a new one unless the round has ended.
func (s state) over() bool { return s.Left != nil || s.current().finished() }

// winner returns the seat that has won on the board, or NoSeat, and the cells that it won with.
func (s state) winner() (games.Seat, cells) {
	b := s.board()
	for seat, held := range b {
		won := s.Variant.winning(held)
		if s.Variant == secretX {
			// Three in an outer column are a line too, but not one through the secret X.
			won = held.with(s.Hidden).inLines()
			if !won.has(s.Hidden) || !s.current().finished() {
				continue
			}
		}
		if won != 0 {
			return games.Seat(seat), won
		}
	}
	return games.NoSeat, 0
}
