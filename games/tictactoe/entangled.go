package tictactoe

import (
	"context"
	"math/rand/v2"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/internal/search"
	"github.com/parlor/parlor/games/tictactoe/internal/lines"
	"github.com/parlor/parlor/games/tictactoe/internal/quantum"
	"github.com/parlor/parlor/internal/locale"
)

// entangled is the form of the quantum game, with the moves of package quantum.
// The state's cells hold the marks that have collapsed.
type entangled struct{}

func (entangled) cells() int { return 9 }

func (entangled) position(s state) *quantum.Position { return quantum.New(int(s.First), s.Marks) }

func (g entangled) ask(s state) (locale.Text, int) {
	switch p := g.position(s); {
	case p.Cycle():
		return "The cell where the newest mark lands", p.Moves(nil)[0]
	case p.Singles() != 0:
		return "The last free cell", p.Moves(nil)[0]
	default:
		return "Two cells to link, each 1 to 9", p.Moves(nil)[0]
	}
}

func (g entangled) read(s state, text string) (int, error) {
	if g.position(s).Singles() != 0 {
		cell, err := readCell(text)
		return quantum.Move(cell, cell), err
	}
	if cells := readCells(text); len(cells) == 2 && cells[0] != cells[1] {
		return quantum.Move(cells[0], cells[1]), nil
	}
	_, example := g.ask(s)
	return none, games.Refuse("%s is not a move. Type two different cells to link, such as `%s`.", games.Quote(text), g.spell(example))
}

func (entangled) spell(move int) games.Move {
	a, b := quantum.Split(move)
	if a == b {
		return games.Move(digit(a))
	}
	return pair(a, b)
}

func (g entangled) play(s *state, move int) error {
	p := g.position(*s)
	a, b := quantum.Split(move)
	if p.Cycle() && !p.Singles().Has(a) {
		ends := p.Singles().Cells()
		return games.Refuse("The newest mark links %s and %s, so it cannot land in %s. Pick one of its two cells.", digit(ends[0]), digit(ends[1]), digit(a))
	}
	for _, cell := range []int{a, b} {
		if !p.Free().Has(cell) {
			return games.Refuse("**%s** holds a collapsed %s. Pick from the free cells.", digit(cell), s.symbolAt(cell))
		}
	}
	p.Play(move)
	s.Marks = p.Marks()
	for mark, cells := range s.Marks {
		if cells.Len() == 1 {
			s.put(cells.First(), lines.Marks[p.Owner(mark)])
		}
	}
	if s.follow(p); s.Over && s.Winner != games.NoSeat {
		line, _ := p.Line(int(s.Winner))
		s.Line = line.Cells()
	}
	return nil
}

func (g entangled) think(ctx context.Context, s state, bot games.Bot, rng *rand.Rand) (int, locale.Text) {
	if bot.Level == games.Expert && s.Marks == nil {
		// Opposite corners win, but the proof is too long for one move's work.
		corner := 2 * rng.IntN(2)
		return quantum.Move(corner, 8-corner), ""
	}
	return search.Pick(ctx, g.position(s), bot.Level, search.Effort{ExpertDepth: search.ToTheEnd, Work: s.Variant.work}, rng), ""
}

func (g entangled) evaluate(ctx context.Context, s state, work int) outlook {
	return searched(s, search.Analyze(ctx, g.position(s), work), 0)
}
