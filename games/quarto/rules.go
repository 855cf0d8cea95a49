// Package quarto is the game in which each player picks the piece that the other must place.
//
// A turn is two moves by one seat: a cell, and then a piece. So each is one tap on a shared
// board, and a channel never votes among more than 16 choices.
package quarto

import (
	"math/rand/v2"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/kit"
	"github.com/parlor/parlor/internal/locale"
)

const placePrompt, pickPrompt locale.Text = "The cell for your piece", "The piece to hand over"

// symbols look like none of the pieces, which belong to neither seat.
var symbols = [2]string{"🦊", "🦉"}

type state = kit.State[position]

type rules struct{ kit.TwoPlayer[position] }

// New returns the game.
func New() games.Game {
	return games.New(rules{kit.TwoPlayer[position]{
		About: games.Info{
			ID: "quarto", Name: "Quarto", Emoji: "🔳", Series: true, Pieces: art.all,
			Words:   []string{"big", "small", "dark", "light (in colour)", "round (in shape)", "square (in shape)", "hollow", "filled", "give (a piece)"},
			Summary: "Pick your opponent's piece, and line up four that share a trait",
			Help: "You share 16 pieces. Each is **b**ig or **s**mall, **d**ark or **l**ight, **r**ound or s**q**uare, and **h**ollow or **f**illed. " +
				"One player picks a piece. The other places it, and picks the next.\n" +
				"Whoever completes a row, a column or a long diagonal of four that share any trait wins. A full board is a draw.\n" +
				"Tap a cell and then a piece, or type them: `/move b2`, and then `/move big dark round hollow` or just `/move BDRH`. " +
				"`/move b2 BDRH` does both.\n" +
				"-# In Parlor's reading of the rules, a line wins with no need to call it. The name Quarto belongs to its owner.",
		},
		Symbols: symbols,
		Opening: func(setup games.Setup, _ *rand.Rand) position { return opening(setup.First) },
	}})
}

func (r rules) Plan(req games.Request) (games.Plan, error) {
	plan, err := r.TwoPlayer.Plan(req)
	plan.Quick = req.Level != games.Expert
	return plan, err
}

func (r rules) Status(s state) games.Status {
	status := r.TwoPlayer.Status(s)
	for i := range status.Turns {
		status.Turns[i].Prompt = string(pickPrompt)
		if s.Position.placing() {
			status.Turns[i].Prompt = string(placePrompt)
		}
	}
	return status
}

// Apply also takes a whole turn, as "b2 BDRH".
func (r rules) Apply(s state, seat games.Seat, move games.Move, rng *rand.Rand) (state, error) {
	first, second, _ := strings.Cut(string(move), " ")
	_, isCell := grid.Cell(games.Move(first))
	if _, isPiece := pieceNamed(games.Move(second)); isCell && isPiece {
		placed, err := r.Apply(s, seat, games.Move(first), rng)
		if err != nil {
			return s, err
		}
		return r.Apply(placed, seat, games.Move(second), rng)
	}
	if turns := r.Status(s).Turns; len(turns) > 0 && turns[0].Seat == seat {
		if err := s.Position.check(move); err != nil {
			return s, err
		}
	}
	return r.TwoPlayer.Apply(s, seat, move, rng)
}

// check refuses a cell or a piece that cannot be played, and leaves any other text to the kit.
func (p position) check(move games.Move) error {
	cell, isCell := grid.Cell(move)
	picked, isPiece := pieceNamed(move)
	switch {
	case isCell && !p.placing():
		return games.Refuse("There is no piece to place now. Pick one for your opponent, such as `%s`.", p.example())
	case isCell && p.Taken.has(cell):
		return games.Refuse("%s is taken. Pick an empty cell, such as `%s`.", games.Quote(string(move)), p.example())
	case isPiece && p.placing():
		return placeFirst(p)
	case isPiece && !p.Left.has(int(picked)):
		return games.Refuse("%s is on the board already. Pick a piece that is left, such as `%s`.", games.Quote(string(move)), p.example())
	}
	return nil
}

func placeFirst(p position) error {
	return games.Refuse("Place the piece that you were given first, in a cell such as `%s`.", p.example())
}

// example is a legal move, if there is one.
func (p position) example() games.Move {
	if moves := p.Moves(); len(moves) > 0 {
		return moves[0]
	}
	return ""
}
