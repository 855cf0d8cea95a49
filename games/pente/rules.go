// Package pente is five in a row with captures, on a board of 15x15.
//
// The first stone has only one place to go, so a round starts with it on the board and
// the second player to move. Nothing is secret. The bot and the review use package gomoku.
package pente

import (
	"math/rand/v2"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
)

// New returns the game.
func New() games.Game {
	return games.New(rules{kit.TwoPlayer[position]{
		About: games.Info{
			ID: "pente", Name: "Pente", Emoji: symbols[0], Series: true, Pieces: pieces,
			Summary: "Line up five stones, or capture five pairs",
			Help: "Take turns to place a stone on a board of 15x15. Five or more in a row win: across, down or diagonally. So do five captures.\n" +
				"Close both ends of **exactly two** enemy stones in a line, and you capture the pair. Here 🔶 captures by playing on the right:\n" +
				"🔶🔵🔵▫️\n" +
				"It is safe to move in between two enemy stones.\n" +
				"Pick from the menus, or type a column and a row. For example, `/move h9`.",
			Variants: []games.Variant{{
				ID: "standard", Name: "Standard",
				Help: "The first stone is already in the centre, and its owner's second stone must lie at least three cells from it. " +
					"Five in a row win at once, even if a capture could break them. A full board is a draw. The name Pente belongs to its owner.",
			}},
		},
		Symbols: symbols,
		Prompt:  "Your column and row",
		Opening: func(setup games.Setup, _ *rand.Rand) position { return opening(setup.First) },
	}})
}

type (
	rules struct{ kit.TwoPlayer[position] }
	state = kit.State[position]
)

func (r rules) Plan(req games.Request) (games.Plan, error) {
	plan, err := r.TwoPlayer.Plan(req)
	plan.Quick = req.Level != games.Expert
	return plan, err
}

// Parse reads any cell, and leaves it to Apply to say why one cannot be played.
func (rules) Parse(_ state, _ games.Seat, text string) (games.Move, error) {
	cell, ok := grid.Cell(games.Move(text))
	if !ok {
		return "", games.Refuse("%s is not a cell. Type a column from a to %s and a row from 1 to %d, such as `%s`.", games.Quote(text), "o", side, "h9")
	}
	return grid.Name(cell), nil
}

func (r rules) Apply(s state, seat games.Seat, move games.Move, rng *rand.Rand) (state, error) {
	cell, ok := grid.Cell(move)
	switch p := s.Position; {
	case !ok || over(s) || seat != p.Next:
	case p.holder(cell) != games.NoSeat:
		return s, games.Refuse("%s is taken. Pick a free cell.", grid.Name(cell))
	case p.barred(cell):
		return s, games.Refuse("%s is too near the centre for your second stone. Play outside the square from f6 to j10, such as `k8`.", grid.Name(cell))
	}
	return r.TwoPlayer.Apply(s, seat, move, rng)
}

func over(s state) bool { return s.Left != nil || s.Position.over() }
