// Package quiz is tic-tac-toe as the quiz shows play it: a cell is earned by answering a
// question, which package question makes up.
//
// A state is the turns played, and the board is replayed from them. A question is drawn
// only when it is asked, so nobody can work on it ahead of their turn.
package quiz

import (
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/games/quiz/internal/question"
)

// New returns the game.
func New() games.Game { return games.New(rules{}) }

type rules struct{}

// freshKinds is how many questions must pass before the teacher asks one kind again.
const freshKinds = 5

func (rules) Start(setup games.Setup, rng *rand.Rand) state {
	s := state{Variant: variant(setup.Options[variantOption]), First: setup.First}
	if s.Variant == secretX {
		s.Hidden = pick(middleColumn.list(), rng)
	}
	return s.nextTurn(rng)
}

func pick[T any](from []T, rng *rand.Rand) T { return from[rng.IntN(len(from))] }

// nextTurn appends a turn to s.Turns, which the caller must own.
func (s state) nextTurn(rng *rand.Rand) state {
	var t turn
	kinds := question.Kinds()
	switch n := len(s.Turns); {
	case s.Variant == squares && n%2 == 0, s.Variant == bluff && n == 0:
		rng.Shuffle(len(kinds), func(i, j int) { kinds[i], kinds[j] = kinds[j], kinds[i] })
		s.Kinds = kinds
	case s.Variant == teacher:
		for _, recent := range s.Turns[max(0, n-freshKinds):] {
			kinds = slices.DeleteFunc(kinds, func(kind question.Kind) bool { return kind == recent.Question.Kind })
		}
		t.Question = new(question.New(pick(kinds, rng), rng))
	case s.Variant == secretX && n > 0:
		t.Question = new(question.New(question.Estimate, rng))
	}
	s.Turns = append(s.Turns, t)
	return s
}

func (rules) Status(s state) games.Status {
	if s.over() {
		return games.Status{Result: s.result()}
	}
	awaited := games.Turn{Seat: s.toMove(), Prompt: "Your cell, 1 to 9", Example: string(s.open().list()[0].move())}
	if t := s.current(); t.asking() {
		awaited.Prompt, awaited.Example = "Your answer", string(answers(t.Question)[0])
	}
	return games.Status{Turns: []games.Turn{awaited}}
}

func (s state) result() *games.Result {
	winner, _ := s.winner()
	placed := s.board()[0].count()
	switch {
	case s.Variant == secretX && winner == games.NoSeat:
		return &games.Result{Outcomes: []games.Outcome{games.Loss}, Scores: []int{0}, Void: placed == 0}
	case s.Variant == secretX:
		return &games.Result{Outcomes: []games.Outcome{games.Win}, Scores: []int{placed}}
	case s.Left != nil:
		winner = 1 - *s.Left
	}
	return kit.Won(2, winner)
}

func (rules) Apply(s state, seat games.Seat, move games.Move, rng *rand.Rand) (state, error) {
	switch {
	case s.over():
		return s, games.Refuse("This game is over. Start another with `/quiz`.")
	case kit.Forfeits(move):
		s.Left = &seat
		return s, nil
	case seat != s.toMove():
		return s, games.Refuse("It is not your turn. Wait for the other side to finish theirs.")
	}
	t, err := s.played(move, rng)
	if err != nil {
		return s, err
	}
	s.Turns = slices.Concat(s.Turns[:len(s.Turns)-1], []turn{t})
	if !t.finished() || s.decided() {
		return s, nil
	}
	return s.nextTurn(rng), nil
}

// played returns the current turn after a move.
func (s state) played(move games.Move, rng *rand.Rand) (turn, error) {
	t := s.current()
	if t.asking() {
		if !slices.Contains(answers(t.Question), move) {
			return t, noAnswer(t.Question, string(move))
		}
		t.Answer = move
		return t, nil
	}
	if len(move) != 1 || move < "1" || move > "9" {
		return t, noCell(string(move))
	}
	t.Cell = cell(move[0] - '0')
	switch {
	case !s.board().free().has(t.Cell):
		return t, games.Refuse("Cell %d is taken. Pick a free one.", t.Cell)
	case !s.open().has(t.Cell):
		return t, games.Refuse("The middle column is kept for the secret X. Pick a cell on the left or the right.")
	case s.Variant == squares:
		t.Question = new(question.New(s.Kinds[t.Cell-1], rng))
	case s.Variant == bluff:
		t.Question = new(question.Claim(s.Kinds[t.Cell-1], rng))
	}
	return t, nil
}

// decided says whether the turn that has just finished ends the round. The secret X stays
// hidden to the last turn, even if a line runs through it sooner.
func (s state) decided() bool {
	if len(s.Turns) == s.Variant.maxTurns() {
		return true
	}
	winner, _ := s.winner()
	return s.Variant != secretX && (winner != games.NoSeat || s.open() == 0)
}

func (rules) Redact(s state, _ games.Seat) state {
	if s.over() {
		return s
	}
	s.Hidden = 0
	if t := s.current(); t.asking() {
		q := *t.Question
		q.Right = 0
		s.Turns = slices.Clone(s.Turns)
		s.Turns[len(s.Turns)-1].Question = &q
	}
	return s
}

// Secret spells the cell of the secret X. An answer or a bluff needs no seal, since the
// question that everyone saw settles it.
func (rules) Secret(s state) string {
	if s.Hidden == 0 {
		return ""
	}
	return string(s.Hidden.move())
}
