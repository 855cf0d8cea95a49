package quiz

import (
	"cmp"

	"github.com/parlor/parlor/games"
)

// variant is a variant's id.
type variant string

const (
	squares variant = "squares"
	bluff   variant = "bluff"
	teacher variant = "teacher"
	secretX variant = "secret-x"
)

const (
	variantOption = "variant"
	// maxQuestions ends a contest that wrong answers would keep going, as a draw.
	maxQuestions = 30
	// secretXTurns is one for the free X, and one for each estimate.
	secretXTurns = 3
	// bluffMajority is how many cells win in bluff without a line.
	bluffMajority = 5
)

func (v variant) maxTurns() int {
	if v == secretX {
		return secretXTurns
	}
	return maxQuestions
}

// winning returns those of a seat's cells that win a contest, if any do.
func (v variant) winning(held cells) cells {
	line := held.inLines()
	if line == 0 && v == bluff && held.count() >= bluffMajority {
		return held
	}
	return line
}

// after returns the board once a seat has played for a cell.
func (v variant) after(b board, seat games.Seat, c cell, right bool) board {
	if right {
		b[seat] = b[seat].with(c)
	} else if given := b[1-seat].with(c); v == bluff && v.winning(given) == 0 {
		b[1-seat] = given
	}
	return b
}

func (v variant) options() games.Options { return games.Options{variantOption: string(v)} }

func (rules) Info() games.Info {
	variants := []games.Variant{
		{
			ID: string(squares), Name: "Squares",
			Help: "Pick a cell, and answer its kind of question to take it. A wrong answer passes the turn. " +
				"The kinds are shuffled after each pair of turns.\nType `/move 5` for the centre, and then `/move b` for answer B.",
		},
		{
			ID: string(bluff), Name: "Bluff",
			Help: "The host of each cell answers a question, and you judge whether it is a bluff. Half the answers are. " +
				"Judge rightly to take the cell. Judge wrongly and your opponent gets it, unless that would win for them. " +
				"A line wins, and so do any five cells.\nType `/move 5` for the centre, and then `/move agree` or `/move disagree`.",
		},
		{
			ID: string(teacher), Name: "Teacher", Curiosity: true,
			Help: "Answer first, and a right answer earns a move in any free cell. A wrong answer passes the turn.\n" +
				"Type `/move b` for answer B, and then `/move 5` for the centre.",
		},
		{
			ID: string(secretX), Name: "Secret X", Curiosity: true,
			Help: "Play alone, for a line through the X that is hidden in the middle column. " +
				"You have one X, and earn up to two more by picking the nearer of two estimates. They go in the outer columns. " +
				"The line must run across or on a diagonal. A win scores a point for each X that you placed.\n" +
				"Type `/move 1` for the top left, and then `/move a` for estimate A.",
		},
	}
	var ids []string
	for i, v := range variants {
		variants[i].Options, variants[i].Unrated = variant(v.ID).options(), true
		ids = append(ids, v.ID)
	}
	return games.Info{
		ID: "quiz", Name: "Quiz", Emoji: "🎤", Version: 1, Series: true, HigherScores: true, Pieces: pieces.all,
		Words:   []string{"agree (or yes)", "disagree (or no)"},
		Summary: "Tic-tac-toe in which you earn each cell by answering a question",
		Help: "Tic-tac-toe as the quiz shows play it: right answers earn cells, and three in a row win. " +
			"A full board with no line is a draw, and so are 30 questions with no winner.\n" +
			"The questions are made up as you play, to be done in your head: ➕ sums, 🧮 products, 📈 sequences, 🏛️ Roman numerals, " +
			"⏰ times, 🍎 counting, 🔍 marking a Mastermind guess, ⚖️ fruit prices and 🥤 following a ball.\n" +
			"Press a button, or type. Cells are 1 to 9, in reading order. Give an answer by its letter, or as it is: `/move 42`.\n" +
			"These rules are Parlor's own reading of the shows. The names of commercial games belong to their owners.",
		Options:  []games.Option{{Name: variantOption, Description: "Which show to play (default squares)", Choices: ids}},
		Variants: variants,
	}
}

func (rules) Plan(req games.Request) (games.Plan, error) {
	v := cmp.Or(variant(req.Options[variantOption]), squares)
	plan := games.Plan{Mode: games.Contest, Variant: string(v), Options: v.options(), Seats: 2, Symbols: []string{symbols[0], symbols[1]}, Quick: true}
	if v != secretX {
		return plan, nil
	}
	if req.Contest {
		return games.Plan{}, games.Refuse("Secret X is played alone. Start it with no opponent, or pick another variant for a contest.")
	}
	plan.Mode, plan.Seats, plan.Symbols = games.Solo, 1, nil
	return plan, nil
}
