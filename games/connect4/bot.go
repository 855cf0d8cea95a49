package connect4

import (
	"context"
	_ "embed"
	"math/rand/v2"
	"sync"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/connect4/internal/solver"
)

//go:generate go run ./internal/makebook -out book.txt

//go:embed book.txt
var bookText string

var book = sync.OnceValue(func() solver.Book {
	b, err := solver.ReadBook(bookText)
	if err != nil {
		// The text is part of the program, and a test reads it.
		panic(err)
	}
	return b
})

const (
	// expertWork is the most positions that Expert searches for a move: about a
	// second's worth, and twenty times what the book leaves it to do.
	expertWork = 5_000_000
	// The depths to which estimates look.
	mediumDepth, expertDepth = 2, 6
	// The most by which a level misjudges a column, so that its games vary.
	mediumBlur, expertBlur = 40, 4
)

func (r rules) Think(ctx context.Context, s state, bot games.Bot, rng *rand.Rand) games.Thought {
	var column int
	switch p := s.position(); bot.Level {
	case games.Easy:
		column = easy(p, rng)
	case games.Expert:
		column = r.expert(ctx, p, rng)
	default:
		column = liking(p, mediumDepth, mediumBlur, rng)[0]
	}
	return games.Thought{Move: moveOf(column)}
}

// easy takes a win, looks at the opponent's reply every other time, and
// otherwise plays at random.
func easy(p solver.Position, rng *rand.Rand) int {
	columns := p.Wins()
	if len(columns) == 0 && rng.IntN(2) == 0 {
		columns = p.Safe()
	}
	if len(columns) == 0 {
		columns = p.Open()
	}
	return columns[rng.IntN(len(columns))]
}

// liking orders the open columns by estimate. No blur hides a forced end.
func liking(p solver.Position, depth, blur int, rng *rand.Rand) []int {
	ratings := solver.Rate(p, depth)
	for i, r := range ratings {
		if -solver.Decisive < r.Worth && r.Worth < solver.Decisive {
			ratings[i].Worth += rng.IntN(blur)
		}
	}
	solver.Sort(ratings)
	return solver.Order(ratings)
}

func (r rules) expert(ctx context.Context, p solver.Position, rng *rand.Rand) int {
	if choice, found := book().Find(p); found {
		if p.Symmetric() && rng.IntN(2) == 0 {
			return solver.Columns - 1 - choice.Column
		}
		return choice.Column
	}
	s, ok := r.solvers.borrow(ctx)
	if !ok {
		return liking(p, mediumDepth, expertBlur, rng)[0]
	}
	defer r.solvers.giveBack(s)
	return s.Choose(ctx, p, liking(p, expertDepth, expertBlur, rng), expertWork).Column
}
